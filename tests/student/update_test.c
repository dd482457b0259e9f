/* Bringing a folder from init, and a clone, up to date. */
#include "grader/commands/student/layout.h"
#include "tests/student/small_kit.h"
#include "tests/support/suite.h"

#include <unistd.h>

/* Gives the kit a new starter and a new header for both exercises. */
#define NEW_VERSION                                                                                \
    "for file in ../small*/grader/course/*/original/ex*; do echo '/* new */' >>\"$file\"; done "   \
    "&& "

START_TEST(headers_and_untouched_starters_are_refreshed_and_edits_are_kept)
{
    shell_ok(AT_WORK "solve 15 && printf '\\r\\n' >>$ex15 && cp $ex15 ../mine && "
                     "echo note >>book/24_benchmarking_honestly.md");
    assert_contains(shell_ok(AT_WORK NEW_VERSION "make check EX=15"), "Your ex15.h is stale");
    const char *out = shell_ok(AT_WORK "make update");
    assert_contains(out, "Refreshed exercises/15_median/ex15.h");
    assert_contains(out, "Refreshed exercises/24_benchmarking_honestly/ex24.c");
    assert_contains(out, "Kept 2 files");
    shell_ok(AT_WORK
             "cmp $ex15 ../mine && grep -x note book/24_* && test ! -e .benchlings/saved && "
             "diff -r exercises/24_* ../small*/grader/course/24_*/original");
    assert_lacks(shell_ok(AT_WORK "make check EX=15 && make update"), "ex15.h");
}
END_TEST

START_TEST(an_edited_header_is_saved_before_it_is_refreshed)
{
    shell_ok(AT_WORK "echo mine >${ex15%%c}h && make update");
    ck_assert_str_eq(shell_ok(AT_WORK "cat .benchlings/saved/15_median/1/ex15.h"), "mine\n");
    shell_ok(AT_WORK "diff -r exercises/15_* ../small*/grader/course/15_*/original");
}
END_TEST

START_TEST(what_no_longer_passes_is_listed)
{
    const char *out = shell_ok(
        AT_WORK "solve 15 && make check EX=15 && echo '#error new rule' "
                ">>\"$(echo ../small*/grader/course/15_*/original/ex15.h)\" && make update");
    assert_contains(out, "Exercise 15 passed before, and now scores 0");
}
END_TEST

START_TEST(a_released_folder_has_no_record_and_loses_only_its_spoilers)
{
    shell_ok(
        AT_WORK
        "rm .benchlings/laid_out.txt && echo mine >$ex15 && "
        "cp \"$KIT/tests/student/data/exercise_15_1.json\" exercises/15_median/exercise.json && "
        "echo mine >\"${ex24%%ex24.c}exercise.json\" && benchlings update");
    ck_assert_str_eq(shell_ok(AT_WORK "cat $ex15 exercises/*/exercise.json"), "mine\nmine\n");
}
END_TEST

/* Writing past the limit ends the command at its first large file, as a full disk would. */
START_TEST(an_update_that_is_cut_short_loses_nothing_and_can_be_finished)
{
    shell_ok(AT_WORK "echo mine >$ex15 && " NEW_VERSION "cp -R exercises ../before");
    ck_assert_int_eq(shell(AT_WORK "ulimit -f 1 && benchlings update").status, 2);
    shell_ok(AT_WORK "diff -r exercises ../before && make update && grep -F '/* new */' $ex24");
    ck_assert_str_eq(shell_ok(AT_WORK "cat $ex15"), "mine\n");
}
END_TEST

/* A clone whose student has edited a.c, behind a kit in which a.c and kit.c have both changed. */
static void make_clone(void)
{
    setenv("HOME", scratch_folder(), 1);
    shell_ok("set -e; cd \"$SCRATCH\"; git config --global user.name student\n"
             "git config --global user.email student@example.org; git init -q kit; cd kit\n"
             "mkdir exercises; echo old | tee kit.c exercises/a.c; git add .; git commit -m old\n"
             "git clone -q . ../clone; echo new | tee kit.c exercises/a.c; git commit -am new\n"
             "echo mine >../clone/exercises/a.c");
    ck_assert_int_eq(chdir(kept(text_format("%s/clone", scratch_folder()))), 0);
}

static const char *const students_habits[] = {
    "true",
    "git add exercises",
    "git commit -am work",
    "echo draft >exercises/a.c && git commit -am draft && echo mine >exercises/a.c",
    "git config merge.autostash true",
};

START_TEST(a_pull_never_writes_to_an_edited_starter)
{
    make_clone();
    shell_ok("%s", students_habits[_i]);
    struct error error = {0};
    bool moved = false;
    ck_assert_msg(pull_kit(&moved, &error), "%s", error.message);
    ck_assert(moved);
    ck_assert_str_eq(shell_ok("cat kit.c exercises/a.c && git stash list"), "new\nmine\n");
    ck_assert(pull_kit(&moved, &error) && !moved);
}
END_TEST

START_TEST(a_pull_that_would_lose_an_edit_to_the_kit_changes_nothing)
{
    make_clone();
    shell_ok("echo hack >kit.c; %s", _i ? "git commit -m hack kit.c" : "");
    const char *before = shell_ok("git rev-parse HEAD; git status -s; cat kit.c exercises/a.c");
    struct error error = {0};
    bool moved;
    ck_assert(freopen("/dev/null", "w", stderr) && !pull_kit(&moved, &error));
    assert_contains(error.message, "none of your files was changed");
    ck_assert_str_eq(shell_ok("git rev-parse HEAD; git status -s; cat kit.c exercises/a.c"),
                     before);
}
END_TEST

SUITE(student_update)
{
    tcase_add_checked_fixture(tests, small_kit_make, NULL);
    tcase_add_test(tests, headers_and_untouched_starters_are_refreshed_and_edits_are_kept);
    tcase_add_test(tests, an_edited_header_is_saved_before_it_is_refreshed);
    tcase_add_test(tests, what_no_longer_passes_is_listed);
    tcase_add_test(tests, a_released_folder_has_no_record_and_loses_only_its_spoilers);
    tcase_add_test(tests, an_update_that_is_cut_short_loses_nothing_and_can_be_finished);
    tcase_add_loop_test(tests, a_pull_never_writes_to_an_edited_starter, 0,
                        COUNT_OF(students_habits));
    tcase_add_loop_test(tests, a_pull_that_would_lose_an_edit_to_the_kit_changes_nothing, 0, 2);
}
