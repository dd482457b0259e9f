/* `benchlings run` works for every exercise, and ends by explaining itself. What a busy machine
 * could upset is never judged here. Counts and generated data are, through the run's ending. */
#include "grader/engine/catalog.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <regex.h>

static const char heading[] = "\nWhat to expect from right code";

static struct error catalog_error;

/* The ending as one line, so that it does not matter where the sentences were wrapped. */
static const char *ending_of(const char *out)
{
    assert_contains(out, heading);
    char *ending = strdup(strstr(out, heading)), *end = ending;
    for (const char *at = ending; *at; at++)
        if (!strchr(" \n", *at))
            *end++ = *at;
        else if (end > ending && end[-1] != ' ')
            *end++ = ' ';
    *end = '\0';
    return kept(ending);
}

static bool matches(const char *text, const char *pattern)
{
    regex_t regex;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

/* Runs an exercise on its solution, as changed by a script for sed. */
static const char *run_solution(int number, const char *edit)
{
    const struct exercise *exercise = catalog_by_number(number);
    ck_assert_ptr_nonnull(exercise);
    /* Labs 67 and 68 take many seconds unless they are told to be brief. */
    setenv("BUDGET_MS", "1000", 1);
    setenv("HARNESS", "--processes 2 --samples 3 --warmup-ms 1 --warmup-cap-ms 5", 1);
    return shell_ok("sed '%s' solutions/%s/%s > \"$SCRATCH/mine.c\" && "
                    "\"$BENCHLINGS\" run %d --file \"$SCRATCH/mine.c\"",
                    edit, exercise->folder, exercise->source_name, number);
}

START_TEST(the_catalog_loads)
{
    ck_assert_msg(kit_catalog.count >= 32, "%zu exercises: %s", kit_catalog.count,
                  catalog_error.message);
}
END_TEST

START_TEST(the_solution_shows_all_that_does_not_depend_on_load)
{
    int number = kit_catalog.exercises[_i].number;
    const char *out = run_solution(number, "");
    assert_contains(out, "Nothing here is graded.\n\n");
    ck_assert_msg(matches(strstr(out, "graded.\n\n"), "\n  [^\n]*[0-9]"), "no figure in:\n%s", out);
    ck_assert_msg(!matches(out, "[ -](nan|inf)[^a-z]"), "not a number in:\n%s", out);
    if (number > 32 && number < 60 && !strstr(out, heading))
        return; /* an instructor's run need not expect anything */
    const char *ending = ending_of(out);
    const char *miss = strstr(ending, "✗"), *timed = strstr(ending, "on a quiet machine:");
    ck_assert_msg(!miss || (timed && miss > timed), "the solution did not show it in:\n%s", out);
    assert_lacks(ending, "does not pass");
    assert_lacks(ending, "still the starter");
}
END_TEST

START_TEST(the_starter_is_named_as_the_cause)
{
    const char *ending = ending_of(shell_ok(
        "\"$BENCHLINGS\" run 18 --file grader/course/18_pooling_percentiles/original/ex18.c"));
    assert_contains(ending, "✗ not shown Your p95 is the true one");
    assert_contains(ending, "Why not: Your file is still the starter.");
    assert_lacks(ending, "not known");
    assert_lacks(ending, "busy"); /* generated data does not care */
}
END_TEST

START_TEST(a_file_that_fails_its_check_is_named_as_the_cause)
{
    const char *ending = ending_of(run_solution(6, "s/sink = sum;//"));
    assert_contains(ending, "✗ not shown Every call really happens.");
    assert_contains(ending, "Why not: Your file does not pass its check yet.");
    assert_lacks(ending, "not known");
}
END_TEST

/* This file is right when it is graded, and loses the compiler's flags only in a live run. */
START_TEST(no_cause_is_made_up_for_a_file_that_passes)
{
    const char *ending = ending_of(
        run_solution(31, "/^void record_environment/,/^{/s/^{/{ if (seed == 12345678901234567890U) "
                         "compiler_flags = \"none\";/"));
    assert_contains(ending, "Why not: Your file passes its check. The cause is not known.");
}
END_TEST

START_TEST(a_run_that_is_cut_short_still_says_what_to_expect)
{
    const char *path = scratch_write(
        "killed.c", "#include \"ex22.h\"\n#include <signal.h>\n"
                    "void run_guarded(const case_fn *c, size_t n, unsigned s, struct outcome *o)\n"
                    "{ raise(SIGKILL); }\n");
    struct shell_result run = shell("\"$BENCHLINGS\" run 22 --file %s", path);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.out, "ended by signal 9");
    assert_contains(ending_of(run.out), "✗ not shown The verdicts are ok, failed with 3");
}
END_TEST

/* As an instructor's run may, this one never calls live_expect. */
START_TEST(a_run_that_expects_nothing_has_no_ending)
{
    const char *out = run_solution(7, "s/uint64_t start_ns = now();/& __builtin_exit(0);/");
    assert_contains(out, "remainders by 1024");
    assert_lacks(out, heading);
}
END_TEST

/* More load can only make this truer. Three loops share the one processor that the run may use. */
START_TEST(a_busy_machine_is_noticed)
{
    const char *out =
        shell_ok("taskset -c \"$(taskset -cp $$ | sed 's/.*[^0-9]//')\" sh -c '"
                 "for i in 1 2 3; do (while kill -0 $$; do :; done) >/dev/null 2>&1 & done; "
                 "\"$BENCHLINGS\" run 6 --file solutions/06_dead_code/ex06.c'");
    assert_contains(ending_of(out), "This machine is busy: ");
}
END_TEST

SUITE(live)
{
    catalog_load(&catalog_error);
    tcase_add_test(tests, the_catalog_loads);
    tcase_add_loop_test(tests, the_solution_shows_all_that_does_not_depend_on_load, 0,
                        (int)kit_catalog.count);
    tcase_add_test(tests, the_starter_is_named_as_the_cause);
    tcase_add_test(tests, a_file_that_fails_its_check_is_named_as_the_cause);
    tcase_add_test(tests, no_cause_is_made_up_for_a_file_that_passes);
    tcase_add_test(tests, a_run_that_is_cut_short_still_says_what_to_expect);
    tcase_add_test(tests, a_run_that_expects_nothing_has_no_ending);
    tcase_add_test(tests, a_busy_machine_is_noticed);
}
