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

static void note_report(struct class_statistics *statistics, struct sighting *sighting,
                        struct text *troubles, const struct exercise *exercise,
                        const struct report *report)
{
    if (report->status != REPORT_PASSED && report->status != REPORT_FAILED)
        text_add(troubles, "%sex%02d %s", troubles->length ? "; " : "", exercise->number,
                 report_status_name(report->status));
    for (size_t i = 0; report->status != REPORT_COMPILE_ERROR && i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        if (check->passed || strcmp(check->mistake, "not_yet") == 0)
            continue;
        count(statistics, exercise, check, "");
        count(statistics, exercise, check, check->mistake);
    }
    if (report->plot.count > 0) {
        sighting->plot = memory_resize(sighting->plot, 1, sizeof *sighting->plot);
        *sighting->plot = report->plot;
    }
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

void statistics_gather(struct class_statistics *statistics, const char *out,
                       const struct cohort *cohort, struct error *error)
{
    *statistics = (struct class_statistics){
        .students = memory_new(cohort->count, sizeof *statistics->students),
        .student_count = cohort->count};
    for (size_t i = 0; i < cohort->count; i++) {
        struct text troubles = {0};
        for (size_t k = 0; k < cohort->selection.count; k++) {
            const struct work *work = &cohort->students[i].works[k];
            struct report report = {0};
            if (work->state == WORK_GRADED &&
                store_load_report(out, &work->report_key, &report, error))
                note_report(statistics, &statistics->students[i], &troubles,
                            cohort->selection.exercises[k], &report);
            report_free(&report);
        }
        statistics->students[i].troubles = text_take(&troubles);
    }
    if (statistics->tally_count > 0)
        qsort(statistics->tallies, statistics->tally_count, sizeof *statistics->tallies,
              commonest_first);
}

void statistics_free(struct class_statistics *statistics)
{
    for (size_t i = 0; i < statistics->tally_count; i++) {
        free(statistics->tallies[i].check);
        free(statistics->tallies[i].mistake);
        free(statistics->tallies[i].example);
    }
    for (size_t i = 0; i < statistics->student_count; i++) {
        free(statistics->students[i].troubles);
        free(statistics->students[i].plot);
    }
    free(statistics->tallies);
    free(statistics->students);
}
