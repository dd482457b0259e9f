/* Follows a started job to its end: serves its requests, holds it to its limits, and reaps it.
 *
 * One loop sleeps on the mailbox's bell, which a request or a SIGCHLD changes. At each waking it
 * serves the mailbox, and if a timer is armed and the job is quiet, fires the earliest. Every 10 ms
 * it also has the census measure the job. A limit is counted in CPU time or in looks that found the
 * job asleep, never in time that the job spent waiting for a core, so load changes no ending. */
#include "grader/sandbox/job.h"

#include "grader/sandbox/host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    BLOCKED_US = 250000,     /* of unbroken quiet, which leaves room for a short real timer */
    WALL_TIME_FACTOR = 60,   /* the backstop, in CPU budgets */
    LONGEST_TICK_US = 50000, /* a longer one means that the grader itself was held up */
    FIRST_PAUSE_US = 20,     /* while a timer waits for quiet; each pause is twice the last */
    REQUEST_COST_US = 100,   /* counted as CPU time for each charged request and timer */
    HIGHEST_CALL_NUMBER = 4095,
    LOOK_EVERY_MS = 50, /* of CPU time, at whether the program has advanced */
};

struct watch {
    const struct job *job;
    struct mailbox *mailbox;
    int output_fd;
    struct census census;
    enum job_ending found;  /* JOB_RUNNING, unless a request brought an ending to light */
    uint64_t charged_count; /* of timers and requests, which the job could ask for without end */
    struct waiting waiting;
    uint64_t last_tick_us, last_look_ms;
    long pause_us;
    bool memory_peaked;
};

void waiting_add_tick(struct waiting *waiting, uint64_t elapsed_us, enum census_activity activity,
                      bool runnable)
{
    elapsed_us = elapsed_us < LONGEST_TICK_US ? elapsed_us : LONGEST_TICK_US;
    waiting->wall_us += elapsed_us;
    waiting->runnable_us += runnable ? elapsed_us : 0;
    waiting->idle_us += activity == CENSUS_BUSY ? 0 : WAITING_TICK_US;
    waiting->quiet_us = activity == CENSUS_QUIET ? waiting->quiet_us + WAITING_TICK_US : 0;
}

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

enum job_ending waiting_ending(const struct waiting *waiting, const struct job *job)
{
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

static uint64_t milliseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_usec / 1000;
}

/* A peak between two ticks still counts. The figure starts from the grader's own size. */
static bool peaked(const struct watch *watch, const struct rusage *usage)
{
    struct rusage own;
    return (uint64_t)usage->ru_maxrss * 1024 > watch->job->limits.memory_bytes &&
           getrusage(RUSAGE_SELF, &own) == 0 && usage->ru_maxrss > own.ru_maxrss;
}

/* which is a process, or minus the group for any of them. */
static bool reap(struct watch *watch, pid_t which)
{
    int status;
    struct rusage usage;
    pid_t pid = (pid_t)TEMP_FAILURE_RETRY(wait4(which, &status, 0, &usage));
    if (pid < 0)
        return false;
    census_note_end(&watch->census, pid,
                    milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    watch->census.filter_killed |= WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS;
    watch->memory_peaked |= peaked(watch, &usage);
    return true;
}

/* Reaps orphans. The first process is left a zombie, so that nobody else can get its number. */
static struct job_result collect_dead(struct watch *watch)
{
    while (!watch->census.overflowed) {
        siginfo_t death = {0};
        waitid(P_PGID, (id_t)watch->census.group, &death, WEXITED | WNOHANG | WNOWAIT);
        bool exited = death.si_code == CLD_EXITED;
        if (death.si_pid != 0 && !exited)
            census_note_signal(&watch->census, death.si_pid, death.si_status);
        if (death.si_pid == watch->census.group)
            return (struct job_result){.ending = exited ? JOB_EXITED : JOB_SIGNALLED,
                                       .detail = death.si_status};
        if (death.si_pid == 0 || !reap(watch, death.si_pid))
            return (struct job_result){.ending = JOB_RUNNING};
    }
    return (struct job_result){.ending = JOB_TOO_MANY_PROCESSES};
}

/* Whether a tool has said too much. A program may print without limit: the excess is discarded. */
static bool output_is_full(const struct watch *watch)
{
    struct stat status;
    if (fstat(watch->output_fd, &status) != 0 || status.st_size <= GUEST_KEPT_OUTPUT_BYTES)
        return false;
    if (watch->census.is_program)
        return ftruncate(watch->output_fd, GUEST_KEPT_OUTPUT_BYTES) != 0;
    return (uint64_t)status.st_size >= watch->job->limits.file_bytes;
}

/* The grader's side of the mailbox. Everything read from it is a claim by untrusted code. */

static struct job_result asked_ending(const struct mailbox *mailbox)
{
    static const struct job_result endings[] = {
        [MAILBOX_RUNNING] = {.ending = JOB_RUNNING},
        [MAILBOX_FINISHED] = {.ending = JOB_EXITED},
        [MAILBOX_TOO_MANY_FORKS] = {.ending = JOB_TOO_MANY_PROCESSES},
        [MAILBOX_OUT_OF_MEMORY] = {.ending = JOB_OUT_OF_MEMORY},
        [MAILBOX_FAULT] = {.ending = JOB_SIGNALLED, .detail = SIGSEGV},
        [MAILBOX_REFUSED_UNNAMED] = {.ending = JOB_REFUSED, .detail = -1},
    };
    unsigned stop = mailbox->stop;
    if (stop < MAILBOX_REFUSED_CALL)
        return endings[stop];
    unsigned call = stop - MAILBOX_REFUSED_CALL;
    return (struct job_result){.ending = JOB_REFUSED,
                               .detail = call <= HIGHEST_CALL_NUMBER ? (int)call : -1};
}

static void admit_announced(struct watch *watch)
{
    for (unsigned i = 0; i < mailbox_process_count(watch->mailbox); i++)
        census_admit(&watch->census, watch->mailbox->processes[i].pid);
}

static enum job_ending serve_one(struct mailbox_process *asker, unsigned request,
                                 const struct job *job, struct census *census)
{
    switch (request) {
    case MAILBOX_KILL:
        asker->kill_errno = census_signal(census, asker->kill_target, asker->kill_signal);
        return JOB_RUNNING;
    case MAILBOX_FORK_FAILED:
        return host_has_room_for_process(job->cell->user) ? JOB_RUNNING : JOB_NO_ROOM;
    case MAILBOX_CHILD_KILLED:
        census_find_signals(census);
        return census->outside_signal ? JOB_KILLED_FROM_OUTSIDE : JOB_RUNNING;
    case MAILBOX_MEMORY_SHARED:
        return census_measure(census, job->limits.memory_bytes) ? JOB_RUNNING : JOB_OUT_OF_MEMORY;
    default:
        if (job->hooks.serve)
            job->hooks.serve(job->hooks.context);
        return JOB_RUNNING;
    }
}

/* Serves each request that is waiting, and says whether there was any. */
static bool serve(struct watch *watch)
{
    bool any = false;
    for (unsigned i = 0; i < mailbox_process_count(watch->mailbox); i++) {
        struct mailbox_process *asker = &watch->mailbox->processes[i];
        unsigned request = asker->request;
        if (request == MAILBOX_NO_REQUEST || watch->found != JOB_RUNNING)
            continue;
        if (request != MAILBOX_ASK) {
            admit_announced(watch);
            watch->charged_count++;
        }
        any = true;
        watch->found = serve_one(asker, request, watch->job, &watch->census);
        if (watch->found == JOB_RUNNING) {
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

static void count_tick(struct watch *watch, uint64_t elapsed_us)
{
    bool runnable;
    enum census_activity found = activity(watch, &runnable);
    if (found == CENSUS_QUIET && fire_timer(watch))
        found = CENSUS_BUSY;
    waiting_add_tick(&watch->waiting, elapsed_us, found, runnable);
}

static enum job_ending check_cpu(struct watch *watch)
{
    const struct sandbox_hooks *hooks = &watch->job->hooks;
    uint64_t used_ms =
        census_cpu_ms(&watch->census) + watch->charged_count * REQUEST_COST_US / 1000;
    if (hooks->last_advance_ms && used_ms >= watch->last_look_ms + LOOK_EVERY_MS) {
        watch->last_look_ms = used_ms;
        uint64_t stuck_ms = used_ms - hooks->last_advance_ms(hooks->context, used_ms);
        if (watch->mailbox->quick && stuck_ms >= JOB_STUCK_MS)
            return JOB_STUCK;
    }
    return used_ms <= watch->job->limits.cpu_ms ? JOB_RUNNING : JOB_OUT_OF_CPU;
}

static enum job_ending check_limits(struct watch *watch)
{
    uint64_t now = now_us(), elapsed_us = now - watch->last_tick_us;
    if (elapsed_us < WAITING_TICK_US)
        return JOB_RUNNING;
    watch->last_tick_us = now;
    const struct job_limits *limits = &watch->job->limits;
    census_search(&watch->census);
    if (watch->census.overflowed)
        return JOB_TOO_MANY_PROCESSES;
    if (!census_measure(&watch->census, limits->memory_bytes))
        return JOB_OUT_OF_MEMORY;
    if (output_is_full(watch))
        return JOB_TOO_MUCH_OUTPUT;
    enum job_ending ending = check_cpu(watch);
    if (ending != JOB_RUNNING)
        return ending;
    count_tick(watch, elapsed_us);
    return waiting_ending(&watch->waiting, watch->job);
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

static struct job_result follow(struct watch *watch)
{
    for (;;) {
        unsigned bell = watch->mailbox->bell;
        struct job_result result = asked_ending(watch->mailbox);
        if (result.ending == JOB_RUNNING)
            result = collect_dead(watch);
        if (result.ending == JOB_RUNNING)
            result.ending = check_limits(watch);
        if (result.ending != JOB_RUNNING)
            return result;
        serve(watch);
        if (watch->found != JOB_RUNNING)
            return (struct job_result){.ending = watch->found};
        await_bell(watch, bell);
    }
}

/* What is known once all have ended outranks whatever we happened to notice first. */
static struct job_result final_result(const struct watch *watch, struct job_result noticed)
{
    struct job_result asked = asked_ending(watch->mailbox);
    if (asked.ending == JOB_REFUSED || asked.ending == JOB_TOO_MANY_PROCESSES)
        return asked;
    if (watch->census.filter_killed)
        return (struct job_result){.ending = JOB_REFUSED, .detail = -1};
    if (watch->census.overflowed)
        return (struct job_result){.ending = JOB_TOO_MANY_PROCESSES};
    if (output_is_full(watch))
        return (struct job_result){.ending = JOB_TOO_MUCH_OUTPUT};
    if (watch->memory_peaked)
        return (struct job_result){.ending = JOB_OUT_OF_MEMORY};
    if (watch->census.outside_signal)
        return (struct job_result){.ending = JOB_KILLED_FROM_OUTSIDE,
                                   .detail = watch->census.outside_signal};
    if (watch->mailbox->fault.signal)
        return (struct job_result){.ending = JOB_SIGNALLED,
                                   .detail = watch->mailbox->fault.signal,
                                   .fault = watch->mailbox->fault};
    return asked.ending == JOB_RUNNING ? noticed : asked;
}

/* Reads what killing the job would erase. One that exited and never forked has nothing to show. */
static void inspect(struct watch *watch, struct job_result *noticed)
{
    struct census *census = &watch->census;
    if (noticed->ending == JOB_EXITED && watch->mailbox->fork_count == 0)
        return;
    admit_announced(watch);
    census_find_signals(census);
    if (noticed->ending != JOB_BLOCKED)
        return;
    noticed->first_need = process_need(census->group, census->owner);
    noticed->child_needs = census_needs_of_children(census);
    noticed->endless_sleep_s = watch->mailbox->processes[0].endless_sleep_s;
}

/* No process of the job is left afterwards. */
static struct job_result watch_job(const struct job *job, pid_t first, struct mailbox *mailbox,
                                   int output_fd)
{
    struct watch watch = {
        .job = job,
        .mailbox = mailbox,
        .output_fd = output_fd,
        .census = {.group = first, .owner = job->cell->user, .is_program = job->memory_fd >= 0},
        .last_tick_us = now_us(),
        .pause_us = FIRST_PAUSE_US,
    };
    struct job_result noticed = follow(&watch);
    inspect(&watch, &noticed);
    kill(-first, SIGKILL);
    job->cell->record->job_group = 0;
    while (reap(&watch, -first))
        continue;
    free(watch.census.mappings);
    struct job_result result = final_result(&watch, noticed);
    result.suspect = mailbox->suspect;
    return result;
}

static struct mailbox *_Atomic watched;

static void ring_bell(int signal)
{
    (void)signal;
    watched->bell++;
}

static bool ended_by_itself(const struct job_result *result, const char *who, struct error *error)
{
    switch (result->ending) {
    case JOB_KILLED_FROM_OUTSIDE:
        return error_set(error, "something outside the grader sent SIG%s to %s",
                         sigabbrev_np(result->detail), who);
    case JOB_NO_ROOM:
        return error_set(error, "this machine had no room for another process; see `ulimit -u`");
    case JOB_NO_PROGRESS:
        return error_set(error, "this machine did not let %s run for long enough to finish", who);
    default:
        return true;
    }
}

/* Borrows SIGCHLD and the role of subreaper, and gives both back. */
static bool launch_and_watch(const struct job *job, const struct sandbox_memory *mailbox,
                             int output_fd, struct job_result *result, struct error *error)
{
    int was_subreaper = 0;
    if (prctl(PR_GET_CHILD_SUBREAPER, &was_subreaper) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1L))
        return error_system(error, "cannot become a subreaper");
    watched = mailbox->data;
    watched->memory_limit_bytes = job->limits.memory_bytes;
    watched->checks = job->checks;
    struct sigaction ring = {.sa_handler = ring_bell}, previous_action;
    sigset_t child_signal, previous_mask;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigaction(SIGCHLD, &ring, &previous_action);
    sigprocmask(SIG_UNBLOCK, &child_signal, &previous_mask);

    pid_t first = job_launch(job, output_fd, job->memory_fd >= 0 ? mailbox->fd : -1, error);
    if (first > 0)
        *result = watch_job(job, first, mailbox->data, output_fd);

    sigprocmask(SIG_SETMASK, &previous_mask, NULL);
    sigaction(SIGCHLD, &previous_action, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, (long)was_subreaper);
    return first > 0 &&
           ended_by_itself(result, job->memory_fd >= 0 ? "the program" : "the compiler", error);
}

/* Leaves out the folder's name, which differs from run to run. */
static void keep_output(int output_fd, const char *folder, struct text *output)
{
    char bytes[GUEST_KEPT_OUTPUT_BYTES];
    ssize_t length = pread(output_fd, bytes, sizeof bytes, 0);
    const char *at = bytes, *end = bytes + (length > 0 ? length : 0);
    for (const char *found; (found = memmem(at, (size_t)(end - at), folder, strlen(folder)));) {
        text_add_bytes(output, at, (size_t)(found - at));
        at = found + strlen(folder);
        at += at < end && *at == '/';
    }
    if (at < end)
        text_add_bytes(output, at, (size_t)(end - at));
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
    if (ok)
        keep_output(output_fd, job->cell->folder, output);
    close(output_fd);
    sandbox_memory_close(&mailbox);
    return ok;
}
