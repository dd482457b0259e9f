/* The C library's ways to read the time, answered by the simulated machine. */
#include "grader/runtime/clocks.h"

#include "grader/runtime/process.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/times.h>
#include <unistd.h>

struct timespec clocks_timespec(uint64_t ns)
{
    return (struct timespec){.tv_sec = (time_t)(ns / SECOND), .tv_nsec = (long)(ns % SECOND)};
}

struct timeval clocks_timeval(uint64_t ns)
{
    return (struct timeval){.tv_sec = (time_t)(ns / SECOND),
                            .tv_usec = (suseconds_t)(ns % SECOND / MICROSECOND)};
}

enum clock_source clocks_source(clockid_t id)
{
    if (id < 0) /* from clock_getcpuclockid or pthread_getcpuclockid */
        return SOURCE_CPUTIME;
    switch (id) {
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME:
    case CLOCK_BOOTTIME_ALARM:
        return SOURCE_MONOTONIC;
    case CLOCK_MONOTONIC_COARSE:
        return SOURCE_MONOTONIC_COARSE;
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_ALARM:
        return SOURCE_REALTIME;
    case CLOCK_TAI:
        return SOURCE_TAI;
    case CLOCK_REALTIME_COARSE:
        return SOURCE_REALTIME_COARSE;
    case CLOCK_PROCESS_CPUTIME_ID:
    case CLOCK_THREAD_CPUTIME_ID:
        return SOURCE_CPUTIME;
    default:
        errno = EINVAL;
        return SOURCE_COUNT;
    }
}

PROGRAM_API int __wrap_clock_gettime(clockid_t id, struct timespec *time)
{
    enum clock_source source = clocks_source(id);
    if (source == SOURCE_COUNT)
        return -1;
    *time = clocks_timespec(process_read(source));
    return 0;
}

PROGRAM_API int __wrap_clock_getres(clockid_t id, struct timespec *step)
{
    process_enter();
    enum clock_source source = clocks_source(id);
    if (source == SOURCE_COUNT)
        return -1;
    if (step)
        *step = clocks_timespec(machine_source_step_ns(source));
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
    *time = clocks_timespec(process_read(SOURCE_TIMESPEC_GET));
    return base;
}

PROGRAM_API int __wrap_gettimeofday(struct timeval *time, void *zone)
{
    (void)zone;
    *time = clocks_timeval(process_read(SOURCE_GETTIMEOFDAY));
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

struct cpu_use {
    uint64_t user_ns, system_ns;
};

/* One reading, in the two parts that times() and getrusage() report. Each rounds its own. */
static struct cpu_use read_cpu_use(enum clock_source source)
{
    process_read(source);
    const struct machine *machine = &process.machine;
    return (struct cpu_use){.user_ns = machine->pace.cpu_ns - machine->system_ns,
                            .system_ns = machine->system_ns};
}

PROGRAM_API clock_t __wrap_times(struct tms *used)
{
    uint64_t tick_ns = machine_source_step_ns(SOURCE_TIMES);
    struct cpu_use use = read_cpu_use(SOURCE_TIMES);
    if (used)
        *used = (struct tms){.tms_utime = (clock_t)(use.user_ns / tick_ns),
                             .tms_stime = (clock_t)(use.system_ns / tick_ns)};
    return (clock_t)(machine_peek(&process.machine, SOURCE_MONOTONIC) / tick_ns);
}

PROGRAM_API int __wrap_getrusage(int who, struct rusage *usage)
{
    struct cpu_use use = who == RUSAGE_CHILDREN
                             ? (struct cpu_use){.user_ns = process_read(SOURCE_CHILDREN_USAGE)}
                             : read_cpu_use(SOURCE_GETRUSAGE);
    *usage = (struct rusage){.ru_utime = clocks_timeval(use.user_ns),
                             .ru_stime = clocks_timeval(use.system_ns)};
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
