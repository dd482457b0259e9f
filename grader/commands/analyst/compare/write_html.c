/* One page that needs nothing else: no script, font or request. */
#include "grader/commands/analyst/compare/comparison.h"

#include "grader/base/plot/page.h"
#include "harness/reporting/wording.h"

#include <math.h>

enum {
    FEWEST_FOR_HISTOGRAM = 60,
    HISTOGRAM_BINS = 30,
    POINT_LIMIT = 1000,  /* in one line of a chart */
    PLOTTED_LIMIT = 300, /* cases */
    LOG_SCALE_SPAN = 20, /* of the longest time to the shortest */
};

static const char *const side_names[SIDES] = {"old", "new"};

static void write_outcome(const char *before, enum outcome outcome, const char *after,
                          struct text *out)
{
    const char *style = outcome == OUTCOME_FASTER ? "good" : outcome == OUTCOME_SLOWER ? "bad" : "";
    text_add(out, "%s<span class=\"%s\">%s</span>%s", before, style, outcome_words[outcome].label,
             after);
}

static void write_remarks(const char *heading, const struct remarks *remarks, struct text *out)
{
    if (remarks->count == 0)
        return;
    text_add(out, "<h2>%s</h2>\n<ul>\n", heading);
    for (size_t i = 0; i < remarks->count; i++)
        page_add(out, "<li>", remarks->lines[i], "</li>\n");
    text_add(out, "</ul>\n");
}

static void write_table(const struct file_comparison *compared, struct text *out)
{
    const char *statistic = statistic_names[compared->statistic];
    text_add(out,
             "<div class=\"scroll\"><table>\n<tr><th>Case and verdict<th>Speed (interval)<th>Old %s"
             "<th>New %s<th>Adjusted p\n",
             statistic, statistic);
    for (size_t row = 0; row < compared->count; row++) {
        size_t i = compared->order[row];
        const struct pairing *pairing = &compared->pairings[i];
        text_add(out,
                 row < PLOTTED_LIMIT ? "<tr><td><a href=\"#case-%zu\">"
                                     : "<tr><td><a id=\"case-%zu\">",
                 i + 1);
        text_add_html(out, pairing->name);
        write_outcome("</a><br>", pairing->outcome, "", out);
        text_add(out, "<td class=\"wraps\">%s<td>%s<td>%s<td>%.2g\n",
                 comparison_say_ratio(&compared->comparisons[i]).text,
                 bl_say_time(pairing->centre_ns[OLD]).text,
                 bl_say_time(pairing->centre_ns[NEW]).text, compared->comparisons[i].p_adjusted);
    }
    text_add(out, "</table></div>\n<p class=\"faint\">Speed is the old time divided by the new, so "
                  "above 1 is faster.");
    for (size_t i = 0; i < compared->count; i++) {
        if (!isnan(compared->comparisons[i].interval.low)) {
            text_add(out, " An interval has a confidence of at least 95%%.");
            break;
        }
    }
    text_add(out, "</p>\n");
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome_words[outcome].meaning && comparison_count(compared, outcome) > 0) {
            write_outcome("<p><strong>", outcome, ":</strong> ", out);
            page_add(out, "", outcome_words[outcome].meaning, "</p>\n");
        }
    }
}

/* One range for both sides, so that their histograms have the same bins. */
static struct plot_axis time_axis(const struct pairing *pairing, bool fixed)
{
    double least = INFINITY, most = 0;
    for (int side = OLD; side < SIDES; side++) {
        for (size_t i = 0; i < pairing->series[side]->count; i++) {
            least = fmin(least, pairing->series[side]->times_ns[i]);
            most = fmax(most, pairing->series[side]->times_ns[i]);
        }
    }
    return (struct plot_axis){.label = "time",
                              .unit = PLOT_NS,
                              .log = most > LOG_SCALE_SPAN * least,
                              .min = fixed ? least : 0,
                              .max = fixed ? most : 0};
}

/* A long series is drawn by the longest time of each stretch, so that no stall is lost. */
static void plot_in_order(struct plot *plot, const char *name, const struct series *series)
{
    double places[POINT_LIMIT] = {0}, times_ns[POINT_LIMIT] = {0};
    size_t stretch = (series->count + POINT_LIMIT - 1) / POINT_LIMIT, count = 0;
    for (size_t i = 0; i < series->count; i++) {
        count = i / stretch + 1;
        places[count - 1] = (double)i + 1;
        times_ns[count - 1] = fmax(times_ns[count - 1], series->times_ns[i]);
    }
    plot_line(plot, name, places, times_ns, count);
    if (count < FEWEST_FOR_HISTOGRAM)
        plot_points(plot, name, places, times_ns, count);
}

static void write_plots(const struct pairing *pairing, struct text *out)
{
    size_t old_count = pairing->series[OLD]->count, new_count = pairing->series[NEW]->count;
    size_t most = old_count > new_count ? old_count : new_count;
    bool many = most > POINT_LIMIT || old_count + new_count - most >= FEWEST_FOR_HISTOGRAM;
    struct plot *spread = plot_new("Distribution", time_axis(pairing, many),
                                   (struct plot_axis){.label = many ? "count" : NULL});
    struct plot *order =
        plot_new(most > POINT_LIMIT ? "In the order recorded: each stretch's longest"
                                    : "In the order recorded",
                 (struct plot_axis){.label = "sample"}, time_axis(pairing, false));
    for (int side = OLD; side < SIDES; side++) {
        const struct series *series = pairing->series[side];
        const char *name = side_names[side];
        if (many)
            plot_histogram(spread, name, series->times_ns, series->count, HISTOGRAM_BINS);
        else
            plot_strip(spread, name, name, series->times_ns, series->count);
        plot_in_order(order, name, series);
    }
    text_add(out, "<div class=\"plots\">\n");
    page_add_plot(out, spread);
    page_add_plot(out, order);
    text_add(out, "</div>\n");
}

void comparison_write_html(const struct file_comparison *compared, struct text *out)
{
    page_begin(out, "benchlings compare");
    text_add(out, "<p>");
    for (int side = OLD; side < SIDES; side++) {
        text_add(out, "%s: <code>", side_names[side]);
        text_add_html(out, compared->files[side]->path);
        text_add(out, "</code> (%s)<br>\n", compared->files[side]->format->tool);
    }
    comparison_write_tally(compared, out);
    text_add(out, "</p>\n");
    write_table(compared, out);
    write_remarks("Warnings", &compared->warnings, out);
    write_remarks("Only in old", &compared->unmatched[OLD], out);
    write_remarks("Only in new", &compared->unmatched[NEW], out);
    write_remarks("Set aside", &compared->set_aside, out);
    for (size_t row = 0; row < compared->count && row < PLOTTED_LIMIT; row++) {
        size_t i = compared->order[row];
        text_add(out, "<h2 id=\"case-%zu\">", i + 1);
        text_add_html(out, compared->pairings[i].name);
        write_outcome("</h2>\n<p>", compared->pairings[i].outcome, ": ", out);
        text_add(out, "%s</p>\n", comparison_say_ratio(&compared->comparisons[i]).text);
        write_plots(&compared->pairings[i], out);
    }
    if (compared->count > PLOTTED_LIMIT)
        text_add(out, "<p>Only the first %d cases are plotted.</p>\n", PLOTTED_LIMIT);
    text_add(out, "</html>\n");
}
