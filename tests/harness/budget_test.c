/* How a budget is spent, on the simulated machine. */
#include "grader/base/base.h"
#include "tests/harness/simulation.h"
#include "tests/support/suite.h"

#include <math.h>

enum {
    MACHINES = 400,
};

static struct kernel_model random_kernel(struct bl_random *random, double cost_ns, double warmup_ns,
                                         double luck)
{
    return (struct kernel_model){
        .cost_ns = (uint64_t)cost_ns,
        .tiers = {{.factor = bl_random_between(random, 1.2, 5),
                   .until_ns = (uint64_t)(warmup_ns * bl_random_between(random, 0.5, 1))}},
        .jitter = 0.03,
        .bias = luck,
        .pause_every = (uint64_t)(SECOND / bl_random_between(random, 0.2, 8) / cost_ns),
        .pause_ns = (uint64_t)2 * MILLISECOND};
}

static struct scenario random_machine(uint64_t seed)
{
    struct bl_random random = {seed};
    double cost_ns = exp(bl_random_between(&random, log(400 * MICROSECOND), log(2 * MILLISECOND)));
    double warmup_ns =
        bl_random_below(&random, 10) < 4 ? 0 : bl_random_between(&random, 0, 200 * MILLISECOND);
    double luck = bl_random_between(&random, 0.005, 0.04);
    struct scenario scenario = {.seed = seed,
                                .drift_per_s = bl_random_between(&random, -0.007, 0.007)};
    scenario.kernels[0] = random_kernel(&random, cost_ns, warmup_ns, luck);
    scenario.kernels[1] =
        random_kernel(&random, cost_ns * bl_random_between(&random, 0.9, 1.1), warmup_ns, luck);
    return scenario;
}

struct score {
    double width, seconds;
    int covered, far_off;
};

static void add_study(struct score *score, struct simulation *simulation)
{
    const struct kernel_model *kernels = simulation->scenario.kernels;
    double truth = (double)kernels[0].cost_ns / (double)kernels[1].cost_ns;
    struct bl_study study = simulate(simulation);
    struct bl_interval interval = study.results[1].comparison->interval;
    score->width += log(interval.high / interval.low) / MACHINES;
    score->covered += interval.low <= truth && truth <= interval.high;
    score->far_off += fabs(log(study.results[1].comparison->ratio / truth)) > 0.05;
    score->seconds += (double)simulation->elapsed_ns / SECOND / MACHINES;
    bl_study_free(&study);
}

START_TEST(at_equal_time_a_budget_halves_the_interval_and_still_covers)
{
    struct score fixed = {0}, budgeted = {0};
    for (uint64_t seed = 1; seed <= MACHINES; seed++) {
        struct simulation simulation = {.scenario = random_machine(seed),
                                        .options = bl_fixed_options(),
                                        .start_ns = (uint64_t)10 * MILLISECOND};
        add_study(&fixed, &simulation);
        simulation.options = bl_budget_options((double)simulation.elapsed_ns / SECOND / 2);
        add_study(&budgeted, &simulation);
    }
    if (getenv("SHOW"))
        printf("defaults: %.2f s, width %.2f%%, %d of %d cover; budget: %.2f s, width %.2f%%, %d "
               "cover\n",
               fixed.seconds, 100 * fixed.width, fixed.covered, MACHINES, budgeted.seconds,
               100 * budgeted.width, budgeted.covered);
    ck_assert_double_le(budgeted.seconds, fixed.seconds * 1.005);
    ck_assert_double_le(budgeted.width, fixed.width / 2);
    ck_assert_int_eq(budgeted.far_off, 0);
    ck_assert(budgeted.covered >= MACHINES * 92 / 100 && budgeted.covered <= MACHINES * 98 / 100);
}
END_TEST

static const struct tier warmups[][TIER_LIMIT] = {
    {{0}},
    {{.factor = 5, .until_ns = 150000000}},
    {{.factor = 1.05, .until_ns = 30000000}},
    {{.factor = 3, .until_calls = 4}},
    {{.factor = 0.5, .until_ns = 40000000}}, /* fast until something fills up */
    {{.factor = 1.24, .until_ns = 10000000},
     {.factor = 1.16, .until_ns = 20000000},
     {.factor = 1.1, .until_ns = 30000000},
     {.factor = 1.06, .until_ns = 40000000},
     {.factor = 1.03, .until_ns = 50000000}},
};

START_TEST(a_warm_up_on_one_side_is_found_and_given_to_both)
{
    struct simulation simulation = {.scenario.kernels = {{.cost_ns = 200000}, {.cost_ns = 200000}},
                                    .options = bl_budget_options(3)};
    memcpy(simulation.scenario.kernels[1].tiers, warmups[_i], sizeof warmups[_i]);
    struct bl_study study = simulate(&simulation);
    const struct bl_result *old = &study.results[0], *new = &study.results[1];
    ck_assert_int_eq(bl_outcome_of(new->comparison), BL_OUTCOME_SAME);
    ck_assert_double_eq_tol(new->median_ns, 200000, 200);
    size_t last = new->round_count - 1;
    ck_assert_double_eq_tol((double)old->rounds[last].process.warmup_ns,
                            (double)new->rounds[last].process.warmup_ns, 2e6);
    ck_assert_uint_ge(new->round_count, _i ? 10 : 250);
    ck_assert_double_eq_tol((double)simulation.elapsed_ns, 6e9, 0.25e9);
    bl_study_free(&study);
}
END_TEST

START_TEST(a_warm_up_of_a_few_slow_calls_is_found)
{
    struct simulation simulation = {
        .scenario.kernels = {{.cost_ns = 2000000},
                             {.cost_ns = 2000000,
                              .tiers = {{.factor = 2, .until_calls = (uint64_t)_i}}}},
        .options = bl_budget_options(1)};
    struct bl_study study = simulate(&simulation);
    ck_assert_double_eq_tol(study.results[1].median_ns, 2000000, 2000);
    bl_study_free(&study);
}
END_TEST

/* Against a steady 1 ms, each of these looks like the opposite in its first hundred calls. */
static const struct {
    struct kernel_model new;
    bool regression;
} late_changes[] = {
    {.new = {.cost_ns = 500000, .pause_every = 100, .pause_ns = 200000000}, .regression = true},
    {.new = {.cost_ns = 2000000, .tiers = {{.factor = 0.25, .until_calls = 100}}},
     .regression = true},
    {.new = {.cost_ns = 400000, .tiers = {{.factor = 4, .until_calls = 100}}}},
};

START_TEST(a_process_that_ends_too_soon_does_not_shorten_the_plan)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct simulation simulation = {
            .scenario = {.seed = seed, .kernels = {{.cost_ns = 1000000}, late_changes[_i].new}},
            .options = bl_budget_options(5)};
        simulation.scenario.kernels[1].bias = 0.2;
        struct bl_study study = simulate(&simulation);
        const struct bl_result *new = &study.results[1];
        ck_assert_int_eq(bl_status_of(new->comparison) == BL_EXIT_NO, late_changes[_i].regression);
        ck_assert(!late_changes[_i].regression ||
                  bl_outcome_of(new->comparison) != BL_OUTCOME_FASTER);
        bl_study_free(&study);
    }
}
END_TEST

START_TEST(the_plan_is_the_same_whichever_side_wins)
{
    size_t rounds[2];
    for (int winner = 0; winner < 2; winner++) {
        struct simulation simulation = {
            .scenario.kernels = {{.cost_ns = 300000}, {.cost_ns = 300000}},
            .options = bl_budget_options(0.5)};
        simulation.scenario.kernels[winner].cost_ns = 100000;
        struct bl_study study = simulate(&simulation);
        ck_assert_int_eq(bl_outcome_of(study.results[1].comparison),
                         winner ? BL_OUTCOME_FASTER : BL_OUTCOME_SLOWER);
        rounds[winner] = study.results[1].round_count;
        bl_study_free(&study);
    }
    ck_assert_uint_eq(rounds[0], rounds[1]);
}
END_TEST

static const struct {
    double budget_s;
    uint64_t cost_ms, most_s;
    const char *notice;
} slow_calls[] = {
    {.budget_s = 2, .cost_ms = 100, .most_s = 5, .notice = ""},
    {.budget_s = 2, .cost_ms = 300, .most_s = 9, .notice = "the 6 rounds that a verdict needs"},
    {.budget_s = 2, .cost_ms = 5000, .most_s = 140, .notice = "take about 100 s more"},
    {.cost_ms = 2000, .most_s = 1220, .notice = ""},
    {.cost_ms = 14000, .most_s = 1220, .notice = ""},
};

START_TEST(slow_calls_get_enough_rounds_and_an_early_notice)
{
    uint64_t cost_ns = slow_calls[_i].cost_ms * MILLISECOND;
    char notices[400] = "";
    struct simulation simulation = {
        .scenario.kernels = {{.cost_ns = cost_ns}, {.cost_ns = cost_ns}},
        .options = slow_calls[_i].budget_s > 0 ? bl_budget_options(slow_calls[_i].budget_s)
                                               : bl_fixed_options(),
        .notices = fmemopen(notices, sizeof notices, "w")};
    struct bl_study study = simulate(&simulation);
    fclose(simulation.notices);
    ck_assert_double_eq_tol(study.results[1].median_ns, (double)cost_ns, 1000);
    ck_assert_uint_lt(study.results[1].rounds[0].process.wall_ns,
                      simulation.options.timeout_s * SECOND);
    ck_assert_uint_le(simulation.elapsed_ns / SECOND, slow_calls[_i].most_s);
    assert_contains(notices, slow_calls[_i].notice);
    ck_assert_int_eq(notices[0] == '\0', slow_calls[_i].notice[0] == '\0');
    ck_assert_uint_ge(study.results[1].round_count, 6);
    bl_study_free(&study);
}
END_TEST

START_TEST(times_that_keep_growing_are_reported)
{
    struct simulation simulation = {
        .scenario = {.kernels = {{.cost_ns = 100000}, {.cost_ns = 100000}}},
        .options = bl_budget_options(1)};
    for (unsigned i = 0; i < TIER_LIMIT; i++)
        simulation.scenario.kernels[1].tiers[i] =
            (struct tier){.factor = 1 + i, .until_ns = (i + 1) * (uint64_t)33 * MILLISECOND};
    struct bl_study study = simulate(&simulation);
    ck_assert_uint_eq(count_warnings(&study, "work/new: never settled"), 1);
    ck_assert_uint_eq(count_warnings(&study, "work/old: never settled"), 0);
    bl_study_free(&study);
}
END_TEST

START_TEST(an_interruption_keeps_whole_rounds_only)
{
    const size_t checks = (size_t)2 * BL_ANSWER_CHECKS;
    struct simulation simulation = {.scenario.kernels = {{.cost_ns = 100000}, {.cost_ns = 100000}},
                                    .options = bl_budget_options(1),
                                    .interrupt_at = (size_t)_i};
    struct bl_study study = simulate(&simulation);
    size_t whole =
        simulation.interrupt_at > checks ? (simulation.interrupt_at - checks - 1) / 2 : 0;
    ck_assert(study.interrupted && simulation.launches == simulation.interrupt_at);
    ck_assert(study.results[0].round_count == whole && study.results[1].round_count == whole);
    ck_assert_int_eq(study.results[1].failure.status, whole ? BL_OK : BL_NOT_RUN);
    bl_study_free(&study);
}
END_TEST

SUITE(harness_budget)
{
    tcase_add_test(tests, at_equal_time_a_budget_halves_the_interval_and_still_covers);
    tcase_add_loop_test(tests, a_warm_up_on_one_side_is_found_and_given_to_both, 0,
                        COUNT_OF(warmups));
    tcase_add_loop_test(tests, a_warm_up_of_a_few_slow_calls_is_found, 1, 8);
    tcase_add_loop_test(tests, a_process_that_ends_too_soon_does_not_shorten_the_plan, 0,
                        COUNT_OF(late_changes));
    tcase_add_test(tests, the_plan_is_the_same_whichever_side_wins);
    tcase_add_loop_test(tests, slow_calls_get_enough_rounds_and_an_early_notice, 0,
                        COUNT_OF(slow_calls));
    tcase_add_test(tests, times_that_keep_growing_are_reported);
    tcase_add_loop_test(tests, an_interruption_keeps_whole_rounds_only, 6, 13);
}
