#include "grader/class/results/wording.h"

#include "grader/engine/grade.h"

#include <math.h>

struct long_phrase wording_total(const struct cohort *cohort, const struct student *student)
{
    struct long_phrase total;
    if (student->decided.excused)
        return (struct long_phrase){"You are excused from this assignment."};
    if (isnan(student->total) && !student->handed_in && !student_is_held(student))
        return (struct long_phrase){"Nothing was found under your name."};
    if (isnan(student->total))
        return (struct long_phrase){"There is no total yet."};
    snprintf(total.text, sizeof total.text, "Total: %s of %s%s", score_text(student->total).text,
             score_text(cohort_max_total(cohort)).text,
             student_is_held(student) ? ", until your instructor has looked at one thing" : "");
    return total;
}

struct phrase wording_score(const struct work *work)
{
    static const struct phrase words[WORK_STATE_COUNT] = {
        [WORK_MISSING] = {"missing"},
        [WORK_FLAGGED] = {"waiting"},
        [WORK_FAULT] = {"fault"},
    };
    if (work->decided.excused)
        return (struct phrase){"excused"};
    return isnan(work->score) ? words[work->state] : score_text(work->score);
}

double wording_points(const struct cohort *cohort, const struct student *student, size_t column)
{
    const struct work *work = &student->works[column];
    if (isnan(work->score) || work->dropped)
        return 0;
    return round(cohort->weights[column] * work->score * 100) / 100;
}

static void add_decided(struct text *lines, const struct decided *decided, const char *what)
{
    bool reason_is_comment =
        *decided->reason && text_starts_with(decided->comment, decided->reason);
    if (!isnan(decided->mark))
        text_add(lines, "Your instructor set this %s to %s%s%s\n", what,
                 score_text(decided->mark).text,
                 *decided->reason && !reason_is_comment ? ": " : ".",
                 reason_is_comment ? "" : decided->reason);
    if (decided->adjustment != 0)
        text_add(lines, "Your instructor %s %s points.\n",
                 decided->adjustment > 0 ? "added" : "took off",
                 score_text(fabs(decided->adjustment)).text);
    if (*decided->comment)
        text_add(lines, "Comment: %s\n", decided->comment);
}

char *wording_of_handin(const struct student *student)
{
    struct text lines = {0};
    add_decided(&lines, &student->decided, "total");
    if (*student->remarks)
        text_add(&lines, "Note: %s\n", student->remarks);
    return text_take(&lines);
}

char *wording_of_work(const struct cohort *cohort, const struct student *student, size_t column)
{
    const struct work *work = &student->works[column];
    bool total_is_set = !isnan(student->decided.mark) || student->decided.excused;
    bool open = work_is_pending(work) && !total_is_set;
    struct text lines = {0};
    add_decided(&lines, &work->decided, "mark");
    if (work->decided.excused)
        text_add(&lines, "You are excused from this exercise.\n");
    else if (work->state == WORK_MISSING && isnan(work->decided.mark))
        text_add(&lines, "Nothing was found for this exercise.\n");
    else if (open && work->state == WORK_FLAGGED)
        text_add(&lines, "This was not graded, because a person must look at it first.\n");
    else if (open)
        text_add(&lines,
                 "The grader could not do its job. That is not your fault, and not a zero.\n");
    if (*work->note && (open || work->state == WORK_GRADED))
        text_add(&lines, "Note: %s\n", work->note);
    if (work->state != WORK_GRADED)
        return text_take(&lines);
    if (work->is_starter)
        text_add(&lines, "This is the starter, unchanged, so its points do not count.\n");
    else if (cohort->rules[column] && *cohort->rules[column])
        text_add(&lines, "%s That makes %s.\n", cohort->rules[column],
                 score_text(work->earned).text);
    text_add(&lines, "Graded file: %s.", work->file);
    /* Any other seed is the instructor's own, and knowing it would let a student tailor to it. */
    if (cohort->seed == GRADE_DEFAULT_SEED)
        text_add(&lines, " To get the same report, run: make check EX=%d",
                 cohort->selection.exercises[column]->number);
    text_add(&lines, "\n");
    return text_take(&lines);
}
