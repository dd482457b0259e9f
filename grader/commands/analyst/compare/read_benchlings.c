/* The harness's --json, and that of `benchlings ab`. It gives the series that the run itself
 * judged, so that judging them again comes to the same. */
#include "grader/commands/analyst/compare/recording.h"
#include "harness/reporting/output.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>

/* A time or a count, whichever the file holds. */
static const cJSON *amount(const cJSON *json, const char *name, enum bl_unit unit)
{
    return field_of(json, bl_say("%s%s", name, bl_units[unit].ending).text);
}

/* A whole number from 0 to the limit, or else 0. */
static unsigned whole(const cJSON *json, const char *name, unsigned limit)
{
    double number = json_number(json, name, 0);
    return number >= 0 && number <= limit ? (unsigned)number : 0;
}

static struct bl_run run_of(const cJSON *process, const struct recording *recording)
{
    const cJSON *samples = amount(process, "elapsed", recording->unit), *sample;
    SCOPED double *calls_ns = memory_new((size_t)cJSON_GetArraySize(samples) + 1, sizeof *calls_ns);
    double batch = json_number(process, "batch", NAN);
    size_t count = 0;
    cJSON_ArrayForEach(sample, samples)
        calls_ns[count++] = cJSON_GetNumberValue(sample) / batch;
    double mean_ns = bl_mean(calls_ns, count);
    /* Before version 1.2, a file did not hold the mean of the calls between the samples. */
    const cJSON *warm_mean = amount(process, "warm_mean", recording->unit);
    struct bl_run run = {.time_ns = isnan(mean_ns) ? NAN : bl_median(calls_ns, count),
                         .total_ns = warm_mean ? cJSON_GetNumberValue(warm_mean) : mean_ns,
                         .tail_ns = bl_percentile(calls_ns, count, 95),
                         .calls = json_number(process, "warmup_calls", 0) + batch * (double)count,
                         .link = whole(process, "link", BL_LINK_LIMIT - 1)};
    if (recording->statistic == BL_BY_CPU)
        run.time_ns = run.total_ns = run.tail_ns = json_number(process, "cpu_ns", NAN);
    if (recording->statistic == BL_BY_MEAN)
        run.time_ns = run.total_ns;
    return run;
}

static void read_layout(const cJSON *functions, struct bl_layout *layout)
{
    const cJSON *item;
    cJSON_ArrayForEach(item, functions) {
        struct bl_function function = {.offset = whole(item, "offset", UINT32_MAX),
                                       .bytes = whole(item, "bytes", UINT32_MAX),
                                       .aligned = cJSON_IsTrue(field_of(item, "aligned")),
                                       .share = json_number(item, "share", 0)};
        if (layout->count < BL_FUNCTION_LIMIT)
            layout->functions[layout->count++] = function;
    }
}

static void read_case(const cJSON *item, struct recording *recording)
{
    const char *name = json_string(item, "name", NULL), *status = json_string(item, "status", "ok");
    if (!name)
        error_set(recording->error, "%s: case %zu has no \"name\"", recording->path,
                  recording->series_count + 1);
    struct bl_series *series = name ? recording_series(recording, name, NAN) : NULL;
    if (!series)
        return;
    if (strcmp(status, "ok") != 0)
        series_reject(series, "%s: %s", status, json_string(item, "reason", "no reason given"));
    series->group = bl_printable(json_string(item, "group", series->name));
    if (recording->statistic != BL_BY_CPU)
        series->p95_ns = cJSON_GetNumberValue(amount(item, "p95", recording->unit));
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        series->work[work] = json_number(item, bl_work_names[work].per_call, 0);
    if (!recording->ignore_layout)
        read_layout(field_of(item, "layout"), &series->layout);
    size_t unsettled = 0;
    const cJSON *process;
    cJSON_ArrayForEach(process, field_of(item, "processes")) {
        struct bl_run run = run_of(process, recording);
        if (recording->statistic == BL_BY_CPU && (isnan(run.time_ns) || recording->unit != BL_NS))
            series_reject(series, "it was saved without CPU times; record it again");
        recording_add_run(recording, series, run);
        if (cJSON_IsFalse(field_of(process, "settled")))
            unsettled++;
    }
    if (unsettled > 0)
        bl_note(recording->warnings, NULL, "%s in %s never settled in %zu of %zu processes.",
                series->name, recording->path, unsettled, series->count);
}

/* Version 1.1 weighed totals that it did not save. Only its reason shows what they said. */
static void recall_total(const cJSON *comparison, struct recording *recording)
{
    const char *name = json_string(field_of(comparison, "new"), "name", "");
    struct bl_series *series = recording_find(recording, name);
    if (!series || recording->statistic != BL_BY_MEDIAN ||
        !text_starts_with(json_string(comparison, "reason", ""),
                          "The total time disagrees with the median:"))
        return;
    series->total_disagreed = true;
    if (cJSON_IsTrue(field_of(comparison, "regression")))
        series->caveat = "The run that saved it found its total time slower.";
}

void recording_read_benchlings(cJSON *json, struct recording *recording)
{
    recording->tool = "benchlings";
    double format = json_number(json, "format", NAN);
    if (isnan(format))
        error_set(recording->error, "%s has \"cases\" but no \"format\" number", recording->path);
    else if (format != BL_RESULTS_FORMAT)
        error_set(recording->error,
                  "%s has format %g, and this version of benchlings reads format %d",
                  recording->path, format, BL_RESULTS_FORMAT);
    const cJSON *settings = field_of(json, "settings"), *item;
    if (cJSON_IsTrue(field_of(settings, "instructions")))
        recording->unit = BL_INSTRUCTIONS;
    recording->min_effect_percent = json_number(settings, "min_effect_percent", NAN);
    recording->two_sides = cJSON_HasObjectItem(json, "old");
    recording->setting = cJSON_DetachItemFromObjectCaseSensitive(json, "environment");
    cJSON_ArrayForEach(item, field_of(json, "cases"))
        read_case(item, recording);
    cJSON_ArrayForEach(item, field_of(json, "comparisons"))
        recall_total(item, recording);
    recording->unmatched = cJSON_DetachItemFromObjectCaseSensitive(json, "unmatched");
}
