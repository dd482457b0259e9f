/* What the sandbox needs of the machine that it runs on, and of the limits that it inherits. */
#include "grader/sandbox/job.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/capability.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Linux kills a process that finds this out by trying. */
static bool allows_file(uint64_t bytes, struct error *error)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= bytes ||
           error_set(error,
                     "the file size limit (`ulimit -f`) is %" PRIu64 " KiB, which is too low for "
                     "the sandbox's working files; 64 MiB is enough",
                     (uint64_t)limit.rlim_cur / 1024);
}

bool host_allows_memory(uint64_t memory_bytes, struct error *error)
{
    const struct {
        __rlimit_resource_t resource;
        char flag;
        uint64_t bytes;
    } needs[] = {
        /* A process reserves more than it uses. */
        {.resource = RLIMIT_AS, .flag = 'v', .bytes = 2 * memory_bytes},
        {.resource = RLIMIT_DATA, .flag = 'd', .bytes = 2 * memory_bytes},
        {.resource = RLIMIT_STACK, .flag = 's', .bytes = JOB_STACK_BYTES},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        struct rlimit limit;
        if (getrlimit(needs[i].resource, &limit) == 0 && limit.rlim_max < needs[i].bytes)
            return error_set(error,
                             "a job failed while `ulimit -%c` was below the %" PRIu64
                             " MiB that it may need, so the failure cannot be put down to the code",
                             needs[i].flag, needs[i].bytes / MEBIBYTE);
    }
    return true;
}

static bool ends_well(pid_t child)
{
    int status;
    return child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

bool host_has_room_for_process(uid_t user)
{
    pid_t pid = fork();
    if (pid == 0) {
        bool room = !user || (setresuid(user, user, user) == 0 && host_has_room_for_process(0));
        _exit(room ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return ends_well(pid);
}

static bool check_capabilities(struct error *error)
{
    static const char *const needed[] = {
        [CAP_CHOWN] = "CAP_CHOWN",   [CAP_DAC_OVERRIDE] = "CAP_DAC_OVERRIDE",
        [CAP_KILL] = "CAP_KILL",     [CAP_SETGID] = "CAP_SETGID",
        [CAP_SETUID] = "CAP_SETUID",
    };
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3] = {0};
    if (!cell_spare_user() || syscall(SYS_capget, &header, held) != 0)
        return true;
    SCOPED_TEXT missing = {0};
    for (unsigned i = 0; i < COUNT_OF(needed); i++)
        if (needed[i] && !(held[0].effective & CAP_TO_MASK(i)))
            text_add(&missing, "%s%s", missing.length ? ", " : "", needed[i]);
    return missing.length == 0 ||
           error_set(error,
                     "this is root without the capabilities that it needs to give a job a user "
                     "of its own (%s). Run as an ordinary user, or grant them to the container",
                     missing.data);
}

bool sandbox_check_host(struct error *error)
{
    if (access("/proc/self/stat", R_OK) != 0)
        return error_system(error, "the sandbox needs /proc, to measure a job");
    if (prctl(PR_SET_CHILD_SUBREAPER, 0L) != 0)
        return error_set(error,
                         "this system does not let a process be a subreaper, which the sandbox "
                         "needs to collect a job's processes. qemu-user and older versions of "
                         "gVisor lack it; use an image for this processor, or a virtual machine");
    return check_capabilities(error) && allows_file(JOB_LARGEST_FILE_BYTES, error);
}

/* Only loading a filter shows that it can be done, and that cannot be undone, so a child tries. */
static bool seccomp_works(void)
{
    struct policy policy;
    bool built = policy_build(POLICY_PROGRAM, SCMP_ARCH_NATIVE, &policy, &(struct error){0});
    pid_t pid = built ? fork() : -1;
    if (pid == 0)
        syscall(SYS_exit_group, policy_enforce(&policy) ? EXIT_SUCCESS : EXIT_FAILURE);
    policy_free(&policy);
    return ends_well(pid);
}

struct sandbox_protections sandbox_protections(void)
{
    return (struct sandbox_protections){
        .seccomp = seccomp_works(),
        .landlock = landlock_is_available(),
        .separate_user = cell_spare_user() != 0,
    };
}

bool sandbox_strangers_can_reach(const char *path)
{
    SCOPED_STRING real = realpath(path, NULL);
    bool open = real != NULL;
    for (struct stat status; open && *real; *strrchr(real, '/') = '\0')
        open = stat(real, &status) == 0 &&
               (status.st_mode & (S_ISDIR(status.st_mode) ? S_IXOTH : S_IROTH)) != 0;
    return open;
}

bool sandbox_check_private(const char *path, struct error *error)
{
    if (landlock_is_available() || access(path, F_OK) != 0)
        return true;
    if (!cell_spare_user())
        return error_set(error,
                         "this Linux has no Landlock and you are not root, so a submission could "
                         "make the compiler read any of your files. Run this as root or on Linux "
                         "5.13 or later, or add --unconfined if you accept that");
    return !sandbox_strangers_can_reach(path) ||
           error_set(error,
                     "this Linux has no Landlock, so only file modes keep a submission from "
                     "reading %s, and every user may. Close it with chmod o-rwx, or add "
                     "--unconfined if you accept that",
                     path);
}

bool sandbox_memory_open(struct sandbox_memory *memory, size_t size, struct error *error)
{
    *memory = (struct sandbox_memory){0};
    if (!allows_file(size, error))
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
    *memory = (struct sandbox_memory){0};
}
