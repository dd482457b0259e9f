/* The statistics, against published reference values and against brute force. */
#include "grader/base/base.h"
#include "harness/running/steady.h"
#include "harness/statistics/holm.h"
#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/spread.h"
#include "harness/statistics/summary.h"
#include "tests/support/suite.h"

#include <math.h>

#define LIST(...) (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))
#define assert_near(value, expected) ck_assert_double_eq_tol(value, expected, 1e-7)

START_TEST(medians_and_percentiles)
{
    assert_near(bl_median(LIST(2.1, 2.0, 2.2, 2.0, 30, 2.1, 2.3)), 2.1);
    assert_near(bl_median(LIST(100, 200, 300, 400)), 250);
    assert_near(bl_median(LIST(.9, .1, .8, .2, .5)), 0.5);
    assert_near(bl_median(LIST(3e9, 1, 2)), 2);
    double counting[100];
    for (int i = 0; i < 100; i++)
        counting[i] = i + 1;
    assert_near(bl_percentile(LIST(2, 1), 95), 2);
    assert_near(bl_percentile(counting, 20, 95), 19);
    assert_near(bl_percentile(counting, 30, 95), 29);
    assert_near(bl_percentile(counting, 100, 7), 7);
}
END_TEST

START_TEST(outliers_lie_strictly_beyond_the_fences)
{
    struct bl_spread spread = bl_spread_of(LIST(30, 10, 11, 12, 13, 14, 20, 3));
    assert_near(spread.iqr, 4);
    assert_near(spread.low_fence, 4);
    assert_near(spread.high_fence, 20);
    ck_assert_uint_eq(spread.outlier_count, 2);
    ck_assert(!bl_is_outlier(&spread, 20) && !bl_is_outlier(&spread, 4));
}
END_TEST

START_TEST(resampled_medians_follow_the_enumeration)
{
    const double ways[] = {181, 811, 1141, 811, 181};
    double seen[5] = {0};
    struct bl_random random = {1};
    for (int i = 0; i < 31250; i++)
        seen[(int)bl_bootstrap_median(LIST(3, 1, 5, 2, 4), 1, &random).low - 1] += 0.1;
    for (int i = 0; i < 5; i++)
        ck_assert_double_eq_tol(seen[i], ways[i], 25);
}
END_TEST

START_TEST(an_interval_cuts_a_fortieth_from_each_end)
{
    double estimates[1000];
    for (int i = 0; i < 1000; i++)
        estimates[i] = 1000 - i;
    struct bl_interval interval = bl_middle_95(estimates, 1000);
    ck_assert(interval.low == 25 && interval.high == 975);
    struct bl_random random = {1};
    ck_assert_double_nan(bl_bootstrap_median(NULL, 0, BL_RESAMPLES, &random).low);
}
END_TEST

START_TEST(mann_whitney_reference_values)
{
    struct bl_u_test test = bl_mann_whitney(LIST(19, 22, 16, 29, 24), LIST(20, 11, 17, 12));
    assert_near(test.u, 17);
    assert_near(test.p, 0.1111111);
    assert_near(bl_mann_whitney_normal(LIST(19, 22, 16, 29, 24), LIST(20, 11, 17, 12)).p,
                0.1113469);
    test = bl_mann_whitney(LIST(1, 2, 3, 4, 5), LIST(3, 4, 5, 6, 7));
    assert_near(test.u, 4.5);
    assert_near(test.p, 0.1269841);
    assert_near(bl_mann_whitney_normal(LIST(1, 2, 3, 4, 5), LIST(3, 4, 5, 6, 7)).p, 0.1138463);
    test = bl_mann_whitney(LIST(115, 114, 115, 115, 115), LIST(78.8, 78.8, 78.8, 78.8, 78.8));
    assert_near(test.p, 0.0079365);
    assert_near(bl_mann_whitney_least_p(5, 5), 0.0079365);
    assert_near(bl_mann_whitney(LIST(4, 4, 4), LIST(4, 4)).p, 1);
    assert_near(bl_mann_whitney_normal(LIST(4, 4, 4), LIST(4, 4)).p, 1);
}
END_TEST

START_TEST(mann_whitney_turns_normal_above_25)
{
    double v[52];
    struct bl_random random = {2};
    for (int i = 0; i < 52; i++)
        v[i] = bl_random_normal(&random);
    ck_assert(bl_mann_whitney(v, 25, v + 26, 25).p != bl_mann_whitney_normal(v, 25, v + 26, 25).p);
    ck_assert(bl_mann_whitney(v, 3, v + 26, 26).p == bl_mann_whitney_normal(v, 3, v + 26, 26).p);
}
END_TEST

/* U when the set bits pick the values that go to the first side. */
static double u_of_deal(const double *values, size_t count, unsigned picked)
{
    double u = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (picked >> i & ~picked >> j & 1)
                u += (values[i] > values[j]) + 0.5 * (values[i] == values[j]);
    return u;
}

START_TEST(exact_mann_whitney_agrees_with_dealing_every_way)
{
    struct bl_random random = {3};
    for (int trial = 0; trial < 100; trial++) {
        double values[10], below = 0, above = 0, deals = 0;
        for (int i = 0; i < 10; i++)
            values[i] = (double)bl_random_below(&random, 6);
        size_t first = 1 + bl_random_below(&random, 9);
        struct bl_u_test test = bl_mann_whitney(values, first, values + first, 10 - first);
        assert_near(test.u, u_of_deal(values, 10, (1U << first) - 1));
        for (unsigned picked = 0; picked < 1024; picked++) {
            if ((size_t)__builtin_popcount(picked) != first)
                continue;
            double u = u_of_deal(values, 10, picked);
            below += u <= test.u, above += u >= test.u, deals++;
        }
        assert_near(test.p, fmin(1, 2 * fmin(below, above) / deals));
    }
}
END_TEST

START_TEST(signed_rank_counts_sign_patterns)
{
    /* Of 512 patterns, 10 give the negative ranks a sum of 5 or less. */
    assert_near(bl_signed_rank_p(LIST(1, -2, -3, 4, 5, 6, 7, 8, 9)), 20.0 / 512);
    /* Ranks 1.5, 1.5, 3 and 4: three patterns of 16 give 1.5 or less. */
    assert_near(bl_signed_rank_p(LIST(0, 1, -1, 2, 3)), 6.0 / 16);
    assert_near(bl_signed_rank_p(LIST(0, 0)), 1);
    assert_near(bl_signed_rank_least_p(6), bl_signed_rank_p(LIST(1, 2, 3, 4, 5, 6)));
}
END_TEST

START_TEST(the_paired_interval_excludes_zero_just_when_the_test_rejects)
{
    struct bl_random random = {4};
    for (int trial = 0; trial < 300; trial++) {
        double differences[70];
        size_t count = 6 + bl_random_below(&random, 65);
        for (size_t i = 0; i < count; i++)
            differences[i] = bl_random_normal(&random) + 2 / sqrt((double)count);
        struct bl_interval interval = bl_paired_shift(differences, count, 0.05).interval;
        ck_assert_int_eq(interval.low > 0 || interval.high < 0,
                         bl_signed_rank_p(differences, count) < 0.05);
    }
    struct bl_shift shift = bl_paired_shift(LIST(1, 2, 9), 0.05);
    assert_near(shift.estimate, 3.5);
    ck_assert_double_nan(shift.interval.low);
}
END_TEST

START_TEST(holm_reference_values)
{
    double adjusted[4];
    const double expected[] = {.03, .06, .06, .02};
    ck_assert(bl_holm(LIST(.01, .04, .03, .005), adjusted));
    for (int i = 0; i < 4; i++)
        assert_near(adjusted[i], expected[i]);
    ck_assert(bl_holm(LIST(.01, .011), adjusted));
    assert_near(adjusted[0], .02);
    assert_near(adjusted[1], .02);
    ck_assert(bl_holm(LIST(.9, .8), adjusted));
    assert_near(adjusted[1], 1);
}
END_TEST

START_TEST(the_geometric_mean_neither_takes_sides_nor_overflows)
{
    assert_near(bl_geometric_mean(LIST(2, 0.5)), 1);
    assert_near(bl_geometric_mean(LIST(1e200, 1e200, 1e200)) / 1e200, 1);
}
END_TEST

START_TEST(steady_needs_several_windows_to_agree)
{
    const struct bl_steady_rule rule = {.window = 3, .windows = 2, .tolerance = 0.05};
    ck_assert_uint_eq(bl_settles_after(&rule, LIST(200, 200, 200, 100, 900, 100, 105, 105, 1)), 9);
    ck_assert_uint_eq(bl_settles_after(&rule, LIST(200, 200, 200, 100, 100, 100, 106, 106, 1)), 0);
    ck_assert(!bl_is_steady(&rule, LIST(1, 1, 1, 1, 1)));
}
END_TEST

SUITE(harness_statistics)
{
    tcase_add_test(tests, medians_and_percentiles);
    tcase_add_test(tests, outliers_lie_strictly_beyond_the_fences);
    tcase_add_test(tests, resampled_medians_follow_the_enumeration);
    tcase_add_test(tests, an_interval_cuts_a_fortieth_from_each_end);
    tcase_add_test(tests, mann_whitney_reference_values);
    tcase_add_test(tests, mann_whitney_turns_normal_above_25);
    tcase_add_test(tests, exact_mann_whitney_agrees_with_dealing_every_way);
    tcase_add_test(tests, signed_rank_counts_sign_patterns);
    tcase_add_test(tests, the_paired_interval_excludes_zero_just_when_the_test_rejects);
    tcase_add_test(tests, holm_reference_values);
    tcase_add_test(tests, the_geometric_mean_neither_takes_sides_nor_overflows);
    tcase_add_test(tests, steady_needs_several_windows_to_agree);
}
