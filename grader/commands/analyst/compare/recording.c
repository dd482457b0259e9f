#include "grader/commands/analyst/compare/recording.h"

#include "grader/base/file.h"
#include "grader/base/units.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <ctype.h>
#include <iconv.h>
#include <math.h>
#include <search.h>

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
static void decode_utf16(struct text *text, struct recording *recording)
{
    size_t in_left = text->length, room = 2 * text->length, out_left = room;
    SCOPED_STRING decoded = memory_new(room, 1);
    char *in = text->data, *out = decoded;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1)
        error_set(recording->error, "%s starts as UTF-16 but cannot be decoded", recording->path);
    iconv_close(converter);
    text_free(text);
    text_add_bytes(text, decoded, room - out_left);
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

static void read_json(struct text *text, struct recording *recording)
{
    blank_non_numbers(text->data);
    SCOPED_JSON json = json_parse(text, recording->path, recording->error);
    text_free(text);
    /* The harness's export in Google's format carries the harness's own document. */
    cJSON *own = field_of(json, "benchlings"), *results = own ? own : json;
    if (cJSON_IsArray(field_of(results, "cases")))
        recording_read_benchlings(results, recording);
    else if (cJSON_IsArray(field_of(results, "benchmarks")))
        recording_read_google(results, recording);
    else if (cJSON_IsArray(field_of(results, "results")))
        recording_read_hyperfine(results, recording);
    if (recording->series_count == 0)
        error_set(recording->error,
                  "%s holds no results: it has nothing under \"cases\" (benchlings), "
                  "\"benchmarks\" (Google Benchmark) or \"results\" (hyperfine)",
                  recording->path);
}

static void read_text(struct text *text, struct recording *recording)
{
    if (text_starts_with(text_string(text), "\xff\xfe") ||
        text_starts_with(text_string(text), "\xfe\xff"))
        decode_utf16(text, recording);
    size_t start = text_starts_with(text_string(text), "\xef\xbb\xbf") ? 3 : 0;
    size_t first = start + strspn(text_string(text) + start, " \t\r\n");
    if (first == text->length)
        error_set(recording->error, "%s is empty", recording->path);
    else if (strlen(text->data) < text->length)
        error_set(recording->error, "%s is not text: it holds a zero byte", recording->path);
    else if (text->data[first] == '{')
        read_json(text, recording);
    else
        recording_read_column(text->data + start, recording);
}

bool recording_load(struct recording *recording)
{
    recording->min_effect_percent = NAN;
    recording->series = memory_new(SERIES_LIMIT, sizeof *recording->series);
    recording->keys = memory_new(SERIES_LIMIT, sizeof *recording->keys);
    SCOPED_TEXT text = {0};
    if (file_read(recording->path, FILE_LIMIT_BYTES, &text, recording->error))
        read_text(&text, recording);
    bool ok = !*recording->error->message;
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

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct bl_series *)left)->name, ((const struct bl_series *)right)->name);
}

void recording_free(struct recording *recording)
{
    for (size_t i = 0; i < recording->series_count; i++) {
        tdelete(&recording->series[i], &recording->names, by_name);
        bl_series_free(&recording->series[i]);
    }
    free(recording->series);
    free(recording->keys);
    cJSON_Delete(recording->setting);
    cJSON_Delete(recording->unmatched);
}

struct bl_series *recording_find(const struct recording *recording, const char *name)
{
    const struct bl_series wanted = {.name = (char *)name};
    struct bl_series **found = tfind(&wanted, &recording->names, by_name);
    return found ? *found : NULL;
}

struct bl_series *recording_series(struct recording *recording, const char *name, double key)
{
    if (*recording->error->message)
        return NULL;
    SCOPED_STRING printable = bl_printable(name);
    for (int number = 1; number <= NAMESAKE_LIMIT && strlen(name) <= NAME_LIMIT_BYTES; number++) {
        SCOPED_STRING shown = text_format(number == 1 ? "%s" : "%s #%d", printable, number);
        struct bl_series *series = recording_find(recording, shown);
        if (series && recording->keys[series - recording->series] == key)
            return series;
        if (series || recording->series_count == SERIES_LIMIT)
            continue;
        recording->keys[recording->series_count] = key;
        series = &recording->series[recording->series_count++];
        series->name = text_copy(shown);
        if (!tsearch(series, &recording->names, by_name))
            memory_exhausted();
        return series;
    }
    error_set(recording->error, "%s is over the limit of %s, %d of one name, and %s in a name",
              recording->path, units_of(SERIES_LIMIT, "case").text, NAMESAKE_LIMIT,
              units_of(NAME_LIMIT_BYTES, "byte").text);
    return NULL;
}

static bool is_usable(double ns)
{
    return ns >= shortest_ns && ns <= longest_ns;
}

void recording_add_run(struct recording *recording, struct bl_series *series, struct bl_run run)
{
    if (++recording->time_count > TIME_LIMIT) {
        error_set(recording->error, "%s is over the limit of %s", recording->path,
                  units_of(TIME_LIMIT, "time").text);
        return;
    }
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
void recording_add_time(struct recording *recording, struct bl_series *series, double time,
                        double unit_ns)
{
    double ns = time * unit_ns, scale = pow(10, KEPT_DIGITS - ceil(log10(ns)));
    struct bl_run run = {.time_ns = is_usable(ns) ? round(ns * scale) / scale : ns};
    recording_add_run(recording, series, run);
}

void series_reject(struct bl_series *series, const char *format, ...)
{
    if (series->problem)
        return;
    SCOPED_TEXT problem = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&problem, format, arguments);
    va_end(arguments);
    series->problem = bl_printable(text_string(&problem));
}
