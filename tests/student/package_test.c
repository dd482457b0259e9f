/* What the packages hold and what a platform is told. tests/tools/platforms.sh builds and runs the
 * bundles themselves. */
#include "grader/base/json.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define IN_SCRATCH "cd \"$SCRATCH\" && "

static cJSON *gradescope_results(const char *exercises, int status)
{
    struct shell_result result = shell(
        IN_SCRATCH "\"$BENCHLINGS\" autograde gradescope in --ex %s --out results.json", exercises);
    ck_assert_int_eq(result.status, status);
    struct error error = {0};
    cJSON *json =
        json_load(kept(text_format("%s/results.json", scratch_folder())), 1 << 20, &error);
    ck_assert_msg(json, "%s", error.message);
    ck_assert_str_eq(json_string(json, "output_format", ""), "text");
    return json;
}

static double sum_over_tests(const cJSON *json, const char *field)
{
    double sum = 0;
    for (const cJSON *test = cJSON_GetObjectItem(json, "tests")->child; test; test = test->next) {
        ck_assert_str_eq(json_string(test, "output_format", ""), "text");
        ck_assert(cJSON_IsString(cJSON_GetObjectItem(test, "number")));
        sum += json_number(test, field, -1000);
    }
    return sum;
}

START_TEST(gradescope_tests_add_up_with_a_pass_a_compile_error_and_a_missing_file)
{
    scratch_write("in/wrapped/EX16.C", "oops");
    shell_ok(IN_SCRATCH "cp \"$KIT\"/solutions/15_*/ex15.c in");
    cJSON *json = gradescope_results("15,16,24", 0);
    ck_assert_double_eq(json_number(json, "score", -1), 100);
    ck_assert_double_eq(sum_over_tests(json, "score"), 100);
    ck_assert_double_eq(sum_over_tests(json, "max_score"), 300);
    assert_contains(json_string(json, "output", ""), "oops");
    assert_contains(json_string(json, "output", ""), "Hand in one file named ex24.c");
    cJSON_Delete(json);
}
END_TEST

START_TEST(a_fault_of_ours_gives_valid_output_with_no_mark)
{
    scratch_write("in/ex15.c", "");
    setenv("CC", "absent", 1);
    cJSON *json = gradescope_results("15", 2);
    ck_assert(!cJSON_HasObjectItem(json, "score"));
    ck_assert_double_eq(sum_over_tests(json, "max_score"), 0);
    assert_contains(json_string(json, "output", ""), "this is not a grade");
    cJSON_Delete(json);
    struct shell_result result = shell(IN_SCRATCH "\"$BENCHLINGS\" autograde autolab in --ex 15");
    ck_assert(text_ends_with(result.out, "\n{\"scores\": {\"ex15\": null}}\n"));
    assert_contains(result.err, "absent");
    result =
        shell(IN_SCRATCH "\"$BENCHLINGS\" package autolab --ex 7,15 --out job >log && cd job && "
                         "make -s -f autograde-Makefile 2>&1");
    ck_assert_msg(text_ends_with(result.out, "\n{\"scores\": {\"ex07\": null, \"ex15\": null}}\n"),
                  "%.2000s", result.out);
}
END_TEST

START_TEST(a_bundle_counts_as_the_course_file_says)
{
    scratch_write("course.json",
                  "{\"format\": 1, \"exercises\": \"1,15,24\", \"weights\": {\"24\": 2}, "
                  "\"checks\": [{\"exercise\": 24, \"check\": \"p95\", \"waived\": true}, "
                  "{\"exercise\": 24, \"check\": \"timing\", \"waived\": true}], "
                  "\"due\": \"2026-03-01\", "
                  "\"extensions\": [{\"student\": \"s17\", \"due\": \"2026-04-01\"}]}");
    assert_contains(
        shell_ok(IN_SCRATCH "\"$BENCHLINGS\" package autolab --course course.json --out job"),
        "ex24, worth 200 points");
    assert_lacks(shell_ok(IN_SCRATCH "tar -xOf job/autograde.tar course.json | tee packed.json"),
                 "s17");
    shell_ok(IN_SCRATCH "mkdir in && cp \"$KIT\"/solutions/15_*/ex15.c in && "
                        "sed 's/$/\\r/' \"$KIT\"/grader/course/01_*/original/ex01.c >in/ex01.c && "
                        "sed 's/\\<95\\>/90/g' \"$KIT\"/solutions/24_*/ex24.c >in/ex24.c");
    assert_contains(
        shell_ok(IN_SCRATCH
                 "\"$BENCHLINGS\" autograde autolab in --ex 1,15,24 --course packed.json"),
        "{\"ex01\": 0, \"ex15\": 100, \"ex24\": 200}");
    scratch_write("best.json", "{\"format\": 1, \"best\": 1, \"weights\": {\"15\": 3}}");
    cJSON *json = gradescope_results("1,15,24 --course best.json", 0);
    ck_assert_double_eq(json_number(json, "score", -1), 300);
    ck_assert_double_eq_tol(sum_over_tests(json, "score"), 300, 0.01);
    cJSON_Delete(json);
}
END_TEST

START_TEST(a_linked_exercise_is_packed_without_its_answer)
{
    shell_ok(IN_SCRATCH
             "mkdir -p kit/build kit/harness kit/grader/course && : >kit/build/installed && : "
             ">kit/Makefile && "
             "cp \"$BENCHLINGS\" \"${BENCHLINGS%%/*}\"/*.so kit/build && ln -s "
             "\"$KIT/grader/commands\" kit/grader && "
             "cp -R \"$KIT\"/grader/course/15_* mine && cp \"$KIT\"/solutions/15_*/ex15.c mine && "
             "cp mine/ex15.c mine/ex15_solution.c && cp mine/ex15.c mine/ex15.c.bak && "
             "ln -s ../../../mine kit/grader/course/15_mine");
    const char *names = shell_ok(
        IN_SCRATCH
        "kit/build/benchlings package autolab --ex 15 --out job && tar -tf job/autograde.tar");
    assert_contains(names, "course/15_mine/checks.c");
    assert_contains(names, "course/15_mine/original/ex15.c");
    assert_lacks(names, "course/15_mine/ex15");
    assert_contains(
        shell(IN_SCRATCH "ln -s . mine/again && kit/build/benchlings package autolab --ex 15").err,
        "leads back");
}
END_TEST

START_TEST(a_handout_and_base_code_hold_the_chosen_exercises)
{
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH
                 "\"$BENCHLINGS\" package handout --ex 5,15 --out a.tar >log && "
                 "tar -xf a.tar && ls benchlings/exercises && ls benchlings/grader/course"),
        "05_batching\n15_median\n05_batching\n15_median\n");
    ck_assert_str_eq(shell_ok(IN_SCRATCH
                              "\"$BENCHLINGS\" package base-code --ex 5,15 --out base >log && "
                              "cmp base/ex15.c benchlings/exercises/15_*/ex15.c && ls base"),
                     "ex05.c\nex15.c\n");
}
END_TEST

START_TEST(a_renamed_file_counts_only_where_one_exercise_is_set)
{
    shell_ok(IN_SCRATCH "mkdir in && cp \"$KIT\"/solutions/15_*/ex15.c in/handin.c");
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH "\"$BENCHLINGS\" autograde autolab in --ex 15 | tail -n 1"),
        "{\"scores\": {\"ex15\": 100}}\n");
    assert_contains(shell_ok(IN_SCRATCH "\"$BENCHLINGS\" autograde autolab in --ex 15,24"),
                    "{\"ex15\": 0, \"ex24\": 0}");
}
END_TEST

START_TEST(the_handout_has_starters_and_no_answers)
{
    const char *names = shell_ok(IN_SCRATCH "\"$BENCHLINGS\" package handout --out a.tar >log && "
                                            "tar -xf a.tar && ls benchlings");
    assert_contains(names, "Makefile");
    assert_lacks(names, "solutions");
    assert_lacks(names, "tests");
    assert_lacks(names, "build");
    shell_ok(IN_SCRATCH "for e in \"$KIT\"/grader/course/[0-9]*; do\n"
                        "diff -r \"$e/original\" \"benchlings/exercises/${e##*/}\" || exit; done");
}
END_TEST

START_TEST(the_handout_gives_away_no_lab)
{
    shell_ok(IN_SCRATCH "\"$BENCHLINGS\" package handout --out a.tar && tar -xf a.tar");
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH "find benchlings -name 'submissions*' -o -name mutants.txt"), "");
    struct shell_result found =
        shell(IN_SCRATCH "cd benchlings/grader/course && grep -lE '\"debrief\"|/\\*' 6*/*.*");
    ck_assert_msg(found.status == 1, "%s%s", found.out, found.err);
    shell_ok(IN_SCRATCH "\"$BENCHLINGS\" package handout --debriefs --ex 66 --out a.tar && "
                        "tar -xf a.tar && grep '\"debrief\"' benchlings/grader/course/66_*/*.json");
}
END_TEST

/* The line of settings.sh in a bundle that was packed into this folder. */
static const char *ranking_seed_in(const char *folder, const char *options)
{
    return shell_ok(IN_SCRATCH "\"$BENCHLINGS\" package autolab --out %s/job %s >log && "
                               "tar -xOf %s/job/autograde.tar settings.sh | grep seed=",
                    folder, options, folder);
}

START_TEST(a_contest_is_ranked_on_a_private_seed_that_is_kept)
{
    const char *first = ranking_seed_in("a", "--ex 24,68 --leaderboard");
    ck_assert(text_starts_with(first, "seed=1\nranking_seed="));
    assert_lacks(first, "ranking_seed=1\n");
    ck_assert_str_eq(ranking_seed_in("a", "--ex 68"), first);
    ck_assert_str_ne(ranking_seed_in("b", "--ex 68"), first);
    ck_assert_str_eq(ranking_seed_in("a", "--ex 68 --seed 9"), "seed=9\nranking_seed=9\n");
    assert_contains(
        shell(IN_SCRATCH "\"$BENCHLINGS\" autograde autolab . --ex 68 --leaderboard").err,
        "--ranking-seed");

    shell_ok(IN_SCRATCH
             "mkdir in && cp \"$KIT\"/solutions/68_*/ex68.c in && echo '#include <stdio.h>\n"
             "__attribute__((constructor)) static void f(void) "
             "{ puts(\"PRINTED\"); fflush(stdout); }' >>in/ex68.c");
    const char *at_home =
        shell_ok(IN_SCRATCH "\"$BENCHLINGS\" check --file in/ex68.c --seed 987654 --json |"
                            "tee home.json | grep -c PRINTED");
    ck_assert_str_eq(at_home, "1\n");
    const char *ranked = shell_ok(IN_SCRATCH "\"$BENCHLINGS\" autograde autolab in --ex 68 "
                                             "--leaderboard --ranking-seed 987654");
    assert_lacks(ranked, "PRINTED");
    assert_lacks(ranked, "987654");
    cJSON *home =
        json_load(kept(text_format("%s/home.json", scratch_folder())), 1 << 20, &(struct error){0});
    double score = json_number(home, "contest_score", -1);
    assert_contains(ranked, kept(text_format("\"scoreboard\": [%.10g]", score)));
    cJSON_Delete(home);
}
END_TEST

START_TEST(an_autograder_holds_no_solution_and_is_reproducible)
{
    shell_ok(IN_SCRATCH "for out in a b; do\n"
                        "\"$BENCHLINGS\" package autolab --ex 24,15 --seed 9 --out $out; done\n"
                        "cmp a/autograde.tar b/autograde.tar && test -s a/autograde-Makefile");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "tar -xf a/autograde.tar && LC_ALL=C ls kit"),
                     "Makefile\ngrader\nharness\n");
    assert_contains(shell_ok(IN_SCRATCH "cat settings.sh"), "exercises=15,24\nseed=9\n");
}
END_TEST

START_TEST(a_bad_order_writes_nothing)
{
    assert_contains(shell(IN_SCRATCH "\"$BENCHLINGS\" package canvas").err, "choose from");
    assert_contains(shell(IN_SCRATCH "\"$BENCHLINGS\" package autolab --ex 99").err, "99");
    assert_contains(shell(IN_SCRATCH "\"$BENCHLINGS\" package handout --seed 2").err, "no --seed");
    assert_contains(shell(IN_SCRATCH "\"$BENCHLINGS\" package gradescope --out a.tar").err, ".zip");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "ls -A"), "");
}
END_TEST

SUITE(student_package)
{
    tcase_add_test(tests, gradescope_tests_add_up_with_a_pass_a_compile_error_and_a_missing_file);
    tcase_add_test(tests, a_fault_of_ours_gives_valid_output_with_no_mark);
    tcase_add_test(tests, a_bundle_counts_as_the_course_file_says);
    tcase_add_test(tests, a_linked_exercise_is_packed_without_its_answer);
    tcase_add_test(tests, a_handout_and_base_code_hold_the_chosen_exercises);
    tcase_add_test(tests, a_renamed_file_counts_only_where_one_exercise_is_set);
    tcase_add_test(tests, the_handout_has_starters_and_no_answers);
    tcase_add_test(tests, the_handout_gives_away_no_lab);
    tcase_add_test(tests, a_contest_is_ranked_on_a_private_seed_that_is_kept);
    tcase_add_test(tests, an_autograder_holds_no_solution_and_is_reproducible);
    tcase_add_test(tests, a_bad_order_writes_nothing);
}
