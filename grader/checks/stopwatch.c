/* A wrong time is explained from the readings that were taken around the call. If it is the
 * difference of one clock's readings, the fault lies in the choice of clock. If a known slip makes
 * it from those readings, it lies in the arithmetic. Otherwise the readings are shown, and no more.
 */
#include "grader/checks/stopwatch.h"

#include "grader/base/units.h"

/* One clock's last reading before the call, and its first after. */
struct readings {
    bool has_before, has_after;
    uint64_t before_ns, after_ns;
    bool date_was_set; /* between them */
};

struct wrong_time {
    const struct kernel_model *model;
    uint64_t measured_ns, true_ns, tolerance_ns;
    const char *opening;
    struct readings readings[SOURCE_COUNT];
};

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

static void find_readings(const struct run *run, unsigned kernel, struct readings *by_source)
{
    const struct clock_model *clock = &run->scenario.clock;
    bool called = false, was_set_before[SOURCE_COUNT] = {0};
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_CALL && called && event->which != kernel)
            return;
        called |= event->kind == EVENT_CALL && event->which == kernel;
        if (event->kind != EVENT_READ)
            continue;
        struct readings *readings = &by_source[event->which];
        bool is_set = clock->jump_ns != 0 && event->end_ns >= clock->jump_at_ns;
        if (!called) {
            *readings = (struct readings){.has_before = true, .before_ns = event->value};
            was_set_before[event->which] = is_set;
        } else if (!readings->has_after) {
            readings->has_after = true;
            readings->after_ns = event->value;
            readings->date_was_set = is_set && !was_set_before[event->which];
        }
    }
}

static bool is_pair(struct readings readings)
{
    return readings.has_before && readings.has_after;
}

static struct finding followed_the_date(const struct wrong_time *wrong, const struct run *run,
                                        enum clock_source source)
{
    static const char *const mistakes[SOURCE_COUNT] = {
        [SOURCE_REALTIME] = "realtime",
        [SOURCE_REALTIME_COARSE] = "realtime",
        [SOURCE_TAI] = "realtime",
        [SOURCE_TIMESPEC_GET] = "timespec_get",
        [SOURCE_GETTIMEOFDAY] = "gettimeofday",
        [SOURCE_TIME] = "time",
    };
    if (!mistakes[source] || !wrong->readings[source].date_was_set)
        return NO_FINDING;
    int64_t jump_ns = run->scenario.clock.jump_ns;
    return finding_of(mistakes[source],
                      "%s Meanwhile the date was set %s by %s, and %s follows the date. Use a "
                      "clock that nobody can set.",
                      wrong->opening, jump_ns < 0 ? "back" : "forward",
                      units_time((double)(jump_ns < 0 ? -jump_ns : jump_ns)).text,
                      machine_source_name(source));
}

static struct finding wrong_clock(const struct wrong_time *wrong, const struct run *run,
                                  enum clock_source source)
{
    const struct kernel_model *model = wrong->model;
    struct readings readings = wrong->readings[source];
    uint64_t between_ns = readings.after_ns - readings.before_ns;
    uint64_t cpu_ns = model->cost_ns + model->system_ns, step_ns = machine_source_step_ns(source);
    if (!is_pair(readings))
        return NO_FINDING;
    if (source == SOURCE_GETRUSAGE && wrong->true_ns == cpu_ns &&
        stopwatch_agrees(wrong->measured_ns, model->cost_ns, wrong->tolerance_ns))
        return finding_of("user_time_only",
                          "%s That is its user time alone. It also spent %s in system calls, which "
                          "getrusage() reports apart, in ru_stime. Add the two.",
                          wrong->opening, units_time((double)model->system_ns).text);
    if (!stopwatch_agrees(wrong->measured_ns, between_ns, wrong->tolerance_ns) ||
        stopwatch_agrees(between_ns, wrong->true_ns, wrong->tolerance_ns))
        return NO_FINDING;
    struct finding date = followed_the_date(wrong, run, source);
    if (date.mistake)
        return date;
    bool counts_cpu = machine_source_timeline(source) == TIMELINE_PROCESSOR;
    if (counts_cpu && stopwatch_agrees(between_ns, cpu_ns, wrong->tolerance_ns))
        return finding_of(
            "cpu_time", "%s That is its CPU time, and leaves out the %s that it spent waiting.%s",
            wrong->opening, units_time((double)model->blocked_ns).text,
            source == SOURCE_CLOCK ? " Despite its name, clock() is a CPU clock." : "");
    if (!counts_cpu &&
        stopwatch_agrees(between_ns, cpu_ns + model->blocked_ns, wrong->tolerance_ns))
        return finding_of("wall_time", "%s That is the wall time, which counts the waiting too.",
                          wrong->opening);
    if (source == stopwatch_coarse_source(run, wrong->tolerance_ns))
        return finding_of("coarse", "%s %s moves in steps of %s, which is too coarse for this.",
                          wrong->opening, machine_source_name(source),
                          units_time((double)step_ns).text);
    return NO_FINDING;
}

static struct finding wrong_arithmetic(const struct wrong_time *wrong, enum clock_source source)
{
    struct readings readings = wrong->readings[source];
    uint64_t measured_ns = wrong->measured_ns, between_ns = readings.after_ns - readings.before_ns;
    const char *opening = wrong->opening, *name = machine_source_name(source);
    if (is_pair(readings) && stopwatch_agrees(measured_ns, between_ns, wrong->tolerance_ns))
        return NO_FINDING;
    if (readings.has_after && stopwatch_agrees(measured_ns, readings.after_ns, wrong->tolerance_ns))
        return finding_of("since_the_start",
                          "%s That is one reading of %s, which did not start from 0 with the work. "
                          "Subtract two readings.",
                          opening, name);
    if (!is_pair(readings) || !stopwatch_agrees(between_ns, wrong->true_ns, wrong->tolerance_ns))
        return NO_FINDING;
    if (measured_ns == -between_ns)
        return finding_of("backwards",
                          "%s That is the first reading minus the second, wrapped round.", opening);
    if (measured_ns == between_ns * 1000 || stopwatch_agrees(measured_ns, between_ns / 1000, 1))
        return finding_of("wrong_unit",
                          "%s That is 1,000 times too %s, as when microseconds are mixed up with "
                          "nanoseconds.",
                          opening, measured_ns > between_ns ? "large" : "small");
    if (measured_ns == readings.after_ns % SECOND - readings.before_ns % SECOND)
        return finding_of("seconds_ignored",
                          "%s That is the difference of the readings without their whole seconds.",
                          opening);
    if ((uint32_t)measured_ns == (uint32_t)between_ns)
        return finding_of("wraps_at_32_bits",
                          "%s The low 32 bits are right, so a step was done in 32 bits.", opening);
    return NO_FINDING;
}

static struct finding explain(const struct run *run, unsigned kernel, struct wrong_time wrong)
{
    find_readings(run, kernel, wrong.readings);
    struct finding finding = NO_FINDING;
    for (enum clock_source source = 0; source < SOURCE_COUNT && !finding.mistake; source++)
        finding = wrong_clock(&wrong, run, source);
    for (enum clock_source source = 0; source < SOURCE_COUNT && !finding.mistake; source++)
        finding = wrong_arithmetic(&wrong, source);
    if (finding.mistake)
        return finding;

    struct finding evidence = finding_of("wrong_time", "%s", wrong.opening);
    size_t pairs = 0;
    for (enum clock_source source = 0; source < SOURCE_COUNT; source++) {
        struct readings readings = wrong.readings[source];
        if (!is_pair(readings))
            continue;
        finding = followed_the_date(&wrong, run, source);
        if (pairs++ < 3)
            evidence = finding_of("wrong_time", "%s %s read %s ns before it and %s ns after.",
                                  evidence.message, machine_source_name(source),
                                  units_count(readings.before_ns).text,
                                  units_count(readings.after_ns).text);
    }
    if (pairs == 0)
        return finding_of("wrong_time", "%s No clock was read both before and after it.",
                          wrong.opening);
    /* Whatever was done with them, the only readings that there were had a jump between them. */
    return pairs == 1 && finding.mistake ? finding : evidence;
}

static struct finding judge_time(const struct run *run, unsigned kernel, const char *name,
                                 const char *verb, struct wrong_time wrong)
{
    if (stopwatch_agrees(wrong.measured_ns, wrong.true_ns, wrong.tolerance_ns))
        return NO_FINDING;
    struct finding opening =
        finding_of("wrong_time", "The work %s %s ns, but %s was %s ns.", verb,
                   units_count(wrong.true_ns).text, name, units_count(wrong.measured_ns).text);
    wrong.model = &run->scenario.kernels[kernel];
    wrong.opening = opening.message;
    return explain(run, kernel, wrong);
}

struct finding stopwatch_wrong_wall(const struct run *run, unsigned kernel, const char *name,
                                    uint64_t measured_ns, uint64_t tolerance_ns)
{
    const struct kernel_model *model = &run->scenario.kernels[kernel];
    return judge_time(
        run, kernel, name, "took",
        (struct wrong_time){.measured_ns = measured_ns,
                            .true_ns = model->cost_ns + model->system_ns + model->blocked_ns,
                            .tolerance_ns = tolerance_ns});
}

struct finding stopwatch_wrong_cpu(const struct run *run, unsigned kernel, const char *name,
                                   uint64_t measured_ns, uint64_t tolerance_ns)
{
    const struct kernel_model *model = &run->scenario.kernels[kernel];
    return judge_time(run, kernel, name, "used the processor for",
                      (struct wrong_time){.measured_ns = measured_ns,
                                          .true_ns = model->cost_ns + model->system_ns,
                                          .tolerance_ns = tolerance_ns});
}
