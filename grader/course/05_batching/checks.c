/* Exercise 5. One sample each of kernels from nothing at all to 200 ms, with a slow clock. */
#include "grader/checks/exercise.h"
#include "grader/checks/sampling.h"
#include "protocol.h"

enum {
    CALL_BUDGET = 2000000,
    READ_NS = 100,
    FIXED_KERNELS = 5,
    FIXED_DIVISIONS = 4,
};

/* Whether the search for a sample kept to its budget. If not, the batches in the log may show why:
 * the first was already too large, or one was good enough and the search went on. */

static_assert(2 * ENOUGH_CALLS <= CALL_BUDGET, "the budget must allow a search for ENOUGH_CALLS");

/* The calls between one reading of the clock and the next. */
struct batch {
    uint64_t calls, length_ns;
};

struct search {

    struct batch first;
    struct batch enough; /* the first that would do as a sample and was within budget, if any */
};

static uint64_t budget_ns(const struct run *run, unsigned kernel)
{
    return 100 * MILLISECOND + 20 * run->scenario.kernels[kernel].cost_ns;
}

/* The driver marks the end of each kernel's turn. */
static uint64_t end_of_turn_ns(const struct run *run, unsigned kernel)
{
    FOR_EACH_NOTABLE_EVENT(event, run)
        if (event->kind == EVENT_MARK && event->which == kernel)
            return event->end_ns;
    return 0;
}

static struct search read_search(const struct run *run, unsigned kernel, uint64_t began_ns)
{
    struct search search = {0};
    uint64_t read_at_ns = began_ns, calls = 0, all_calls = 0;
    FOR_EACH_EVENT(event, run) {
        calls += event->kind == EVENT_CALL && event->which == kernel;
        if (event->kind == EVENT_MARK && event->which == kernel)
            break;
        if (event->kind != EVENT_READ || event->end_ns < began_ns)
            continue;
        struct batch batch = {.calls = calls, .length_ns = event->end_ns - read_at_ns};
        all_calls += calls;
        calls = 0;
        read_at_ns = event->end_ns;
        if (search.first.calls == 0)
            search.first = batch;
        if (all_calls > CALL_BUDGET || event->end_ns - began_ns > budget_ns(run, kernel))
            break;
        if (batch.calls >= ENOUGH_CALLS || (batch.calls > 0 && batch.length_ns >= SAMPLE_NS)) {
            if (all_calls < run->calls[kernel])
                search.enough = batch;
            break;
        }
    }
    return search;
}

/* The search for a sample of that kernel took too many calls or too much time. */
static struct finding budget_passed(const struct run *run, unsigned kernel)
{
    uint64_t began_ns = kernel > 0 ? end_of_turn_ns(run, kernel - 1) : 0;
    uint64_t calls = run->calls[kernel], spent_ns = end_of_turn_ns(run, kernel) - began_ns;
    if (calls <= CALL_BUDGET && spent_ns <= budget_ns(run, kernel))
        return NO_FINDING;
    struct phrase cost = units_time((double)run->scenario.kernels[kernel].cost_ns);
    struct finding seen =
        calls > CALL_BUDGET
            ? finding_of("over_budget", "With a kernel of %s you made %s%s; the budget is %s.",
                         cost.text, AS_MANY(calls, "call"),
                         run->delivered ? "" : " and were still going", AS_COUNT(CALL_BUDGET))
            : finding_of("over_budget",
                         "With a kernel of %s you made %s and took %s; the budget is %s.",
                         cost.text, AS_MANY(calls, "call"), AS_TIME(spent_ns),
                         AS_TIME(budget_ns(run, kernel)));
    struct search search = read_search(run, kernel, began_ns);
    if (search.first.calls > 1 && search.first.length_ns > budget_ns(run, kernel))
        return finding_because(seen, "too_slow",
                               "Your first batch alone had %s. A batch that suits quick work takes "
                               "ages on slow work, so start from one call.",
                               AS_MANY(search.first.calls, "call"));
    if (search.enough.calls >= ENOUGH_CALLS)
        return finding_because(
            seen, "unbounded",
            "You went on after a batch of %s. ENOUGH_CALLS make a sample, however short it is.",
            AS_MANY(search.enough.calls, "call"));
    if (search.enough.calls > 0)
        return finding_because(seen, "went_on",
                               "You went on after a batch of %s that lasted %s. SAMPLE_NS makes a "
                               "sample, however few its calls are.",
                               AS_MANY(search.enough.calls, "call"),
                               AS_TIME(search.enough.length_ns));
    return seen;
}

static void judge_sample(struct judge *judge, const struct run *run, unsigned kernel)
{
    const struct sample *sample = RUN_OUTPUTS(run, struct sample, KERNEL_LIMIT) + kernel;
    struct trace trace;
    trace_samples(&trace, run, kernel, sample, 1);
    if (!finding_judge_before(judge, "length", sampling_untrue(&trace), "overhead budget"))
        return;
    if (sample->calls < ENOUGH_CALLS)
        finding_judge(judge, "length", sampling_short(&trace, SAMPLE_NS));
    uint64_t length_ns = sample->end_ns - sample->start_ns;
    uint64_t readings = trace.samples[0].end.readings - trace.samples[0].start.readings;
    if (length_ns >= SAMPLE_NS && readings * READ_NS * 100 > length_ns)
        judge_fail(
            judge, "overhead", "reading_per_call",
            "With a kernel of %s, the clock was read %s in a sample of %s, and took %.3g%% of it. "
            "That time is charged to the kernel. Read the clock around a whole batch.",
            AS_TIME(trace.cost_ns), AS_MANY(readings, "time"), AS_MANY(sample->calls, "call"),
            100.0 * (double)(readings * READ_NS) / (double)length_ns);
    if (!judge_has_failed(judge, "budget"))
        finding_judge(judge, "budget", budget_passed(run, kernel));
}

static void judge_kernels(struct judge *judge, const char *checks, unsigned count,
                          struct scenario scenario)
{
    scenario.seed = bl_random_next(judge_random(judge));
    scenario.clock.read_ns = READ_NS;
    struct trial trial = {
        .function = "take_sample()", .checks = checks, TRIAL_INPUT(count), .scenario = scenario};
    const struct run *run = judge_try(judge, &trial);
    /* A search that never ends on the free kernel is the budget's business, and the log says why.
     */
    if (run->overflowed && scenario.kernels[0].cost_ns == 0 &&
        !finding_judge(judge, "budget", budget_passed(run, 0)))
        return;
    if (!run->delivered)
        judge_lose(judge, &trial, finding_name_kernel(&trial, run->progress).text);
    for (unsigned kernel = 0; run->delivered && kernel < count; kernel++)
        judge_sample(judge, run, kernel);
}

static struct finding wrong_division(struct sample sample, double answer)
{
    uint64_t length_ns = sample.end_ns - sample.start_ns;
    double calls = (double)sample.calls, right = (double)length_ns / calls;
    if (numbers_agree(answer, right))
        return NO_FINDING;
    struct finding seen = finding_of(
        "wrong_value", "From %s ns to %s ns is %s ns, so %s take %s ns each, but you gave %s.",
        AS_COUNT(sample.start_ns), AS_COUNT(sample.end_ns), AS_COUNT(length_ns),
        AS_MANY(sample.calls, "call"), AS_NUMBER(right), AS_NUMBER(answer));
    if (answer == (double)length_ns)
        return finding_because(seen, "not_divided",
                               "That is the whole batch. Divide by its calls.");
    if (answer == ((double)sample.end_ns - (double)sample.start_ns) / calls)
        return finding_because(seen, "readings_rounded",
                               "That comes of turning each reading into a double, which cannot "
                               "hold all its digits. Subtract as whole numbers first.");
    if (answer == floor(right))
        return finding_because(
            seen, "fractions_lost",
            "Dividing whole numbers throws away the precision that the batch was for.");
    return seen;
}

static struct long_phrase name_division(const struct trial *trial, uint32_t step)
{
    const struct sample *sample = &TRIAL_CASE(trial, struct sample, step);
    return finding_phrase("on a sample of %s in %s ns", AS_MANY(sample->calls, "call"),
                          AS_COUNT(sample->end_ns - sample->start_ns));
}

static void judge_divisions(struct judge *judge)
{
    uint64_t late_ns = (UINT64_C(1) << 60) + bl_random_below(judge_random(judge), SECOND);
    struct sample samples[DIVISION_COUNT] = {
        {.start_ns = 1000, .end_ns = 3500, .calls = 1000},
        {.start_ns = 7, .end_ns = 200000007, .calls = 1},
        {.start_ns = 0, .end_ns = 5000000000, .calls = 3},
        {.start_ns = late_ns, .end_ns = late_ns + 1001, .calls = 8},
    };
    struct bl_random *drawn = judge_source_random(judge);
    for (size_t i = FIXED_DIVISIONS; i < DIVISION_COUNT; i++) {
        samples[i].start_ns = drawing_size(drawn, 1, late_ns);
        samples[i].end_ns = samples[i].start_ns + drawing_size(drawn, 1, UINT64_C(100) * SECOND);
        samples[i].calls = drawing_size(drawn, 1, CALL_BUDGET);
    }
    const struct run *run = judge_run(judge, &(struct trial){.function = "ns_per_call()",
                                                             .checks = "per_call",
                                                             .entry = ENTRY_PER_CALL,
                                                             TRIAL_INPUT(samples),
                                                             .name_step = name_division});
    for (size_t i = 0; run && i < DIVISION_COUNT; i++)
        finding_judge(judge, "per_call",
                      wrong_division(samples[i], RUN_OUTPUTS(run, double, DIVISION_COUNT)[i]));
}

static void judge_batching(struct judge *judge)
{
    struct scenario scenario = {.kernels = {{.cost_ns = 40},
                                            {.cost_ns = 4},
                                            {.cost_ns = 2000, .first_call_ns = 50000},
                                            {.cost_ns = 300 * MICROSECOND},
                                            {.cost_ns = 200 * MILLISECOND}}};
    /* One each of nanoseconds, microseconds and milliseconds. */
    struct kernel_model *drawn = &scenario.kernels[FIXED_KERNELS];
    drawn[0].cost_ns = drawing_size(judge_source_random(judge), 50, MICROSECOND);
    drawn[1].cost_ns = drawing_size(judge_source_random(judge), MICROSECOND, MILLISECOND);
    drawn[2].cost_ns = drawing_size(judge_source_random(judge), MILLISECOND, 200 * MILLISECOND);
    judge_kernels(judge, "length overhead budget", FIXED_KERNELS + 3, scenario);
    if (!judge_has_failed(judge, "budget"))
        judge_kernels(judge, "budget", 1, (struct scenario){0});
    judge_divisions(judge);
}

const struct grading grading = {
    .functions = {"take_sample", "ns_per_call"},
    .checks = {{"length", .points = 35, .pass = "every sample was true and long enough"},
               {"overhead", .points = 15, .pass = "the clock took at most 1% of a sample"},
               {"budget", .points = 25,
                .pass = "the search ended in good time, for slow work and for none"},
               {"per_call", .points = 25, .pass = "the time for one call keeps its fraction"}},
    .judge = judge_batching,
};
