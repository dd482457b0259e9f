/* Exercise 4. A reading costs a whole number of steps or less than one, so every jump that is not
 * interrupted has the same size. */
#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    READING_LIMIT = 2000000,
};

static double jump_ns(struct clock_spec clock)
{
    return (double)(clock.cost_ns > clock.step_ns ? clock.cost_ns : clock.step_ns);
}

static struct finding over_budget(struct answer answer)
{
    if (answer.readings <= READING_LIMIT)
        return NO_FINDING;
    return finding_of("too_many_readings", "One call took %s; the limit is 2,000,000.",
                      units_of(answer.readings, "reading").text);
}

static struct finding wrong_step(struct clock_spec clock, struct answer answer)
{
    if (numbers_within(answer.value_ns, jump_ns(clock), 0.02))
        return over_budget(answer);
    char seen[256];
    snprintf(seen, sizeof seen, "This clock's smallest jump is %s, but you reported %s.",
             units_time(jump_ns(clock)).text, units_time(answer.value_ns).text);
    if (answer.readings == 0)
        return finding_of("advertised",
                          "%s You never read it. clock_getres gives the unit that a clock counts "
                          "in, not the jumps that you can see.",
                          seen);
    if (answer.value_ns == 0)
        return finding_of("zero",
                          "%s Two equal readings mean that it has not moved yet. Read on until it "
                          "does.",
                          seen);
    return finding_of("wrong_step", "%s Compare each reading with the one just before it.", seen);
}

static void judge_step(struct judge *judge, const struct clock_spec *clocks,
                       const struct answers *answers)
{
    for (size_t i = 0; i < CLOCK_COUNT; i++)
        if (!finding_judge(judge, "step", wrong_step(clocks[i], answers[i].by_jump[UNINTERRUPTED])))
            judge_fail(judge, "interruptions", "not_yet", "This is tried once the step is right.");
    for (size_t i = 0; i < CLOCK_COUNT; i++)
        for (size_t jump = 0; jump < JUMPS_IN_A_ROW; jump++)
            if (!numbers_within(answers[i].by_jump[jump].value_ns, jump_ns(clocks[i]), 0.02))
                judge_fail(judge, "interruptions", "stretched",
                           "An interruption stretched one jump in five, and you reported %s for a "
                           "step of %s. It can only make a jump longer, so watch several and keep "
                           "the smallest.",
                           units_time(answers[i].by_jump[jump].value_ns).text,
                           units_time(jump_ns(clocks[i])).text);
}

static struct finding wrong_cost(struct clock_spec clock, struct answer answer)
{
    if (numbers_within(answer.value_ns, (double)clock.cost_ns, 0.05))
        return over_budget(answer);
    char seen[320];
    snprintf(seen, sizeof seen, "A reading costs %s and the step is %s, but you reported %s.",
             units_time((double)clock.cost_ns).text, units_time((double)clock.step_ns).text,
             units_time(answer.value_ns).text);
    if (answer.readings <= 3)
        return finding_of("one_reading",
                          "%s One reading is too quick for this clock to see. Time many together.",
                          seen);
    if (answer.readings * clock.cost_ns < 20 * clock.step_ns)
        return finding_of("too_few_steps",
                          "%s Your %s spanned too few steps, and a total can be a whole step out. "
                          "Let the step decide how many to take.",
                          seen, units_of(answer.readings, "reading").text);
    return finding_of("wrong_cost", "%s Divide the time by the readings that took it.", seen);
}

static void judge_clocks(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    uint64_t extra_ns = bl_random_below(random, 10);
    /* The second and third are the hard ones, and stay the same for every seed. */
    struct clock_spec clocks[CLOCK_COUNT] = {
        {.origin_ns = 1, .step_ns = 1, .cost_ns = 20 + extra_ns},
        {.origin_ns = 333, .step_ns = 1000, .cost_ns = 27},
        {.origin_ns = 77777, .step_ns = 100000, .cost_ns = 23},
        {.origin_ns = 5, .step_ns = 100, .cost_ns = 2000},
        {.origin_ns = 9, .step_ns = 1, .cost_ns = 700 + 9 * extra_ns},
        {.origin_ns = 41, .step_ns = 50000, .cost_ns = 1900},
    };
    for (size_t i = 0; i < CLOCK_COUNT; i++)
        clocks[i].origin_ns += (100000 + bl_random_below(random, 100000)) * SECOND;

    struct trial trial = {.function = "clock_step_ns()",
                          .checks = "step interruptions",
                          .entry = ENTRY_STEP,
                          TRIAL_INPUT(clocks)};
    const struct run *run = judge_run(judge, &trial);
    if (run)
        judge_step(judge, clocks, RUN_OUTPUTS(run, struct answers, CLOCK_COUNT));
    trial.function = "clock_cost_ns()";
    trial.checks = "cost";
    trial.entry = ENTRY_COST;
    run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < CLOCK_COUNT; i++)
        finding_judge(
            judge, "cost",
            wrong_cost(clocks[i],
                       RUN_OUTPUTS(run, struct answers, CLOCK_COUNT)[i].by_jump[UNINTERRUPTED]));
    judge_pass(judge, "step", "you found the step of all %d clocks", CLOCK_COUNT);
    judge_pass(judge, "interruptions", "a stretched jump did not mislead you");
    judge_pass(judge, "cost", "you found the cost of a reading, even below one step");
}

const struct grading grading = {
    .functions = {"clock_step_ns", "clock_cost_ns"},
    .checks = {{"step", .points = 35}, {"interruptions", .points = 25}, {"cost", .points = 40}},
    .judge = judge_clocks,
};
