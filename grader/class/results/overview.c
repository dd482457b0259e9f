/* index.html: the class at a glance, for the instructor alone. */
#include "grader/base/memory.h"
#include "grader/base/plot/page.h"
#include "grader/class/results/results.h"
#include "grader/class/results/statistics.h"
#include "harness/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TALLIES_SHOWN = 12,
    STRIP_WIDTH = 150,
    STRIP_HEIGHT = 30,
};

static void add_link(const struct student *student, struct text *page)
{
    char *label = student_label(student);
    page_add(page, "<a href=\"feedback/", student->slug, ".html\">");
    page_add(page, "", label, "</a>");
    free(label);
}

static void add_charts(const struct cohort *cohort, const struct class_statistics *statistics,
                       struct text *page)
{
    double *totals = memory_new(cohort->count, sizeof *totals), most = cohort_max_total(cohort);
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        if (!isnan(cohort->students[i].total))
            totals[count++] = cohort->students[i].total;
    text_add(page, "<p>%s, of whom %zu have a total.", units_of(cohort->count, "student").text,
             count);
    if (count > 0)
        text_add(page, " The median is %s of %s.", score_text(bl_median(totals, count)).text,
                 score_text(most).text);
    text_add(page, "</p>\n<div class=\"plots\">");
    struct plot *plot =
        plot_new("Totals", (struct plot_axis){.label = "total", .min = 0, .max = most},
                 (struct plot_axis){.label = "students"});
    plot_histogram(plot, NULL, totals, count, 20);
    page_add_plot(page, plot);
    free(totals);

    plot =
        plot_new("The checks failed most",
                 (struct plot_axis){.label = "students", .from_zero = true}, (struct plot_axis){0});
    for (size_t i = 0, shown = 0; i < statistics->tally_count && shown < TALLIES_SHOWN; i++) {
        const struct tally *tally = &statistics->tallies[i];
        if (*tally->mistake)
            continue;
        char *row = text_format("%d %s", tally->exercise->number, tally->check);
        plot_bar(plot, row, NULL, (double)tally->count);
        free(row);
        shown++;
    }
    if (statistics->tally_count > 0)
        plot_write_svg(plot, page);
    plot_free(plot);
    text_add(page, "</div>\n");
}

static void add_mistakes(const struct class_statistics *statistics, struct text *page)
{
    text_add(page,
             "<h2>The commonest mistakes</h2>\n<div class=\"scroll\"><table>\n"
             "<tr><th>Check and mistake<th>Students<th class=\"left\">What one of them was told");
    for (size_t i = 0, shown = 0; i < statistics->tally_count && shown < TALLIES_SHOWN; i++) {
        const struct tally *tally = &statistics->tallies[i];
        if (!*tally->mistake)
            continue;
        text_add(page, "<tr><td>%d ", tally->exercise->number);
        page_add(page, "", tally->check, ": ");
        page_add(page, "", tally->mistake, "");
        text_add(page, "<td>%zu", tally->count);
        page_add(page, "<td class=\"left faint\">", tally->example, "");
        shown++;
    }
    text_add(page, "</table></div>\n");
}

static void add_list(const char *heading, struct text *items, struct text *page)
{
    text_add(page, "<h2>%s</h2>\n", heading);
    text_add(page, items->length ? "<ul>\n%s</ul>\n" : "<p>None.%s</p>\n", text_string(items));
    text_free(items);
}

static void add_attention(const struct cohort *cohort, const struct class_statistics *statistics,
                          struct text *page)
{
    struct text items = {0};
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        const char *troubles = statistics->students[i].troubles;
        bool struggles = !(student->total >= cohort_max_total(cohort) / 2);
        if (!*troubles && !struggles && !student_needs_a_decision(cohort, student))
            continue;
        char *notes = student_notes(cohort, student);
        text_add(&items, "<li>");
        add_link(student, &items);
        text_add(&items, ": %s%s", isnan(student->total) ? "no total" : "total ",
                 score_text(student->total).text);
        page_add(&items, *troubles ? "; " : "", troubles, "");
        page_add(&items, *notes ? "; " : "", notes, "\n");
        free(notes);
    }
    for (size_t i = 0; i < cohort->stray_count; i++)
        page_add(&items, "<li>", cohort->strays[i], "\n");
    add_list("Who needs attention", &items, page);
}

struct copy {
    const struct student *student;
    const struct work *work;
};

static int by_source(const void *left, const void *right)
{
    const struct copy *a = left, *b = right;
    int order = strcmp(a->work->source.digest.hex, b->work->source.digest.hex);
    return order != 0 ? order : student_compare(a->student, b->student);
}

static void add_copies(const struct cohort *cohort, size_t column, struct text *items)
{
    struct copy *copies = memory_new(cohort->count, sizeof *copies);
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++) {
        const struct work *work = &cohort->students[i].works[column];
        if (work_has_source(work) && !work->is_starter)
            copies[count++] = (struct copy){&cohort->students[i], work};
    }
    qsort(copies, count, sizeof *copies, by_source);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(copies[end].work->source.digest.hex,
                                     copies[first].work->source.digest.hex) == 0)
            end++;
        if (end - first == 1 && !copies[first].work->is_solution)
            continue;
        text_add(items, "<li>ex%02d%s", cohort->selection.exercises[column]->number,
                 copies[first].work->is_solution ? ", the same as the kit's solution" : "");
        for (size_t i = first; i < end; i++) {
            text_add(items, "%s", i == first ? ": " : ", ");
            add_link(copies[i].student, items);
        }
        text_add(items, "\n");
    }
    free(copies);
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

static void add_everyone(const struct cohort *cohort, const struct class_statistics *statistics,
                         struct text *page)
{
    text_add(page,
             "<h2>Everyone</h2>\n<p class=\"faint\">Where an exercise takes samples, each dot is "
             "one, in the order taken. The line is the true cost, and the top five times "
             "that.</p>\n<div class=\"scroll\"><table>\n<tr><th>Student");
    for (size_t k = 0; k < cohort->selection.count; k++)
        text_add(page, "<th>ex%02d", cohort->selection.exercises[k]->number);
    text_add(page, "<th>Total<th>Late<th>Samples");
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        text_add(page, "\n<tr><td>");
        add_link(student, page);
        for (size_t k = 0; k < cohort->selection.count; k++)
            text_add(page, "<td>%s",
                     isnan(student->works[k].score) ? work_state_name(student->works[k].state)
                                                    : score_text(student->works[k].score).text);
        text_add(page, "<td>%s<td>%s<td>", score_text(student->total).text,
                 lateness_name(student->late));
        if (statistics->students[i].plot)
            add_strip(statistics->students[i].plot, page);
    }
    text_add(page, "</table></div>\n");
}

void results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error)
{
    struct class_statistics statistics;
    statistics_gather(&statistics, out, cohort, error);
    page_begin(page, "The class's results");
    add_charts(cohort, &statistics, page);
    add_attention(cohort, &statistics, page);
    if (statistics.tally_count > 0)
        add_mistakes(&statistics, page);
    struct text copies = {0};
    for (size_t k = 0; k < cohort->selection.count; k++)
        add_copies(cohort, k, &copies);
    add_list("Identical submissions", &copies, page);
    add_everyone(cohort, &statistics, page);
    page_add(page, "<p class=\"faint\">benchlings ", cohort->grader, ", ");
    page_add(page, "", cohort->compiler, "");
    text_add(page, ", seed %" PRIu64 ".</p>\n", cohort->seed);
    statistics_free(&statistics);
}
