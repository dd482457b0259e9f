/* Putting a report together, and asking what it holds. ladder.c judges it. */
#include "harness/findings/report.h"

#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const struct bl_unit_words bl_units[BL_UNIT_COUNT] = {
    [BL_NS] = {"times", "_ns"},
    [BL_INSTRUCTIONS] = {"counts of instructions", "_instructions"},
    [BL_NO_UNIT] = {"numbers with no unit", ""},
};
const char *const bl_statistic_names[BL_STATISTIC_COUNT] = {"median", "mean", "cpu"};
const char *const bl_outcome_ids[BL_OUTCOME_COUNT] = {"", "slower", "undecided", "faster", "same"};

/* Makes room for one more item. The room doubles whenever the count reaches a power of two. */
static void *grow(void *items, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? bl_resize(items, 2 * count, size) : items;
}

void bl_series_add(struct bl_series *series, struct bl_run run)
{
    series->runs = grow(series->runs, series->count, sizeof run);
    series->runs[series->count++] = run;
}

void bl_series_close(struct bl_series *series)
{
    size_t count = series->count;
    if (series->problem)
        return;
    series->sorted_ns = bl_allocate(count, sizeof *series->sorted_ns);
    double sum_ns = 0;
    for (size_t i = 0; i < count; i++) {
        series->sorted_ns[i] = series->runs[i].time_ns;
        sum_ns += series->runs[i].total_ns;
        series->has_links = series->has_links || series->runs[i].link != series->runs[0].link;
    }
    bl_sort(series->sorted_ns, count);
    series->median_ns = (series->sorted_ns[(count - 1) / 2] + series->sorted_ns[count / 2]) / 2;
    series->total_ns = sum_ns / (double)count;
    if (series->mean_ns == 0)
        series->mean_ns = series->total_ns;
}

void bl_series_free(struct bl_series *series)
{
    free(series->name);
    free(series->group);
    free(series->problem);
    free(series->counters);
    free(series->runs);
    free(series->sorted_ns);
}

void bl_note(struct bl_notes *notes, const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    BL_TEMPORARY char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    notes->items = grow(notes->items, notes->count, sizeof *notes->items);
    notes->items[notes->count++] = (struct bl_note){.kind = kind, .text = bl_printable(text)};
}

struct bl_comparison *bl_add_row(struct bl_report *report, const char *name,
                                 const struct bl_series *old, const struct bl_series *new)
{
    struct bl_comparison *row = bl_allocate(1, sizeof *row);
    *row = (struct bl_comparison){.name = bl_printable(name), .old = old, .new = new};
    report->rows = grow(report->rows, report->row_count, sizeof(struct bl_comparison *));
    report->rows[report->row_count++] = row;
    return row;
}

void bl_add_rivals(struct bl_report *report, const struct bl_series *series, size_t count)
{
    const struct bl_series *baseline = series;
    for (const struct bl_series *rival = series; rival < series + count; rival++) {
        if (strcmp(rival->group, baseline->group) != 0)
            baseline = rival;
        const char *name = report->two_sides ? rival->group : rival->name;
        if (rival != baseline)
            bl_add_row(report, name, baseline, rival)->paired = rival->count == baseline->count;
        else if (!report->two_sides)
            bl_add_row(report, name, NULL, rival);
    }
}

static void free_notes(struct bl_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i].text);
    free(notes->items);
}

void bl_report_free(struct bl_report *report)
{
    for (size_t i = 0; i < report->row_count; i++) {
        free(report->rows[i]->name);
        free(report->rows[i]->detail);
        free(report->rows[i]);
    }
    free(report->rows);
    free_notes(&report->heading);
    free_notes(&report->warnings);
}

size_t bl_count_compared(const struct bl_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->row_count; i++)
        count += bl_outcome_of(report->rows[i]) != BL_OUTCOME_NONE;
    return count;
}

const char *bl_old_name(const struct bl_report *report, const struct bl_comparison *row)
{
    if (report->two_sides)
        return "old";
    const char *name = row->old->name, *group = row->old->group;
    size_t length = row->paired && group ? strlen(group) : 0;
    bool within = length > 0 && strncmp(name, group, length) == 0 && name[length] == '/';
    return within ? name + length + 1 : name;
}

enum bl_exit_status bl_status_of(const struct bl_comparison *row)
{
    enum bl_exit_status status = bl_rungs[row->rung].gate;
    return status == BL_EXIT_DONE && row->caveat ? BL_EXIT_TROUBLE : status;
}

enum bl_exit_status bl_gate(const struct bl_report *report, bool fail_on_undecided, char **why)
{
    const struct bl_comparison *unvouched = NULL, *undecided = NULL;
    for (size_t i = 0; i < report->row_count; i++) {
        const struct bl_comparison *row = report->rows[i];
        if (bl_status_of(row) == BL_EXIT_NO) {
            *why = bl_format("%s is %s %s", row->name, bl_rungs[row->rung].label,
                             bl_old_name(report, row));
            return BL_EXIT_NO;
        }
        if (!unvouched && bl_status_of(row) == BL_EXIT_TROUBLE)
            unvouched = row;
        if (!undecided && bl_outcome_of(row) == BL_OUTCOME_UNDECIDED)
            undecided = row;
    }
    if (unvouched) {
        const struct bl_rung_rules *rung = &bl_rungs[unvouched->rung];
        *why = bl_format("the gate cannot vouch for %.200s. %s", unvouched->name,
                         rung->gate == BL_EXIT_TROUBLE ? rung->meaning : unvouched->caveat);
        return BL_EXIT_TROUBLE;
    }
    if (bl_count_compared(report) == 0) {
        *why = bl_format("no case has a rival, so nothing was compared");
        return BL_EXIT_TROUBLE;
    }
    *why = undecided && fail_on_undecided ? bl_format("%s is undecided", undecided->name) : NULL;
    return *why ? BL_EXIT_NO : BL_EXIT_DONE;
}
