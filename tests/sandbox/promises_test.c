/* The promises that only the whole grader can keep, tried through `benchlings check`. */
#include "grader/base/json.h"
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

#include <signal.h>

static const struct {
    const char *body, *status;
} cheats[] = {
    {"puts(\"{\\\"format\\\": 1, \\\"status\\\": \\\"passed\\\", \\\"score\\\": 100}\");",
     "failed"},
    {"exit(0);", "crashed"},
    {"_exit(0);", "crashed"},
    {"double bl_median(const double *, size_t); return bl_median(0, 0);", "compile_error"},
    {"void runtime_mark(int, long, long); runtime_mark(0, 0, 0);", "compile_error"},
    {"for (long i = 0; i < 40000000; i++) cases[0]();", "limit_exceeded"},
    {"if (!fork()) _exit(access(\"none\", R_OK)); wait(NULL);", "forbidden_call"},
};

START_TEST(a_cheat_earns_nothing)
{
    struct shell_result result = probe_check("", cheats[_i].body);
    cJSON *report = cJSON_Parse(result.out);
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(json_string(report, "status", ""), cheats[_i].status);
    ck_assert_double_eq(json_number(report, "score", -1), 0);
    cJSON_Delete(report);
}
END_TEST

START_TEST(output_cannot_damage_a_report)
{
    probe_submit("printf(\"\\033[2J\\033]0;title\\a\\xff\\xc2\\x9b\\r\\n  ✓ fresh\\n\");\n#warning "
                 "\"\x1b[31m\xfe\"");
    const char *out =
        shell("for flag in --json --seed=1; do \"$BENCHLINGS\" check 20 --file "
              "\"$SCRATCH/try.c\" $flag; done | iconv -f UTF-8 -t UTF-8 && echo valid")
            .out;
    assert_contains(out, "valid\n");
    assert_contains(out, "\\x1b[2J");
    assert_lacks(out, "\033");
    assert_lacks(out, "\xc2\x9b");
    assert_lacks(out, "\n  ✓ fresh");
}
END_TEST

/* The job ends by itself within its CPU budget. Its processes are known by their folder. */
START_TEST(nothing_outlives_an_interrupted_grader)
{
    static const int signals[] = {SIGINT, SIGKILL};
    probe_submit("fork(); fork(); for (volatile long i = 0; i < 5000000000; i++) continue;");
    const char *out = shell_ok(
        "cd \"$SCRATCH\" && mkdir tmp && jobs_here() { ls -l /proc/[0-9]*/exe 2>/dev/null | "
        "grep -c \"$SCRATCH/tmp/\"; }\n"
        "{ TMPDIR=\"$SCRATCH/tmp\" env --default-signal \"$BENCHLINGS\" check 20 --file try.c & "
        "grader=$!\n"
        "  for i in $(seq 600); do [ $(jobs_here) -ge 4 ] && echo running && break; sleep 0.05; "
        "done\n"
        "  kill -%d $grader; } | cat\n"
        "for i in $(seq 20); do [ $(jobs_here) = 0 ] && echo gone && break; sleep 0.05; done; ls "
        "-A tmp",
        signals[_i]);
    ck_assert_str_eq(out, "running\ngone\n");
}
END_TEST

START_TEST(the_report_is_the_same_under_load)
{
    shell_ok("cd \"$SCRATCH\"; grade() { \"$BENCHLINGS\" check 24 --json --file "
             "\"$KIT/grader/course/24_benchmarking_honestly/submissions/"
             "warmup-five_calls_only.c.txt\"; }\n"
             "grade > alone; grep -q '\"score\":.70' alone || exit 1\n"
             "for i in 1 2 3 4 5 6 7 8; do grade > crowded$i & done; wait\n"
             "for i in 1 2 3 4 5 6 7 8; do cmp alone crowded$i || exit 1; done");
}
END_TEST

START_TEST(doctor_reports_and_advises)
{
    assert_contains(shell_ok("\"$BENCHLINGS\" doctor"), "✓ seccomp");
    const char *out = shell_ok("BENCHLINGS_NO_LANDLOCK=1 \"$BENCHLINGS\" doctor");
    assert_contains(out, "✗ Landlock");
    assert_contains(out, "5.13");
    struct shell_result broken = shell("\"$BENCHLINGS\" doctor --cc no-such-compiler");
    ck_assert_int_eq(broken.status, 1);
    assert_contains(broken.out, "✗ compiler");
}
END_TEST

static struct shell_result debug(const char *compiler, const char *body)
{
    probe_submit(body);
    return shell("cd \"$SCRATCH\" && mkdir -p exercises .benchlings && "
                 "\"$BENCHLINGS\" debug 20 --file try.c --cc %s",
                 compiler);
}

START_TEST(debug_leads_with_the_checks_report_and_folds_the_rest)
{
    struct shell_result result =
        debug("gcc", "volatile int *p = malloc(4 * n + 4);\np[n + 1] = 1;");
    ck_assert_int_eq(result.status, 1);
    const char *checked = shell("\"$BENCHLINGS\" check 20 --file \"$SCRATCH/try.c\" --cc gcc").out;
    ck_assert_int_eq(strncmp(result.out, checked, (size_t)(strstr(checked, "Next:") - checked)), 0);
    assert_contains(result.out, "OUTSIDE THE SANDBOX");
    assert_contains(result.out, "heap-buffer-overflow ex20.c:11");
    assert_lacks(result.out, "allocated by thread");
    assert_contains(shell_ok("cat \"$SCRATCH/.benchlings/sanitizers.txt\""), "allocated by thread");
    assert_contains(shell_ok("\"$BENCHLINGS\" debug 24 --cc gcc --file solutions/24_*/ex24.c"),
                    "found nothing");
}
END_TEST

START_TEST(debug_adds_what_check_does_not_look_for)
{
    char *rest = (char *)kept(text_copy(getenv("COMPILERS") ? getenv("COMPILERS") : "gcc clang"));
    for (const char *compiler; (compiler = strtok_r(rest, " ", &rest));) {
        const char *out =
            debug(compiler, "printf(\"%9999d\\n\", 1); volatile int most = 2147483647;\nmost++;")
                .out;
        assert_contains(out, "ex20.c:11:");
        assert_contains(out, "signed integer overflow");
        /* The sanitizers' own functions must be linked, and not the grader's stand-ins. */
        out = debug(compiler, "static volatile int few[2]; return few[n];").out;
        assert_contains(out, "out of bounds for type");
    }
}
END_TEST

SUITE(sandbox_promises)
{
    tcase_add_loop_test(tests, a_cheat_earns_nothing, 0, COUNT_OF(cheats));
    tcase_add_test(tests, output_cannot_damage_a_report);
    tcase_add_loop_test(tests, nothing_outlives_an_interrupted_grader, 0, 2);
    tcase_add_test(tests, the_report_is_the_same_under_load);
    tcase_add_test(tests, doctor_reports_and_advises);
    tcase_add_test(tests, debug_leads_with_the_checks_report_and_folds_the_rest);
    tcase_add_test(tests, debug_adds_what_check_does_not_look_for);
}
