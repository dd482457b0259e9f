/* Outcomes, their intervals and the gate, on the simulated machine. */
#include "grader/base/base.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/summary.h"
#include "tests/harness/simulation.h"
#include "tests/support/suite.h"

#include <math.h>

static enum bl_exit_status gate_of(const struct bl_report *report, bool fail_on_undecided)
{
    char *why;
    enum bl_exit_status status = bl_gate(report, fail_on_undecided, &why);
    ck_assert_int_eq(why != NULL, status != BL_EXIT_DONE);
    free(why);
    return status;
}

static void assert_agreement(const struct bl_comparison *row)
{
    double low = row->interval.low, high = row->interval.high;
    bool large = row->ratio >= 1.02 || row->ratio <= 1 / 1.02;
    bool withheld = row->rung >= BL_SLOWER_IN_TOTAL && row->rung <= BL_TOTAL_DISAGREES;
    ck_assert_int_eq(row->rung == BL_FASTER, large && low > 1);
    ck_assert_int_eq(row->rung == BL_SLOWER, large && high < 1);
    ck_assert_int_eq(row->p_adjusted < BL_ALPHA && !withheld, low > 1 || high < 1);
    ck_assert_int_eq(row->rung == BL_SAME, low > 1 / 1.02 && high < 1.02);
    ck_assert_int_eq(isnan(low) != 0, isnan(row->confidence) != 0);
}

START_TEST(a_verdict_and_its_interval_agree_in_any_family)
{
    size_t seen[BL_OUTCOME_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 120; seed++) {
        struct bl_random random = {seed};
        struct simulation simulation = {.scenario.seed = seed,
                                        .options = bl_budget_options(1),
                                        .rivals = 1 + bl_random_below(&random, KERNEL_LIMIT - 1)};
        simulation.options.processes = 3 + bl_random_below(&random, seed % 4 ? 12 : 70);
        for (size_t i = 0; i <= simulation.rivals; i++)
            simulation.scenario.kernels[i] =
                (struct kernel_model){.cost_ns = 2000000 + 30000 * bl_random_below(&random, 4),
                                      .bias = seed % 5 ? 0.015 : 0};
        struct bl_study study = simulate(&simulation);
        for (size_t i = 1; i < study.result_count; i++) {
            assert_agreement(study.results[i].comparison);
            seen[bl_outcome_of(study.results[i].comparison)]++;
        }
        bl_study_free(&study);
    }
    for (enum bl_outcome outcome = BL_OUTCOME_SLOWER; outcome < BL_OUTCOME_COUNT; outcome++)
        ck_assert_uint_ge(seen[outcome], 10);
}
END_TEST

#define PLAIN                                                                                      \
    {                                                                                              \
        .cost_ns = 20000                                                                           \
    }
#define FLUSHING(cost, calls, ms)                                                                  \
    {                                                                                              \
        .cost_ns = (cost), .pause_every = (calls), .pause_ns = (ms)*UINT64_C(1000000)              \
    }

static const struct {
    struct kernel_model old, new;
    enum bl_outcome outcome;
    enum bl_exit_status gate;
} stalls[] = {
    {.old = PLAIN,
     .new = FLUSHING(10000, 3000, 150),
     .outcome = BL_OUTCOME_UNDECIDED,
     .gate = BL_EXIT_NO},
    {.old = FLUSHING(10000, 3000, 150), .new = PLAIN, .outcome = BL_OUTCOME_UNDECIDED},
    {.old = PLAIN,
     .new = FLUSHING(20000, 2000, 10),
     .outcome = BL_OUTCOME_UNDECIDED,
     .gate = BL_EXIT_NO},
    {.old = PLAIN,
     .new = FLUSHING(10000, 20000, 500),
     .outcome = BL_OUTCOME_UNDECIDED,
     .gate = BL_EXIT_NO},
    {.old = PLAIN, .new = FLUSHING(10000, 3000, 3), .outcome = BL_OUTCOME_FASTER},
    {.old = FLUSHING(20000, 3000, 30),
     .new = FLUSHING(20000, 3000, 30),
     .outcome = BL_OUTCOME_SAME},
};

START_TEST(the_total_time_can_overrule_the_median)
{
    int row = _i / 2;
    struct simulation simulation = {.scenario.kernels = {stalls[row].old, stalls[row].new},
                                    .options = _i % 2 ? bl_budget_options(5) : bl_fixed_options()};
    struct bl_study study = simulate(&simulation);
    ck_assert_int_eq(bl_outcome_of(study.results[1].comparison), stalls[row].outcome);
    ck_assert_int_eq(gate_of(&study.report, false), stalls[row].gate);
    assert_agreement(study.results[1].comparison);
    bl_study_free(&study);
}
END_TEST

START_TEST(the_suggested_budget_usually_decides)
{
    int undecided = 0, decided_after = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        struct simulation simulation = {
            .scenario = {.seed = seed,
                         .kernels = {{.cost_ns = 2000000, .bias = 0.04},
                                     {.cost_ns = seed % 2 ? 2000000 : 2080000, .bias = 0.04}}},
            .options = bl_budget_options(0.3),
            .start_ns = (uint64_t)10 * MILLISECOND};
        struct bl_study study = simulate(&simulation);
        if (bl_outcome_of(study.results[1].comparison) == BL_OUTCOME_UNDECIDED) {
            ck_assert_int_eq(gate_of(&study.report, false), BL_EXIT_DONE);
            ck_assert_int_eq(gate_of(&study.report, true), BL_EXIT_NO);
            undecided++;
            simulation.options.budget_s = study.results[1].comparison->deciding_budget_s;
            simulation.scenario.seed += 1000;
            bl_study_free(&study);
            study = simulate(&simulation);
            decided_after += bl_outcome_of(study.results[1].comparison) != BL_OUTCOME_UNDECIDED;
        }
        bl_study_free(&study);
    }
    ck_assert_int_ge(undecided, 15);
    ck_assert_int_ge(decided_after, undecided * 3 / 4);
}
END_TEST

START_TEST(the_shift_is_the_median_of_all_pairwise_means)
{
    struct bl_random random = {1};
    for (size_t count = 1; count <= 60; count++) {
        double values[60], means[60 * 61 / 2];
        size_t total = 0;
        for (size_t i = 0; i < count; i++) {
            values[i] = count % 2 ? bl_random_normal(&random) : (double)bl_random_below(&random, 5);
            for (size_t j = 0; j <= i; j++)
                means[total++] = (values[i] + values[j]) / 2;
        }
        ck_assert_double_eq(bl_paired_shift(values, count, BL_ALPHA).estimate,
                            bl_median(means, total));
    }
}
END_TEST

SUITE(harness_finding)
{
    tcase_add_test(tests, a_verdict_and_its_interval_agree_in_any_family);
    tcase_add_loop_test(tests, the_total_time_can_overrule_the_median, 0, 2 * COUNT_OF(stalls));
    tcase_add_test(tests, the_suggested_budget_usually_decides);
    tcase_add_test(tests, the_shift_is_the_median_of_all_pairwise_means);
}
