/* The audit compiles this file and links it into the audited program, where it takes the place of
 * the C library's clocks.
 *
 * A reading costs the recorder several microseconds. To hide that, it looks at the stream's facts
 * on the way in and again on the way out, and adds up only what happens between two visits. While
 * recording, the program's clocks follow those totals. */
#include "grader/commands/analyst/audit/recorder/tape.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <threads.h>
#include <unistd.h>

/* Weak, since a program may have a variable of its own named `time` or `clock`. */
#define REPLACEMENT __attribute__((weak))
#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

enum {
    /* Later readings show a cost, or a loop that polls for a second would fill the log. */
    HIDDEN_READINGS = 20000,
    SHOWN_COST_NS = 20000,
    BACKTRACE_LIMIT = 32,
};

struct clock_state {
    bool was_read;
    int32_t last_reading;
    int64_t totals[FACT_COUNT]; /* the stream's, at that reading */
    int64_t given_ns, total_ns; /* the time at that reading, and the total that it follows */
    int64_t behind_ns;          /* the real time, less the time that was given */
};

struct stream {
    bool has_number, is_inside;
    uint32_t number, reading_count, last_wall_clock;
    int64_t totals[FACT_COUNT], at_exit[FACT_COUNT];
    struct clock_state clocks[TAPE_CLOCK_COUNT];
};

/* A counted build adds to these. */
_Thread_local int64_t recorder_steps, recorder_operations;

static _Thread_local struct stream stream;
static _Thread_local uint32_t stream_of_child;
static struct tape *tape;
static char output_path[PATH_MAX + sizeof TAPE_OUTPUT_NAME];
static struct stat output_file;
static int own_output = -1;
static atomic_int threads_started, threads_alive;

extern char __executable_start[], __etext[];

static int64_t real_ns(clockid_t clock)
{
    static int (*real_clock_gettime)(clockid_t, struct timespec *);
    if (!real_clock_gettime)
        real_clock_gettime = REAL(clock_gettime);
    struct timespec now = {0};
    real_clock_gettime(clock, &now);
    return now.tv_sec * SECOND_NS + now.tv_nsec;
}

static bool is_output(int fd)
{
    struct stat file;
    return fstat(fd, &file) == 0 && file.st_ino == output_file.st_ino &&
           file.st_dev == output_file.st_dev;
}

/* Each process opens the output afresh, so that its offset moves only when it prints itself. */
static void reopen_output(void)
{
    if (own_output >= 0)
        close(own_output);
    own_output = open(output_path, O_WRONLY | O_APPEND | O_CLOEXEC);
    fstat(own_output, &output_file);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (is_output(fd))
            dup2(own_output, fd);
}

/* The second number in this file is how long the thread has waited for a processor. */
static int64_t queued_ns(void)
{
    char numbers[64] = "";
    int fd = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    const char *second = read(fd, numbers, sizeof numbers - 1) > 0 ? strchr(numbers, ' ') : NULL;
    close(fd);
    if (!second)
        tape->cannot_see_queueing = true;
    return second ? strtoll(second, NULL, 10) : 0;
}

/* If the thread lost its processor between these readings, they are made again. */
static int64_t blocked_ns(void)
{
    for (;;) {
        int64_t queued = queued_ns();
        int64_t off_cpu_ns = real_ns(CLOCK_MONOTONIC) - real_ns(CLOCK_THREAD_CPUTIME_ID);
        if (queued_ns() == queued)
            return off_cpu_ns - queued;
    }
}

static void look_at_usage(int64_t facts[FACT_COUNT])
{
    struct rusage usage = {0};
    syscall(SYS_getrusage, RUSAGE_THREAD, &usage);
    facts[FACT_WAITS] = usage.ru_nvcsw;
    facts[FACT_PAGE_FAULTS] = usage.ru_minflt + usage.ru_majflt;
}

static void enter(void)
{
    int64_t spent[FACT_COUNT] = {[FACT_WALL_NS] = real_ns(CLOCK_MONOTONIC)};
    spent[FACT_THREAD_CPU_NS] = real_ns(CLOCK_THREAD_CPUTIME_ID);
    spent[FACT_PROCESS_CPU_NS] = real_ns(CLOCK_PROCESS_CPUTIME_ID);
    look_at_usage(spent);
    for (enum tape_fact fact = 0; fact <= FACT_PAGE_FAULTS; fact++)
        spent[fact] -= stream.at_exit[fact];
    /* The calls above take CPU time, but lie outside the elapsed time. */
    if (stream.reading_count > 0 && spent[FACT_THREAD_CPU_NS] > spent[FACT_WALL_NS])
        spent[FACT_THREAD_CPU_NS] = spent[FACT_WALL_NS];
    if (threads_started == 0)
        spent[FACT_PROCESS_CPU_NS] = spent[FACT_THREAD_CPU_NS];
    for (enum tape_fact fact = 0; fact <= FACT_PAGE_FAULTS; fact++)
        stream.totals[fact] += spent[fact];
}

static void leave(void)
{
    look_at_usage(stream.at_exit);
    stream.at_exit[FACT_PROCESS_CPU_NS] = real_ns(CLOCK_PROCESS_CPUTIME_ID);
    stream.at_exit[FACT_THREAD_CPU_NS] = real_ns(CLOCK_THREAD_CPUTIME_ID);
    stream.at_exit[FACT_WALL_NS] = real_ns(CLOCK_MONOTONIC);
}

/* Only frames in the executable are kept, as the addresses that addr2line knows them by. */
static void find_frames(uint32_t frames[TAPE_FRAME_LIMIT])
{
    void *addresses[BACKTRACE_LIMIT];
    int depth = backtrace(addresses, BACKTRACE_LIMIT);
    for (int i = 0, count = 0; i < depth && count < TAPE_FRAME_LIMIT; i++) {
        char *call = (char *)addresses[i] - 1;
        if (call >= __executable_start && call < __etext)
            frames[count++] = (uint32_t)((uintptr_t)call - _r_debug.r_map->l_addr);
    }
}

static void describe_gap(struct tape_reading *reading, struct clock_state *state)
{
    struct stat output = {0};
    fstat(own_output, &output);
    int64_t buffered = is_output(STDOUT_FILENO) ? (int64_t)__fpending(stdout) : 0;
    int64_t *totals = stream.totals;
    reading->output_bytes = (uint64_t)(output.st_size + buffered);
    totals[FACT_PRINTED] = lseek(own_output, 0, SEEK_CUR) + buffered;
    totals[FACT_THREADS_STARTED] = threads_started;
    totals[FACT_STEPS] = recorder_steps;
    totals[FACT_OPERATIONS] = recorder_operations;
    if (tape_fact_of(reading->clock) != FACT_WALL_NS)
        totals[FACT_BLOCKED_NS] = blocked_ns();
    for (enum tape_fact fact = 0; fact < FACT_COUNT; fact++) {
        reading->gap[fact] = totals[fact] - state->totals[fact];
        state->totals[fact] = totals[fact];
    }
    if (reading->gap[FACT_WAITS] == 0)
        reading->gap[FACT_BLOCKED_NS] = 0; /* a virtual machine lost its processor */
}

/* With no line of the script for it, a clock runs on from its last reading. */
static int64_t log_reading(uint32_t clock, int64_t true_ns, bool is_cut)
{
    uint32_t frames[TAPE_FRAME_LIMIT] = {0};
    if (!tape->run.ignores_stacks)
        find_frames(frames);
    struct tape_queue *queue = tape_queue(tape, stream.number, clock, frames);
    uint32_t index = tape->run.reading_count++;
    if (!queue || index >= TAPE_READING_LIMIT) {
        tape->run.overflowed = true;
        _exit(EXIT_FAILURE);
    }
    struct clock_state *state = &stream.clocks[clock];
    int64_t total_ns = stream.totals[tape_fact_of(clock)];
    if (++stream.reading_count > HIDDEN_READINGS)
        total_ns += (int64_t)(stream.reading_count - HIDDEN_READINGS) * SHOWN_COST_NS;
    if (clock >= TAPE_TIMES_USER)
        total_ns = true_ns; /* no total of ours follows the user's or the system's share */
    struct tape_reading reading = {.ns = state->was_read ? total_ns - state->total_ns : true_ns,
                                   .previous = state->was_read ? state->last_reading : TAPE_NONE,
                                   .line = queue->next_line,
                                   .stream = stream.number,
                                   .queue = (uint32_t)(queue - tape->queues),
                                   .clock = clock,
                                   .other_threads = (uint32_t)threads_alive,
                                   .is_cut = is_cut};
    if (reading.line != TAPE_NONE) {
        reading.ns = tape->script[reading.line].ns;
        queue->next_line = tape->script[reading.line].next_line;
    }
    describe_gap(&reading, state);
    tape->log[index] = reading;
    state->was_read = true;
    state->last_reading = (int32_t)index;
    state->total_ns = total_ns;
    state->given_ns += reading.ns;
    state->behind_ns = true_ns - state->given_ns;
    if (tape_fact_of(clock) == FACT_WALL_NS)
        stream.last_wall_clock = clock;
    return state->given_ns;
}

static void take_stream(uint32_t number)
{
    stream = (struct stream){.has_number = true, .number = number};
}

static void before_fork(void)
{
    stream_of_child = tape->run.stream_count++;
}

static void in_forked_child(void)
{
    take_stream(stream_of_child);
    threads_alive = 0;
    reopen_output();
}

/* The counts so far are a lower bound for the gaps that were cut short. */
static void on_cpu_limit(int signal_number)
{
    for (uint32_t clock = 0; clock < TAPE_CLOCK_COUNT; clock++)
        if (stream.clocks[clock].was_read)
            log_reading(clock, 0, true);
    _exit(signal_number);
}

/* Runs before main, or at the first reading if a library makes one sooner. */
__attribute__((constructor(101))) static void start(void)
{
    if (tape)
        return;
    char folder[PATH_MAX], tape_path[PATH_MAX + sizeof TAPE_NAME];
    if (!realpath("/proc/self/exe", folder))
        abort();
    *strrchr(folder, '/') = '\0';
    snprintf(tape_path, sizeof tape_path, "%s/" TAPE_NAME, folder);
    snprintf(output_path, sizeof output_path, "%s/" TAPE_OUTPUT_NAME, folder);
    int fd = open(tape_path, O_RDWR);
    tape = mmap(NULL, sizeof *tape, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (tape == MAP_FAILED)
        abort();
    close(fd);
    take_stream(tape->run.stream_count++);
    reopen_output();
    setvbuf(stdout, NULL, _IOLBF, 0); /* as on a terminal, so that stderr keeps its place */
    pthread_atfork(before_fork, NULL, in_forked_child);
    if (tape->run.cpu_limit_s) {
        sigaction(SIGXCPU, &(struct sigaction){.sa_handler = on_cpu_limit}, NULL);
        setrlimit(RLIMIT_CPU, &(struct rlimit){tape->run.cpu_limit_s, tape->run.cpu_limit_s + 1});
        /* On a busy machine the audit's deadline would come first, and the counts would be lost. */
        timer_t timer;
        timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGXCPU}, &timer);
        timer_settime(timer, 0,
                      &(struct itimerspec){.it_value.tv_sec = (time_t)tape->run.cpu_limit_s * 3},
                      NULL);
    }
}

/* Returns what the program is to be told in place of the true time. */
static int64_t read_clock(uint32_t clock, int64_t true_ns)
{
    if (stream.is_inside)
        return true_ns; /* a signal handler or an allocator has interrupted the recorder */
    int saved_errno = errno;
    start();
    if (!stream.has_number)
        take_stream(tape->run.stream_count++);
    stream.is_inside = true;
    enter();
    int64_t ns = log_reading(clock, true_ns, false);
    leave();
    stream.is_inside = false;
    errno = saved_errno;
    return ns;
}

static struct timespec timespec_of(int64_t ns)
{
    return (struct timespec){.tv_sec = ns / SECOND_NS, .tv_nsec = ns % SECOND_NS};
}

static struct timeval timeval_of(int64_t ns)
{
    return (struct timeval){.tv_sec = ns / SECOND_NS, .tv_usec = ns % SECOND_NS / 1000};
}

REPLACEMENT int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock < 0 || clock > CLOCK_TAI)
        return REAL(clock_gettime)(clock, now);
    int64_t ns = read_clock((uint32_t)clock, real_ns(clock));
    if (clock == CLOCK_REALTIME_COARSE || clock == CLOCK_MONOTONIC_COARSE) {
        struct timespec step;
        clock_getres(clock, &step);
        ns -= ns % step.tv_nsec;
    }
    *now = timespec_of(ns);
    return 0;
}

REPLACEMENT int timespec_get(struct timespec *now, int base)
{
    *now = timespec_of(read_clock(CLOCK_REALTIME, real_ns(CLOCK_REALTIME)));
    return base;
}

REPLACEMENT int gettimeofday(struct timeval *now, void *zone)
{
    if (zone)
        *(struct timezone *)zone = (struct timezone){0};
    *now = timeval_of(read_clock(TAPE_GETTIMEOFDAY, real_ns(CLOCK_REALTIME)));
    return 0;
}

REPLACEMENT time_t time(time_t *copy)
{
    time_t now = read_clock(TAPE_TIME, real_ns(CLOCK_REALTIME)) / SECOND_NS;
    if (copy)
        *copy = now;
    return now;
}

REPLACEMENT clock_t clock(void)
{
    int64_t ns = read_clock(TAPE_CLOCK, real_ns(CLOCK_PROCESS_CPUTIME_ID));
    return ns / (SECOND_NS / CLOCKS_PER_SEC);
}

static clock_t read_ticks(enum tape_clock clock, clock_t real_ticks)
{
    int64_t tick_ns = SECOND_NS / sysconf(_SC_CLK_TCK);
    return read_clock(clock, real_ticks * tick_ns) / tick_ns;
}

REPLACEMENT clock_t times(struct tms *used)
{
    clock_t elapsed = syscall(SYS_times, used);
    if (used) {
        used->tms_utime = read_ticks(TAPE_TIMES_USER, used->tms_utime);
        used->tms_stime = read_ticks(TAPE_TIMES_SYSTEM, used->tms_stime);
    }
    return read_ticks(TAPE_TIMES, elapsed);
}

static struct timeval read_usage(enum tape_clock clock, struct timeval real)
{
    return timeval_of(read_clock(clock, real.tv_sec * SECOND_NS + real.tv_usec * 1000));
}

REPLACEMENT int getrusage(__rusage_who_t who, struct rusage *usage)
{
    int result = (int)syscall(SYS_getrusage, who, usage);
    if (result == 0 && who == RUSAGE_SELF) {
        usage->ru_utime = read_usage(TAPE_USAGE_USER, usage->ru_utime);
        usage->ru_stime = read_usage(TAPE_USAGE_SYSTEM, usage->ru_stime);
    }
    return result;
}

/* A wait until a given time would hang, or not wait at all, once the clock has been moved. If the
 * thread has not read this clock, or it is TAPE_NONE, the last clock that it read is meant. */
static struct timespec real_deadline(clockid_t clock, const struct timespec *deadline)
{
    if (deadline->tv_sec > INT64_MAX / SECOND_NS / 2)
        return *deadline; /* it means "never" */
    bool is_known = clock >= 0 && clock <= CLOCK_TAI && stream.clocks[clock].was_read;
    int64_t ns = deadline->tv_sec * SECOND_NS + deadline->tv_nsec +
                 stream.clocks[is_known ? (uint32_t)clock : stream.last_wall_clock].behind_ns;
    return timespec_of(ns > 0 ? ns : 0);
}

REPLACEMENT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *request,
                                struct timespec *left)
{
    struct timespec real = flags & TIMER_ABSTIME ? real_deadline(clock, request) : *request;
    return REAL(clock_nanosleep)(clock, flags, &real, left);
}

REPLACEMENT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *deadline)
{
    struct timespec real = real_deadline(TAPE_NONE, deadline);
    return REAL(pthread_cond_timedwait)(condition, mutex, &real);
}

REPLACEMENT int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       clockid_t clock, const struct timespec *deadline)
{
    struct timespec real = real_deadline(clock, deadline);
    return REAL(pthread_cond_clockwait)(condition, mutex, clock, &real);
}

struct thread_start {
    void *(*function)(void *);
    void *argument;
    uint32_t stream;
};

static void end_thread(void *start_of_thread)
{
    free(start_of_thread);
    threads_alive--;
}

static void *run_thread(void *pointer)
{
    const struct thread_start *thread = pointer;
    take_stream(thread->stream);
    void *result;
    pthread_cleanup_push(end_thread, pointer);
    result = thread->function(thread->argument);
    pthread_cleanup_pop(true);
    return result;
}

/* The creator takes the new thread's stream, so that it is the same in every run. */
REPLACEMENT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                               void *(*function)(void *), void *argument)
{
    start();
    struct thread_start *copy = malloc(sizeof *copy);
    if (!copy)
        return EAGAIN;
    *copy = (struct thread_start){function, argument, tape->run.stream_count++};
    threads_started++;
    threads_alive++;
    int failure = REAL(pthread_create)(thread, attributes, run_thread, copy);
    if (failure)
        end_thread(copy);
    return failure;
}

/* glibc's own would bypass the function above. thrd_join takes the status from the pointer. */
REPLACEMENT int thrd_create(thrd_t *thread, thrd_start_t function, void *argument)
{
    void *(*posix_function)(void *) = (void *(*)(void *))(void (*)(void))function;
    return pthread_create(thread, NULL, posix_function, argument) == 0 ? thrd_success : thrd_error;
}
