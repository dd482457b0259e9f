/* index.html: the class at a glance, for the instructor alone. What must be acted on comes first,
 * and any long list is folded after its first few items. */
#include "grader/class/results/overview.h"

#include "grader/base/memory.h"
#include "grader/base/plot/page.h"
#include "grader/class/batch/questions.h"
#include "grader/class/results/results.h"
#include "harness/statistics/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TALLIES_SHOWN = 12,
    ITEMS_SHOWN = 6,
};

static const char style[] =
    "body { max-width: 76rem } h1 { font-size: 1.6rem } li { margin: .25rem 0 }\n"
    "ol, ul { padding-left: 2.2rem; margin: .4rem 0 } summary { cursor: pointer }\n"
    "nav a { margin-right: .8rem; white-space: nowrap }\n"
    "output { white-space: nowrap }\n"
    "input { font: inherit; width: 20rem; max-width: 100%; box-sizing: border-box }\n"
    ".sheet { overflow: auto; max-height: 75vh; border: 1px solid #8886; --name: 15rem }\n"
    ".sheet table { border-collapse: separate; border-spacing: 0 }\n"
    ".sheet th { position: sticky; top: 0; z-index: 2; background: Canvas }\n"
    ".sheet th button { all: unset; cursor: pointer } .sheet th button:focus-visible { outline: "
    "auto }\n"
    "th[aria-sort=ascending]::after { content: ' ▲' } th[aria-sort=descending]::after { content: ' "
    "▼' }\n"
    ".sheet tr > :first-child, .marks tr > :nth-child(2) { position: sticky; z-index: 1;\n"
    "  background: Canvas }\n"
    ".sheet tr > :first-child { left: 0; box-sizing: border-box; width: var(--name);\n"
    "  min-width: var(--name); max-width: var(--name) }\n"
    ".marks tr > :nth-child(2) { left: var(--name); font-weight: 600; border-right: 1px solid "
    "#8886 }\n"
    ".sheet thead th:first-child, .marks thead th:nth-child(2) { z-index: 3 }\n"
    ".strips { display: flex; flex-wrap: wrap; gap: .8rem; font-size: .8em }\n"
    ".strips > div { width: 150px } .strips svg { display: block }\n"
    "@media (max-width: 40rem) { .sheet { --name: 8.5rem; font-size: .85em }\n"
    "  .sheet :is(th, td) { padding: .25rem .4rem } }\n";

/* Sorts a table by the heading that is chosen, with empty cells last, and filters the marks. */
static const char script[] =
    "const order = new Intl.Collator(undefined, {numeric: true});\n"
    "for (const heading of document.querySelectorAll('.sheet th')) {\n"
    "  const button = document.createElement('button');\n"
    "  button.append(...heading.childNodes);\n"
    "  heading.append(button);\n"
    "  heading.addEventListener('click', () => {\n"
    "    const body = heading.closest('table').tBodies[0], column = heading.cellIndex;\n"
    "    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;\n"
    "    for (const other of heading.parentNode.cells) other.removeAttribute('aria-sort');\n"
    "    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');\n"
    "    const rows = [...body.rows].map(row => {\n"
    "      const cell = row.cells[column], text = cell.textContent.trim();\n"
    "      const worded = column === 0 || 'words' in cell.dataset;\n"
    "      return {row, text, number: worded ? NaN : parseFloat(text)};\n"
    "    });\n"
    "    rows.sort((a, b) => isNaN(a.number) - isNaN(b.number) || !a.text - !b.text ||\n"
    "      sign * (a.number - b.number || order.compare(a.text, b.text)));\n"
    "    body.replaceChildren(...rows.map(item => item.row));\n"
    "  });\n"
    "}\n"
    "const plain = text => text.normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase();\n"
    "const filter = document.querySelector('input');\n"
    "filter.addEventListener('input', () => {\n"
    "  const words = plain(filter.value).split(/\\s+/);\n"
    "  const rows = [...document.querySelectorAll('.marks tbody tr')];\n"
    "  for (const row of rows) {\n"
    "    const cells = [...row.querySelectorAll('td:first-child, [data-words]')];\n"
    "    const text = plain(cells.map(cell => cell.textContent).join(' '));\n"
    "    row.hidden = !words.every(word => text.includes(word));\n"
    "  }\n"
    "  document.querySelector('output').value =\n"
    "    `${rows.filter(row => !row.hidden).length} of ${rows.length}`;\n"
    "});\n";

void overview_add_link(const struct student *student, struct text *page)
{
    char *label = student_label(student);
    page_add(page, "<a href=\"feedback/", student->slug, ".html\">");
    page_add(page, "", label, "</a>");
    free(label);
}

void overview_add_list(struct text *items, const char *tag, struct text *page)
{
    size_t count = 0;
    const char *all = text_string(items), *fold = all + items->length;
    for (const char *at = all; (at = strstr(at, "<li")); at++)
        fold = count++ == ITEMS_SHOWN ? at : fold;
    if (count == 0)
        text_add(page, "<p>None.</p>\n");
    else
        text_add(page, "<%s>\n%.*s</%s>\n", tag, (int)(fold - all), all, tag);
    if (count > ITEMS_SHOWN)
        text_add(page, "<details><summary>%zu more</summary><%s start=\"%d\">\n%s</%s></details>\n",
                 count - ITEMS_SHOWN, tag, ITEMS_SHOWN + 1, fold, tag);
    text_free(items);
}

/* The caller frees them. */
static double *totals_of(const struct cohort *cohort, size_t *count)
{
    double *totals = memory_new(cohort->count, sizeof *totals);
    *count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        if (!isnan(cohort->students[i].total))
            totals[(*count)++] = cohort->students[i].total;
    return totals;
}

static void add_summary(const struct cohort *cohort, struct text *page)
{
    size_t count, handed_in = 0, held = 0;
    double *totals = totals_of(cohort, &count);
    char *list = cohort_exercise_list(cohort);
    for (size_t i = 0; i < cohort->count; i++) {
        handed_in += cohort->students[i].handed_in;
        held += student_is_held(&cohort->students[i]);
    }
    text_add(page, "<p>%s: %zu handed in, %zu with a total, and %zu waiting for an answer.",
             units_of(cohort->count, "student").text, handed_in, count, held);
    if (count > 0)
        text_add(page, " The median is %s of %s.", score_text(bl_median(totals, count)).text,
                 score_text(cohort_max_total(cohort)).text);
    text_add(page, " Exercises counted: %s.</p>\n", list);
    if (*cohort->selection_doubt)
        page_add(page, "<p class=\"bad\">These may not be the exercises that you set: ",
                 cohort->selection_doubt, ". Name them with --ex.</p>\n");
    text_add(page, "<nav><a href=\"#questions\">Questions</a> <a href=\"#exercises\">Exercises</a> "
                   "<a href=\"#attention\">Attention</a> <a href=\"#copies\">Copies</a> "
                   "<a href=\"#marks\">Marks</a></nav>\n");
    free(list);
    free(totals);
}

static void add_questions(const struct cohort *cohort, struct text *page)
{
    size_t count;
    const struct question **questions = questions_list(cohort, &count);
    struct text items = {0};
    for (size_t i = 0; i < count; i++) {
        char *line = questions_line(questions[i]);
        page_add(&items, "<li>", line, ".");
        for (size_t k = 0; k < questions[i]->file_count; k++) {
            const char *name = questions[i]->files[k].name;
            page_add(&items, " <a class=\"faint\" download href=\"", name, "\">");
            page_add(&items, "", names_last_part(name) + QUESTIONS_DIGEST_DIGITS + 1, "</a>");
        }
        text_add(&items, "\n");
        free(line);
    }
    free(questions);
    text_add(page, "<h2 id=\"questions\">Open questions</h2>\n");
    if (count > 0)
        text_add(page,
                 "<p>Answer in a copy of <a href=\"questions.csv\">questions.csv</a>, and grade "
                 "again with <code>--decisions</code>.</p>\n");
    overview_add_list(&items, "ol", page);
    for (size_t i = 0; i < cohort->stray_count; i++)
        page_add(&items, "<li>", cohort->strays[i], "\n");
    if (cohort->stray_count == 0)
        return;
    text_add(page, "<h2>Passed over</h2>\n");
    overview_add_list(&items, "ul", page);
}

static void add_charts(const struct class_statistics *statistics, struct text *page)
{
    size_t count;
    double *totals = totals_of(statistics->cohort, &count),
           most = cohort_max_total(statistics->cohort);
    text_add(page, "<h2>Totals and mistakes</h2>\n<div class=\"plots\">");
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
    struct text items = {0};
    for (size_t i = 0, shown = 0; i < statistics->tally_count && shown < 2 * TALLIES_SHOWN; i++) {
        const struct tally *tally = &statistics->tallies[i];
        if (!*tally->mistake)
            continue;
        text_add(&items, "<li>%s in exercise %d, ", units_of(tally->count, "student").text,
                 tally->exercise->number);
        page_add(&items, "", tally->check, ": ");
        page_add(&items, "<b>", tally->mistake, "</b>. ");
        page_add(&items, "<span class=\"faint\">One was told: ", tally->example, "</span>\n");
        shown++;
    }
    text_add(page, "<h2>The commonest mistakes</h2>\n");
    overview_add_list(&items, "ol", page);
}

bool results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error)
{
    struct class_statistics statistics;
    bool ok = statistics_gather(&statistics, out, cohort, error);
    page_begin_with(page, "The class's results", style, script);
    add_summary(cohort, page);
    add_questions(cohort, page);
    overview_add_exercises(&statistics, page);
    overview_add_attention(&statistics, page);
    add_charts(&statistics, page);
    add_mistakes(&statistics, page);
    overview_add_contests(&statistics, page);
    overview_add_copies(&statistics, page);
    overview_add_marks(&statistics, page);
    overview_add_samples(&statistics, page);
    page_add(page, "<p class=\"faint\">benchlings ", cohort->grader, ", ");
    page_add(page, "", cohort->compiler, "");
    text_add(page, ", seed %" PRIu64 ".</p>\n", cohort->seed);
    statistics_free(&statistics);
    return ok;
}
