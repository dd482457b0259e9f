/* The gate passes nothing that it did not judge, and `benchlings compare` says of a saved run what
 * the run itself said. Version 1.1 of the harness wrote the harness_1_1 files. */
#include "grader/base/json.h"
#include "harness/reporting/output.h"
#include "tests/compare/running.h"
#include "tests/harness/simulation.h"
#include "tests/support/suite.h"

#define LOW "10, 10, 10, 10, 10, 10"
#define HIGH "30, 30, 30, 30, 30, 30"
#define CASE_A COMMAND_TIMES("a", LOW)
#define SIZED(size, times)                                                                         \
    "{\"command\": \"a\", \"parameters\": {\"size\": \"" size "\"}, \"times\": [" times "]}"
#define ROW "{\"name\": \"a\", \"real_time\": 5},"

static const struct {
    const char *old, *new;
    int status;
    const char *says;
} pairs[] = {
    {HYPERFINE(CASE_A "," COMMAND_TIMES("b", LOW)), HYPERFINE(CASE_A), 2, "only in old"},
    {HYPERFINE(CASE_A), HYPERFINE(CASE_A "," COMMAND_TIMES("b", LOW)), 0, "only in new"},
    {HYPERFINE(CASE_A "," COMMAND_TIMES("b", "1, 0, 1, 1, 1, 1")),
     HYPERFINE(CASE_A "," COMMAND_TIMES("b", HIGH)), 2, "old: time 2 is zero"},
    {HYPERFINE(COMMAND_TIMES("b", HIGH)), HYPERFINE(CASE_A), 2, "different names"},
    {HYPERFINE(COMMAND_TIMES("b", HIGH) "," COMMAND_TIMES("c", "0")), HYPERFINE(CASE_A), 2, ""},
    {HYPERFINE(CASE_A "," CASE_A), HYPERFINE(CASE_A "," CASE_A), 2, "paired by their order"},
    {HYPERFINE(SIZED("small", LOW) "," SIZED("large", HIGH)),
     HYPERFINE(SIZED("large", HIGH) "," SIZED("small", LOW)), 0, "2 the same"},
    {HYPERFINE(SIZED("large", HIGH) "," SIZED("small", LOW)),
     HYPERFINE(SIZED("small", HIGH) "," SIZED("large", LOW)), 1, "\na (size=small) "},
    {HYPERFINE(SIZED("large", HIGH)), HYPERFINE(SIZED("small", LOW)), 2, "different names"},
    {"{\"benchmarks\": [" ROW ROW ROW ROW "{\"name\": \"a\", \"real_time\": 5}]}",
     "{\"benchmarks\": [" ROW ROW ROW ROW "{\"name\": \"a\", \"error_occurred\": true}]}", 2,
     "lost a repetition"},
};

START_TEST(the_gate_and_the_counts_cover_every_case)
{
    struct shell_result result = compare(pairs[_i].old, pairs[_i].new, "--fail-on-regression");
    ck_assert_int_eq(result.status, pairs[_i].status);
    assert_contains(result.out, pairs[_i].says);
    if (*result.out) {
        ck_assert_int_eq(strstr(result.out, "\n0 slower") == NULL, result.status == 1);
        ck_assert_int_eq(strstr(result.out, "cannot vouch") != NULL, result.status == 2);
    }
}
END_TEST

static void save(const char *name, cJSON *json)
{
    scratch_write(name, kept(cJSON_Print(json)));
    cJSON_Delete(json);
}

/* Some rivals differ, some stall, and some runs have too few rounds. */
static struct simulation random_simulation(uint64_t seed)
{
    struct bl_random random = {seed};
    struct simulation simulation = {.scenario.seed = seed,
                                    .options = bl_budget_options(0.5),
                                    .rivals = 1 + bl_random_below(&random, 3)};
    simulation.options.processes = 5 + bl_random_below(&random, 16);
    simulation.options.min_effect_percent = seed % 3 == 0 ? 5 : 2;
    for (size_t i = 0; i <= simulation.rivals; i++)
        simulation.scenario.kernels[i] =
            (struct kernel_model){.cost_ns = 20000 + 600 * bl_random_below(&random, 4),
                                  .bias = seed % 5 == 0 ? 0.05 : 0.01,
                                  .pause_every = bl_random_below(&random, 4) == 0 ? 300 : 0,
                                  .pause_ns = 2000000};
    return simulation;
}

/* The simulated machine has no addresses, so every fourth run is given some. */
static void add_layouts(struct bl_study *study)
{
    for (uint32_t i = 0; i < study->result_count; i++) {
        study->results[i].layout = (struct bl_layout){1, {{.offset = 16 * i, .share = 0.5}}};
        study->series[i].layout = study->results[i].layout;
    }
    struct bl_report report = {.min_effect_percent = study->report.min_effect_percent};
    bl_add_rivals(&report, study->series, study->result_count);
    bl_judge(&report);
    bl_report_free(&study->report);
    study->report = report;
}

START_TEST(compare_says_of_a_saved_run_what_the_run_said)
{
    size_t seen[BL_RUNG_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 48; seed++) {
        struct simulation simulation = random_simulation(seed);
        struct bl_study study = simulate(&simulation);
        if (seed % 4 == 0)
            add_layouts(&study);
        const struct bl_environment environment = {0};
        save("run.json", (seed % 2 == 0 ? bl_study_json : bl_google_json)(&study, &environment));
        struct shell_result result =
            shell("\"$BENCHLINGS\" compare \"$SCRATCH/run.json\" --json --fail-on-undecided");
        char *why;
        ck_assert_int_eq(result.status, bl_gate(&study.report, true, &why));
        free(why);
        result.status = 0;
        for (int i = 0; i < (int)simulation.rivals; i++) {
            const struct bl_comparison *row = study.report.rows[i + 1];
            assert_contains(field(result, i, "outcome"), bl_outcome_ids[bl_outcome_of(row)]);
            if (bl_outcome_of(row) == BL_OUTCOME_UNDECIDED)
                assert_contains(field(result, i, "cause"), bl_rungs[row->rung].id);
            ck_assert_double_eq_tol(number(result, i, "ratio"), row->ratio, 1e-12);
            ck_assert_double_eq_tol(number(result, i, "p_adjusted"), row->p_adjusted, 1e-12);
            seen[row->rung]++;
        }
        bl_study_free(&study);
    }
    static const enum bl_rung wanted[] = {
        BL_SLOWER,          BL_SLOWER_IN_TOTAL, BL_TOO_FEW, BL_ADDRESS,
        BL_TOTAL_DISAGREES, BL_NOISY,           BL_FASTER,  BL_SAME};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        ck_assert_msg(seen[wanted[i]] > 0, "no run came to %s", bl_rungs[wanted[i]].id);
}
END_TEST

START_TEST(the_google_export_shows_a_doubled_total)
{
    for (int side = 0; side < 2; side++) {
        struct simulation simulation = {.options = bl_budget_options(1)};
        simulation.options.processes = 10;
        simulation.scenario.kernels[0] = simulation.scenario.kernels[1] = (struct kernel_model){
            .cost_ns = 20000, .pause_every = side == 0 ? 0 : 500, .pause_ns = 10000000};
        struct bl_study study = simulate(&simulation);
        cJSON *json = bl_google_json(&study, &(struct bl_environment){0});
        double real_time =
            json_number(cJSON_GetObjectItem(json, "benchmarks")->child, "real_time", 0);
        ck_assert_double_eq_tol(real_time, side == 0 ? 20000 : 40000, 4000);
        save(side == 0 ? "old.json" : "new.json", json);
        bl_study_free(&study);
    }
    struct shell_result result =
        shell("cd \"$SCRATCH\" && \"$BENCHLINGS\" compare old.json new.json --fail-on-regression");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "2 slower (2 only in total)");
}
END_TEST

START_TEST(the_files_of_version_1_1_open)
{
    struct shell_result result = shell("\"$BENCHLINGS\" compare " DATA "harness_1_1.json --json");
    cJSON *saved = cJSON_Parse(contents_of(DATA "harness_1_1.json"));
    for (int i = 0; i < 2; i++) {
        const cJSON *comparison = cJSON_GetArrayItem(cJSON_GetObjectItem(saved, "comparisons"), i);
        assert_contains(field(result, i, "outcome"), json_string(comparison, "outcome", "none"));
        ck_assert_double_eq_tol(number(result, i, "ratio"), json_number(comparison, "ratio", 0),
                                1e-9);
    }
    cJSON_Delete(saved);
    ck_assert_int_eq(
        shell("\"$BENCHLINGS\" compare " DATA "harness_1_1.json --fail-on-regression").status, 2);
    result = shell("cd " DATA " && \"$BENCHLINGS\" compare harness_1_1_google.json "
                   "harness_1_1_google.json --fail-on-regression");
    assert_contains(result.out, "259 ns  8, 8");
    assert_contains(result.err, "holds medians, and not the total time");
    ck_assert_int_eq(result.status, 2);
}
END_TEST

#define ONE_SAMPLE(ns) "{\"batch\": 1, \"elapsed_ns\": [" ns "]}"
#define RIVAL(name, ns)                                                                            \
    "{\"name\": \"g/" name "\", \"group\": \"g\", \"processes\": [" ONE_SAMPLE(ns) "," ONE_SAMPLE( \
        ns) "," ONE_SAMPLE(ns) "," ONE_SAMPLE(ns) "," ONE_SAMPLE(ns) "," ONE_SAMPLE(ns) "]}"

START_TEST(a_total_that_version_1_1_did_not_save_still_withholds_the_verdict)
{
    static const char *const reasons[] = {"", "The total time disagrees with the median: 0.5x"};
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        scratch_write("run.json",
                      kept(text_format("{\"format\": 1, \"cases\": [" RIVAL("a", "20") "," RIVAL(
                                           "b", "10") "], \"comparisons\": [{\"new\": {\"name\": "
                                                      "\"g/b\"}, \"reason\": \"%s\"}]}",
                                       reasons[i])));
        assert_contains(shell_ok("\"$BENCHLINGS\" compare \"$SCRATCH/run.json\""),
                        i == 0 ? "faster than a" : "undecided against a");
    }
}
END_TEST

SUITE(compare_gate)
{
    tcase_add_loop_test(tests, the_gate_and_the_counts_cover_every_case, 0, COUNT_OF(pairs));
    tcase_add_test(tests, compare_says_of_a_saved_run_what_the_run_said);
    tcase_add_test(tests, the_google_export_shows_a_doubled_total);
    tcase_add_test(tests, the_files_of_version_1_1_open);
    tcase_add_test(tests, a_total_that_version_1_1_did_not_save_still_withholds_the_verdict);
}
