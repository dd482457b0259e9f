/* Exercise 9. The order of refills, readings and sorts in the log shows what was timed. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"
#include "protocol.h"

enum {
    MOST_ROUNDS = 1000,
    SIDES = 2,
};

static_assert((int)ROUNDS <= MOST_ROUNDS, "no number of rounds would be allowed");

static const char *const names[SIDES] = {[STEP_OURS] = "ours", [STEP_THEIRS] = "theirs"};

struct side {
    uint64_t sorts, stale;
    uint64_t beside_a_refill; /* with no reading in between */
    double figure_ns, true_ns;
};

static bool is_close(double figure_ns, double true_ns)
{
    return numbers_within(figure_ns, true_ns, 0.02);
}

static void count_sorts(const struct run *run, struct side *sides)
{
    unsigned previous = STEP_COUNT;
    bool counted = false;
    FOR_EACH_EVENT(event, run) {
        unsigned step = event->kind == EVENT_MARK ? event->which : STEP_COUNT;
        if (step < SIDES) {
            sides[step].sorts++;
            sides[step].stale += event->value == 0;
            counted = previous == STEP_REFILL;
            sides[step].beside_a_refill += counted;
        } else if (step == STEP_REFILL && previous < SIDES && !counted) {
            sides[previous].beside_a_refill++;
        }
        if (event->kind == EVENT_MARK || event->kind == EVENT_READ)
            previous = step;
    }
}

static struct finding setup_timed(const struct side *sides, double refill_ns)
{
    bool timed[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        timed[i] =
            (sides[i].beside_a_refill > 0 && sides[i].sorts - sides[i].beside_a_refill < ROUNDS) ||
            is_close(sides[i].figure_ns, sides[i].true_ns + refill_ns);
    if (timed[0] && timed[1])
        return finding_of("setup_timed",
                          "The refills, at %s each, were timed with the sorts. The same cost on "
                          "both sides makes any two candidates look alike. Each sort needs two "
                          "readings with no refill between them.",
                          AS_TIME(refill_ns));
    if (timed[0] || timed[1])
        return finding_of("one_sided",
                          "The refills, at %s each, were timed for %s but not for %s, so the race "
                          "was decided before it began. Time both with one function.",
                          AS_TIME(refill_ns), names[timed[0] ? 0 : 1], names[timed[0] ? 1 : 0]);
    return NO_FINDING;
}

static struct finding wrong_figure(const struct side *sides, size_t which)
{
    struct side side = sides[which], other = sides[!which];
    if (side.sorts < ROUNDS || side.sorts > MOST_ROUNDS)
        return finding_of("round_count", "%s was called %s; from %d to %s are allowed.",
                          names[which], AS_MANY(side.sorts, "time"), ROUNDS, AS_COUNT(MOST_ROUNDS));
    if (is_close(side.figure_ns, side.true_ns))
        return NO_FINDING;
    struct finding seen =
        finding_of("skewed", "%s_ns is %s, but one sort of a fresh table takes %s.", names[which],
                   AS_TIME(side.figure_ns), AS_TIME(side.true_ns));
    if (is_close(side.figure_ns, other.true_ns) && is_close(other.figure_ns, side.true_ns))
        return finding_because(seen, "swapped", "The two figures are in each other's fields.");
    if (is_close(side.figure_ns, side.true_ns * (double)side.sorts))
        return finding_because(seen, "not_divided", "That is the total for all %s.",
                               AS_MANY(side.sorts, "call"));
    return seen;
}

static void judge_race(struct judge *judge, struct costs costs)
{
    const struct run *run = judge_run(judge, &(struct trial){TRIAL_INPUT(costs)});
    if (!run)
        return;
    const struct race *race = RUN_OUTPUT(run, struct race);
    struct side sides[SIDES] = {
        [STEP_OURS] = {.figure_ns = race->ours_ns, .true_ns = (double)costs.ns[STEP_OURS]},
        [STEP_THEIRS] = {.figure_ns = race->theirs_ns, .true_ns = (double)costs.ns[STEP_THEIRS]},
    };
    count_sorts(run, sides);
    for (size_t i = 0; i < SIDES; i++) {
        if (sides[i].sorts == 0)
            finding_judge_before(judge, "fresh_input",
                                 finding_of("never_called", "%s was never called.", names[i]),
                                 "timing");
        if (sides[i].stale > 0)
            judge_fail(judge, "fresh_input", "already_sorted",
                       "%s of the %s of %s got a table that had not been refilled. Rows that are "
                       "already in order are a different job, and some sorts fly through it.",
                       AS_COUNT(sides[i].stale), AS_MANY(sides[i].sorts, "call"), names[i]);
        /* Leaving the refills out is no way to keep them off the clock. */
        if (sides[i].stale == sides[i].sorts)
            judge_waits_on(judge, "setup_untimed", "fresh_input");
    }
    finding_judge(judge, "setup_untimed", setup_timed(sides, (double)costs.ns[STEP_REFILL]));
    finding_judge(judge, "timing", stopwatch_other_clock(run));
    for (size_t i = 0; i < SIDES; i++)
        finding_judge(judge, "timing", wrong_figure(sides, i));
    for (unsigned side = 0; side < SIDES; side++)
        if (!stopwatch_timed_alone(run, side, 0, SIDES))
            finding_judge(judge, "timing", stopwatch_unmeasured("both figures"));
}

static void judge_races(struct judge *judge)
{
    struct bl_random *random = judge_random(judge), *drawn = judge_source_random(judge);
    struct costs costs = {.ns[STEP_REFILL] = 3 * MILLISECOND};
    costs.ns[STEP_OURS] = 900000 + bl_random_below(random, 200000);
    costs.ns[STEP_THEIRS] = 200000 + bl_random_below(random, 50000);
    judge_race(judge, costs);

    /* The refill stays slower than either sort, so that a figure shows whether it holds one. A
     * total for theirs outgrows 32 bits whatever the draw, so that verdict is not left to luck. */
    costs.ns[STEP_OURS] = drawing_size(drawn, 50 * MICROSECOND, 50 * MILLISECOND);
    costs.ns[STEP_THEIRS] = drawing_size(drawn, 300 * MILLISECOND, 2 * SECOND);
    costs.ns[STEP_REFILL] = costs.ns[STEP_OURS] + costs.ns[STEP_THEIRS];
    if (!judge_has_failed(judge, "timing"))
        judge_race(judge, costs);
}

const struct grading grading = {
    .functions = {"race_sorts"},
    .checks = {{"fresh_input", .points = 40, .pass = "every sort got a freshly refilled table"},
               {"setup_untimed", .points = 30, .pass = "no refill was on the clock"},
               {"timing", .points = 30, .pass = "both figures are those of one real sort"}},
    .judge = judge_races,
};
