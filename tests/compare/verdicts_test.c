/* `benchlings compare` names no winner that any figure speaks against. The two_modes and borderline
 * files are model-written; hyperfine 2.0.0 wrote the hyperfine2 files. */
#include "grader/base/json.h"
#include "tests/compare/running.h"
#include "tests/support/suite.h"

#include <math.h>

#define RUNS(times, codes)                                                                         \
    HYPERFINE("{\"command\": \"a\", \"times\": [" times "], \"exit_codes\": [" codes "]}")
#define PROCESS(samples, cpu) "{\"batch\": 1, \"cpu_ns\": " cpu ", \"elapsed_ns\": [" samples "]}"
#define PROCESSES(one) "\"processes\": [" one "," one "," one "," one "," one "]"

static struct shell_result compare_pair(const char *name, const char *options)
{
    return shell("\"$BENCHLINGS\" compare " DATA "%s_old.json " DATA "%s_new.json %s", name, name,
                 options);
}

START_TEST(a_better_median_with_a_far_worse_total_is_a_regression)
{
    struct shell_result result = compare_pair("two_modes", "--json");
    ck_assert_str_eq(field(result, 0, "verdict"), "\"not_shown\"");
    assert_contains(result.out, "slower_in_total");
    ck_assert(number(result, 0, "ci_low") < 1 && number(result, 0, "ci_high") > 1);
    ck_assert_int_eq(compare_pair("two_modes", "--fail-on-regression").status, 1);
}
END_TEST

START_TEST(a_verdict_and_its_interval_agree)
{
    struct shell_result result = compare_pair("borderline", "--json");
    ck_assert_str_eq(field(result, 0, "verdict"), "\"slower\"");
    ck_assert_double_lt(number(result, 0, "ci_high"), 1);
    result = compare(TIMES("1, 2, 3"), TIMES("7, 8, 9"), "--html page.html");
    assert_contains(result.out, "no interval");
    assert_lacks(result.out, "95%");
    assert_lacks(shell_ok("cat \"$SCRATCH/page.html\""), "95%");
}
END_TEST

START_TEST(the_mean_gets_students_interval)
{
    /* Each mean has a relative variance of 0.5 / 100^2, and t is 2.306004 for 8 degrees of freedom.
     */
    struct shell_result result = compare(TIMES("196, 198, 200, 202, 204"),
                                         TIMES("98, 99, 100, 101, 102"), "--json --statistic mean");
    ck_assert_double_eq_tol(number(result, 0, "ci_high"), 2 * exp(0.02306004), 1e-6);
}
END_TEST

static const char steady[] =
    OURS("\"bytes_per_call\": 64, " PROCESSES(PROCESS("20, 20, 20, 20, 20", "20")));
static const char flushing[] =
    OURS("\"bytes_per_call\": 32, " PROCESSES(PROCESS("10, 10, 260, 10, 10", "5")));

START_TEST(no_win_when_the_total_time_disagrees)
{
    struct shell_result result = compare(steady, flushing, "--json");
    ck_assert_str_eq(field(result, 0, "outcome"), "\"undecided\"");
    assert_contains(result.out, "but 0.333x in total");
    assert_contains(result.out, "32 bytes in a call, where old did 64");
    ck_assert_int_eq(compare(steady, flushing, "--fail-on-regression").status, 1);
    ck_assert_double_eq_tol(
        number(compare(steady, flushing, "--json --statistic mean"), 0, "ratio"), 1.0 / 3, 1e-9);
    ck_assert_int_eq(compare(steady, flushing, "--statistic mean --fail-on-regression").status, 1);
    ck_assert_double_eq(number(compare(steady, flushing, "--json --statistic cpu"), 0, "ratio"), 4);
    ck_assert_str_eq(field(compare(steady, steady, "--json"), 0, "outcome"), "\"same\"");
}
END_TEST

START_TEST(no_win_when_the_total_time_has_not_moved)
{
    const char *level = OURS(PROCESSES(PROCESS("10, 10, 60, 10, 10", "20")));
    ck_assert_str_eq(field(compare(steady, level, "--json"), 0, "verdict"), "\"not_shown\"");
}
END_TEST

START_TEST(a_regression_in_the_total_alone_does_not_pass_the_gate)
{
    const char *stalling = OURS(PROCESSES(PROCESS("20, 20, 220, 20, 20", "60")));
    ck_assert_int_eq(compare(steady, stalling, "--fail-on-regression").status, 1);
    ck_assert_int_eq(compare(stalling, steady, "--fail-on-regression").status, 0);
    const char *noisy = OURS("\"processes\": [" PROCESS("18, 18, 218", "1") "," PROCESS(
        "19, 19, 219", "1") "," PROCESS("21, 21, 221", "1") "," PROCESS("22, 22, 222", "1") "]");
    struct shell_result result = compare(steady, noisy, "--fail-on-regression");
    assert_contains(result.out, "1 slower (1 only in total), 0 undecided");
    ck_assert_int_eq(result.status, 1);
    result = compare(TIMES("5, 5, 5, 5, 5, 5"), TIMES("5, 5, 5, 5, 5, 9"), "--fail-on-regression");
    ck_assert_msg(result.status == 0, "one slow run shows nothing");
}
END_TEST

START_TEST(a_quick_failure_is_no_fast_run)
{
    const char *good = RUNS("15, 16, 17, 18, 19", "0, 0, 0, 0, 0");
    const char *failing[] = {RUNS("1, 1, 1, 1, 1", "1, 1, 1, 1, 1"),
                             RUNS("1, 1, 1, 1, 1", "0, 0, null, 0, 0")};
    for (size_t i = 0; i < COUNT_OF(failing); i++) {
        ck_assert_str_eq(field(compare(good, failing[i], "--json"), 0, "verdict"), "\"not_shown\"");
        ck_assert_int_eq(compare(good, failing[i], "--fail-on-regression").status, 2);
        ck_assert_int_eq(compare(failing[i], good, "--fail-on-regression").status, 2);
    }
}
END_TEST

START_TEST(reads_hyperfine_2_and_the_first_release)
{
    struct shell_result result = compare_pair("hyperfine2", "--json");
    ck_assert_str_eq(field(result, 0, "name"), "\"job\"");
    assert_contains(field(result, 0, "new"), "\"median_ns\":31689009.5");
    assert_contains(field(compare_pair("hyperfine2", "--json --statistic cpu"), 0, "new"),
                    "\"median_ns\":1361500");
    assert_contains(compare_pair("hyperfine", "--statistic cpu").err, "only hyperfine 2");
    result = shell("\"$BENCHLINGS\" compare " DATA "harness_format_1.json " DATA
                   "harness_format_1.json --json");
    assert_contains(field(result, 0, "old"), "\"count\":4");
}
END_TEST

START_TEST(one_file_compares_its_commands_with_regressions_first)
{
    scratch_write("one.json",
                  HYPERFINE(COMMAND_TIMES("a", "5, 5, 5, 5, 6") "," COMMAND_TIMES(
                      "b", "1, 1, 1, 1, 2") "," COMMAND_TIMES("c", "2e4, 2e4, 2e4, 2e4, 3e4")));
    const char *text =
        shell_ok("cd \"$SCRATCH\" && \"$BENCHLINGS\" compare one.json --html page.html");
    const char *slower = strstr(text, "slower than a");
    ck_assert_ptr_nonnull(slower);
    assert_contains(text, "p\nc ");
    assert_contains(slower, "faster than a");
    assert_contains(shell_ok("cat \"$SCRATCH/page.html\""), "0.000250x");
    assert_contains(shell("\"$BENCHLINGS\" compare " DATA "borderline_old.json").err,
                    "holds one case");
}
END_TEST

SUITE(compare_verdicts)
{
    tcase_add_test(tests, a_better_median_with_a_far_worse_total_is_a_regression);
    tcase_add_test(tests, a_verdict_and_its_interval_agree);
    tcase_add_test(tests, the_mean_gets_students_interval);
    tcase_add_test(tests, no_win_when_the_total_time_disagrees);
    tcase_add_test(tests, no_win_when_the_total_time_has_not_moved);
    tcase_add_test(tests, a_regression_in_the_total_alone_does_not_pass_the_gate);
    tcase_add_test(tests, a_quick_failure_is_no_fast_run);
    tcase_add_test(tests, reads_hyperfine_2_and_the_first_release);
    tcase_add_test(tests, one_file_compares_its_commands_with_regressions_first);
}
