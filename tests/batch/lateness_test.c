/* Times, deadlines and penalties. */
#include "grader/class/sheet/sheet.h"
#include "tests/batch/class.h"

#define PER_DAY "'due': '2026-03-01 17:00', 'late_penalty': {'percent_per_day': 10"

static const struct {
    const char *text, *earliest, *latest;
} times[] = {
    {"Wednesday, 4 March 2026, 12:05 AM", "2026-03-04 00:05:59", "2026-03-04 00:05:59"},
    {"Mar 4, 2026 at 7:00pm", "2026-03-04 19:00:59", "2026-03-04 19:00:59"},
    {"3/25/2026 7:00:01 PM", "2026-03-25 19:00:01", "2026-03-25 19:00:01"},
    {"25.03.2026 19:00", "2026-03-25 19:00:59", "2026-03-25 19:00:59"},
    {"03/04/2026 19:00:00", "2026-03-04 19:00:00", "2026-04-03 19:00:00"},
    {"26/03/04 18:10:00", "2004-03-26 18:10:00", "2026-03-04 18:10:00"},
    {"2026/03/04 18:10:00", "2026-03-04 18:10:00", "2026-03-04 18:10:00"},
    {"2026-03-04", "2026-03-04 00:00:00", "2026-03-04 23:59:59"},
    {"2026-03-04T13:00:00.25+01:00", "2026-03-04 00:00:00", "2026-03-05 02:00:00"},
    {"2026-03-04T12:00:00Z", "2026-03-04 00:00:00", "2026-03-05 02:00:00"},
    {"Wed Mar 4 07:00:00 2026 -0500", "2026-03-04 00:00:00", "2026-03-05 02:00:00"},
    {"46085,75", "2026-03-04 18:00:00", "2026-03-04 18:00:00"},
    {"04-03-2026", "2026-03-04 00:00:00", "2026-04-03 23:59:59"},
    {"30 February 2026 10:00", "", ""},
    {"2026-03-04 10:00 EST", "", ""},
    {"4 March 10:00", "", ""},
    {"Mittwoch, 4. März 2026, 16:00", "", ""},
};

START_TEST(a_time_is_no_more_exact_than_its_text)
{
    struct time_span span = timestamp_read(times[_i].text, NULL);
    ck_assert_str_eq(timestamp_text(span.earliest_s), times[_i].earliest);
    ck_assert_str_eq(timestamp_text(span.latest_s), times[_i].latest);
}
END_TEST

START_TEST(a_date_with_the_year_first_is_a_question)
{
    sh("good in/ashann_1_501_ex15.c");
    canvas("\"Ash, Ann\",1,aash,A,");
    scratch_write("t.csv", "id,submitted\n1,26/03/04 18:10\n");
    course(PER_DAY "}");
    graded("--times t.csv");
    assert_asks(1, "could be from 2004-03-26");
    assert_contains(refused(""), "had --times");
}
END_TEST

START_TEST(a_time_zone_makes_times_with_an_offset_exact)
{
    sh("for s in fay gus hal; do good in/lab-1-$s/ex15.c; done");
    canvas("Fay,1,fay,A,\nGus,2,gus,A,\nHal,3,hal,A,");
    scratch_write("t.csv", "login,submitted\nfay,2026-03-01T16:10:00-05:00\n"
                           "gus,2026-03-04T15:10:00-05:00\nhal,2026-03-09 21:30:00 UTC\n");
    course(PER_DAY "}");
    graded("--times t.csv");
    assert_asks(3, "time_zone");
    course(PER_DAY "}, 'time_zone': 'America/New_York'");
    graded("--times t.csv");
    assert_marks("100|70|10");
    course(PER_DAY "}, 'time_zone': 'America/Gotham'");
    assert_contains(refused("--times t.csv"), "not \"America/Gotham\"");
}
END_TEST

START_TEST(a_due_date_in_moodle_is_not_passed_over)
{
    sh("for s in A_1 B_2 C_3; do good in/${s}_assignsubmission_file/ex15.c; done");
    moodle("Participant 1,A,Submitted,,\"Sunday, 8 March 2026, 5:00 PM\",\"Thursday, 5 March 2026, "
           "9:00 AM\",100,\n"
           "Participant 2,B,Submitted,,,\"Thursday, 5 March 2026, 9:00 AM\",100,\n"
           "Participant 3,C,Submitted,,\"Sunday, 1 March 2026, 5:00 PM\",\"Monday, 2 March 2026, "
           "9:00 AM\",100,");
    course(PER_DAY "}");
    graded("");
    assert_marks("|60|90");
    answer("a.csv", "Moodle gives them the due date Sunday, 8 March", ",,,0,,,");
    graded("--decisions a.csv");
    assert_marks("100|60|90");
}
END_TEST

START_TEST(moodles_times_count_with_grace_or_are_asked_for)
{
    sh("for s in A_1 B_2 C_3; do good in/${s}_assignsubmission_file/ex15.c; done");
    moodle("Participant 1,A,Submitted - 3 days late,,,\"Wednesday, 4 March 2026, 4:00 PM\",100,\n"
           "Participant 2,B,Submitted - 3 days late,,,\"Mittwoch, 4. März 2026, 16:00\",100,\n"
           "Participant 3,C,Submitted,,,\"Sunday, 1 March 2026, 5:10 PM\",100,");
    course(PER_DAY ", 'grace_minutes': 15}");
    graded("");
    assert_marks("70||100");
    answer("a.csv", "cannot be read", ",,,,,2026-03-02 10:00,");
    graded("--decisions a.csv");
    assert_marks("70|90|100");
}
END_TEST

START_TEST(sections_flat_penalties_and_absence)
{
    sh("good in/a_LATE_11_1_ex15.c; for s in b_12 c_13 e_15; do good in/${s}_2_ex15.c; done");
    canvas("a,11,,X,\nb,12,,X,\nc,13,,\"Lecture, and Y\",\nd,14,,Y,\ne,15,,X,");
    scratch_write("t.csv",
                  "Student;Time\nb;25/03/2026 10:00\nc;2026-03-04 10:00\ne;03/02/2026 10:00\n");
    course(PER_DAY ", 'flat_percent': 25, 'most_percent': 50}, 'zero_if_absent': true,"
                   "'sections': [{'section': 'Y', 'due': '2026-03-03'}]");
    graded("--times t.csv");
    assert_marks("75|50|90|0|");
    assert_asks(1, "could be from 2026-02-03");
}
END_TEST

START_TEST(a_time_that_is_not_known_is_not_penalised)
{
    sh("for s in a b c; do good in/$s/ex15.c; done");
    scratch_write("t.csv", "github_username,submission_timestamp\na,2026-02-20 10:00:00 UTC\n"
                           "b,Wed Mar 25 10:00:00 2026 +0100\n");
    course(PER_DAY ", 'most_percent': 50}");
    assert_contains(graded("--times t.csv"), "no time is known for 1 student");
    assert_contains(result("grades.csv"), "\na,,100,100,no,\nb,,100,50,yes,");
}
END_TEST

START_TEST(canvass_late_is_a_question_where_a_section_has_longer)
{
    sh("good in/a_LATE_11_1_ex15.c; good in/b_LATE_12_2_ex15.c");
    canvas("a,11,,X,\nb,12,,Y,");
    course("'due': '2026-03-01', 'late_penalty': {'flat_percent': 20},"
           "'sections': [{'section': 'Y', 'due': '2026-03-03'}]");
    graded("");
    assert_marks("80|");
    assert_asks(1, "marked late by the platform");
}
END_TEST

START_TEST(blackboards_times_meet_weights_extensions_and_overrides)
{
    sh("good in/Lab_late_attempt_2026-03-02-18-00-00_ex15.c; good in/unknown/ex15.c\n"
       "good in/Lab_ill_attempt_2026-03-05-10-00-00_ex15.c\n"
       "poor in/Lab_oral_attempt_2026-03-01-17-00-30_ex15.c");
    course(PER_DAY
           "}, 'weights': {'15': 2}, 'extensions': [{'student': 'ill', 'due': '2026-03-09'}],"
           "'overrides': [{'student': 'oral', 'exercise': 16, 'score': 50, 'reason': 'viva'}]");
    graded("--ex 15,16");
    FOR_EACH(const char, row,
             list_split("late,late,100,,160,yes,|ill,ill,100,,200,no,|oral,oral,25,50,100,no,|"
                        "unknown,,100,,200,,",
                        "|"))
        assert_contains(result("grades.csv"), row);
    course("'wieghts': {}");
    assert_contains(refused(""), "wieghts");
}
END_TEST

SUITE(batch_lateness)
{
    tcase_add_loop_test(tests, a_time_is_no_more_exact_than_its_text, 0, COUNT_OF(times));
    tcase_add_test(tests, a_date_with_the_year_first_is_a_question);
    tcase_add_test(tests, a_time_zone_makes_times_with_an_offset_exact);
    tcase_add_test(tests, a_due_date_in_moodle_is_not_passed_over);
    tcase_add_test(tests, moodles_times_count_with_grace_or_are_asked_for);
    tcase_add_test(tests, sections_flat_penalties_and_absence);
    tcase_add_test(tests, a_time_that_is_not_known_is_not_penalised);
    tcase_add_test(tests, canvass_late_is_a_question_where_a_section_has_longer);
    tcase_add_test(tests, blackboards_times_meet_weights_extensions_and_overrides);
}
