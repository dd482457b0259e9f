/* The table of a report: which lines it has, their order, and what each cell says. */
#include "harness/reporting/output.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_COLUMN = 72 /* a longer cell pushes only its own line along */
};

struct bl_words bl_say_speed(const struct bl_comparison *row, const char *noun)
{
    if (isnan(row->interval.low))
        return bl_say("%sx%s (no interval)", bl_say_ratio(row->ratio).text, noun);
    return bl_say("%sx%s (%s to %s)", bl_say_ratio(row->ratio).text, noun,
                  bl_say_ratio(row->interval.low).text, bl_say_ratio(row->interval.high).text);
}

static struct bl_words say_centre(const struct bl_report *report, const struct bl_series *series)
{
    double centre = report->statistic == BL_BY_MEAN ? series->total_ns : series->median_ns;
    return report->unit == BL_NS ? bl_say_time(centre) : bl_say_count(centre);
}

static void fill_headings(const struct bl_report *report, struct bl_phrase *cells)
{
    const char *figure =
        report->unit == BL_INSTRUCTIONS ? "count" : bl_statistic_names[report->statistic];
    const char *headings[BL_COLUMN_COUNT] = {"case",
                                             figure,
                                             figure,
                                             report->details ? "interval" : "±",
                                             "mean",
                                             "CPU",
                                             "p95",
                                             "IQR",
                                             "cold",
                                             "outliers",
                                             "runs",
                                             "outcome",
                                             "speed (interval)",
                                             "adjusted p",
                                             "",
                                             ""};
    for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++) {
        bool sided = report->two_sides && !report->details && column >= BL_COLUMN_OLD &&
                     column <= BL_COLUMN_CPU;
        const char *side = column == BL_COLUMN_OLD ? "old " : "new ";
        cells[column].own = bl_say("%s%s", sided ? side : "", headings[column]);
    }
}

static void fill_figures(const struct bl_report *report, const struct bl_series *series,
                         struct bl_phrase *cells)
{
    const struct bl_result *result = series->measured;
    if (series->problem)
        return;
    cells[BL_COLUMN_NEW].own = say_centre(report, series);
    cells[BL_COLUMN_COUNTERS].quoted = series->counters;
    if (!result || report->details)
        cells[BL_COLUMN_RUNS].own = bl_say("%zu", series->count);
    if (!result || report->unit != BL_NS)
        return;
    double low = result->interval.low, high = result->interval.high, median = result->median_ns;
    cells[BL_COLUMN_MEAN].own = bl_say_time(result->mean_ns);
    cells[BL_COLUMN_CPU].own = bl_say_time(result->cpu_ns);
    if (!isnan(low) && !report->two_sides)
        cells[BL_COLUMN_INTERVAL].own =
            bl_say("%.1f%%", 100 * fmax(median - low, high - median) / median);
    if (!report->details)
        return;
    if (!isnan(low))
        cells[BL_COLUMN_INTERVAL].own =
            bl_say("%s to %s", bl_say_time(low).text, bl_say_time(high).text);
    cells[BL_COLUMN_P95].own = bl_say_time(result->p95_ns);
    cells[BL_COLUMN_IQR].own = bl_say_time(result->spread.iqr);
    cells[BL_COLUMN_COLD].own = bl_say_time(result->cold_ns);
    cells[BL_COLUMN_OUTLIERS].own = bl_say("%zu", result->spread.outlier_count);
}

static void fill_row(const struct bl_report *report, const struct bl_comparison *row,
                     struct bl_phrase *cells)
{
    const struct bl_series *old = row->old, *new = row->new;
    const char *label = bl_rungs[row->rung].label;
    cells[BL_COLUMN_CASE].quoted = report->details && new ? new->name : row->name;
    if (new)
        fill_figures(report, new, cells);
    if (old && !old->problem && report->two_sides && !report->details)
        cells[BL_COLUMN_OLD].own = say_centre(report, old);
    if (bl_outcome_of(row) == BL_OUTCOME_NONE) {
        cells[BL_COLUMN_OUTCOME].own = bl_say("%s", label);
        cells[BL_COLUMN_DETAIL].quoted = row->detail;
    }
    /* With --details, each outcome has a sentence of its own under the table. */
    if (bl_outcome_of(row) == BL_OUTCOME_NONE || !old || !new || report->details)
        return;
    cells[BL_COLUMN_OUTCOME].own = bl_say("%s %s", label, report->two_sides ? "old" : "");
    cells[BL_COLUMN_OUTCOME].quoted = report->two_sides ? NULL : bl_old_name(report, row);
    cells[BL_COLUMN_SPEED].own = bl_say_speed(row, "");
    cells[BL_COLUMN_DETAIL].own = bl_say("%s", row->detail ? row->detail : "");
    if (!new->measured)
        cells[BL_COLUMN_P].own = bl_say("%.2g", row->p_adjusted);
    if (!new->measured && report->two_sides)
        cells[BL_COLUMN_RUNS].own = bl_say("%zu, %zu", old->count, new->count);
}

/* Regressions come first, the worst at the top, and then failures. The other rivals keep their
 * order, since each is read beside its baseline. Rows of two sides go down the ladder. */
static double place_of(const struct bl_report *report, const struct bl_comparison *row)
{
    if (bl_status_of(row) == BL_EXIT_NO)
        return fmin(row->ratio, row->total_ratio) - 1;
    return report->two_sides || row->rung == BL_NOT_JUDGED ? row->rung : BL_RUNG_COUNT;
}

static int by_place(const void *left, const void *right, void *context)
{
    const struct bl_report *report = context;
    size_t i = *(const size_t *)left, j = *(const size_t *)right;
    double a = place_of(report, report->rows[i]), b = place_of(report, report->rows[j]);
    return a != b ? (a > b) - (a < b) : (i > j) - (i < j);
}

static int characters_in(const char *string)
{
    int count = 0;
    for (; string && *string; string++)
        count += ((unsigned char)*string & 0xc0) != 0x80;
    return count;
}

int bl_width_of(const struct bl_phrase *phrase)
{
    return characters_in(phrase->own.text) + characters_in(phrase->quoted);
}

static int width_of_column(const struct bl_table *table, enum bl_column column)
{
    int widest = bl_width_of(&table->lines[0].cells[column]);
    bool empty = true;
    for (size_t i = 1; i < table->count; i++) {
        int width = bl_width_of(&table->lines[i].cells[column]);
        empty = empty && width == 0;
        if (width > widest && width <= WIDEST_COLUMN)
            widest = width;
    }
    return empty ? 0 : (int)fmax(widest, 1);
}

struct bl_table bl_table_of(const struct bl_report *report)
{
    struct bl_table table = {.lines = bl_allocate(1 + 2 * report->row_count, sizeof *table.lines)};
    fill_headings(report, table.lines[table.count++].cells);
    BL_TEMPORARY size_t *order = bl_allocate(report->row_count, sizeof *order);
    for (size_t i = 0; i < report->row_count; i++)
        order[i] = i;
    if (!report->details)
        qsort_r(order, report->row_count, sizeof *order, by_place, (void *)report);
    for (size_t i = 0; i < report->row_count; i++) {
        const struct bl_comparison *row = report->rows[order[i]];
        if (report->details && report->two_sides && row->old) {
            table.lines[table.count].cells[BL_COLUMN_CASE].quoted = row->old->name;
            fill_figures(report, row->old, table.lines[table.count++].cells);
        }
        table.lines[table.count].row = row;
        fill_row(report, row, table.lines[table.count++].cells);
    }
    for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++)
        table.widths[column] = width_of_column(&table, column);
    return table;
}
