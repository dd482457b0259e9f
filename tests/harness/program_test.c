/* Benchmark programs in real processes. Nothing here depends on how fast the machine is. */
#include "grader/base/json.h"
#include "harness/running/environment.h"
#include "harness/running/options.h"
#include "tests/harness/programs.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

START_TEST(the_first_example_builds_as_the_manual_says)
{
    const char *out = shell_ok("cc -O2 -I. @" BUILD
                               "/layout.flags -DBL_FLAGS='\"-O2\"' harness/examples/first.c " BUILD
                               "/libbenchlings.a -lcjson -lm -o \"$SCRATCH/first\" && cd "
                               "\"$SCRATCH\" && ./first" QUICK "--json out.json && cat out.json");
    assert_contains(out, "undecided against sscanf");
    assert_contains(out, "1 comparison needs at least --processes 6, and this run has 2");
    assert_contains(out, "\"flags\":\t\"-O2\"");
}
END_TEST

static const struct {
    char *option;
    double budget_s;
    uint64_t processes;
} plans[] = {
    {"--details", 2, BL_ROUND_LIMIT},
    {"--warmup-ms=50", 2, BL_ROUND_LIMIT},
    {"--budget-s=5", 5, BL_ROUND_LIMIT},
    {"--processes=20", 0, 20},
    {"--samples=20", 0, 10},
};

START_TEST(there_is_a_budget_unless_the_plan_is_fixed)
{
    struct bl_options options;
    ck_assert_ptr_null(bl_parse_options(2, (char *[]){"program", plans[_i].option}, &options));
    ck_assert_double_eq(options.budget_s, plans[_i].budget_s);
    ck_assert_uint_eq(options.processes, plans[_i].processes);
}
END_TEST

START_TEST(lists_and_filters)
{
    ck_assert_str_eq(shell_ok(SUBJECT "--list --filter 'sum.*(loop|formula)'"),
                     "sum/100/loop\nsum/100/formula\nsum/10000/loop\nsum/10000/formula\n");
    assert_contains(shell_ok(SUBJECT "--help"), "--warmup-ms N");
}
END_TEST

static const struct {
    const char *options, *cause;
} misuses[] = {
    {"--proceses 3", "no option \"--proceses\""},
    {"--processes 0", "from 1 to 1000"},
    {"--samples=-1", "not \"-1\""},
    {"--seed 18446744073709551616", "whole number"},
    {"--json --list", "--json needs a value"},
    {"--min-effect nan", "takes a percentage"},
    {"--filter '('", "not a regular expression"},
    {"--filter nothing", "no case matches"},
    {"--budget-s 2%", "takes seconds"},
    {"--iterations 5", "--iterations runs one case"},
    {"--pin 1023", "cannot pin to CPU 1023"},
    {"--json missing/out.json", "cannot write missing/out.json"},
};

START_TEST(wrong_usage_is_refused_before_anything_runs)
{
    struct shell_result result = shell(SUBJECT "%s", misuses[_i].options);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, misuses[_i].cause);
    ck_assert_str_eq(result.out, "");
}
END_TEST

START_TEST(too_few_rounds_are_announced_before_the_first_process)
{
    const char *out = shell_ok(SUBJECT "--filter 'fresh|amount' 2>&1");
    ck_assert_ptr_eq(strstr(out, "warning: too few rounds for any verdict"), out);
}
END_TEST

START_TEST(each_case_has_one_line_and_regressions_come_first)
{
    scratch_write("many.c",
                  "#include \"harness/benchlings.h\"\n"
                  "#define SIZES 1,2,3,4,5,6,7,8,9,10,11,12\n"
                  "static void run(struct bl_state *state, int steps)\n"
                  "{ BL_LOOP(state) for (int i = 0; i < steps; i++) bl_sink(i); }\n"
                  "BL_SWEEP(a, old, SIZES) { run(state, 10); }\n"
                  "BL_SWEEP(a, new, SIZES) { run(state, state->parameter == 7 ? 5000 : 10); }\n"
                  "BL_MAIN()\n");
    struct shell_result result = shell(
        IN_SCRATCH "cc -O2 -I\"$KIT\" many.c " BUILD "/libbenchlings.a -lcjson -lm && ./a.out "
                   "--budget-s 0.01 --processes 1 | grep -c .; ./a.out" QUICK
                   "--processes 8 --filter '/[17]/' --min-effect 400 --fail-on-regression");
    ck_assert_int_le(strtol(result.out, NULL, 10), 24 + 20);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "(interval)\na/7/new");
}
END_TEST

START_TEST(work_is_reported_as_a_rate_and_compared)
{
    const char *out = shell_ok(SUBJECT "--filter amount --json out.json");
    assert_contains(out, "B/s");
    assert_contains(out, "500 bytes in a call, where whole did 1000");
    cJSON *json = load_results("out.json");
    const cJSON *whole = item_of(json, "cases", 0);
    double mean_s = json_number(whole, "mean_ns", 0) / 1e9;
    ck_assert_double_eq_tol(json_number(whole, "bytes_per_second", 0) * mean_s, 1000, 1e-6);
    ck_assert_double_eq_tol(json_number(whole, "items_per_second", 0) * mean_s, 4, 1e-6);
    cJSON_Delete(json);
}
END_TEST

START_TEST(a_fixed_count_runs_in_the_first_process)
{
    const char *out =
        shell_ok("sh -c 'echo $$; exec \"$0\" --filter counted --iterations 12345' " BUILD
                 "/harness-subject");
    assert_contains(out, kept(text_format("%ld made 12345 calls", strtol(out, NULL, 10))));
}
END_TEST

START_TEST(every_process_is_fresh_and_laid_out_anew)
{
    const char *out = shell_ok(SUBJECT "--filter fresh --processes 4 | grep '^run' | sort -u");
    assert_lacks(out, "run 2");
    /* A new layout shows only where the system gives one to a program that is started twice. */
    const char *map = "head -1 /proc/self/maps";
    if (strcmp(shell_ok("%s", map), shell_ok("%s", map)) != 0)
        assert_contains(out + 1, "run 1");
}
END_TEST

START_TEST(failures_are_reported_beside_the_results)
{
    struct shell_result result = shell(SUBJECT "--filter 'trouble|sum/100/' --details");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "crashed: ended by signal 6");
    assert_contains(result.out, "crashed: exited with status 0 before it had reported");
    assert_contains(result.out, "not judged  its baseline trouble/aborts failed");
    assert_contains(result.out, "wrong_answer: it answered");
    assert_contains(result.out, "sum/100/formula against loop");
    assert_lacks(result.out, "wrong against");
    ck_assert_int_eq(shell(SUBJECT "--filter sum/100/ --processes 7 --fail-on-regression").status,
                     2);
}
END_TEST

START_TEST(the_helpers_keep_every_call_and_every_value)
{
    assert_lacks(shell_ok(SUBJECT "--filter optimiser"), "failed");
    assert_contains(shell_ok(SUBJECT "--filter vanishing"), "optimised away");
}
END_TEST

START_TEST(a_result_larger_than_a_pipe_arrives_whole)
{
    shell_ok(SUBJECT "--filter 100/loop --samples 20000 --sample-us 0 --json out.json "
                     "--seed 18446744073709551615");
    cJSON *json = cJSON_Parse(shell_ok("cat \"$SCRATCH/out.json\""));
    cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "cases"), 0);
    cJSON *process = cJSON_GetArrayItem(cJSON_GetObjectItem(first, "processes"), 1);
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(process, "elapsed_ns")), 20000);
    ck_assert_double_eq(json_number(process, "batch", 0), 1);
    ck_assert_double_eq(json_number(cJSON_GetObjectItem(first, "counters"), "terms", 0), 100);
    ck_assert_str_eq(json_string(cJSON_GetObjectItem(json, "environment"), "seed", ""),
                     "18446744073709551615");
    cJSON_Delete(json);
}
END_TEST

START_TEST(both_exports_hold_the_same_figures)
{
    shell(SUBJECT "--filter 'sum/100/' --json ours.json --google-json google.json");
    const char *out = shell_ok("cd \"$SCRATCH\" && \"$BENCHLINGS\" compare ours.json google.json");
    assert_contains(out, "Geometric mean: 1x the speed");
    assert_contains(out, "not judged  new: wrong_answer");
    assert_lacks(out, "share one process");
}
END_TEST

START_TEST(pinning_is_applied_and_recorded)
{
    const char *cpu =
        shell_ok("printf %%s $(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)");
    assert_contains(shell_ok(SUBJECT "--filter healthy --pin %s", cpu),
                    kept(text_format("affinity %s,", cpu)));
}
END_TEST

START_TEST(the_environment_leaves_the_unknown_unknown)
{
    scratch_write("proc/cpuinfo", "model\t\t: 17\nmodel name\t: Test CPU @ 3GHz\n");
    scratch_write("proc/self/status", "Cpus_allowed:\t8\nCpus_allowed_list:\t3\n");
    scratch_write("sys/devices/system/cpu/cpu3/cpufreq/scaling_governor", "powersave\n");
    scratch_write("sys/devices/system/cpu/intel_pstate/no_turbo", "1\n");
    scratch_write("sys/devices/system/cpu/smt/active", "\n");
    struct bl_environment environment =
        bl_environment_read(scratch_folder(), &(struct bl_build){.compiler = "cc 1 "});
    char **facts = environment.facts;
    ck_assert_pstr_eq(facts[BL_FACT_CPU], "Test CPU @ 3GHz");
    ck_assert_pstr_eq(facts[BL_FACT_GOVERNOR], "powersave");
    ck_assert_pstr_eq(facts[BL_FACT_TURBO], "off");
    ck_assert_pstr_eq(facts[BL_FACT_COMPILER], "cc 1");
    ck_assert(!facts[BL_FACT_SMT] && !facts[BL_FACT_KERNEL] && !facts[BL_FACT_FLAGS]);
    bl_environment_free(&environment);
}
END_TEST

SUITE(harness_program)
{
    tcase_add_test(tests, the_first_example_builds_as_the_manual_says);
    tcase_add_loop_test(tests, there_is_a_budget_unless_the_plan_is_fixed, 0, COUNT_OF(plans));
    tcase_add_test(tests, lists_and_filters);
    tcase_add_loop_test(tests, wrong_usage_is_refused_before_anything_runs, 0, COUNT_OF(misuses));
    tcase_add_test(tests, too_few_rounds_are_announced_before_the_first_process);
    tcase_add_test(tests, each_case_has_one_line_and_regressions_come_first);
    tcase_add_test(tests, work_is_reported_as_a_rate_and_compared);
    tcase_add_test(tests, a_fixed_count_runs_in_the_first_process);
    tcase_add_test(tests, every_process_is_fresh_and_laid_out_anew);
    tcase_add_test(tests, failures_are_reported_beside_the_results);
    tcase_add_test(tests, the_helpers_keep_every_call_and_every_value);
    tcase_add_test(tests, a_result_larger_than_a_pipe_arrives_whole);
    tcase_add_test(tests, both_exports_hold_the_same_figures);
    tcase_add_test(tests, pinning_is_applied_and_recorded);
    tcase_add_test(tests, the_environment_leaves_the_unknown_unknown);
}
