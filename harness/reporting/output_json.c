/* Our own format, which book/manual_formats.md describes. cJSON writes NAN as null. */
#include "harness/reporting/output.h"

#include "harness/findings/finding.h"
#include "harness/findings/gate.h"

#include <inttypes.h>

const char *bl_status_id(enum bl_status status)
{
    static const char *const ids[] = {[BL_OK] = "ok",
                                      [BL_FAILED] = "failed",
                                      [BL_CRASHED] = "crashed",
                                      [BL_TIMED_OUT] = "timed_out",
                                      [BL_WRONG_ANSWER] = "wrong_answer",
                                      [BL_NOT_RUN] = "not_run"};
    return ids[status];
}

const struct bl_work_names bl_work_names[BL_WORK_COUNT] = {
    [BL_BYTES] = {.per_call = "bytes_per_call", .per_second = "bytes_per_second", .unit = "B"},
    [BL_ITEMS] = {.per_call = "items_per_call", .per_second = "items_per_second", .unit = "items"},
};

static cJSON *environment_json(const struct bl_environment *environment, uint64_t seed)
{
    cJSON *json = cJSON_CreateObject();
    for (enum bl_fact fact = 0; fact < BL_FACT_COUNT; fact++) {
        const char *value = environment->facts[fact];
        cJSON_AddItemToObject(json, bl_fact_id(fact),
                              value ? cJSON_CreateString(value) : cJSON_CreateNull());
    }
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, seed);
    cJSON_AddStringToObject(json, "seed", digits);
    return json;
}

static cJSON *settings_json(const struct bl_options *options)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "processes", (double)options->processes);
    cJSON_AddNumberToObject(json, "samples", (double)options->samples);
    cJSON_AddNumberToObject(json, "sample_us", (double)options->sample_us);
    cJSON_AddNumberToObject(json, "warmup_ms", (double)options->warmup_ms);
    cJSON_AddNumberToObject(json, "warmup_cap_ms", (double)options->warmup_cap_ms);
    cJSON_AddNumberToObject(json, "timeout_s", (double)options->timeout_s);
    cJSON_AddNumberToObject(json, "min_effect_percent", options->min_effect_percent);
    if (options->budget_s > 0)
        cJSON_AddNumberToObject(json, "budget_s", options->budget_s);
    return json;
}

static cJSON *round_json(const struct bl_round *round, const struct bl_spread *spread)
{
    const struct bl_process *process = &round->process;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "position", (double)round->position);
    cJSON_AddNumberToObject(json, "cold_ns", (double)process->cold_ns);
    cJSON_AddNumberToObject(json, "warmup_ns", (double)process->warmup_ns);
    cJSON_AddNumberToObject(json, "warmup_calls", (double)process->warmup_calls);
    cJSON_AddBoolToObject(json, "settled", process->settled);
    cJSON_AddNumberToObject(json, "cpu_share", process->cpu_share);
    cJSON_AddNumberToObject(json, "waiting_share", process->waiting_share);
    cJSON_AddNumberToObject(json, "mean_ns", process->mean_ns);
    cJSON_AddNumberToObject(json, "cpu_ns", process->cpu_ns);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (process->work[work])
            cJSON_AddNumberToObject(json, bl_work_names[work].per_call,
                                    (double)process->work[work]);
    cJSON_AddNumberToObject(json, "batch", (double)process->batch);
    cJSON *samples = cJSON_AddArrayToObject(json, "elapsed_ns");
    cJSON *outliers = cJSON_AddArrayToObject(json, "outliers");
    for (size_t i = 0; i < process->sample_count; i++) {
        cJSON_AddItemToArray(samples, cJSON_CreateNumber((double)process->elapsed_ns[i]));
        if (bl_is_outlier(spread, bl_per_call_ns(process, i)))
            cJSON_AddItemToArray(outliers, cJSON_CreateNumber((double)i));
    }
    return json;
}

static void add_summary(cJSON *json, const struct bl_result *result)
{
    cJSON_AddNumberToObject(json, "median_ns", result->median_ns);
    cJSON_AddNumberToObject(json, "ci_low_ns", result->interval.low);
    cJSON_AddNumberToObject(json, "ci_high_ns", result->interval.high);
    cJSON_AddNumberToObject(json, "p95_ns", result->p95_ns);
    cJSON_AddNumberToObject(json, "iqr_ns", result->spread.iqr);
    cJSON_AddNumberToObject(json, "cold_ns", result->cold_ns);
    cJSON_AddNumberToObject(json, "mean_ns", result->mean_ns);
    cJSON_AddNumberToObject(json, "cpu_ns", result->cpu_ns);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++) {
        if (result->work[work] == 0)
            continue;
        cJSON_AddNumberToObject(json, bl_work_names[work].per_call, result->work[work]);
        cJSON_AddNumberToObject(json, bl_work_names[work].per_second,
                                result->work[work] / result->mean_ns * 1e9);
    }
    cJSON *counters = cJSON_AddObjectToObject(json, "counters");
    const struct bl_process *first = &result->rounds[0].process;
    for (size_t i = 0; i < first->counter_count; i++)
        cJSON_AddNumberToObject(counters, first->counters[i].name,
                                bl_counter_median(result, first->counters[i].name));
}

static cJSON *result_json(const struct bl_result *result)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", result->benchmark->name);
    cJSON_AddStringToObject(json, "group", result->benchmark->group);
    cJSON_AddStringToObject(json, "status", bl_status_id(result->failure.status));
    if (bl_succeeded(result))
        add_summary(json, result);
    else
        cJSON_AddStringToObject(json, "reason", result->failure.reason);
    cJSON *processes = cJSON_AddArrayToObject(json, "processes");
    for (size_t i = 0; i < result->round_count; i++)
        cJSON_AddItemToArray(processes, round_json(&result->rounds[i], &result->spread));
    return json;
}

cJSON *bl_comparison_json(const char *name, const struct bl_comparison *comparison)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddNumberToObject(json, "ratio", comparison->ratio);
    cJSON_AddNumberToObject(json, "ci_low", comparison->interval.low);
    cJSON_AddNumberToObject(json, "ci_high", comparison->interval.high);
    cJSON_AddNumberToObject(json, "p_value", comparison->p_value);
    cJSON_AddNumberToObject(json, "p_adjusted", comparison->p_adjusted);
    cJSON_AddStringToObject(json, "verdict", bl_verdict_id(comparison->verdict));
    cJSON_AddBoolToObject(json, "too_few", comparison->too_few);
    return json;
}

static void add_side(cJSON *json, const char *side, const struct bl_result *result)
{
    cJSON *figures = cJSON_AddObjectToObject(json, side);
    cJSON_AddStringToObject(figures, "name", result->benchmark->name);
    cJSON_AddNumberToObject(figures, "count", (double)result->round_count);
    cJSON_AddNumberToObject(figures, "median_ns", result->median_ns);
    cJSON_AddNumberToObject(figures, "mean_ns", result->mean_ns);
    cJSON_AddNumberToObject(figures, "cpu_ns", result->cpu_ns);
}

static cJSON *rivalry_json(const struct bl_study *study, const struct bl_result *result)
{
    const struct bl_finding *finding = &result->finding;
    cJSON *json = bl_comparison_json(bl_title_of(study, result), result->comparison);
    cJSON_AddStringToObject(json, "baseline", result->baseline->benchmark->name);
    cJSON_AddBoolToObject(json, "tail_worse", result->tail_worse);
    cJSON_AddStringToObject(json, "outcome", bl_outcome_id(finding->outcome));
    if (finding->reason) {
        cJSON_AddStringToObject(json, "reason", finding->reason);
        cJSON_AddNumberToObject(json, "deciding_budget_s", finding->deciding_budget_s);
    }
    cJSON_AddNumberToObject(json, "confidence", finding->confidence);
    cJSON_AddNumberToObject(json, "total_ratio", finding->total_ratio);
    cJSON_AddBoolToObject(json, "regression", bl_is_regression(result));
    add_side(json, "old", result->baseline);
    add_side(json, "new", result);
    return json;
}

cJSON *bl_study_json(const struct bl_study *study, const struct bl_environment *environment)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", BL_RESULTS_FORMAT);
    cJSON_AddStringToObject(json, "tool", "benchlings");
    cJSON_AddItemToObject(json, "environment", environment_json(environment, study->options.seed));
    cJSON_AddItemToObject(json, "settings", settings_json(&study->options));
    cJSON_AddBoolToObject(json, "interrupted", study->interrupted);
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");
    cJSON *comparisons = cJSON_AddArrayToObject(json, "comparisons");
    cJSON *warnings = cJSON_AddArrayToObject(json, "warnings");
    for (size_t i = 0; i < study->result_count; i++) {
        cJSON_AddItemToArray(cases, result_json(&study->results[i]));
        if (study->results[i].comparison)
            cJSON_AddItemToArray(comparisons, rivalry_json(study, &study->results[i]));
    }
    for (size_t i = 0; i < study->warning_count; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(study->warnings[i]));
    return json;
}
