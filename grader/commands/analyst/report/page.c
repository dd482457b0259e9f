/* The page is the report's document, and then plots of each case. A plot cannot contradict its
 * outcome, because it draws the very figures that the outcome rests on, and draws both sides alike:
 * as shares and not counts, with no bins, and thinned by one rule. */
#include "grader/commands/analyst/report/page.h"

#include "grader/base/embed.h"
#include "grader/base/memory.h"
#include "grader/base/plot/page.h"
#include "grader/base/units.h"
#include "harness/reporting/document.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>

EMBED(report_style, "grader/commands/analyst/report/page.css");

enum {
    POINT_LIMIT = 250,   /* for one side in one plot */
    PLOTTED_LIMIT = 300, /* cases */
    LOG_SCALE_SPAN = 10, /* of the largest figure to the smallest */
};

static void quote_in_html(const char *string, FILE *out)
{
    struct text text = {0};
    text_add_html(&text, string);
    fprintf(out, "<code>%s</code>", text_string(&text));
    text_free(&text);
}

static void write_table(const struct bl_table *table, FILE *out);

static const struct bl_markup html = {"<ul>\n",  "<li>",        "\n",
                                      "</ul>\n", quote_in_html, write_table};

static const char *class_of(const struct bl_comparison *row)
{
    if (bl_status_of(row) != BL_EXIT_DONE)
        return "bad";
    return row->rung == BL_FASTER ? "good" : "";
}

static bool is_plotted(const struct bl_table *table, size_t index)
{
    return index < PLOTTED_LIMIT && bl_outcome_of(&table->rows[index]) != BL_OUTCOME_NONE;
}

static void write_cell(const struct bl_table *table, size_t index, enum bl_column column, FILE *out)
{
    const struct bl_comparison *row = &table->rows[index];
    bool link = column == BL_COLUMN_CASE && is_plotted(table, index);
    fprintf(out, "<td class=\"%s %s\"", bl_holds_words(column) ? "left" : "",
            column == BL_COLUMN_OUTCOME ? class_of(row) : "");
    if (column != BL_COLUMN_CASE && column != BL_COLUMN_OUTCOME)
        fprintf(out, " data-label=\"%s\"", bl_cell(table->report, NULL, column).own.text);
    fprintf(out, ">%s", link ? bl_say("<a href=\"#case-%zu\">", index + 1).text : "");
    bl_write_phrase(bl_cell(table->report, row, column), &html, out);
    fputs(link ? "</a></td>" : "</td>", out);
}

static void write_table(const struct bl_table *table, FILE *out)
{
    fputs("<div class=\"scroll\"><table>\n<thead><tr>", out);
    for (size_t i = 0; i < table->column_count; i++)
        fprintf(out, "<th%s>%s", bl_holds_words(table->columns[i]) ? " class=\"left\"" : "",
                bl_cell(table->report, NULL, table->columns[i]).own.text);
    fputs("</thead>", out);
    for (size_t row = 0; row < table->row_count; row++) {
        fputs("\n<tr>", out);
        for (size_t i = 0; i < table->column_count; i++)
            write_cell(table, row, table->columns[i], out);
    }
    fputs("\n</table></div>\n<p class=\"faint\">Speed is the old time ÷ the new, so below 1 is "
          "slower.</p>\n",
          out);
}

/* The figures of one row that its outcome rests on. */
struct evidence {
    const struct bl_comparison *row;
    bool by_total; /* they are each run's total, summed up by means and not medians */
    struct side {
        char *name; /* with its count */
        double *values, centre;
        size_t count;
    } sides[2];
    struct plot_axis axis;
};

static struct side side_of(const struct bl_series *series, const char *name, bool by_total)
{
    struct side side = {.name = text_format("%s, %s", name, units_of(series->count, "run").text),
                        .values = memory_new(series->count, sizeof *side.values),
                        .centre = by_total ? series->total_ns : series->median_ns,
                        .count = series->count};
    for (size_t i = 0; i < series->count; i++)
        side.values[i] = by_total ? series->runs[i].total_ns : series->runs[i].time_ns;
    return side;
}

/* A few stray runs must not squeeze the rest into one place, so the axis ends some way beyond the
 * middle four fifths of both sides. Where the total decides, the stray runs are the point. */
static struct plot_axis axis_for(struct side *sides, size_t side_count, bool whole)
{
    double low = INFINITY, high = 0, least = INFINITY, most = 0;
    for (const struct side *side = sides; side < sides + side_count; side++) {
        low = fmin(low, bl_percentile(side->values, side->count, 15));
        high = fmax(high, bl_percentile(side->values, side->count, 85));
        for (size_t i = 0; i < side->count; i++) {
            least = fmin(least, side->values[i]);
            most = fmax(most, side->values[i]);
        }
    }
    double reach = fmax(high / low, 1.01);
    if (!whole) {
        least = fmax(least, low / reach);
        most = fmin(most, high * reach);
    }
    double margin = pow(fmax(most / least, 1.001), 0.04);
    return (struct plot_axis){
        .min = least / margin, .max = most * margin, .log = most > LOG_SCALE_SPAN * least};
}

static double within(struct plot_axis axis, double value)
{
    return fmin(fmax(value, axis.min), axis.max);
}

/* Every point stands for a stretch of runs, which is as long on both sides. */
static void plot_in_order(struct plot *plot, const struct evidence *evidence,
                          const struct side *side, struct plot_axis axis, size_t stretch)
{
    double places[POINT_LIMIT], values[POINT_LIMIT];
    size_t count = 0;
    for (size_t first = 0; first < side->count; first += stretch) {
        size_t length = side->count - first < stretch ? side->count - first : stretch;
        const double *runs = side->values + first;
        places[count] = (double)first + (double)(length + 1) / 2;
        values[count++] =
            within(axis, evidence->by_total ? bl_mean(runs, length) : bl_median(runs, length));
    }
    plot_points(plot, side->name, places, values, count);
}

static struct plot *new_order_plot(const char *title, const struct evidence *evidence,
                                   struct plot_axis axis, size_t stretch)
{
    struct bl_words label =
        bl_say("%s; a point is the %s of %zu", evidence->row->paired ? "round" : "run",
               evidence->by_total ? "mean" : "median", stretch);
    if (stretch == 1)
        label = bl_say("%s", evidence->row->paired ? "round" : "run");
    return plot_new(title, (struct plot_axis){.label = label.text}, axis);
}

/* Sorts the values. */
static void plot_shares(struct plot *plot, struct side *side, struct plot_axis axis)
{
    double values[2 * POINT_LIMIT], shares[2 * POINT_LIMIT];
    size_t steps = side->count < POINT_LIMIT ? side->count : POINT_LIMIT;
    bl_sort(side->values, side->count);
    for (size_t step = 0; step < steps; step++) {
        size_t done = (step + 1) * side->count / steps;
        values[2 * step] = values[2 * step + 1] = within(axis, side->values[done - 1]);
        shares[2 * step] = step > 0 ? shares[2 * step - 1] : 0;
        shares[2 * step + 1] = 100 * (double)done / (double)side->count;
    }
    plot_line(plot, side->name, values, shares, 2 * steps);
}

static struct plot *distribution_of(struct evidence *evidence, const char *old_name)
{
    struct plot *plot = plot_new(
        "Distribution: further left is faster", evidence->axis,
        (struct plot_axis){.label = "share of runs up to here", .unit = PLOT_PERCENT, .max = 100});
    for (size_t i = 0; i < COUNT_OF(evidence->sides); i++) {
        plot_shares(plot, &evidence->sides[i], evidence->axis);
        plot_mark_x(
            plot,
            bl_say("%.40s %s", i == 0 ? old_name : "new", evidence->by_total ? "mean" : "median")
                .text,
            evidence->sides[i].centre);
    }
    return plot;
}

/* In rounds, the outcome rests on each round's ratio, however far the machine drifted. */
static struct plot *speeds_of(const struct evidence *evidence, size_t stretch)
{
    const struct side *old = &evidence->sides[0], *new = &evidence->sides[1];
    struct side speeds = {.values = memory_new(new->count, sizeof(double)), .count = new->count};
    for (size_t i = 0; i < speeds.count; i++)
        speeds.values[i] = old->values[i] / new->values[i];
    double ratio = evidence->by_total ? evidence->row->total_ratio : evidence->row->ratio;
    struct plot_axis axis = axis_for(&speeds, 1, evidence->by_total);
    axis.min = fmin(axis.min, fmin(ratio, 1) / pow(fmax(axis.max, 1) / axis.min, 0.1));
    axis.max = fmax(axis.max, fmax(ratio, 1) * pow(axis.max / axis.min, 0.1));
    axis.log = axis.max > LOG_SCALE_SPAN * axis.min;
    axis.label = "speed";
    struct plot *plot =
        new_order_plot("The speed in each round: higher is faster", evidence, axis, stretch);
    plot_in_order(plot, evidence, &speeds, axis, stretch);
    plot_mark_y(plot, "no change", 1);
    plot_mark_y(plot, bl_say("%sx", bl_say_ratio(ratio).text).text, ratio);
    free(speeds.values);
    return plot;
}

static void add_plots(const struct bl_report *report, const struct bl_comparison *row,
                      struct text *out)
{
    bool by_total = report->statistic == BL_BY_MEAN || row->rung == BL_SLOWER_IN_TOTAL;
    struct evidence evidence = {
        .row = row,
        .by_total = by_total,
        .sides = {side_of(row->old, bl_old_name(report, row), by_total),
                  side_of(row->new, report->two_sides ? "new" : row->name, by_total)}};
    struct side *sides = evidence.sides;
    evidence.axis = axis_for(sides, 2, by_total);
    evidence.axis.unit = report->unit == BL_NS ? PLOT_NS : PLOT_NUMBER;
    evidence.axis.label = report->unit == BL_INSTRUCTIONS ? "instructions" : "time";
    size_t most = sides[0].count > sides[1].count ? sides[0].count : sides[1].count;
    size_t stretch = (most + POINT_LIMIT - 1) / POINT_LIMIT, beyond = 0;
    struct plot *order =
        new_order_plot("In the order recorded: lower is faster", &evidence, evidence.axis, stretch);
    for (const struct side *side = sides; side < sides + 2; side++) {
        plot_in_order(order, &evidence, side, evidence.axis, stretch);
        for (size_t i = 0; i < side->count; i++)
            beyond += within(evidence.axis, side->values[i]) != side->values[i];
    }
    text_add(out, "<div class=\"plots\">\n");
    page_add_plot(out, row->paired ? speeds_of(&evidence, stretch)
                                   : distribution_of(&evidence, bl_old_name(report, row)));
    page_add_plot(out, order);
    text_add(out, "</div>\n");
    if (beyond > 0)
        text_add(out, "<p class=\"faint\">Drawn at the edge, and lying beyond it: %s.</p>\n",
                 units_of(beyond, "run").text);
    for (struct side *side = sides; side < sides + 2; side++) {
        free(side->name);
        free(side->values);
    }
}

static void write_case(const struct bl_report *report, const struct bl_comparison *row,
                       size_t number, FILE *out)
{
    fprintf(out, "<h2 id=\"case-%zu\">", number);
    quote_in_html(row->name, out);
    fprintf(out, "</h2>\n<p><span class=\"%s\">", class_of(row));
    bl_write_phrase(bl_cell(report, row, BL_COLUMN_OUTCOME), &html, out);
    fprintf(out, "</span>: %s %s</p>\n", bl_cell(report, row, BL_COLUMN_SPEED).own.text,
            bl_cell(report, row, BL_COLUMN_DETAIL).own.text);
    struct text plots = {0};
    add_plots(report, row, &plots);
    fputs(text_string(&plots), out);
    text_free(&plots);
}

char *analyst_page(const struct bl_report *report, const char *title)
{
    char *page;
    size_t length;
    FILE *out = open_memstream(&page, &length);
    if (!out)
        memory_exhausted();
    struct text head = {0};
    page_begin_with(&head, title, report_style, NULL);
    fputs(text_string(&head), out);
    text_free(&head);
    struct bl_report shown = *report;
    shown.details = false;
    shown.every_warning = true;
    bl_write_document(&shown, &html, out);
    struct bl_table table = bl_table_of(&shown);
    for (size_t i = 0; i < table.row_count; i++)
        if (is_plotted(&table, i))
            write_case(&shown, &table.rows[i], i + 1, out);
    if (table.row_count > PLOTTED_LIMIT)
        fprintf(out, "<p>Only the first %d cases are plotted.</p>\n", PLOTTED_LIMIT);
    free(table.rows);
    fputs("</html>", out);
    if (fclose(out) != 0)
        memory_exhausted();
    return page;
}
