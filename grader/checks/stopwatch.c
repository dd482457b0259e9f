#include "grader/checks/stopwatch.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"

bool stopwatch_agrees(uint64_t measured_ns, uint64_t true_ns, uint64_t tolerance_ns)
{
    return measured_ns - true_ns + tolerance_ns <= 2 * tolerance_ns;
}

struct finding stopwatch_miscalled(const struct run *run, unsigned kernel)
{
    if (run->calls[kernel] == 1)
        return NO_FINDING;
    return finding_of("not_once", "run was called %s. Call it exactly once.",
                      units_of(run->calls[kernel], "time").text);
}

enum clock_source stopwatch_coarse_source(const struct run *run, uint64_t tolerance_ns)
{
    enum clock_source source = SOURCE_NOW;
    while (source < SOURCE_COUNT &&
           (run->readings[source] == 0 || machine_source_step_ns(source) <= tolerance_ns))
        source++;
    return source;
}

static struct finding calendar_was_read(const struct run *run, const char *opening)
{
    static const struct {
        enum clock_source source;
        const char *mistake;
    } calendars[] = {{.source = SOURCE_REALTIME, .mistake = "realtime"},
                     {.source = SOURCE_REALTIME_COARSE, .mistake = "realtime"},
                     {.source = SOURCE_TIMESPEC_GET, .mistake = "timespec_get"},
                     {.source = SOURCE_GETTIMEOFDAY, .mistake = "gettimeofday"},
                     {.source = SOURCE_TIME, .mistake = "time"}};
    int64_t jump_ns = run->scenario.clock.jump_ns;
    for (size_t i = 0; jump_ns != 0 && i < COUNT_OF(calendars); i++)
        if (run->readings[calendars[i].source] > 0)
            return finding_of(calendars[i].mistake,
                              "%s Meanwhile the date was set %s by %s, and %s follows the date. "
                              "Use a clock that nobody can set.",
                              opening, jump_ns < 0 ? "back" : "forward",
                              units_time((double)(jump_ns < 0 ? -jump_ns : jump_ns)).text,
                              machine_source_name(calendars[i].source));
    return NO_FINDING;
}

struct finding stopwatch_wrong_wall(const struct run *run, unsigned kernel, const char *name,
                                    uint64_t measured_ns, uint64_t tolerance_ns)
{
    const struct kernel_model *model = &run->scenario.kernels[kernel];
    uint64_t true_ns = model->cost_ns + model->blocked_ns;
    if (stopwatch_agrees(measured_ns, true_ns, tolerance_ns))
        return NO_FINDING;
    struct finding opening =
        finding_of("wrong_time", "The work took %s ns, but %s was %s ns.",
                   units_count(true_ns).text, name, units_count(measured_ns).text);
    if (model->blocked_ns > 0 && stopwatch_agrees(measured_ns, model->cost_ns, tolerance_ns))
        return finding_of("cpu_time",
                          "%s That is its CPU time, and leaves out the %s that it spent waiting. "
                          "Despite its name, clock() is a CPU clock too.",
                          opening.message, units_time((double)model->blocked_ns).text);
    struct finding calendar = calendar_was_read(run, opening.message);
    if (calendar.mistake)
        return calendar;
    enum clock_source coarse = stopwatch_coarse_source(run, tolerance_ns);
    if (coarse != SOURCE_COUNT)
        return finding_of("coarse", "%s %s moves in steps of %s, which is too coarse for this.",
                          opening.message, machine_source_name(coarse),
                          units_time((double)machine_source_step_ns(coarse)).text);
    return finding_of("wrong_time",
                      "%s Read one clock before and after, turn both readings into nanoseconds in "
                      "64 bits, and subtract.",
                      opening.message);
}
