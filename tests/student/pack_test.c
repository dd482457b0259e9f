/* Packs, as an instructor uses them: from `new` to a graded class and a handout. */
#include "grader/base/base.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <unistd.h>

/* Each pack is built once or twice, and builds sooner without optimisation. */
#define IN_SCRATCH                                                                                 \
    "cd \"$SCRATCH\" && export XDG_CACHE_HOME=\"$SCRATCH/cache\" CFLAGS=-O0 && "                   \
    "unset MAKEFLAGS MAKELEVEL EX FILE SEED OUT BENCHLINGS_PACK && "                               \
    "PATH=\"$SCRATCH/pre fix/bin:${BENCHLINGS%%/*}:$PATH\" && one='my pack/33_one_call' && "
#define FINGERPRINT "find 'pre fix' 'my pack' -printf '%%p %%s %%T@\\n' | sort | cksum"

enum {
    TIMEOUT_S = 600,
};

static void new_pack(void)
{
    shell_ok(IN_SCRATCH "benchlings new 'my pack'");
}

/* Exercise 34 is the example under another number, and private. */
static void add_private_exercise(void)
{
    shell_ok(IN_SCRATCH
             "cp -R \"$one\" 'my pack/34_exam' && cd 'my pack/34_exam' &&\n"
             "mv original/ex33.c original/ex34.c && mv original/ex33.h original/ex34.h &&\n"
             "sed -i 's/33/34/g; s/wrong_time/SECRET/; s/Subtract the first/SECRET/; "
             "s/\"private\": false/\"private\": true/' *.* original/*");
}

static void hand_out_and_grade(void)
{
    scratch_write("term/course.json",
                  "{\"format\": 1, \"packs\": [\"../my pack\"], \"exercises\": \"33,34\"}");
    shell_ok(IN_SCRATCH "benchlings init work --course term/course.json");
    assert_contains(shell(IN_SCRATCH "make -C work check EX=33").out, " 30/100");
    assert_contains(shell_ok(IN_SCRATCH "cd work && benchlings hint 33"), "Which of the two");
    shell_ok(IN_SCRATCH "cp \"$one/solution.c\" work/exercises/33_one_call/ex33.c &&\n"
                        "cp 'my pack/34_exam/solution.c' work/exercises/34_exam/ex34.c");
    assert_contains(shell_ok(IN_SCRATCH "make -C work check EX=one_call"), "100/100");
    assert_contains(shell_ok(IN_SCRATCH "make -C work run EX=33"), "one sort");
    assert_contains(shell_ok(IN_SCRATCH "make -C work list"), "your instructor grades it");
    const char *out = shell_ok(IN_SCRATCH "make -C work check EX=34");
    assert_contains(out, "private");
    assert_lacks(out, "/100");
    ck_assert_int_eq(shell(IN_SCRATCH "grep -r SECRET work").status, 1);

    shell_ok(IN_SCRATCH
             "mkdir -p class/bob && make -C work submit OUT=../class/ada.zip &&\n"
             "cp \"$one/solution.c\" class/bob/ex33.c &&\n"
             "sed 's/now() - start_ns/7/' 'my pack/34_exam/solution.c' >class/bob/ex34.c");
    shell_ok(IN_SCRATCH "benchlings grade class --course term/course.json --out results");
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH "tr -d '\\r' <results/grades.csv | tail -n 2 | cut -d , -f 1,3-5"),
        "ada,100,100,200\nbob,100,0,100\n");
    assert_contains(shell(IN_SCRATCH "BENCHLINGS_NO_LANDLOCK=1 benchlings autograde autolab "
                                     "class/ada.zip --course term/course.json")
                        .out,
                    geteuid() == 0 ? "100, \"ex34\": 100}" : "100, \"ex34\": null}");
}

START_TEST(a_pack_goes_from_new_to_a_graded_class_and_a_handout_with_an_installed_kit)
{
    shell_ok("DESTDIR= PREFIX=\"$SCRATCH/pre fix\" "
             "sh grader/commands/instructor/install/install.sh install \"${BENCHLINGS%%/*}\"");
    new_pack();
    add_private_exercise();
    shell_ok(IN_SCRATCH
             "for stray in answer.c answer.h checks.c.bak original/right.c old/checks.c; do\n"
             "mkdir -p \"$one/old\" && echo '// SECRET' >\"$one/$stray\"; done");
    const char *before = shell_ok(IN_SCRATCH FINGERPRINT);
    assert_contains(shell_ok(IN_SCRATCH "benchlings verify 'my pack'"), "2 of 2 verified");
    hand_out_and_grade();

    shell_ok(IN_SCRATCH "benchlings package handout --course term/course.json --out a.tar && "
                        "tar -xf a.tar && test -s benchlings/book/34_exam.md");
    ck_assert_int_eq(shell(IN_SCRATCH "grep -r SECRET benchlings").status, 1);
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH "cd benchlings/grader/course && find * -type f | LC_ALL=C sort"),
        "33_one_call/chapter.md\n33_one_call/checks.c\n33_one_call/driver.c\n"
        "33_one_call/exercise.json\n33_one_call/live.c\n33_one_call/original/ex33.c\n"
        "33_one_call/original/ex33.h\n34_exam/chapter.md\n34_exam/exercise.json\n"
        "34_exam/original/ex34.c\n34_exam/original/ex34.h\n");
    const char *names =
        shell_ok(IN_SCRATCH "benchlings package autolab --pack 'my pack' --ex 34 --out job >log && "
                            "tar -tf job/autograde.tar");
    assert_contains(names, "kit/grader/course/34_exam/checks.c");
    assert_lacks(names, "34_exam/solution.c");
    assert_contains(shell(IN_SCRATCH "benchlings package autolab --pack work/pack --ex 34").err,
                    "students' edition");
    ck_assert_str_eq(shell_ok(IN_SCRATCH FINGERPRINT), before);
}
END_TEST

static const char *verify_after(const char *edit)
{
    struct shell_result result = shell(
        IN_SCRATCH "rm -rf 'my pack' && benchlings new 'my pack' >log && (cd \"$one\" && %s) && "
                   "benchlings verify 'my pack' --seeds 1 2>&1",
        edit);
    return kept(text_format("%sstatus %d", result.out, result.status));
}

START_TEST(verify_names_what_is_wrong)
{
    static const struct {
        const char *edit, *words, *status;
    } slips[] = {
        {"cp solution.c original/ex33.c", "starter did not get its verdict", "status 1"},
        {"cp original/ex33.c solution.c && rm submissions.txt", "✗ solution", "status 1"},
        {"rm solution.c", "has no solution.c", "status 1"},
        {"sed -i s/=wrong_time/=other/ submissions.txt", "✗ gives_microseconds", "status 1"},
        {"sed -i 's/says 2/says 3/' submissions.txt", "says 3 calls", "status 1"},
        {"sed -i 's/^- run/- walk/' submissions.txt", "exactly once in keeps_the", "status 1"},
        {"sed -i 's/\"elapsed\"/\"lapsed\"/' exercise.json", "hint 1 is for", "status 1"},
        {"sed -i 's/= 70/= 60/' checks.c", "worth 90 points", "status 1"},
        {"sed -i 's/!= 1/> 1/' checks.c", "✗ empty", "status 1"},
        {"echo oops >checks_more.c", "33_one_call/checks_more.c:1", "status 2"},
        {"sed -i 's/$/\\r/; 1s/^/\\xEF\\xBB\\xBF/' *.* original/*", "1 of 1 verified", "status 0"},
        {"sed -zi 's/\\n/ \\r/g' submissions.txt", "✓ gives_microseconds", "status 0"},
        {"sed -i '1s/$/\\x00/' submissions.txt", "is not text", "status 1"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *out = verify_after(slips[i].edit);
        assert_contains(out, slips[i].words);
        assert_contains(out, slips[i].status);
    }
}
END_TEST

static const struct {
    const char *edit, *words;
} refusals[] = {
    {"sed -i s/private/privat/ exercise.json", "no field called \"privat\""},
    {"sed -i 's/false/\"yes\"/' exercise.json", "\"private\" must be true or false"},
    {"sed -i 's/false,/false, \"private\": true,/' exercise.json", "given once"},
    {"sed -i 's/\"private\": false/\"varies\": 99/' exercise.json", "it varies 99"},
    {"rm driver.c", "33_one_call lacks driver.c"},
    {"rm original/ex33.h", "lacks original/ex33.h"},
    {"mv ../33_one_call ../24_mine", "a number from 33 to 59"},
    {"mv ../33_one_call '../33_one call'", "only letters, digits and underscores"},
    {"mv ../33_one_call ../one_call", "needs a name such as"},
    {"cp -R ../33_one_call ../33_again", "have the same number"},
    {"rm -r ../33_one_call", "is no pack"},
};

START_TEST(a_malformed_pack_is_refused_with_its_cause)
{
    const char *out = verify_after(refusals[_i].edit);
    assert_contains(out, refusals[_i].words);
    assert_contains(out, "status 2");
}
END_TEST

START_TEST(new_leaves_a_used_folder_alone)
{
    const char *mine = scratch_write("my pack/33_one_call/checks.c", "mine");
    assert_contains(shell(IN_SCRATCH "benchlings new 'my pack'").err, "other files");
    ck_assert_str_eq(contents_of(mine), "mine");
}
END_TEST

START_TEST(a_variant_inherits_all_that_it_does_not_state)
{
    scratch_write("my pack/40_again/exercise.json",
                  "{\"format\": 1, \"varies\": 66, \"title\": \"Once more\"}");
    shell_ok(IN_SCRATCH "sed '1i /* Our own words. */' \"$KIT\"/grader/course/66_*/original/ex66.c "
                        ">starter && install -D starter 'my pack/40_again/original/ex40.c'");
    assert_contains(shell_ok(IN_SCRATCH "benchlings verify 'my pack' --seeds 1"), "1 of 1");
    shell_ok(IN_SCRATCH "benchlings package handout --pack 'my pack' --ex 40 --out a.tar && "
                        "tar -xf a.tar && test -s benchlings/grader/course/40_again/driver.c");
    const char *given = shell_ok(IN_SCRATCH "cat benchlings/exercises/40_again/*");
    assert_contains(given, "Our own words");
    assert_contains(given, "#include \"ex40.h\"");
    assert_contains(given, "#ifndef EX40_H");
    given = shell_ok(IN_SCRATCH "cat benchlings/grader/course/40_again/exercise.json");
    assert_contains(given, "Once more");
    assert_contains(given, "\"hints\"");
    assert_lacks(given, "debrief");
}
END_TEST

START_TEST(a_folder_follows_its_pack_but_a_strangers_is_not_loaded)
{
    new_pack();
    shell_ok(IN_SCRATCH "echo 'int dropped;' >\"$one/checks_old.c\" && "
                        "benchlings init work --pack 'my pack' && cp -R work handed_in");
    assert_contains(shell(IN_SCRATCH "cd handed_in && benchlings check 33").err, "no exercise");

    shell_ok(IN_SCRATCH
             "rm \"$one/checks_old.c\" && sed -i 's/= 30/= 40/; s/= 70/= 60/' "
             "\"$one/checks.c\" && echo '// mine' >>work/exercises/33_one_call/ex33.c &&\n"
             "make -C work update PACK='../my pack' && mv 'my pack' gone &&\n"
             "test ! -e work/pack/33_one_call/checks_old.c && grep mine work/exercises/33*/*");
    assert_contains(shell(IN_SCRATCH "cd work && benchlings check 33").out, " 40/100");
}
END_TEST

SUITE(packs)
{
    tcase_set_timeout(tests, TIMEOUT_S);
    tcase_add_test(tests,
                   a_pack_goes_from_new_to_a_graded_class_and_a_handout_with_an_installed_kit);
    tcase_add_test(tests, verify_names_what_is_wrong);
    tcase_add_loop_test(tests, a_malformed_pack_is_refused_with_its_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, new_leaves_a_used_folder_alone);
    tcase_add_test(tests, a_variant_inherits_all_that_it_does_not_state);
    tcase_add_test(tests, a_folder_follows_its_pack_but_a_strangers_is_not_loaded);
}
