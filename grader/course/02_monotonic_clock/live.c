/* Stands in for the C library's calendar clocks, to move the date for this one program. */
#include "grader/live/live.h"

#include "ex02.h"

#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

static int64_t offset_ns, next_jump_ns;

int clock_gettime(clockid_t id, struct timespec *now)
{
    if (syscall(SYS_clock_gettime, id, now) != 0)
        return -1;
    if (id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE || id == CLOCK_TAI) {
        int64_t ns = now->tv_sec * 1000000000 + now->tv_nsec + offset_ns;
        *now = (struct timespec){ns / 1000000000, ns % 1000000000};
    }
    return 0;
}

int timespec_get(struct timespec *now, int base)
{
    return clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    (void)zone;
    struct timespec exact = {0};
    int result = clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return result;
}

time_t time(time_t *copy)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

static uint64_t nap(void)
{
    offset_ns += next_jump_ns;
    return (uint64_t)usleep(100000);
}

/* Returns true if the lap took about as long as it should. */
static bool show(const char *label, int64_t jump_ns)
{
    next_jump_ns = jump_ns;
    uint64_t lap_ns = time_once(nap);
    live_row(label, "%s ns", units_count(lap_ns).text);
    return live_near((double)lap_ns, 100e6, 1.5);
}

int main(void)
{
    printf("A sleep of 100 ms, by time_once():\n");
    bool steady = show("date left alone", 0);
    steady &= show("set back 60 ms", -60000000);
    steady &= show("set forward a minute", 60000000000);
    steady &= show("set back an hour", -3600000000000);
    live_expect_timed(steady, "All four laps take about 100 ms, whatever happens to the date.");
}
