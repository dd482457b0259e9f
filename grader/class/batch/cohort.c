#include "grader/class/batch/cohort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void student_free(struct student *student, size_t work_count)
{
    for (size_t i = 0; i < work_count; i++) {
        free(student->works[i].file);
        free(student->works[i].note);
        free(student->works[i].override_reason);
    }
    free(student->works);
    free(student->name);
    free(student->id);
    free(student->slug);
    free(student->upload_name);
    free(student->remarks);
}

void cohort_keep_shard(struct cohort *cohort)
{
    size_t kept = 0;
    for (size_t i = 0; i < cohort->count; i++) {
        if (i % cohort->shard_count + 1 == cohort->shard)
            cohort->students[kept++] = cohort->students[i];
        else
            student_free(&cohort->students[i], cohort->selection.count);
    }
    cohort->count = kept;
}

void cohort_free(struct cohort *cohort)
{
    for (size_t i = 0; i < cohort->count; i++)
        student_free(&cohort->students[i], cohort->selection.count);
    for (size_t i = 0; i < cohort->stray_count; i++)
        free(cohort->strays[i]);
    free(cohort->students);
    free(cohort->strays);
    free(cohort->grader);
    free(cohort->compiler);
    *cohort = (struct cohort){0};
}

double cohort_max_total(const struct cohort *cohort)
{
    double total = 0;
    for (size_t i = 0; i < cohort->selection.count; i++)
        total += cohort->weights[i] * COHORT_FULL_MARKS;
    return total;
}

size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state)
{
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        for (size_t k = 0; k < cohort->selection.count; k++)
            count += cohort->students[i].works[k].state == state;
    return count;
}

int student_compare(const void *left, const void *right)
{
    const struct student *a = left, *b = right;
    return strcasecmp(a->slug, b->slug);
}

const struct student *cohort_find(const struct cohort *cohort, const char *slug)
{
    if (cohort->count == 0)
        return NULL;
    const struct student wanted = {.slug = (char *)slug};
    const struct student *found =
        bsearch(&wanted, cohort->students, cohort->count, sizeof wanted, student_compare);
    return found && strcmp(found->slug, slug) == 0 ? found : NULL;
}

static void add_work_notes(struct text *notes, int number, const struct work *work)
{
    static const char *const openings[WORK_STATE_COUNT] = {
        [WORK_MISSING] = " missing",
        [WORK_FLAGGED] = " flagged",
        [WORK_GRADED] = "",
        [WORK_FAULT] = " grader fault",
    };
    if (*work->note)
        text_add(notes, "%sex%02d%s: %s", notes->length ? "; " : "", number, openings[work->state],
                 work->note);
    if (*work->override_reason)
        text_add(notes, "%sex%02d set to %s: %s", notes->length ? "; " : "", number,
                 score_text(work->score).text, work->override_reason);
}

char *student_notes(const struct cohort *cohort, const struct student *student)
{
    struct text notes = {0};
    for (size_t i = 0; i < cohort->selection.count; i++)
        add_work_notes(&notes, cohort->selection.exercises[i]->number, &student->works[i]);
    text_add(&notes, "%s%s", notes.length && *student->remarks ? "; " : "", student->remarks);
    return text_take(&notes);
}

bool student_needs_a_decision(const struct cohort *cohort, const struct student *student)
{
    bool needs = student->needs_a_look;
    for (size_t i = 0; i < cohort->selection.count; i++)
        needs |= student->works[i].state != WORK_MISSING && isnan(student->works[i].score);
    return needs;
}

char *student_label(const struct student *student)
{
    if (!*student->id || strcmp(student->id, student->name) == 0)
        return text_copy(student->name);
    return text_format("%s (%s)", student->name, student->id);
}

bool work_has_source(const struct work *work)
{
    return work->state == WORK_GRADED || work->state == WORK_FAULT;
}

struct phrase score_text(double score)
{
    struct phrase phrase = {""};
    if (!isnan(score))
        snprintf(phrase.text, sizeof phrase.text, "%.12g", round(score * 100) / 100);
    return phrase;
}

const char *work_state_name(enum work_state state)
{
    static const char *const names[WORK_STATE_COUNT] = {
        [WORK_MISSING] = "missing",
        [WORK_FLAGGED] = "flagged",
        [WORK_GRADED] = "graded",
        [WORK_FAULT] = "grader_error",
    };
    return names[state];
}

const char *lateness_name(enum lateness late)
{
    static const char *const names[LATENESS_COUNT] = {
        [LATENESS_UNKNOWN] = "",
        [LATENESS_NO] = "no",
        [LATENESS_YES] = "yes",
    };
    return names[late];
}
