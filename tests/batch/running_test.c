/* Resuming, regrading, sharding and the course file. */
#include "grader/base/json.h"
#include "tests/batch/class.h"

#define SIX_STUDENTS                                                                               \
    "for s in a b c d e f; do good in/$s/ex02.c; echo \"/* $s */\" >> in/$s/ex02.c; done\n"
#define SAME_RESULTS "diff -r -x state"

START_TEST(a_rerun_grades_only_what_changed)
{
    assert_contains(shell_ok(IN_CLASS SIX_STUDENTS "grade in --out out"), "Graded 6 distinct");
    assert_contains(
        shell_ok(IN_CLASS "cp -r out first; grade in --out out; " SAME_RESULTS " first out"),
        "Graded 0 distinct");
    const char *out = shell_ok(
        IN_CLASS "poor in/c/ex02.c; rm -r in/f; grade in --out out\n"
                 "[ ! -e out/feedback/f.html ]; [ ! -e out/sources/f ]; cat out/changes.csv");
    assert_contains(out, "Graded 1 distinct");
    assert_contains(out, "c: ex02 100 -> 40");
    assert_contains(out, "\nf,,total,100,\n");
    assert_contains(shell_ok(IN_CLASS "grade in --out out --seed 2"), "Graded 5 distinct");
}
END_TEST

START_TEST(a_killed_run_resumes_to_the_same_files)
{
    const char *out =
        shell_ok(IN_CLASS SIX_STUDENTS
                 "grade in --out whole >/dev/null\n"
                 "\"$BENCHLINGS\" grade in --out out --jobs 1 --unconfined >/dev/null & run=$!\n"
                 "for i in $(seq 3000); do ls out/state/reports/*.json >/dev/null 2>&1 && break; "
                 "sleep 0.01; done\n"
                 "kill -9 $run; wait $run || true; grade in --out out; " SAME_RESULTS " whole out");
    assert_lacks(out, "Graded 6 distinct");
}
END_TEST

START_TEST(a_failed_write_resumes_to_the_same_files)
{
    shell_ok(IN_CLASS SIX_STUDENTS
             "grade in --out whole; mkdir -p out/state/reports out/index.html\n"
             "! grade in --out out || exit 1\n"
             "rmdir out/index.html; grade in --out out; " SAME_RESULTS " whole out");
}
END_TEST

START_TEST(a_fault_is_no_zero_and_is_tried_again)
{
    scratch_write("bin/cc",
                  "#!/bin/sh\n[ \"$1\" = -v ] && exec gcc -v\necho 'disk full' >&2; exit 1\n");
    struct shell_result result =
        shell(IN_CLASS "good in/a/ex02.c; chmod 755 . bin bin/cc \"$TEST_SCRATCH\"\n"
                       "grade in --out out --cc \"$PWD/bin/cc\"");
    ck_assert_int_eq(result.status, 2);
    assert_contains(shell_ok(IN_CLASS "cat out/grades.csv"), "\na,,,,,");
    assert_contains(shell_ok(IN_CLASS "cat out/grades.csv"), "ex02 grader fault");
    ck_assert_str_eq(shell_ok(IN_CLASS "ls out/state/reports"), "");
    assert_contains(shell_ok(IN_CLASS "grade in --out out --cc gcc; cat out/grades.csv"),
                    "\na,,100,100,");
}
END_TEST

/* The limit counts all of a user's processes, so how many jobs it starves depends on who runs this.
 * Root becomes a user who has none. However many it was, none may leave a mark. */
START_TEST(a_shortage_of_processes_leaves_no_mark)
{
    const char *csv = shell_ok(
        IN_CLASS "good in/a/ex02.c; good in/b/ex02.c; echo '/* b */' >> in/b/ex02.c\n"
                 "chmod 755 \"$TEST_SCRATCH\"; chmod -R a+rwX .\n"
                 "as='setpriv --reuid 54321 --regid 54321 --clear-groups'\n"
                 "$as test -x \"$BENCHLINGS\" 2>/dev/null || as=\n"
                 "TMPDIR=$PWD $as prlimit --nproc=7 \"$BENCHLINGS\" grade in --out out --jobs 2 "
                 "--unconfined >/dev/null 2>&1 || true\n"
                 "! grep -s ',0,' out/grades.csv || exit 1\n"
                 "grade in --out out >/dev/null; cat out/grades.csv");
    assert_contains(csv, "\na,,100,100,,\nb,,100,100,,\n");
}
END_TEST

START_TEST(merged_shards_equal_one_run)
{
    shell_ok(IN_CLASS SIX_STUDENTS
             "mkdir in/g; grade in --out whole\n"
             "for i in 1 2 3; do grade in --out part$i --shard $i/3; done\n"
             "\"$BENCHLINGS\" merge part3 part1 part2 --out out; " SAME_RESULTS " whole out");
    assert_contains(shell(IN_CLASS "\"$BENCHLINGS\" merge part1 part3 --out other").err,
                    "2/3 is missing");
    assert_contains(shell(IN_CLASS "grade in --out part2 --shard 2/3 --seed 5\n"
                                   "\"$BENCHLINGS\" merge part? --out other")
                        .err,
                    "different seed");
}
END_TEST

START_TEST(unruly_students_change_no_other_grade)
{
    shell_ok(IN_CLASS
             "\"$BENCHLINGS\" sample-class calm --students 4\n"
             "\"$BENCHLINGS\" sample-class rough --students 4 --unruly 7\n"
             "grade calm/submissions --out a; grade rough/submissions --out b --jobs 4\n"
             "head -n 5 b/grades.csv | cmp - a/grades.csv; [ $(wc -l < b/grades.csv) = 12 ]\n"
             "for status in timed_out limit_exceeded forbidden_call crashed compile_error; do\n"
             "grep -q \"ex24 $status\" b/index.html; done");
}
END_TEST

START_TEST(a_disputed_grade_is_reproduced_by_check)
{
    cJSON *all = cJSON_Parse(
        shell_ok(IN_CLASS "poor in/a/ex02.c; grade in --out out --ex 2 --seed 77 >/dev/null\n"
                          "cat out/grades.json"));
    cJSON *own = cJSON_Parse(
        shell(IN_CLASS "\"$BENCHLINGS\" check 2 --file out/sources/a/ex02.c --seed 77 --json").out);
    cJSON *work =
        cJSON_GetObjectItem(cJSON_GetObjectItem(all, "students")->child, "exercises")->child;
    ck_assert(cJSON_Compare(cJSON_GetObjectItem(work, "report"), own, true));
    ck_assert_str_eq(json_string(all, "seed", ""), "77");
    assert_contains(shell_ok(IN_CLASS "sha256sum in/a/ex02.c"),
                    json_string(work, "source_sha256", "none"));
    cJSON_Delete(all);
    cJSON_Delete(own);
}
END_TEST

START_TEST(the_course_file_sets_weights_lateness_and_overrides)
{
    scratch_write("course.json",
                  "{\"format\": 1, \"exercises\": \"2,3\", \"weights\": {\"2\": 2}, \"due\": "
                  "\"2026-03-01 17:00\","
                  "\"late_penalty\": {\"percent_per_day\": 10},"
                  "\"extensions\": [{\"student\": \"ill\", \"due\": \"2026-03-09\"}],"
                  "\"overrides\": [{\"student\": \"oral\", \"exercise\": 3, \"score\": 50, "
                  "\"reason\": \"viva\"}]}");
    const char *csv = shell_ok(
        IN_CLASS "good in/Lab_late_attempt_2026-03-02-18-00-00_ex02.c; good in/unknown/ex02.c\n"
                 "good in/Lab_ill_attempt_2026-03-05-10-00-00_ex02.c\n"
                 "poor in/Lab_oral_attempt_2026-03-01-17-00-30_ex02.c\n"
                 "grade in --out out --course course.json >/dev/null; cat out/grades.csv");
    assert_contains(csv, "\nlate,late,100,,160,yes,");
    assert_contains(csv, "\nill,ill,100,,200,no,");
    assert_contains(csv, "\noral,oral,40,50,130,no,");
    assert_contains(csv, "\nunknown,,100,,200,,");
    scratch_write("course.json", "{\"format\": 1, \"wieghts\": {}}");
    assert_contains(shell(IN_CLASS "grade in --out out --course course.json").err, "wieghts");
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
    tcase_add_test(tests, the_course_file_sets_weights_lateness_and_overrides);
}
