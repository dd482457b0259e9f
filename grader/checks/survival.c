#include "grader/checks/survival.h"

#include "grader/checks/numbers.h"
#include "grader/checks/stopwatch.h"

static struct survival count_calls(const struct run *run, unsigned round)
{
    struct survival survival = {0};
    uint64_t batch = 0, read_at_ns = 0; /* 0 until this round has read the clock */
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which == round) {
            survival.calls++;
            batch += read_at_ns > 0;
            survival.calls_after_readings = batch;
        } else if (event->kind == EVENT_MARK) {
            batch = read_at_ns = 0;
        } else if (event->kind == EVENT_READ && event->which == SOURCE_NOW) {
            if (batch > 0) {
                survival.batches++;

                survival.timed_calls = batch;
                survival.timed_from_ns = read_at_ns;
                survival.timed_until_ns = event->end_ns;
                survival.calls_after_readings = 0;
            }
            batch = 0;
            read_at_ns = event->end_ns;
        }
    }
    return survival;
}

/* What between_ns was divided by to give measured_ns, or 0. Nearly any small number is the quotient
 * of some large divisor, so only a divisor that is small beside it counts as known. */
static uint64_t divisor_of(uint64_t between_ns, uint64_t measured_ns)
{
    uint64_t divisor = measured_ns > 0 ? between_ns / measured_ns : 0;
    bool is_known =
        divisor > 1 && divisor <= measured_ns / 20 && between_ns / divisor == measured_ns;
    return is_known ? divisor : 0;
}

static struct finding wrong_figure(struct survival survival, uint64_t count, uint64_t measured_ns,
                                   uint64_t cost_ns)
{
    struct finding seen =
        finding_of("wrong_time", "You reported %s; the true time for %s is %s.",
                   AS_TIME(measured_ns), AS_MANY(count, "call"), AS_TIME(count * cost_ns));
    uint64_t between_ns = survival.timed_until_ns - survival.timed_from_ns;
    struct phrase between = units_time((double)between_ns);
    struct phrase timed = units_of(survival.timed_calls, "call");
    if (count > 1 && measured_ns == between_ns / count)
        return finding_because(
            seen, "per_call",
            "You divided the %s between your readings by %s. Return the whole time.", between.text,
            AS_COUNT(count));
    uint64_t divisor = divisor_of(between_ns, measured_ns);
    if (divisor > 0)
        return finding_because(seen, "divided",
                               "That is the %s between your readings divided by %s, but the "
                               "optimised code made %s between them.",
                               between.text, AS_COUNT(divisor), timed.text);
    return finding_because(seen, NULL,
                           "The last two readings with work between them were %s apart, around %s.",
                           between.text, timed.text);
}

static struct finding mistimed(struct survival survival, uint64_t count, uint64_t cost_ns,
                               uint64_t measured_ns)
{
    struct phrase yours = units_time((double)measured_ns), calls = units_of(count, "call");
    if (survival.calls < count)
        return finding_of("work_missing",
                          "You reported %s for %s, but %s of them happened. The clock cannot time "
                          "work that was never done.",
                          yours.text, calls.text, AS_COUNT(survival.calls));
    if (survival.batches == 0)
        return finding_of("work_outside",
                          "You reported %s, but no call lay between two readings of now(): %s came "
                          "before any reading, and %s after the last.",
                          yours.text, AS_COUNT(survival.calls - survival.calls_after_readings),
                          AS_COUNT(survival.calls_after_readings));
    bool agrees = numbers_within((double)measured_ns, (double)(count * cost_ns), 0.02);
    if (agrees && survival.timed_calls % count == 0)
        return NO_FINDING;
    bool is_difference = measured_ns == survival.timed_until_ns - survival.timed_from_ns;
    if (agrees && !is_difference && survival.batches > 1 && survival.timed_calls < count)
        return finding_of("clock_in_the_loop",
                          "The clock was read in among the %s. For real work this small, that "
                          "would time mostly the clock. Read it before and after the whole loop.",
                          calls.text);
    if (agrees || (is_difference && survival.timed_calls != count))
        return finding_of(
            "wrong_count",
            "You reported %s as the time of %s, but your two readings have %s between them.",
            yours.text, calls.text, AS_COUNT(survival.timed_calls));
    return wrong_figure(survival, count, measured_ns, cost_ns);
}

struct survival survival_judge_timing(struct judge *judge, const struct run *run, unsigned round,
                                      uint64_t count, uint64_t cost_ns)
{
    struct survival survival = count_calls(run, round);
    uint64_t measured_ns = ((const uint64_t *)run->output)[round];
    finding_judge(judge, "timing", stopwatch_other_clock(run));
    finding_judge(judge, "timing", mistimed(survival, count, cost_ns, measured_ns));
    return survival;
}
