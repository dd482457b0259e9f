/* Resuming, regrading and sharding. */
#include "grader/base/json.h"
#include "tests/batch/class.h"

#define SIX_STUDENTS                                                                               \
    "for s in a b c d e f; do good in/$s/ex15.c; echo \"/* $s */\" >> in/$s/ex15.c; done\n"
#define SAME_RESULTS "diff -r -x state"

START_TEST(a_rerun_grades_only_what_changed)
{
    assert_contains(sh(SIX_STUDENTS "grade in --out out"), "Graded 6 distinct");
    assert_contains(sh("cp -r out first; grade in --out out; " SAME_RESULTS " first out"),
                    "Graded 0 distinct");
    const char *out =
        sh("poor in/c/ex15.c; rm -r in/f; grade in --out out\n"
           "[ ! -e out/feedback/f.html ]; [ ! -e out/sources/f ]; cat out/changes.csv");
    assert_contains(out, "Graded 1 distinct");
    assert_contains(out, "c: ex15 100 -> 25");
    assert_contains(out, "\nf,,total,100,\n");
    assert_contains(sh("grade in --out out --seed 2"), "Graded 5 distinct");
}
END_TEST

START_TEST(a_killed_run_resumes_to_the_same_files)
{
    const char *out =
        sh(SIX_STUDENTS
           "grade in --out whole >/dev/null\n"
           "\"$BENCHLINGS\" grade in --out out --jobs 1 --unconfined >/dev/null & run=$!\n"
           "for i in $(seq 3000); do [ $(ls out/state/reports/*.json 2>/dev/null | wc -l) -lt 2 ] "
           "|| break; "
           "sleep 0.01; done\n"
           "kill -9 $run; wait $run || true; grade in --out out; " SAME_RESULTS " whole out");
    assert_lacks(out, "Graded 6 distinct");
}
END_TEST

START_TEST(a_failed_write_resumes_to_the_same_files)
{
    sh(SIX_STUDENTS "grade in --out whole; mkdir -p out/state/reports out/index.html\n"
                    "! grade in --out out || exit 1\n"
                    "rmdir out/index.html; grade in --out out; " SAME_RESULTS " whole out");
}
END_TEST

START_TEST(a_fault_is_no_zero_and_is_tried_again)
{
    scratch_write(
        "bin/cc",
        "#!/bin/sh\n[ \"$1\" = '-###' ] && exec gcc \"$@\"\necho 'disk full' >&2; exit 1\n");
    struct shell_result ran = try_sh("good in/a/ex15.c; chmod 755 . bin bin/cc \"$TEST_SCRATCH\"\n"
                                     "grade in --out out --cc \"$PWD/bin/cc\"");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(sh("cat out/grades.csv"), "\na,,,,,");
    assert_contains(sh("cat out/grades.csv"), "ex15 grader fault");
    ck_assert_str_eq(sh("ls out/state/reports"), "");
    assert_contains(sh("grade in --out out --cc gcc; cat out/grades.csv"), "\na,,100,100,");
}
END_TEST

/* The limit counts all of a user's processes, so how many jobs it starves depends on who runs this.
 * Root becomes a user who has none. However many it was, none may leave a mark: the run either says
 * that it failed, or has every mark right. */
START_TEST(a_shortage_of_processes_leaves_no_mark)
{
    static const char right[] = "\na,,100,100,,\nb,,100,100,,\n";
    struct shell_result starved =
        try_sh("good in/a/ex15.c; good in/b/ex15.c; echo '/* b */' >> in/b/ex15.c\n"
               "chmod 755 \"$TEST_SCRATCH\"; chmod -R a+rwX .\n"
               "as='setpriv --reuid 54321 --regid 54321 --clear-groups'\n"
               "$as test -x \"$BENCHLINGS\" 2>/dev/null || as=\n"
               "TMPDIR=$PWD $as prlimit --nproc=7 \"$BENCHLINGS\" grade in --out out --jobs 2 "
               "--unconfined");
    ck_assert_msg(starved.status == 0 || starved.status == 2, "%s", starved.err);
    if (starved.status == 0) {
        assert_contains(result("grades.csv"), right);
    } else if (strstr(starved.err, "some work has no score")) {
        assert_contains(result("grades.csv"), "grader fault");
        assert_lacks(result("grades.csv"), ",0,");
    } else {
        ck_assert_str_ne(starved.err, "");
        sh("[ ! -e out/grades.csv ]");
    }
    assert_contains(sh("grade in --out out >/dev/null; cat out/grades.csv"), right);
}
END_TEST

START_TEST(merged_shards_equal_one_run)
{
    sh(SIX_STUDENTS "mkdir in/g; grade in --out whole\n"
                    "for i in 1 2 3; do grade in --out part$i --shard $i/3; done\n"
                    "merge part3 part1 part2 --out out; " SAME_RESULTS " whole out");
    assert_contains(try_sh("merge part1 part3 --out other").err, "2/3 is missing");
    assert_contains(try_sh("grade in --out part2 --shard 2/3 --seed 5\n"
                           "merge part? --out other")
                        .err,
                    "different seed");
}
END_TEST

START_TEST(unruly_students_change_no_other_grade)
{
    sh("\"$BENCHLINGS\" sample-class calm --students 4\n"
       "\"$BENCHLINGS\" sample-class rough --students 4 --unruly 7\n"
       "grade calm/submissions --out a; grade rough/submissions --out b --jobs 4\n"
       "head -n 5 b/grades.csv | cmp - a/grades.csv; [ $(wc -l < b/grades.csv) = 12 ]\n"
       "for status in timed_out limit_exceeded forbidden_call crashed compile_error; do\n"
       "grep -q \"ex24 $status\" b/index.html; done");
}
END_TEST

START_TEST(a_disputed_grade_is_reproduced_by_check)
{
    cJSON *all =
        cJSON_Parse(sh("poor in/a/ex15.c; grade in --out out --ex 15 --seed 77 >/dev/null\n"
                       "cat out/grades.json"));
    cJSON *own = cJSON_Parse(
        try_sh("\"$BENCHLINGS\" check 15 --file out/sources/a/ex15.c --seed 77 --json").out);
    cJSON *work =
        cJSON_GetObjectItem(cJSON_GetObjectItem(all, "students")->child, "exercises")->child;
    ck_assert(cJSON_Compare(cJSON_GetObjectItem(work, "report"), own, true));
    ck_assert_str_eq(json_string(all, "seed", ""), "77");
    assert_contains(sh("sha256sum in/a/ex15.c"), json_string(work, "source_sha256", "none"));
    cJSON_Delete(all);
    cJSON_Delete(own);
}
END_TEST

START_TEST(the_gradebook_may_be_given_to_the_shards_or_to_merge_alone)
{
    sh("good in/ann_11_1_ex15.c; good in/team_1_112_2_ex15.c; good in/zed_14_3_ex15.c");
    canvas("ann,11,,A,\nbob,112,,A,\ncy,13,,A,\ndee,14,,A,");
    scratch_write("r.csv", "id,group\n112,Team 1\n13,Team 1\n");
    graded("--roster r.csv");
    assert_marks("100|100|100|");
    sh("for i in 1 2; do grade in --out p$i --shard $i/2 --ex 15\n"
       "grade in --out q$i --shard $i/2 --ex 15 --gradebook e.csv --roster r.csv; done\n"
       "merge q? --out same --gradebook e.csv; " SAME_RESULTS " out same\n"
       "merge p? --out late --gradebook e.csv --roster r.csv\n"
       "cmp out/gradebook.csv late/gradebook.csv; cmp out/feedback.zip late/feedback.zip");
}
END_TEST

START_TEST(a_merged_folder_keeps_the_shards_decisions)
{
    scratch_write("d.csv", "student,mark\na,0\n");
    sh("good in/a/ex15.c; grade in --out part --shard 1/1 --decisions d.csv; merge part --out out");
    graded("");
    assert_contains(result("grades.csv"), "\na,,100,0,");
    struct shell_result ran = try_sh("grade in --out bare; merge bare --out out");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "keeps a decision from d.csv, row 2");
}
END_TEST

SUITE(batch_running)
{
    tcase_add_test(tests, a_rerun_grades_only_what_changed);
    tcase_add_test(tests, a_killed_run_resumes_to_the_same_files);
    tcase_add_test(tests, a_failed_write_resumes_to_the_same_files);
    tcase_add_test(tests, a_fault_is_no_zero_and_is_tried_again);
    tcase_add_test(tests, a_shortage_of_processes_leaves_no_mark);
    tcase_add_test(tests, merged_shards_equal_one_run);
    tcase_add_test(tests, unruly_students_change_no_other_grade);
    tcase_add_test(tests, a_disputed_grade_is_reproduced_by_check);
    tcase_add_test(tests, the_gradebook_may_be_given_to_the_shards_or_to_merge_alone);
    tcase_add_test(tests, a_merged_folder_keeps_the_shards_decisions);
}
