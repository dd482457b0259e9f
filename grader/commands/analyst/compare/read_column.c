/* A column of times, as a stopwatch of one's own prints it: "0.0125", or "run 3: 12.5 ms".
 *
 * One printf wrote every line, so the lines must be alike but for the time and a count of the runs.
 * That is what keeps "median: 12 ms" or "12,5" from being read as something that it is not. The
 * line in the middle of the file sets the form. Words above the first line of that form are a
 * heading, which may name the unit. */
#include "grader/base/memory.h"
#include "grader/commands/analyst/compare/recording.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_LIMIT_BYTES = 200,
    HEADING_LIMIT = 20, /* lines */
};

struct number {
    const char *start, *end; /* with its unit; NULL if there is no such number */
    double value, unit_ns;
};

struct line {
    struct number first, before_time, time;
    size_t unit_count;
    char form[LINE_LIMIT_BYTES + 1]; /* what is left without those two, spaces and quotes */
};

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalpha((unsigned char)at[length]) || at[length] == '\'' || at[length] & 0x80)
        length++;
    return length;
}

static bool is_comment(const char *line)
{
    return *line == '#' || text_starts_with(line, "```");
}

static bool starts_a_number(const char *at)
{
    at += *at == '-' ? 1 : 0;
    return isdigit((unsigned char)at[*at == '.' ? 1 : 0]);
}

static struct number number_at(const char *start)
{
    char *end;
    struct number number = {.start = start, .value = strtod(start, &end)};
    const char *word = end + strspn(end, " \t");
    number.unit_ns = recording_unit_ns(word, word_length(word));
    number.end = number.unit_ns > 0 ? word + word_length(word) : end;
    return number;
}

static bool is_within(const char *at, struct number number)
{
    return number.start && at >= number.start && at < number.end;
}

/* The time is the number that has a unit, or else the last. */
static struct line line_of(const char *text)
{
    struct line line = {0};
    struct number previous = {0};
    for (const char *at = text; *at && at - text < LINE_LIMIT_BYTES;) {
        if (!starts_a_number(at)) {
            at++;
            continue;
        }
        struct number number = number_at(at);
        if (!line.first.start)
            line.first = number;
        if (number.unit_ns > 0 || line.unit_count == 0) {
            line.before_time = previous;
            line.time = number;
        }
        line.unit_count += number.unit_ns > 0 ? 1 : 0;
        previous = number;
        at = number.end;
    }
    size_t length = 0;
    for (const char *at = text; *at && length < LINE_LIMIT_BYTES; at++)
        if (!is_within(at, line.first) && !is_within(at, line.time) && !strchr(" \t\"", *at))
            line.form[length++] = *at;
    return line;
}

static bool are_alike(const struct line *a, const struct line *b)
{
    return a->time.start && a->unit_count == b->unit_count && strcmp(a->form, b->form) == 0 &&
           (a->first.start == a->time.start) == (b->first.start == b->time.start);
}

/* A first number that is not the time must count the runs, or stay the same. Only such a count may
 * touch the time: any other number there could be a part of it, as in "12,5" or "1 200". */
static bool has_one_time(const struct line *line, const struct line *top, size_t index)
{
    double first = top->first.value;
    bool counts = (first == 0 || first == 1) && line->first.value == first + (double)index;
    if (line->unit_count > 1 || !line->before_time.start)
        return line->unit_count <= 1;
    if (line->time.start - line->before_time.end <= 1)
        return counts && line->before_time.start == line->first.start;
    return counts || line->first.value == first;
}

/* A heading with figures of its own, such as "after 300 ms of warm-up", names no unit. */
static double unit_named_in(const char *heading)
{
    if (strpbrk(heading, "0123456789"))
        return 0;
    for (const char *at = heading; *at; at += word_length(at) > 0 ? word_length(at) : 1)
        if (recording_unit_ns(at, word_length(at)) > 0)
            return recording_unit_ns(at, word_length(at));
    return 0;
}

struct column {
    struct recording *recording;
    struct bl_series *series;
    const char *middle; /* the line that sets the form */
    struct line form, top;
    double heading_unit_ns;
};

static bool read_line(struct column *column, const char *text, size_t number, struct error *error)
{
    struct recording *recording = column->recording;
    struct line line = line_of(text);
    size_t index = column->series->count;
    bool alike = are_alike(&line, &column->form);
    bool heading = !alike && line.first.start != text && number <= HEADING_LIMIT;
    if (index == 0 && (heading || is_comment(text))) {
        double unit_ns = unit_named_in(text);
        if (unit_ns > 0)
            column->heading_unit_ns = unit_ns;
        else if (!is_comment(text))
            bl_note(recording->warnings, NULL, "line %zu of %s was taken for a heading: %.60s",
                    number, recording->path, text);
        return true;
    }
    if (is_comment(text))
        return true;
    if (strlen(text) > LINE_LIMIT_BYTES)
        return error_set(error, "%s, line %zu: it is over the limit of %d bytes", recording->path,
                         number, LINE_LIMIT_BYTES);
    if (index == 0)
        column->top = line;
    if (!alike || !has_one_time(&line, &column->top, index))
        return error_set(error,
                         "%s, line %zu: \"%.60s\" %s. A column has one time on each line, with a "
                         "decimal point and no separator of thousands. Put # before any other line",
                         recording->path, number, text,
                         alike ? "holds more than one number"
                               : bl_say("is not like \"%.60s\"", column->middle).text);
    double unit_ns = line.time.unit_ns > 0 ? line.time.unit_ns : column->heading_unit_ns;
    recording->unit = unit_ns > 0 ? BL_NS : BL_NO_UNIT;
    struct bl_run run = {.time_ns = recording_in_ns(line.time.value, unit_ns > 0 ? unit_ns : 1)};
    return recording_add_run(recording, column->series, run, error);
}

/* Ends the line that starts at *rest, and moves on to the next. Empty cells around it are cut. */
static const char *take_line(char **rest)
{
    static const char padding[] = " \t,;";
    char *start = *rest + strspn(*rest, " \t"), *end = start + strcspn(start, "\r\n");
    *rest = *end ? end + (text_starts_with(end, "\r\n") ? 2 : 1) : NULL;
    while (end > start && strchr(padding, end[-1]))
        end--;
    *end = '\0';
    return start;
}

static char *middle_line(const char *text)
{
    char *copy = text_copy(text);
    const char **lines = NULL;
    size_t count = 0;
    for (char *rest = copy; rest;) {
        const char *line = take_line(&rest);
        if (!is_comment(line) && strpbrk(line, "0123456789")) {
            lines = memory_grow(lines, count, sizeof *lines);
            lines[count++] = line;
        }
    }
    char *middle = count > 0 ? text_copy(lines[count / 2]) : NULL;
    free(lines);
    free(copy);
    return middle;
}

bool recording_read_column(char *text, struct recording *recording, struct error *error)
{
    recording->tool = "a column of times";
    recording->single_calls = true;
    recording->caution = "times from one process share its luck, so p and the interval look surer "
                         "than they are. Record one time in each process.";
    if (recording->statistic == BL_BY_CPU)
        return error_set(error, "%s is a column of times, which has no CPU times", recording->path);
    char *middle = middle_line(text);
    if (!middle)
        return error_set(
            error,
            "%s holds no times. Save results with --json (benchlings), "
            "--benchmark_out (Google Benchmark) or --export-json (hyperfine), or print "
            "one time on each line",
            recording->path);
    struct column column = {.recording = recording,
                            .series = recording_series(recording, "times", 0, error),
                            .middle = middle,
                            .form = line_of(middle)};
    bool ok = true;
    for (size_t number = 1; ok && text; number++) {
        const char *line = take_line(&text);
        ok = !*line || read_line(&column, line, number, error);
    }
    free(middle);
    return ok;
}
