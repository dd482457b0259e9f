/* The handler of SIGSYS, which the filter raises in place of a call that it does not allow. A few
 * such calls are served here, because a filter can neither read a path nor tell whose a process is.
 * Any other is named to the grader, which ends the job. The filter refuses the call whatever
 * becomes of the code here. */
#include "grader/runtime/guest/guest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <ucontext.h>

#if defined(__x86_64__)
#define ARGUMENT(context, n)                                                                       \
    ((context)->uc_mcontext.gregs[(int[]){REG_RDI, REG_RSI, REG_RDX, REG_R10}[n]])
#define SET_RESULT(context, value) ((context)->uc_mcontext.gregs[REG_RAX] = (value))
#elif defined(__aarch64__)
#define ARGUMENT(context, n) ((context)->uc_mcontext.regs[n])
#define SET_RESULT(context, value) ((context)->uc_mcontext.regs[0] = (unsigned long long)(value))
#else
#error "The sandbox supports x86-64 and aarch64."
#endif

/* What the C library reads for itself, and does without if it is not there. */
static const struct {
    const char *prefix, *reader;
} library_files[] = {
    {.prefix = "/sys/devices/system/cpu", .reader = "sysconf and get_nprocs"},
    {.prefix = "/proc/stat", .reader = "the same, as their second choice"},
    {.prefix = "/proc/sys/", .reader = "sysconf and malloc"},
    {.prefix = "/sys/kernel/mm/", .reader = "malloc"},
    {.prefix = "/proc/loadavg", .reader = "getloadavg"},
    {.prefix = "/proc/self/maps", .reader = "a fortified printf, as in a failed assert"},
    {.prefix = "/etc/localtime", .reader = "localtime"},
    {.prefix = "/usr/share/zoneinfo/", .reader = "localtime"},
    {.prefix = "/usr/lib/locale/", .reader = "setlocale"},
    {.prefix = "/usr/share/locale", .reader = "setlocale and strerror"},
};

/* The library always asks for O_CLOEXEC, which a plain open or fopen does not. */
static bool is_library_open(const char *path, int flags)
{
    if (!path || (flags & (O_ACCMODE | O_CLOEXEC)) != (O_RDONLY | O_CLOEXEC))
        return false;
    for (size_t i = 0; i < sizeof library_files / sizeof *library_files; i++)
        if (strncmp(path, library_files[i].prefix, strlen(library_files[i].prefix)) == 0)
            return true;
    return false;
}

/* Linux frees shared memory only when its last page is unmapped, but reports only the pages that a
 * process has mapped and touched. So each piece counts in full until its maker unmaps it whole. */
static struct piece {
    void *address;
    size_t size;
    pid_t maker;
} pieces[GUEST_PROCESS_LIMIT];

int __real_munmap(void *address, size_t size);

/* The mark stands where an anonymous mapping has no use for a descriptor. */
static long map_shared(const ucontext_t *context)
{
    static size_t made;
    size_t size = (size_t)ARGUMENT(context, 1);
    long address = syscall(SYS_mmap, ARGUMENT(context, 0), size, ARGUMENT(context, 2),
                           ARGUMENT(context, 3), (long)MAILBOX_MARK, 0L);
    if (address == -1)
        return -1;
    pieces[made++ % GUEST_PROCESS_LIMIT] = (struct piece){(void *)address, size, getpid()};
    guest_mailbox->shared_bytes += size;
    guest_request(MAILBOX_MEMORY_SHARED);
    return address;
}

GUEST_API int __wrap_munmap(void *address, size_t size)
{
    for (struct piece *piece = pieces; piece < pieces + GUEST_PROCESS_LIMIT; piece++) {
        if (piece->address == address && piece->size <= size && piece->maker == getpid()) {
            guest_mailbox->shared_bytes -= piece->size;
            *piece = (struct piece){0};
        }
    }
    return __real_munmap(address, size);
}

/* Returns as the C library's syscall does, or not at all. */
static long serve_call(int call, const ucontext_t *context)
{
    /* The C library signals its own process when it finds a damaged heap or a failed assertion. */
    if (call == SYS_kill || call == SYS_tkill || call == SYS_tgkill)
        return guest_kill((pid_t)ARGUMENT(context, 0),
                          (int)ARGUMENT(context, call == SYS_tgkill ? 2 : 1));
    if (call == SYS_mmap)
        return map_shared(context);
    const char *path;
    memcpy(&path, &ARGUMENT(context, 1), sizeof path);
    if (call != SYS_openat || !is_library_open(path, (int)ARGUMENT(context, 2)))
        guest_stop(MAILBOX_REFUSED_CALL + (unsigned)call);
    errno = ENOENT;
    return -1;
}

static void on_refused_call(int signal, siginfo_t *info, void *raw_context)
{
    (void)signal;
    ucontext_t *context = raw_context;
    int previous_errno = errno;
    long result = serve_call(info->si_syscall, context);
    SET_RESULT(context, result == -1 ? -errno : result);
    errno = previous_errno;
}

/* The C library cannot pass the mark. It can supply the code that returns from a handler, though,
 * so the handler is installed for another signal first and copied from there. */
static void watch_refusals(void)
{
    struct sigaction action = {.sa_sigaction = on_refused_call,
                               .sa_flags = SA_SIGINFO | SA_NODEFER};
    uint64_t as_linux_has_it[4], unset[4] = {0};
    size_t mask_size = sizeof(uint64_t);
    sigaction(SIGUSR1, &action, NULL);
    syscall(SYS_rt_sigaction, SIGUSR1, unset, as_linux_has_it, mask_size);
    syscall(SYS_rt_sigaction, (long)SIGSYS, as_linux_has_it, NULL, mask_size, (long)MAILBOX_MARK);
}

__attribute__((used, section(".preinit_array"))) static void (*watch_first)(void) = watch_refusals;

/* Linux kills a process that makes a refused call while SIGSYS is blocked, and if nobody waits for
 * it, nobody learns why. So SIGSYS is kept out of every mask. And each way to fork is counted,
 * because the grader cannot see a child that comes and goes between two of its looks. */

int __real_sigprocmask(int how, const sigset_t *set, sigset_t *previous);
int __real_pthread_sigmask(int how, const sigset_t *set, sigset_t *previous);
int __real_sigsuspend(const sigset_t *set);
int __real_sigaction(int signal, const struct sigaction *action, struct sigaction *previous);
pid_t __real__Fork(void);

static const sigset_t *without_sigsys(const sigset_t *set, sigset_t *copy)
{
    if (!set)
        return NULL;
    *copy = *set;
    sigdelset(copy, SIGSYS);
    return copy;
}

GUEST_API int __wrap_sigprocmask(int how, const sigset_t *set, sigset_t *previous)
{
    return __real_sigprocmask(how, without_sigsys(set, &(sigset_t){0}), previous);
}

GUEST_API int __wrap_pthread_sigmask(int how, const sigset_t *set, sigset_t *previous)
{
    return __real_pthread_sigmask(how, without_sigsys(set, &(sigset_t){0}), previous);
}

GUEST_API int __wrap_sigsuspend(const sigset_t *set)
{
    return __real_sigsuspend(without_sigsys(set, &(sigset_t){0}));
}

GUEST_API int __wrap_sigaction(int signal, const struct sigaction *action,
                               struct sigaction *previous)
{
    if (!action)
        return __real_sigaction(signal, NULL, previous);
    struct sigaction copy = *action;
    sigdelset(&copy.sa_mask, SIGSYS);
    return __real_sigaction(signal, &copy, previous);
}

/* Every fork of the C library's, under whatever name, ends here. */
GUEST_API pid_t __wrap__Fork(void)
{
    return guest_fork_with(__real__Fork);
}

GUEST_API long __wrap_syscall(long call, ...)
{
    if (call == SYS_clone)
        guest_stop(MAILBOX_REFUSED_CALL + SYS_clone);
    long words[6];
    va_list list;
    va_start(list, call);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = va_arg(list, long);
    va_end(list);
    long result = __real_syscall(call, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (call == SYS_rt_sigprocmask && words[1] != 0) {
        uint64_t sigsys = UINT64_C(1) << (SIGSYS - 1);
        __real_syscall(call, SIG_UNBLOCK, &sigsys, NULL, sizeof sigsys);
    }
    return result;
}

/* These either block every signal by themselves, or make a process that would not be counted. */
#define REFUSE(function, call)                                                                     \
    GUEST_API void __wrap_##function(void)                                                         \
    {                                                                                              \
        guest_stop(MAILBOX_REFUSED_CALL + (call));                                                 \
    }

REFUSE(clone, SYS_clone)
REFUSE(pthread_create, SYS_clone)
REFUSE(thrd_create, SYS_clone)
REFUSE(system, SYS_execve)
REFUSE(popen, SYS_execve)
REFUSE(posix_spawn, SYS_execve)
REFUSE(posix_spawnp, SYS_execve)
