#include "grader/commands/analyst/compare/comparison.h"

#include "grader/base/memory.h"
#include "harness/reporting/wording.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 4,
    WIDEST_COLUMN = 72, /* a longer name pushes only its own line along */
};

static void write_file(const char *label, const struct recording *file, struct text *out)
{
    text_add(out, "%s: %s (%s", label, file->path, file->format->tool);
    if (file->aggregate_rows || file->error_rows)
        text_add(out, "; %s and %s set aside", units_of(file->aggregate_rows, "aggregate row").text,
                 units_of(file->error_rows, "error row").text);
    text_add(out, ")\n");
}

struct long_phrase comparison_say_ratio(const struct bl_comparison *comparison)
{
    struct long_phrase phrase;
    struct bl_words ratio = bl_say_ratio(comparison->ratio);
    if (isnan(comparison->interval.low))
        snprintf(phrase.text, sizeof phrase.text, "%.20sx (no interval)", ratio.text);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.20sx (%.20s to %.20s)", ratio.text,
                 bl_say_ratio(comparison->interval.low).text,
                 bl_say_ratio(comparison->interval.high).text);
    return phrase;
}

/* The caller frees the cells. */
static void fill_row(const struct file_comparison *compared, size_t index, char **cells)
{
    const struct pairing *pairing = &compared->pairings[index];
    cells[0] = text_format("%s: %s", pairing->name, outcome_words[pairing->outcome].label);
    cells[1] = text_format("%s (n=%zu) to %s (n=%zu)", bl_say_time(pairing->centre_ns[OLD]).text,
                           pairing->series[OLD]->count, bl_say_time(pairing->centre_ns[NEW]).text,
                           pairing->series[NEW]->count);
    cells[2] = text_copy(comparison_say_ratio(&compared->comparisons[index]).text);
    cells[3] = text_format("%.2g", compared->comparisons[index].p_adjusted);
}

static void write_table(const struct file_comparison *compared, struct text *out)
{
    size_t cell_count = (compared->count + 1) * COLUMNS;
    char **cells = memory_new(cell_count, sizeof *cells);
    cells[0] = text_copy("case");
    cells[1] = text_format("%s, old to new", statistic_names[compared->statistic]);
    cells[2] = text_copy("speed (interval)");
    cells[3] = text_copy("adjusted p");
    for (size_t i = 0; i < compared->count; i++)
        fill_row(compared, compared->order[i], cells + (i + 1) * COLUMNS);
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < cell_count; i++) {
        int width = bl_width_of(cells[i]);
        if (width > widths[i % COLUMNS] && width <= WIDEST_COLUMN)
            widths[i % COLUMNS] = width;
    }
    for (size_t i = 0; i < cell_count; i++) {
        int gap = widths[i % COLUMNS] - bl_width_of(cells[i]);
        if (i % COLUMNS == COLUMNS - 1)
            text_add(out, "%s\n", cells[i]);
        else
            text_add(out, "%s%*s  ", cells[i], gap > 0 ? gap : 0, "");
        free(cells[i]);
    }
    free(cells);
}

static void write_remarks(const char *label, const struct remarks *remarks, struct text *out)
{
    for (size_t i = 0; i < remarks->count; i++)
        text_add(out, "%s: %s\n", label, remarks->lines[i]);
}

void comparison_write_tally(const struct file_comparison *compared, struct text *out)
{
    size_t faster = comparison_count(compared, OUTCOME_FASTER),
           slower = comparison_count(compared, OUTCOME_SLOWER);
    size_t same = comparison_count(compared, OUTCOME_SAME);
    text_add(out, "%zu faster, %zu slower, ", faster, slower);
    if (same > 0)
        text_add(out, "%zu the same, ", same);
    text_add(out, "%zu not shown, with a minimum effect of %g%%.",
             compared->count - faster - slower - same, compared->min_effect_percent);
    if (compared->count > 1 && !isnan(compared->geometric_mean))
        text_add(out, " Geometric mean: %.3gx the speed.", compared->geometric_mean);
}

void comparison_write_text(const struct file_comparison *compared, struct text *out)
{
    bool one_file = compared->files[OLD] == compared->files[NEW];
    write_file(one_file ? "file" : "old", compared->files[OLD], out);
    if (!one_file)
        write_file("new", compared->files[NEW], out);
    text_add(out, "\n");
    write_table(compared, out);
    text_add(out, "\n");
    comparison_write_tally(compared, out);
    text_add(out, "\n\n");
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (outcome_words[outcome].meaning && comparison_count(compared, outcome) > 0)
            text_add(out, "%s: %s\n", outcome_words[outcome].label, outcome_words[outcome].meaning);
    write_remarks("only in old", &compared->unmatched[OLD], out);
    write_remarks("only in new", &compared->unmatched[NEW], out);
    write_remarks("set aside", &compared->set_aside, out);
    write_remarks("warning", &compared->warnings, out);
}
