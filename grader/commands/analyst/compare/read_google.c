/* Google Benchmark's JSON: a row for each repetition, mixed with aggregates and errors. */
#include "grader/base/memory.h"
#include "grader/commands/analyst/compare/recording.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* 0 for a unit that we do not know. */
static double unit_in_ns(const char *unit)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(unit, units[i].name) == 0)
            return units[i].ns;
    return 0;
}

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
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(row, "error_occurred")))
        return json_string(row, "error_message", "no reason given");
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(row, "skipped")))
        return json_string(row, "skip_message", "no reason given");
    return NULL;
}

/* Two benchmarks can share a name, and only their family_index tells them apart. */
struct benchmark {
    char *name;
    double family;
    size_t series;
};

struct reader {
    struct recording *recording;
    void *benchmarks; /* a search tree, since the rows of thousands may be interleaved */
};

static int by_name_and_family(const void *left, const void *right)
{
    const struct benchmark *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->family > b->family) - (a->family < b->family);
}

static void free_benchmark(void *benchmark)
{
    free(((struct benchmark *)benchmark)->name);
    free(benchmark);
}

static struct series *series_for(struct reader *reader, const cJSON *row, const char *name,
                                 struct error *error)
{
    struct recording *recording = reader->recording;
    struct benchmark *wanted = memory_new(1, sizeof *wanted);
    *wanted = (struct benchmark){.name = text_copy(name),
                                 .family = json_number(row, "family_index", 0),
                                 .series = recording->series_count};
    struct benchmark **found = tsearch(wanted, &reader->benchmarks, by_name_and_family);
    if (!found)
        memory_exhausted();
    if (*found == wanted)
        return recording_add_series(recording, name, error);
    free_benchmark(wanted);
    return &recording->series[(*found)->series];
}

static bool read_measurement(struct reader *reader, const cJSON *row, const char *name,
                             struct error *error)
{
    struct series *series = series_for(reader, row, name, error);
    if (!series)
        return false;
    const char *unit = json_string(row, "time_unit", "ns");
    if (unit_in_ns(unit) == 0)
        series_reject(series, "its time_unit \"%s\" is none of ns, us, ms and s", unit);
    /* A rate is for each second of CPU time, unless the benchmark's name says otherwise. */
    bool by_real_time = strstr(name, "/real_time") || strstr(name, "/manual_time") ||
                        json_string(reader->recording->setting, "exported_by", NULL);
    double call_s =
        json_number(row, by_real_time ? "real_time" : "cpu_time", 0) * unit_in_ns(unit) / 1e9;
    series->work_per_call[WORK_BYTES] = json_number(row, "bytes_per_second", 0) * call_s;
    series->work_per_call[WORK_ITEMS] = json_number(row, "items_per_second", 0) * call_s;
    const char *field = reader->recording->statistic == STATISTIC_CPU ? "cpu_time" : "real_time";
    return recording_add_time(reader->recording, series,
                              cJSON_GetObjectItemCaseSensitive(row, field), unit_in_ns(unit),
                              error);
}

/* Runs once all measurements are in, to account for the cases that have few or none. */
static bool set_aside(struct reader *reader, const cJSON *row, const char *name,
                      struct error *error)
{
    struct recording *recording = reader->recording;
    if (!is_aggregate(row, name)) {
        recording->error_rows++;
        struct series *series = series_for(reader, row, name, error);
        if (series && series->count == 0)
            series_reject(series, "it reported an error: %s", failure_of(row));
        else if (series)
            remarks_add(&recording->warnings, "%s in %s lost a repetition to an error: %s",
                        series->name, recording->path, failure_of(row));
        return series != NULL;
    }
    recording->aggregate_rows++;
    if (!text_ends_with(name, "_mean"))
        return true;
    char *base = remark_copy(name);
    base[strlen(base) - strlen("_mean")] = '\0';
    struct series *series = recording_find(recording, base);
    if (!series && (series = series_for(reader, row, base, error)))
        series_reject(series, "it has only aggregate rows; record it without "
                              "--benchmark_report_aggregates_only");
    free(base);
    return series != NULL;
}

static bool read_pass(struct reader *reader, const cJSON *rows, bool measurements,
                      struct error *error)
{
    const cJSON *row;
    size_t number = 0;
    cJSON_ArrayForEach(row, rows) {
        const char *name = json_string(row, "name", NULL);
        number++;
        if (!name)
            return error_set(error, "%s: row %zu of \"benchmarks\" has no \"name\"",
                             reader->recording->path, number);
        bool measured = !is_aggregate(row, name) && !failure_of(row);
        if (measured == measurements &&
            !(measured ? read_measurement : set_aside)(reader, row, name, error))
            return false;
    }
    return true;
}

static bool read_rows(const cJSON *json, struct recording *recording, struct error *error)
{
    const cJSON *rows = cJSON_GetObjectItemCaseSensitive(json, "benchmarks");
    struct reader reader = {.recording = recording};
    bool ok = read_pass(&reader, rows, true, error) && read_pass(&reader, rows, false, error);
    tdestroy(reader.benchmarks, free_benchmark);
    if (ok && recording->series_count == 0 && recording->aggregate_rows > 0)
        return error_set(error, "%s has only aggregate rows", recording->path);
    return ok;
}

const struct recording_format google_format = {
    .tool = "Google Benchmark",
    .list = "benchmarks",
    .setting = "context",
    .unit = "repetitions",
    .advice = "--benchmark_repetitions",
    .read = read_rows,
};
