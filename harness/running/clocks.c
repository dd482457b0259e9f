#include "harness/running/clocks.h"

#include "harness/running/measure.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static uint64_t read_ns(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

/* Linux's number for a thread's CPU clock. libc gives it only to those who hold the pthread_t. */
static clockid_t cpu_clock_of(long thread)
{
    return (clockid_t)(-8 * thread - 2);
}

/* The process's clock learns of a running thread's time only at a tick, and a short process may end
 * before one. Reading the thread's own clock brings the total up to date. */
static uint64_t cpu_ns(void *context)
{
    (void)context;
    if (__libc_single_threaded)
        return read_ns(CLOCK_THREAD_CPUTIME_ID);
    DIR *threads = opendir("/proc/self/task");
    for (const struct dirent *entry; threads && (entry = readdir(threads));)
        read_ns(cpu_clock_of(strtol(entry->d_name, NULL, 10)));
    if (threads)
        closedir(threads);
    return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

/* A thread that has not slept since the last reading was either running or waiting for a CPU. That
 * also covers the time for which a virtual machine was kept waiting. After a sleep, only the
 * scheduler's own record can tell the two kinds of idleness apart. */
static uint64_t own_ns(void *context)
{
    static struct {
        long sleeps;
        uint64_t wall_ns, running_ns;
        int64_t waited_ns;
    } last;
    (void)context;
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    uint64_t running_ns = read_ns(CLOCK_THREAD_CPUTIME_ID), wall_ns = bl_monotonic_ns(NULL);
    if (last.wall_ns && usage.ru_nvcsw == last.sleeps) {
        last.waited_ns +=
            (int64_t)(wall_ns - last.wall_ns) - (int64_t)(running_ns - last.running_ns);
    } else {
        uint64_t recorded_ns = bl_waiting_ns("thread-self");
        if ((int64_t)recorded_ns > last.waited_ns)
            last.waited_ns = (int64_t)recorded_ns;
    }
    last.sleeps = usage.ru_nvcsw;
    last.wall_ns = wall_ns;
    last.running_ns = running_ns;
    return (uint64_t)((int64_t)wall_ns - last.waited_ns);
}

static uint64_t instructions(void *counter)
{
    return bl_read_instruction_counter(*(const int *)counter);
}

struct bl_clock bl_real_clock(enum bl_counting counting)
{
    static int counter;
    if (counting == BL_BY_HARDWARE)
        counter = bl_open_instruction_counter(false);
    return (struct bl_clock){.now_ns = bl_monotonic_ns,
                             .cpu_ns = counting == BL_BY_HARDWARE ? instructions : cpu_ns,
                             .own_ns = counting == BL_NOT_COUNTED ? own_ns : NULL,
                             .context = &counter};
}

uint64_t bl_waiting_ns(const char *thread)
{
    char path[64], line[80] = "";
    snprintf(path, sizeof path, "/proc/%s/schedstat", thread);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    ssize_t length = read(fd, line, sizeof line - 1);
    close(fd);
    return length > 0 ? strtoull(line + strcspn(line, " "), NULL, 10) : 0;
}

int bl_open_instruction_counter(bool only_after_exec)
{
    struct perf_event_attr event = {.size = sizeof event,
                                    .type = PERF_TYPE_HARDWARE,
                                    .config = PERF_COUNT_HW_INSTRUCTIONS,
                                    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                   PERF_FORMAT_TOTAL_TIME_RUNNING,
                                    .disabled = only_after_exec,
                                    .enable_on_exec = only_after_exec,
                                    .inherit = true,
                                    .exclude_kernel = true,
                                    .exclude_hv = true};
    return (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

uint64_t bl_read_instruction_counter(int counter)
{
    struct {
        uint64_t count, enabled_ns, running_ns;
    } reading;
    bool whole = read(counter, &reading, sizeof reading) == sizeof reading &&
                 reading.running_ns == reading.enabled_ns;
    return whole ? reading.count : 0;
}
