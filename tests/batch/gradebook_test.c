/* Filling in exports as people really save them, and what their cells mean. */
#include "grader/class/keep.h"
#include "tests/batch/class.h"

#define CANVAS "good in/a_11_1_ex15.c; poor in/b_12_2_ex15.c; good in/c_13_3_ex15.c"
#define MOODLE                                                                                     \
    "good in/A_11_assignsubmission_file_/ex15.c; poor in/B_12_assignsubmission_file_/ex15.c"
#define BLACKBOARD "good 'in/Lab 3_a_attempt_2026-03-01-10-00-00_ex15.c'"

static const struct {
    const char *class, *options, *export, *filled;
} exports[] = {
    {CANVAS, "",
     "Student,ID,Section,Lab (7),Final\n,,,Manual Posting,\n  Points Possible,,,20.00,(read only)\n"
     "\"A, -\",11,=x,,1\n\"B \"\"b\"\"\",12,S,3,\nD,14,S,9,\n",
     "Student,ID,Section,Lab (7),Final\n,,,Manual Posting,\n  Points Possible,,,20.00,(read only)\n"
     "\"A, -\",11,=x,20,1\n\"B \"\"b\"\"\",12,S,5,\nD,14,S,9,\n"},
    {CANVAS, "",
     "\ufeffSpring term\r\n\r\nSTUDENT; id ;Lab "
     "(7)\r\nPoints\u00a0Possible;;6,00\r\n\r\nB;12.0\r\n",
     "\ufeffSpring term\r\n\r\nSTUDENT; id ;Lab "
     "(7)\r\nPoints\u00a0Possible;;6,00\r\n\r\nB;12.0;1,5\r\n"},
    {CANVAS, "--column 'lab 2' --points 10", "Student\tID\tLab 1 (6)\tLab 2 (7)\nA\t11\t1\t\n",
     "Student\tID\tLab 1 (6)\tLab 2 (7)\nA\t11\t1\t10\n"},
    {CANVAS, "--encoding windows-1252 --points 4", "Student,ID,Lab (7)\nA,11,\nRen\xe9,15,\n",
     "Student,ID,Lab (7)\nA,11,4\nRen\xe9,15,\n"},
    {MOODLE, "", "Identifier,Full name,Grade,Maximum Grade\nParticipant 12,B,,50.00\n",
     "Identifier,Full name,Grade,Maximum Grade\nParticipant 12,B,12.5,50.00\n"},
    {MOODLE, "--column Bewertung --points 5", "ID,Name,Bewertung\nTeilnehmer/in11,A,\n",
     "ID,Name,Bewertung\nTeilnehmer/in11,A,5\n"},
    {"good in/abc1/ex15.c", "--points 4", "Student,ID,SIS Login ID,Lab (7)\nA,11,abc1,\n",
     "Student,ID,SIS Login ID,Lab (7)\nA,11,abc1,4\n"},
    {BLACKBOARD, "", "Last Name,Username,Lab 3 [Total Pts: 20 Score] |4\nA,a,\n",
     "Last Name,Username,Lab 3 [Total Pts: 20 Score] |4\nA,a,20\n"},
    {BLACKBOARD, "", "Last Name,Username,Lab 3 [Total Pts: 20 Percentage] |4\nA,a,\n",
     "Last Name,Username,Lab 3 [Total Pts: 20 Percentage] |4\nA,a,100\n"},
};

START_TEST(fills_one_column_and_keeps_the_rest)
{
    sh(exports[_i].class);
    scratch_write("e.csv", exports[_i].export);
    graded(exports[_i].options);
    ck_assert_str_eq(result("gradebook.csv"), exports[_i].filled);
    if (_i == 0)
        ck_assert_str_eq(result("unmatched.txt"),
                         "c (13) handed in, but is not in the gradebook\n"
                         "D (14) is in the gradebook, but handed in nothing\n");
}
END_TEST

START_TEST(a_byte_order_mark_names_the_encoding)
{
    sh(CANVAS "; printf '\ufeffStudent\\tID\\tLab (7)\\nA\\t11\\t\\n\u0141uk\\t15\\t\\n' | iconv "
              "-f utf-8 -t utf-16le > e.csv");
    graded("--points 4 --encoding latin1");
    ck_assert_str_eq(sh("iconv -f utf-16 -t utf-8 out/gradebook.csv"),
                     "Student\tID\tLab (7)\nA\t11\t4\n\u0141uk\t15\t\n");
}
END_TEST

static const struct {
    const char *export, *options, *complaint;
} doubts[] = {
    {"Student,ID,Lab 1 (6),Lab 2 (7)\nA,11,,\n", "", "--column from \"Lab 1 (6)\", \"Lab 2 (7)\""},
    {"Student,ID,Lab (7)\nA,11,\n", "", "--points"},
    {"Student,ID,Lab (7)\nPoints Possible,,\"1,000\"\n", "", "\"1,000\""},
    {"Student,ID,Lab (7)\n\"A,11,\n", "", "never closed"},
    {"name,mark\na,1\n", "", "Student and ID"},
    {"Student,ID,Lab (7)\n\u0141uk,11,\nRen\xe9,12,\n", "", "row 3: a byte here is not UTF-8"},
    {"Student,ID,Lab (7)\nA,11,\n\xe9", "", "--encoding windows-1252"},
    {"Student,ID,Lab (7)\nA\x81,11,\n", "--encoding windows-1252", "row 2: a byte here is not"},
    {"Student,ID,Lab (7)\nA,11,\n", "--encoding klingon", "not \"klingon\""},
    {"Student,ID,Lab (7)\nA,1.23457E+11,\n", "--points 4", "row 2: a spreadsheet has turned an id"},
    {"Identifier,Grade,Scale\nParticipant 1,,\"Not yet\nCompetent\"\n", "--points 100",
     "labels of a scale"},
    {"ID,Bewertung,Skala\nTeilnehmer/in1,,\"Nein\nJa\"\n", "--column Bewertung --points 9",
     "labels of a scale"},
    {"Last Name,Username,Lab [Total Pts: 20 Letter] |4\nA,a,\n", "", "takes letters"},
    {"Last Name,Username,Lab [Total Pts: 20 Complete/Incomplete] |4\nA,a,\n", "", "takes letters"},
};

START_TEST(a_doubt_stops_the_run_before_grading)
{
    sh(CANVAS);
    scratch_write("e.csv", doubts[_i].export);
    assert_contains(refused(doubts[_i].options), doubts[_i].complaint);
    sh("[ ! -e out/grades.csv ]");
}
END_TEST

START_TEST(earlier_marks_are_listed_or_kept)
{
    sh(CANVAS);
    canvas("a,11,,A,EX\nb,12,,A,7");
    assert_contains(graded(""), "b (12): 7 -> 25");
    assert_marks("EX|25");
    graded("--keep-marks");
    assert_marks("EX|7");
    sh("rm e.csv");
    graded("");
    sh("[ ! -e out/gradebook.csv ]; [ ! -e out/replaced.csv ]");
}
END_TEST

START_TEST(canvass_na_is_neither_excused_nor_a_zero)
{
    sh("good in/anon_a1B2c_9001_ex15.c; poor in/b_12_2_ex15.c");
    canvas("a,11,,A,N/A\nb,12,,A,N/A\nc,13,,A,N/A");
    course("'zero_if_absent': true");
    graded("");
    assert_asks(2, "the gradebook has N/A");
    assert_lacks(result("unmatched.txt"), "excused");
    answer("a.csv", "anon_a1B2c,", ",11,,,,,");
    answer("b.csv", "has N/A", ",,,0,,,");
    graded("--decisions a.csv --decisions b.csv");
    assert_marks("100|25|N/A");
}
END_TEST

START_TEST(a_draft_is_a_question_and_a_locked_grade_is_left)
{
    sh(MOODLE);
    scratch_write("e.csv", "Identifier,Full name,Status,Grade can be changed,Maximum Grade,Grade\n"
                           "Participant 11,A,Submitted for grading,No,100,\n"
                           "Participant 12,B,Draft (not submitted),Yes,100,\n");
    assert_contains(graded(""), "A (11) has \"No\" for whether the grade can be changed");
    assert_marks("|");
    answer("a.csv", "Draft (not submitted)", ",,,0,,,");
    graded("--decisions a.csv");
    assert_marks("|25");
}
END_TEST

static const struct {
    const char *titles, *status, *column;
    size_t questions;
} languages[] = {
    {"ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert "
     "werden,Zuletzt geändert (Abgabe)",
     "Zur Bewertung abgegeben", "Bewertung", 1},
    {"Tunniste,Koko nimi,Osoite,Tila,Arvosana,Maksimi,Voi muuttaa,Muokattu (palautus)", "Lähetetty",
     "Arvosana", 2},
};

START_TEST(a_worksheet_in_another_language_gives_no_zero_for_a_lost_file)
{
    sh("good in/A_11_assignsubmission_file/ex15.c");
    const char *row =
        keepf("%s,,\"100,00\",Ja,\"Sonntag, 1. März 2026, 09:00\"", languages[_i].status);
    scratch_write(
        "e.csv",
        keepf("%s\nT11,A,a@u.eu,%s\nT12,B,b@u.eu,%s\nT13,C,c@u.eu,Nichts,,\"100,00\",Ja,-\n",
              languages[_i].titles, row, row));
    const char *options = keepf("--column %s", languages[_i].column);
    course("'zero_if_absent': true");
    graded(options);
    assert_asks(languages[_i].questions, "B,12,,\"the platform says that they handed in");
    course("'zero_if_absent': true, 'submitted_statuses': ['lähetetty']");
    graded(options);
    assert_contains(result("grades.csv"), "\nA,11,100,100,,\nB,12,,,,");
    assert_contains(result("gradebook.csv"), "Nichts,0,");
    assert_asks(1, "B,12,");
}
END_TEST

START_TEST(blackboards_traces_of_an_attempt_are_a_question)
{
    sh("at=attempt_2026-03-01-10-00-00; good in/Lab_a_${at}_ex15.c; echo x > in/Lab_b_$at.txt; "
       "mkdir in/d_old");
    scratch_write("e.csv", "Last Name,Username,Lab [Total Pts: 100 Score] "
                           "|7\nA,a,Excused\nB,b,\nC,c,Needs Grading\nD,d,\n");
    course("'zero_if_absent': true");
    graded("");
    assert_marks("Excused||Needs Grading|0");
    assert_asks(2, "the platform says that they handed in");
}
END_TEST

START_TEST(a_comment_reaches_moodle_as_text)
{
    sh(MOODLE);
    scratch_write(
        "e.csv",
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 11,A,,100,\n");
    scratch_write("a.csv", "\ufeffid,comment\n11,=See \u0141 <b>\n");
    graded("--decisions a.csv --encoding latin1");
    assert_contains(result("gradebook.csv"), ",100,100,\"'=See &#321; &#60;b&#62;\"");
}
END_TEST

SUITE(batch_gradebook)
{
    tcase_add_loop_test(tests, fills_one_column_and_keeps_the_rest, 0, COUNT_OF(exports));
    tcase_add_test(tests, a_byte_order_mark_names_the_encoding);
    tcase_add_loop_test(tests, a_doubt_stops_the_run_before_grading, 0, COUNT_OF(doubts));
    tcase_add_test(tests, earlier_marks_are_listed_or_kept);
    tcase_add_test(tests, canvass_na_is_neither_excused_nor_a_zero);
    tcase_add_test(tests, a_draft_is_a_question_and_a_locked_grade_is_left);
    tcase_add_loop_test(tests, a_worksheet_in_another_language_gives_no_zero_for_a_lost_file, 0,
                        COUNT_OF(languages));
    tcase_add_test(tests, blackboards_traces_of_an_attempt_are_a_question);
    tcase_add_test(tests, a_comment_reaches_moodle_as_text);
}
