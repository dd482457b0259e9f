#include "grader/commands/analyst/compare/recording.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <ctype.h>
#include <iconv.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT_BYTES = 64 << 20,
    SERIES_LIMIT = 10000,
    NAMESAKE_LIMIT = 100,
    TIME_LIMIT = 500000,
    NAME_LIMIT_BYTES = 4096,
    KEPT_DIGITS = 13,
    FEWEST_FOR_P95 = 20, /* with fewer, the p95 is merely the maximum */
};

/* Beyond these a number is no measurement, and a ratio of two could overflow. */
static const double shortest_ns = 1e-30, longest_ns = 1e30;

/* Windows PowerShell saves redirected output as UTF-16. */
static bool decode_utf16(struct text *text, const char *path, struct error *error)
{
    if (!text_starts_with(text_string(text), "\xff\xfe") &&
        !text_starts_with(text_string(text), "\xfe\xff"))
        return true;
    size_t in_left = text->length, room = 2 * text->length, out_left = room;
    char *decoded = memory_new(room, 1), *in = text->data, *out = decoded;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
        iconv_close(converter);
    }
    text_free(text);
    text_add_bytes(text, decoded, room - out_left);
    free(decoded);
    return ok || error_set(error, "%s starts as UTF-16 but cannot be decoded", path);
}

/* Google Benchmark writes a bare NaN or Infinity, which JSON lacks. Each becomes an empty list of
 * the same length, which is no number to a reader. */
static void blank_non_numbers(char *text)
{
    bool in_string = false;
    for (char *at = text, *end; *at; at++) {
        if (in_string && *at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && isalpha((unsigned char)at[*at == '-' ? 1 : 0]) &&
                   !isfinite(strtod(at, &end))) {
            memset(at, ' ', (size_t)(end - at));
            at[0] = '[';
            at[1] = ']';
        }
    }
}

static bool read_json(struct text *text, struct recording *recording, struct error *error)
{
    static const struct {
        const char *list; /* the array that marks the format */
        bool (*read)(cJSON *json, struct recording *recording, struct error *error);
    } formats[] = {{"cases", recording_read_benchlings},
                   {"benchmarks", recording_read_google},
                   {"results", recording_read_hyperfine}};
    blank_non_numbers(text->data);
    cJSON *json = json_parse(text, recording->path, error);
    if (!json)
        return false;
    /* The harness's export in Google's format carries the harness's own document. */
    cJSON *own = field_of(json, "benchlings"), *results = own ? own : json;
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(formats) && !recording->tool; i++)
        if (cJSON_IsArray(field_of(results, formats[i].list)))
            ok = formats[i].read(results, recording, error);
    cJSON_Delete(json);
    if (ok && recording->series_count == 0)
        return error_set(error,
                         "%s holds no results: it has nothing under \"cases\" (benchlings), "
                         "\"benchmarks\" (Google Benchmark) or \"results\" (hyperfine)",
                         recording->path);
    return ok;
}

static bool read_text(struct text *text, struct recording *recording, struct error *error)
{
    size_t start = text_starts_with(text_string(text), "\xef\xbb\xbf") ? 3 : 0;
    size_t first = start + strspn(text_string(text) + start, " \t\r\n");
    if (first == text->length)
        return error_set(error, "%s is empty", recording->path);
    if (strlen(text->data) < text->length)
        return error_set(error, "%s is not text: it holds a zero byte", recording->path);
    return text->data[first] == '{' ? read_json(text, recording, error)
                                    : recording_read_column(text->data + start, recording, error);
}

bool recording_load(struct recording *recording, struct error *error)
{
    struct text text = {0};
    recording->min_effect_percent = NAN;
    bool ok = file_read(recording->path, FILE_LIMIT_BYTES, &text, error) &&
              decode_utf16(&text, recording->path, error) && read_text(&text, recording, error);
    text_free(&text);
    for (size_t i = 0; ok && i < recording->series_count; i++) {
        struct bl_series *series = &recording->series[i];
        if (series->count == 0)
            series_reject(series, "it has no times");
        series->unit = recording->unit;
        bl_series_close(series);
        if (recording->single_calls && !series->problem && series->count >= FEWEST_FOR_P95)
            series->p95_ns = bl_percentile(series->sorted_ns, series->count, 95);
    }
    return ok;
}

void recording_free(struct recording *recording)
{
    tdestroy(recording->names, free);
    for (size_t i = 0; i < recording->series_count; i++)
        bl_series_free(&recording->series[i]);
    free(recording->series);
    cJSON_Delete(recording->setting);
    cJSON_Delete(recording->unmatched);
}

/* The array of series moves as it grows, so the tree holds indexes. */
struct named {
    const char *name; /* the series' own */
    double key;
    size_t index;
};

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct named *)left)->name, ((const struct named *)right)->name);
}

struct bl_series *recording_find(const struct recording *recording, const char *name)
{
    struct named **found = tfind(&(struct named){.name = name}, &recording->names, by_name);
    return found ? &recording->series[(*found)->index] : NULL;
}

struct bl_series *recording_series(struct recording *recording, const char *name, double key,
                                   struct error *error)
{
    BL_TEMPORARY char *printable = bl_printable(name);
    for (int number = 1; number <= NAMESAKE_LIMIT && strlen(name) <= NAME_LIMIT_BYTES; number++) {
        BL_TEMPORARY char *shown = text_format(number == 1 ? "%s" : "%s #%d", printable, number);
        struct named entry = {.name = shown, .key = key, .index = recording->series_count};
        struct named **found = tfind(&entry, &recording->names, by_name);
        if (found && (*found)->key == key)
            return &recording->series[(*found)->index];
        if (found || recording->series_count == SERIES_LIMIT)
            continue;
        recording->series = memory_grow(recording->series, entry.index, sizeof *recording->series);
        struct bl_series *series = &recording->series[recording->series_count++];
        entry.name = series->name = text_copy(shown);
        struct named *kept = memory_new(1, sizeof *kept);
        *kept = entry;
        if (!tsearch(kept, &recording->names, by_name))
            memory_exhausted();
        return series;
    }
    error_set(error, "%s is over the limit of %s, %d of one name, and %s in a name",
              recording->path, units_of(SERIES_LIMIT, "case").text, NAMESAKE_LIMIT,
              units_of(NAME_LIMIT_BYTES, "byte").text);
    return NULL;
}

static bool is_usable(double ns)
{
    return ns >= shortest_ns && ns <= longest_ns;
}

bool recording_add_run(struct recording *recording, struct bl_series *series, struct bl_run run,
                       struct error *error)
{
    if (++recording->time_count > TIME_LIMIT)
        return error_set(error, "%s is over the limit of %s", recording->path,
                         units_of(TIME_LIMIT, "time").text);
    size_t number = series->count + 1;
    if (!isfinite(run.time_ns))
        series_reject(series, "time %zu is missing, infinite or not a number", number);
    else if (run.time_ns == 0)
        series_reject(series,
                      "time %zu is zero: the work was optimised away, or is too short for the "
                      "tool to see",
                      number);
    else if (!is_usable(run.time_ns))
        series_reject(series, "time %zu is %s", number,
                      run.time_ns < 0 ? "negative" : "out of range");
    if (!is_usable(run.total_ns))
        run.total_ns = run.time_ns;
    bl_series_add(series, run);
    return true;
}

double recording_unit_ns(const char *word, size_t length)
{
    static const struct {
        double ns;
        const char *names[8];
    } units[] = {
        {1, {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"}},
        {1e3, {"us", "µs", "μs", "usec", "usecs", "micros", "microsecond", "microseconds"}},
        {1e6, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
        {1e9, {"s", "sec", "secs", "second", "seconds"}},
        {6e10, {"min", "mins", "minute", "minutes"}},
    };
    for (size_t i = 0; i < COUNT_OF(units) && length > 0; i++)
        for (size_t j = 0; j < COUNT_OF(units[i].names) && units[i].names[j]; j++)
            if (strncasecmp(word, units[i].names[j], length) == 0 && !units[i].names[j][length])
                return units[i].ns;
    return 0;
}

/* 1.1 µs and 1100 ns must tie in a rank test, but 1.1 * 1000 is not 1100 in doubles. */
bool recording_add_time(struct recording *recording, struct bl_series *series, double time,
                        double unit_ns, struct error *error)
{
    double ns = time * unit_ns, scale = pow(10, KEPT_DIGITS - ceil(log10(ns)));
    struct bl_run run = {.time_ns = is_usable(ns) ? round(ns * scale) / scale : ns};
    return recording_add_run(recording, series, run, error);
}

void series_reject(struct bl_series *series, const char *format, ...)
{
    if (series->problem)
        return;
    struct text problem = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&problem, format, arguments);
    va_end(arguments);
    series->problem = bl_printable(text_string(&problem));
    text_free(&problem);
}
