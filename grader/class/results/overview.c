/* index.html: the class at a glance, for the instructor alone. What must be acted on comes first.
 * Each report is read once, and only the little that the page needs of it is kept. */
#include "grader/base/embed.h"
#include "grader/base/plot/page.h"
#include "grader/class/copies/copies.h"
#include "grader/class/results/results.h"
#include "grader/engine/grade.h"
#include "harness/statistics/summary.h"

EMBED(overview_style, "grader/class/results/overview.css");
EMBED(overview_script, "grader/class/results/overview.js");
EMBED(overview_template, "grader/class/results/overview.html");

enum {
    TALLIES_SHOWN = 12,
    COPIERS_SHOWN = 8,
    EXERCISES_NAMED = 3,
    STRIP_WIDTH = 150, /* as the template has them */
    STRIP_HEIGHT = 30,
};

/* A student, with a figure to be put in order by. */
struct ranked {
    const struct student *student;
    double figure;
};

/* How often one check was failed, or one mistake made on it. */
struct tally {
    const char *check, *mistake; /* mistake is "" for the check as a whole */
    const char *example;         /* the first such message */
    size_t count;
};

struct overview {
    const struct marking *marking;
    const struct cohort *cohort;
    cJSON *data;
    struct list tallies;
    GHashTable *tallies_by_name;
    GHashTable *copy_keys; /* by report, from the last run too, as they are slow to work out */
};

static int lowest_first(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    return (a->figure > b->figure) - (a->figure < b->figure);
}

static int commonest_first(const void *left, const void *right)
{
    return (int)((const struct tally *)right)->count - (int)((const struct tally *)left)->count;
}

static cJSON *add_student(cJSON *object, const char *list, const struct student *student)
{
    return SET(template_item(object, list), "slug", student->slug, "label", student_label(student));
}

static void count_failure(struct overview *overview, int exercise, const struct report_check *check,
                          const char *mistake)
{
    const char *name = keepf("%d %s", exercise, check->id), *key = keep_join(name, ":", mistake);
    struct tally *tally =
        index_once(&overview->tallies_by_name, key, sizeof *tally, &overview->tallies);
    if (tally->count == 0)
        *tally = (struct tally){name, keepf("%s", mistake), keepf("%s", check->message), 0};
    tally->count++;
}

/* Up is slower. The line is the true cost, and the top is five times that. */
static const char *dots_of(const struct report_plot *plot)
{
    struct text path = {0};
    for (size_t i = 0; i < plot->count; i++) {
        double height = fmax(0, fmin(1, plot->measured_ns[i] / plot->true_ns / 5));
        double x = ((double)i + 0.5) * STRIP_WIDTH / (double)plot->count;
        text_add(&path, "M%.0f %.0fh0", x, 2 + STRIP_HEIGHT * (1 - height));
    }
    return keep_text(&path);
}

static bool set_copy_key(struct overview *overview, const struct student *student,
                         struct work *work)
{
    const char *known = list_first(index_find(overview->copy_keys, work->report_key));
    const char *path = store_path(overview->marking, store_source_name(student->slug, work));
    SCOPED_TEXT source = {0};
    bool ok = known || file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, overview->marking->error);
    work->copy_key = known ? known : copies_key(work->column->exercise, text_string(&source));
    return ok;
}

/* An untouched starter's mistakes are the kit's, so they are left out. */
static bool read_report(struct overview *overview, const struct student *student, struct work *work,
                        cJSON *exercise, struct list *ranks)
{
    if (work->state != WORK_GRADED || work->is_starter)
        return true;
    struct report report;
    bool ok =
        store_load_report(overview->marking, work->report_key, &report, overview->marking->error);
    work->status = report.status;
    if (report.contest.ranked)
        list_add(ranks, KEEP(struct ranked, student, report.contest.score_percent));
    if (report.plot.count > 0)
        SET(add_student(exercise, "strips", student), "dots", dots_of(&report.plot));
    for (size_t i = 0; report.status != REPORT_COMPILE_ERROR && i < report.check_count; i++) {
        const struct report_check *check = &report.checks[i];
        if (report_needs_mending(check))
            count_failure(overview, report.exercise, check, "");
        if (report_needs_mending(check) && *check->mistake)
            count_failure(overview, report.exercise, check, check->mistake);
    }
    report_free(&report);
    return ok && set_copy_key(overview, student, work);
}

/* A team's members share one hand-in, which makes no copy. */
static void add_copies(struct overview *overview, const struct column *column, struct list same,
                       const char *solution)
{
    const struct student *first = list_first(same);
    const char *key = student_work(first, column->number)->copy_key;
    bool is_one_handin = true, is_solution = strcmp(key, solution) == 0;
    FOR_EACH(const struct student, other, same)
        is_one_handin &= other == first ||
                         (*first->shared_as && strcmp(other->shared_as, first->shared_as) == 0);
    if (strcmp(key, COPIES_NO_KEY) == 0 || (is_one_handin && !is_solution))
        return;
    cJSON *item =
        SET(template_item(overview->data, "copies"), "name", keepf("ex%02d", column->number));
    SET(item, "many", same.count > COPIERS_SHOWN ? keepf("%zu students", same.count) : "");
    cJSON_AddBoolToObject(item, "is_solution", is_solution);
    FOR_EACH(const struct student, other, same)
        SET(add_student(item, "copiers", other), "gap", other == first ? "" : "; ");
}

static bool add_exercise(struct overview *overview, const struct column *column)
{
    cJSON *item = SET(template_item(overview->data, "exercises"), "title", column->exercise->title);
    struct list ranks = {0}, alike = {0};
    GHashTable *by_key = NULL;
    size_t counts[6] = {0}; /* as the table's headings have them */
    double sum = 0;
    FOR_EACH(const struct student, student, overview->cohort->students) {
        struct work *work = student_work(student, column->number);
        if (!read_report(overview, student, work, item, &ranks))
            return false;
        bool tried = !isnan(work->score) && !work->is_starter;
        bool counted[] = {tried,
                          work->score >= SYLLABUS_FULL_MARKS,
                          work->status == REPORT_COMPILE_ERROR,
                          work->is_starter,
                          strcmp(results_score_word(work), "missing") == 0,
                          work_is_pending(work)};
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            counts[i] += counted[i];
        sum += tried ? work->score : 0;
        if (*work->copy_key)
            list_add(index_once(&by_key, work->copy_key, sizeof(struct list), &alike), student);
    }
    SET(item, "number", keepf("%d", column->number), "name", keepf("ex%02d", column->number));
    SET(item, "mean", score_text(counts[0] ? round(sum / (double)counts[0] * 10) / 10 : NAN));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        SET(template_item(item, "counts"), "count", keepf("%zu", counts[i]));
    list_sort(ranks, lowest_first);
    for (size_t i = 0, place = 0; i < ranks.count; i++) {
        const struct ranked *entry = ranks.items[i];
        place = i > 0 && lowest_first(entry, ranks.items[i - 1]) == 0 ? place : i + 1;
        SET(add_student(item, "ranks", entry->student), "place", keepf("%zu", place), "score",
            keepf("%.4f", entry->figure));
    }
    const char *solution =
        copies_key(column->exercise, handin_kit_files(column->exercise)->solution);
    FOR_EACH(const struct list, same, alike)
        add_copies(overview, column, *same, solution);
    return true;
}

/* "" if nothing is amiss. */
static const char *trouble_with(const struct work *work)
{
    static const char *const endings[REPORT_GRADER_ERROR + 1] = {
        [REPORT_COMPILE_ERROR] = "did not compile",
        [REPORT_CRASHED] = "crashed",
        [REPORT_TIMED_OUT] = "ran out of time",
        [REPORT_LIMIT_EXCEEDED] = "passed a limit",
        [REPORT_FORBIDDEN_CALL] = "made a forbidden call"};
    if (work->decided.excused || work->score >= SYLLABUS_FULL_MARKS / 2.0)
        return "";
    if (isnan(work->score) || work->is_starter)
        return work->is_starter ? "untouched" : results_score_word(work);
    if (endings[work->status])
        return endings[work->status];
    return work->adds_nothing ? "no better than the starter" : "under half";
}

/* Such as "has 20% of the points; ex03, ex07 did not compile; 12 exercises missing". */
static const char *reasons_for(const struct student *student, double share)
{
    const char *reasons = keepf("has %.0f%% of the points", floor(100 * share));
    struct list kinds = {0};
    GHashTable *by_trouble = NULL;
    FOR_EACH(const struct work, work, student->works)
        if (*trouble_with(work))
            list_add(index_once(&by_trouble, trouble_with(work), sizeof(struct list), &kinds),
                     work);
    FOR_EACH(const struct list, works, kinds) {
        const char *names = "";
        FOR_EACH(const struct work, work, *works)
            names = keep_join(names, ", ", keepf("ex%02d", work->number));
        names = works->count > EXERCISES_NAMED ? keepf("%zu exercises", works->count) : names;
        reasons = keepf("%s; %s %s", reasons, names, trouble_with(list_first(*works)));
    }
    FOR_EACH(const struct step, step, student->steps)
        reasons = keep_join(reasons, "; ", step->points < 0 ? step->label : "");
    return student->handed_in ? reasons : "handed in nothing";
}

/* A hand-in that is nobody's needs none, and nor does a student whose total may yet come. */
static void add_attention(const struct overview *overview)
{
    const struct cohort *cohort = overview->cohort;
    struct list low = {0};
    FOR_EACH(const struct student, student, cohort->students) {
        bool is_known = !student_is_held(student) && (student->on_roster || !cohort->has_roster);
        FOR_EACH(const struct work, work, student->works)
            is_known &= !work_is_pending(work) || !isnan(student->total);
        double share = isnan(student->total) ? 0 : student->total / cohort->max_total;
        if (share < 0.5 && is_known && !student->decided.excused)
            list_add(&low, KEEP(struct ranked, student, share));
    }
    list_sort(low, lowest_first);
    FOR_EACH(const struct ranked, entry, low)
        SET(add_student(overview->data, "attention", entry->student), "reasons",
            reasons_for(entry->student, entry->figure));
}

static void add_row(cJSON *data, const struct student *student)
{
    const char *sections = "", *group = *student->shared_as ? student->shared_as : student->group;
    const char *total = student->decided.excused ? "excused" : score_text(student->total);
    FOR_EACH(const char, section, sections_in(student->section))
        sections = keep_join(sections, "\n", section);
    cJSON *row = SET(add_student(data, "rows", student), "plain", words_folded(student->name));
    SET(row, "section", student->section, "sections", sections, "group", group);
    SET(row, "total", keep_join(total, " ", student_is_held(student) ? "?" : ""), "late",
        lateness_names[student->late]);
    FOR_EACH(const struct work, work, student->works) {
        cJSON *cell = SET(template_item(row, "cells"), "word", results_score_word(work));
        if (work->status > REPORT_FAILED)
            SET(cell, "ending", keepf("ex%02d %s", work->number, report_status_name(work->status)));
        cJSON_AddBoolToObject(cell, "faint", isnan(work->score) || work->dropped);
    }
    if (student->needs_a_look && !student_is_held(student))
        SET(template_item(data, "passed_over"), "line",
            keep_join(student_label(student), ": ", student->remarks));
}

static void add_charts(struct overview *overview, double *totals, size_t count)
{
    /* A bonus may lift a total above full marks. */
    struct plot_axis range = {.label = "total", .max = overview->cohort->max_total};
    struct plot_axis students = {.label = "students", .from_zero = true};
    for (size_t i = 0; i < count; i++)
        range.max = fmax(range.max, totals[i]);
    struct plot *plot = plot_new("Totals", range, students);
    struct text charts = {0};
    plot_histogram(plot, NULL, totals, count, 20);
    page_add_plot(&charts, plot);
    plot = overview->tallies.count > 0
               ? plot_new("The checks failed most", students, (struct plot_axis){0})
               : NULL;
    size_t bars = 0, mistakes = 0;
    list_sort(overview->tallies, commonest_first);
    FOR_EACH(const struct tally, tally, overview->tallies) {
        if (!*tally->mistake && bars++ < TALLIES_SHOWN)
            plot_bar(plot, tally->check, NULL, (double)tally->count);
        if (*tally->mistake && mistakes++ < 2 * TALLIES_SHOWN)
            SET(template_item(overview->data, "mistakes"), "count",
                units_of(tally->count, "student").text, "check", tally->check, "mistake",
                tally->mistake, "example", tally->example);
    }
    if (plot)
        page_add_plot(&charts, plot);
    SET(overview->data, "charts", keep_text(&charts));
}

static void add_students(struct overview *overview)
{
    const struct cohort *cohort = overview->cohort;
    cJSON *data = overview->data;
    double *totals = keep_new(cohort->students.count, sizeof *totals);
    size_t count = 0, handed_in = 0, held = 0;
    const char *a_section = "", *a_group = "";
    FOR_EACH(const struct student, student, cohort->students) {
        add_row(data, student);
        if (!isnan(student->total))
            totals[count++] = student->total;
        handed_in += student->handed_in;
        held += student_is_held(student);
        a_section = *student->section ? student->section : a_section;
        a_group = *student->group ? student->group : a_group;
    }
    add_charts(overview, totals, count);
    SET(data, "has_sections", a_section, "has_groups", a_group, "held", keepf("%zu", held));
    SET(data, "students", units_of(cohort->students.count, "student").text, "handed_in",
        keepf("%zu", handed_in));
    SET(data, "with_total", keepf("%zu", count), "median",
        count ? score_text(bl_median(totals, count)) : "");
}

bool results_save_overview(const struct marking *marking)
{
    const struct cohort *cohort = &marking->cohort;
    const struct cohort *before = marking->before ? marking->before : cohort;
    cJSON *data = SET(cJSON_CreateObject(), "grader", cohort->grader, "compiler", cohort->compiler);
    struct overview overview = {marking, cohort, .data = data};
    bool ok = true;
    SET(data, "seed", keepf("%" PRIu64, cohort->seed), "ranking_seed",
        keepf("%" PRIu64, cohort->ranking_seed));
    SET(data, "max_total", score_text(cohort->max_total), "list", cohort_exercise_list(cohort),
        "selection_doubt", cohort->selection_doubt);
    FOR_EACH(const struct student, student, before->students)
        FOR_EACH(const struct work, work, student->works)
            index_add(&overview.copy_keys, *work->copy_key ? work->report_key : "", work->copy_key);
    FOR_EACH(const struct column, column, cohort->columns)
        ok = ok && add_exercise(&overview, column);
    FOR_EACH(const struct question, question, questions_list(cohort)) {
        cJSON *item = SET(template_item(data, "questions"), "line", question_line(question));
        FOR_EACH(const char, path, question->files)
            SET(template_item(item, "files"), "path", path, "name",
                words_match("(?:.*/\\w{8}-)?(.*)", path)[1]);
    }
    FOR_EACH(const char, line, cohort->passed_over)
        SET(template_item(data, "passed_over"), "line", line);
    add_students(&overview);
    add_attention(&overview);
    SCOPED_TEXT page = {0};
    page_begin_with(&page, "The class's results", overview_style, overview_script);
    template_fill(overview_template, data, true, &page);
    return ok && store_write(marking, "index.html", &page);
}
