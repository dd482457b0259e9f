/* Our own format, which book/manual_formats.md describes, and then the export for Google
 * Benchmark's tools. cJSON writes NAN as null. */
#include "harness/reporting/output.h"

#include "harness/support.h"

#include <inttypes.h>
#include <unistd.h>

static cJSON *new_object_in(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* A figure for a call is a time or a count, and its field's name ends in which. */
static void add_amount(cJSON *json, const char *name, enum bl_unit unit, double amount)
{
    cJSON_AddNumberToObject(json, bl_say("%s%s", name, bl_units[unit].ending).text, amount);
}

static void add_rates(cJSON *json, const double work[BL_WORK_COUNT], double mean_ns)
{
    for (enum bl_work kind = 0; kind < BL_WORK_COUNT; kind++)
        if (work[kind] > 0)
            cJSON_AddNumberToObject(json, bl_work_names[kind].per_second,
                                    work[kind] / mean_ns * 1e9);
}

static void add_side(cJSON *json, const struct bl_series *series)
{
    cJSON_AddStringToObject(json, "name", series->name);
    cJSON_AddNumberToObject(json, "count", (double)series->count);
    add_amount(json, "median", series->unit, series->median_ns);
    add_amount(json, "mean", series->unit, series->mean_ns);
    if (series->unit != BL_NS)
        return;
    if (series->measured)
        cJSON_AddNumberToObject(json, "cpu_ns", series->measured->cpu_ns);
    add_rates(json, series->work, series->mean_ns);
}

static void add_comparison(cJSON *json, const struct bl_comparison *row)
{
    enum bl_outcome outcome = bl_outcome_of(row);
    bool verdict = outcome == BL_OUTCOME_FASTER || outcome == BL_OUTCOME_SLOWER;
    cJSON_AddStringToObject(json, "name", row->name);
    cJSON_AddStringToObject(json, "baseline", row->old->name);
    cJSON_AddBoolToObject(json, "paired", row->paired);
    cJSON_AddNumberToObject(json, "ratio", row->ratio);
    cJSON_AddNumberToObject(json, "ci_low", row->interval.low);
    cJSON_AddNumberToObject(json, "ci_high", row->interval.high);
    cJSON_AddNumberToObject(json, "confidence", row->confidence);
    cJSON_AddNumberToObject(json, "total_ratio", row->total_ratio);
    cJSON_AddNumberToObject(json, "p_value", row->p_value);
    cJSON_AddNumberToObject(json, "p_adjusted", row->p_adjusted);
    cJSON_AddStringToObject(json, "verdict", verdict ? bl_outcome_ids[outcome] : "not_shown");
    cJSON_AddStringToObject(json, "outcome", bl_outcome_ids[outcome]);
    if (outcome == BL_OUTCOME_UNDECIDED) {
        cJSON_AddStringToObject(json, "cause", bl_rungs[row->rung].id);
        cJSON_AddStringToObject(json, "reason", bl_rungs[row->rung].meaning);
        cJSON_AddNumberToObject(json, "deciding_budget_s", row->deciding_budget_s);
    }
    if (row->detail)
        cJSON_AddStringToObject(json, "detail", row->detail);
    cJSON_AddBoolToObject(json, "too_few", row->rung == BL_TOO_FEW);
    cJSON_AddBoolToObject(json, "tail_worse", row->tail_worse);
    cJSON_AddBoolToObject(json, "regression", bl_status_of(row) == BL_EXIT_NO);
    cJSON_AddBoolToObject(json, "cannot_vouch", bl_status_of(row) == BL_EXIT_TROUBLE);
    add_side(cJSON_AddObjectToObject(json, "old"), row->old);
    add_side(cJSON_AddObjectToObject(json, "new"), row->new);
}

void bl_add_report_json(cJSON *json, const struct bl_report *report)
{
    cJSON *comparisons = cJSON_AddArrayToObject(json, "comparisons");
    cJSON_AddNumberToObject(json, "geometric_mean", report->geometric_mean);
    cJSON *unmatched = cJSON_AddObjectToObject(json, "unmatched");
    cJSON *only_old = cJSON_AddArrayToObject(unmatched, "old");
    cJSON *only_new = cJSON_AddArrayToObject(unmatched, "new");
    cJSON *set_aside = cJSON_AddArrayToObject(json, "set_aside");
    cJSON *warnings = cJSON_AddArrayToObject(json, "warnings");
    for (size_t i = 0; i < report->row_count; i++) {
        const struct bl_comparison *row = report->rows[i];
        if (bl_outcome_of(row) != BL_OUTCOME_NONE) {
            add_comparison(new_object_in(comparisons), row);
        } else if (row->rung == BL_NOT_JUDGED) {
            BL_TEMPORARY char *line = bl_format("%s: %s", row->name, row->detail);
            cJSON_AddItemToArray(set_aside, cJSON_CreateString(line));
        } else if (row->rung != BL_BASELINE) {
            cJSON_AddItemToArray(row->rung == BL_ONLY_IN_OLD ? only_old : only_new,
                                 cJSON_CreateString(row->name));
        }
    }
    for (size_t i = 0; i < report->warnings.count; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(report->warnings.items[i].text));
}

static void add_environment(cJSON *json, const struct bl_environment *environment, uint64_t seed)
{
    for (enum bl_fact fact = 0; fact < BL_FACT_COUNT; fact++) {
        const char *value = environment->facts[fact];
        cJSON_AddItemToObject(json, bl_fact_id(fact),
                              value ? cJSON_CreateString(value) : cJSON_CreateNull());
    }
    cJSON_AddStringToObject(json, "seed", bl_say("%" PRIu64, seed).text);
}

static void add_settings(cJSON *json, const struct bl_options *options)
{
    cJSON_AddNumberToObject(json, "processes", (double)options->processes);
    cJSON_AddNumberToObject(json, "samples", (double)options->samples);
    cJSON_AddNumberToObject(json, "sample_us", (double)options->sample_us);
    cJSON_AddNumberToObject(json, "warmup_ms", (double)options->warmup_ms);
    cJSON_AddNumberToObject(json, "warmup_cap_ms", (double)options->warmup_cap_ms);
    cJSON_AddNumberToObject(json, "timeout_s", (double)options->timeout_s);
    cJSON_AddNumberToObject(json, "min_effect_percent", options->min_effect_percent);
    if (options->budget_s > 0)
        cJSON_AddNumberToObject(json, "budget_s", options->budget_s);
    if (options->instructions)
        cJSON_AddTrueToObject(json, "instructions");
}

static void add_round(cJSON *json, const struct bl_round *round, const struct bl_spread *spread,
                      enum bl_unit unit)
{
    const struct bl_process *process = &round->process;
    cJSON_AddNumberToObject(json, "position", (double)round->position);
    cJSON_AddNumberToObject(json, "link", (double)round->link);
    cJSON_AddNumberToObject(json, "cold_ns", (double)process->cold_ns);
    cJSON_AddNumberToObject(json, "warmup_ns", (double)process->warmup_ns);
    cJSON_AddNumberToObject(json, "warmup_calls", (double)process->warmup_calls);
    cJSON_AddBoolToObject(json, "settled", process->settled);
    cJSON_AddNumberToObject(json, "cpu_share", process->cpu_share);
    cJSON_AddNumberToObject(json, "waiting_share", process->waiting_share);
    add_amount(json, "mean", unit, process->mean_ns);
    add_amount(json, "warm_mean", unit, process->profile.warm_mean_ns);
    cJSON_AddNumberToObject(json, "cpu_ns", process->cpu_ns);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (process->work[work])
            cJSON_AddNumberToObject(json, bl_work_names[work].per_call,
                                    (double)process->work[work]);
    cJSON_AddNumberToObject(json, "batch", (double)process->batch);
    cJSON *samples = cJSON_AddArrayToObject(json, bl_say("elapsed%s", bl_units[unit].ending).text);
    cJSON *outliers = cJSON_AddArrayToObject(json, "outliers");
    for (size_t i = 0; i < process->sample_count; i++) {
        cJSON_AddItemToArray(samples, cJSON_CreateNumber((double)process->elapsed_ns[i]));
        if (bl_is_outlier(spread, bl_per_call_ns(process, i)))
            cJSON_AddItemToArray(outliers, cJSON_CreateNumber((double)i));
    }
}

static void add_layout(cJSON *json, const struct bl_layout *layout)
{
    cJSON *functions = cJSON_AddArrayToObject(json, "layout");
    for (size_t i = 0; i < layout->count; i++) {
        cJSON *function = new_object_in(functions);
        cJSON_AddNumberToObject(function, "offset", (double)layout->functions[i].offset);
        cJSON_AddNumberToObject(function, "bytes", (double)layout->functions[i].bytes);
        cJSON_AddNumberToObject(function, "share", layout->functions[i].share);
        cJSON_AddBoolToObject(function, "aligned", layout->functions[i].aligned);
    }
}

static void add_summary(cJSON *json, const struct bl_result *result, enum bl_unit unit)
{
    add_amount(json, "median", unit, result->median_ns);
    add_amount(json, "ci_low", unit, result->interval.low);
    add_amount(json, "ci_high", unit, result->interval.high);
    add_amount(json, "p95", unit, result->p95_ns);
    add_amount(json, "iqr", unit, result->spread.iqr);
    add_amount(json, "mean", unit, result->mean_ns);
    cJSON_AddNumberToObject(json, "cold_ns", result->cold_ns);
    cJSON_AddNumberToObject(json, "cpu_ns", result->cpu_ns);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (result->work[work] > 0)
            cJSON_AddNumberToObject(json, bl_work_names[work].per_call, result->work[work]);
    if (unit == BL_NS)
        add_rates(json, result->work, result->mean_ns);
    add_layout(json, &result->layout);
    cJSON *counters = cJSON_AddObjectToObject(json, "counters");
    const struct bl_process *first = &result->rounds[0].process;
    for (size_t i = 0; i < first->counter_count; i++)
        cJSON_AddNumberToObject(counters, first->counters[i].name,
                                bl_counter_median(result, first->counters[i].name));
}

static void add_result(cJSON *json, const struct bl_result *result, enum bl_unit unit)
{
    cJSON_AddStringToObject(json, "name", result->benchmark->name);
    cJSON_AddStringToObject(json, "group", result->benchmark->group);
    cJSON_AddStringToObject(json, "status", bl_status_id(result->failure.status));
    if (bl_succeeded(result))
        add_summary(json, result, unit);
    else
        cJSON_AddStringToObject(json, "reason", result->failure.reason);
    cJSON *processes = cJSON_AddArrayToObject(json, "processes");
    for (size_t i = 0; i < result->round_count; i++)
        add_round(new_object_in(processes), &result->rounds[i], &result->spread, unit);
}

cJSON *bl_study_json(const struct bl_study *study, const struct bl_environment *environment)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", BL_RESULTS_FORMAT);
    cJSON_AddStringToObject(json, "tool", "benchlings");
    add_environment(cJSON_AddObjectToObject(json, "environment"), environment, study->options.seed);
    add_settings(cJSON_AddObjectToObject(json, "settings"), &study->options);
    cJSON_AddBoolToObject(json, "interrupted", study->interrupted);
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");
    for (size_t i = 0; i < study->result_count; i++)
        add_result(new_object_in(cases), &study->results[i], study->report.unit);
    bl_add_report_json(json, &study->report);
    return json;
}

/* Google Benchmark's format, for tools that read it. Each process becomes one repetition, and
 * its real_time is a mean, as Google's is. The format has no place for medians, rounds or layout,
 * so our own document goes along under one key, and `benchlings compare` reads that. */

static cJSON *add_google_row(cJSON *rows, const struct bl_result *result, size_t family,
                             size_t index)
{
    cJSON *row = new_object_in(rows);
    cJSON_AddStringToObject(row, "name", result->benchmark->name);
    cJSON_AddNumberToObject(row, "family_index", (double)family);
    cJSON_AddNumberToObject(row, "per_family_instance_index", 0);
    cJSON_AddStringToObject(row, "run_name", result->benchmark->name);
    cJSON_AddStringToObject(row, "run_type", "iteration");
    cJSON_AddNumberToObject(row, "repetitions",
                            bl_succeeded(result) ? (double)result->round_count : 1);
    cJSON_AddNumberToObject(row, "repetition_index", (double)index);
    cJSON_AddNumberToObject(row, "threads", 1);
    cJSON_AddStringToObject(row, "time_unit", "ns");
    if (!bl_succeeded(result)) {
        cJSON_AddTrueToObject(row, "error_occurred");
        cJSON_AddStringToObject(row, "error_message", result->failure.reason);
    }
    return row;
}

static void add_google_figures(cJSON *row, const struct bl_process *process)
{
    cJSON_AddNumberToObject(row, "iterations", (double)(process->batch * process->sample_count));
    cJSON_AddNumberToObject(row, "real_time", process->profile.warm_mean_ns);
    cJSON_AddNumberToObject(row, "cpu_time", process->cpu_ns);
    const double work[] = {
        [BL_BYTES] = (double)process->work[BL_BYTES], [BL_ITEMS] = (double)process->work[BL_ITEMS]};
    add_rates(row, work, process->profile.warm_mean_ns);
    for (size_t i = 0; i < process->counter_count; i++)
        if (!cJSON_GetObjectItemCaseSensitive(row, process->counters[i].name))
            cJSON_AddNumberToObject(row, process->counters[i].name, process->counters[i].value);
}

cJSON *bl_google_json(const struct bl_study *study, const struct bl_environment *environment)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *context = cJSON_AddObjectToObject(json, "context");
    cJSON_AddNumberToObject(context, "json_schema_version", 1);
    cJSON_AddStringToObject(context, "exported_by", "benchlings");
    cJSON_AddNumberToObject(context, "export_format", BL_GOOGLE_EXPORT_FORMAT);
    cJSON_AddNumberToObject(context, "num_cpus", (double)sysconf(_SC_NPROCESSORS_ONLN));
    for (enum bl_fact fact = 0; fact < BL_FACT_COUNT; fact++)
        if (environment->facts[fact])
            cJSON_AddStringToObject(context, bl_fact_id(fact), environment->facts[fact]);
    cJSON *rows = cJSON_AddArrayToObject(json, "benchmarks");
    for (size_t family = 0; family < study->result_count; family++) {
        const struct bl_result *result = &study->results[family];
        if (!bl_succeeded(result))
            add_google_figures(add_google_row(rows, result, family, 0), &(struct bl_process){0});
        for (size_t i = 0; i < result->round_count && bl_succeeded(result); i++)
            add_google_figures(add_google_row(rows, result, family, i), &result->rounds[i].process);
    }
    cJSON_AddItemToObject(json, "benchlings", bl_study_json(study, environment));
    return json;
}
