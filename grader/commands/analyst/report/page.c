/* The page is the report's document, and then two plots of each case. A plot cannot contradict its
 * outcome, because it draws the very figures that the outcome rests on, and draws both sides alike:
 * as shares and not counts, with no bins, and thinned by one rule. */
#include "grader/commands/analyst/report/publish.h"

#include "grader/base/embed.h"
#include "grader/base/plot/page.h"
#include "grader/base/units.h"
#include "harness/statistics/summary.h"

#include <math.h>

EMBED(report_style, "grader/commands/analyst/report/page.css");

enum {
    POINT_LIMIT = 250,   /* for one side in one plot */
    PLOTTED_LIMIT = 300, /* cases */
    STRAY_PERCENT = 20,  /* at each end, outside the bulk of the runs */
    LOG_SCALE_SPAN = 10, /* of the largest figure to the smallest */
};

static void quote_in_html(const char *string, FILE *out)
{
    SCOPED_TEXT text = {0};
    text_add_html(&text, string);
    fprintf(out, "<code>%s</code>", text_string(&text));
}

static void write_cell(const struct bl_line *line, enum bl_column column, FILE *out)
{
    const char *class = "";
    if (column == BL_COLUMN_OUTCOME && bl_status_of(line->row) != BL_EXIT_DONE)
        class = "bad";
    else if (column == BL_COLUMN_OUTCOME && line->row->rung == BL_FASTER)
        class = "good";
    if (bl_width_of(&line->cells[column]) == 0)
        return;
    fprintf(out, "<span class=\"%s\">%s", class, line->cells[column].own.text);
    if (line->cells[column].quoted)
        quote_in_html(line->cells[column].quoted, out);
    fputs("</span>", out);
}

static bool is_plotted(const struct bl_table *table, size_t line)
{
    return line <= PLOTTED_LIMIT && bl_outcome_of(table->lines[line].row) != BL_OUTCOME_NONE;
}

static void write_table(const struct bl_table *table, FILE *out)
{
    fputs("<div class=\"scroll\"><table>", out);
    for (size_t line = 0; line < table->count; line++) {
        fputs("\n<tr>", out);
        for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++) {
            const char *heading = table->lines[0].cells[column].own.text;
            const char *class = bl_holds_words(column) ? "left" : "";
            if (table->widths[column] > 0 && line == 0)
                fprintf(out, "<th class=\"%s\">%s", class, heading);
            if (table->widths[column] == 0 || line == 0)
                continue;
            bool link = column == BL_COLUMN_CASE && is_plotted(table, line);
            fprintf(out, "<td class=\"%s\" data-label=\"%s\">%s", class, heading,
                    link ? bl_say("<a href=\"#case-%zu\">", line).text : "");
            write_cell(&table->lines[line], column, out);
            fputs(link ? "</a></td>" : "</td>", out);
        }
    }
    fprintf(out,
            "\n</table></div>\n<p class=\"faint\">Speed is the old time ÷ the new, so below 1 is "
            "slower. Up to %d cases are plotted.</p>\n",
            PLOTTED_LIMIT);
}

struct values {
    const double *items;
    size_t count;
};

/* What the plots of one row share. */
struct view {
    bool by_total;  /* the outcome rests on each run's total, and so on means and not medians */
    size_t stretch; /* the runs that one point stands for */
    struct bl_words order_label;
};

/* A few stray runs must not squeeze the rest into one place, so the axis ends some way beyond the
 * bulk of each set of values. Where the total decides, the stray runs are what there is to see. */
static struct plot_axis axis_for(const struct view *view, struct values a, struct values b)
{
    SCOPED double *a_sorted = bl_sorted_copy(a.items, a.count);
    SCOPED double *b_sorted = bl_sorted_copy(b.items, b.count);
    size_t a_strays = a.count * STRAY_PERCENT / 100, b_strays = b.count * STRAY_PERCENT / 100;
    double low = fmin(a_sorted[a_strays], b_sorted[b_strays]);
    double high = fmax(a_sorted[a.count - 1 - a_strays], b_sorted[b.count - 1 - b_strays]);
    double reach = view->by_total ? INFINITY : fmax(high / low, 1.01);
    double least = fmax(fmin(a_sorted[0], b_sorted[0]), low / reach);
    double most = fmin(fmax(a_sorted[a.count - 1], b_sorted[b.count - 1]), high * reach);
    double margin = pow(fmax(most / least, 1.001), 0.06);
    return (struct plot_axis){
        .min = least / margin, .max = most * margin, .log = most > LOG_SCALE_SPAN * least};
}

static double within(struct plot_axis axis, double value)
{
    return fmin(fmax(value, axis.min), axis.max);
}

static void plot_in_order(struct plot *plot, const char *name, struct values values,
                          const struct view *view, struct plot_axis axis)
{
    double places[POINT_LIMIT], points[POINT_LIMIT];
    size_t count = 0;
    for (size_t first = 0; first < values.count; first += view->stretch) {
        size_t length = values.count - first < view->stretch ? values.count - first : view->stretch;
        const double *runs = values.items + first;
        places[count] = (double)first + (double)(length + 1) / 2;
        points[count++] =
            within(axis, view->by_total ? bl_mean(runs, length) : bl_median(runs, length));
    }
    plot_points(plot, name, places, points, count);
}

/* A staircase that climbs by each run's share. */
static void plot_shares(struct plot *plot, const char *name, struct values values,
                        struct plot_axis axis)
{
    SCOPED double *sorted = bl_sorted_copy(values.items, values.count);
    double xs[2 * POINT_LIMIT], shares[2 * POINT_LIMIT];
    size_t steps = values.count < POINT_LIMIT ? values.count : POINT_LIMIT;
    for (size_t step = 0; step < steps; step++) {
        size_t middle = (2 * step + 1) * values.count / (2 * steps);
        xs[2 * step] = xs[2 * step + 1] = within(axis, sorted[middle]);
        shares[2 * step] = 100 * (double)step / (double)steps;
        shares[2 * step + 1] = 100 * (double)(step + 1) / (double)steps;
    }
    plot_line(plot, name, xs, shares, 2 * steps);
}

/* In rounds, the outcome rests on each round's ratio, however far the machine drifted. */
static struct plot *speeds_of(const struct bl_comparison *row, const struct view *view,
                              const struct values sides[2])
{
    SCOPED double *ratios = memory_new(row->new->count, sizeof *ratios);
    for (size_t i = 0; i < row->new->count; i++)
        ratios[i] = sides[0].items[i] / sides[1].items[i];
    struct values speeds = {ratios, row->new->count};
    double ratio = view->by_total ? row->total_ratio : row->ratio;
    double marks[] = {fmin(ratio, 1), fmax(ratio, 1)};
    struct plot_axis axis = axis_for(view, speeds, (struct values){marks, COUNT_OF(marks)});
    struct plot *plot = plot_new("The speed in each round: higher is faster",
                                 (struct plot_axis){.label = view->order_label.text}, axis);
    plot_in_order(plot, NULL, speeds, view, axis);
    plot_mark_y(plot, "no change", 1);
    plot_mark_y(plot, bl_say("%sx", bl_say_ratio(ratio).text).text, ratio);
    return plot;
}

static struct view view_of(const struct bl_report *report, const struct bl_comparison *row)
{
    size_t most = row->old->count > row->new->count ? row->old->count : row->new->count;
    struct view view = {.by_total = report->statistic == BL_BY_MEAN ||
                                    row->rung == BL_SLOWER_IN_TOTAL ||
                                    row->rung == BL_TOTAL_DISAGREES,
                        .stretch = (most + POINT_LIMIT - 1) / POINT_LIMIT,
                        .order_label = bl_say("run")};
    if (view.stretch > 1)
        view.order_label = bl_say("run; a point is the %s of %zu",
                                  view.by_total ? "mean" : "median", view.stretch);
    return view;
}

static double *runs_of(const struct bl_series *series, const struct view *view)
{
    double *times = memory_new(series->count, sizeof *times);
    for (size_t i = 0; i < series->count; i++)
        times[i] = view->by_total ? series->runs[i].total_ns : series->runs[i].time_ns;
    return times;
}

static void write_plots(const struct bl_report *report, const struct bl_comparison *row, FILE *out)
{
    const struct view view = view_of(report, row);
    const struct bl_series *series[] = {row->old, row->new};
    SCOPED double *old_runs = runs_of(row->old, &view);
    SCOPED double *new_runs = runs_of(row->new, &view);
    const struct values sides[] = {{old_runs, row->old->count}, {new_runs, row->new->count}};
    struct plot_axis axis = axis_for(&view, sides[0], sides[1]);
    axis.unit = report->unit == BL_NS ? PLOT_NS : PLOT_NUMBER;
    axis.label = report->unit == BL_INSTRUCTIONS ? "instructions" : "time";
    const struct plot_axis share = {
        .label = "share of runs up to here", .unit = PLOT_PERCENT, .max = 100};
    const char *title =
        view.by_total ? "Distribution: the means decide" : "Distribution: further left is faster";
    struct plot *first = row->paired ? speeds_of(row, &view, sides) : plot_new(title, axis, share);
    struct plot *order =
        plot_new("In the order recorded", (struct plot_axis){.label = view.order_label.text}, axis);
    size_t beyond = 0;
    for (size_t side = 0; side < 2; side++) {
        const char *role = side == 0 ? "old" : "new";
        const char *label = report->two_sides ? role : series[side]->name;
        SCOPED_STRING name =
            text_format("%s of %s", units_of(sides[side].count, "run").text, label);
        plot_in_order(order, name, sides[side], &view, axis);
        if (!row->paired)
            plot_shares(first, name, sides[side], axis);
        struct bl_words mean = bl_say("mean of %.40s", label);
        if (view.by_total)
            plot_mark_y(order, mean.text, series[side]->total_ns);
        if (view.by_total && !row->paired)
            plot_mark_x(first, mean.text, series[side]->total_ns);
        for (size_t i = 0; i < sides[side].count; i++)
            beyond += within(axis, sides[side].items[i]) != sides[side].items[i];
    }
    SCOPED_TEXT plots = {0};
    page_add_plot(&plots, first);
    page_add_plot(&plots, order);
    fprintf(out, "<div class=\"plots\">\n%s</div>\n", text_string(&plots));
    if (beyond > 0)
        fprintf(out, "<p class=\"faint\">Beyond the axis, and drawn at its edge: %s.</p>\n",
                units_of(beyond, "run").text);
}

void analyst_write_page(const struct bl_report *report, const char *title, FILE *out)
{
    SCOPED_TEXT head = {0};
    page_begin_with(&head, title, report_style, NULL);
    fputs(text_string(&head), out);
    struct bl_report shown = *report;
    shown.details = false;
    shown.every_warning = true;
    bl_write_document(
        &shown, &(struct bl_markup){"<ul>\n", "<li>", "</ul>\n", quote_in_html, write_table}, out);
    struct bl_table table = bl_table_of(&shown);
    for (size_t i = 1; i < table.count; i++) {
        const struct bl_line *line = &table.lines[i];
        if (!is_plotted(&table, i))
            continue;
        fprintf(out, "<h2 id=\"case-%zu\">", i);
        write_cell(line, BL_COLUMN_CASE, out);
        fputs("</h2>\n<p>", out);
        write_cell(line, BL_COLUMN_OUTCOME, out);
        fprintf(out, ", %s %s</p>\n", bl_say_speed(line->row, " the speed").text,
                line->cells[BL_COLUMN_DETAIL].own.text);
        write_plots(report, line->row, out);
    }
    free(table.lines);
    fputs("</html>", out);
}
