/* Whose work is whose, whatever they handed in. */
#include "grader/base/memory.h"
#include "tests/batch/class.h"

START_TEST(a_folder_of_everything_that_students_do)
{
    const char *csv = shell_ok(
        IN_CLASS
        "good in/plain/ex02.c; good in/upper/EX02.C; good 'in/copy/ex02 (1).c'; good "
        "in/dash/ex2-2.c\n"
        "good in/wrapped/lab/src/ex02.c; good 'in/Zoë Müller/ex02.c'; good 'in/=1+1/ex02.c'\n"
        "good in/mac/ex02.c; poor in/mac/__MACOSX/._ex02.c\n"
        "poor in/kit/exercises/02_monotonic_clock/ex02.c; good "
        "in/kit/solutions/02_monotonic_clock/ex02.c\n"
        "good in/header/ex02.c; echo '#error edited' > in/header/ex02.h\n"
        "good z/ex02.c; mkdir in/zipped; tar czf in/zipped/work.tar.gz z\n"
        "good in/two/a/ex02.c; poor in/two/b/ex02.c; echo '/* */' >> in/two/b/ex02.c\n"
        "mkdir in/empty in/link in/zero in/huge; ln -s ../plain/ex02.c in/link/ex02.c\n"
        "echo broken > in/zero/ex02.c; truncate -s 2M in/huge/ex02.c\n"
        "before=$(tar c in | cksum); grade in --out out --ex 2 >/dev/null\n"
        "[ \"$before\" = \"$(tar c in | cksum)\" ]; cat out/grades.csv");
    static const char *const rows[] = {
        "student,id,ex02,total,late,notes\n",
        "\nplain,,100,100,,\n",
        "\nupper,,100,100,",
        "\ncopy,,100,100,",
        "\ndash,,100,100,",
        "\nwrapped,,100,100,",
        "\nZoë Müller,,100,100,",
        "\n'=1+1,,100,100,",
        "\nmac,,100,100,",
        "\nkit,,40,40,",
        "\nheader,,100,100,",
        "\nzipped,,100,100,",
        "\nzero,,0,0,",
        "\nempty,,,,,ex02 missing",
        "\ntwo,,,,,",
        "\nlink,,,,,ex02 flagged",
        "\nhuge,,,,,",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(csv, rows[i]);
}
END_TEST

static const struct {
    const char *files, *rows, *upload;
} downloads[] = {
    {"poor in/one_a_11_500_ex02.c; good in/one_a_11_501_ex02-1.c; poor in/one_a_LATE_12_502_ex02.c",
     "one_a,11,100,100,no,", "one_a_11_501_ex02-1.c"},
    {"good 'in/Student É_21_assignsubmission_file_/ex02.c'; "
     "poor 'in/Student É_22_assignsubmission_file_ex02.c'",
     "Student É,21,100,100,,\nStudent É,22,40,40,,\n",
     "Student É_22_assignsubmission_file_/feedback.html"},
    {"poor 'in/Lab 2_s1_attempt_2026-03-01-10-00-00_ex02.c'; "
     "good 'in/Lab 2_s1_attempt_2026-03-02-10-00-00_ex02.c'; "
     "poor 'in/Lab 2_s2_attempt_2026-03-01-10-00-00_ex02.c'",
     "s1,s1,100,100,", "s2.html"},
};

START_TEST(a_download_as_it_comes)
{
    const char *csv = shell_ok(
        IN_CLASS "%s\n(cd in; tar czf ../class.tar.gz *)\n"
                 "grade class.tar.gz --out out >/dev/null; grade in --out again >/dev/null\n"
                 "cmp out/grades.csv again/grades.csv; grep -qaF '%s' out/feedback.zip\n"
                 "cat out/grades.csv",
        downloads[_i].files, downloads[_i].upload);
    assert_contains(csv, downloads[_i].rows);
    assert_contains(csv, ",40,40,");
}
END_TEST

START_TEST(a_path_that_climbs_out_costs_only_its_owner)
{
    const char *csv =
        shell_ok(IN_CLASS "good in/fine/ex02.c; good z/ex02.c; mkdir in/climber\n"
                          "tar cPf in/climber/work.tar --transform 's,^z,../../escaped,' z/ex02.c\n"
                          "grade in --out out >/dev/null; [ ! -e escaped ]; cat out/grades.csv");
    assert_contains(csv, "\nfine,,100,100,");
    assert_contains(csv, "\nclimber,,,,,");
    assert_contains(csv, "flagged");
}
END_TEST

START_TEST(names_and_output_stay_text_and_private)
{
    shell_ok(IN_CLASS
             "good 'in/<img src=x>/ex02.c'; good in/neighbour/ex02.c\n"
             "echo '#warning <script>' >> 'in/<img src=x>/ex02.c'; grade in --out out\n"
             "! grep -rE '<img|<script>' out/index.html out/feedback || exit 1\n"
             "grep -q '&#60;script' out/feedback/_img*; grep -q '&#60;img' out/index.html\n"
             "! grep neighbour out/feedback/_img* || exit 1\n"
             "cmp out/sources/neighbour/ex02.c in/neighbour/ex02.c");
}
END_TEST

static const struct {
    const char *command, *complaint;
} mistakes[] = {
    {"grade nowhere --out out", "nowhere"},
    {"grade in", "--out"},
    {"grade in --out in/results", "would change"},
    {"grade in --out out --ex 99", "99"},
    {"grade in --out out --shard 3/2", "--shard"},
    {"grade in --out out --jobs 0", "--jobs"},
    {"mkdir out; touch out/grades.csv; grade in --out out", "would be replaced"},
    {"echo no > class.zip; grade class.zip --out out", "class.zip"},
};

START_TEST(a_mistake_is_named)
{
    struct shell_result result = shell(IN_CLASS "good in/a/ex02.c; %s", mistakes[_i].command);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, mistakes[_i].complaint);
}
END_TEST

START_TEST(an_unconfined_compiler_needs_consent)
{
    struct shell_result result = shell(
        "class=$(mktemp -d); chmod 755 \"$class\"; mkdir \"$class/a\"; touch \"$class/a/ex02.c\"\n"
        "BENCHLINGS_NO_LANDLOCK=1 \"$BENCHLINGS\" grade \"$class\" --out \"$SCRATCH/out\"\n"
        "status=$?; rm -r \"$class\"; exit $status");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "--unconfined");
}
END_TEST

SUITE(batch_intake)
{
    tcase_add_test(tests, a_folder_of_everything_that_students_do);
    tcase_add_loop_test(tests, a_download_as_it_comes, 0, COUNT_OF(downloads));
    tcase_add_test(tests, a_path_that_climbs_out_costs_only_its_owner);
    tcase_add_test(tests, names_and_output_stay_text_and_private);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, an_unconfined_compiler_needs_consent);
}
