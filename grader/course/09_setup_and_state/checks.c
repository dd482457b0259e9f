/* Exercise 9. The order of refills, readings and sorts in the log shows what was timed. */
#include "grader/checks/exercise.h"
#include "protocol.h"

#include <assert.h>

enum {
    MOST_ROUNDS = 1000,
    SIDES = 2,
};

static_assert((int)ROUNDS <= MOST_ROUNDS, "no number of rounds would be allowed");

static const char *const names[SIDES] = {"ours", "theirs"};

struct tally {
    uint64_t sorts, stale;
    uint64_t beside_a_refill; /* with no reading in between */
};

static void count_sorts(const struct run *run, struct tally *tallies)
{
    unsigned previous = STEP_COUNT;
    bool counted = false;
    FOR_EACH_EVENT(event, run) {
        unsigned step = event->kind == EVENT_MARK ? event->which : STEP_COUNT;
        if (step < SIDES) {
            tallies[step].sorts++;
            tallies[step].stale += event->value == 0;
            counted = previous == STEP_REFILL;
            tallies[step].beside_a_refill += counted;
        } else if (step == STEP_REFILL && previous < SIDES && !counted) {
            tallies[previous].beside_a_refill++;
        }
        if (event->kind == EVENT_MARK || event->kind == EVENT_READ)
            previous = step;
    }
}

static void judge_setup(struct judge *judge, const struct tally *tallies, const struct costs *costs,
                        const double *figures_ns)
{
    bool timed[SIDES];
    for (size_t side = 0; side < SIDES; side++)
        timed[side] = (tallies[side].beside_a_refill > 0 &&
                       tallies[side].sorts - tallies[side].beside_a_refill < ROUNDS) ||
                      numbers_within(figures_ns[side],
                                     (double)(costs->ns[side] + costs->ns[STEP_REFILL]), 0.02);
    struct phrase refill = units_time((double)costs->ns[STEP_REFILL]);
    if (timed[0] && timed[1])
        judge_fail(judge, "setup_untimed", "setup_timed",
                   "The refills, at %s each, were timed with the sorts. The same cost on both "
                   "sides makes any two candidates look alike. Read the clock after each refill.",
                   refill.text);
    else if (timed[0] || timed[1])
        judge_fail(judge, "setup_untimed", "one_sided",
                   "The refills, at %s each, were timed for %s but not for %s, so the race was "
                   "decided before it began. Time both with one function.",
                   refill.text, names[timed[1]], names[timed[0]]);
}

static void judge_side(struct judge *judge, size_t side, struct tally tally, double figure_ns,
                       double true_ns)
{
    if (tally.sorts == 0)
        judge_fail_all(judge, "fresh_input setup_untimed", "never_called",
                       "One of the sorts was never called.");
    if (tally.stale > 0)
        judge_fail(judge, "fresh_input", "already_sorted",
                   "%s of the %s of %s got a table that had not been refilled. Rows that are "
                   "already in order are a different job, and some sorts fly through it.",
                   units_count(tally.stale).text, units_of(tally.sorts, "call").text, names[side]);
    if (tally.sorts < ROUNDS || tally.sorts > MOST_ROUNDS)
        judge_fail(judge, "timing", "round_count",
                   "%s was called %s; from %d to 1,000 are allowed.", names[side],
                   units_of(tally.sorts, "time").text, ROUNDS);
    if (!numbers_within(figure_ns, true_ns, 0.02))
        judge_fail(judge, "timing", "skewed",
                   "%s_ns is %s, but one sort of a fresh table takes %s. Time that and nothing "
                   "else.",
                   names[side], units_time(figure_ns).text, units_time(true_ns).text);
}

static void judge_race(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    struct costs costs = {.ns[STEP_REFILL] = 3 * MILLISECOND};
    costs.ns[STEP_OURS] = 900000 + bl_random_below(random, 200000);
    costs.ns[STEP_THEIRS] = 200000 + bl_random_below(random, 50000);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "race_sorts()",
                                         .checks = "fresh_input setup_untimed timing",
                                         TRIAL_INPUT(costs)});
    if (!run)
        return;
    const struct race *race = RUN_OUTPUT(run, struct race);
    double figures_ns[SIDES] = {race->ours_ns, race->theirs_ns};
    struct tally tallies[SIDES] = {0};
    count_sorts(run, tallies);
    for (size_t side = 0; side < SIDES; side++)
        judge_side(judge, side, tallies[side], figures_ns[side], (double)costs.ns[side]);
    judge_setup(judge, tallies, &costs, figures_ns);
    judge_pass(judge, "fresh_input", "every sort got a freshly refilled table");
    judge_pass(judge, "setup_untimed", "no refill was on the clock");
    judge_pass(judge, "timing", "both figures are those of one real sort");
}

const struct grading grading = {
    .functions = {"race_sorts"},
    .checks = {{"fresh_input", .points = 40},
               {"setup_untimed", .points = 30},
               {"timing", .points = 30}},
    .judge = judge_race,
};
