#include "grader/commands/analyst/compare/recording.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/commands/analyst/compare/results_file.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SERIES_LIMIT = 10000,
    TIME_LIMIT = 500000,
    NAME_LIMIT_BYTES = 4096,
    KEPT_DIGITS = 13,
};

/* Beyond these a number is no measurement, and a ratio of two could overflow. */
static const double shortest_ns = 1e-30, longest_ns = 1e30;

const char *const statistic_names[STATISTIC_COUNT] = {"median", "mean", "cpu"};
const char *const work_names[WORK_COUNT] = {"bytes", "items"};

static const struct recording_format *const formats[] = {&benchlings_format, &google_format,
                                                         &hyperfine_format};

static bool read_json(cJSON *json, struct recording *recording, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats) && !recording->format; i++)
        if (cJSON_IsArray(cJSON_GetObjectItemCaseSensitive(json, formats[i]->list)))
            recording->format = formats[i];
    const struct recording_format *format = recording->format;
    if (!format)
        return error_set(error,
                         "%s holds no results: it has no list of \"cases\" (benchlings), "
                         "\"benchmarks\" (Google Benchmark) or \"results\" (hyperfine)",
                         recording->path);
    if (format->setting)
        recording->setting = cJSON_DetachItemFromObjectCaseSensitive(json, format->setting);
    if (!format->read(json, recording, error))
        return false;
    for (size_t i = 0; i < recording->series_count; i++)
        if (recording->series[i].count == 0)
            series_reject(&recording->series[i], "it has no times");
    return recording->series_count > 0 ||
           error_set(error, "%s holds no results: its list of \"%s\" is empty", recording->path,
                     format->list);
}

bool recording_load(const char *path, struct recording *recording, struct error *error)
{
    recording->path = remark_copy(path);
    cJSON *json = results_file_load(path, error);
    bool ok = json && read_json(json, recording, error);
    cJSON_Delete(json);
    return ok;
}

void recording_free(struct recording *recording)
{
    for (size_t i = 0; i < recording->series_count; i++) {
        free(recording->series[i].name);
        free(recording->series[i].times_ns);
        free(recording->series[i].means_ns);
        free(recording->series[i].problem);
    }
    free(recording->series);
    free(recording->path);
    cJSON_Delete(recording->setting);
    remarks_free(&recording->warnings);
}

struct series *recording_find(const struct recording *recording, const char *name)
{
    for (size_t i = recording->series_count; i-- > 0;)
        if (strcmp(recording->series[i].name, name) == 0)
            return &recording->series[i];
    return NULL;
}

const double *series_means_ns(const struct series *series)
{
    return series->means_ns ? series->means_ns : series->times_ns;
}

double series_mean_ns(const struct series *series)
{
    return bl_mean(series_means_ns(series), series->count);
}

/* One more than the highest number in use, where the bare name counts as 1. */
static unsigned long next_number(const struct recording *recording, const char *name)
{
    unsigned long highest = 1;
    size_t length = strlen(name);
    for (size_t i = 0; i < recording->series_count; i++) {
        const char *other = recording->series[i].name;
        if (strncmp(other, name, length) == 0 && text_starts_with(other + length, " #")) {
            unsigned long number = strtoul(other + length + 2, NULL, 10);
            highest = number > highest ? number : highest;
        }
    }
    return highest + 1;
}

struct series *recording_add_series(struct recording *recording, const char *name,
                                    struct error *error)
{
    if (recording->series_count == SERIES_LIMIT || strlen(name) > NAME_LIMIT_BYTES) {
        error_set(error, "%s is over the limit of %s, each named in up to %s", recording->path,
                  units_of(SERIES_LIMIT, "case").text, units_of(NAME_LIMIT_BYTES, "byte").text);
        return NULL;
    }
    char *unique = remark_copy(name);
    if (recording_find(recording, unique)) {
        char *numbered = text_format("%s #%lu", unique, next_number(recording, unique));
        free(unique);
        unique = numbered;
    }
    recording->series =
        memory_grow(recording->series, recording->series_count, sizeof *recording->series);
    struct series *series = &recording->series[recording->series_count++];
    *series = (struct series){.name = unique, .p95_ns = NAN};
    return series;
}

/* 1.1 µs and 1100 ns must tie in a rank test, but 1.1 * 1000 is not 1100 in doubles. */
static double without_rounding_error(double ns)
{
    double scale = pow(10, KEPT_DIGITS - ceil(log10(ns)));
    return round(ns * scale) / scale;
}

bool recording_add_time(struct recording *recording, struct series *series, const cJSON *value,
                        double unit_ns, struct error *error)
{
    if (++recording->time_count > TIME_LIMIT)
        return error_set(error, "%s is over the limit of %s", recording->path,
                         units_of(TIME_LIMIT, "time").text);
    double ns = cJSON_GetNumberValue(value) * unit_ns;
    size_t number = series->count + 1;
    if (!value)
        series_reject(series, "time %zu is missing", number);
    else if (cJSON_IsNull(value) || isinf(ns))
        series_reject(series, "time %zu is NaN, infinite or null", number);
    else if (isnan(ns))
        series_reject(series, "time %zu is not a number", number);
    else if (ns == 0)
        series_reject(series,
                      "time %zu is zero: the work was optimised away, or is too short for "
                      "the tool to see",
                      number);
    else if (ns < shortest_ns || ns > longest_ns)
        series_reject(series, "time %zu is %s (%g ns)", number,
                      ns < 0 ? "negative" : "out of range", ns);
    series->times_ns = memory_grow(series->times_ns, series->count, sizeof *series->times_ns);
    series->times_ns[series->count++] = without_rounding_error(ns);
    return true;
}

void series_reject(struct series *series, const char *format, ...)
{
    if (series->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    series->problem = remark_format(format, arguments);
    va_end(arguments);
}
