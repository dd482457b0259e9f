#include "harness/running/cpu_watch.h"

#include <math.h>

enum {
    TRIAL_READINGS = 8
};

static uint64_t read_ns(const struct bl_cpu_watch *watch)
{
    return watch->clock->cpu_ns(watch->clock->context);
}

void bl_cpu_watch_reset(struct bl_cpu_watch *watch, const struct bl_clock *clock)
{
    *watch = (struct bl_cpu_watch){.clock = clock};
}

void bl_cpu_watch_start(struct bl_cpu_watch *watch)
{
    if (!watch->running)
        watch->started_ns = read_ns(watch);
    watch->running = true;
}

void bl_cpu_watch_stop(struct bl_cpu_watch *watch)
{
    if (!watch->running)
        return;
    watch->total_ns += read_ns(watch) - watch->started_ns;
    watch->stretches++;
    watch->running = false;
}

/* A reading is a system call, and each stretch holds about one: the end of its first and the start
 * of its last. */
double bl_cpu_watch_ns(const struct bl_cpu_watch *watch)
{
    double reading_ns = INFINITY;
    for (int trial = 0; trial < TRIAL_READINGS; trial++) {
        uint64_t before_ns = read_ns(watch);
        reading_ns = fmin(reading_ns, (double)(read_ns(watch) - before_ns));
    }
    return fmax(1, (double)watch->total_ns - (double)watch->stretches * reading_ns);
}
