/* hyperfine's --export-json: for each command, the seconds that each run took. */
#include "grader/commands/compare/recording.h"
#include "harness/summary.h"

enum {
    FEWEST_FOR_P95 = 20, /* with fewer, the p95 is merely the maximum */
};

static void warn_of_failed_runs(const cJSON *result, const struct series *series,
                                struct recording *recording)
{
    const cJSON *codes = cJSON_GetObjectItemCaseSensitive(result, "exit_codes"), *code;
    size_t failed = 0;
    cJSON_ArrayForEach(code, codes)
        failed += cJSON_GetNumberValue(code) != 0;
    if (failed > 0)
        remarks_add(
            &recording->warnings,
            "%s in %s failed in %zu of %zu runs, and a quick failure looks like a fast run.",
            series->name, recording->path, failed, series->count);
}

static bool read_result(const cJSON *result, struct recording *recording, struct error *error)
{
    const char *command = json_string(result, "command", NULL);
    if (!command)
        return error_set(error, "%s: result %zu has no \"command\"", recording->path,
                         recording->series_count + 1);
    struct series *series = recording_add_series(recording, command, error);
    if (!series)
        return false;
    const cJSON *times = cJSON_GetObjectItemCaseSensitive(result, "times"), *seconds;
    if (!cJSON_IsArray(times))
        series_reject(series, "it has no list of \"times\"");
    cJSON_ArrayForEach(seconds, times)
        if (!recording_add_time(recording, series, seconds, 1e9, error))
            return false;
    if (series->count >= FEWEST_FOR_P95 && !series->problem)
        series->p95_ns = bl_percentile(series->times_ns, series->count, 95);
    warn_of_failed_runs(result, series, recording);
    return true;
}

static bool read_results(const cJSON *json, struct recording *recording, struct error *error)
{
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
