/* The class page's figures for each exercise, its table of marks, and everyone's samples. */
#include "grader/base/plot/page.h"
#include "grader/class/results/overview.h"
#include "grader/class/results/wording.h"

#include <math.h>

enum {
    STRIP_WIDTH = 150,
    STRIP_HEIGHT = 30,
};

struct figures {
    size_t tried, full, starters, missing, not_compiling, waiting;
    double sum; /* over those who tried */
};

static struct figures figures_of(const struct class_statistics *statistics, size_t column)
{
    const struct cohort *cohort = statistics->cohort;
    struct figures figures = {0};
    for (size_t i = 0; i < cohort->count; i++) {
        const struct work *work = &cohort->students[i].works[column];
        bool tried = !isnan(work->score) && !work->is_starter;
        figures.tried += tried;
        figures.sum += tried ? work->score : 0;
        figures.full += work->score >= SYLLABUS_FULL_MARKS;
        figures.starters += work->is_starter;
        figures.missing +=
            work->state == WORK_MISSING && isnan(work->score) && !work->decided.excused;
        figures.not_compiling +=
            statistics_outcome(statistics, i, column)->status == REPORT_COMPILE_ERROR;
        figures.waiting += work_is_pending(work);
    }
    return figures;
}

static double mean_of(struct figures figures)
{
    return figures.tried ? figures.sum / (double)figures.tried : NAN;
}

void overview_add_exercises(const struct class_statistics *statistics, struct text *page)
{
    const struct selection *selection = &statistics->cohort->selection;
    struct text rows = {0};
    size_t hardest = 0;
    double lowest = INFINITY;
    for (size_t k = 0; k < selection->count; k++) {
        struct figures figures = figures_of(statistics, k);
        double mean = round(mean_of(figures) * 10) / 10;
        hardest = mean < lowest ? k : hardest;
        lowest = fmin(lowest, mean);
        text_add(&rows, "<tr><td>%d. ", selection->exercises[k]->number);
        page_add(&rows, "", selection->exercises[k]->title, "");
        text_add(&rows, "<td>%s<td>%zu<td>%zu<td>%zu<td>%zu<td>%zu<td>%zu\n", score_text(mean).text,
                 figures.tried, figures.full, figures.not_compiling, figures.starters,
                 figures.missing, figures.waiting);
    }
    text_add(page, "<h2 id=\"exercises\">Exercises</h2>\n<p>The mean is over those who tried.");
    if (selection->count > 1 && lowest < SYLLABUS_FULL_MARKS)
        text_add(page, " It is lowest, at %s, for exercise %d.", score_text(lowest).text,
                 selection->exercises[hardest]->number);
    text_add(page,
             " Choose a heading to sort by it.</p>\n<div class=\"sheet\" tabindex=\"0\"><table>\n"
             "<thead><tr><th>Exercise<th>Mean<th>Tried<th>Full marks<th>Not compiling<th>Untouched"
             "<th>Missing<th>Waiting</thead>\n<tbody>\n%s</tbody></table></div>\n",
             text_string(&rows));
    text_free(&rows);
}

static void add_mark(const struct exercise *exercise, const struct work *work,
                     enum report_status status, struct text *page)
{
    if (status > REPORT_FAILED)
        text_add(page, "<td class=\"bad\" title=\"ex%02d %s\">", exercise->number,
                 report_status_name(status));
    else
        text_add(page, isnan(work->score) || work->dropped ? "<td class=\"faint\">" : "<td>");
    bool is_missing = work->state == WORK_MISSING && isnan(work->score) && !work->decided.excused;
    text_add(page, "%s", is_missing ? "–" : wording_score(work).text);
}

void overview_add_marks(const struct class_statistics *statistics, struct text *page)
{
    const struct cohort *cohort = statistics->cohort;
    bool has_sections = false, has_groups = false;
    for (size_t i = 0; i < cohort->count; i++) {
        has_sections |= *cohort->students[i].section != '\0';
        has_groups |= *cohort->students[i].group != '\0';
    }
    text_add(
        page,
        "<h2 id=\"marks\">Marks</h2>\n<p><input type=\"search\" aria-label=\"Filter\" "
        "placeholder=\"Filter by name, id, section or group\"> <output></output></p>\n"
        "<p class=\"faint\">A dash is missing work. Red did not compile or did not finish. A "
        "total with ? waits for an answer.</p>\n<div class=\"sheet marks\" tabindex=\"0\"><table>\n"
        "<thead><tr><th>Student<th>Total<th>Late%s%s",
        has_sections ? "<th>Section" : "", has_groups ? "<th>Group" : "");
    for (size_t k = 0; k < cohort->selection.count; k++)
        text_add(page, "<th>ex%02d", cohort->selection.exercises[k]->number);
    text_add(page, "</thead>\n<tbody>");
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        text_add(page, "\n<tr><td>");
        overview_add_link(student, page);
        text_add(page, "<td>%s%s<td>%s",
                 student->decided.excused ? "excused" : score_text(student->total).text,
                 student_is_held(student) ? " ?" : "", lateness_name(student->late));
        if (has_sections)
            page_add(page, "<td data-words>", student->section, "");
        if (has_groups)
            page_add(page, "<td data-words>", student->group, "");
        for (size_t k = 0; k < cohort->selection.count; k++)
            add_mark(cohort->selection.exercises[k], &student->works[k],
                     statistics_outcome(statistics, i, k)->status, page);
    }
    text_add(page, "</tbody></table></div>\n");
}

/* Up is slower. The line is the true cost, and the top is five times that. */
static void add_strip(const struct report_plot *plot, struct text *page)
{
    text_add(
        page,
        "<svg width=\"%d\" height=\"%d\" role=\"img\" aria-label=\"%zu samples\" fill=\"none\" "
        "stroke=\"currentColor\"><path d=\"M0 %dh%d\" opacity=\".4\"/><path stroke-width=\"3\" "
        "stroke-linecap=\"round\" d=\"",
        STRIP_WIDTH, STRIP_HEIGHT + 4, plot->count, 2 + STRIP_HEIGHT * 4 / 5, STRIP_WIDTH);
    for (size_t i = 0; i < plot->count; i++) {
        double height = fmax(0, fmin(1, plot->measured_ns[i] / plot->true_ns / 5));
        text_add(page, "M%.0f %.0fh0", ((double)i + 0.5) * STRIP_WIDTH / (double)plot->count,
                 2 + STRIP_HEIGHT * (1 - height));
    }
    text_add(page, "\"/></svg>");
}

void overview_add_samples(const struct class_statistics *statistics, struct text *page)
{
    const struct cohort *cohort = statistics->cohort;
    const char *opening =
        "<h2>Samples</h2>\n<p class=\"faint\">Each dot is one sample, in the order "
        "taken. The line is the true cost, and the top five times that.</p>\n";
    for (size_t k = 0; k < cohort->selection.count; k++) {
        struct text strips = {0};
        for (size_t i = 0; i < cohort->count; i++) {
            const struct report_plot *plot = statistics_outcome(statistics, i, k)->plot;
            if (!plot)
                continue;
            text_add(&strips, "<div>");
            add_strip(plot, &strips);
            overview_add_link(&cohort->students[i], &strips);
            text_add(&strips, "</div>\n");
        }
        if (strips.length > 0) {
            text_add(page,
                     "%s<details><summary>Exercise %d</summary><div "
                     "class=\"strips\">\n%s</div></details>\n",
                     opening, cohort->selection.exercises[k]->number, strips.data);
            opening = "";
        }
        text_free(&strips);
    }
}
