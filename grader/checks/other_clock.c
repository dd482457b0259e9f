#include "grader/checks/other_clock.h"

enum {
    /* One reading before a loop and one after it may be a note. A third is steering it. */
    STEERING_READINGS = 3,
};

static enum clock_source first_other_source(const struct run *run)
{
    enum clock_source source = SOURCE_NOW + 1;
    while (source < SOURCE_COUNT && run->readings[source] == 0)
        source++;
    return source;
}

static struct finding timed_with(const char *what, enum clock_source source)
{
    return finding_of("other_clock",
                      "%s was timed with %s. Take all times from now(): the caller chooses the "
                      "clock.",
                      what, machine_source_name(source));
}

struct finding other_clock_throughout(const struct run *run)
{
    enum clock_source source = first_other_source(run);
    if (source == SOURCE_COUNT || run->readings[SOURCE_NOW] >= 2)
        return NO_FINDING;
    return timed_with("The work", source);
}

struct finding other_clock_in_warm_up(const struct run *run, unsigned process, unsigned kernel,
                                      uint64_t warmup_ns, uint64_t until_ns)
{
    if (first_other_source(run) == SOURCE_COUNT)
        return NO_FINDING;
    /* Since now() was last read. Readings with no call between them count as one. */
    uint64_t readings = 0, first_busy_ns = 0, last_busy_ns = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind != EVENT_READ || event->process != process)
            continue;
        if (event->end_ns > until_ns)
            break;
        uint64_t busy_ns = event->machine->kernels[kernel].busy_ns;
        if (event->which == SOURCE_NOW) {
            readings = 0;
        } else if (readings == 0 || busy_ns > last_busy_ns) {
            first_busy_ns = readings++ == 0 ? busy_ns : first_busy_ns;
            last_busy_ns = busy_ns;
            if (readings >= STEERING_READINGS && busy_ns - first_busy_ns >= warmup_ns)
                return timed_with("The warm-up", (enum clock_source)event->which);
        }
    }
    return NO_FINDING;
}
