/* What some calls compile to under _FORTIFY_SOURCE. The grader turns that off, but a source or a
 * compiler's wrapper can turn it on again. The C library's versions reach their work by private
 * names, and so would escape the machine and the drivers. */
#include "grader/runtime/runtime.h"

#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

PROGRAM_API ssize_t __student___read_chk(int fd, void *to, size_t size)
{
    return read(fd, to, size);
}

PROGRAM_API ssize_t __student___recv_chk(int fd, void *to, size_t size, size_t room, int flags)
{
    (void)room;
    return recv(fd, to, size, flags);
}

PROGRAM_API size_t __student___fread_chk(void *to, size_t room, size_t size, size_t count,
                                         FILE *stream)
{
    (void)room;
    return fread(to, size, count, stream);
}

PROGRAM_API int __student___poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    return poll(fds, count, timeout_ms);
}

PROGRAM_API int __student___ppoll_chk(struct pollfd *fds, nfds_t count,
                                      const struct timespec *timeout, const sigset_t *mask)
{
    return ppoll(fds, count, timeout, mask);
}
