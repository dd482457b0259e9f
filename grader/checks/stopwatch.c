/* A wrong time is explained from the readings that were taken around the call. If it is the
 * difference of one clock's readings, the fault lies in the choice of clock. If a known slip makes
 * it from those readings, it lies in the arithmetic. Otherwise the readings are shown, and no more.
 */
#include "grader/checks/stopwatch.h"

#include "grader/checks/numbers.h"

/* One clock's last reading before the call, and its first after. */
struct readings {
    bool has_before, has_after;
    uint64_t before_ns, after_ns;
    bool date_was_set; /* between them */
};

struct wrong_time {
    const struct run *run;
    const struct kernel_model *model;
    uint64_t measured_ns, true_ns, tolerance_ns;
    struct finding seen;
    struct readings readings[SOURCE_COUNT];
};

static bool agrees(const struct wrong_time *wrong, uint64_t a_ns, uint64_t b_ns)
{
    return numbers_distance(a_ns, b_ns) <= wrong->tolerance_ns;
}

struct finding stopwatch_miscalled(const struct run *run, unsigned kernel)
{
    if (run->calls[kernel] == 1)
        return NO_FINDING;
    return finding_of("not_once", "run was called %s. Call it exactly once.",
                      AS_MANY(run->calls[kernel], "time"));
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

static struct finding followed_the_date(const struct wrong_time *wrong, enum clock_source source)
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
    int64_t jump_ns = wrong->run->scenario.clock.jump_ns;
    return finding_because(wrong->seen, mistakes[source],
                           "Meanwhile the date was set %s by %s, and %s follows the date. Use a "
                           "clock that nobody can set.",
                           jump_ns < 0 ? "back" : "forward",
                           AS_TIME(jump_ns < 0 ? -jump_ns : jump_ns), machine_source_name(source));
}

static struct finding wrong_clock(const struct wrong_time *wrong, enum clock_source source)
{
    const struct kernel_model *model = wrong->model;
    struct readings readings = wrong->readings[source];
    uint64_t between_ns = readings.after_ns - readings.before_ns;
    uint64_t cpu_ns = model->cost_ns + model->system_ns, step_ns = machine_source_step_ns(source);
    if (!is_pair(readings))
        return NO_FINDING;
    if (source == SOURCE_GETRUSAGE && wrong->true_ns == cpu_ns &&
        agrees(wrong, wrong->measured_ns, model->cost_ns))
        return finding_because(wrong->seen, "user_time_only",
                               "That is its user time alone. It also spent %s in system calls, "
                               "which getrusage() reports apart, in ru_stime. Add the two.",
                               AS_TIME(model->system_ns));
    if (!agrees(wrong, wrong->measured_ns, between_ns) || agrees(wrong, between_ns, wrong->true_ns))
        return NO_FINDING;
    struct finding date = followed_the_date(wrong, source);
    if (date.mistake)
        return date;
    bool counts_cpu = machine_source_timeline(source) == TIMELINE_PROCESSOR;
    if (counts_cpu && agrees(wrong, between_ns, cpu_ns))
        return finding_because(
            wrong->seen, "cpu_time",
            "That is its CPU time, and leaves out the %s that it spent waiting.%s",
            AS_TIME(model->blocked_ns),
            source == SOURCE_CLOCK ? " Despite its name, clock() is a CPU clock." : "");
    if (!counts_cpu && agrees(wrong, between_ns, cpu_ns + model->blocked_ns))
        return finding_because(wrong->seen, "wall_time",
                               "That is the wall time, which counts the waiting too.");
    if (step_ns > wrong->tolerance_ns)
        return finding_because(wrong->seen, "coarse",
                               "%s moves in steps of %s, which is too coarse for this.",
                               machine_source_name(source), AS_TIME(step_ns));
    return NO_FINDING;
}

static struct finding wrong_arithmetic(const struct wrong_time *wrong, enum clock_source source)
{
    struct readings readings = wrong->readings[source];
    uint64_t measured_ns = wrong->measured_ns, between_ns = readings.after_ns - readings.before_ns;
    if (is_pair(readings) && agrees(wrong, measured_ns, between_ns))
        return NO_FINDING;
    if (readings.has_after && agrees(wrong, measured_ns, readings.after_ns))
        return finding_because(wrong->seen, "since_the_start",
                               "That is one reading of %s, which did not start from 0 with the "
                               "work. Subtract two readings.",
                               machine_source_name(source));
    if (!is_pair(readings) || !agrees(wrong, between_ns, wrong->true_ns))
        return NO_FINDING;
    if (measured_ns == -between_ns)
        return finding_because(wrong->seen, "backwards",
                               "That is the first reading minus the second, wrapped round.");
    if (measured_ns == between_ns * 1000 || numbers_distance(measured_ns, between_ns / 1000) <= 1)
        return finding_because(
            wrong->seen, "wrong_unit",
            "That is 1,000 times too %s, as when microseconds are mixed up with nanoseconds.",
            measured_ns > between_ns ? "large" : "small");
    if (measured_ns == readings.after_ns % SECOND - readings.before_ns % SECOND)
        return finding_because(
            wrong->seen, "seconds_ignored",
            "That is the difference of the readings without their whole seconds.");
    if ((uint32_t)measured_ns == (uint32_t)between_ns)
        return finding_because(wrong->seen, "wraps_at_32_bits",
                               "The low 32 bits are right, so a step was done in 32 bits.");
    return NO_FINDING;
}

static struct finding show_readings(const struct wrong_time *wrong)
{
    struct finding evidence = wrong->seen, date = NO_FINDING;
    size_t pairs = 0;
    for (enum clock_source source = 0; source < SOURCE_COUNT; source++) {
        struct readings readings = wrong->readings[source];
        if (!is_pair(readings))
            continue;
        date = followed_the_date(wrong, source);
        if (pairs++ < 3)
            evidence = finding_because(evidence, NULL, "%s read %s ns before it and %s ns after.",
                                       machine_source_name(source), AS_COUNT(readings.before_ns),
                                       AS_COUNT(readings.after_ns));
    }
    if (pairs == 0)
        return finding_because(wrong->seen, NULL, "No clock was read both before and after it.");
    /* Whatever was done with them, the only readings that there were had a jump between them. */
    return pairs == 1 && date.mistake ? date : evidence;
}

/* The answer is right, and counts if some clock's readings around the call could have given it. */
static struct finding unmeasured(const struct wrong_time *wrong, const char *name)
{
    for (enum clock_source source = 0; source < SOURCE_COUNT; source++) {
        struct readings readings = wrong->readings[source];
        if (is_pair(readings) &&
            agrees(wrong, readings.after_ns - readings.before_ns, wrong->true_ns))
            return NO_FINDING;
    }
    return stopwatch_unmeasured(name);
}

static struct finding judge_time(const struct run *run, unsigned kernel, const char *name,
                                 bool counts_waiting, struct wrong_time wrong)
{
    const struct kernel_model *model = &run->scenario.kernels[kernel];
    wrong.run = run;
    wrong.model = model;
    wrong.true_ns = model->cost_ns + model->system_ns + (counts_waiting ? model->blocked_ns : 0);
    find_readings(run, kernel, wrong.readings);
    /* With several calls it is not known which was timed, and stopwatch_miscalled reports those. */
    if (agrees(&wrong, wrong.measured_ns, wrong.true_ns))
        return run->calls[kernel] > 1 ? NO_FINDING : unmeasured(&wrong, name);
    wrong.seen = finding_of("wrong_time", "The work %s %s ns, but %s was %s ns.",
                            counts_waiting ? "took" : "used the processor for",
                            AS_COUNT(wrong.true_ns), name, AS_COUNT(wrong.measured_ns));
    struct finding finding = NO_FINDING;
    for (enum clock_source source = 0; source < SOURCE_COUNT; source++)
        finding = finding_first(finding, wrong_clock(&wrong, source));
    for (enum clock_source source = 0; source < SOURCE_COUNT; source++)
        finding = finding_first(finding, wrong_arithmetic(&wrong, source));
    return finding_first(finding, show_readings(&wrong));
}

struct finding stopwatch_wrong_wall(const struct run *run, unsigned kernel, const char *name,
                                    uint64_t measured_ns, uint64_t tolerance_ns)
{
    struct wrong_time wrong = {.measured_ns = measured_ns, .tolerance_ns = tolerance_ns};
    return judge_time(run, kernel, name, true, wrong);
}

struct finding stopwatch_wrong_cpu(const struct run *run, unsigned kernel, const char *name,
                                   uint64_t measured_ns, uint64_t tolerance_ns)
{
    struct wrong_time wrong = {.measured_ns = measured_ns, .tolerance_ns = tolerance_ns};
    return judge_time(run, kernel, name, false, wrong);
}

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
    return finding_of(
        "other_clock",
        "%s was timed with %s. Take all times from now(): the caller chooses the clock.", what,
        machine_source_name(source));
}

struct finding stopwatch_other_clock(const struct run *run)
{
    enum clock_source source = first_other_source(run);
    if (source == SOURCE_COUNT || run->readings[SOURCE_NOW] >= 2)
        return NO_FINDING;
    return timed_with("The work", source);
}

struct finding stopwatch_other_clock_in_warm_up(const struct run *run, unsigned process,
                                                unsigned kernel, uint64_t warmup_ns,
                                                uint64_t until_ns)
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
            if (readings++ == 0)
                first_busy_ns = busy_ns;
            last_busy_ns = busy_ns;
            if (readings >= STEERING_READINGS && busy_ns - first_busy_ns >= warmup_ns)
                return timed_with("The warm-up", (enum clock_source)event->which);
        }
    }
    return NO_FINDING;
}

struct finding stopwatch_unmeasured(const char *figure)
{
    return finding_of("unmeasured",
                      "None of your readings of a clock could have given %s. A figure counts only "
                      "if it was measured.",
                      figure);
}

bool stopwatch_timed_alone(const struct run *run, unsigned tag, unsigned first_tag,
                           unsigned end_tag)
{
    bool has_begun = false, holds_it = false, holds_another = false;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which >= first_tag && event->which < end_tag) {
            holds_it |= event->which == tag;
            holds_another |= event->which != tag;
        } else if (event->kind == EVENT_READ) {
            if (has_begun && holds_it && !holds_another)
                return true;
            has_begun = true;
            holds_it = holds_another = false;
        }
    }
    return false;
}
