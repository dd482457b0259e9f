/* index.html: the class at a glance, for the instructor alone. What must be acted on comes first,
 * and any long list is folded after its first few items. Each report is read once, and only the
 * little that the page needs of it is kept. */
#include "grader/base/embed.h"
#include "grader/base/plot/page.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/class/copies/copies.h"
#include "grader/class/results/results.h"
#include "harness/statistics/summary.h"

#include <inttypes.h>
#include <math.h>

EMBED(overview_style, "grader/class/results/overview.css");
EMBED(overview_script, "grader/class/results/overview.js");

enum {
    TALLIES_SHOWN = 12,
    ITEMS_SHOWN = 6,
    COPIERS_SHOWN = 8,
    EXERCISES_NAMED = 3,
    STRIP_WIDTH = 150,
    STRIP_HEIGHT = 30,
};

/* What is kept of one report. All 0 where there is none. */
struct outcome {
    enum report_status status;
    struct report_contest contest;
    const char *strip; /* its samples, as SVG */
};

/* A student with the outcome of each exercise, and a figure to be put in order by. */
struct row {
    const struct student *student;
    struct outcome *outcomes;
    double figure;
};

/* How often one check was failed, or one mistake made on it. */
struct tally {
    int exercise;
    const char *check, *mistake; /* mistake is "" for the check as a whole */
    const char *example;         /* the first such message */
    size_t count;
};

struct overview {
    const struct cohort *cohort;
    struct list rows, tallies;
    struct index tallies_by_name;
    struct text *page;
};

static void count_failure(struct overview *overview, int exercise, const struct report_check *check,
                          const char *mistake)
{
    const char *key = keep_format("%d %s %s", exercise, check->id, mistake);
    struct tally *tally = list_first(index_find(overview->tallies_by_name, key));
    if (!tally) {
        tally = keep_new(1, sizeof *tally);
        *tally = (struct tally){exercise, keep_format("%s", check->id), keep_format("%s", mistake),
                                keep_format("%s", check->message), 0};
        index_add(&overview->tallies_by_name, key, tally);
        list_add(&overview->tallies, tally);
    }
    tally->count++;
}

/* Up is slower. The line is the true cost, and the top is five times that. */
static const char *strip_of(const struct report_plot *plot)
{
    struct text svg = {0};
    text_add(
        &svg,
        "<svg width=\"%d\" height=\"%d\" role=\"img\" aria-label=\"%zu samples\" fill=\"none\" "
        "stroke=\"currentColor\"><path d=\"M0 %dh%d\" opacity=\".4\"/><path stroke-width=\"3\" "
        "stroke-linecap=\"round\" d=\"",
        STRIP_WIDTH, STRIP_HEIGHT + 4, plot->count, 2 + STRIP_HEIGHT * 4 / 5, STRIP_WIDTH);
    for (size_t i = 0; i < plot->count; i++) {
        double height = fmax(0, fmin(1, plot->measured_ns[i] / plot->true_ns / 5));
        text_add(&svg, "M%.0f %.0fh0", ((double)i + 0.5) * STRIP_WIDTH / (double)plot->count,
                 2 + STRIP_HEIGHT * (1 - height));
    }
    text_add(&svg, "\"/></svg>");
    return keep_text(&svg);
}

/* An untouched starter's mistakes are the kit's, so they are left out. */
static bool read_outcome(struct overview *overview, const char *out, const struct work *work,
                         struct outcome *outcome, struct error *error)
{
    if (work->state != WORK_GRADED || work->is_starter)
        return true;
    struct report report;
    bool ok = store_load_report(out, &work->report_key, &report, error);
    *outcome = (struct outcome){report.status, report.contest,
                                report.plot.count > 0 ? strip_of(&report.plot) : NULL};
    for (size_t i = 0; report.status != REPORT_COMPILE_ERROR && i < report.check_count; i++) {
        const struct report_check *check = &report.checks[i];
        if (report_needs_mending(check))
            count_failure(overview, report.exercise, check, "");
        if (report_needs_mending(check) && *check->mistake)
            count_failure(overview, report.exercise, check, check->mistake);
    }
    report_free(&report);
    return ok;
}

static const char *html(const char *string)
{
    struct text text = {0};
    text_add_html(&text, string);
    return keep_text(&text);
}

static const char *link_to(const struct student *student)
{
    return keep_format("<a href=\"feedback/%s.html\">%s</a>", html(student->slug),
                       html(student_label(student)));
}

/* Each item is HTML that starts with its <li>. tag is "ol" or "ul". */
static void add_list(struct text *page, struct list items, const char *tag)
{
    text_add(page, items.count > 0 ? "<%s>\n" : "<p>None.</p>\n", tag);
    for (size_t i = 0; i < items.count; i++) {
        if (i == ITEMS_SHOWN)
            text_add(page, "</%s><details><summary>%zu more</summary><%s start=\"%zu\">\n", tag,
                     items.count - i, tag, i + 1);
        text_add(page, "%s\n", (const char *)items.items[i]);
    }
    if (items.count > 0)
        text_add(page, "</%s>%s\n", tag, items.count > ITEMS_SHOWN ? "</details>" : "");
}

static double *totals_of(const struct cohort *cohort, size_t *count)
{
    double *totals = keep_new(cohort->students.count, sizeof *totals);
    *count = 0;
    FOR_EACH(const struct student, student, cohort->students)
        if (!isnan(student->total))
            totals[(*count)++] = student->total;
    return totals;
}

static void add_summary(const struct cohort *cohort, struct text *page)
{
    size_t count, handed_in = 0, held = 0;
    double *totals = totals_of(cohort, &count);
    FOR_EACH(const struct student, student, cohort->students) {
        handed_in += student->handed_in;
        held += student_is_held(student);
    }
    text_add(page, "<p>%s: %zu handed in, %zu with a total, and %zu waiting for an answer.",
             units_of(cohort->students.count, "student").text, handed_in, count, held);
    if (count > 0)
        text_add(page, " The median is %s of %s.", score_text(bl_median(totals, count)).text,
                 score_text(cohort_max_total(cohort)).text);
    text_add(page, " Exercises counted: %s.</p>\n", cohort_exercise_list(&cohort->selection));
    if (*cohort->selection_doubt)
        page_add(page, "<p class=\"bad\">These may not be the exercises that you set, as ",
                 cohort->selection_doubt, ". Name them with --ex.</p>\n");
    text_add(page, "<nav><a href=\"#questions\">Questions</a> <a href=\"#exercises\">Exercises</a> "
                   "<a href=\"#attention\">Attention</a> <a href=\"#copies\">Copies</a> "
                   "<a href=\"#marks\">Marks</a></nav>\n");
}

static void add_questions(const struct cohort *cohort, struct text *page)
{
    struct list items = {0}, passed_over = {0};
    FOR_EACH(const struct question, question, questions_list(cohort)) {
        const char *item = keep_format("<li>%s.", html(questions_line(question)));
        FOR_EACH(const struct file_copy, copy, question->files)
            item = keep_format("%s <a class=\"faint\" download href=\"%s\">%s</a>", item,
                               html(copy->name),
                               html(names_last_part(copy->name) + QUESTIONS_DIGEST_DIGITS + 1));
        list_add(&items, item);
    }
    text_add(page, "<h2 id=\"questions\">Open questions</h2>\n");
    if (items.count > 0)
        text_add(page, "<p>Answer in a copy of <a href=\"questions.csv\">questions.csv</a>, and "
                       "grade again with <code>--decisions</code>.</p>\n");
    add_list(page, items, "ol");
    FOR_EACH(const char, sentence, cohort->passed_over)
        list_add(&passed_over, keep_format("<li>%s", html(sentence)));
    FOR_EACH(const struct student, student, cohort->students)
        if (student->needs_a_look && !student_is_held(student))
            list_add(&passed_over,
                     keep_format("<li>%s: %s", link_to(student), html(student->remarks)));
    if (passed_over.count > 0) {
        text_add(page, "<h2>Passed over</h2>\n");
        add_list(page, passed_over, "ul");
    }
}

static bool is_missing(const struct work *work)
{
    return work->state == WORK_MISSING && isnan(work->score) && !work->decided.excused;
}

static void add_exercise_row(const struct overview *overview, size_t column)
{
    const struct exercise *exercise = overview->cohort->selection.exercises[column];
    size_t tried = 0, full = 0, not_compiling = 0, starters = 0, missing = 0, waiting = 0;
    double sum = 0;
    FOR_EACH(const struct row, row, overview->rows) {
        const struct work *work = &row->student->works[column];
        if (!isnan(work->score) && !work->is_starter) {
            tried++;
            sum += work->score;
        }
        full += work->score >= SYLLABUS_FULL_MARKS;
        not_compiling += row->outcomes[column].status == REPORT_COMPILE_ERROR;
        starters += work->is_starter;
        missing += is_missing(work);
        waiting += work_is_pending(work);
    }
    text_add(overview->page, "<tr><td>%d. %s<td>%s<td>%zu<td>%zu<td>%zu<td>%zu<td>%zu<td>%zu\n",
             exercise->number, html(exercise->title),
             score_text(tried ? round(sum / (double)tried * 10) / 10 : NAN).text, tried, full,
             not_compiling, starters, missing, waiting);
}

static void add_exercises(const struct overview *overview)
{
    text_add(overview->page,
             "<h2 id=\"exercises\">Exercises</h2>\n<p>The mean is over those who tried. Choose a "
             "heading to sort by it.</p>\n<div class=\"sheet\" tabindex=\"0\"><table>\n"
             "<thead><tr><th>Exercise<th>Mean<th>Tried<th>Full marks<th>Not compiling<th>Untouched"
             "<th>Missing<th>Waiting</thead>\n<tbody>\n");
    for (size_t k = 0; k < overview->cohort->selection.count; k++)
        add_exercise_row(overview, k);
    text_add(overview->page, "</tbody></table></div>\n");
}

/* "" if nothing is amiss. */
static const char *trouble_with(const struct work *work, enum report_status status)
{
    static const char *const endings[REPORT_GRADER_ERROR + 1] = {
        [REPORT_COMPILE_ERROR] = "did not compile",
        [REPORT_CRASHED] = "crashed",
        [REPORT_TIMED_OUT] = "ran out of time",
        [REPORT_LIMIT_EXCEEDED] = "passed a limit",
        [REPORT_FORBIDDEN_CALL] = "made a forbidden call",
    };
    if (decided_is_final(&work->decided))
        return work->decided.mark < 50 ? "marked low by a decision" : "";
    if (work->state == WORK_MISSING)
        return "missing";
    if (work->is_starter)
        return "untouched";
    if (endings[status])
        return endings[status];
    if (work->adds_nothing)
        return "no better than the starter";
    return work->score < 50 ? "under half" : "";
}

/* Such as "; ex03, ex07 did not compile; 12 exercises missing; Late, 20% off". */
static const char *reasons_for(const struct cohort *cohort, const struct row *row)
{
    struct list troubles = {0};
    struct index exercises = {0};
    const char *reasons = "";
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const char *trouble = trouble_with(&row->student->works[k], row->outcomes[k].status);
        if (*trouble)
            list_add_once(&troubles, trouble);
        index_add(&exercises, trouble, cohort->selection.exercises[k]);
    }
    FOR_EACH(const char, trouble, troubles) {
        struct list those = index_find(exercises, trouble);
        const char *names = "";
        FOR_EACH(const struct exercise, exercise, those)
            names = keep_join(names, ", ", keep_format("ex%02d", exercise->number));
        reasons = keep_format("%s; %s %s", reasons,
                              those.count > EXERCISES_NAMED ? units_of(those.count, "exercise").text
                                                            : names,
                              trouble);
    }
    FOR_EACH(const struct step, step, row->student->steps)
        if (step->points < 0)
            reasons = keep_format("%s; %s", reasons, step->label);
    return reasons;
}

/* The share of the points that they have, or would have if all that waits earned full marks. */
static double share_of(const struct cohort *cohort, const struct student *student)
{
    double points = 0;
    for (size_t k = 0; k < cohort->selection.count; k++)
        points += work_is_pending(&student->works[k]) ? cohort->weights[k] * SYLLABUS_FULL_MARKS
                                                      : student_points(cohort, student, k);
    return (isnan(student->total) ? points : student->total) / cohort_max_total(cohort);
}

static int lowest_first(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    return (a->figure > b->figure) - (a->figure < b->figure);
}

static void add_attention(const struct overview *overview)
{
    const struct cohort *cohort = overview->cohort;
    struct list rows = {0}, items = {0};
    FOR_EACH(struct row, row, overview->rows) {
        const struct student *student = row->student;
        row->figure = share_of(cohort, student);
        bool is_known = !student_is_held(student) && (student->on_roster || !cohort->has_roster);
        if (row->figure < 0.5 && is_known && !student->decided.excused)
            list_add(&rows, row);
    }
    list_sort(rows, lowest_first);
    FOR_EACH(const struct row, row, rows)
        list_add(&items,
                 row->student->handed_in
                     ? keep_format("<li>%s has %.0f%% of the points%s.", link_to(row->student),
                                   floor(100 * row->figure), html(reasons_for(cohort, row)))
                     : keep_format("<li>%s handed in nothing.", link_to(row->student)));
    text_add(overview->page,
             "<h2 id=\"attention\">Who needs attention</h2>\n<p class=\"faint\">Those with under "
             "half the points, the fewest first. Whoever waits for an answer is left out.</p>\n");
    add_list(overview->page, items, "ol");
}

static int commonest_first(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->exercise - b->exercise;
}

static void add_totals_and_mistakes(const struct overview *overview)
{
    struct text *page = overview->page;
    size_t count, bars = 0;
    double *totals = totals_of(overview->cohort, &count), most = cohort_max_total(overview->cohort);
    /* A bonus may lift a total above full marks. */
    for (size_t i = 0; i < count; i++)
        most = fmax(most, totals[i]);
    text_add(page, "<h2>Totals and mistakes</h2>\n<div class=\"plots\">");
    struct plot *plot =
        plot_new("Totals", (struct plot_axis){.label = "total", .min = 0, .max = most},
                 (struct plot_axis){.label = "students"});
    plot_histogram(plot, NULL, totals, count, 20);
    page_add_plot(page, plot);
    plot =
        plot_new("The checks failed most",
                 (struct plot_axis){.label = "students", .from_zero = true}, (struct plot_axis){0});
    struct list items = {0};
    list_sort(overview->tallies, commonest_first);
    FOR_EACH(const struct tally, tally, overview->tallies) {
        if (!*tally->mistake && bars++ < TALLIES_SHOWN)
            plot_bar(plot, keep_format("%d %s", tally->exercise, tally->check), NULL,
                     (double)tally->count);
        if (*tally->mistake && items.count < 2 * TALLIES_SHOWN)
            list_add(&items,
                     keep_format("<li>%s in exercise %d, %s: <b>%s</b>. <span "
                                 "class=\"faint\">One was told: %s</span>",
                                 units_of(tally->count, "student").text, tally->exercise,
                                 html(tally->check), html(tally->mistake), html(tally->example)));
    }
    if (bars > 0)
        plot_write_svg(plot, page);
    plot_free(plot);
    text_add(page, "</div>\n<h2>The commonest mistakes</h2>\n");
    add_list(page, items, "ol");
}

static void add_contest(const struct overview *overview, size_t column)
{
    struct list rows = {0}, items = {0};
    FOR_EACH(struct row, row, overview->rows) {
        row->figure = row->outcomes[column].contest.score_percent;
        if (row->outcomes[column].contest.ranked)
            list_add(&rows, row);
    }
    if (rows.count == 0)
        return;
    list_sort(rows, lowest_first);
    size_t place = 0;
    double figure = -1;
    FOR_EACH(const struct row, row, rows) {
        place = row->figure == figure ? place : items.count + 1;
        figure = row->figure;
        list_add(&items,
                 keep_format("<li value=\"%zu\">%s: %.4f%%", place, link_to(row->student), figure));
    }
    text_add(overview->page,
             "<h2>The contest</h2>\n<p class=\"faint\">The interval score in exercise %d, on the "
             "seed %" PRIu64 ". Lower is better. Keep the seed private.</p>\n",
             overview->cohort->selection.exercises[column]->number, overview->cohort->ranking_seed);
    add_list(overview->page, items, "ol");
}

static void list_copies(const struct cohort *cohort, size_t column, struct list *items)
{
    const struct exercise *exercise = cohort->selection.exercises[column];
    const char *solution = copies_key(exercise, handin_kit_files(exercise)->solution);
    struct index by_key = {0};
    FOR_EACH(const struct student, student, cohort->students)
        if (student->works[column].copy_key)
            index_add(&by_key, student->works[column].copy_key, student);
    FOR_EACH(const struct student, first, cohort->students) {
        const char *key = first->works[column].copy_key;
        struct list same = index_find(by_key, key ? key : "");
        if (list_first(same) != first)
            continue;
        /* A team's members share one hand-in, which makes no copy. */
        bool is_solution = strcmp(key, solution) == 0, is_one_handin = true;
        struct text links = {0};
        FOR_EACH(const struct student, other, same) {
            is_one_handin &= other == first ||
                             (*first->shared_as && strcmp(other->shared_as, first->shared_as) == 0);
            text_add(&links, "%s%s", links.length ? "; " : "", link_to(other));
        }
        const char *what = keep_format("ex%02d%s", exercise->number,
                                       is_solution ? ", the same as the kit's solution" : "");
        if (same.count > COPIERS_SHOWN && (is_solution || !is_one_handin))
            list_add(items,
                     keep_format("<li><details><summary>%s: %zu students</summary>%s</details>",
                                 what, same.count, links.data));
        else if (is_solution || !is_one_handin)
            list_add(items, keep_format("<li>%s: %s", what, links.data));
        text_free(&links);
    }
}

static void add_copies(const struct cohort *cohort, struct text *page)
{
    struct list items = {0};
    for (size_t k = 0; k < cohort->selection.count; k++)
        list_copies(cohort, k, &items);
    text_add(
        page,
        "<h2 id=\"copies\">Copies</h2>\n<p class=\"faint\">Sources that are identical but for "
        "comments, layout, names and the order of functions. No mark is changed for it.</p>\n");
    add_list(page, items, "ul");
}

static void add_marks_row(const struct overview *overview, const struct row *row, bool has_sections,
                          bool has_groups)
{
    const struct student *student = row->student;
    const char *sections = "", *group = *student->shared_as ? student->shared_as : student->group;
    struct text *page = overview->page;
    FOR_EACH(const char, section, cohort_sections_in(student->section))
        sections = keep_join(sections, "\n", section);
    text_add(page,
             "\n<tr data-name=\"%s\" data-section=\"%s\" data-group=\"%s\"><td>%s<td>%s%s<td>%s",
             html(words_folded(student->name)), html(sections), html(group), link_to(student),
             student->decided.excused ? "excused" : score_text(student->total).text,
             student_is_held(student) ? " ?" : "", lateness_name(student->late));
    if (has_sections)
        page_add(page, "<td data-words>", student->section, "");
    if (has_groups)
        page_add(page, "<td data-words>", group, "");
    for (size_t k = 0; k < overview->cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        if (row->outcomes[k].status > REPORT_FAILED)
            text_add(page, "<td class=\"bad\" title=\"ex%02d %s\">",
                     overview->cohort->selection.exercises[k]->number,
                     report_status_name(row->outcomes[k].status));
        else
            text_add(page, isnan(work->score) || work->dropped ? "<td class=\"faint\">" : "<td>");
        text_add(page, "%s", is_missing(work) ? "–" : results_score_word(work).text);
    }
}

static void add_marks(const struct overview *overview)
{
    const struct cohort *cohort = overview->cohort;
    bool has_sections = false, has_groups = false;
    FOR_EACH(const struct student, student, cohort->students) {
        has_sections |= *student->section != '\0';
        has_groups |= *student->group != '\0';
    }
    text_add(
        overview->page,
        "<h2 id=\"marks\">Marks</h2>\n<p class=\"filters\"><input type=\"search\" "
        "autocomplete=\"off\" aria-label=\"Name or id\" placeholder=\"Find a name or an id\">\n"
        "<select name=\"section\" autocomplete=\"off\" aria-label=\"Section\"><option "
        "value=\"\">All sections</select>\n"
        "<select name=\"group\" autocomplete=\"off\" aria-label=\"Group\"><option value=\"\">All "
        "groups</select>\n"
        "<output></output></p>\n"
        "<p class=\"faint\">A dash is missing work. Red did not compile or did not finish. A "
        "total with ? waits for an answer.</p>\n<div class=\"sheet marks\" tabindex=\"0\"><table>\n"
        "<thead><tr><th>Student<th>Total<th>Late%s%s",
        has_sections ? "<th>Section" : "", has_groups ? "<th>Group" : "");
    for (size_t k = 0; k < cohort->selection.count; k++)
        text_add(overview->page, "<th>ex%02d", cohort->selection.exercises[k]->number);
    text_add(overview->page, "</thead>\n<tbody>");
    FOR_EACH(const struct row, row, overview->rows)
        add_marks_row(overview, row, has_sections, has_groups);
    text_add(overview->page, "</tbody></table></div>\n");
}

static void add_samples(const struct overview *overview)
{
    const char *opening =
        "<h2>Samples</h2>\n<p class=\"faint\">Each dot is one sample, in the order "
        "taken. The line is the true cost, and the top five times that.</p>\n";
    for (size_t k = 0; k < overview->cohort->selection.count; k++) {
        struct text strips = {0};
        FOR_EACH(const struct row, row, overview->rows)
            if (row->outcomes[k].strip)
                text_add(&strips, "<div>%s%s</div>\n", row->outcomes[k].strip,
                         link_to(row->student));
        if (strips.length > 0) {
            text_add(overview->page,
                     "%s<details><summary>Exercise %d</summary><div "
                     "class=\"strips\">\n%s</div></details>\n",
                     opening, overview->cohort->selection.exercises[k]->number, strips.data);
            opening = "";
        }
        text_free(&strips);
    }
}

bool results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error)
{
    struct overview overview = {.cohort = cohort, .page = page};
    FOR_EACH(const struct student, student, cohort->students) {
        struct row *row = keep_new(1, sizeof *row);
        row->student = student;
        row->outcomes = keep_new(cohort->selection.count, sizeof *row->outcomes);
        list_add(&overview.rows, row);
        for (size_t k = 0; k < cohort->selection.count; k++)
            if (!read_outcome(&overview, out, &student->works[k], &row->outcomes[k], error))
                return false;
    }
    page_begin_with(page, "The class's results", overview_style, overview_script);
    add_summary(cohort, page);
    add_questions(cohort, page);
    add_exercises(&overview);
    add_attention(&overview);
    add_totals_and_mistakes(&overview);
    for (size_t k = 0; k < cohort->selection.count; k++)
        add_contest(&overview, k);
    add_copies(cohort, page);
    add_marks(&overview);
    add_samples(&overview);
    text_add(page, "<p class=\"faint\">benchlings %s, %s, seed %" PRIu64 ".</p>\n",
             html(cohort->grader), html(cohort->compiler), cohort->seed);
    return true;
}
