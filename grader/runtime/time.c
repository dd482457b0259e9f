/* The C library's ways to read the time and to wait for it, answered by the simulated machine. */
#include "grader/runtime/process.h"

#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static struct timespec timespec_of(uint64_t ns)
{
    return (struct timespec){.tv_sec = (time_t)(ns / SECOND), .tv_nsec = (long)(ns % SECOND)};
}

static struct timeval timeval_of(uint64_t ns)
{
    return (struct timeval){.tv_sec = (time_t)(ns / SECOND),
                            .tv_usec = (suseconds_t)(ns % SECOND / MICROSECOND)};
}

/* SOURCE_COUNT, with errno set, for a clock that does not exist. */
static enum clock_source source_of(clockid_t id)
{
    static const enum clock_source sources[] = {
        [CLOCK_MONOTONIC] = SOURCE_MONOTONIC,
        [CLOCK_MONOTONIC_RAW] = SOURCE_MONOTONIC,
        [CLOCK_BOOTTIME] = SOURCE_MONOTONIC,
        [CLOCK_BOOTTIME_ALARM] = SOURCE_MONOTONIC,
        [CLOCK_MONOTONIC_COARSE] = SOURCE_MONOTONIC_COARSE,
        [CLOCK_REALTIME] = SOURCE_REALTIME,
        [CLOCK_REALTIME_ALARM] = SOURCE_REALTIME,
        [CLOCK_REALTIME_COARSE] = SOURCE_REALTIME_COARSE,
        [CLOCK_TAI] = SOURCE_TAI,
        [CLOCK_PROCESS_CPUTIME_ID] = SOURCE_CPUTIME,
        [CLOCK_THREAD_CPUTIME_ID] = SOURCE_CPUTIME,
    };
    if (id < 0) /* from clock_getcpuclockid or pthread_getcpuclockid */
        return SOURCE_CPUTIME;
    if (id <= CLOCK_TAI && sources[id] != 0)
        return sources[id];
    errno = EINVAL;
    return SOURCE_COUNT;
}

PROGRAM_API int __wrap_clock_gettime(clockid_t id, struct timespec *time)
{
    enum clock_source source = source_of(id);
    if (source == SOURCE_COUNT)
        return -1;
    *time = timespec_of(process_read(source));
    return 0;
}

PROGRAM_API int __wrap_clock_getres(clockid_t id, struct timespec *step)
{
    process_enter();
    enum clock_source source = source_of(id);
    if (source == SOURCE_COUNT)
        return -1;
    if (step)
        *step = timespec_of(machine_source_step_ns(source));
    return 0;
}

PROGRAM_API int __wrap_timespec_getres(struct timespec *step, int base)
{
    return base == TIME_UTC && __wrap_clock_getres(CLOCK_REALTIME, step) == 0 ? base : 0;
}

PROGRAM_API int __wrap_timespec_get(struct timespec *time, int base)
{
    if (base != TIME_UTC)
        return 0;
    *time = timespec_of(process_read(SOURCE_TIMESPEC_GET));
    return base;
}

PROGRAM_API int __wrap_gettimeofday(struct timeval *time, void *zone)
{
    (void)zone;
    *time = timeval_of(process_read(SOURCE_GETTIMEOFDAY));
    return 0;
}

PROGRAM_API time_t __wrap_time(time_t *copy)
{
    time_t seconds = (time_t)(process_read(SOURCE_TIME) / SECOND);
    if (copy)
        *copy = seconds;
    return seconds;
}

PROGRAM_API clock_t __wrap_clock(void)
{
    return (clock_t)(process_read(SOURCE_CLOCK) / (SECOND / CLOCKS_PER_SEC));
}

/* times() and getrusage() each report one reading in two parts, and round each part. */
PROGRAM_API clock_t __wrap_times(struct tms *used)
{
    uint64_t tick_ns = machine_source_step_ns(SOURCE_TIMES);
    process_read(SOURCE_TIMES);
    const struct machine *machine = &process.machine;
    if (used)
        *used = (struct tms){.tms_utime =
                                 (clock_t)((machine->pace.cpu_ns - machine->system_ns) / tick_ns),
                             .tms_stime = (clock_t)(machine->system_ns / tick_ns)};
    return (clock_t)(machine_peek(machine, SOURCE_MONOTONIC) / tick_ns);
}

PROGRAM_API int __wrap_getrusage(int who, struct rusage *usage)
{
    bool own = who != RUSAGE_CHILDREN;
    uint64_t reading = process_read(own ? SOURCE_GETRUSAGE : SOURCE_CHILDREN_USAGE);
    uint64_t system_ns = own ? process.machine.system_ns : 0;
    uint64_t user_ns = own ? process.machine.pace.cpu_ns - system_ns : reading;
    *usage = (struct rusage){.ru_utime = timeval_of(user_ns), .ru_stime = timeval_of(system_ns)};
    return 0;
}

/* Some benchmarks make the system call itself, to see what the C library's short cut saves. */
PROGRAM_API long __student_syscall(long call, long first, void *second, long third, long fourth,
                                   long fifth, long sixth)
{
    if (call == SYS_clock_gettime)
        return __wrap_clock_gettime((clockid_t)first, second);
    if (call == SYS_gettimeofday)
        return __wrap_gettimeofday((struct timeval *)first, second);
    return syscall(call, first, second, third, fourth, fifth, sixth);
}

/* Sleeps, waits with a time-out, and alarms. */

static const struct turns_wakers nothing_else;

static bool is_valid(const struct timespec *time)
{
    if (!time || (time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < SECOND))
        return true;
    errno = EINVAL;
    return false;
}

static uint64_t ns_of(const struct timespec *time)
{
    if (!time || time->tv_sec > UINT32_MAX)
        return TURNS_NEVER;
    return (uint64_t)time->tv_sec * SECOND + (uint64_t)time->tv_nsec;
}

static uint64_t ns_of_timeval(const struct timeval *time)
{
    return (uint64_t)time->tv_sec * SECOND + (uint64_t)time->tv_usec * MICROSECOND;
}

static uint64_t left_of(uint64_t duration_ns, uint64_t start_ns)
{
    process_enter();
    uint64_t spent_ns = process.machine.pace.now_ns - start_ns;
    return spent_ns < duration_ns ? duration_ns - spent_ns : 0;
}

/* asked is the time as the student gave it, which may be too long for duration_ns to hold. */
static int sleep_for(uint64_t duration_ns, const struct timespec *asked)
{
    if (duration_ns <= INT64_MAX || !asked || process.slot_number != 0)
        return turns_sleep(duration_ns, &nothing_else);
    guest_mailbox->endless_sleep_s = (uint64_t)asked->tv_sec;
    int result = turns_sleep(TURNS_NEVER, &nothing_else);
    guest_mailbox->endless_sleep_s = 0;
    return result;
}

PROGRAM_API int __wrap_nanosleep(const struct timespec *duration, struct timespec *left)
{
    if (!is_valid(duration))
        return -1;
    process_enter();
    uint64_t start_ns = process.machine.pace.now_ns, duration_ns = ns_of(duration);
    if (sleep_for(duration_ns, duration) == 0)
        return 0;
    if (left)
        *left = timespec_of(left_of(duration_ns, start_ns));
    return fail_with(EINTR);
}

PROGRAM_API int __wrap_clock_nanosleep(clockid_t id, int flags, const struct timespec *time,
                                       struct timespec *left)
{
    enum clock_source source = source_of(id);
    if (source == SOURCE_COUNT || !is_valid(time))
        return EINVAL;
    if (!(flags & TIMER_ABSTIME))
        return __wrap_nanosleep(time, left) == 0 ? 0 : EINTR;
    process_enter();
    uint64_t until_ns = ns_of(time), now_ns = machine_peek(&process.machine, source);
    return sleep_for(until_ns > now_ns ? until_ns - now_ns : 0, time) == 0 ? 0 : EINTR;
}

PROGRAM_API int __wrap_thrd_sleep(const struct timespec *duration, struct timespec *left)
    __attribute__((alias("__wrap_nanosleep")));

PROGRAM_API int __wrap_usleep(uint32_t microseconds)
{
    return turns_sleep((uint64_t)microseconds * MICROSECOND, &nothing_else);
}

PROGRAM_API unsigned __wrap_sleep(unsigned seconds)
{
    struct timespec left = {0};
    __wrap_nanosleep(&(struct timespec){.tv_sec = seconds}, &left);
    return (unsigned)left.tv_sec;
}

PROGRAM_API int __wrap_sched_yield(void)
{
    turns_sleep(0, &nothing_else);
    return 0;
}

PROGRAM_API int __wrap_pause(void)
{
    return turns_sleep(TURNS_NEVER, &nothing_else);
}

PROGRAM_API int __wrap_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                             const sigset_t *mask)
{
    struct turns_wakers wakers = {.fds = fds, .fd_count = count, .mask = mask};
    return is_valid(timeout) ? turns_sleep(ns_of(timeout), &wakers) : -1;
}

PROGRAM_API int __wrap_poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    struct turns_wakers wakers = {.fds = fds, .fd_count = count};
    return turns_sleep(timeout_ms < 0 ? TURNS_NEVER : (uint64_t)timeout_ms * MILLISECOND, &wakers);
}

static int select_by_polling(int limit, fd_set *const sets[3], uint64_t timeout_ns,
                             const sigset_t *mask)
{
    static const short asked[3] = {POLLIN, POLLOUT, POLLPRI};
    static const short answers[3] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
    struct pollfd fds[FD_SETSIZE];
    struct turns_wakers wakers = {.fds = fds, .mask = mask};
    for (int fd = 0; fd < limit && fd < FD_SETSIZE; fd++) {
        int events = 0;
        for (int i = 0; i < 3; i++)
            events |= sets[i] && FD_ISSET(fd, sets[i]) ? asked[i] : 0;
        if (events)
            fds[wakers.fd_count++] = (struct pollfd){.fd = fd, .events = (short)events};
    }
    if (turns_sleep(timeout_ns, &wakers) < 0)
        return -1;
    int ready = 0;
    for (nfds_t k = 0; k < wakers.fd_count; k++) {
        if (fds[k].revents & POLLNVAL)
            return fail_with(EBADF);
        for (int i = 0; i < 3; i++) {
            if ((fds[k].events & asked[i]) && (fds[k].revents & answers[i]))
                ready++;
            else if (sets[i])
                FD_CLR(fds[k].fd, sets[i]);
        }
    }
    return ready;
}

PROGRAM_API int __wrap_pselect(int limit, fd_set *reads, fd_set *writes, fd_set *others,
                               const struct timespec *timeout, const sigset_t *mask)
{
    if (!is_valid(timeout))
        return -1;
    return select_by_polling(limit, (fd_set *[]){reads, writes, others}, ns_of(timeout), mask);
}

PROGRAM_API int __wrap_select(int limit, fd_set *reads, fd_set *writes, fd_set *others,
                              struct timeval *timeout)
{
    if (timeout && (timeout->tv_sec < 0 || timeout->tv_usec < 0))
        return fail_with(EINVAL);
    process_enter();
    uint64_t start_ns = process.machine.pace.now_ns;
    uint64_t timeout_ns = timeout ? ns_of_timeval(timeout) : TURNS_NEVER;
    int ready = select_by_polling(limit, (fd_set *[]){reads, writes, others}, timeout_ns, NULL);
    if (timeout)
        *timeout = timeval_of(left_of(timeout_ns, start_ns));
    return ready;
}

PROGRAM_API int __wrap_sigtimedwait(const sigset_t *signals, siginfo_t *info,
                                    const struct timespec *timeout)
{
    if (!is_valid(timeout))
        return -1;
    int signal =
        turns_sleep(ns_of(timeout), &(struct turns_wakers){.signals = signals, .info = info});
    return signal != 0 ? signal : fail_with(EAGAIN);
}

PROGRAM_API unsigned __wrap_alarm(unsigned seconds)
{
    return (unsigned)((turns_set_alarm((uint64_t)seconds * SECOND, 0) + SECOND - 1) / SECOND);
}

PROGRAM_API uint32_t __wrap_ualarm(uint32_t after_us, uint32_t every_us)
{
    uint64_t left_ns =
        turns_set_alarm((uint64_t)after_us * MICROSECOND, (uint64_t)every_us * MICROSECOND);
    return (uint32_t)(left_ns / MICROSECOND);
}

PROGRAM_API int __wrap_setitimer(int which, const struct itimerval *timer, struct itimerval *before)
{
    const struct timeval *after = &timer->it_value;
    if (which != ITIMER_REAL || after->tv_sec < 0 || after->tv_usec < 0 ||
        after->tv_usec >= SECOND / MICROSECOND)
        return fail_with(EINVAL);
    uint64_t every_ns = process.alarm_every_ns;
    uint64_t left_ns = turns_set_alarm(ns_of_timeval(after), ns_of_timeval(&timer->it_interval));
    if (before)
        *before = (struct itimerval){timeval_of(every_ns), timeval_of(left_ns)};
    return 0;
}
