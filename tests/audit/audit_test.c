/* `benchlings audit` on whole programs. Those under data/faulty and data/honest name their fault,
 * or "none", in their first line. $AUDIT_CC chooses the compiler. */
#include "grader/base/json.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <glob.h>

#define DATA "tests/audit/data/"
#define AUDIT "\"$BENCHLINGS\" audit ${AUDIT_CC:+--cc \"$AUDIT_CC\"} "
#define TIMED_MAIN(work)                                                                           \
    "#include \"" DATA "common.h\"\nint main(int argc, char **argv) { int64_t start = now_ns();\n" \
    "work(1000);\nint64_t ns = now_ns() - start; " work " }\n"

enum {
    PARTS = 2
};

static glob_t programs;

/* The report is kept until the next call. */
static const cJSON *audit(int status, const char *arguments)
{
    static cJSON *report;
    struct shell_result result = shell(AUDIT "--json %s", arguments);
    ck_assert_msg(result.status == status, "%s: status %d\n%.2500s%.900s", arguments, result.status,
                  result.out, result.err);
    cJSON_Delete(report);
    report = cJSON_Parse(result.out);
    ck_assert_double_eq(json_number(report, "format", 0), 1);
    ck_assert_int_gt(cJSON_GetArraySize(cJSON_GetObjectItem(report, "not_checked")), 0);
    return report;
}

/* One field of each item of a list, each followed by a space. */
static const char *listed(const cJSON *report, const char *list, const char *field)
{
    struct text words = {0};
    const cJSON *item;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(report, list)) {
        const cJSON *value = cJSON_GetObjectItem(item, field);
        if (cJSON_IsNumber(value))
            text_add(&words, "%g ", value->valuedouble);
        else
            text_add(&words, "%s ", json_string(item, field, "-"));
    }
    return kept(text_take(&words));
}

static const char *source(const char *text)
{
    return kept(text_format("'%s'", scratch_write("mine.c", text)));
}

START_TEST(each_program_gets_its_own_fault_and_no_other)
{
    const char *path = programs.gl_pathv[_i], *fault = contents_of(path) + strlen("/* ");
    fault = kept(text_format("%.*s ", (int)strcspn(fault, " "), fault));
    bool is_honest = strcmp(fault, "none ") == 0;
#ifndef __x86_64__
    if (strcmp(fault, "deleted_work ") == 0) {
        assert_contains(shell(AUDIT "%s", path).out, "only on x86-64");
        return;
    }
#endif
    const cJSON *report = audit(is_honest ? 0 : 1, path);
    ck_assert_str_eq(listed(report, "faults", "id"), is_honest ? "" : fault);
    ck_assert_double_le(json_number(report, "runs", 0), 20);
}
END_TEST

START_TEST(names_each_statistic_and_what_it_leaves_out)
{
    const cJSON *report = audit(0, DATA "honest/statistics.c");
    ck_assert_str_eq(listed(report, "figures", "statistic"),
                     "one one mean minimum median rank maximum minimum unknown ");
    ck_assert_str_eq(listed(report, "figures", "left_out"), "0 21 2 2 2 2 2 2 - ");
    ck_assert_str_eq(listed(report, "figures", "rank"), "- - - 1 10.5 15 20 1 - ");
    ck_assert_double_le(json_number(report, "runs", 0), 12);
}
END_TEST

START_TEST(the_solution_of_24_has_a_median_and_a_p95)
{
    const cJSON *report = audit(0, "book/listings/24_yours.c solutions/24_*/ex24.c -- "
                                   "-Igrader/course/24_benchmarking_honestly/original");
    ck_assert_str_eq(listed(report, "figures", "rank"), "15.5 29 ");
    ck_assert_str_eq(listed(report, "figures", "intervals"), "30 30 ");
}
END_TEST

START_TEST(a_program_on_the_harness_is_traced_to_its_loop)
{
    const cJSON *report = audit(0, DATA "on_the_harness.c");
    const cJSON *figure = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "figures"), 0);
    assert_contains(listed(figure, "timings", "lines"), "on_the_harness.c:9 ");
    assert_contains(listed(report, "not_checked", "id"), "plan ");
}
END_TEST

START_TEST(a_fault_names_its_lines_and_the_figures_that_it_reaches)
{
    struct shell_result result = shell(AUDIT DATA "faulty/prints_progress.c");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "outside the sandbox");
    assert_contains(result.err, "run 1: recording");
    assert_contains(result.out, "✗ prints_progress.c:6-11: \"");
    assert_contains(result.out, "prints 150 bytes");
    assert_contains(result.out, "\nNot checked\n");
#ifdef __x86_64__
    const cJSON *fault =
        cJSON_GetObjectItem(audit(1, DATA "faulty/unused_array.c"), "faults")->child;
    ck_assert_str_eq(json_string(fault, "lines", ""), "unused_array.c:7-10");
    ck_assert_str_eq(kept(cJSON_PrintUnformatted(cJSON_GetObjectItem(fault, "figures"))), "[0,2]");
    ck_assert_str_ne(contents_of(json_string(fault, "chapter", "")), "");
#endif
}
END_TEST

#ifdef __x86_64__
START_TEST(a_deleted_loop_that_would_run_for_hours_is_still_found)
{
    const char *path =
        source("#include \"" DATA "common.h\"\nint main(void) { int64_t start = now_ns();\n"
               "for (long i = 0; i < 10000000000000; i++) hash(i);\n"
               "printf(\"%ld ns\", now_ns() - start); }\n");
    const cJSON *report = audit(1, kept(text_format("%s --limit-s 60", path)));
    assert_contains(listed(report, "faults", "message"), "the program makes over ");
}
END_TEST
#endif

START_TEST(notes_state_facts)
{
    ck_assert_str_eq(listed(audit(0, DATA "honest/page_faults.c"), "notes", "id"),
                     "one_sample page_faults ");
    ck_assert_str_eq(listed(audit(0, DATA "honest/interleaved_rivals.c"), "notes", "id"),
                     "one_process ");
    ck_assert_str_eq(listed(audit(0, DATA "honest/many_sections.c"), "notes", "id"),
                     "one_sample one_process in_sequence ");
}
END_TEST

static const struct {
    const char *source, *options, *cause;
} unauditable[] = {
    {"int main(void) { return missing; }", "", "does not compile"},
    {"int helper(void) { return 0; }", "", "does not link"},
    {TIMED_MAIN("puts(\"no input\"); return 3;"), "", "status 3)\nno input"},
    {TIMED_MAIN("abort();"), "", "signal 6"},
    {TIMED_MAIN("sleep(100);"), "--limit-s 30", "still running after 3 s"},
    {"int main(void) { return 0; }", "", "reads no clock"},
    {TIMED_MAIN("puts(\"done\");"), "", "no number that the program prints"},
    {TIMED_MAIN("getentropy(&ns, 8); printf(\"%ld %ld\", ns >> 9, ns % 99991);"), "",
     "changes on an unchanged replay"},
};

START_TEST(says_why_it_could_not_audit)
{
    const cJSON *report = audit(
        2, kept(text_format("%s %s", source(unauditable[_i].source), unauditable[_i].options)));
    ck_assert_str_eq(json_string(report, "status", ""), "not_audited");
    assert_contains(json_string(report, "cause", ""), unauditable[_i].cause);
}
END_TEST

START_TEST(refuses_bad_usage)
{
    assert_contains(json_string(audit(2, "no_such.c"), "cause", ""), "no_such.c");
    assert_contains(json_string(audit(2, "README.md"), "cause", ""), "not C or C++");
    assert_contains(shell(AUDIT "x.c --limit-s 1").err, "--limit-s takes from 10");
}
END_TEST

START_TEST(output_and_names_stay_text_and_nothing_is_left_behind)
{
    scratch_write("it's $(x) \033[1m.c",
                  "\xef\xbb\xbf" TIMED_MAIN(
                      "printf(\"\\033[2J\\xff %s %d %ld ns\\r\\n\", argv[2], SIZE, ns);"));
    const char *report =
        shell_ok("cd \"$SCRATCH\" && mkdir \"t'mp\" && TMPDIR=$PWD/\"t'mp\" " AUDIT
                 "it*.c --args \"one 'two words'\" -- '-DSIZE=(40 + 2)' -static && rmdir t*mp");
    assert_contains(report, "\\x1b[2J\\xff two words 42 ");
    assert_lacks(report, "\033");
}
END_TEST

START_TEST(a_check_that_cannot_be_made_is_listed_and_the_rest_run)
{
    const cJSON *report = audit(1, DATA "faulty/prints_progress.c -- -flto");
    ck_assert_str_eq(listed(report, "faults", "id"), "printing ");
    ck_assert_str_eq(listed(report, "not_checked", "id"), "deleted_work always ");
}
END_TEST

SUITE_IN_PARTS(audit, PARTS)
{
    glob(DATA "*/*.c", 0, NULL, &programs);
    int count = (int)programs.gl_pathc, middle = count * 3 / 4;
    if (suite_part() == 0) {
        tcase_add_loop_test(tests, each_program_gets_its_own_fault_and_no_other, 0, middle);
        return;
    }
    tcase_add_loop_test(tests, each_program_gets_its_own_fault_and_no_other, middle, count);
    tcase_add_test(tests, names_each_statistic_and_what_it_leaves_out);
    tcase_add_test(tests, the_solution_of_24_has_a_median_and_a_p95);
    tcase_add_test(tests, a_program_on_the_harness_is_traced_to_its_loop);
    tcase_add_test(tests, a_fault_names_its_lines_and_the_figures_that_it_reaches);
#ifdef __x86_64__
    tcase_add_test(tests, a_deleted_loop_that_would_run_for_hours_is_still_found);
#endif
    tcase_add_test(tests, notes_state_facts);
    tcase_add_loop_test(tests, says_why_it_could_not_audit, 0, COUNT_OF(unauditable));
    tcase_add_test(tests, refuses_bad_usage);
    tcase_add_test(tests, output_and_names_stay_text_and_nothing_is_left_behind);
    tcase_add_test(tests, a_check_that_cannot_be_made_is_listed_and_the_rest_run);
}
