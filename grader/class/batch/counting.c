/* From each report's own score to the one that the course counts. */
#include "grader/base/file.h"
#include "grader/class/batch/store.h"
#include "grader/class/batch/workers.h"
#include "grader/class/policy/scoring.h"
#include "grader/engine/grade.h"

#include <stdlib.h>

/* Stored like any other report, so that a rerun does not grade it again. */
static bool grade_starter(const struct cohort *cohort, const struct worker_pool *pool,
                          size_t column, struct report *report, struct error *error)
{
    const struct exercise *exercise = cohort->selection.exercises[column];
    char *path = exercise_original_path(exercise, exercise->source_name);
    struct text source = {0};
    bool ok = file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, error);
    struct digest digest = digest_of(text_string(&source), source.length);
    struct digest key = workers_report_key(cohort, pool, column, &digest);
    if (ok && !store_load_report(pool->out, &key, report, &(struct error){0})) {
        grade_source(exercise, &source, &pool->options, cohort->seed, report);
        ok = report->status == REPORT_GRADER_ERROR
                 ? error_set(error, "cannot grade the starter of exercise %d: %s", exercise->number,
                             report->message)
                 : store_save_report(pool->out, &key, report, error);
    }
    text_free(&source);
    free(path);
    return ok;
}

/* For the students' pages, whose reports show the checks' own points. */
static char *describe_rules(const struct syllabus *syllabus, const struct report *starter)
{
    struct text rules = {0};
    double offered = 0;
    for (size_t i = 0; i < starter->check_count; i++) {
        const struct report_check *check = &starter->checks[i];
        double worth = scoring_check_worth(syllabus, starter->exercise, check);
        offered += worth;
        if (worth == 0 && check->max_points > 0)
            text_add(&rules, "The check %s is waived. ", check->id);
        else if (worth != check->max_points)
            text_add(&rules, "The check %s is worth %s points, not %d. ", check->id,
                     score_text(worth).text, check->max_points);
    }
    if (offered != starter->max_score)
        text_add(&rules, "The %s points that there are to earn are scaled to %d. ",
                 score_text(offered).text, SYLLABUS_FULL_MARKS);
    struct syllabus from_zero = *syllabus;
    from_zero.beyond_starter = false;
    double given = scoring_score(&from_zero, starter, NULL);
    if (syllabus->beyond_starter && given > 0)
        text_add(&rules,
                 "The starter scores %s, and only what lies beyond that counts, scaled to %d. ",
                 score_text(given).text, SYLLABUS_FULL_MARKS);
    if (rules.length > 0)
        rules.data[--rules.length] = '\0';
    return text_take(&rules);
}

static bool count_exercise(struct cohort *cohort, const struct worker_pool *pool, size_t column,
                           struct error *error)
{
    struct report starter = {0};
    bool ok = grade_starter(cohort, pool, column, &starter, error) &&
              scoring_check_rules(pool->syllabus, &starter, error);
    if (ok)
        cohort->rules[column] =
            arena_take(&cohort->arena, describe_rules(pool->syllabus, &starter));
    for (size_t i = 0; ok && i < cohort->count; i++) {
        struct work *work = &cohort->students[i].works[column];
        struct report report = {0};
        if (work->state != WORK_GRADED)
            continue;
        ok = store_load_report(pool->out, &work->report_key, &report, error);
        if (ok)
            work->earned = scoring_score(pool->syllabus, &report, &starter);
        report_free(&report);
    }
    report_free(&starter);
    return ok;
}

bool workers_count(struct cohort *cohort, const struct worker_pool *pool, struct error *error)
{
    for (size_t k = 0; k < cohort->selection.count; k++) {
        if (scoring_needs_starter(pool->syllabus, cohort->selection.exercises[k]->number) &&
            !count_exercise(cohort, pool, k, error))
            return false;
        for (size_t i = 0; i < cohort->count; i++) {
            struct work *work = &cohort->students[i].works[k];
            if (work->state == WORK_GRADED && work->is_starter)
                work->earned = 0;
        }
    }
    return true;
}
