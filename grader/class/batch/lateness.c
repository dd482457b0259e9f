/* The penalty for late work. A time may be known only roughly, so the penalty is worked out for the
 * earliest and for the latest that it could be. If they differ, a person is asked. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

#include <math.h>

enum {
    DAY_S = 24 * 60 * 60,
};

static int64_t days_late(const struct late_penalty *penalty, int64_t due_s, int64_t time_s)
{
    bool in_time = (double)(time_s - due_s) <= penalty->grace_minutes * 60;
    return in_time ? 0 : (time_s - due_s + DAY_S - 1) / DAY_S;
}

static double percent_for(const struct late_penalty *penalty, int64_t days)
{
    if (days == 0)
        return 0;
    return penalty->percent_per_day > 0
               ? fmin((double)days * penalty->percent_per_day, penalty->most_percent)
               : penalty->flat_percent;
}

static double ask(struct cohort *cohort, struct student *student, const char *doubt)
{
    bool settled =
        student->answered[TOPIC_LATE] || student->decided.excused || !isnan(student->decided.mark);
    if (cohort->penalises && !settled)
        questions_ask(
            cohort, student, SIZE_MAX, TOPIC_LATE,
            "%s, so there is no penalty yet. To answer, give the time under submitted, or "
            "the points under adjust, which may be 0.",
            doubt);
    return 0;
}

static double judge_by_time(struct cohort *cohort, const struct late_penalty *penalty,
                            struct student *student)
{
    int64_t fewest = days_late(penalty, student->due_s, student->submitted.earliest_s);
    int64_t most = days_late(penalty, student->due_s, student->submitted.latest_s);
    double percent = percent_for(penalty, fewest);
    if (fewest > 0 || most == 0)
        student->late = fewest > 0 ? LATENESS_YES : LATENESS_NO;
    if (percent != percent_for(penalty, most))
        return ask(cohort, student,
                   arena_format(&cohort->arena, "the time could be from %s to %s",
                                timestamp_text(student->submitted.earliest_s).text,
                                timestamp_text(student->submitted.latest_s).text));
    if (*student->time_doubt)
        return ask(cohort, student, student->time_doubt);
    if (percent > 0 && student->extended_by_platform && !student->has_extension)
        return ask(cohort, student, "Moodle shows an extension that the course file lacks");
    if (fewest > 0)
        student_remark(cohort, student, "%s%s late, %s%% off", most > fewest ? "at least " : "",
                       units_of((uint64_t)fewest, "day").text, score_text(percent).text);
    return percent;
}

static bool has_later_deadline(const struct syllabus *syllabus, const struct student *student)
{
    bool later = student->has_extension || (syllabus->due_s && student->due_s > syllabus->due_s);
    for (size_t i = 0; !syllabus->due_s && i < syllabus->section_count; i++)
        later |= student->due_s > syllabus->sections[i].due_s;
    return later;
}

double marking_late_percent(struct cohort *cohort, const struct syllabus *syllabus,
                            struct student *student)
{
    const struct late_penalty *penalty = &syllabus->penalty;
    if (student->submitted.latest_s && student->due_s)
        return judge_by_time(cohort, penalty, student);
    if (*student->time_doubt)
        return ask(cohort, student, student->time_doubt);
    if (student->submitted.latest_s && syllabus->section_count > 0)
        return ask(cohort, student, "the course file has no deadline for their section");
    if (student->late != LATENESS_YES)
        return 0;
    /* The platform knows nothing of the course file's extensions, sections or grace. */
    if (penalty->flat_percent == 0 || has_later_deadline(syllabus, student) ||
        penalty->grace_minutes > 0)
        return ask(cohort, student, "marked late by the platform, but the time is unknown");
    student_remark(cohort, student, "marked late by the platform, %s%% off",
                   score_text(penalty->flat_percent).text);
    return penalty->flat_percent;
}
