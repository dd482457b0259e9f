/* `benchlings ab` in real processes. A fixed number of rounds, and changes of a hundredfold, keep
 * the verdicts from depending on load. */
#include "grader/base/json.h"
#include "tests/harness/programs.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define AB IN_SCRATCH "\"$BENCHLINGS\" ab "
#define ROUNDS " --budget-s 1000 --processes 10 --warmup-cap-ms 1 --min-effect 400 "

START_TEST(a_regression_comes_first_and_fails_the_gate)
{
    build_program("old", "cc", "version.c");
    build_program("new", "cc -DSTEPS=5000", "version.c");
    struct shell_result result =
        shell(AB "old new --fail-on-regression --html page.html" ROUNDS "-- 42");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "(interval)\n<b>changing/work");
    assert_contains(result.out, "argument 42");
    const char *page = shell_ok(IN_SCRATCH "cat page.html");
    assert_contains(page, "<code>&#60;b&#62;changing/work</code>");
    assert_contains(page, "<svg");
    assert_lacks(page, "<b>changing");

    shell_ok(AB "new old --fail-on-regression --filter changing --json" ROUNDS ">out.json");
    cJSON *json = load_results("out.json");
    const cJSON *comparison = item_of(json, "comparisons", 0);
    ck_assert_str_eq(json_string(comparison, "name", ""), "<b>changing/work");
    ck_assert_str_eq(json_string(comparison, "outcome", ""), "faster");
    ck_assert_str_eq(json_string(comparison, "verdict", ""), "faster");
    ck_assert_double_gt(json_number(comparison, "ci_low", 0), 1);
    cJSON_Delete(json);
    ck_assert_int_eq(shell(AB "old new" ROUNDS).status, 0);
}
END_TEST

START_TEST(the_gate_cannot_vouch_for_a_case_that_vanished_or_went_wrong)
{
    build_program("old", "cc", "version.c");
    build_program("fewer", "cc -DVANISHED", "version.c");
    build_program("wrong", "cc -DANSWER=2", "version.c");
    struct shell_result result = shell(AB "old fewer --fail-on-regression" ROUNDS);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "only in old");
    assert_contains(shell_ok(AB "fewer old --fail-on-regression" ROUNDS), "only in new");
    result = shell(AB "old wrong --fail-on-regression" ROUNDS);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "new: wrong_answer: it answered 2 where old answered 1");
    shell_ok(AB "old wrong --fail-on-regression --ignore-answers" ROUNDS);
    result = shell(AB "old old --fail-on-regression" ROUNDS "--processes 3");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "With too few runs");
    assert_contains(result.out, "too few runs: it takes");
}
END_TEST

START_TEST(command_lines_are_paired_and_their_output_is_checked)
{
    shell_ok(AB "--commands 'printf o >>log' 'printf n >>log'" ROUNDS);
    const char *order = shell_ok(IN_SCRATCH "tail -c 20 log");
    for (size_t i = 0; i < 20; i += 4)
        ck_assert_msg(!strncmp(order + i, "onno", 4) || !strncmp(order + i, "noon", 4), "%s",
                      order);
    struct shell_result result = shell(AB "--commands 'seq 50000' 'seq 50001'" ROUNDS);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "its output differs");
    shell_ok(AB "--commands 'seq 50000' 'seq 1 50000 | cat'" ROUNDS);
    result = shell(AB "--commands true 'echo broken >&2; exit 3' --fail-on-regression" ROUNDS);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "exited with status 3");
    assert_contains(result.err, "broken");
}
END_TEST

START_TEST(a_preparation_comes_before_every_run)
{
    shell_ok(AB "--commands 'printf r >>log' 'printf r >>log' --prepare 'printf p >>log'" ROUNDS
                "--processes 2");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "cat log"), "prprprprprprprprprpr");
    assert_contains(shell(AB "--commands true true --prepare 'exit 4'").out,
                    "--prepare: exited with status 4");
}
END_TEST

START_TEST(a_command_that_has_nothing_left_to_do_is_named)
{
    const char *out = shell_ok(AB "--commands '[ -e made ] || { sleep 1; : >made; }' true" ROUNDS);
    assert_contains(out, "the old command took far longer on its first run");
    scratch_write("Makefile", "made:\n");
    assert_contains(shell_ok(AB "--commands true 'make -s'" ROUNDS),
                    "the new command runs a build tool");
    assert_lacks(shell_ok(AB "--commands true 'make -s' --prepare true" ROUNDS), "already done");
}
END_TEST

/* The command holds a pipe open, so cat ends just when the last of its processes has. */
START_TEST(a_command_ends_with_an_ab_that_was_killed)
{
    const char *out = shell_ok(IN_SCRATCH "{ \"$BENCHLINGS\" ab --commands '(sleep 20; echo lived "
                                          "on >&3) & : >started; wait' true 3>&1 &\n"
                                          "while [ ! -e started ] && kill -0 $!; do sleep 0.05; "
                                          "done; sleep 0.2; kill -KILL $!; } | cat; ls");
    ck_assert_str_eq(out, "started\n");
}
END_TEST

static const struct {
    const char *arguments, *cause;
} misuses[] = {
    {"missing missing", "missing: cannot be started"},
    {"true true", "did not answer as a harness program"},
    {"false false", "exited with status 1"},
    {"--commands true true --budget-s 0", "--budget-s takes seconds"},
    {"--commands true true --min-effect x", "takes a percentage"},
    {"--commands sleep 1 true", "each in quotes"},
    {"--commands true ''", "the new command is empty"},
    {"--commands true true --html .", "cannot write .: Is a directory"},
    {BUILD "/harness-subject " BUILD "/harness-subject --filter nothing", "matches \"nothing\""},
};

START_TEST(wrong_usage_is_refused_before_anything_runs)
{
    struct shell_result result = shell(AB "%s", misuses[_i].arguments);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, misuses[_i].cause);
    ck_assert_str_eq(result.out, "");
}
END_TEST

/* The script is taken from the page, and finds a pkg-config and a benchlings that stand for this
 * build's. */
START_TEST(the_recipe_for_two_commits_catches_a_regression)
{
    shell_ok(IN_SCRATCH "ln -s \"$KIT\" kit && ln -s \"${BENCHLINGS%%/*}\" built");
    scratch_write(
        "bin/pkg-config",
        "#!/bin/sh\necho \"-I$SCRATCH/kit $SCRATCH/built/libbenchlings.a -lcjson -lm\"\n");
    scratch_write("bin/benchlings", "#!/bin/sh\nexec \"$BENCHLINGS\" \"$@\"" ROUNDS "\n");
    const char *start =
        IN_SCRATCH "export PATH=\"$SCRATCH/bin:$PATH\" GIT_CONFIG_GLOBAL=/dev/null; cd project &&";
    scratch_write("project/src/steps.c", "int unused;\n");
    shell_ok(
        "%s chmod +x ../bin/* && git init -q && git config user.name test && git config user.email "
        "test@example.org &&"
        "sed -n '/^#!.bin.sh/,/^```/p' \"$KIT/book/appendix_ci.md\" | sed '$d' >../gate.sh &&"
        "cp \"$KIT/tests/harness/data/version.c\" bench.c && git add . && git commit -qm first &&"
        "sed -i 's/STEPS 10/STEPS 5000/' bench.c && git commit -qam slower",
        start);
    struct shell_result result = shell("%s sh ../gate.sh HEAD~1 HEAD", start);
    ck_assert_msg(result.status == 1, "%s", result.err);
    assert_contains(result.out, "1 slower");
    shell_ok("%s sh ../gate.sh HEAD HEAD~1 && test -s benchmarks.html", start);
    ck_assert_int_eq(shell("%s sh ../gate.sh no-such-commit HEAD", start).status, 2);
}
END_TEST

SUITE(harness_ab)
{
    tcase_add_test(tests, a_regression_comes_first_and_fails_the_gate);
    tcase_add_test(tests, the_gate_cannot_vouch_for_a_case_that_vanished_or_went_wrong);
    tcase_add_test(tests, command_lines_are_paired_and_their_output_is_checked);
    tcase_add_test(tests, a_preparation_comes_before_every_run);
    tcase_add_test(tests, a_command_that_has_nothing_left_to_do_is_named);
    tcase_add_test(tests, a_command_ends_with_an_ab_that_was_killed);
    tcase_add_loop_test(tests, wrong_usage_is_refused_before_anything_runs, 0, COUNT_OF(misuses));
    tcase_add_test(tests, the_recipe_for_two_commits_catches_a_regression);
}
