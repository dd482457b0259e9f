/* The class page's lists that put students in an order: who needs attention, the contest, and
 * copies. */
#include "grader/base/memory.h"
#include "grader/base/plot/page.h"
#include "grader/class/copies/copies.h"
#include "grader/class/results/overview.h"
#include "grader/class/results/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXERCISES_NAMED = 3,
    COPIERS_SHOWN = 8,
};

struct ranked {
    size_t student;
    double figure;
    uint64_t fingerprint;
};

static int lowest_first(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->fingerprint != b->fingerprint)
        return a->fingerprint < b->fingerprint ? -1 : 1;
    if (a->figure != b->figure)
        return a->figure < b->figure ? -1 : 1;
    return (a->student > b->student) - (a->student < b->student);
}

/* NULL if nothing is amiss. */
static const char *trouble_with(const struct work *work, enum report_status status)
{
    static const char *const endings[REPORT_GRADER_ERROR + 1] = {
        [REPORT_COMPILE_ERROR] = "did not compile",
        [REPORT_CRASHED] = "crashed",
        [REPORT_TIMED_OUT] = "ran out of time",
        [REPORT_LIMIT_EXCEEDED] = "passed a limit",
        [REPORT_FORBIDDEN_CALL] = "made a forbidden call",
    };
    if (work->decided.excused || !isnan(work->decided.mark))
        return NULL;
    if (work->state == WORK_MISSING || work->state == WORK_FAULT)
        return work->state == WORK_MISSING ? "missing" : "met a fault of the grader's";
    return work->is_starter ? "untouched" : endings[status];
}

/* Such as "ex03, ex07 did not compile; 12 exercises missing". */
static void add_troubles(const struct class_statistics *statistics, size_t index, struct text *line)
{
    const struct cohort *cohort = statistics->cohort;
    const char *troubles[EXERCISE_NUMBER_LIMIT];
    for (size_t k = 0; k < cohort->selection.count; k++)
        troubles[k] = trouble_with(&cohort->students[index].works[k],
                                   statistics_outcome(statistics, index, k)->status);
    for (size_t first = 0; first < cohort->selection.count; first++) {
        const char *trouble = troubles[first];
        struct text names = {0};
        size_t count = 0;
        for (size_t k = first; trouble && k < cohort->selection.count; k++) {
            if (troubles[k] != trouble)
                continue;
            text_add(&names, "%sex%02d", count++ ? ", " : "",
                     cohort->selection.exercises[k]->number);
            troubles[k] = NULL;
        }
        if (trouble)
            text_add(line, "; %s %s",
                     count > EXERCISES_NAMED ? units_of(count, "exercise").text : names.data,
                     trouble);
        text_free(&names);
    }
}

/* The share of the points that they have, or would have if all that waits earned full marks. */
static double share_of(const struct cohort *cohort, const struct student *student)
{
    double points = 0;
    for (size_t k = 0; k < cohort->selection.count; k++)
        points += work_is_pending(&student->works[k]) ? cohort->weights[k] * SYLLABUS_FULL_MARKS
                                                      : wording_points(cohort, student, k);
    return (isnan(student->total) ? points : student->total) / cohort_max_total(cohort);
}

static bool needs_attention(const struct class_statistics *statistics, size_t index)
{
    const struct cohort *cohort = statistics->cohort;
    const struct student *student = &cohort->students[index];
    bool needs =
        (student->needs_a_look && !student_is_held(student)) || share_of(cohort, student) < 0.5;
    for (size_t k = 0; k < cohort->selection.count; k++)
        needs |= statistics_outcome(statistics, index, k)->status > REPORT_FAILED ||
                 student->works[k].state == WORK_FAULT;
    return needs && !student->decided.excused && (student->handed_in || !*student->waits_for);
}

static void add_reasons(const struct class_statistics *statistics, size_t index, struct text *items)
{
    const struct student *student = &statistics->cohort->students[index];
    struct text line = {0};
    if (!student->handed_in)
        text_add(&line, "handed in nothing");
    else
        text_add(&line, "has %s%.0f%% of the points", isnan(student->total) ? "at most " : "",
                 100 * share_of(statistics->cohort, student));
    if (student->handed_in)
        add_troubles(statistics, index, &line);
    text_add(items, "<li>");
    overview_add_link(student, items);
    page_add(items, " ", line.data, "");
    page_add(items, *student->remarks ? "; " : "", student->remarks, ".\n");
    text_free(&line);
}

void overview_add_attention(const struct class_statistics *statistics, struct text *page)
{
    const struct cohort *cohort = statistics->cohort;
    struct ranked *ranks = memory_new(cohort->count, sizeof *ranks);
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        if (needs_attention(statistics, i))
            ranks[count++] =
                (struct ranked){.student = i, .figure = share_of(cohort, &cohort->students[i])};
    qsort(ranks, count, sizeof *ranks, lowest_first);
    struct text items = {0};
    for (size_t i = 0; i < count; i++)
        add_reasons(statistics, ranks[i].student, &items);
    text_add(page,
             "<h2 id=\"attention\">Who needs attention</h2>\n<p class=\"faint\">Those with under "
             "half the points or with work that did not run, the fewest points first.</p>\n");
    overview_add_list(&items, "ol", page);
    free(ranks);
}

void overview_add_contests(const struct class_statistics *statistics, struct text *page)
{
    const struct cohort *cohort = statistics->cohort;
    struct ranked *ranks = memory_new(cohort->count, sizeof *ranks);
    for (size_t k = 0; k < cohort->selection.count; k++) {
        size_t count = 0;
        for (size_t i = 0; i < cohort->count; i++) {
            struct report_contest contest = statistics_outcome(statistics, i, k)->contest;
            if (contest.ranked)
                ranks[count++] = (struct ranked){.student = i, .figure = contest.score_percent};
        }
        if (count == 0)
            continue;
        qsort(ranks, count, sizeof *ranks, lowest_first);
        struct text items = {0};
        for (size_t i = 0, place = 0; i < count; i++) {
            place = i > 0 && ranks[i].figure == ranks[i - 1].figure ? place : i + 1;
            text_add(&items, "<li value=\"%zu\">", place);
            overview_add_link(&cohort->students[ranks[i].student], &items);
            text_add(&items, ": %.4f%%\n", ranks[i].figure);
        }
        text_add(page,
                 "<h2>The contest</h2>\n<p class=\"faint\">The interval score in exercise %d. "
                 "Lower is better.</p>\n",
                 cohort->selection.exercises[k]->number);
        overview_add_list(&items, "ol", page);
    }
    free(ranks);
}

/* A group's members share one hand-in, which makes no copy. */
static bool is_one_handin(const struct cohort *cohort, const struct ranked *ranks, size_t count)
{
    const char *group = cohort->students[ranks[0].student].group;
    for (size_t i = 1; i < count; i++)
        if (!*group || strcmp(cohort->students[ranks[i].student].group, group) != 0)
            return false;
    return true;
}

static void add_copies_of(const struct class_statistics *statistics, size_t column,
                          struct text *items)
{
    const struct cohort *cohort = statistics->cohort;
    const struct exercise *exercise = cohort->selection.exercises[column];
    struct ranked *ranks = memory_new(cohort->count, sizeof *ranks);
    uint64_t solution = copies_solution_fingerprint(exercise);
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++) {
        const char *key = cohort->students[i].works[column].copy_key;
        uint64_t fingerprint = key ? strtoull(key, NULL, 16) : 0;
        if (fingerprint)
            ranks[count++] = (struct ranked){.student = i, .fingerprint = fingerprint};
    }
    qsort(ranks, count, sizeof *ranks, lowest_first);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && ranks[end].fingerprint == ranks[first].fingerprint)
            end++;
        bool is_solution = ranks[first].fingerprint == solution,
             folds = end - first > COPIERS_SHOWN;
        if (!is_solution && is_one_handin(cohort, ranks + first, end - first))
            continue;
        text_add(items, "<li>%sex%02d%s: ", folds ? "<details><summary>" : "", exercise->number,
                 is_solution ? ", the same as the kit's solution" : "");
        if (folds)
            text_add(items, "%zu students</summary>", end - first);
        for (size_t i = first; i < end; i++) {
            text_add(items, "%s", i == first ? "" : "; ");
            overview_add_link(&cohort->students[ranks[i].student], items);
        }
        text_add(items, "%s\n", folds ? "</details>" : "");
    }
    free(ranks);
}

void overview_add_copies(const struct class_statistics *statistics, struct text *page)
{
    struct text items = {0};
    for (size_t k = 0; k < statistics->cohort->selection.count; k++)
        add_copies_of(statistics, k, &items);
    text_add(page,
             "<h2 id=\"copies\">Copies</h2>\n<p class=\"faint\">Sources that are identical but for "
             "comments, layout, names and the order of functions. No mark is changed for "
             "it.</p>\n");
    overview_add_list(&items, "ul", page);
}
