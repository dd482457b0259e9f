#include "grader/sandbox/policy.h"

#include "grader/runtime/guest/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

enum {
    NAME_A_MAPPING = 0x53564d41, /* PR_SET_VMA, which older headers lack */
};

/* Rules form a union, so a call with conditions must have no row without them. A name that an
 * architecture lacks is skipped there. */
struct rule {
    const char *calls; /* separated by spaces */
    uint32_t action;
    const char *reason;
    struct scmp_arg_cmp conditions[2];
};

// clang-format off
#define ALLOW SCMP_ACT_ALLOW
#define FAIL(code) SCMP_ACT_ERRNO(code)
#define IS(argument, value) {argument, SCMP_CMP_EQ, value, 0}
#define IS_NOT(argument, value) {argument, SCMP_CMP_NE, value, 0}
#define AT_MOST(argument, value) {argument, SCMP_CMP_LE, value, 0}
#define BITS(argument, mask, value) {argument, SCMP_CMP_MASKED_EQ, (uint32_t)(mask), value}
#define ALWAYS {{0}}

static const struct rule program_rules[] = {
    {"brk munmap mremap mprotect msync", ALLOW, "its own memory", ALWAYS},
    {"mmap", ALLOW, "private memory", {BITS(3, MAP_SHARED, 0)}},
    {"mmap", ALLOW, "the files that it was given", {BITS(3, MAP_ANONYMOUS, 0)}},
    {"mmap", ALLOW, "a shared page, which cannot be unmapped in part",
     {AT_MOST(1, MAILBOX_SMALL_MAPPING_BYTES)}},
    {"mmap", ALLOW, "more shared memory, once our handler announces it", {IS(4, MAILBOX_MARK)}},
    {"prctl", FAIL(EINVAL), "a newer C library names its mappings", {IS(0, NAME_A_MAPPING)}},
    {"madvise", FAIL(EINVAL), "advice that malloc can do without", ALWAYS},
    {"read write readv writev lseek close fstat", ALLOW, "descriptors that it has", ALWAYS},
    {"pipe pipe2 dup dup2 dup3", ALLOW, "pipes to its children", ALWAYS},
    {"socketpair", ALLOW, "a pair whose ends reach only each other", {IS(0, AF_UNIX)}},
    {"sendto", ALLOW, "send; with an address, a datagram could go anywhere", {IS(4, 0)}},
    {"recvfrom shutdown", ALLOW, "recv on that pair", ALWAYS},
    {"poll ppoll select pselect6", ALLOW, "waiting for those descriptors", ALWAYS},
    {"fcntl", ALLOW, "dup by another name", {BITS(1, -1, F_DUPFD)}},
    {"fcntl", ALLOW, "dup by another name", {BITS(1, -1, F_DUPFD_CLOEXEC)}},
    {"fcntl", ALLOW, "descriptor flags", {BITS(1, -1, F_GETFD)}},
    {"fcntl", ALLOW, "descriptor flags", {BITS(1, -1, F_SETFD)}},
    {"fcntl", ALLOW, "fdopen asks", {BITS(1, -1, F_GETFL)}},
    {"fcntl", ALLOW, "O_NONBLOCK; without F_SETOWN, O_ASYNC signals nobody",
     {BITS(1, -1, F_SETFL)}},
    {"ioctl", FAIL(ENOTTY), "isatty asks, and there is no terminal", ALWAYS},
    {"fsync fdatasync", FAIL(EINVAL), "as on any pipe", ALWAYS},
    {"newfstatat", FAIL(ENOSYS), "stdio's fstat, but it would also take a path",
     {BITS(3, -1, AT_EMPTY_PATH)}},
    {"readlink readlinkat", FAIL(ENOENT), "the C library looks for itself at start-up", ALWAYS},

    {"clone", ALLOW, "fork as the C library makes it: no threads, no namespaces",
     {IS(0, CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD)}},
    {"clone3", FAIL(ENOSYS), "its flags are out of a filter's sight", ALWAYS},
    {"wait4 waitid exit exit_group", ALLOW, "ending, and waiting for its children", ALWAYS},
    {"futex", ALLOW, "the mailbox and semaphores, in its own memory", ALWAYS},

    {"rt_sigaction", ALLOW, "its own handlers", {IS_NOT(0, SIGSYS)}},
    {"rt_sigaction", ALLOW, "our handler, which names refused calls",
     {IS(0, SIGSYS), IS(4, MAILBOX_MARK)}},
    {"rt_sigaction", FAIL(EINVAL), "keeps that handler in place",
     {IS(0, SIGSYS), IS_NOT(4, MAILBOX_MARK)}},
    {"rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause "
     "restart_syscall", ALLOW, "receiving signals", ALWAYS},
    {"alarm setitimer getitimer", ALLOW, "timers that signal only itself", ALWAYS},
    {"clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep "
     "sched_yield", ALLOW, "real time, which earns nothing", ALWAYS},

    {"getpid getppid gettid getuid geteuid getgid getegid getcpu", ALLOW, "who it is", ALWAYS},
    {"arch_prctl set_tid_address set_robust_list uname getrandom", ALLOW,
     "the C library's start-up", ALWAYS},
    {"rseq", FAIL(ENOSYS), "optional at start-up", ALWAYS},
    {"sysinfo", ALLOW, "qsort asks how much memory there is", ALWAYS},
    {"getrlimit", ALLOW, "reading its own limits", ALWAYS},
    {"prlimit64", ALLOW, "reading its own limits", {IS(0, 0), IS(2, 0)}},
    {"sched_getaffinity", ALLOW, "reading its own cores", {IS(0, 0)}},
    {"sched_setaffinity sched_setscheduler setpriority mlock mlockall munlock munlockall",
     FAIL(EPERM), "benchmarks try these for quiet, and go on without", ALWAYS},
};

static const struct rule compiler_rules[] = {
    {"socket io_uring_setup", FAIL(EPERM), "the network", ALWAYS},
    {"setsid setpgid", FAIL(EPERM), "leaving the group, which is how a job is killed", ALWAYS},
    {"kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open ptrace process_vm_readv "
     "process_vm_writev", FAIL(EPERM), "signalling or inspecting others", ALWAYS},
};
// clang-format on

static int add_rule(scmp_filter_ctx context, const struct rule *rule)
{
    unsigned conditions = 0;
    while (conditions < COUNT_OF(rule->conditions) && rule->conditions[conditions].op != 0)
        conditions++;
    int status = 0;
    SCOPED_STRING names = text_copy(rule->calls);
    for (char *rest = names, *name; status == 0 && (name = strtok_r(rest, " ", &rest));)
        status = seccomp_rule_add_array(context, rule->action, seccomp_syscall_resolve_name(name),
                                        conditions, rule->conditions);
    return status;
}

static int add_rules(scmp_filter_ctx context, enum policy_kind kind, uint64_t exec_cookie)
{
    bool program = kind == POLICY_PROGRAM;
    const struct rule *rules = program ? program_rules : compiler_rules;
    size_t count = program ? COUNT_OF(program_rules) : COUNT_OF(compiler_rules);
    struct rule start = {"execve", ALLOW, "starting the program", {IS(3, exec_cookie)}};
    int status = program ? add_rule(context, &start) : 0;
    for (size_t i = 0; i < count && status == 0; i++)
        status = add_rule(context, &rules[i]);
    return status;
}

/* Exporting lets every run load the same instructions without generating them again. */
static int export_filter(scmp_filter_ctx context, struct sock_fprog *filter)
{
    int fd = memfd_create("filter", MFD_CLOEXEC);
    int status = fd < 0 ? -errno : seccomp_export_bpf(context, fd);
    if (status == 0) {
        filter->filter = memory_new(BPF_MAXINSNS, sizeof *filter->filter);
        ssize_t size = pread(fd, filter->filter, BPF_MAXINSNS * sizeof *filter->filter, 0);
        filter->len = (unsigned short)((size_t)size / sizeof *filter->filter);
        status = size < 0 ? -errno : 0;
    }
    close(fd);
    return status;
}

bool policy_build(enum policy_kind kind, uint32_t architecture, struct policy *policy,
                  struct error *error)
{
    *policy = (struct policy){0};
    if (getentropy(&policy->exec_cookie, sizeof policy->exec_cookie) != 0)
        return error_system(error, "cannot get a random number");
    scmp_filter_ctx context = seccomp_init(kind == POLICY_PROGRAM ? SCMP_ACT_TRAP : ALLOW);
    int status = context ? seccomp_arch_remove(context, SCMP_ARCH_NATIVE) : -ENOSYS;
    if (status == 0) /* only a test asks for another architecture than this machine's */
        status = seccomp_arch_add(context, architecture);
    if (status == 0)
        status = add_rules(context, kind, policy->exec_cookie);
    if (status == 0)
        status = export_filter(context, &policy->filter);
    seccomp_release(context);
    errno = -status;
    return status == 0 || error_system(error, "cannot build the seccomp filter");
}

void policy_free(struct policy *policy)
{
    free(policy->filter.filter);
}

bool policy_enforce(const struct policy *policy)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &policy->filter, 0L, 0L) == 0;
}

#define READ_FILES (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
#define WRITE_FILES                                                                                \
    (LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE)
#define EVERY_RIGHT_OF_VERSION_1 ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)

bool landlock_is_available(void)
{
    const char *disabled = getenv("BENCHLINGS_NO_LANDLOCK");
    return !(disabled && *disabled) &&
           syscall(SYS_landlock_create_ruleset, NULL, 0L, LANDLOCK_CREATE_RULESET_VERSION) >= 1;
}

static bool allow(int rules_fd, const char *path, uint64_t rights)
{
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return true;
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISDIR(status.st_mode))
        rights |= LANDLOCK_ACCESS_FS_READ_DIR;
    struct landlock_path_beneath_attr rule = {.allowed_access = rights, .parent_fd = fd};
    bool ok = syscall(SYS_landlock_add_rule, rules_fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(fd);
    return ok;
}

int landlock_rules(const char *readable, const char *writable, struct error *error)
{
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT_OF_VERSION_1};
    int fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool ok = fd >= 0 && allow(fd, writable, READ_FILES | WRITE_FILES) &&
              allow(fd, "/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    for (; ok && *readable; readable += strlen(readable) + 1)
        ok = allow(fd, readable, READ_FILES);
    if (ok)
        return fd;
    error_system(error, "cannot set up Landlock");
    close(fd);
    return -1;
}

bool landlock_enforce(int rules_fd)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_landlock_restrict_self, rules_fd, 0) == 0;
}
