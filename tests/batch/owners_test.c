/* Whose a hand-in is: by exact rules, or a question. */
#include "grader/class/keep.h"
#include "tests/batch/class.h"

#define ANN_AND_BO "\"Ash, Ann\",1,aash,A,\n\"Birch, Bo\",2,bbirch,A,"

START_TEST(a_login_within_a_login_is_a_question)
{
    sh("starter in/lab-2-fay/ex15.c; good in/lab-2-fay-99/ex15.c");
    canvas("\"Fern, Fay\",1,ffern,A,\n\"Moss, Faye\",3,fmoss,A,");
    scratch_write("r.csv", "identifier,github_username,github_id,name\nffern,fay,11,\nfmoss,,,\n");
    course("'zero_if_absent': true");
    graded("--roster r.csv");
    assert_asks(1, "lab-2-fay-99,,,");
    assert_lacks(result("questions.csv"), "write yes");
    assert_marks("|");
    answer("a.csv", "lab-2-fay-99", ",fmoss,,,,,");
    graded("--roster r.csv --decisions a.csv");
    assert_marks("0|100");
}
END_TEST

START_TEST(a_repository_is_matched_against_repository_logins_alone)
{
    sh("good in/lab-2-jli/ex15.c; starter in/lab-2-joey-codes/ex15.c");
    canvas("\"Li, Jo\",1,jli,A,\n\"Li, Jun\",2,junli,A,");
    scratch_write("r.csv",
                  "identifier,github_username,github_id,name\njli,joey-codes,5,\njunli,,,\n");
    graded("--roster r.csv");
    assert_asks(1, "lab-2-jli,,,");
    assert_marks("|");
}
END_TEST

START_TEST(exact_means_exact_but_for_case_and_unicode_form)
{
    sh("good in/a-b/ex15.c; good in/CD/ex15.c; good 'in/Zoe\u0308 Roy/ex15.c'; good "
       "in/emile/ex15.c\n"
       "good in/ann_1005/ex15.c");
    canvas("A,1,ab,A,\nC,2,cd,A,\n\"Roy, Zo\u00eb\",3,zr,A,\nE,4,\u00e9mile,A,\nAnn,1005,ann,A,");
    graded("");
    assert_marks("|100|100||");
    assert_asks(3, "resembles A (1)");
}
END_TEST

START_TEST(only_a_prefix_that_all_share_is_taken_off)
{
    canvas("Mary Lee,1,mlee,A,\nDee Lee,2,lee,A,");
    sh("good in/lab-1-mary-lee/ex15.c");
    graded("");
    assert_marks("|");
    sh("rm -r in; good in/lab-1-mlee/ex15.c; poor in/lab-1-lee/ex15.c");
    graded("");
    assert_marks("100|25");
}
END_TEST

START_TEST(a_teams_number_is_not_a_students_id)
{
    sh("good in/team-1/ex15.c; good in/team-2/ex15.c");
    canvas(ANN_AND_BO);
    graded("");
    assert_marks("|");
    assert_asks(2, "team-1,,,");
}
END_TEST

START_TEST(one_word_accepts_a_suggestion_or_all_of_them)
{
    sh("good in/ann_ash/ex15.c; poor in/bbirch-final/ex15.c; good in/mystery/ex15.c");
    canvas(ANN_AND_BO);
    graded("");
    answer("bad.csv", "mystery", ",yes,,,,,");
    answer("one.csv", "ann_ash", ",yes,,,,,");
    answer("all.csv", "mystery", ",all,,,,,");
    assert_contains(refused("--decisions bad.csv"), "suggests nobody");
    graded("--decisions one.csv");
    assert_marks("100|");
    graded("--decisions all.csv");
    assert_marks("100|25");
    assert_asks(1, "mystery");
}
END_TEST

START_TEST(who_is_who_can_be_kept_for_the_term)
{
    sh("good in/lab-1-aash/ex15.c; poor in/lab-1-xX_bo_Xx/ex15.c");
    canvas(ANN_AND_BO);
    graded("");
    answer("a.csv", "xX_bo_Xx", ",bbirch,,,,,");
    graded("--decisions a.csv");
    sh("mv out week1; rm -r in; poor in/lab-2-aash/ex15.c; good in/lab-2-xX_bo_Xx/ex15.c");
    graded("--roster week1/identities.csv");
    assert_marks("25|100");
    assert_asks_nothing();
    ck_assert_str_eq(result("identities.csv"), sh("cat week1/identities.csv"));
}
END_TEST

START_TEST(records_whose_ids_disagree_are_not_one_person)
{
    sh("good in/alee2/ex15.c; good in/bbirch/ex15.c");
    canvas("\"Lee, Ann\",1,alee,A,\n\"Birch, Bo\",2,bbirch,A,");
    course("'zero_if_absent': true");
    scratch_write("r.csv", "name,login\nAnn Lee,alee2\n");
    graded("--roster r.csv");
    assert_marks("|100");
    assert_asks(1, "has alee2 where Lee, Ann (1) has alee");
    scratch_write("r.csv", "id,login\n77,alee\n");
    assert_contains(refused("--roster r.csv"), "r.csv, row 2: this row shares one id");
}
END_TEST

START_TEST(a_roster_adds_another_kind_of_id_by_name)
{
    sh("good z/ex15.c; poor y/ex15.c; mkdir in\n"
       "tar cf in/lab_2_20261234.tar z; tar cf in/lab_2_20265678.tar y");
    canvas("Lab Stranger,2,,A,\nAnn Lee,3,,A,\nCy Fox,4,,A,");
    scratch_write("r.csv", "name,student number\nAnn Lee,20261234\nCy Fox,20265678\n");
    graded("--roster r.csv");
    assert_marks("|100|25");
}
END_TEST

START_TEST(archives_that_only_look_like_canvas_go_to_no_stranger)
{
    sh("good z/ex15.c; poor y/ex15.c; mkdir in\n"
       "tar cf in/lab_2_20261234_ann.tar z; tar cf in/lab_2_20265678_cy.tar y");
    graded("");
    assert_contains(result("grades.csv"), "\nlab_2_20265678_cy,,25,");
    canvas("Lab Stranger,2,,A,\nAnn Lee,3,,A,\nCy Fox,4,,A,");
    scratch_write("r.csv", "name,student number\nAnn Lee,20261234\nCy Fox,20265678\n");
    graded("--roster r.csv");
    assert_marks("||");
    answer("a.csv", "lab_2_20261234_ann,", ",all,,,,,");
    graded("--roster r.csv --decisions a.csv");
    assert_marks("|100|25");
}
END_TEST

START_TEST(folders_of_one_name_in_two_inputs_are_not_one_student)
{
    sh("good in/aash/ex15.c; poor more/aash/ex15.c");
    graded("more");
    assert_contains(result("grades.csv"), "\nin/aash,,100,100,,\nmore/aash,,25,25,,\n");
    canvas(ANN_AND_BO);
    graded("more");
    assert_asks(2, "another input has a folder of the same name");
    assert_marks("|");
    scratch_write("a.csv", "student,belongs_to\nin/aash,1\nmore/aash,2\n");
    graded("more --decisions a.csv");
    assert_marks("100|25");
}
END_TEST

START_TEST(canvas_joins_by_its_id_unless_the_name_is_wholly_another)
{
    sh("good in/ashann_1_501_ex15.c; good in/pod_2_502_ex15.c; good in/colecy_9_503_ex15.c");
    canvas("\"Kent, Ann\",1,,A,\n\"Birch, Bo\",2,,A,\n\"Cole, Cy\",3,,A,");
    graded("");
    assert_marks("100||");
    assert_asks(2, "its number fits Birch, Bo (2)");
    assert_asks(2, "its name fits Cole, Cy (3), but its number does not");
}
END_TEST

START_TEST(moodles_numbers_are_not_canvass)
{
    sh("good in/A_11_assignsubmission_file_/ex15.c; good 'in/Bo "
       "Lund_12_assignsubmission_file/ex15.c'");
    canvas("Z,11,,A,\n\"Lund, Bo\",40,,A,");
    graded("");
    assert_marks("|100");
}
END_TEST

START_TEST(two_namesakes_are_not_the_one_on_the_roster)
{
    sh("good in/leeann_1_501_ex15.c; poor in/leeann_2_502_ex15.c");
    scratch_write("r.csv", "name\nAnn Lee\n");
    graded("--roster r.csv");
    assert_asks(2, "same name and another number");
}
END_TEST

START_TEST(blackboard_joins_by_the_whole_username)
{
    sh("at=attempt_2026-03-01-10-00-00; good in/Bench_Timing_d.wu_${at}_ex15.c\n"
       "poor in/Bench_Timing_dwu_${at}_ex15.c; good in/Bench_Timing_jo_2_${at}_ex15.c");
    scratch_write("e.csv", "Last Name,First Name,Username,Lab [Total Pts: 100 Score] |7\n"
                           "Wu,Di,d.wu,\nWu,Dan,dwu,\nMa,Jo,jo,\n");
    graded("");
    assert_marks("100|25|");
    assert_asks(1, "resembles Ma, Jo");
}
END_TEST

START_TEST(without_a_roster_each_hand_in_is_a_student)
{
    sh("good in/team_1_105_9006_ex15.c; good in/Lab_s_101_attempt_2026-03-01-10-00-00_ex15.c");
    graded("");
    assert_contains(result("grades.csv"), "\ns_101,s_101,100,100,,\nteam_1,105,100,");
}
END_TEST

START_TEST(a_group_column_shares_nothing_in_an_individual_week)
{
    sh("good in/colecy_3_503_ex15.c; starter in/dunndi_4_504_ex15.c");
    canvas("\"Cole, Cy\",3,,A,\n\"Dunn, Di\",4,,A,");
    scratch_write("r.csv", "name,id,group\nCy Cole,3,Tutorial 4\nDi Dunn,4,Tutorial 4\n");
    graded("--roster r.csv");
    assert_marks("100|0");
    course("'groups': true");
    graded("--roster r.csv");
    assert_marks("100|100");
}
END_TEST

START_TEST(a_team_whose_files_differ_is_asked_once)
{
    sh("good in/a/ex15.c; poor in/b/ex15_old.c; good in/c/ex15.c; good in/d/ex15.c\n"
       "sed -i 's/$/\\r/' in/d/ex15.c");
    canvas("A,1,a,X,\nB,2,b,X,\nC,3,c,X,\nD,4,d,X,");
    scratch_write("r.csv", "login,group\na,T\nb,T\nc,U\nd,U\n");
    course("'groups': true");
    graded("--roster r.csv");
    assert_asks(1, "\nT,group,15,");
    scratch_write("a.csv", "student,exercise,use_file\na,15,ex15_old.c\n");
    graded("--roster r.csv --decisions a.csv");
    assert_marks("25|25|100|100");
}
END_TEST

START_TEST(two_teams_of_one_name_are_a_question)
{
    sh("good 'in/Team 1/ex15.c'; poor 'more/Team 2/ex15.c'");
    scratch_write("ra.csv", "name,login,group\nAnn Ash,aash,Team 1\nBo Birch,bbirch,Team 1\n");
    scratch_write("rb.csv", "name,login,group\nCy Cole,ccole,Team 1\nDi Dunn,ddunn,Team 2\n");
    canvas(ANN_AND_BO "\n\"Cole, Cy\",3,ccole,A,\n\"Dunn, Di\",4,ddunn,A,");
    graded("more --roster ra.csv --roster rb.csv");
    assert_marks("|||25");
    answer("a.csv", "Team 1,", ",aash,,,,,");
    graded("more --roster ra.csv --roster rb.csv --decisions a.csv");
    assert_marks("100|100||25");
}
END_TEST

START_TEST(a_group_belongs_to_its_section)
{
    sh("good in/team1_1_501_ex15.c");
    canvas("A,1,,X,\nB,2,,X,\nC,3,,Y,");
    scratch_write("r.csv", "id,group\n1,Team 1\n2,Team 1\n3,Team 1\n");
    course("'zero_if_absent': true");
    graded("--roster r.csv");
    assert_marks("100|100|");
    assert_asks(1, "groups_span_sections");
    course("'zero_if_absent': true, 'groups_span_sections': true");
    graded("--roster r.csv");
    assert_marks("100|100|100");
}
END_TEST

static const char *const no_group[] = {
    "\"Not a member of any group, so unable to make submissions.\"",
    "Et ole minkään ryhmän jäsen",
    "Default group",
};

START_TEST(moodles_sentence_for_no_group_is_no_group)
{
    sh("good 'in/Team Red_5_assignsubmission_file/ex15.c'; good 'in/Ada Voss/ex15.c'");
    moodle(keepf("Participant 11,Rin Okabe,Submitted,Team Red,,,100,\n"
                 "Participant 12,Ada Voss,,%s,,,100,\nParticipant 5,Tove Ulm,,%s,,,100,",
                 no_group[_i], no_group[_i]));
    course("'groups': true");
    graded("");
    assert_marks("100|100|");
}
END_TEST

START_TEST(an_unknown_moodle_team_goes_to_no_stranger)
{
    sh("good 'in/Tiimi A_105_assignsubmission_file/ex15.c'\n"
       "good 'in/Ann Lee_101_assignsubmission_file/ex15.c'");
    scratch_write("e.csv", "Tunniste,Koko nimi,Osoite,Arvosana\nOsallistuja 101,Ann Lee,a@u.fi,\n"
                           "Osallistuja 105,Cy Fox,c@u.fi,\n");
    graded("--column Arvosana --points 10");
    assert_marks("10|");
    assert_asks(1, "its number fits Cy Fox (105)");
}
END_TEST

SUITE(batch_owners)
{
    tcase_add_test(tests, a_login_within_a_login_is_a_question);
    tcase_add_test(tests, a_repository_is_matched_against_repository_logins_alone);
    tcase_add_test(tests, exact_means_exact_but_for_case_and_unicode_form);
    tcase_add_test(tests, only_a_prefix_that_all_share_is_taken_off);
    tcase_add_test(tests, a_teams_number_is_not_a_students_id);
    tcase_add_test(tests, one_word_accepts_a_suggestion_or_all_of_them);
    tcase_add_test(tests, who_is_who_can_be_kept_for_the_term);
    tcase_add_test(tests, records_whose_ids_disagree_are_not_one_person);
    tcase_add_test(tests, a_roster_adds_another_kind_of_id_by_name);
    tcase_add_test(tests, archives_that_only_look_like_canvas_go_to_no_stranger);
    tcase_add_test(tests, folders_of_one_name_in_two_inputs_are_not_one_student);
    tcase_add_test(tests, canvas_joins_by_its_id_unless_the_name_is_wholly_another);
    tcase_add_test(tests, moodles_numbers_are_not_canvass);
    tcase_add_test(tests, two_namesakes_are_not_the_one_on_the_roster);
    tcase_add_test(tests, blackboard_joins_by_the_whole_username);
    tcase_add_test(tests, without_a_roster_each_hand_in_is_a_student);
    tcase_add_test(tests, a_group_column_shares_nothing_in_an_individual_week);
    tcase_add_test(tests, a_team_whose_files_differ_is_asked_once);
    tcase_add_test(tests, two_teams_of_one_name_are_a_question);
    tcase_add_test(tests, a_group_belongs_to_its_section);
    tcase_add_loop_test(tests, moodles_sentence_for_no_group_is_no_group, 0, COUNT_OF(no_group));
    tcase_add_test(tests, an_unknown_moodle_team_goes_to_no_stranger);
}
