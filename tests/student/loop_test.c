/* The commands around check, through the make targets that students use. */
#include "grader/base/base.h"
#include "tests/student/small_kit.h"
#include "tests/support/suite.h"

START_TEST(list_follows_the_files)
{
    assert_contains(shell_ok(AT_WORK "make list"), "░░░░  0 of 2 solved\nNext: make check EX=15");
    const char *half = shell_ok(AT_WORK "solve 15 && rm $ex24 && make list");
    assert_contains(half, "█░░░░░░░░░░░░░░░░  1 of 2 solved");
    assert_contains(half, "ex24.c is missing");
    const char *broken = shell_ok(AT_WORK "echo oops >>$ex15 && make list");
    assert_contains(broken, "0/100  does not compile");
    assert_contains(broken, "0 of 2 solved");
}
END_TEST

START_TEST(check_all_succeeds_only_with_full_marks_and_trusts_nothing_stored)
{
    ck_assert_int_eq(shell(AT_WORK "solve 15 && benchlings check-all").status, 1);
    assert_contains(shell_ok(AT_WORK "solve 24 && make check-all"), "2 of 2 solved");
    ck_assert_int_eq(shell(AT_WORK "benchlings check-all --cc absent").status, 2);
}
END_TEST

START_TEST(hints_come_one_at_a_time_and_then_together)
{
    const char *first = shell_ok(AT_WORK "make hint EX=24");
    assert_contains(first, "Hint 1 of ");
    assert_lacks(first, "Hint 2");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "Hint 2 of ");
    assert_contains(
        shell_ok(AT_WORK
                 "for i in $(seq 40); do benchlings hint 24 | grep 'the last hint' && break; done"),
        "That was the last hint");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "Those are all the hints");
    assert_contains(shell_ok(AT_WORK "make hint EX=24 ALL=1"), "make solution");
    assert_contains(shell_ok(AT_WORK "solve 15 && make hint EX=15"), "you need no hint");
}
END_TEST

/* Replaces an exercise's exercise.json, keeping only the fields given here. */
static void describe_exercise(int number, const char *fields)
{
    scratch_write(
        "exercise.json",
        kept(text_format("{\"format\": 1, \"title\": \"T\", \"chapter\": \"C\", %s}", fields)));
    shell_ok(AT_WORK "cp ../exercise.json ../small*/grader/course/%d_*/", number);
}

START_TEST(no_hint_is_about_a_check_that_passes)
{
    describe_exercise(24,
                      "\"part\": \"P\", \"hints\": [{\"check\": \"median\", \"text\": \"first\"}, "
                      "{\"check\": \"p95\", \"text\": \"second\"}]");
    const char *out = shell_ok(AT_WORK "solve 24 && sed -i 's/\\<95\\>/90/g' $ex24 && "
                                       "make hint EX=24 && make hint EX=24 && make hint EX=24");
    assert_contains(out, "about the check \"p95\"");
    assert_lacks(out, "median");
}
END_TEST

START_TEST(hints_go_in_the_order_of_the_report)
{
    describe_exercise(
        24, "\"part\": \"P\", \"hints\": [{\"check\": \"isolation\", \"text\": \"late\"}, "
            "{\"check\": \"median\", \"text\": \"early\"}]");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "early");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "late");
}
END_TEST

START_TEST(a_bare_hint_is_about_the_exercise_last_checked)
{
    assert_contains(shell_ok(AT_WORK "make hint"), "for exercise 15");
    assert_contains(shell_ok(AT_WORK "make check EX=24 >/dev/null; make hint"), "for exercise 24");
}
END_TEST

START_TEST(a_file_is_honoured_or_refused)
{
    shell_ok(AT_WORK "cp \"$KIT\"/solutions/24_*/ex24.c .");
    assert_contains(shell_ok(AT_WORK "make hint FILE=ex24.c"), "Exercise 24 passes");
    assert_contains(shell_ok(AT_WORK "make list"), "0 of 2 solved");
    static const char *const refusing[] = {"watch",    "list",   "check-all", "reset",
                                           "solution", "submit", "doctor",    "update"};
    for (size_t i = 0; i < COUNT_OF(refusing); i++)
        assert_contains(shell(AT_WORK "make %s EX=24 FILE=ex24.c", refusing[i]).err,
                        "has no option --file");
}
END_TEST

START_TEST(makes_last_line_is_explained_only_for_a_short_score)
{
    struct shell_result short_score = shell(AT_WORK "make check EX=24");
    ck_assert_int_eq(short_score.status, 2);
    assert_contains(short_score.err, "not yet full marks");
    assert_lacks(shell(AT_WORK "make check EX=99").err, "The kit is fine");
}
END_TEST

START_TEST(passing_24_first_ends_the_short_track)
{
    const char *first = shell_ok(AT_WORK "solve 24 && make check EX=24");
    assert_contains(first, "book/your_own_benchmark.md");
    assert_contains(first, "make check EX=15");
    assert_lacks(shell_ok(AT_WORK "solve 15 && make check EX=15 && make check EX=24"),
                 "short track");
}
END_TEST

START_TEST(work_that_adds_nothing_to_the_starter_is_told_that_it_counts_0)
{
    const char *named =
        shell("cd \"$SCRATCH\" && cp \"$KIT\"/grader/course/01_*/original/ex01.c . && "
              "echo '/* mine */' >>ex01.c && \"$BENCHLINGS\" check --file ex01.c")
            .out;
    assert_contains(named, "25/100");
    assert_contains(named, "In a class this counts 0");
    assert_lacks(
        shell(AT_WORK "solve 24 && sed -i 's/\\<95\\>/90/g' $ex24 && make check EX=24").out,
        "counts 0");
}
END_TEST

START_TEST(an_exercise_may_have_one_hint_or_none)
{
    describe_exercise(24,
                      "\"part\": \"P\", \"hints\": [{\"check\": \"sink\", \"text\": \"only\"}]");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "Hint 1 of 1");
    describe_exercise(24, "\"part\": \"P\"");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "There are no hints");
}
END_TEST

START_TEST(a_kit_without_solutions_never_suggests_one)
{
    const char *out = shell_ok(
        AT_WORK "solve 15 && rm ../small*/solutions && make hint EX=24 ALL=1 && make check EX=15");
    assert_contains(out, "Solved.");
    assert_lacks(out, "make solution");
}
END_TEST

START_TEST(a_stored_pass_ends_when_the_checks_change)
{
    assert_contains(shell_ok(AT_WORK "solve 15 && make list"), "1 of 2 solved");
    assert_contains(shell_ok(AT_WORK
                             "echo '#error new rule' >>\"$(echo "
                             "../small*/grader/course/15_*/original/ex15.h)\" && make list"),
                    "0 of 2 solved");
}
END_TEST

START_TEST(a_lab_never_stands_in_the_way)
{
    describe_exercise(15, "\"part\": \"P\", \"lab\": true, \"debrief\": \"What it hid.\"");
    const char *list = shell_ok(AT_WORK "make list");
    assert_contains(list, "lab: median");
    assert_contains(list, "0 of 1 solved, and 0 of 1 lab\nNext: make check EX=24");
    assert_lacks(shell(AT_WORK "make check EX=15").out, "What it hid.");
    assert_contains(shell_ok(AT_WORK "solve 24 && make check-all"), "Next: make check EX=15");
    assert_contains(shell_ok(AT_WORK "solve 15 && make check"), "solved all 2");
    assert_contains(shell_ok(AT_WORK "make check EX=15"), "What it hid.");
    assert_contains(shell_ok(AT_WORK "rm -r exercises/15_* && make check-all"), "not here");
}
END_TEST

START_TEST(progress_from_the_first_release_keeps_what_was_earned)
{
    shell_ok(AT_WORK "cp \"$KIT/tests/student/data/progress_1.json\" .benchlings/progress.json");
    assert_contains(shell_ok(AT_WORK "make solution EX=15"), "double median(");
    describe_exercise(24, "\"part\": \"P\", \"hints\": [{\"check\": \"sink\", \"text\": \"seen\"}, "
                          "{\"check\": \"sink\", \"text\": \"new\"}]");
    assert_contains(shell_ok(AT_WORK "make hint EX=24"), "Hint 2 of 2");
}
END_TEST

START_TEST(reset_keeps_every_version_and_says_where)
{
    assert_contains(shell_ok(AT_WORK "make reset EX=15"), "already the starter");
    assert_contains(shell_ok(AT_WORK "echo one >$ex15 && make reset EX=15"),
                    ".benchlings/saved/15_median/1/ex15.c");
    shell_ok(AT_WORK "echo two >$ex15 && echo rule >${ex15%%c}h && make reset EX=15");
    ck_assert_str_eq(shell_ok(AT_WORK "cd .benchlings/saved/15_* && cat */ex15.c */ex15.h"),
                     "one\ntwo\nrule\n");
    shell_ok(AT_WORK "diff -r exercises/15_* \"$KIT\"/grader/course/15_*/original && "
                     "rm -r exercises && make reset EX=15 && test -f $ex15");
}
END_TEST

START_TEST(reset_changes_nothing_if_it_cannot_save_a_copy)
{
    struct shell_result result =
        shell(AT_WORK "echo mine >$ex15 && : >.benchlings/saved && benchlings reset 15");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(shell_ok(AT_WORK "cat $ex15"), "mine\n");
}
END_TEST

START_TEST(a_solution_is_earned_or_asked_for)
{
    const char *solution = shell_ok("cat \"$KIT\"/solutions/15_*/ex15.c");
    struct shell_result early = shell(AT_WORK "benchlings solution 15");
    ck_assert_int_eq(early.status, 1);
    ck_assert_str_eq(early.out, "");
    ck_assert_str_eq(shell_ok(AT_WORK "make solution EX=15 REVEAL=1"), solution);
    ck_assert_str_eq(shell_ok(AT_WORK "solve 15 && make solution EX=15"), solution);
    ck_assert_str_eq(shell_ok(AT_WORK "echo oops >$ex15 && make solution EX=15"), solution);
    assert_contains(shell(AT_WORK "rm ../small*/solutions && benchlings solution 15").err,
                    "without solutions");
}
END_TEST

/* The first save is an editor's rename. The second is written in place and keeps the old time. */
START_TEST(watch_regrades_on_save_and_moves_on)
{
    const char *out = shell_ok(
        AT_WORK "await() { for i in $(seq 2400); do\n"
                "  [ \"$(grep -c \"$1\" log)\" -ge $2 ] && return; sleep 0.05; done; false; }\n"
                ": >log; timeout 600 benchlings watch >log & watcher=$!\n"
                "await 'Watching ex15' 1 && mv $ex15 backup && echo oops >new && mv new $ex15 &&\n"
                "await oops 1 && touch -r $ex15 stamp && solve 15 && touch -r stamp $ex15 &&\n"
                "await 'Watching ex24' 1 && solve 24 || kill $watcher\n"
                "wait $watcher && cat log");
    assert_contains(out, "edit exercises/24_");
    assert_contains(out, "solved all 2");
    assert_lacks(out, "\033");
}
END_TEST

START_TEST(submit_packs_the_edited_files_and_they_grade_the_same)
{
    assert_contains(shell_ok(AT_WORK "solve 15 && make submit"), "100/100");
    assert_contains(
        shell_ok(AT_WORK "benchlings autograde autolab submission.zip --ex 15,24 | tail -n 1"),
        "{\"scores\": {\"ex15\": 100, \"ex24\": 0}}");
    assert_contains(shell_ok(AT_WORK "make submit EX=15,24 OUT='a b.tar.gz'"), "still the starter");
    ck_assert_str_eq(shell_ok(AT_WORK "tar -xvf 'a b.tar.gz' && cmp ex15.c $ex15"),
                     "ex15.c\nex24.c\n");
    ck_assert_int_eq(
        shell(AT_WORK "printf '\\377\\376i\\0' >$ex24 && make submit OUT=b.zip").status, 2);
    shell_ok(AT_WORK "test ! -e b.zip");
}
END_TEST

START_TEST(init_again_fills_gaps_and_replaces_nothing)
{
    assert_contains(shell_ok(AT_WORK "echo mine >$ex15 && rm $ex24 && benchlings init ."),
                    "Added 1 missing file ");
    ck_assert_str_eq(shell_ok(AT_WORK "test -f $ex24 && cat $ex15"), "mine\n");
}
END_TEST

SUITE(student_loop)
{
    tcase_add_checked_fixture(tests, small_kit_make, NULL);
    tcase_add_test(tests, list_follows_the_files);
    tcase_add_test(tests, check_all_succeeds_only_with_full_marks_and_trusts_nothing_stored);
    tcase_add_test(tests, hints_come_one_at_a_time_and_then_together);
    tcase_add_test(tests, no_hint_is_about_a_check_that_passes);
    tcase_add_test(tests, hints_go_in_the_order_of_the_report);
    tcase_add_test(tests, a_bare_hint_is_about_the_exercise_last_checked);
    tcase_add_test(tests, a_file_is_honoured_or_refused);
    tcase_add_test(tests, makes_last_line_is_explained_only_for_a_short_score);
    tcase_add_test(tests, passing_24_first_ends_the_short_track);
    tcase_add_test(tests, work_that_adds_nothing_to_the_starter_is_told_that_it_counts_0);
    tcase_add_test(tests, an_exercise_may_have_one_hint_or_none);
    tcase_add_test(tests, a_kit_without_solutions_never_suggests_one);
    tcase_add_test(tests, a_stored_pass_ends_when_the_checks_change);
    tcase_add_test(tests, a_lab_never_stands_in_the_way);
    tcase_add_test(tests, progress_from_the_first_release_keeps_what_was_earned);
    tcase_add_test(tests, reset_keeps_every_version_and_says_where);
    tcase_add_test(tests, reset_changes_nothing_if_it_cannot_save_a_copy);
    tcase_add_test(tests, a_solution_is_earned_or_asked_for);
    tcase_add_test(tests, watch_regrades_on_save_and_moves_on);
    tcase_add_test(tests, submit_packs_the_edited_files_and_they_grade_the_same);
    tcase_add_test(tests, init_again_fills_gaps_and_replaces_nothing);
}
