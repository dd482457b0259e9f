/* Google Benchmark's JSON: a row for each repetition, mixed with aggregates and errors. Two
 * benchmarks can share a name, and only their family_index tells them apart. */
#include "grader/commands/analyst/compare/recording.h"

#include <math.h>

static bool is_aggregate(const cJSON *row, const char *name)
{
    /* Old versions have no run_type, and mark an aggregate only by its name. */
    static const char *const endings[] = {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"};
    const char *type = json_string(row, "run_type", NULL);
    for (size_t i = 0; !type && i < COUNT_OF(endings); i++)
        if (text_ends_with(name, endings[i]))
            return true;
    return type && strcmp(type, "aggregate") == 0;
}

/* Why the row holds no measurement, or NULL if it does. */
static const char *failure_of(const cJSON *row)
{
    if (cJSON_IsTrue(field_of(row, "error_occurred")))
        return json_string(row, "error_message", "no reason given");
    if (cJSON_IsTrue(field_of(row, "skipped")))
        return json_string(row, "skip_message", "no reason given");
    return NULL;
}

static void read_measurement(const cJSON *row, const char *name, struct recording *recording)
{
    struct bl_series *series =
        recording_series(recording, name, json_number(row, "family_index", 0));
    if (!series)
        return;
    const char *unit = json_string(row, "time_unit", "ns");
    double unit_ns = recording_unit_ns(unit, strlen(unit));
    if (unit_ns == 0)
        series_reject(series, "its time_unit \"%s\" is none of ns, us, ms and s", unit);
    /* A rate is for each second of CPU time, unless the benchmark's name says otherwise. */
    bool by_real_time = strstr(name, "/real_time") || strstr(name, "/manual_time");
    double call_s = json_number(row, by_real_time ? "real_time" : "cpu_time", 0) * unit_ns / 1e9;
    bool exported = cJSON_HasObjectItem(recording->setting, "exported_by");
    for (enum bl_work work = 0; work < BL_WORK_COUNT && !exported; work++)
        series->work[work] = json_number(row, bl_work_names[work].per_second, 0) * call_s;
    if (exported && recording->statistic != BL_BY_CPU &&
        !cJSON_HasObjectItem(recording->setting, "export_format"))
        series->caveat = "This export of an earlier harness holds medians, and not the total time. "
                         "Record it again.";
    double time =
        json_number(row, recording->statistic == BL_BY_CPU ? "cpu_time" : "real_time", NAN);
    recording_add_time(recording, series, time, unit_ns);
}

/* Runs once all the measurements are in, to account for the cases that have few or none. */
static void read_other_row(const cJSON *row, const char *name, struct recording *recording)
{
    bool aggregate = is_aggregate(row, name);
    if (aggregate ? !text_ends_with(name, "_mean") : !failure_of(row))
        return;
    SCOPED_STRING base = text_copy(name);
    if (aggregate)
        base[strlen(base) - strlen("_mean")] = '\0';
    struct bl_series *series =
        recording_series(recording, base, json_number(row, "family_index", 0));
    if (!series)
        return;
    if (series->count == 0 && aggregate)
        series_reject(series, "it has only aggregate rows; record it without "
                              "--benchmark_report_aggregates_only");
    else if (series->count == 0)
        series_reject(series, "it reported an error: %s", failure_of(row));
    else if (!aggregate)
        series->caveat =
            "It lost a repetition to an error, and those that are left may flatter it.";
}

void recording_read_google(cJSON *json, struct recording *recording)
{
    recording->tool = "Google Benchmark";
    recording->setting = cJSON_DetachItemFromObjectCaseSensitive(json, "context");
    if (!cJSON_HasObjectItem(recording->setting, "exported_by"))
        recording->caution = "Google Benchmark's repetitions share one process and its luck with "
                             "memory layout, so p and the interval look surer than they are.";
    const cJSON *rows = field_of(json, "benchmarks"), *row;
    size_t number = 0;
    cJSON_ArrayForEach(row, rows) {
        number++;
        const char *name = json_string(row, "name", NULL);
        if (!name)
            error_set(recording->error, "%s: row %zu of \"benchmarks\" has no \"name\"",
                      recording->path, number);
        else if (!is_aggregate(row, name) && !failure_of(row))
            read_measurement(row, name, recording);
    }
    cJSON_ArrayForEach(row, rows)
        read_other_row(row, json_string(row, "name", ""), recording);
}
