/* hyperfine's --export-json: for each command, the seconds that each run took. Version 1 has
 * lists of times and exit codes, and version 2 a list of measurements. */
#include "grader/commands/analyst/compare/recording.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_FOR_P95 = 20, /* with fewer, the p95 is merely the maximum */
    LATEST_SCHEMA = 2,
};

/* A run that a signal ended has the code null. */
static void note_exit(struct series *series, const cJSON *code)
{
    double status = cJSON_GetNumberValue(code);
    if (!code || status == 0)
        return;
    series->exit_status =
        series->failed_count++ == 0 || series->exit_status == status ? status : NAN;
}

static bool read_lists(const cJSON *result, struct series *series, struct recording *recording,
                       struct error *error)
{
    const cJSON *times = cJSON_GetObjectItemCaseSensitive(result, "times"), *item;
    if (!cJSON_IsArray(times))
        series_reject(series, "it has no list of \"times\" or \"measurements\"");
    if (recording->statistic == STATISTIC_CPU)
        series_reject(series, "only hyperfine 2 saves the CPU time of each run");
    cJSON_ArrayForEach(item, times)
        if (!recording_add_time(recording, series, item, 1e9, error))
            return false;
    cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(result, "exit_codes"))
        note_exit(series, item);
    return true;
}

static bool read_measurements(const cJSON *runs, struct series *series, struct recording *recording,
                              struct error *error)
{
    const char *metric = recording->statistic == STATISTIC_CPU ? "time_cpu" : "time_wall_clock";
    const cJSON *run;
    cJSON_ArrayForEach(run, runs) {
        const cJSON *time = cJSON_GetObjectItemCaseSensitive(run, metric);
        const char *unit = json_string(time, "unit", "second");
        if (strcmp(unit, "second") != 0)
            series_reject(series, "its unit is \"%s\", not \"second\"", unit);
        if (!recording_add_time(recording, series, cJSON_GetObjectItemCaseSensitive(time, "value"),
                                1e9, error))
            return false;
        note_exit(series, cJSON_GetObjectItemCaseSensitive(run, "exit_code"));
    }
    return true;
}

static bool read_result(const cJSON *result, struct recording *recording, struct error *error)
{
    const char *name = json_string(result, "name", json_string(result, "command", NULL));
    if (!name)
        return error_set(error, "%s: result %zu has no \"command\"", recording->path,
                         recording->series_count + 1);
    struct series *series = recording_add_series(recording, name, error);
    const cJSON *runs = cJSON_GetObjectItemCaseSensitive(result, "measurements");
    if (!series || !(runs ? read_measurements(runs, series, recording, error)
                          : read_lists(result, series, recording, error)))
        return false;
    if (series->count >= FEWEST_FOR_P95 && !series->problem)
        series->p95_ns = bl_percentile(series->times_ns, series->count, 95);
    if (series->failed_count > 0)
        remarks_add(&recording->warnings, "%s in %s failed in %zu of %zu runs.", series->name,
                    recording->path, series->failed_count, series->count);
    return true;
}

static bool read_results(const cJSON *json, struct recording *recording, struct error *error)
{
    double schema = json_number(json, "schema_version", 1);
    if (schema > LATEST_SCHEMA)
        return error_set(
            error, "%s has hyperfine's schema %g, and this version of benchlings reads up to %d",
            recording->path, schema, LATEST_SCHEMA);
    const cJSON *results = cJSON_GetObjectItemCaseSensitive(json, "results"), *result;
    cJSON_ArrayForEach(result, results)
        if (!read_result(result, recording, error))
            return false;
    return true;
}

const struct recording_format hyperfine_format = {
    .tool = "hyperfine",
    .list = "results",
    .unit = "runs",
    .advice = "--runs",
    .read = read_results,
};
