/* One student's page. */
#include "grader/base/plot/page.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void add_checks(const struct report *report, struct text *page)
{
    text_add(
        page,
        "<div class=\"scroll\"><table>\n<tr><th>Check<th>Points<th class=\"left\">What was seen");
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        page_add(page, check->passed ? "<tr><td class=\"good\">✓ " : "<tr><td class=\"bad\">✗ ",
                 check->id, "");
        text_add(page, "<td>%d/%d", check->points, check->max_points);
        page_add(page, "<td class=\"left\">", check->message, "");
        if (!check->passed)
            page_add(page, " <span class=\"faint\">Read ", check->chapter, ".</span>");
    }
    text_add(page, "</table></div>\n");
}

static void add_samples(const struct report_plot *samples, struct text *page)
{
    struct plot *plot =
        plot_new("Your samples, in the order taken", (struct plot_axis){.label = "sample"},
                 (struct plot_axis){.label = "a call", .unit = PLOT_NS, .from_zero = true});
    plot_points(plot, NULL, NULL, samples->measured_ns, samples->count);
    plot_mark_y(plot, "true cost", samples->true_ns);
    text_add(page, "<p class=\"plots\">");
    page_add_plot(page, plot);
    text_add(page, "</p>\n");
}

static void add_report(const struct report *report, struct text *page)
{
    if (*report->message)
        page_add(page, "<p class=\"bad\">", report->message, "</p>\n");
    if (report->status != REPORT_COMPILE_ERROR)
        add_checks(report, page);
    if (report->plot.count > 0)
        add_samples(&report->plot, page);
    if (*report->diagnostics)
        page_add(page, "<p>The compiler said:</p>\n<pre>", report->diagnostics, "</pre>\n");
    if (*report->output)
        page_add(page, "<p>Your code printed:</p>\n<pre>", report->output, "</pre>\n");
}

static void add_work(const char *out, const struct exercise *exercise, const struct work *work,
                     struct text *page, struct error *error)
{
    static const char *const meanings[WORK_STATE_COUNT] = {
        [WORK_MISSING] = "Nothing was found for this exercise.",
        [WORK_FLAGGED] = "This was not graded, because a person must look at it first.",
        [WORK_FAULT] = "The grader could not do its job. That is not your fault, and not a zero.",
    };
    text_add(page, "<h2>Exercise %d: ", exercise->number);
    page_add(page, "", exercise->title, "");
    if (!isnan(work->score))
        text_add(page, ", %s/%d", score_text(work->score).text, COHORT_FULL_MARKS);
    text_add(page, "</h2>\n");
    if (*work->override_reason)
        page_add(page, "<p>Your instructor set this mark: ", work->override_reason, "</p>\n");
    if (work->state != WORK_GRADED)
        text_add(page, "<p>%s</p>\n", meanings[work->state]);
    if (*work->note)
        page_add(page, "<p>Note: ", work->note, "</p>\n");
    if (work->state != WORK_GRADED)
        return;
    page_add(page, "<p class=\"faint\">Graded file: ", work->file, "</p>\n");
    struct report report;
    if (store_load_report(out, &work->report_key, &report, error))
        add_report(&report, page);
    report_free(&report);
}

void results_write_feedback(const char *out, const struct cohort *cohort,
                            const struct student *student, struct text *page, struct error *error)
{
    char *label = student_label(student), *title = text_format("Feedback for %s", label);
    page_begin(page, title);
    free(title);
    free(label);
    if (!isnan(student->total))
        text_add(page, "<p><b>Total: %s of %s</b></p>\n", score_text(student->total).text,
                 score_text(cohort_max_total(cohort)).text);
    if (*student->remarks)
        page_add(page, "<p>Note: ", student->remarks, "</p>\n");
    for (size_t k = 0; k < cohort->selection.count; k++)
        add_work(out, cohort->selection.exercises[k], &student->works[k], page, error);
    page_add(page, "<p class=\"faint\">Graded with ", cohort->compiler, ". ");
    text_add(page,
             "To get the same report, run <code>make check EX=N SEED=%" PRIu64 "</code>.</p>\n",
             cohort->seed);
}
