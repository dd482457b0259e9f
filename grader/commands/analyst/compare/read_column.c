/* A column of times, as a stopwatch of one's own prints it: "0.0125", or "run 3: 12.5 ms".
 *
 * One printf wrote every line, so the lines must be alike but for the time and a count of the runs.
 * That is what keeps "median: 12 ms" or "12,5" from being read as something that it is not. The
 * first line that is like the next sets the form. Words above it are a heading, which may name the
 * unit. */
#include "grader/commands/analyst/compare/recording.h"

#include <ctype.h>

enum {
    LINE_LIMIT_BYTES = 200,
    HEADING_LIMIT = 20, /* lines */
};

struct number {
    const char *start, *end; /* with its unit; NULL if there is no such number */
    double value, unit_ns;
};

struct line {
    const char *text; /* NULL after the last */
    size_t place;     /* in the file, from 1 */
    struct number first, before_time, time;
    size_t unit_count;
    char form[LINE_LIMIT_BYTES + 1]; /* with # for the first number and the time, and no spaces */
};

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalpha((unsigned char)at[length]) || at[length] == '\'' || at[length] & 0x80)
        length++;
    return length;
}

/* The next number in the text, if it has one. */
static struct number next_number(const char *text)
{
    char *end, *start = strpbrk(text, "0123456789");
    if (!start)
        return (struct number){0};
    if (start > text && start[-1] == '.')
        start--;
    if (start > text && start[-1] == '-')
        start--;
    struct number number = {.start = start, .value = strtod(start, &end)};
    const char *word = end + strspn(end, " \t");
    number.unit_ns = recording_unit_ns(word, word_length(word));
    number.end = number.unit_ns > 0 ? word + word_length(word) : end;
    return number;
}

/* Takes the next line that is not blank. Its time is the number with a unit, or else the last. */
static struct line next_line(char **rest, size_t place)
{
    char *text = "";
    for (; *rest && !text[strspn(text, " \t,;`")]; place++) {
        text = *rest + strspn(*rest, " \t");
        char *end = text + strcspn(text, "\r\n");
        *rest = *end ? end + (text_starts_with(end, "\r\n") ? 2 : 1) : NULL;
        *end = '\0';
    }
    struct line line = {.text = text[strspn(text, " \t,;`")] ? text : NULL,
                        .place = place,
                        .first = next_number(text)};
    for (struct number previous = {0}, number = line.first; number.start;
         number = next_number(number.end)) {
        if (number.unit_ns > 0 || line.unit_count == 0) {
            line.before_time = previous;
            line.time = number;
        }
        line.unit_count += number.unit_ns > 0;
        previous = number;
    }
    char *form = line.form;
    for (const char *at = text; *at && form < line.form + LINE_LIMIT_BYTES; at++) {
        if (at == line.first.start || at == line.time.start) {
            *form++ = '#';
            at = (at == line.first.start ? line.first.end : line.time.end) - 1;
        } else if (!strchr(" \t\"", *at)) {
            *form++ = *at;
        }
    }
    return line;
}

static bool are_alike(const struct line *a, const struct line *b)
{
    return a->time.start && a->unit_count == b->unit_count && strcmp(a->form, b->form) == 0;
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
static double unit_named_in(const struct line *heading)
{
    double unit_ns = 0;
    for (const char *at = heading->text; *at && !heading->first.start && unit_ns == 0;
         at += word_length(at) > 0 ? word_length(at) : 1)
        unit_ns = recording_unit_ns(at, word_length(at));
    return unit_ns;
}

void recording_read_column(char *text, struct recording *recording)
{
    recording->tool = "a column of times";
    recording->single_calls = true;
    recording->caution = "times from one process share its luck, so p and the interval look surer "
                         "than they are. Record one time in each process.";
    struct bl_series *series = recording_series(recording, "times", 0);
    if (recording->statistic == BL_BY_CPU)
        series_reject(series, "a column has no CPU times");
    double heading_unit_ns = 0;
    struct line top = {0}, line = next_line(&text, 0);
    for (struct line next; line.text && !*recording->error->message; line = next) {
        next = next_line(&text, line.place);
        bool comment = *line.text == '#';
        bool worded = line.first.start != line.text && line.place <= HEADING_LIMIT;
        if (!top.text && (comment || (worded && !are_alike(&line, &next)))) {
            if (unit_named_in(&line) > 0)
                heading_unit_ns = unit_named_in(&line);
            else if (!comment)
                bl_note(recording->warnings, NULL, "line %zu of %s was taken for a heading: %.60s",
                        line.place, recording->path, line.text);
            continue;
        }
        if (comment)
            continue;
        if (!top.text)
            top = line;
        bool alike = are_alike(&line, &top) && strlen(line.text) <= LINE_LIMIT_BYTES;
        if (!alike || !has_one_time(&line, &top, series->count))
            error_set(
                recording->error,
                "%s, line %zu: \"%.60s\" %s. A column has one time on each short line, with a "
                "decimal point and no separator of thousands. Put # before any other line",
                recording->path, line.place, line.text,
                alike ? "holds more than one number"
                      : bl_say("is not like line %zu", top.place).text);
        double unit_ns = line.time.unit_ns > 0 ? line.time.unit_ns : heading_unit_ns;
        recording->unit = unit_ns > 0 ? BL_NS : BL_NO_UNIT;
        recording_add_time(recording, series, line.time.value, unit_ns > 0 ? unit_ns : 1);
    }
    if (!top.text)
        error_set(recording->error,
                  "%s holds no times. Save results with --json (benchlings), "
                  "--benchmark_out (Google Benchmark) or --export-json (hyperfine), or print "
                  "one time on each line",
                  recording->path);
}
