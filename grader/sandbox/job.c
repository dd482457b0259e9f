/* Follows a started job to its end: serves its requests, holds it to its limits, and reaps it.
 *
 * One loop sleeps on the mailbox's bell, which a request or a SIGCHLD changes. At each waking it
 * serves the mailbox, and if a timer is armed and the job is quiet, fires the earliest. Every 10 ms
 * it also has the census measure the job. A limit is counted in CPU time or in looks that found the
 * job asleep, never in time that the job spent waiting for a core, so load changes no ending. */
#include "grader/sandbox/job.h"

#include "grader/base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

enum {
    BLOCKED_US = 250000,     /* of unbroken quiet, which leaves room for a short real timer */
    WALL_TIME_FACTOR = 60,   /* the backstop, in CPU budgets */
    LONGEST_TICK_US = 50000, /* a longer one means that the grader itself was held up */
    FIRST_PAUSE_US = 20,     /* while a timer waits for quiet; each pause is twice the last */
    REQUEST_COST_US = 100,   /* counted as CPU time for each charged request and timer */
    TOOL_GRACE_US = 150000,  /* before the first tick, since most have ended by then */
    TICKS_PER_SEARCH = 5,    /* for processes that nobody announced, which is slow */
    YEAR_S = 31557600,
    HIGHEST_CALL_NUMBER = 4095,
    LOOK_EVERY_MS = 50, /* of CPU time, at whether the program has advanced */
};

struct watch {
    const struct job *job;
    struct mailbox *mailbox;
    int output_fd;
    struct census census;
    struct job_result *result;
    uint64_t charged_count; /* of timers and requests, which the job could ask for without end */
    struct waiting waiting;
    uint64_t last_tick_us, last_look_ms, tick_count;
    long pause_us;
};

/* A compiler may be waiting for a slow disk, so quiet alone does not end it. gcc sleeps when it
 * cannot fork. A source can hold it up only by including a pipe or a device, and under Landlock not
 * at all. */
static enum job_ending compiler_ending(const struct waiting *waiting, const struct job *job)
{
    if (waiting->idle_us > 0 && waiting->idle_us % BLOCKED_US == 0 &&
        !host_has_room_for_process(job->cell->user))
        return JOB_NO_ROOM;
    if (waiting->idle_us / 1000 < job->limits.idle_ms)
        return JOB_RUNNING;
    return job->landlock_fd < 0 && waiting->quiet_us >= BLOCKED_US ? JOB_BLOCKED : JOB_NO_PROGRESS;
}

enum job_ending waiting_tick(struct waiting *waiting, const struct job *job, uint64_t elapsed_us,
                             enum census_activity activity, bool runnable)
{
    elapsed_us = elapsed_us < LONGEST_TICK_US ? elapsed_us : LONGEST_TICK_US;
    waiting->wall_us += elapsed_us;
    waiting->runnable_us += runnable ? elapsed_us : 0;
    waiting->idle_us += activity == CENSUS_BUSY ? 0 : WAITING_TICK_US;
    waiting->quiet_us = activity == CENSUS_QUIET ? waiting->quiet_us + WAITING_TICK_US : 0;

    /* If it was ready to run for most of so long, and has CPU time left, it was given no core. */
    if (waiting->wall_us / 1000 / WALL_TIME_FACTOR > job->limits.cpu_ms)
        return waiting->runnable_us > waiting->wall_us / 2 ? JOB_NO_PROGRESS : JOB_IDLE_TOO_LONG;
    if (job->memory_fd < 0)
        return compiler_ending(waiting, job);
    if (waiting->quiet_us >= BLOCKED_US)
        return JOB_BLOCKED;
    return waiting->idle_us / 1000 >= job->limits.idle_ms ? JOB_IDLE_TOO_LONG : JOB_RUNNING;
}

static uint64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void end_with(struct watch *watch, enum job_ending ending, int detail)
{
    if (ending > watch->result->ending) {
        watch->result->ending = ending;
        watch->result->detail = detail;
    }
}

static bool is_running(const struct watch *watch)
{
    return watch->result->ending == JOB_RUNNING;
}

/* which is a process, or minus the group for any of them. */
static bool reap(struct watch *watch, pid_t which)
{
    int status;
    struct rusage usage, own;
    pid_t pid = (pid_t)TEMP_FAILURE_RETRY(wait4(which, &status, 0, &usage));
    if (pid < 0)
        return false;
    struct timeval cpu;
    timeradd(&usage.ru_utime, &usage.ru_stime, &cpu);
    census_note_end(&watch->census, pid, (uint64_t)(cpu.tv_sec * 1000 + cpu.tv_usec / 1000));
    watch->census.filter_killed |= WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS;
    /* A peak between two ticks still counts. The figure starts from the grader's own size. */
    if ((uint64_t)usage.ru_maxrss * 1024 > watch->job->limits.memory_bytes &&
        getrusage(RUSAGE_SELF, &own) == 0 && usage.ru_maxrss > own.ru_maxrss)
        end_with(watch, JOB_OUT_OF_MEMORY, 0);
    return true;
}

/* Reaps orphans. The first process is left a zombie, so that nobody else can get its number. */
static void collect_dead(struct watch *watch)
{
    siginfo_t death;
    do {
        death = (siginfo_t){0};
        waitid(P_PGID, (id_t)watch->census.group, &death, WEXITED | WNOHANG | WNOWAIT);
        bool exited = death.si_code == CLD_EXITED;
        if (death.si_pid != 0 && !exited)
            census_note_signal(&watch->census, death.si_pid, death.si_status);
        if (death.si_pid == watch->census.group)
            end_with(watch, exited ? JOB_EXITED : JOB_SIGNALLED, death.si_status);
    } while (is_running(watch) && !watch->census.overflowed && death.si_pid != 0 &&
             reap(watch, death.si_pid));
}

/* A program may print without limit: the excess is discarded. A tool may not. */
static void check_output(struct watch *watch)
{
    struct stat status;
    if (fstat(watch->output_fd, &status) != 0 || status.st_size <= GUEST_KEPT_OUTPUT_BYTES)
        return;
    if (watch->job->memory_fd >= 0 && ftruncate(watch->output_fd, GUEST_KEPT_OUTPUT_BYTES) == 0)
        return;
    if ((uint64_t)status.st_size >= watch->job->limits.file_bytes)
        end_with(watch, JOB_TOO_MUCH_OUTPUT, 0);
}

static void check_memory(struct watch *watch)
{
    uint64_t limit = watch->job->limits.memory_bytes, shared_bytes = watch->mailbox->shared_bytes;
    if (shared_bytes > limit || !census_measure(&watch->census, shared_bytes, limit))
        end_with(watch, JOB_OUT_OF_MEMORY, 0);
}

/* Everything that is read from the mailbox is a claim by untrusted code. */
static void collect_endings(struct watch *watch)
{
    unsigned stop = watch->mailbox->stop, call = stop - MAILBOX_REFUSED_CALL;
    if (stop >= MAILBOX_REFUSED_CALL)
        end_with(watch, JOB_REFUSED, call <= HIGHEST_CALL_NUMBER ? (int)call : -1);
    if (stop == MAILBOX_REFUSED_UNNAMED || watch->census.filter_killed)
        end_with(watch, JOB_REFUSED, -1);
    if (stop == MAILBOX_TOO_MANY_FORKS || watch->census.overflowed)
        end_with(watch, JOB_TOO_MANY_PROCESSES, 0);
    if (watch->census.outside_signal)
        end_with(watch, JOB_KILLED_FROM_OUTSIDE, watch->census.outside_signal);
    if (stop == MAILBOX_FAULT)
        end_with(watch, JOB_SIGNALLED, SIGSEGV);
    if (stop == MAILBOX_FINISHED)
        end_with(watch, JOB_EXITED, 0);
}

static void admit_announced(struct watch *watch)
{
    census_admit(&watch->census, watch->census.group);
    for (unsigned i = 1; i < mailbox_process_count(watch->mailbox); i++)
        census_admit(&watch->census, watch->mailbox->processes[i].pid);
}

static void serve_one(struct watch *watch, struct mailbox_process *asker, unsigned request)
{
    const struct job *job = watch->job;
    if (request == MAILBOX_ASK) {
        if (job->hooks.serve)
            job->hooks.serve(job->hooks.context);
        return;
    }
    admit_announced(watch);
    watch->charged_count++;
    if (request == MAILBOX_KILL)
        asker->kill_errno = census_signal(&watch->census, asker->kill_target, asker->kill_signal);
    if (request == MAILBOX_FORK_FAILED && !host_has_room_for_process(job->cell->user))
        end_with(watch, JOB_NO_ROOM, 0);
    if (request == MAILBOX_CHILD_KILLED)
        census_find_signals(&watch->census);
    if (request == MAILBOX_MEMORY_SHARED)
        check_memory(watch);
    collect_endings(watch);
}

/* Serves each request that is waiting, and says whether there was any. */
static bool serve(struct watch *watch)
{
    bool any = false;
    for (unsigned i = 0; i < mailbox_process_count(watch->mailbox) && is_running(watch); i++) {
        struct mailbox_process *asker = &watch->mailbox->processes[i];
        unsigned request = asker->request;
        if (request == MAILBOX_NO_REQUEST)
            continue;
        any = true;
        serve_one(watch, asker, request);
        if (is_running(watch)) {
            asker->request = MAILBOX_NO_REQUEST;
            mailbox_wake(&asker->request);
        }
    }
    return any;
}

/* A process that waits for the grader, or has a child that we have not met, is not quiet. */
static enum census_activity activity(struct watch *watch, bool *runnable)
{
    admit_announced(watch);
    size_t known = watch->census.count;
    enum census_activity found = census_activity(&watch->census);
    *runnable = found == CENSUS_BUSY;
    admit_announced(watch);
    bool moved =
        serve(watch) || watch->census.count != known || watch->mailbox->stop != MAILBOX_RUNNING;
    return moved ? CENSUS_BUSY : found;
}

/* The timer to fire next and its process, or NULL. */
static struct mailbox_timer *next_timer(struct watch *watch, pid_t *pid)
{
    struct mailbox_timer *next = NULL;
    for (unsigned i = mailbox_process_count(watch->mailbox); i-- > 0;) {
        struct mailbox_process *process = &watch->mailbox->processes[i];
        for (unsigned t = 0; t < GUEST_TIMER_COUNT; t++) {
            struct mailbox_timer *timer = &process->timers[t];
            if (timer->signal && (!next || timer->key < next->key) &&
                census_is_alive(&watch->census, process->pid)) {
                next = timer;
                *pid = process->pid;
            }
        }
    }
    return next;
}

static bool fire_timer(struct watch *watch)
{
    pid_t pid;
    struct mailbox_timer *timer = next_timer(watch, &pid);
    if (!timer)
        return false;
    int signal = atomic_exchange(&timer->signal, 0);
    if (timer->key > watch->mailbox->fired_key)
        watch->mailbox->fired_key = timer->key;
    census_signal(&watch->census, pid, signal);
    watch->charged_count++;
    watch->pause_us = FIRST_PAUSE_US;
    return true;
}

static void check_cpu(struct watch *watch)
{
    const struct sandbox_hooks *hooks = &watch->job->hooks;
    uint64_t used_ms =
        census_cpu_ms(&watch->census) + watch->charged_count * REQUEST_COST_US / 1000;
    if (hooks->last_advance_ms && used_ms >= watch->last_look_ms + LOOK_EVERY_MS) {
        watch->last_look_ms = used_ms;
        uint64_t stuck_ms = used_ms - hooks->last_advance_ms(hooks->context, used_ms);
        if (watch->mailbox->quick && stuck_ms >= JOB_STUCK_MS)
            end_with(watch, JOB_STUCK, 0);
    }
    if (used_ms > watch->job->limits.cpu_ms)
        end_with(watch, JOB_OUT_OF_CPU, 0);
}

static void tick(struct watch *watch)
{
    uint64_t now = now_us();
    if (now < watch->last_tick_us + WAITING_TICK_US)
        return;
    if (++watch->tick_count % TICKS_PER_SEARCH == 0)
        census_search(&watch->census);
    admit_announced(watch);
    check_memory(watch);
    check_output(watch);
    check_cpu(watch);
    bool runnable;
    enum census_activity found = activity(watch, &runnable);
    if (found == CENSUS_QUIET && fire_timer(watch))
        found = CENSUS_BUSY;
    end_with(watch,
             waiting_tick(&watch->waiting, watch->job, now - watch->last_tick_us, found, runnable),
             0);
    watch->last_tick_us = now;
}

static void await_bell(struct watch *watch, unsigned bell)
{
    admit_announced(watch);
    bool waiting_for_quiet = next_timer(watch, &(pid_t){0}) != NULL;
    if (waiting_for_quiet && activity(watch, &(bool){false}) == CENSUS_QUIET)
        fire_timer(watch);
    struct timespec pause = {.tv_nsec =
                                 (waiting_for_quiet ? watch->pause_us : WAITING_TICK_US) * 1000};
    mailbox_wait(&watch->mailbox->bell, bell, &pause);
    if (watch->mailbox->bell != bell)
        watch->pause_us = FIRST_PAUSE_US;
    else if (watch->pause_us < WAITING_TICK_US / 2)
        watch->pause_us *= 2;
}

static void describe_waits(struct watch *watch)
{
    SCOPED_TEXT words = {0};
    uint64_t sleep_s = watch->mailbox->endless_sleep_s;
    if (sleep_s > 0)
        text_add(&words, " It had asked to sleep for %s.", units_of(sleep_s / YEAR_S, "year").text);
    else
        census_describe_waits(&watch->census, false, &words);
    census_describe_waits(&watch->census, true, &words);
    snprintf(watch->result->waits, sizeof watch->result->waits, "%s", text_string(&words));
}

/* No process of the job is left afterwards. */
static void follow(struct watch *watch)
{
    struct job_result *result = watch->result;
    while (is_running(watch)) {
        unsigned bell = watch->mailbox->bell;
        collect_dead(watch);
        collect_endings(watch);
        serve(watch);
        if (is_running(watch))
            tick(watch);
        if (is_running(watch))
            await_bell(watch, bell);
    }

    /* Killing the job would erase these. One that exited and never forked has nothing to show. */
    if (result->ending != JOB_EXITED || watch->mailbox->fork_count > 0) {
        admit_announced(watch);
        census_find_signals(&watch->census);
    }
    if (result->ending == JOB_BLOCKED)
        describe_waits(watch);
    kill(-watch->census.group, SIGKILL);
    watch->job->cell->record->job_group = 0;
    while (reap(watch, -watch->census.group))
        continue;
    collect_endings(watch);
    check_output(watch);
    result->suspect = watch->mailbox->suspect;
    if (watch->mailbox->fault.signal && result->ending <= JOB_SIGNALLED) {
        result->fault = watch->mailbox->fault;
        result->ending = JOB_SIGNALLED;
        result->detail = result->fault.signal;
    }
}

static struct mailbox *_Atomic watched;

static void ring_bell(int signal)
{
    (void)signal;
    watched->bell++;
}

static bool ended_by_itself(const struct job_result *result, const char *who, struct error *error)
{
    if (result->ending == JOB_KILLED_FROM_OUTSIDE)
        return error_set(error, "something outside the grader sent SIG%s to %s",
                         sigabbrev_np(result->detail), who);
    if (result->ending == JOB_NO_ROOM)
        return error_set(error, "this machine had no room for another process; see `ulimit -u`");
    return result->ending != JOB_NO_PROGRESS ||
           error_set(error, "this machine did not let %s run for long enough to finish", who);
}

/* Borrows SIGCHLD and the role of subreaper, and gives both back. */
static bool launch_and_watch(const struct job *job, const struct sandbox_memory *mailbox,
                             int output_fd, struct job_result *result, struct error *error)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1L); /* sandbox_check_host has seen that this works */
    watched = mailbox->data;
    watched->checks = job->checks;
    struct sigaction ring = {.sa_handler = ring_bell}, previous_action;
    sigset_t child_signal, previous_mask;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigaction(SIGCHLD, &ring, &previous_action);
    sigprocmask(SIG_UNBLOCK, &child_signal, &previous_mask);

    pid_t first = job_launch(job, output_fd, job->memory_fd >= 0 ? mailbox->fd : -1, error);
    struct watch watch = {.job = job,
                          .mailbox = mailbox->data,
                          .output_fd = output_fd,
                          .census = {.group = first, .owner = job->cell->user},
                          .result = result,
                          .last_tick_us = now_us() + (job->memory_fd < 0 ? TOOL_GRACE_US : 0),
                          .pause_us = FIRST_PAUSE_US};
    *result = (struct job_result){.ending = JOB_RUNNING};
    if (first > 0)
        follow(&watch);

    sigprocmask(SIG_SETMASK, &previous_mask, NULL);
    sigaction(SIGCHLD, &previous_action, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 0L);
    return first > 0 &&
           ended_by_itself(result, job->memory_fd >= 0 ? "the program" : "the compiler", error);
}

bool job_run(const struct job *job, struct job_result *result, struct text *output,
             struct error *error)
{
    struct sandbox_memory mailbox;
    if (!sandbox_memory_open(&mailbox, sizeof(struct mailbox), error))
        return false;
    /* Unlike a pipe, a file never makes the job wait for the grader. */
    int output_fd = memfd_create("output", MFD_CLOEXEC);
    bool ok = output_fd >= 0 && fcntl(output_fd, F_SETFL, O_APPEND) == 0
                  ? launch_and_watch(job, &mailbox, output_fd, result, error)
                  : error_system(error, "cannot make a file for the output");
    char bytes[GUEST_KEPT_OUTPUT_BYTES];
    ssize_t length = pread(output_fd, bytes, sizeof bytes, 0);
    if (ok && length > 0)
        text_add_bytes(output, bytes, (size_t)length);
    close(output_fd);
    sandbox_memory_close(&mailbox);
    return ok;
}
