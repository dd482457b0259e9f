/* The parent sleeps in poll while a child is timed. Each signal that matters sets a flag and writes
 * to a pipe, which wakes the poll whichever of the program's threads took the signal. */
#include "harness/running/child.h"

#include "harness/running/clocks.h"
#include "harness/running/measure.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_END,
    WRITE_END
};

static const int caught[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction earlier_actions[BL_COUNT_OF(caught)];
static sigset_t earlier_mask;
static int wake_pipe[2];
static atomic_int interruption, resumptions;
static atomic_int *running_group; /* in memory that the guard shares */
static pid_t guard;
static int guard_pipe[2];
static off_t input_offset;

static void signal_group(int signal_number)
{
    pid_t group = *running_group;
    if (group)
        kill(-group, signal_number);
}

static void on_signal(int signal_number)
{
    int saved_errno = errno;
    if (signal_number == SIGTSTP) {
        /* The terminal signals only our own group. */
        signal_group(SIGSTOP);
        raise(SIGSTOP);
        signal_group(SIGCONT);
    } else if (signal_number == SIGCONT)
        resumptions++;
    else if (signal_number != SIGCHLD)
        interruption = signal_number;
    /* If the pipe is full, the poll will wake anyway. */
    __attribute__((unused)) ssize_t written = write(wake_pipe[WRITE_END], "", 1);
    errno = saved_errno;
}

/* SIGKILL cannot be caught. So a second process waits for this one's end of a pipe to close, and
 * then ends the child that was running. It has its own group and name, so that a kill by either
 * does not take it too. */
static void start_guard(void)
{
    guard = fork();
    if (guard == 0) {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, NULL);
        setpgid(0, 0);
        prctl(PR_SET_NAME, "bl-guard");
        close(guard_pipe[WRITE_END]);
        char nothing;
        if (read(guard_pipe[READ_END], &nothing, 1) == 0)
            signal_group(SIGKILL);
        _exit(EXIT_SUCCESS);
    }
    close(guard_pipe[READ_END]);
}

void bl_catch_signals(void)
{
    running_group = mmap(NULL, sizeof *running_group, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (running_group == MAP_FAILED || pipe2(guard_pipe, O_CLOEXEC) != 0 ||
        pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0) {
        perror("benchlings: cannot prepare to run processes");
        abort();
    }
    start_guard();
    interruption = 0;
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    sigset_t needed;
    sigemptyset(&needed);
    for (size_t i = 0; i < BL_COUNT_OF(caught); i++) {
        sigaddset(&needed, caught[i]);
        sigaction(caught[i], NULL, &earlier_actions[i]);
        bool under_nohup = caught[i] == SIGHUP && earlier_actions[i].sa_handler == SIG_IGN;
        if (!under_nohup)
            sigaction(caught[i], &action, NULL);
    }
    sigprocmask(SIG_UNBLOCK, &needed, &earlier_mask);
}

int bl_release_signals(void)
{
    sigprocmask(SIG_SETMASK, &earlier_mask, NULL);
    for (size_t i = 0; i < BL_COUNT_OF(caught); i++)
        sigaction(caught[i], &earlier_actions[i], NULL);
    close(guard_pipe[WRITE_END]);
    if (guard > 0)
        waitpid(guard, NULL, 0);
    close(wake_pipe[READ_END]);
    close(wake_pipe[WRITE_END]);
    return interruption;
}

__attribute__((constructor(101))) static void note_input_offset(void)
{
    input_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
}

/* If standard input is a file, goes back to where it stood before main. False if it is anything
 * else, which could not give every process the same bytes. */
static bool rewind_input(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) &&
           lseek(STDIN_FILENO, input_offset, SEEK_SET) >= 0;
}

/* Returns 0 or an error number. */
static int start(const struct bl_command *command, int output_fd, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!rewind_input())
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (command->output == BL_HASHED)
        posix_spawn_file_actions_adddup2(&actions, output_fd, STDOUT_FILENO);
    if (command->output == BL_DISCARDED)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (command->errors == BL_DISCARDED)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int code = posix_spawnp(child, command->program, &actions, &attributes, command->argv,
                            command->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Adds one block to an FNV-1a hash, and returns what read did. */
static ssize_t hash_block(int fd, uint64_t *hash)
{
    unsigned char block[1 << 16];
    ssize_t got = read(fd, block, sizeof block);
    for (ssize_t i = 0; i < got; i++)
        *hash = (*hash ^ block[i]) * UINT64_C(0x100000001b3);
    return got;
}

/* The child stays unreaped, so that its number cannot pass to another group before the kill. */
static bool has_ended(pid_t child)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

/* False if the deadline or an interruption came first. */
static bool await_end(pid_t child, uint64_t timeout_s, int output_fd, uint64_t *hash)
{
    struct pollfd watched[] = {{.fd = wake_pipe[READ_END], .events = POLLIN},
                               {.fd = output_fd, .events = POLLIN}};
    int resumptions_seen = resumptions;
    uint64_t deadline_ns = bl_monotonic_ns(NULL) + timeout_s * 1000000000U;
    while (!has_ended(child)) {
        uint64_t now_ns = bl_monotonic_ns(NULL), ignored = 0;
        if (resumptions_seen != resumptions) {
            resumptions_seen = resumptions;
            deadline_ns = bl_monotonic_ns(NULL) + timeout_s * 1000000000U;
        }
        if (interruption || now_ns >= deadline_ns)
            return false;
        if (poll(watched, BL_COUNT_OF(watched), (int)((deadline_ns - now_ns) / 1000000) + 1) <= 0)
            continue;
        if (watched[0].revents)
            hash_block(watched[0].fd, &ignored);
        if (watched[1].revents)
            hash_block(output_fd, hash);
    }
    return true;
}

static uint64_t ns_of(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_usec * 1000;
}

static void judge_status(int status, struct bl_process *process)
{
    if (WIFSIGNALED(status))
        bl_process_fail(process, BL_CRASHED, "ended by signal %d (%s)", WTERMSIG(status),
                        strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        bl_process_fail(process, BL_CRASHED, "exited with status %d", WEXITSTATUS(status));
}

static struct bl_ending run_once(const struct bl_command *command, uint64_t timeout_s,
                                 const int output[2], struct bl_process *process)
{
    struct bl_ending ending = {.output_hash = UINT64_C(0xcbf29ce484222325)};
    uint64_t start_ns = bl_monotonic_ns(NULL);
    pid_t child;
    int status = 0, code = start(command, output[WRITE_END], &child);
    if (code != 0) {
        bl_process_fail(process, BL_FAILED, "cannot be started: %s", strerror(code));
        return ending;
    }
    *running_group = child;
    if (!await_end(child, timeout_s, output[READ_END], &ending.output_hash))
        bl_process_fail(process, BL_TIMED_OUT,
                        "still running after %" PRIu64 " s; if it is only slow, raise --timeout-s",
                        timeout_s);
    process->wall_ns = bl_monotonic_ns(NULL) - start_ns;
    char number[16];
    snprintf(number, sizeof number, "%d", child);
    ending.waiting_ns = bl_waiting_ns(number);
    signal_group(SIGKILL);
    kill(child, SIGKILL); /* it may have left the group */
    *running_group = 0;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    ending.cpu_ns = ns_of(usage.ru_utime) + ns_of(usage.ru_stime);
    while (command->output == BL_HASHED && hash_block(output[READ_END], &ending.output_hash) > 0)
        continue;
    judge_status(status, process);
    return ending;
}

struct bl_ending bl_run_child(const struct bl_command *command, uint64_t timeout_s,
                              struct bl_process *process)
{
    struct bl_ending ending = {0};
    int output[2] = {-1, -1};
    if (command->output == BL_HASHED &&
        (pipe2(output, O_CLOEXEC) != 0 || fcntl(output[READ_END], F_SETFL, O_NONBLOCK) != 0)) {
        bl_process_fail(process, BL_FAILED, "cannot make a pipe: %s", strerror(errno));
        return ending;
    }
    bool suspended = true;
    while (suspended && !interruption) {
        int resumptions_before = resumptions;
        *process = (struct bl_process){0};
        ending = run_once(command, timeout_s, output, process);
        suspended = resumptions != resumptions_before;
    }
    if (interruption)
        *process = (struct bl_process){.status = BL_NOT_RUN, .reason = "the run was interrupted"};
    if (command->output == BL_HASHED) {
        close(output[READ_END]);
        close(output[WRITE_END]);
    }
    return ending;
}
