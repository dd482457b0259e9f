#include "grader/sandbox/host.h"
#include "grader/sandbox/sandbox.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

bool sandbox_memory_open(struct sandbox_memory *memory, size_t size, struct error *error)
{
    *memory = (struct sandbox_memory){.fd = -1};
    if (!host_allows_file(size, error))
        return false;
    int fd = memfd_create("benchlings", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *data = MAP_FAILED;
    /* Without the seals, a program that shrank the file would crash the grader with SIGBUS. */
    if (fd >= 0 && ftruncate(fd, (off_t)size) == 0 &&
        fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0)
        data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (data == MAP_FAILED) {
        error_system(error, "cannot make %zu bytes of shared memory", size);
        close(fd);
        return false;
    }
    *memory = (struct sandbox_memory){.fd = fd, .data = data, .size = size};
    return true;
}

void sandbox_memory_close(struct sandbox_memory *memory)
{
    if (memory->data) {
        munmap(memory->data, memory->size);
        close(memory->fd);
    }
    *memory = (struct sandbox_memory){.fd = -1};
}
