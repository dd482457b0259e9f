/* The harness's --json. Each process gives one time, the median or mean of its raw samples, or its
 * CPU time. */
#include "grader/base/memory.h"
#include "grader/commands/analyst/compare/recording.h"
#include "harness/reporting/output.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* For one call; NAN unless the batch and every sample are numbers. */
static double time_of_process(const cJSON *process, enum statistic statistic)
{
    if (statistic == STATISTIC_CPU)
        return json_number(process, "cpu_ns", NAN);
    const cJSON *samples = cJSON_GetObjectItemCaseSensitive(process, "elapsed_ns"), *sample;
    double *values = memory_new((size_t)cJSON_GetArraySize(samples) + 1, sizeof *values);
    size_t count = 0;
    bool whole = true;
    cJSON_ArrayForEach(sample, samples) {
        whole = whole && cJSON_IsNumber(sample);
        values[count++] = sample->valuedouble;
    }
    double batch_ns = (statistic == STATISTIC_MEAN ? bl_mean : bl_median)(values, count);
    free(values);
    return whole ? batch_ns / json_number(process, "batch", NAN) : NAN;
}

/* Goes with the series' latest time, which stands in for a mean that is no time at all. */
static void add_mean(struct series *series, const cJSON *process)
{
    size_t latest = series->count - 1;
    double mean_ns = time_of_process(process, STATISTIC_MEAN);
    series->means_ns = memory_grow(series->means_ns, latest, sizeof *series->means_ns);
    series->means_ns[latest] =
        mean_ns > 0 && isfinite(mean_ns) ? mean_ns : series->times_ns[latest];
}

static bool read_case(const cJSON *item, struct recording *recording, struct error *error)
{
    const char *name = json_string(item, "name", NULL), *status = json_string(item, "status", "ok");
    if (!name)
        return error_set(error, "%s: case %zu has no \"name\"", recording->path,
                         recording->series_count + 1);
    struct series *series = recording_add_series(recording, name, error);
    if (!series)
        return false;
    if (strcmp(status, "ok") != 0)
        series_reject(series, "%s: %s", status, json_string(item, "reason", "no reason given"));
    series->p95_ns = json_number(item, "p95_ns", NAN);
    const cJSON *processes = cJSON_GetObjectItemCaseSensitive(item, "processes"), *process;
    series->work_per_call[WORK_BYTES] = json_number(item, "bytes_per_call", 0);
    series->work_per_call[WORK_ITEMS] = json_number(item, "items_per_call", 0);
    size_t unsettled = 0;
    cJSON_ArrayForEach(process, processes) {
        const cJSON time = {.type = cJSON_Number,
                            .valuedouble = time_of_process(process, recording->statistic)};
        if (recording->statistic == STATISTIC_CPU && isnan(time.valuedouble))
            series_reject(series, "it was saved without CPU times; record it again");
        if (!recording_add_time(recording, series, &time, 1, error))
            return false;
        if (recording->statistic == STATISTIC_MEDIAN)
            add_mean(series, process);
        unsettled += cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(process, "settled")) != 0;
    }
    if (unsettled > 0)
        remarks_add(&recording->warnings, "%s in %s never settled in %zu of %zu processes.",
                    series->name, recording->path, unsettled, series->count);
    return true;
}

static bool read_cases(const cJSON *json, struct recording *recording, struct error *error)
{
    double format = json_number(json, "format", NAN);
    if (isnan(format))
        return error_set(error, "%s has \"cases\" but no \"format\" number", recording->path);
    if (format != BL_RESULTS_FORMAT)
        return error_set(error, "%s has format %g, and this version of benchlings reads format %d",
                         recording->path, format, BL_RESULTS_FORMAT);
    const cJSON *cases = cJSON_GetObjectItemCaseSensitive(json, "cases"), *item;
    cJSON_ArrayForEach(item, cases)
        if (!read_case(item, recording, error))
            return false;
    return true;
}

const struct recording_format benchlings_format = {
    .tool = "benchlings",
    .list = "cases",
    .setting = "environment",
    .unit = "processes",
    .advice = "--processes",
    .read = read_cases,
};
