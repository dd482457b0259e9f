/* Whose work is whose, whatever they handed in. */
#include "grader/class/roster/roster.h"
#include "tests/batch/class.h"

START_TEST(a_folder_of_everything_that_students_do)
{
    const char *csv =
        sh("good in/plain/ex15.c; good in/upper/EX15.C; good 'in/copy/ex15 (1).c'; good "
           "in/dash/ex15-2.c\n"
           "good in/wrapped/lab/src/ex15.c; good 'in/Zoë Müller/ex15.c'; good 'in/=1+1/ex15.c'\n"
           "good in/mac/ex15.c; poor in/mac/__MACOSX/._ex15.c\n"
           "poor in/kit/exercises/15_median/ex15.c; good "
           "in/kit/solutions/15_median/ex15.c\n"
           "good in/header/ex15.c; echo '#error edited' > in/header/ex15.h\n"
           "good z/ex15.c; mkdir in/zipped; tar czf in/zipped/work.tar.gz z\n"
           "good in/two/a/ex15.c; poor in/two/b/ex15.c; echo '/* */' >> in/two/b/ex15.c\n"
           "mkdir in/empty in/link in/zero in/huge; ln -s ../plain/ex15.c in/link/ex15.c\n"
           "echo broken > in/zero/ex15.c; truncate -s 2M in/huge/ex15.c\n"
           "before=$(tar c in | cksum); grade in --out out --ex 15 >/dev/null\n"
           "[ \"$before\" = \"$(tar c in | cksum)\" ]; cat out/grades.csv");
    static const char *const rows[] = {
        "student,id,ex15,total,late,notes\n",
        "\nplain,,100,100,,\n",
        "\nupper,,100,100,",
        "\ncopy,,100,100,",
        "\ndash,,100,100,",
        "\nwrapped,,100,100,",
        "\nZoë Müller,,100,100,",
        "\n'=1+1,,100,100,",
        "\nmac,,100,100,",
        "\nkit,,25,25,",
        "\nheader,,100,100,",
        "\nzipped,,100,100,",
        "\nzero,,0,0,",
        "\nempty,,,,,ex15 missing",
        "\ntwo,,,,,",
        "\nlink,,,,,ex15 flagged",
        "\nhuge,,,,,",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(csv, rows[i]);
}
END_TEST

static const struct {
    const char *files, *rows, *upload;
} downloads[] = {
    {"poor in/one_a_11_500_ex15.c; good in/one_a_11_501_ex15-1.c; poor in/one_a_LATE_12_502_ex15.c",
     "one_a,11,100,100,no,", "one_a_11_501_ex15-1.c"},
    {"good 'in/Student É_21_assignsubmission_file_/ex15.c'; "
     "poor 'in/Student É_22_assignsubmission_file_ex15.c'",
     "Student É,21,100,100,,\nStudent É,22,25,25,,\n",
     "Student É_22_assignsubmission_file_/feedback.html"},
    {"poor 'in/Lab 2_s1_attempt_2026-03-01-10-00-00_ex15.c'; "
     "good 'in/Lab 2_s1_attempt_2026-03-02-10-00-00_ex15.c'; "
     "poor 'in/Lab 2_s2_attempt_2026-03-01-10-00-00_ex15.c'",
     "s1,s1,100,100,", "s2.html"},
};

START_TEST(a_download_as_it_comes)
{
    const char *csv =
        sh(keepf("%s\n(cd in; tar czf ../class.tar.gz *)\n"
                 "grade class.tar.gz --out out >/dev/null; grade in --out again >/dev/null\n"
                 "cmp out/grades.csv again/grades.csv; grep -qaF '%s' out/feedback.zip\n"
                 "cat out/grades.csv",
                 downloads[_i].files, downloads[_i].upload));
    assert_contains(csv, downloads[_i].rows);
    assert_contains(csv, ",25,25,");
}
END_TEST

static const struct {
    const char *name, *id; /* id is NULL if no platform wrote the name */
} names[] = {
    {.name = "team_1_105_9006_ex24.c", .id = "105"},
    {.name = "pod_300_LATE_105_9006_ex24.c", .id = "105"},
    {.name = "leeann_105_9006_20261234_ex24.c", .id = "105"},
    {.name = "ann_2026_03_01_ex15.c"},
    {.name = "Lab 2_s_101_attempt_2026-03-01-10-00-00_ex24.c", .id = "s_101"},
    {.name = "Lab_2_20261234_attempt_2026-03-01-10-00-00.txt", .id = "20261234"},
};

START_TEST(a_name_is_read_on_its_own)
{
    const struct origin *origin = list_first(platform_readings(names[_i].name, false));
    ck_assert_pstr_eq(origin ? origin->id : NULL, names[_i].id);
}
END_TEST

START_TEST(a_path_that_climbs_out_costs_only_its_owner)
{
    const char *csv = sh("good in/fine/ex15.c; good z/ex15.c; mkdir in/climber\n"
                         "tar cPf in/climber/work.tar --transform 's,^z,../../escaped,' z/ex15.c\n"
                         "grade in --out out >/dev/null; [ ! -e escaped ]; cat out/grades.csv");
    assert_contains(csv, "\nfine,,100,100,");
    assert_contains(csv, "\nclimber,,,,,");
    assert_contains(csv, "flagged");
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
    {"mkdir -p out/state; echo '{\"format\": 3}' > out/state/class.json; grade in --out out",
     "later version"},
    {"echo no > class.zip; grade class.zip --out out", "class.zip"},
};

START_TEST(a_mistake_is_named)
{
    struct shell_result ran = try_sh(keepf("good in/a/ex15.c; %s", mistakes[_i].command));
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, mistakes[_i].complaint);
}
END_TEST

START_TEST(an_unconfined_compiler_needs_consent)
{
    struct shell_result ran = shell(
        "class=$(mktemp -d); chmod 755 \"$class\"; mkdir \"$class/a\"; touch \"$class/a/ex15.c\"\n"
        "BENCHLINGS_NO_LANDLOCK=1 \"$BENCHLINGS\" grade \"$class\" --out \"$SCRATCH/out\"\n"
        "status=$?; rm -r \"$class\"; exit $status");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "--unconfined");
}
END_TEST

SUITE(batch_intake)
{
    tcase_add_test(tests, a_folder_of_everything_that_students_do);
    tcase_add_loop_test(tests, a_download_as_it_comes, 0, COUNT_OF(downloads));
    tcase_add_loop_test(tests, a_name_is_read_on_its_own, 0, COUNT_OF(names));
    tcase_add_test(tests, a_path_that_climbs_out_costs_only_its_owner);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, an_unconfined_compiler_needs_consent);
}
