/* benchlings check, and the progress that it keeps. */
#include "grader/base/base.h"
#include "tests/student/small_kit.h"
#include "tests/support/suite.h"

START_TEST(a_failure_points_to_a_hint_and_a_pass_to_the_next_exercise)
{
    struct shell_result starter = shell(AT_WORK "benchlings check");
    ck_assert_int_eq(starter.status, 1);
    assert_contains(starter.out, "Exercise 15");
    assert_contains(starter.out, "\nNext: make hint EX=15\n");
    assert_lacks(starter.out, "\033");
    assert_contains(shell_ok(AT_WORK "solve 15 && make check EX=median"), "make check EX=24");
    assert_contains(shell_ok(AT_WORK "solve 24 && cd exercises/15_* && benchlings check 024"),
                    "solved all 2");
    assert_contains(shell_ok(AT_WORK "benchlings check"), "solved all 2");
}
END_TEST

START_TEST(a_given_file_leaves_progress_alone_and_json_stands_alone)
{
    const char *out =
        shell_ok(AT_WORK "cp \"$KIT\"/solutions/15_*/ex15.c ../EX15.C && "
                         "benchlings check --file ../EX15.C --json --seed 18446744073709551615 && "
                         "test ! -e .benchlings/progress.json");
    ck_assert(out[0] == '{' && strcmp(strrchr(out, '}'), "}\n") == 0);
    assert_contains(out, "\"18446744073709551615\"");
}
END_TEST

static const struct {
    const char *line, *cause;
} refusals[] = {
    {"benchlings check 99", "no exercise \"99\""},
    {"benchlings check medain", "did you mean median (15)?"},
    {"benchlings check 15 --seed -1", "--seed takes a whole number"},
    {"benchlings check 15 --file absent.c", "absent.c: No such file"},
    {"benchlings check 15 --file book", "it is a folder"},
    {"benchlings check --file Makefile", "give the number too"},
    {"rm $ex15; benchlings check 15", "make reset EX=15"},
    {"printf '\\377\\376i\\0n\\0t\\0' >$ex15; benchlings check", "UTF-16"},
    {"printf '\\0i\\0n\\0t' >$ex15; benchlings check", "UTF-16"},
    {"head -c 1048577 /dev/zero >$ex15; benchlings check", "larger than the limit"},
    {"cd /; benchlings check 15", "benchlings init"},
    {"make reset", "say which exercise"},
    {"benchlings submit", "nothing to submit"},
    {"benchlings init book", "has other files in it"},
};

START_TEST(bad_input_is_refused_with_its_cause)
{
    struct shell_result result = shell(AT_WORK "%s", refusals[_i].line);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, refusals[_i].cause);
}
END_TEST

START_TEST(a_fault_of_ours_is_no_grade_and_keeps_the_stored_one)
{
    struct shell_result result = shell(AT_WORK "solve 15 && benchlings check 15 >/dev/null && "
                                               "benchlings check 15 --cc absent");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "not graded");
    assert_contains(shell_ok(AT_WORK "benchlings list"), "1 of 2 solved");
}
END_TEST

START_TEST(unwritable_progress_does_not_spoil_a_grade)
{
    struct shell_result result =
        shell(AT_WORK "solve 15 && rm -r .benchlings && : >.benchlings && benchlings check 15");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "progress was not saved");
}
END_TEST

static const char *const damage[] = {"", "{\"format\": 1, \"exerc", "{\"format\": 1}"};

START_TEST(damaged_progress_is_rebuilt_from_the_files)
{
    scratch_write("my work/.benchlings/progress.json", damage[_i]);
    struct shell_result first = shell(AT_WORK "solve 15 && benchlings list");
    assert_contains(first.err, "damaged");
    assert_contains(first.out, "1 of 2 solved");
    struct shell_result second = shell(AT_WORK "CC=absent benchlings list");
    ck_assert_str_eq(second.err, "");
    ck_assert_str_eq(second.out, first.out);
}
END_TEST

START_TEST(progress_from_a_later_version_is_kept)
{
    const char *path = scratch_write("my work/.benchlings/progress.json", "{\"format\": 2}");
    assert_contains(shell_ok(AT_WORK "solve 15 && benchlings list"), "1 of 2 solved");
    ck_assert_str_eq(contents_of(path), "{\"format\": 2}");
}
END_TEST

SUITE(student_check)
{
    tcase_add_checked_fixture(tests, small_kit_make, NULL);
    tcase_add_test(tests, a_failure_points_to_a_hint_and_a_pass_to_the_next_exercise);
    tcase_add_test(tests, a_given_file_leaves_progress_alone_and_json_stands_alone);
    tcase_add_loop_test(tests, bad_input_is_refused_with_its_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, a_fault_of_ours_is_no_grade_and_keeps_the_stored_one);
    tcase_add_test(tests, unwritable_progress_does_not_spoil_a_grade);
    tcase_add_loop_test(tests, damaged_progress_is_rebuilt_from_the_files, 0, COUNT_OF(damage));
    tcase_add_test(tests, progress_from_a_later_version_is_kept);
}
