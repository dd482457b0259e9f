/* Results folders and decisions files that versions 1.0.0 and 1.1.0 wrote. */
#include "tests/batch/class.h"

#define FROM(version) "cp -r \"$KIT\"/tests/batch/data/" version "/* .\n"
#define DECISIONS "--decisions answers.csv --decisions added.csv"

START_TEST(shards_of_1_0_merge)
{
    sh(FROM("1.0.0") "merge part1 part2 --out plain; cmp plain/grades.csv whole/grades.csv");
    canvas("Ann Lee,11,,A,\nBob Ray,12,,A,\nEve Oral,13,,A,");
    sh("merge part1 part2 --out out --gradebook e.csv");
    assert_marks("100|80|50");
}
END_TEST

START_TEST(an_override_in_1_0_is_asked_again_only_after_new_work)
{
    sh(FROM("1.0.0") "mv whole out; cp -r out spare; mv course.json c.json\n"
                     "put in/leeann_11_501_ex02.c < part2/sources/leeann_11/ex02.c\n"
                     "put in/raybob_LATE_12_502_ex02.c < part2/sources/raybob_12/ex02.c\n"
                     "put in/oraleve_13_503_ex02.c < part1/sources/oraleve_13/ex02.c; echo x > "
                     "in/foxcy_14_504_notes.c");
    assert_contains(graded("--ex 2"), "No grade has changed");
    sh("rm -r out; mv spare out; cp in/leeann* in/oraleve_13_503_ex02.c");
    assert_contains(graded("--ex 2"), "oraleve (13): ex02 50 -> 100");
    assert_asks(2, "the hand-in has changed since c.json said mark 50");
}
END_TEST

START_TEST(a_folder_of_1_1_and_its_decisions_open_whole)
{
    sh(FROM("1.1.0"));
    assert_contains(graded(DECISIONS), "No grade has changed");
    ck_assert_str_eq(result("gradebook.csv"), sh("cat filled.csv"));
    graded("");
    ck_assert_str_eq(result("gradebook.csv"), sh("cat filled.csv"));
    assert_contains(refused("--ex 16"), "belongs to the assignment");
}
END_TEST

START_TEST(decisions_of_1_1_serve_a_new_folder)
{
    sh(FROM("1.1.0") "rm -r out");
    graded(DECISIONS);
    ck_assert_str_eq(result("gradebook.csv"), sh("cat filled.csv"));
}
END_TEST

START_TEST(a_mark_set_in_1_1_outlives_its_file)
{
    sh(FROM("1.1.0"));
    assert_contains(refused("--ex 16"), "belongs to the assignment ex15");
    graded("--decisions answers.csv");
    graded("");
    ck_assert_str_eq(result("gradebook.csv"), sh("cat filled.csv"));
}
END_TEST

START_TEST(a_row_that_1_1_saw_is_stale_after_new_work)
{
    sh(FROM("1.1.0") "good in/dunndi_4_504_ex15.c");
    assert_contains(graded(DECISIONS), "Dunn, Di (4): ex15 25 -> 100");
    assert_asks(1, "has changed since added.csv, row 3 said adjust 10");
}
END_TEST

START_TEST(shards_of_1_1_merge)
{
    sh(FROM("1.1.0") "merge part1 part2 --out whole --gradebook e.csv\n"
                     "cmp whole/gradebook.csv filled.csv; cmp whole/grades.csv out/grades.csv");
}
END_TEST

SUITE(batch_upgrade)
{
    tcase_add_test(tests, shards_of_1_0_merge);
    tcase_add_test(tests, an_override_in_1_0_is_asked_again_only_after_new_work);
    tcase_add_test(tests, a_folder_of_1_1_and_its_decisions_open_whole);
    tcase_add_test(tests, decisions_of_1_1_serve_a_new_folder);
    tcase_add_test(tests, a_mark_set_in_1_1_outlives_its_file);
    tcase_add_test(tests, a_row_that_1_1_saw_is_stale_after_new_work);
    tcase_add_test(tests, shards_of_1_1_merge);
}
