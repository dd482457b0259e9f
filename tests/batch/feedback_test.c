/* What each reader of feedback may see. */
#include "grader/base/json.h"
#include "grader/class/keep.h"
#include "tests/batch/class.h"

#include <unistd.h>

START_TEST(a_file_for_a_canvas_group_holds_the_teams_report_alone)
{
    sh("good in/team1_1_501_ex15.c");
    canvas("\"Ash, Ann\",1,aash,A,\n\"Birch, Bo\",2,bbirch,A,");
    scratch_write("r.csv", "name,id,group\nAnn Ash,1,Team 1\nBo Birch,2,Team 1\n");
    course("'extensions': [{'student': '1', 'due': '2026-03-08', 'reason': 'illness'}]");
    scratch_write("d.csv", "id,exercise,adjust,comment\n1,,-30,misconduct\n1,15,-7,careless\n");
    graded("--roster r.csv --decisions d.csv");
    assert_marks("63|100");
    assert_contains(uploads(), "[team1_1_501_ex15.c]Feedback for Team 1");
    assert_contains(uploads(), "100/100");
    FOR_EACH(const char, word,
             list_split("Ann|Ash|illness|extension|misconduct|careless|took off|Total", "|"))
        assert_lacks(uploads(), word);
    assert_contains(result("feedback/Ash__Ann_1.html"), "misconduct");
}
END_TEST

static const char *const senders[] = {"ashann,", "1,", ",1", "\"Ash, Ann\",1"};

START_TEST(a_reassigned_hand_in_has_no_feedback_under_its_senders_id)
{
    sh("good in/ashann_1_501_ex15.c; good in/colecy_3_503_ex15.c");
    canvas("\"Ash, Ann\",1,aash,A,\n\"Birch, Bo\",2,bbirch,A,\n\"Cole, Cy\",3,ccole,A,");
    scratch_write("a.csv",
                  keepf("student,id,belongs_to,adjust,comment\n%s,2,-30,private\n", senders[_i]));
    graded("--decisions a.csv");
    assert_marks("|70|100");
    assert_contains(uploads(), "[colecy_3_503_ex15.c]Feedback for Cole, Cy (3)\n\nTotal: 100");
    assert_lacks(uploads(), "ashann");
    assert_lacks(uploads(), "private");
}
END_TEST

START_TEST(moodles_team_files_carry_the_groups_id)
{
    sh("poor 'in/Team Red_5_assignsubmission_file/ex15.c'\n"
       "good 'in/Team Blue_11_assignsubmission_file/ex15.c'");
    moodle("Participant 11,Rin Okabe,Submitted,Team Red,,,100,\nParticipant 12,Bo "
           "Lund,Submitted,Team Red,,,100,\n"
           "Participant 13,Ada Voss,Submitted,Team Blue,,,100,");
    graded("");
    assert_marks("25|25|100");
    assert_contains(uploads(), "[Team Red_5_assignsubmission_file_/feedback.html]");
    assert_contains(uploads(), "[Team Blue_11_assignsubmission_file_/feedback.html]");
    FOR_EACH(const char, word, list_split("Rin Okabe|Bo Lund|Ada Voss", "|"))
        assert_lacks(uploads(), word);
}
END_TEST

START_TEST(moodle_feedback_goes_by_the_worksheets_id)
{
    sh("good 'in/Rin Okabe_11_assignsubmission_file/ex15.c'");
    moodle("Participant 11,Rin Okabe,,,,,100,\nParticipant 12,Bo Lund,No submission,,,,100,");
    scratch_write("a.csv", "student,belongs_to\nRin Okabe,12\n");
    graded("--decisions a.csv");
    assert_marks("|100");
    assert_contains(uploads(), "[Bo Lund_12_assignsubmission_file_/feedback.html]");
    assert_lacks(uploads(), "_11_");
}
END_TEST

START_TEST(canvas_feedback_opens_under_the_name_of_the_hand_in)
{
    sh("good z/ex15.c; good in/a_11_1_ex15.c; echo x > in/a_11_3_notes.pdf; tar czf "
       "in/b_12_2_work.tgz z");
    graded("");
    assert_contains(uploads(), "[a_11_1_ex15.c]Feedback for a ");
    assert_contains(uploads(), "[b_12_2_work.tgz][feedback.html]<!doctype html>");
}
END_TEST

START_TEST(names_and_output_stay_text_and_private)
{
    sh("good 'in/<img src=x>/ex15.c'; good in/neighbour/ex15.c\n"
       "echo '#warning <script>' >> 'in/<img src=x>/ex15.c'");
    graded("--seed 987654");
    const char *page = result("feedback/_img_src_x_.html");
    assert_contains(page, "&#60;script");
    FOR_EACH(const char, word, list_split("<img|<script>|neighbour|987654", "|"))
        assert_lacks(page, word);
    assert_contains(result("index.html"), "&#60;img");
    assert_lacks(result("index.html"), "<img");
    sh("cmp out/sources/neighbour/ex15.c in/neighbour/ex15.c");
}
END_TEST

/* Only root has a separate user for the compiler, and anyone else is refused outright. */
static const char *const options[] = {"--gradebook", "--roster", "--times", "--decisions",
                                      "--course"};

START_TEST(without_landlock_no_given_file_is_open_to_the_compiler)
{
    scratch_write("file",
                  _i == COUNT_OF(options) - 1
                      ? "{\"format\": 1}"
                      : "Student,ID,Submitted,Lab (7)\nPoints Possible,,,100\na,1,2026-03-01,\n");
    struct shell_result ran = try_sh(keepf(
        "good in/a/ex15.c; chmod 700 in; open=$(mktemp -d); trap 'rm -r \"$open\"' EXIT\n"
        "cat file > \"$open/given\"; chmod 755 \"$open\"; chmod 644 \"$open/given\"\n"
        "BENCHLINGS_NO_LANDLOCK=1 \"$BENCHLINGS\" grade in --ex 15 --out out %s \"$open/given\" "
        "\\\n"
        "    $([ %d != 3 ] || echo --roster file)",
        options[_i], _i));
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "--unconfined");
    if (geteuid() == 0)
        assert_contains(ran.err, "/given");
    sh("[ ! -e out ]");
}
END_TEST

START_TEST(a_ranking_has_a_private_seed_that_is_kept_and_never_shown)
{
    sh("put in/a_1_5_ex68.c < \"$KIT\"/solutions/68_contest/ex68.c; good in/a_1_6_ex15.c\n"
       "printf '#include <stdio.h>\\n__attribute__((constructor)) static void say(void) "
       "{ puts(\"pri\" \"nted\"); }\\n' >> in/a_1_5_ex68.c");
    graded("--ex 15,68");
    cJSON *json = cJSON_Parse(result("grades.json"));
    const char *seed = keepf("%s", json_string(json, "ranking_seed", "1"));
    ck_assert_str_eq(json_string(json, "seed", ""), "1");
    cJSON_Delete(json);
    ck_assert_str_ne(seed, "1");
    assert_contains(result("grades.json"), "printed\\n");
    const char *seen = keep_join(uploads(), "", result("feedback/a_1.html"));
    assert_contains(seen, "make check EX=15");
    FOR_EACH(const char, word, list_split(keepf("%s|EX=68|printed", seed), "|"))
        assert_lacks(seen, word);
    assert_contains(graded("--ex 15,68"), "Graded 0 distinct");
    assert_contains(result("grades.json"), seed);
}
END_TEST

START_TEST(shards_agree_on_a_private_seed)
{
    sh("mkdir -p in/a in/b; echo x > in/a/ex68.c; echo y > in/b/ex68.c\n"
       "for i in 1 2; do grade in --ex 68 --out part$i --shard $i/2; done; merge part? --out out");
    assert_contains(result("grades.json"), "\"ranking_seed\":\"");
    assert_lacks(result("grades.json"), "\"ranking_seed\":\"1\"");
}
END_TEST

START_TEST(attention_is_for_those_under_half_with_a_reason)
{
    sh("for s in a b c; do good in/$s/ex15.c; echo broken > in/$s/ex16.c; done; poor in/b/ex15.c");
    course("'weights': {'15': 19}");
    scratch_write("a.csv", "student,adjust\nc,500\n");
    graded("--ex 15,16 --decisions a.csv");
    const char *list = sh("sed -n '/id=\"attention\"/,/<\\/ol>/p' out/index.html");
    assert_contains(list, "b</a> has 23% of the points; ex15 under half; ex16 did not compile.");
    assert_lacks(list, "a.html");
}
END_TEST

SUITE(batch_feedback)
{
    tcase_add_test(tests, a_file_for_a_canvas_group_holds_the_teams_report_alone);
    tcase_add_loop_test(tests, a_reassigned_hand_in_has_no_feedback_under_its_senders_id, 0,
                        COUNT_OF(senders));
    tcase_add_test(tests, moodles_team_files_carry_the_groups_id);
    tcase_add_test(tests, moodle_feedback_goes_by_the_worksheets_id);
    tcase_add_test(tests, canvas_feedback_opens_under_the_name_of_the_hand_in);
    tcase_add_test(tests, names_and_output_stay_text_and_private);
    tcase_add_loop_test(tests, without_landlock_no_given_file_is_open_to_the_compiler, 0,
                        COUNT_OF(options));
    tcase_add_test(tests, a_ranking_has_a_private_seed_that_is_kept_and_never_shown);
    tcase_add_test(tests, shards_agree_on_a_private_seed);
    tcase_add_test(tests, attention_is_for_those_under_half_with_a_reason);
}
