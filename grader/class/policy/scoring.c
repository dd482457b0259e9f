#include "grader/class/policy/scoring.h"

#include <math.h>
#include <string.h>

bool scoring_needs_starter(const struct syllabus *syllabus, int exercise)
{
    for (size_t i = 0; i < syllabus->check_count; i++)
        if (syllabus->checks[i].exercise == exercise)
            return true;
    return syllabus->beyond_starter;
}

double scoring_check_worth(const struct syllabus *syllabus, int exercise,
                           const struct report_check *check)
{
    for (size_t i = 0; i < syllabus->check_count; i++)
        if (syllabus->checks[i].exercise == exercise &&
            strcmp(syllabus->checks[i].check, check->id) == 0)
            return syllabus->checks[i].points;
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

static bool check_is_known(const struct syllabus *syllabus, const char *id,
                           const struct report *starter, struct error *error)
{
    struct text known = {0};
    bool found = false;
    for (size_t i = 0; i < starter->check_count; i++) {
        found |= strcmp(starter->checks[i].id, id) == 0;
        text_add(&known, "%s%s", i ? ", " : "", starter->checks[i].id);
    }
    if (!found)
        error_set(error, "%s: exercise %d has no check \"%s\"; it has %s", syllabus->path,
                  starter->exercise, id, text_string(&known));
    text_free(&known);
    return found;
}

bool scoring_check_rules(const struct syllabus *syllabus, const struct report *starter,
                         struct error *error)
{
    for (size_t i = 0; i < syllabus->check_count; i++)
        if (syllabus->checks[i].exercise == starter->exercise &&
            !check_is_known(syllabus, syllabus->checks[i].check, starter, error))
            return false;
    double share = share_earned(syllabus, starter);
    if (isnan(share) || (syllabus->beyond_starter && share >= 1))
        return error_set(error, "%s leaves no points to earn in exercise %d", syllabus->path,
                         starter->exercise);
    return true;
}

double scoring_score(const struct syllabus *syllabus, const struct report *report,
                     const struct report *starter)
{
    if (!scoring_needs_starter(syllabus, report->exercise))
        return report->score;
    double given = syllabus->beyond_starter ? share_earned(syllabus, starter) : 0;
    double share = fmax(0, share_earned(syllabus, report) - given) / (1 - given);
    return round(share * SYLLABUS_FULL_MARKS * 100) / 100;
}
