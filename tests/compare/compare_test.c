/* `benchlings compare`, as its user runs it. data/record.sh made most of the files in data/. */
#include "grader/base/json.h"
#include "tests/compare/running.h"
#include "tests/support/suite.h"

static const char slow[] = TIMES("115, 114, 115, 115, 115");
static const char fast[] = TIMES("78.8, 78.8, 78.8, 78.8, 78.8");

static const struct {
    const char *old, *new, *options;
    double ratio, p;
    const char *verdict;
} references[] = {
    {TIMES("19, 22, 16, 29, 24"), TIMES("20, 11, 17, 12"), "", 22 / 14.5, 0.1111111, "not_shown"},
    {TIMES("1, 2, 3, 4, 5"), TIMES("3, 4, 5, 6, 7"), "", 0.6, 0.1269841, "not_shown"},
    {slow, fast, "", 115 / 78.8, 0.0079365, "faster"},
    {fast, slow, "", 78.8 / 115, 0.0079365, "slower"},
    {slow, fast, "--min-effect 50%", 115 / 78.8, 0.0079365, "not_shown"},
    {fast, fast, "--min-effect 0", 1, 1, "not_shown"},
    {TIMES("101, 101, 101, 101"), TIMES("100, 100, 100, 100"), "", 1.01, 2.0 / 70, "not_shown"},
    {TIMES("101, 101, 101, 101"), TIMES("100, 100, 100, 100"), "--min-effect 1", 1.01, 2.0 / 70,
     "faster"},
    {GOOGLE("\"real_time\": 1.1, \"time_unit\": \"us\""), GOOGLE("\"real_time\": 1100"), "", 1, 1,
     "not_shown"},
    /* A process counts once, by its median, however many samples it has. */
    {OURS("\"processes\": [{\"batch\": 10, \"elapsed_ns\": [50, 60, 900]}, {\"batch\": 1, "
          "\"elapsed_ns\": [10]}]"),
     OURS("\"processes\": [{\"batch\": 2, \"elapsed_ns\": [4, 4, 4, 4]}]"), "", 4, 2.0 / 3,
     "not_shown"},
};

START_TEST(gives_the_reference_values)
{
    struct shell_result result = compare(references[_i].old, references[_i].new,
                                         kept(text_format("--json %s", references[_i].options)));
    ck_assert_double_eq_tol(number(result, 0, "ratio"), references[_i].ratio, 1e-9);
    ck_assert_double_eq_tol(number(result, 0, "p_value"), references[_i].p, 1e-7);
    assert_contains(field(result, 0, "verdict"), references[_i].verdict);
}
END_TEST

START_TEST(pairs_by_name_and_corrects_for_the_family)
{
    const char *old =
        HYPERFINE(COMMAND_TIMES("a", "5, 6, 7, 8") "," COMMAND_TIMES("b", "1, 2, 3, 4"));
    const char *new =
        HYPERFINE(COMMAND_TIMES("b", "1, 2, 3, 4") "," COMMAND_TIMES("a", "1, 2, 3, 4"));
    struct shell_result result = compare(old, new, "--json");
    ck_assert_str_eq(field(result, 0, "name"), "\"a\"");
    ck_assert_double_eq_tol(number(result, 0, "p_value"), 2.0 / 70, 1e-9);
    ck_assert_double_eq_tol(number(result, 0, "p_adjusted"), 4.0 / 70, 1e-9);
    ck_assert_str_eq(field(result, 0, "verdict"), "\"not_shown\"");
    assert_contains(result.out, "it takes 5 a side");
}
END_TEST

START_TEST(reads_what_google_benchmark_wrote)
{
    struct shell_result result =
        shell("\"$BENCHLINGS\" compare " DATA "google_old.json " DATA "google_new.json --json");
    ck_assert_str_eq(field(result, 0, "verdict"), "\"faster\"");
    ck_assert_str_eq(field(result, 1, "verdict"), "\"slower\"");
    ck_assert_double_eq_tol(number(result, 0, "p_value"), 2.0 / 924, 1e-9);
    ck_assert_double_eq_tol(number(result, 0, "ratio"), 4, 1);
    ck_assert_double_lt(number(result, 0, "ci_low"), number(result, 0, "ratio"));
    ck_assert_double_gt(number(result, 0, "ci_high"), number(result, 0, "ratio"));
    const char *text =
        shell_ok("\"$BENCHLINGS\" compare " DATA "google_old.json " DATA "google_new.json");
    assert_contains(text, "1 slower, 0 undecided, 1 faster, 0 the same within 2%, 2 not judged");
    assert_contains(result.out, "\"old\":\t[\"spin/removed\"],\n\t\t\"new\":\t[\"spin/added\"]");
    assert_contains(text, "it reported an error: no input file");
    assert_contains(text, "not paired");
    assert_contains(text, "share one process");
    assert_contains(
        shell("\"$BENCHLINGS\" compare " DATA "google_aggregates.json " DATA "google_new.json").err,
        "only aggregate rows");
    assert_contains(
        shell_ok("\"$BENCHLINGS\" compare " DATA "google_once.json " DATA "google_new.json"),
        "too few runs");
}
END_TEST

START_TEST(reads_what_hyperfine_wrote)
{
    const char *text =
        shell_ok("\"$BENCHLINGS\" compare " DATA "hyperfine_old.json " DATA "hyperfine_new.json");
    assert_contains(text,
                    "sleep 0.05 vs sleep 0.01     52.2 ms     11.9 ms  10, 30  faster than old");
    text = shell_ok("\"$BENCHLINGS\" compare " DATA "hyperfine_old.json " DATA
                    "hyperfine_failing.json");
    assert_contains(text, "0 and 5 runs failed");
}
END_TEST

START_TEST(a_file_saved_another_way_gives_the_same_result)
{
    static const char *const savers[] = {"sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'",
                                         "iconv -t UTF-16"};
    const char *run = "\"$BENCHLINGS\" compare \"$SCRATCH/old.json\" " DATA "google_new.json";
    const char *clean = shell_ok("cp " DATA "google_old.json \"$SCRATCH/old.json\" && %s", run);
    for (size_t i = 0; i < COUNT_OF(savers); i++)
        ck_assert_str_eq(
            shell_ok("%s <" DATA "google_old.json >\"$SCRATCH/old.json\" && %s", savers[i], run),
            clean);
}
END_TEST

static const struct {
    const char *contents, *cause;
} bad_files[] = {
    {" \n", "new.json is empty"},
    {"Benchmark Time CPU\n{}", "holds no times"},
    {"{\n\"results\": [", "line 2"},
    {TIMES("1") "\n" TIMES("2"), "not valid JSON"},
    {"{\"results\": \"\\", "not valid JSON"},
    {"{}", "holds no results"},
    {HYPERFINE(""), "holds no results"},
    {HYPERFINE("7"), "result 1 has no \"command\""},
    {HYPERFINE("{\"command\": \"a\", \"mean\": 1}"), "no list of \"times\""},
    {TIMES(""), "it has no times"},
    {TIMES("1, 0, 2"), "time 2 is zero"},
    {TIMES("1, -1"), "time 2 is negative"},
    {TIMES("NaN"), "time 1 is missing, infinite or not a number"},
    {TIMES("1, -Infinity"), "time 2 is missing, infinite"},
    {TIMES("1e999"), "infinite"},
    {TIMES("1e-99"), "out of range"},
    {TIMES("\"1\""), "not a number"},
    {GOOGLE("\"cpu_time\": 1"), "time 1 is missing"},
    {GOOGLE("\"real_time\": 1, \"time_unit\": \"week\""), "time_unit \"week\""},
    {GOOGLE("\"skipped\": true, \"skip_message\": \"no GPU\""), "no GPU"},
    {"{\"benchmarks\": [{}]}", "has no \"name\""},
    {"{\"format\": 2, \"cases\": []}", "has format 2"},
    {OURS("\"status\": \"crashed\", \"reason\": \"signal 11\""), "crashed: signal 11"},
    {OURS("\"processes\": [{\"elapsed_ns\": [1]}]"), "not a number"},
    {HYPERFINE(COMMAND_TIMES("b", "1") "," COMMAND_TIMES("c", "1")), "no case name in common"},
};

START_TEST(bad_input_names_its_cause)
{
    struct shell_result result = compare(slow, bad_files[_i].contents, "");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, bad_files[_i].cause);
}
END_TEST

START_TEST(limits_are_refused)
{
    struct text many = {0};
    for (int i = 0; i < 500000; i++)
        text_add_bytes(&many, "0,", 2);
    const char *times = kept(text_format(TIMES("%s 1"), kept(text_take(&many))));
    assert_contains(compare(slow, times, "").err, "limit of 500,000 times");
    const char *name = kept(text_format(HYPERFINE(COMMAND_TIMES("%5000s", "1")), "a"));
    assert_contains(compare(slow, name, "").err, "4,096 bytes");
    assert_contains(compare(slow, fast, "--min-effect -1").err, "takes a percentage");
}
END_TEST

START_TEST(the_gate_fails_on_a_regression_and_when_it_cannot_tell)
{
    ck_assert_int_eq(compare(fast, slow, "").status, 0);
    ck_assert_int_eq(compare(fast, slow, "--fail-on-regression").status, 1);
    ck_assert_int_eq(compare(slow, fast, "--fail-on-regression").status, 0);
    ck_assert_int_eq(compare(TIMES("1, 2"), TIMES("8, 9"), "").status, 0);
    ck_assert_int_eq(compare(TIMES("1, 2"), TIMES("8, 9"), "--fail-on-regression").status, 2);
    const char *old = HYPERFINE(COMMAND_TIMES("a", "1, 2, 3, 4") "," COMMAND_TIMES("b", "1"));
    const char *new = HYPERFINE(COMMAND_TIMES("a", "1, 2, 3, 4") "," COMMAND_TIMES("b", "0"));
    assert_contains(compare(old, new, "").out, "not judged  new: time 1 is zero");
    ck_assert_int_eq(compare(old, new, "--fail-on-regression").status, 2);
}
END_TEST

#define NINE(time) time "," time "," time "," time "," time "," time "," time "," time "," time ","

START_TEST(warns_of_a_worse_tail_and_of_another_machine)
{
    const char *old = TIMES(NINE("2") NINE("2") "2, 2");
    assert_contains(compare(old, TIMES(NINE("1") NINE("1") "9, 9"), "").out, "the tail worsens");
    assert_lacks(compare(old, TIMES(NINE("1") NINE("1") "1, 9"), "").out, "tail");
    const char *format =
        "{\"context\": {\"num_cpus\": %d}, \"benchmarks\": [{\"name\": \"a\", \"real_time\": 1}]}";
    assert_contains(compare(kept(text_format(format, 2)), kept(text_format(format, 8)), "").out,
                    "num_cpus differs between the files: 2, then 8");
}
END_TEST

START_TEST(cases_of_one_name_pair_in_order)
{
    const char *both =
        HYPERFINE(COMMAND_TIMES("a", "1") "," COMMAND_TIMES("a", "2") "," COMMAND_TIMES("a", "3"));
    struct shell_result result = compare(both, both, "--json");
    ck_assert_str_eq(field(result, 2, "name"), "\"a #3\"");
    ck_assert_double_eq(number(result, 2, "ratio"), 1);
}
END_TEST

START_TEST(names_stay_text_and_the_page_has_plots)
{
    const char *named = HYPERFINE(COMMAND_TIMES("<b>NaN\\u001b[2J\\n%s", "1, 2, 3"));
    struct shell_result result = compare(named, named, "--html page.html");
    assert_contains(result.out, "<b>NaN\\x1b[2J\\x0a%s  ");
    const char *page = shell_ok("cat \"$SCRATCH/page.html\"");
    assert_lacks(page, "<b>");
    assert_contains(page, "&#60;b&#62;NaN");
    assert_contains(page, "Distribution");
    assert_contains(page, "In the order recorded");
    assert_contains(compare(slow, fast, "--html ./new.json").err, "would overwrite");
    ck_assert_str_eq(shell_ok("cat \"$SCRATCH/new.json\""), fast);
}
END_TEST

START_TEST(a_page_goes_through_a_link_and_leaves_it)
{
    shell_ok("cd \"$SCRATCH\" && touch real.html && ln -s real.html link.html");
    ck_assert_int_eq(compare(slow, fast, "--html link.html").status, 0);
    assert_contains(shell_ok("cd \"$SCRATCH\" && test -L link.html && cat real.html"), "</html>");
}
END_TEST

START_TEST(interleaved_rows_find_their_benchmarks)
{
    const char *rows = "{\"benchmarks\": [{\"name\": \"b\", \"real_time\": 1},"
                       "{\"name\": \"a\", \"real_time\": 5},"
                       "{\"name\": \"b\", \"family_index\": 2, \"real_time\": 9},"
                       "{\"name\": \"b\", \"real_time\": 3}]}";
    struct shell_result result = compare(rows, rows, "--json");
    assert_contains(field(result, 0, "old"), "\"count\":2,\"median_ns\":2,");
    ck_assert_str_eq(field(result, 2, "name"), "\"b #2\"");
}
END_TEST

SUITE(compare)
{
    tcase_add_test(tests, a_page_goes_through_a_link_and_leaves_it);
    tcase_add_test(tests, interleaved_rows_find_their_benchmarks);
    tcase_add_loop_test(tests, gives_the_reference_values, 0, COUNT_OF(references));
    tcase_add_test(tests, pairs_by_name_and_corrects_for_the_family);
    tcase_add_test(tests, reads_what_google_benchmark_wrote);
    tcase_add_test(tests, reads_what_hyperfine_wrote);
    tcase_add_test(tests, a_file_saved_another_way_gives_the_same_result);
    tcase_add_loop_test(tests, bad_input_names_its_cause, 0, COUNT_OF(bad_files));
    tcase_add_test(tests, limits_are_refused);
    tcase_add_test(tests, the_gate_fails_on_a_regression_and_when_it_cannot_tell);
    tcase_add_test(tests, warns_of_a_worse_tail_and_of_another_machine);
    tcase_add_test(tests, cases_of_one_name_pair_in_order);
    tcase_add_test(tests, names_stay_text_and_the_page_has_plots);
}
