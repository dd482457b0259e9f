/* Google Benchmark's format, for tools that read it. Each process becomes one repetition, and
 * its real_time is a mean, as Google's is. The format has no place for medians, rounds or layout,
 * so our own document goes along under one key, and `benchlings compare` reads that. */
#include "harness/reporting/output.h"

#include <unistd.h>

static cJSON *add_row(cJSON *rows, const struct bl_result *result, size_t family, size_t index)
{
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(rows, row);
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
    return row;
}

static void add_figures(cJSON *row, const struct bl_round *round)
{
    const struct bl_process *process = &round->process;
    cJSON_AddNumberToObject(row, "iterations", (double)(process->batch * process->sample_count));
    cJSON_AddNumberToObject(row, "real_time", process->profile.warm_mean_ns);
    cJSON_AddNumberToObject(row, "cpu_time", process->cpu_ns);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (process->work[work])
            cJSON_AddNumberToObject(row, bl_work_names[work].per_second,
                                    (double)process->work[work] / process->profile.warm_mean_ns *
                                        1e9);
    for (size_t i = 0; i < process->counter_count; i++)
        if (!cJSON_GetObjectItemCaseSensitive(row, process->counters[i].name))
            cJSON_AddNumberToObject(row, process->counters[i].name, process->counters[i].value);
}

static void add_error(cJSON *row, const char *reason)
{
    cJSON_AddTrueToObject(row, "error_occurred");
    cJSON_AddStringToObject(row, "error_message", reason);
    add_figures(row, &(struct bl_round){0});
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
            add_error(add_row(rows, result, family, 0), result->failure.reason);
        for (size_t i = 0; i < result->round_count && bl_succeeded(result); i++)
            add_figures(add_row(rows, result, family, i), &result->rounds[i]);
    }
    cJSON_AddItemToObject(json, "benchlings", bl_study_json(study, environment));
    return json;
}
