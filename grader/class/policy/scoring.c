/* From a report to the points that a course counts. */
#include "grader/class/policy/policy.h"
#include "grader/engine/grade.h"

double scoring_check_worth(const struct syllabus *syllabus, int exercise,
                           const struct report_check *check)
{
    FOR_EACH(const struct ruling, rule, syllabus->checks)
        if (rule->number == exercise && strcmp(rule->subject, check->id) == 0)
            return rule->points;
    return check->max_points;
}

/* From 0 to 1, or NAN if every check is waived. */
static double share_earned(const struct syllabus *syllabus, const struct report *report)
{
    double earned = 0, offered = 0;
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        double worth = scoring_check_worth(syllabus, report->exercise, check);
        earned += worth * (check->passed ? 1 : check->points / fmax(1, check->max_points));
        offered += worth;
    }
    return offered > 0 ? earned / offered : NAN;
}

bool scoring_check_rules(const struct syllabus *syllabus, const struct report *starter,
                         struct error *error)
{
    struct list ids = {0};
    const char *known = "";
    for (size_t i = 0; i < starter->check_count; i++)
        known = keep_join(known, ", ", list_add(&ids, keepf("%s", starter->checks[i].id)));
    FOR_EACH(const struct ruling, rule, syllabus->checks)
        if (rule->number == starter->exercise && !list_has(ids, rule->subject))
            return error_set(error, "%s: exercise %d has no check \"%s\"; it has %s",
                             syllabus->path, rule->number, rule->subject, known);
    double share = share_earned(syllabus, starter);
    if (isnan(share) || (syllabus->beyond_starter && share >= 1))
        return error_set(error, "%s leaves no points to earn in exercise %d", syllabus->path,
                         starter->exercise);
    return true;
}

double scoring_score(const struct syllabus *syllabus, const struct report *report,
                     const struct report *starter)
{
    if (!source_goes_beyond_starter(report, starter))
        return 0;
    double given = syllabus->beyond_starter ? share_earned(syllabus, starter) : 0;
    double share = fmax(0, share_earned(syllabus, report) - given) / (1 - given);
    return round(share * SYLLABUS_FULL_MARKS * 100) / 100;
}

const char *scoring_describe(const struct syllabus *syllabus, const struct report *starter)
{
    struct text rules = {0};
    double offered = 0, given = share_earned(syllabus, starter) * SYLLABUS_FULL_MARKS;
    for (size_t i = 0; i < starter->check_count; i++) {
        const struct report_check *check = &starter->checks[i];
        double worth = scoring_check_worth(syllabus, starter->exercise, check);
        offered += worth;
        if (worth == 0 && check->max_points > 0)
            text_add(&rules, "The check %s is waived. ", check->id);
        else if (worth != check->max_points)
            text_add(&rules, "The check %s is worth %s points, not %d. ", check->id,
                     score_text(worth), check->max_points);
    }
    if (offered != starter->max_score)
        text_add(&rules, "The %s points that there are to earn are scaled to %d. ",
                 score_text(offered), SYLLABUS_FULL_MARKS);
    if (syllabus->beyond_starter && given > 0)
        text_add(&rules,
                 "The starter scores %s, and only what lies beyond that counts, scaled to %d. ",
                 score_text(given), SYLLABUS_FULL_MARKS);
    return words_tidy(keep_text(&rules));
}
