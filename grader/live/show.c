/* What a live run shows: its tables, and what it expected of them. */
#include "grader/live/expectations.h"
#include "grader/live/live.h"

enum {
    LABEL_WIDTH = 26,
    CELL_WIDTH = 13,
};

/* printf pads by bytes, and µ has two. */
static int padding(const char *text, int width)
{
    for (; *text; text++)
        width -= (*text & 0xc0) != 0x80;
    return width > 1 ? width : 1;
}

struct phrase live_number(double value)
{
    if (value >= 999.5 && value < 1e15)
        return units_count((uint64_t)round(value));
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.3g", value);
    return phrase;
}

struct phrase live_percent(double share)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.1f%%", share * 100);
    return phrase;
}

void live_row(const char *label, const char *format, ...)
{
    printf("  %s%*s", label, padding(label, LABEL_WIDTH), "");
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

void live_columns(const char *label, ...)
{
    printf("  %s%*s", label, padding(label, LABEL_WIDTH), "");
    va_list cells;
    va_start(cells, label);
    for (const char *cell; (cell = va_arg(cells, const char *));)
        printf("%*s%s", padding(cell, CELL_WIDTH), "", cell);
    va_end(cells);
    putchar('\n');
}

void live_series(const double *times_ns, size_t count)
{
    if (count > 0)
        printf("  %s\n  first %s, last %s\n", units_bars(times_ns, count).text,
               units_time(times_ns[0]).text, units_time(times_ns[count - 1]).text);
}

/* The file to append to, or NULL in any process but the one that the command itself started. */
static const char *records_path(void)
{
    const char *value = getenv(EXPECTATIONS_VARIABLE);
    char *path = NULL;
    return value && strtol(value, &path, 10) == getppid() ? path + strspn(path, " ") : NULL;
}

static void note_time_on_processor(struct expectation *expectation)
{
    FILE *file = fopen("/proc/self/schedstat", "r");
    if (!file)
        return;
    char line[128], *rest;
    if (fgets(line, sizeof line, file)) {
        expectation->running_ns = strtoull(line, &rest, 10);
        expectation->ready_ns = strtoull(rest, NULL, 10);
    }
    fclose(file);
}

static void record(bool timed, bool shown, const char *text)
{
    const char *path = records_path();
    if (!path)
        return;
    struct expectation expectation = {.timed = timed, .shown = shown};
    snprintf(expectation.text, sizeof expectation.text, "%s", text);
    note_time_on_processor(&expectation);
    FILE *file = fopen(path, "ab");
    bool written = file && fwrite(&expectation, sizeof expectation, 1, file) == 1;
    if (!file || fclose(file) != 0 || !written)
        perror(path);
}

void live_expect(bool shown, const char *text)
{
    record(false, shown, text);
}

void live_expect_timed(bool shown, const char *text)
{
    record(true, shown, text);
}

bool live_near(double value, double target, double factor)
{
    return value >= target / factor && value <= target * factor;
}

void live_surviving_calls(const char *noun, uint64_t (*time_loop)(uint64_t count),
                          volatile uint64_t *calls)
{
    bool survived = true;
    double each_ns = 0, previous_ns = 0;
    live_now(); /* the first reading is slow */
    live_columns("", "your time", "for each", "real calls", NULL);
    for (uint64_t count = 100; count <= 10000; count *= 10) {
        *calls = 0;
        double time_ns = (double)time_loop(count);
        previous_ns = each_ns;
        each_ns = time_ns / (double)count;
        survived &= *calls >= count;
        live_columns(units_of(count, noun).text, units_time(time_ns).text, units_time(each_ns).text,
                     units_count(*calls).text, NULL);
    }
    live_expect(survived, "Every call really happens.");
    live_expect_timed(survived && live_near(each_ns, previous_ns, 2),
                      "The time for each real call stays about the same from 1,000 to 10,000.");
}
