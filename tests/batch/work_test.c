/* Which file is the work, and what it counts. */
#include "grader/class/keep.h"
#include "tests/batch/class.h"

START_TEST(a_gradebook_needs_the_exercises_named)
{
    sh("good in/ann/ex15.c; good in/bob/ex15.c; echo x > in/bob/ex16.c; echo x > in/bob/ex40.c");
    const char *summary = sh("grade in --out out");
    assert_contains(summary, "Counting exercises 15,16");
    assert_contains(summary, "ex40.c was handed in, but the kit has no such exercise");
    canvas("Ann,1,ann,A,\nBob,2,bob,A,");
    struct shell_result ran = try_sh("grade in --out out --gradebook e.csv");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "add --ex");
    graded("");
    assert_marks("100|100");
}
END_TEST

START_TEST(a_name_typed_on_a_starter_counts_nothing)
{
    sh("put in/ivy/ex02.c < \"$KIT\"/grader/course/02_monotonic_clock/original/ex02.c\n"
       "cp -r in/ivy in/hal; sed -i '1i // Ivy Ives' in/ivy/ex02.c; echo 'int mine;' >> "
       "in/hal/ex02.c");
    graded("--ex 2");
    assert_contains(result("grades.csv"),
                    "\nhal,,0,0,,ex02 passes no check that the starter fails\n"
                    "ivy,,0,0,,ex02 is the untouched starter\n");
    assert_contains(result("feedback/hal.html"), "so it counts 0");
}
END_TEST

START_TEST(an_older_releases_starter_is_a_starter)
{
    sh("starter in/a/ex15.c; sed -i 's/TODO/To do/' in/a/ex15.c; good in/b/ex15_mine.c\n"
       "cp in/a/ex15.c in/b; ! cmp -s in/a/ex15.c "
       "\"$KIT\"/grader/course/15_median/original/ex15.c");
    graded("");
    assert_contains(result("grades.csv"), "\na,,0,0,,ex15 is the untouched starter\nb,,100,100,");
}
END_TEST

static const struct {
    const char *one, *other;
    size_t questions;
} pairs[] = {
    {"// empty\nint x;", "// empty int x;", 1},
    {"int y = 1 + +2;", "int y = 1 ++2;", 1},
    {"char *s = \"a b\";", "char *s = \"ab\";", 1},
    {"#define F(x) 1", "#define F (x) 1", 1},
    {"#define A 1\nint z;", "#define A 1 int z;", 1},
    {"int x; /* one */", "int\r\nx ; // another", 0},
};

START_TEST(two_files_are_one_only_if_their_tokens_are)
{
    scratch_write("one", pairs[_i].one);
    scratch_write("other", pairs[_i].other);
    sh("for f in one other; do good in/a/$f/ex15.c; cat $f >> in/a/$f/ex15.c; done");
    graded("");
    assert_asks(pairs[_i].questions, "question");
}
END_TEST

START_TEST(changed_work_in_an_unexpected_place_is_a_question)
{
    sh("for s in a b c d e; do starter in/$s/exercises/15_median/ex15.c\n"
       "starter in/$s/grader/course/15_median/original/ex15.c; done\n"
       "good in/a/grader/course/15_median/original/ex15.c; poor in/b/solutions/15_median/ex15.c\n"
       "good in/c/solutions/15_median/ex15.c; good in/d/build/ex15.c; poor "
       "in/d/exercises/*/ex15.c\n"
       "good in/e/exercises/*/ex15.c; poor in/e/ex15_test.c; good in/f/tests/ex15.c\n"
       "good in/g/solutions/ex15.c");
    graded("");
    assert_asks(5, "but there is also grader/course/15_median/original/ex15.c");
    assert_contains(result("grades.csv"), "\nc,,0,0,");
    assert_contains(result("grades.csv"), "\ne,,100,100,");
    answer("a.csv", "only ex15.c is solutions/", "solutions/ex15.c,,,,,,");
    graded("--decisions a.csv");
    assert_contains(result("grades.csv"), "\ng,,100,100,");
}
END_TEST

START_TEST(the_starter_gives_way_only_to_work_where_work_is_expected)
{
    sh("starter in/a/exercises/15_median/ex15.c; good in/a/ex15.c\n"
       "starter in/b/ex15.c; good in/b/notes/ex15.c\n"
       "starter in/c/ex15.c; good in/c/exercises/15_median/ex15.c\n"
       "starter in/d/start/ex15.c; good in/d/ex15.c");
    graded("");
    assert_asks(2, "ex15.c is the untouched starter, but there is also notes/ex15.c");
    assert_contains(result("grades.csv"), "\nc,,100,100,");
    assert_contains(result("grades.csv"), "\nd,,100,100,");
}
END_TEST

START_TEST(a_file_that_may_be_the_work_is_a_question)
{
    sh("for s in a b c d e f g h; do mkdir -p in/$s; echo x > in/$s/ex16.c; done\n"
       "echo x | tee in/a/ex15.docx in/b/ex15_ex17.docx 'in/c/Exercice 15.pdf' 'in/e/Lab 2 "
       "report.pdf'\n"
       "printf 'i\\0n\\0t\\0' > in/d/ex15.c; echo '#include \"ex15.h\"' > in/f/median.txt\n"
       "tar czf in/g/work in/e; echo x > in/h/ex15-1.txt");
    graded("");
    assert_asks(7, "there is no ex15.c, but there is ex15.docx");
    assert_asks(7, "ex15.c is saved as UTF-16");
    assert_contains(result("grades.csv"), "\ne,,,,,ex15 missing");
    assert_contains(sh("ls out/questions/a"), "-ex15.docx\n");
}
END_TEST

START_TEST(canvas_renames_a_second_archive)
{
    sh("good z/ex15.c; mkdir in; tar czf in/a_11_1_work.tar-1.gz z; tar czf in/b_12_2_work.tar.xz "
       "z");
    graded("");
    assert_contains(result("grades.csv"), "\na,11,100,100,no,\nb,12,100,");
}
END_TEST

START_TEST(a_hand_in_past_a_limit_is_a_question)
{
    sh("mkdir -p in/a in/b; (cd in/a; seq -f ex15_%g.c 501 | xargs touch)\n"
       "for i in $(seq 17); do truncate -s 1M in/b/ex15_$i.c; done");
    graded("");
    assert_asks(2, "past the limit of 500 sources");
    assert_asks(2, "16,777,216 bytes of source");
}
END_TEST

START_TEST(a_temporary_folder_that_is_missing_is_named)
{
    struct shell_result ran = try_sh("good in/a/ex15.c; TMPDIR=\"$PWD/none\" grade in --out out");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "/none");
}
END_TEST

START_TEST(a_copy_of_the_solution_is_listed_on_a_rerun_too)
{
    sh("good in/a/ex15.c; sed -i 's/$/\\r/' in/a/ex15.c; starter in/b/ex15.c");
    graded("");
    graded("");
    assert_contains(result("index.html"), "kit's solution: <a href=\"feedback/a.html\">a</a>\n");
}
END_TEST

START_TEST(weights_the_best_and_excusals_add_up_on_the_page)
{
    sh("good in/a/ex15.c; poor in/b/ex15.c; echo x > in/a/ex16.c; good in/c/ex15.c");
    course("'weights': {'15': 3}, 'best': 2");
    scratch_write("a.csv",
                  "student,exercise,mark,adjust,excused\na,17,50,,\na,,,-5,\nc,16,,,x\nc,17,,,x\n");
    graded("--ex 15-17 --decisions a.csv");
    assert_contains(result("grades.csv"), "\na,,100,0,50,345,");
    assert_contains(result("grades.csv"), "\nb,,25,,,75,");
    assert_contains(result("grades.csv"), "\nc,,100,,,400,");
    const char *page = sh("sed 's/<[^>]*>/ /g' out/feedback/a.html | tr -s ' '");
    assert_contains(page, " 100 × 3 300\n");
    assert_contains(page, "dropped\n");
    assert_contains(page, " Sum of your best 2 350\n Adjusted by your instructor -5\n Total 345\n");
}
END_TEST

START_TEST(a_course_changes_what_a_check_is_worth)
{
    sh("poor in/a/ex15.c");
    course("'checks': [{'exercise': 15, 'check': 'untouched', 'points': 75}]");
    graded("");
    assert_contains(result("grades.csv"), "\na,,50,50,");
    course("'checks': [{'exercise': 15, 'check': 'typo', 'waived': true}]");
    assert_contains(refused(""), "exercise 15 has no check \"typo\"");
}
END_TEST

SUITE(batch_work)
{
    tcase_add_test(tests, a_gradebook_needs_the_exercises_named);
    tcase_add_test(tests, a_name_typed_on_a_starter_counts_nothing);
    tcase_add_test(tests, an_older_releases_starter_is_a_starter);
    tcase_add_loop_test(tests, two_files_are_one_only_if_their_tokens_are, 0, COUNT_OF(pairs));
    tcase_add_test(tests, changed_work_in_an_unexpected_place_is_a_question);
    tcase_add_test(tests, the_starter_gives_way_only_to_work_where_work_is_expected);
    tcase_add_test(tests, a_file_that_may_be_the_work_is_a_question);
    tcase_add_test(tests, canvas_renames_a_second_archive);
    tcase_add_test(tests, a_hand_in_past_a_limit_is_a_question);
    tcase_add_test(tests, a_temporary_folder_that_is_missing_is_named);
    tcase_add_test(tests, a_copy_of_the_solution_is_listed_on_a_rerun_too);
    tcase_add_test(tests, weights_the_best_and_excusals_add_up_on_the_page);
    tcase_add_test(tests, a_course_changes_what_a_check_is_worth);
}
