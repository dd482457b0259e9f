/* One page that needs nothing else: the outcomes, what they mean, and every round of every case. */
#include "grader/commands/analyst/ab/reports.h"

#include "grader/base/memory.h"
#include "grader/base/plot/page.h"
#include "harness/findings/finding.h"
#include "harness/findings/gate.h"
#include "harness/reporting/output.h"
#include "harness/reporting/rows.h"

#include <stdlib.h>

static void write_outcome(const struct bl_result *row, struct text *out)
{
    bool bad = !bl_succeeded(row) || bl_is_regression(row);
    bool good = !bad && row->finding.outcome == BL_OUTCOME_FASTER;
    text_add(out, "<span class=\"%s\">%s</span>",
             bad    ? "bad"
             : good ? "good"
                    : "",
             row->comparison ? bl_outcome_id(row->finding.outcome)
                             : bl_status_id(row->failure.status));
}

static void write_table(const struct bl_result **rows, size_t count, struct text *out)
{
    text_add(out,
             "<div class=\"scroll\"><table>\n<tr><th>Case and outcome<th>Speed (interval)<th>Old "
             "median<th>New median\n");
    for (size_t i = 0; i < count; i++) {
        const struct bl_comparison *comparison = rows[i]->comparison;
        text_add(out, "<tr><td><a href=\"#case-%zu\">", i + 1);
        page_add(out, "", rows[i]->benchmark->group, "</a><br>");
        write_outcome(rows[i], out);
        if (!comparison) {
            text_add(out, "<td colspan=\"3\">\n");
            continue;
        }
        text_add(out, "<td class=\"wraps\">%sx (", bl_say_ratio(comparison->ratio).text);
        if (comparison->too_few)
            text_add(out, "too few rounds");
        else
            text_add(out, "%s to %s", bl_say_ratio(comparison->interval.low).text,
                     bl_say_ratio(comparison->interval.high).text);
        text_add(out, ")<td>%s<td>%s\n", bl_say_time(rows[i]->baseline->median_ns).text,
                 bl_say_time(rows[i]->median_ns).text);
    }
    text_add(out, "</table></div>\n");
}

static void write_key(const struct bl_study *study, struct text *out)
{
    text_add(out,
             "<p class=\"faint\">Speed is the old time ÷ the new, so below 1 is slower. "
             "<b>Slower</b> and <b>faster</b> "
             "mean that the interval leaves out 1 and the change is at least %g%%. <b>Same</b> "
             "means that the whole interval is "
             "within that. <b>Undecided</b> means that the run shows neither; it does not mean "
             "that nothing changed. "
             "Intervals are widened for the number of cases.</p>\n",
             study->options.min_effect_percent);
}

static void write_list(const char *heading, const char *const *lines, size_t count,
                       struct text *out)
{
    if (count == 0)
        return;
    text_add(out, "<h2>%s</h2>\n<ul>\n", heading);
    for (size_t i = 0; i < count; i++)
        page_add(out, "<li>", lines[i], "</li>\n");
    text_add(out, "</ul>\n");
}

static void write_warnings(const struct bl_study *study, struct text *out)
{
    if (study->warning_count > 0)
        text_add(out, "<h2>Warnings</h2>\n");
    for (size_t first = 0, count; first < study->warning_count; first += count) {
        count = bl_warnings_alike(study, first);
        if (count > 1)
            text_add(out, "<details><summary>%zu warnings: %s</summary>\n", count,
                     study->warning_kinds[first]);
        for (size_t i = first; i < first + count; i++)
            page_add(out, "<p>", study->warnings[i], "</p>\n");
        if (count > 1)
            text_add(out, "</details>\n");
    }
}

static void write_times(const char *name, double old_ns, double new_ns, struct text *out)
{
    text_add(out, "<tr><td>%s<td>%s<td>%s\n", name, bl_say_time(old_ns).text,
             bl_say_time(new_ns).text);
}

static void write_figures(const struct bl_result *old, const struct bl_result *new,
                          struct text *out)
{
    text_add(out, "<div class=\"scroll\"><table>\n<tr><th>For a call<th>Old<th>New\n");
    write_times("median", old->median_ns, new->median_ns, out);
    write_times("mean", old->mean_ns, new->mean_ns, out);
    write_times("CPU time", old->cpu_ns, new->cpu_ns, out);
    write_times("p95", old->p95_ns, new->p95_ns, out);
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (old->work[work] > 0 && new->work[work] > 0)
            text_add(out, "<tr><td>rate<td>%s<td>%s\n", bl_say_work(old, work).text,
                     bl_say_work(new, work).text);
    text_add(out, "</table></div>\n");
}

static void write_plots(const struct bl_result *const sides[AB_SIDES], struct text *out)
{
    size_t rounds = sides[AB_NEW]->round_count;
    double ratio = sides[AB_NEW]->comparison->ratio, *values = memory_new(rounds, sizeof *values);
    bool far_apart = ratio > 10 || ratio < 0.1;
    const struct plot_axis round = {.label = "round"};
    struct plot *times =
        plot_new("Each process's median", round,
                 (struct plot_axis){.label = "time", .unit = PLOT_NS, .log = far_apart});
    for (enum ab_side_name side = 0; side < AB_SIDES; side++) {
        for (size_t i = 0; i < rounds; i++)
            values[i] = sides[side]->rounds[i].median_ns;
        plot_points(times, ab_side_names[side], NULL, values, rounds);
    }
    struct plot *speeds = plot_new("The speed in each round", round,
                                   (struct plot_axis){.label = "old ÷ new", .log = far_apart});
    for (size_t i = 0; i < rounds; i++)
        values[i] = sides[AB_OLD]->rounds[i].median_ns / sides[AB_NEW]->rounds[i].median_ns;
    plot_points(speeds, NULL, NULL, values, rounds);
    plot_mark_y(speeds, "no change", 1);
    free(values);
    text_add(out, "<div class=\"plots\">\n");
    page_add_plot(out, times);
    page_add_plot(out, speeds);
    text_add(out, "</div>\n");
}

static void write_case(const struct bl_result *row, size_t number, struct text *out)
{
    text_add(out, "<h2 id=\"case-%zu\">", number);
    page_add(out, "", row->benchmark->group, "</h2>\n<p>");
    write_outcome(row, out);
    if (!row->comparison) {
        text_add(out, " (%s): ", bl_candidate_of(row->benchmark));
        page_add(out, "", row->failure.reason, "</p>\n");
        return;
    }
    text_add(out, ": %s, over %zu round%s. ", bl_say_speed(row->comparison).text, row->round_count,
             row->round_count == 1 ? "" : "s");
    page_add(out, "", row->finding.reason ? row->finding.reason : "", "</p>\n");
    const struct bl_result *const sides[AB_SIDES] = {[AB_OLD] = row->baseline, [AB_NEW] = row};
    write_figures(row->baseline, row, out);
    write_plots(sides, out);
}

static void write_setting(const struct ab_report *report, struct text *out)
{
    text_add(out, "<p class=\"faint\">%g s a case", report->study->options.budget_s);
    for (enum bl_fact fact = 0; fact < BL_FACT_COUNT; fact++) {
        if (!report->environment->facts[fact])
            continue;
        text_add(out, ", %s ", fact == BL_FACT_KERNEL ? "Linux" : bl_fact_id(fact));
        text_add_html(out, report->environment->facts[fact]);
    }
    text_add(out, "</p>\n");
}

void ab_write_page(const struct ab_report *report, struct text *out)
{
    const struct bl_study *study = report->study;
    const struct ab_side *sides = report->ab->sides;
    size_t count;
    const struct bl_result **rows = bl_rows_of(study, &count);
    page_begin(out, "benchlings ab");
    page_add(out, "<p>old: <code>", sides[AB_OLD].given, "</code><br>\n");
    page_add(out, "new: <code>", sides[AB_NEW].given, "</code></p>\n");
    page_add(out, "<p>", bl_say_tally(study).text, "</p>\n");
    write_table(rows, count, out);
    write_key(study, out);
    write_list("Only in old", sides[AB_OLD].unmatched, sides[AB_OLD].unmatched_count, out);
    write_list("Only in new", sides[AB_NEW].unmatched, sides[AB_NEW].unmatched_count, out);
    write_warnings(study, out);
    for (size_t i = 0; i < count; i++)
        write_case(rows[i], i + 1, out);
    write_setting(report, out);
    text_add(out, "</html>");
    free(rows);
}
