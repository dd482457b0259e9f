/* The rungs that depend on more than the times, with seeded series whose truth is known. */
#include "grader/base/base.h"
#include "harness/findings/report.h"
#include "tests/support/suite.h"

#include <math.h>

enum {
    LINKS = 4,
    ROUNDS = 10 * LINKS,
};

static void add_time(struct bl_series *series, double ns, size_t link)
{
    bl_series_add(series,
                  (struct bl_run){.time_ns = ns, .total_ns = ns, .tail_ns = ns, .link = link});
}

static struct bl_series noisy(struct bl_random *random, double ns, size_t count)
{
    struct bl_series series = {0};
    for (size_t i = 0; i < count; i++)
        add_time(&series, ns * exp(0.01 * bl_random_normal(random)), 0);
    return series;
}

struct judged {
    struct bl_comparison row; /* only its figures and its rung are left */
    enum bl_exit_status gate;
    struct bl_words detail;
};

/* Takes over the series. */
static struct judged judge(struct bl_series old, struct bl_series new, bool paired,
                           enum bl_statistic statistic)
{
    bl_series_close(&old);
    bl_series_close(&new);
    struct bl_report report = {.min_effect_percent = 2, .two_sides = true, .statistic = statistic};
    struct bl_comparison *row = bl_add_row(&report, "case", &old, &new);
    row->paired = paired;
    bl_judge(&report);
    char *why;
    struct judged judged = {*row, bl_gate(&report, false, &why),
                            bl_say("%s", row->detail ? row->detail : "")};
    free(why);
    bl_report_free(&report);
    bl_series_free(&old);
    bl_series_free(&new);
    return judged;
}

static struct bl_layout lying_at(uint32_t offset, bool aligned)
{
    return (struct bl_layout){1, {{.offset = offset, .bytes = 40, .aligned = aligned, .share = 1}}};
}

static const struct {
    double new_ns;
    uint32_t new_offset;
    bool aligned;
    enum bl_rung rung;
    enum bl_exit_status gate;
} moves[] = {
    {140, 48, false, BL_ADDRESS, BL_EXIT_TROUBLE}, {70, 48, false, BL_ADDRESS, BL_EXIT_TROUBLE},
    {100, 48, false, BL_SAME, BL_EXIT_DONE},       {400, 48, false, BL_SLOWER, BL_EXIT_NO},
    {25, 48, false, BL_FASTER, BL_EXIT_DONE},      {105, 0, false, BL_SLOWER, BL_EXIT_NO},
    {105, 48, true, BL_SLOWER, BL_EXIT_NO},
};

START_TEST(a_difference_that_the_address_could_explain_gets_no_verdict)
{
    int move = _i / 2;
    struct bl_random random = {1};
    struct bl_series old = noisy(&random, 100, ROUNDS),
                     new = noisy(&random, moves[move].new_ns, ROUNDS);
    old.layout = lying_at(0, moves[move].aligned);
    new.layout = lying_at(moves[move].new_offset, moves[move].aligned);
    struct judged judged = judge(old, new, _i % 2 == 0, BL_BY_MEDIAN);
    ck_assert_int_eq(judged.row.rung, moves[move].rung);
    ck_assert_int_eq(judged.gate, moves[move].gate);
    if (judged.row.rung == BL_ADDRESS) {
        assert_contains(judged.detail.text, "its address could explain up to");
        ck_assert(judged.row.interval.low <= 1 && judged.row.interval.high >= 1);
    }
}
END_TEST

/* Each link of each side has a luck of its own, which all of its rounds share. */
static int verdicts_in_200(double slowdown, double luck, bool links_are_known)
{
    struct bl_random random = {2};
    int verdicts = 0;
    for (int trial = 0; trial < 200; trial++) {
        struct bl_series sides[2] = {{0}};
        for (size_t side = 0; side < 2; side++) {
            double link_ns[LINKS];
            for (size_t link = 0; link < LINKS; link++)
                link_ns[link] =
                    (side == 0 ? 100 : 100 * slowdown) * exp(luck * bl_random_normal(&random));
            for (size_t round = 0; round < ROUNDS; round++)
                add_time(&sides[side],
                         link_ns[round % LINKS] * exp(0.005 * bl_random_normal(&random)),
                         links_are_known ? round % LINKS : 0);
        }
        struct judged judged = judge(sides[0], sides[1], true, BL_BY_MEDIAN);
        verdicts += judged.row.rung == BL_FASTER || judged.gate == BL_EXIT_NO;
    }
    return verdicts;
}

START_TEST(the_link_is_the_unit_of_the_test)
{
    ck_assert_int_ge(verdicts_in_200(1, 0.1, false), 60);
    ck_assert_int_le(verdicts_in_200(1, 0.1, true), 16);
    ck_assert_int_ge(verdicts_in_200(1.05, 0.005, true), 190);
}
END_TEST

START_TEST(even_one_count_of_instructions_decides)
{
    static const struct {
        double count;
        enum bl_rung rung;
    } counts[] = {{1050, BL_SLOWER}, {1000, BL_SAME}, {1001, BL_SAME}, {900, BL_FASTER}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct bl_series old = {.unit = BL_INSTRUCTIONS, .layout = lying_at(0, false)};
        struct bl_series new = {.unit = BL_INSTRUCTIONS, .layout = lying_at(48, false)};
        /* The input, and with it the count, changes from round to round. */
        for (int size = 1; size <= 1 + _i; size++) {
            add_time(&old, 1000 * size, 0);
            add_time(&new, counts[i].count * size, 0);
        }
        struct judged judged = judge(old, new, true, BL_BY_MEDIAN);
        ck_assert_int_eq(judged.row.rung, counts[i].rung);
        ck_assert_double_eq(judged.row.ratio, 1000 / counts[i].count);
    }
}
END_TEST

START_TEST(same_says_how_many_calls_it_saw)
{
    struct bl_random random = {3};
    struct bl_series old = noisy(&random, 100, ROUNDS), new = noisy(&random, 100, ROUNDS);
    for (size_t i = 0; i < ROUNDS; i++)
        new.runs[i].calls = i == 0 ? 610000 : 10000;
    ck_assert_str_eq(judge(old, new, true, BL_BY_MEDIAN).detail.text,
                     "over 1.00M calls, at most 610k in a process");
}
END_TEST

START_TEST(a_tripled_total_fails_the_gate_however_the_median_leans)
{
    struct bl_series old = {0}, new = {0};
    for (size_t round = 0; round < 10; round++) {
        add_time(&old, 100, 0);
        add_time(&new, round % 2 == 0 ? 130 : 90, 0);
        new.runs[round].total_ns = 300;
    }
    struct judged judged = judge(old, new, true, BL_BY_MEDIAN);
    ck_assert(judged.row.ratio < 0.97 && judged.row.p_value > BL_ALPHA);
    ck_assert_int_eq(judged.row.rung, BL_SLOWER_IN_TOTAL);
    ck_assert_int_eq(judged.gate, BL_EXIT_NO);
}
END_TEST

START_TEST(a_better_median_that_loses_most_pairs_is_no_win)
{
    struct bl_series old = {0}, new = {0};
    for (size_t i = 0; i < 100; i++) {
        add_time(&old, i < 49 ? 100 : 110, 0);
        add_time(&new, i < 51 ? 101 : 110.5, 0);
    }
    struct judged judged = judge(old, new, false, BL_BY_MEDIAN);
    ck_assert_int_eq(judged.row.rung, BL_FIGURES_CONFLICT);
    ck_assert_int_eq(judged.gate, BL_EXIT_TROUBLE);
}
END_TEST

START_TEST(an_unpaired_interval_holds_1_just_when_its_test_finds_nothing)
{
    struct bl_random random = {7};
    enum bl_statistic statistic = _i == 0 ? BL_BY_MEDIAN : BL_BY_MEAN;
    int covered = 0;
    for (int trial = 0; trial < 600; trial++) {
        struct bl_series old =
            noisy(&random, 101, 4 + bl_random_below(&random, trial % 4 ? 9 : 36));
        struct bl_series new = noisy(&random, 100, 4 + bl_random_below(&random, 12));
        struct bl_comparison row = judge(old, new, false, statistic).row;
        if (row.rung > BL_TOTAL_DISAGREES || row.rung == BL_SLOWER)
            ck_assert_int_eq(row.p_value<BL_ALPHA, row.interval.low> 1 || row.interval.high < 1);
        covered += row.interval.low <= 1.01 && row.interval.high >= 1.01;
    }
    ck_assert_double_eq_tol(covered / 600.0, 0.96, 0.025);
}
END_TEST

START_TEST(a_row_that_was_never_judged_fails_the_gate)
{
    struct bl_report report = {.two_sides = true};
    bl_add_row(&report, "forgotten", NULL, NULL);
    char *why;
    ck_assert_int_eq(bl_gate(&report, false, &why), BL_EXIT_TROUBLE);
    assert_contains(why, "forgotten");
    free(why);
    bl_report_free(&report);
}
END_TEST

SUITE(compare_ladder)
{
    tcase_add_loop_test(tests, a_difference_that_the_address_could_explain_gets_no_verdict, 0,
                        2 * COUNT_OF(moves));
    tcase_add_test(tests, the_link_is_the_unit_of_the_test);
    tcase_add_loop_test(tests, even_one_count_of_instructions_decides, 0, 3);
    tcase_add_test(tests, same_says_how_many_calls_it_saw);
    tcase_add_test(tests, a_tripled_total_fails_the_gate_however_the_median_leans);
    tcase_add_test(tests, a_better_median_that_loses_most_pairs_is_no_win);
    tcase_add_loop_test(tests, an_unpaired_interval_holds_1_just_when_its_test_finds_nothing, 0, 2);
    tcase_add_test(tests, a_row_that_was_never_judged_fails_the_gate);
}
