/* One page that needs nothing else: no script, font or request. */
#include "grader/commands/compare/comparison.h"

#include "grader/base/plot/page.h"
#include "harness/wording.h"

#include <math.h>

enum {
    FEWEST_FOR_HISTOGRAM = 60,
    HISTOGRAM_BINS = 30,
};

static const char *const side_names[SIDES] = {"old", "new"};

static const char *style_of(enum bl_verdict verdict)
{
    return verdict == BL_FASTER ? "good" : verdict == BL_SLOWER ? "bad" : "";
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
    text_add(out, "<div class=\"scroll\"><table>\n<tr><th>Case<th>Verdict<th>Old median"
                  "<th>New median<th>Old ÷ new<th>95%% interval<th>Adjusted p\n");
    for (size_t i = 0; i < compared->count; i++) {
        const struct pairing *pairing = &compared->pairings[i];
        const struct bl_comparison *comparison = &compared->comparisons[i];
        text_add(out, "<tr><td><a href=\"#case-%zu\">", i + 1);
        text_add_html(out, pairing->name);
        text_add(out, "</a><td class=\"%s\">%s<td>%s<td>%s<td>%.3f<td>",
                 style_of(comparison->verdict), bl_say_verdict(comparison->verdict),
                 bl_say_time(pairing->median_ns[OLD]).text,
                 bl_say_time(pairing->median_ns[NEW]).text, comparison->ratio);
        if (isnan(comparison->interval.low))
            text_add(out, "none");
        else
            text_add(out, "%.3f to %.3f", comparison->interval.low, comparison->interval.high);
        text_add(out, "<td>%.2g\n", comparison->p_adjusted);
    }
    text_add(out, "</table></div>\n");
}

static void write_plots(const struct pairing *pairing, struct text *out)
{
    const struct plot_axis time = {.label = "time", .unit = PLOT_NS};
    bool many = pairing->series[OLD]->count >= FEWEST_FOR_HISTOGRAM &&
                pairing->series[NEW]->count >= FEWEST_FOR_HISTOGRAM;
    struct plot *spread =
        plot_new("Distribution", time, (struct plot_axis){.label = many ? "count" : NULL});
    struct plot *order =
        plot_new("In the order recorded", (struct plot_axis){.label = "sample"}, time);
    for (int side = OLD; side < SIDES; side++) {
        const struct series *series = pairing->series[side];
        const char *name = side_names[side];
        if (many)
            plot_histogram(spread, name, series->times_ns, series->count, HISTOGRAM_BINS);
        else
            plot_strip(spread, name, name, series->times_ns, series->count);
        plot_line(order, name, NULL, series->times_ns, series->count);
        if (!many)
            plot_points(order, name, NULL, series->times_ns, series->count);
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
    for (size_t i = 0; i < compared->count; i++) {
        const struct bl_comparison *comparison = &compared->comparisons[i];
        text_add(out, "<h2 id=\"case-%zu\">", i + 1);
        text_add_html(out, compared->pairings[i].name);
        text_add(out, "</h2>\n<p><span class=\"%s\">%s</span>: %s</p>\n",
                 style_of(comparison->verdict), bl_say_verdict(comparison->verdict),
                 bl_say_evidence(comparison).text);
        write_plots(&compared->pairings[i], out);
    }
    text_add(out, "</html>\n");
}
