/* One student's page: the marks and how they add up, and then each exercise's report. */
#include "grader/base/plot/page.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"
#include "grader/class/results/wording.h"
#include "grader/engine/grade.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* On a narrow screen, a check's explanation moves below its name and points. */
static const char style[] =
    "h1 { font-size: 1.5rem } .total { font-size: 1.25rem; font-weight: 600 }\n"
    ".marks { max-width: 44rem } .marks :is(th, td) { padding: .3rem .4rem }\n"
    ".marks :is(th, td):first-child { min-width: 0; overflow-wrap: break-word }\n"
    ".sum { font-weight: 600 } pre { white-space: pre-wrap }\n"
    ".check { display: grid; grid-template-columns: 10rem 4rem minmax(0, 1fr); gap: 0 .8rem;\n"
    "  padding: .35rem 0; border-bottom: 1px solid #8886 }\n"
    ".check > :nth-child(2) { text-align: right } .check > :last-child { white-space: pre-wrap }\n"
    "@media (max-width: 40rem) { .check { grid-template-columns: minmax(0, 1fr) auto }\n"
    "  .check > :last-child { grid-column: 1 / -1 } .marks { font-size: .85em } }\n";

static void add_checks(const struct report *report, struct text *page)
{
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        text_add(page, "<div class=\"check\">");
        page_add(page, check->passed ? "<div class=\"good\">✓ " : "<div class=\"bad\">✗ ",
                 check->id, "</div>");
        text_add(page, "<div>%d/%d</div>", check->points, check->max_points);
        page_add(page, "<div>", check->message, "");
        if (!check->passed)
            page_add(page, " <span class=\"faint\">Read ", check->chapter, ".</span>");
        text_add(page, "</div></div>\n");
    }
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
    if (report->contest.ranked)
        text_add(page, "<p>Contest score: %.4f%%. Lower is better.</p>\n",
                 report->contest.score_percent);
    if (report->plot.count > 0)
        add_samples(&report->plot, page);
    if (*report->diagnostics)
        page_add(page, "<p>The compiler said:</p>\n<pre>", report->diagnostics, "</pre>\n");
    if (*report->output)
        page_add(page, "<p>Your code printed:</p>\n<pre>", report->output, "</pre>\n");
}

/* Frees the lines. */
static void add_paragraphs(char *lines, struct text *page)
{
    for (char *rest = lines, *line; (line = strsep(&rest, "\n")) && *line;)
        page_add(page, "<p>", line, "</p>\n");
    free(lines);
}

static void add_sum(const char *label, double points, bool is_sum, struct text *page)
{
    page_add(page, is_sum ? "<tr class=\"sum\"><td colspan=\"3\">" : "<tr><td colspan=\"3\">",
             label, "");
    text_add(page, "<td>%s%s\n", !is_sum && points >= 0 ? "+" : "", score_text(points).text);
}

static void add_marks(const struct cohort *cohort, const struct student *student, struct text *page)
{
    double sum = 0;
    text_add(page, "<table class=\"marks\">\n<tr><th>Exercise<th>Mark<th>Weight<th>Points\n");
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct exercise *exercise = cohort->selection.exercises[k];
        const struct work *work = &student->works[k];
        bool counts = !work->dropped && !work->decided.excused && !work_is_pending(work);
        text_add(page, "<tr><td><a href=\"#ex%02d\">%d. ", exercise->number, exercise->number);
        page_add(page, "", exercise->title, "</a>");
        text_add(page, "<td>%s<td>× %.12g<td>%s\n", wording_score(work).text, cohort->weights[k],
                 counts          ? score_text(wording_points(cohort, student, k)).text
                 : work->dropped ? "dropped"
                                 : "");
        sum += wording_points(cohort, student, k);
    }
    char best[48];
    snprintf(best, sizeof best, "Sum of your best %zu", cohort->best);
    if (student->step_count > 0 || (cohort->best && !isnan(student->total)))
        add_sum(cohort->best ? best : "Sum", sum, true, page);
    for (size_t i = 0; i < student->step_count; i++)
        add_sum(student->steps[i].label, student->steps[i].points, false, page);
    if (!isnan(student->total))
        add_sum("Total", student->total, true, page);
    text_add(page, "</table>\n");
}

static bool add_work(const char *out, const struct cohort *cohort, const struct student *student,
                     size_t column, struct text *page, struct error *error)
{
    const struct exercise *exercise = cohort->selection.exercises[column];
    const struct work *work = &student->works[column];
    text_add(page, "<h2 id=\"ex%02d\">Exercise %d: ", exercise->number, exercise->number);
    page_add(page, "", exercise->title, "");
    if (!isnan(work->score))
        text_add(page, ", %s/%d", score_text(work->score).text, SYLLABUS_FULL_MARKS);
    text_add(page, "</h2>\n");
    add_paragraphs(wording_of_work(cohort, student, column), page);
    struct report report = {0};
    bool ok =
        work->state != WORK_GRADED || store_load_report(out, &work->report_key, &report, error);
    if (ok && work->state == WORK_GRADED)
        add_report(&report, page);
    report_free(&report);
    return ok;
}

bool results_write_feedback(const char *out, const struct cohort *cohort,
                            const struct student *student, struct text *page, struct error *error)
{
    char *label = student_label(student), *title = text_format("Feedback for %s", label);
    page_begin_with(page, title, style, NULL);
    free(title);
    free(label);
    page_add(page, "<p class=\"total\">", wording_total(cohort, student).text, "</p>\n");
    add_paragraphs(wording_of_handin(student), page);
    add_marks(cohort, student, page);
    for (size_t k = 0; k < cohort->selection.count; k++)
        if (!add_work(out, cohort, student, k, page, error))
            return false;
    page_add(page, "<p class=\"faint\">Graded with ", cohort->compiler,
             cohort->seed == GRADE_DEFAULT_SEED
                 ? ".</p>\n"
                 : ", on simulated machines of your instructor's choosing.</p>\n");
    return true;
}
