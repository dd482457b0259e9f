#include "grader/class/results/statistics.h"

#include "grader/base/memory.h"
#include "grader/class/batch/store.h"

#include <stdlib.h>
#include <string.h>

static void count(struct class_statistics *statistics, const struct exercise *exercise,
                  const struct report_check *check, const char *mistake)
{
    for (struct tally *tally = statistics->tallies;
         tally && tally < statistics->tallies + statistics->tally_count; tally++) {
        if (tally->exercise == exercise && strcmp(tally->check, check->id) == 0 &&
            strcmp(tally->mistake, mistake) == 0) {
            tally->count++;
            return;
        }
    }
    statistics->tallies =
        memory_grow(statistics->tallies, statistics->tally_count, sizeof *statistics->tallies);
    statistics->tallies[statistics->tally_count++] = (struct tally){
        exercise, text_copy(check->id), text_copy(mistake), text_copy(check->message), 1};
}

static void note_report(struct class_statistics *statistics, const struct exercise *exercise,
                        const struct report *report, struct outcome *outcome)
{
    outcome->status = report->status;
    outcome->contest = report->contest;
    for (size_t i = 0; report->status != REPORT_COMPILE_ERROR && i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        if (check->passed || strcmp(check->mistake, "not_yet") == 0)
            continue;
        count(statistics, exercise, check, "");
        if (*check->mistake)
            count(statistics, exercise, check, check->mistake);
    }
    if (report->plot.count > 0) {
        outcome->plot = memory_new(1, sizeof *outcome->plot);
        *outcome->plot = report->plot;
    }
}

/* An untouched starter's mistakes are the kit's, so they are left out. */
static bool note_work(struct class_statistics *statistics, const char *out, size_t index,
                      size_t column, struct error *error)
{
    const struct student *student = &statistics->cohort->students[index];
    const struct exercise *exercise = statistics->cohort->selection.exercises[column];
    const struct work *work = &student->works[column];
    if (work->state != WORK_GRADED || work->is_starter)
        return true;
    struct report report;
    bool ok = store_load_report(out, &work->report_key, &report, error);
    if (ok)
        note_report(statistics, exercise, &report, statistics_outcome(statistics, index, column));
    report_free(&report);
    return ok;
}

static int commonest_first(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    if (a->exercise != b->exercise)
        return a->exercise->number - b->exercise->number;
    return strcmp(a->check, b->check) != 0 ? strcmp(a->check, b->check)
                                           : strcmp(a->mistake, b->mistake);
}

bool statistics_gather(struct class_statistics *statistics, const char *out,
                       const struct cohort *cohort, struct error *error)
{
    *statistics = (struct class_statistics){
        .cohort = cohort,
        .outcomes = memory_new(cohort->count * cohort->selection.count, sizeof(struct outcome))};
    for (size_t k = 0; k < cohort->selection.count; k++)
        for (size_t i = 0; i < cohort->count; i++)
            if (!note_work(statistics, out, i, k, error))
                return false;
    if (statistics->tally_count > 0)
        qsort(statistics->tallies, statistics->tally_count, sizeof *statistics->tallies,
              commonest_first);
    return true;
}

void statistics_free(struct class_statistics *statistics)
{
    for (size_t i = 0; i < statistics->tally_count; i++) {
        free(statistics->tallies[i].check);
        free(statistics->tallies[i].mistake);
        free(statistics->tallies[i].example);
    }
    for (size_t i = 0; i < statistics->cohort->count * statistics->cohort->selection.count; i++)
        free(statistics->outcomes[i].plot);
    free(statistics->tallies);
    free(statistics->outcomes);
}

struct outcome *statistics_outcome(const struct class_statistics *statistics, size_t student,
                                   size_t column)
{
    return &statistics->outcomes[student * statistics->cohort->selection.count + column];
}
