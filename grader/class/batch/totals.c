/* From scores to totals. */
#include "grader/class/batch/totals.h"

#include "grader/class/sheet/timestamp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DAY_S = 24 * 60 * 60,
};

static const struct ruling *find_ruling(const struct syllabus *syllabus, const char *slug,
                                        enum ruling_kind kind, const struct exercise *exercise)
{
    for (size_t i = 0; i < syllabus->ruling_count; i++) {
        const struct ruling *ruling = &syllabus->rulings[i];
        if (ruling->kind == kind && ruling->exercise == exercise && ruling->resolved &&
            strcmp(ruling->student, slug) == 0)
            return ruling;
    }
    return NULL;
}

static const struct student *find_student(const struct cohort *cohort, const char *wanted,
                                          struct error *error)
{
    const struct student *found = NULL;
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        if (strcmp(wanted, student->id) != 0 && strcmp(wanted, student->name) != 0 &&
            strcmp(wanted, student->slug) != 0)
            continue;
        if (found) {
            error_set(error, "\"%s\" could be two students; write \"%s\" or \"%s\"", wanted,
                      found->slug, student->slug);
            return NULL;
        }
        found = student;
    }
    if (!found)
        error_set(error, "nobody in the input is \"%s\"; write the student or id of grades.csv",
                  wanted);
    return found;
}

static bool resolve_ruling(const struct syllabus *syllabus, const struct cohort *cohort,
                           struct ruling *ruling, struct error *error)
{
    const struct student *student = find_student(cohort, ruling->student, error);
    if (!student)
        return false;
    if (find_ruling(syllabus, student->slug, ruling->kind, ruling->exercise))
        return error_set(error, "the same thing is set twice for \"%s\"", ruling->student);
    if (ruling->kind == RULING_OVERRIDE && !ruling->exercise &&
        ruling->score > cohort_max_total(cohort))
        return error_set(error, "the total of %s for \"%s\" is above the possible %s",
                         score_text(ruling->score).text, ruling->student,
                         score_text(cohort_max_total(cohort)).text);
    free(ruling->student);
    ruling->student = text_copy(student->slug);
    ruling->resolved = true;
    return true;
}

bool syllabus_resolve(struct syllabus *syllabus, struct cohort *cohort, struct error *error)
{
    for (size_t i = 0; i < cohort->selection.count; i++) {
        int number = cohort->selection.exercises[i]->number;
        cohort->weights[i] = syllabus->weighted[number] ? syllabus->weights[number] : 1;
    }
    struct error problem = {0};
    bool ok = cohort_max_total(cohort) > 0 || error_set(&problem, "every weight is 0");
    for (size_t i = 0; ok && i < syllabus->ruling_count; i++)
        ok = resolve_ruling(syllabus, cohort, &syllabus->rulings[i], &problem);
    return ok || error_set(error, "%s: %s", syllabus->path, problem.message);
}

__attribute__((format(printf, 2, 3))) static void remark(struct student *student,
                                                         const char *format, ...)
{
    struct text remarks = {0};
    text_add(&remarks, "%s%s", student->remarks, *student->remarks ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&remarks, format, arguments);
    va_end(arguments);
    free(student->remarks);
    student->remarks = text_take(&remarks);
}

/* Missing work adds nothing. Work that nobody has judged yet leaves no total at all. */
static double weighted_sum(const struct syllabus *syllabus, const struct cohort *cohort,
                           struct student *student)
{
    double sum = 0;
    bool any = false, pending = false;
    for (size_t i = 0; i < cohort->selection.count; i++) {
        struct work *work = &student->works[i];
        const struct ruling *override =
            find_ruling(syllabus, student->slug, RULING_OVERRIDE, cohort->selection.exercises[i]);
        if (override) {
            free(work->override_reason);
            work->override_reason = text_copy(override->reason);
            work->score = override->score;
        }
        any |= !isnan(work->score);
        pending |= isnan(work->score) && work->state != WORK_MISSING && cohort->weights[i] > 0;
        sum += isnan(work->score) ? 0 : cohort->weights[i] * work->score;
    }
    return any && !pending ? sum : NAN;
}

/* Settles whether the student was late, and returns the penalty in percent. */
static double judge_lateness(const struct syllabus *syllabus, struct student *student)
{
    const struct ruling *extension = find_ruling(syllabus, student->slug, RULING_EXTENSION, NULL);
    const struct ruling *submitted = find_ruling(syllabus, student->slug, RULING_SUBMITTED, NULL);
    int64_t due_s = extension ? extension->time_s : syllabus->due_s;
    if (submitted)
        student->submitted_s = submitted->time_s;
    if (extension)
        remark(student, "extension to %s%s%s", timestamp_text(due_s).text,
               *extension->reason ? ": " : "", extension->reason);
    if (student->submitted_s == 0 && student->late == LATENESS_YES &&
        syllabus->penalty.percent_per_day > 0) {
        remark(student, "marked late by the platform, but the time is unknown, so no penalty");
        student->needs_a_look = true;
    }
    if (student->submitted_s == 0 || due_s == 0)
        return 0;
    student->late = student->submitted_s > due_s ? LATENESS_YES : LATENESS_NO;
    if (student->late == LATENESS_NO)
        return 0;
    int64_t days = (student->submitted_s - due_s + DAY_S - 1) / DAY_S;
    double percent =
        fmin((double)days * syllabus->penalty.percent_per_day, syllabus->penalty.most_percent);
    remark(student, "%s late, %s%% off", units_of((uint64_t)days, "day").text,
           score_text(percent).text);
    return percent;
}

void syllabus_apply(const struct syllabus *syllabus, struct cohort *cohort)
{
    for (size_t i = 0; i < cohort->count; i++) {
        struct student *student = &cohort->students[i];
        double sum = weighted_sum(syllabus, cohort, student);
        student->total = round(sum * (100 - judge_lateness(syllabus, student))) / 100;
        const struct ruling *override = find_ruling(syllabus, student->slug, RULING_OVERRIDE, NULL);
        if (override) {
            student->total = override->score;
            remark(student, "total set to %s: %s", score_text(override->score).text,
                   override->reason);
        }
    }
}
