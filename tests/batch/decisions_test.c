/* Decisions: whose they are, how long they last, and what happens when they meet. */
#include "grader/class/keep.h"
#include "tests/batch/class.h"

static void ann_and_bo(void)
{
    sh("good in/ashann_1_501_ex15.c");
    canvas("\"Ash, Ann\",1,aash,A,\n\"Birch, Bo\",2,bbirch,A,");
}

START_TEST(a_forgotten_decision_stays_in_force_until_it_is_withdrawn)
{
    ann_and_bo();
    scratch_write("d.csv", "id,mark,comment\n1,0,misconduct\n");
    graded("--decisions d.csv");
    assert_contains(graded(""), "d.csv, row 2, for 1: mark 0, comment misconduct");
    assert_marks("0|");
    scratch_write("d.csv", "id,comment\n1,see me\n");
    graded("--decisions d.csv");
    assert_marks("0|");
    scratch_write("w.csv", "id,mark\n1,Withdraw\n");
    graded("--decisions w.csv");
    assert_marks("100|");
    assert_lacks(result("feedback/ashann_1.html"), "misconduct");
}
END_TEST

START_TEST(a_withdrawal_holds_in_any_order_of_files)
{
    ann_and_bo();
    scratch_write("a.csv", "student,excused\nAnn Ash,withdraw\n");
    scratch_write("b.csv", "id,excused\n1,yes\n2,yes\n");
    graded("--decisions a.csv --decisions b.csv");
    assert_marks("100|EX");
}
END_TEST

START_TEST(an_edited_row_takes_its_own_place)
{
    ann_and_bo();
    static const char *const values[] = {"50", "60", "50"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        scratch_write("d.csv", keepf("id,mark\n1,%s\n", values[i]));
        graded("--decisions d.csv");
        assert_marks(keepf("%s|", values[i]));
    }
}
END_TEST

START_TEST(a_results_folder_refuses_another_assignment)
{
    ann_and_bo();
    graded("");
    assert_contains(refused("--ex 16"), "belongs to the assignment ex15#7, and this is ex16#7");
    sh("sed -i 's/Lab (7)/Resit (8)/' e.csv");
    assert_contains(refused(""), "this is ex15#8");
    assert_marks("100|");
    graded("--ex 15,16 --assignment 'ex15#7'");
    assert_marks("50|");
}
END_TEST

START_TEST(last_weeks_decisions_do_not_reach_this_week)
{
    ann_and_bo();
    sh("good in/mystery/ex15.c");
    scratch_write("typed.csv",
                  "id,mark,excused,comment\n1,0,,copied week 1\n2,,yes,ill in week 1\n");
    graded("--decisions typed.csv");
    assert_marks("0|EX");
    answer("copied.csv", "mystery", ",2,,,,,");
    sh("rm -r out");
    assert_contains(graded("--ex 15,16 --decisions typed.csv --decisions copied.csv"),
                    "copied.csv has rows for ex15#7, which are not used");
    assert_marks("|");
    assert_asks(3, "was first given for ex15#7; it said excused, comment ill in week 1");
    assert_lacks(uploads(), "week 1");
    answer("a.csv", "copied week 1", ",,,0,,,");
    graded("--ex 15,16 --decisions typed.csv --decisions a.csv");
    assert_marks("50|");
}
END_TEST

START_TEST(a_course_file_that_held_rulings_cannot_be_forgotten)
{
    ann_and_bo();
    course("'overrides': [{'student': 'aash', 'score': 0, 'reason': 'misconduct'}]");
    graded("");
    sh("rm c.json");
    assert_contains(refused(""), "give it again with --course");
    course("'best': 1");
    graded("");
    assert_marks("100|");
}
END_TEST

START_TEST(two_adjustments_are_a_question_and_never_a_sum)
{
    ann_and_bo();
    scratch_write("a.csv", "id,adjust,comment\n1,-5,style\n");
    scratch_write("b.csv", "id,adjust,comment\n1,-10,style\n");
    sh("cp a.csv same.csv");
    graded("--decisions a.csv --decisions same.csv");
    assert_marks("95|");
    graded("--decisions a.csv --decisions b.csv");
    assert_asks(1, "a.csv, row 2 says -5 for style, and b.csv, row 2 says -10 for style");
    assert_marks("|");
    answer("c.csv", "never added", ",,,-7,,,");
    graded("--decisions c.csv --decisions a.csv --decisions b.csv");
    assert_marks("93|");
    scratch_write("d.csv", "id,adjust\n1,2\n");
    graded("--decisions d.csv");
    assert_asks(1, "says -7, and d.csv, row 2 says 2");
}
END_TEST

START_TEST(two_marks_are_a_question)
{
    ann_and_bo();
    scratch_write("1.csv", "id,mark\n1,50\n");
    scratch_write("2.csv", "Student;Mark;Excused\naash;60,5;\nBo Birch;;yes\n");
    graded("--decisions 1.csv --decisions 2.csv");
    assert_asks(1, "1.csv, row 2 says 50, and 2.csv, row 2 says 60.5");
    assert_marks("|EX");
}
END_TEST

START_TEST(two_owners_are_a_question)
{
    ann_and_bo();
    sh("rm in/*; good in/mystery/ex15.c");
    scratch_write("1.csv", "student,belongs_to,comment\nmystery,1,for Ann alone\nmystery,aash,\n");
    scratch_write("2.csv", "student,belongs_to\nmystery,2\n");
    graded("--decisions 1.csv --decisions 2.csv");
    answer("3.csv", "two rows disagree", ",2,,,,,");
    graded("--decisions 3.csv");
    assert_marks("|100");
    assert_lacks(result("feedback/Birch__Bo_2.html"), "for Ann alone");
}
END_TEST

START_TEST(a_reopened_row_shows_all_that_it_had_said)
{
    sh("poor in/mystery/ex15.c");
    canvas("\"Ash, Ann\",1,aash,A,");
    graded("");
    answer("a1.csv", "mystery", ",1,,-10,,,by email");
    graded("--decisions a1.csv");
    assert_marks("15");
    sh("good in/mystery/ex15.c");
    graded("--decisions a1.csv");
    assert_asks(1, "a1.csv, row 2 said belongs_to 1, adjust -10, comment by email");
    answer("a2.csv", "mystery,", ",yes,,,,,");
    graded("--decisions a1.csv --decisions a2.csv");
    assert_asks(1, "adjust -10");
    answer("a3.csv", "adjust -10", ",,,-10,,,");
    graded("--decisions a3.csv");
    assert_marks("90");
}
END_TEST

START_TEST(an_override_is_asked_again_after_a_new_hand_in)
{
    sh("good in/a/ex15.c");
    course("'extensions': [{'student': 'b', 'due': '2026-03-09'}],"
           "'overrides': [{'student': 'a', 'exercise': 15, 'score': 85, 'reason': 'viva'}]");
    assert_contains(graded(""), "nobody in the input is \"b\"");
    assert_contains(result("grades.csv"), "\na,,85,85,,ex15 set to 85: viva\n");
    sh("poor in/a/ex15.c");
    graded("");
    graded("");
    answer("a.csv", "changed since c.json said mark 85", ",,,0,,,");
    graded("--decisions a.csv");
    assert_contains(result("grades.csv"), "\na,,25,25,,\n");
}
END_TEST

START_TEST(answers_in_questions_csv_itself_are_kept)
{
    sh("good in/a/x/ex15.c; poor in/a/y/ex15.c");
    graded("");
    answer("out/questions.csv", "ambiguous", "x/ex15.c,,,,,,");
    assert_contains(graded("--decisions out/questions.csv"), "had answers in it");
    graded("--decisions out/questions.csv");
    assert_contains(result("grades.csv"), "\na,,100,100,,\"ex15: graded x/ex15.c");
    assert_contains(sh("[ ! -e out/questions ]; cat out/answers-*.csv"), ",x/ex15.c,");
    sh("echo 'int more;' >> in/a/x/ex15.c");
    graded("");
    assert_asks(2, "said use_file x/ex15.c");
}
END_TEST

START_TEST(the_scale_of_a_total_is_stated)
{
    ann_and_bo();
    sh("echo x > in/birchbo_2_502_lab.pdf");
    graded("--ex 15-16");
    answer("a.csv", "the total, which is out of 200", ",,90%,,,,");
    graded("--ex 15-16 --decisions a.csv");
    assert_marks("50|90");
    assert_contains(result("grades.csv"), "total set to 180 of 200");
}
END_TEST

START_TEST(a_mark_may_have_three_decimals)
{
    ann_and_bo();
    scratch_write("a.csv", "id,exercise,mark\n1,15,85.125\n2,,\"70,375\"\n");
    graded("--decisions a.csv");
    assert_marks("85.13|70.38");
}
END_TEST

static const struct {
    const char *rows, *complaint;
} slips[] = {
    {"student,adjust\nzed,5\n", "a.csv, row 2: nobody is \"zed\""},
    {"student,TA,Points,comment\naash,Jo,-5,style\n", "row 2: the column \"points\" is not read"},
    {"id,mark\n1.23457E+11,5\n", "a spreadsheet has turned an id into 1.23457E+11"},
    {"id,mark\n1,101\n", "above the possible 100"},
    {"id,mark\n1,1.250\n", "not \"1.250\""},
    {"id,excused\n1,perhaps\n", "excused must be yes or empty"},
    {"student,id,mark\nBo Birch,1,5\n", "nobody is \"Bo Birch (1)\""},
};

START_TEST(a_row_that_is_not_understood_stops_the_run)
{
    ann_and_bo();
    scratch_write("a.csv", slips[_i].rows);
    assert_contains(refused("--decisions a.csv"), slips[_i].complaint);
    sh("[ ! -e out/grades.csv ]");
}
END_TEST

SUITE(batch_decisions)
{
    tcase_add_test(tests, a_forgotten_decision_stays_in_force_until_it_is_withdrawn);
    tcase_add_test(tests, a_withdrawal_holds_in_any_order_of_files);
    tcase_add_test(tests, an_edited_row_takes_its_own_place);
    tcase_add_test(tests, a_results_folder_refuses_another_assignment);
    tcase_add_test(tests, last_weeks_decisions_do_not_reach_this_week);
    tcase_add_test(tests, a_course_file_that_held_rulings_cannot_be_forgotten);
    tcase_add_test(tests, two_adjustments_are_a_question_and_never_a_sum);
    tcase_add_test(tests, two_marks_are_a_question);
    tcase_add_test(tests, two_owners_are_a_question);
    tcase_add_test(tests, a_reopened_row_shows_all_that_it_had_said);
    tcase_add_test(tests, an_override_is_asked_again_after_a_new_hand_in);
    tcase_add_test(tests, answers_in_questions_csv_itself_are_kept);
    tcase_add_test(tests, the_scale_of_a_total_is_stated);
    tcase_add_test(tests, a_mark_may_have_three_decimals);
    tcase_add_loop_test(tests, a_row_that_is_not_understood_stops_the_run, 0, COUNT_OF(slips));
}
