/* Exercise 4. A reading costs a whole number of steps or less than one, so every jump that is not
 * interrupted has the same size. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"
#include "protocol.h"

static double jump_ns(struct clock_spec clock)
{
    return (double)(clock.cost_ns > clock.step_ns ? clock.cost_ns : clock.step_ns);
}

static struct long_phrase describe(struct clock_spec clock)
{
    return finding_phrase("a clock that counts in steps of %s and takes %s to read",
                          AS_TIME(clock.step_ns), AS_TIME(clock.cost_ns));
}

static struct long_phrase name_clock(const struct trial *trial, uint32_t step)
{
    return finding_phrase("on %s", describe(TRIAL_CASE(trial, struct clock_spec, step)).text);
}

/* For an answer that is right or was never given. */
static struct finding wrong_readings(struct clock_spec clock, struct answer answer)
{
    if (answer.jumps == 0 && answer.readings <= READING_LIMIT)
        return stopwatch_unmeasured("your answer, since the clock never moved between them");
    if (answer.readings <= READING_LIMIT)
        return NO_FINDING;
    return finding_of("too_many_readings",
                      "On %s, one call was stopped after %s readings, which is the limit.",
                      describe(clock).text, AS_COUNT(READING_LIMIT));
}

static struct finding wrong_step(struct clock_spec clock, struct answer answer)
{
    if (answer.readings > READING_LIMIT || numbers_within(answer.value_ns, jump_ns(clock), 0.02))
        return wrong_readings(clock, answer);
    struct finding seen =
        finding_of("wrong_step", "On %s, the smallest jump is %s, but you reported %s.",
                   describe(clock).text, AS_TIME(jump_ns(clock)),
                   answer.value_ns == (double)UINT64_MAX ? "UINT64_MAX" : AS_TIME(answer.value_ns));
    struct phrase readings = units_of(answer.readings, "reading");
    uint64_t watched_ns = answer.readings * clock.cost_ns;
    if (answer.readings == 0 && answer.value_ns == 1)
        return finding_because(seen, "advertised",
                               "You never read it. 1 ns is what clock_getres says: the unit that a "
                               "clock counts in, not the jumps that you can see.");
    if (answer.value_ns == 0 && answer.readings >= 2 && clock.cost_ns < clock.step_ns)
        return finding_because(
            seen, "zero",
            "Two equal readings mean that it has not moved yet, and a jump of 0 does not count.");
    if (answer.readings >= 2 && watched_ns < clock.step_ns)
        return finding_because(
            seen, "stopped_too_soon",
            "Your %s were over in %s, which is less than one step, so they could not be sure to "
            "see a jump. Read on until the clock has moved.",
            readings.text, AS_TIME(watched_ns));
    return finding_because(seen, NULL, "You took %s.", readings.text);
}

/* The same clock gave the right answer when nothing interrupted it. */
static struct finding misled(struct clock_spec clock, struct answer answer)
{
    if (answer.readings > READING_LIMIT || numbers_within(answer.value_ns, jump_ns(clock), 0.02))
        return wrong_readings(clock, answer);
    const char *advice = "";
    if (answer.jumps == 1)
        advice = " Read on until you have seen several.";
    else if (answer.value_ns > jump_ns(clock))
        advice = " An interruption only makes a jump longer, so the smallest is safe.";
    return finding_of(
        "stretched",
        "An interruption stretched one jump in five, and you reported %s where the smallest jump "
        "is %s. Without interruptions you were right. Your %s saw %s.%s",
        AS_TIME(answer.value_ns), AS_TIME(jump_ns(clock)), AS_MANY(answer.readings, "reading"),
        AS_MANY(answer.jumps, "jump"), advice);
}

static struct finding wrong_cost(struct clock_spec clock, struct answer answer)
{
    double cost_ns = (double)clock.cost_ns, step_ns = (double)clock.step_ns;
    if (answer.readings > READING_LIMIT || numbers_within(answer.value_ns, cost_ns, 0.05))
        return wrong_readings(clock, answer);
    struct finding seen =
        finding_of("wrong_cost", "A reading costs %s and the step is %s, but you reported %s.",
                   AS_TIME(cost_ns), AS_TIME(step_ns), AS_TIME(answer.value_ns));
    struct phrase readings = units_of(answer.readings, "reading");
    double count = (double)answer.readings;
    bool is_hidden = cost_ns < step_ns && answer.readings >= 2;
    if (is_hidden && count <= 3 && (answer.value_ns == 0 || answer.value_ns == step_ns))
        return finding_because(
            seen, "one_reading",
            "One reading is too quick for this clock to see. Time many together.");
    /* The figure is a whole number of steps over about that many readings, and within one step. */
    double steps = answer.value_ns * count / step_ns;
    if (is_hidden && count * cost_ns < 20 * step_ns &&
        fabs(steps - count * cost_ns / step_ns) < 1 &&
        numbers_within(steps, round(steps), 2 / count))
        return finding_because(seen, "too_few_steps",
                               "Your %s lasted %.2g steps, and a total can be a whole step out. "
                               "Let the step decide how many to take.",
                               readings.text, count * cost_ns / step_ns);
    return finding_because(seen, NULL, "You took %s in all, which lasted %s.", readings.text,
                           AS_TIME(count * cost_ns));
}

/* These are kinder than the fixed clocks, so that no method which passes those meets bad luck here:
 * the first reading falls on a step, and a step lasts a whole number of readings, at most 500. */
static struct clock_spec draw_clock(struct bl_random *random, bool is_coarse)
{
    struct clock_spec clock = {.cost_ns = drawing_size(random, 20, 2000), .step_ns = 1};
    uint64_t most_readings = 100 * MICROSECOND / clock.cost_ns;
    if (is_coarse)
        clock.step_ns =
            clock.cost_ns * drawing_size(random, 40, most_readings < 500 ? most_readings : 500);
    clock.origin_ns =
        drawing_size(random, SECOND, UINT64_C(200000) * SECOND) / clock.step_ns * clock.step_ns -
        clock.cost_ns;
    return clock;
}

static void choose_clocks(struct judge *judge, struct clock_spec *clocks)
{
    struct bl_random *random = judge_random(judge);
    uint64_t extra_ns = bl_random_below(random, 10);
    /* The hard ones, whose step is longer than a reading, stay the same for every seed. */
    const struct clock_spec fixed[FIXED_CLOCKS] = {
        {.origin_ns = 1, .step_ns = 1, .cost_ns = 20 + extra_ns},
        {.origin_ns = 333, .step_ns = 1000, .cost_ns = 27},
        {.origin_ns = 77777, .step_ns = 100000, .cost_ns = 23},
        {.origin_ns = 5, .step_ns = 100, .cost_ns = 2000},
        {.origin_ns = 9, .step_ns = 1, .cost_ns = 700 + 9 * extra_ns},
        {.origin_ns = 41, .step_ns = 50000, .cost_ns = 1900},
        {.origin_ns = 300, .step_ns = 1000, .cost_ns = 700},
    };
    for (size_t i = 0; i < FIXED_CLOCKS; i++) {
        clocks[i] = fixed[i];
        clocks[i].origin_ns += (100000 + bl_random_below(random, 100000)) * SECOND;
    }
    for (size_t i = FIXED_CLOCKS; i < CLOCK_COUNT; i++)
        clocks[i] = draw_clock(judge_source_random(judge), i > FIXED_CLOCKS);
}

static struct answer answer_of(const struct run *run, size_t clock, size_t stretched_jump)
{
    return RUN_OUTPUTS(run, struct answers, CLOCK_COUNT)[clock].by_jump[stretched_jump];
}

static void judge_clocks(struct judge *judge)
{
    struct clock_spec clocks[CLOCK_COUNT];
    choose_clocks(judge, clocks);
    struct trial trial = {
        .checks = "step interruptions", TRIAL_INPUT(clocks), .name_step = name_clock};
    const struct run *run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < CLOCK_COUNT; i++)
        finding_judge_before(judge, "step", wrong_step(clocks[i], answer_of(run, i, UNINTERRUPTED)),
                             "interruptions");
    for (size_t i = 0; run && i < CLOCK_COUNT; i++)
        for (size_t jump = 0; jump < JUMPS_IN_A_ROW; jump++)
            finding_judge(judge, "interruptions", misled(clocks[i], answer_of(run, i, jump)));

    trial.function = "clock_cost_ns()";
    trial.checks = "cost";
    trial.entry = ENTRY_COST;
    run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < CLOCK_COUNT; i++)
        finding_judge(judge, "cost", wrong_cost(clocks[i], answer_of(run, i, UNINTERRUPTED)));
}

const struct grading grading = {
    .functions = {"clock_step_ns", "clock_cost_ns"},
    .checks = {{"step", .points = 35, .pass = "you found the step of every clock"},
               {"interruptions", .points = 25, .pass = "a stretched jump did not mislead you"},
               {"cost", .points = 40,
                .pass = "you found the cost of a reading, even below one step"}},
    .judge = judge_clocks,
};
