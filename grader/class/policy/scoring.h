/* From a report to the points that a course counts. A class's results and a platform's bundle both
 * go this way:
 *
 *     if (scoring_needs_starter(syllabus, number))
 *         grade the exercise's starter with the same seed, and scoring_check_rules on its report;
 *     score = starter_is_untouched(exercise, source) ? 0 : scoring_score(syllabus, report,
 * starter); points = score * syllabus_weight(syllabus, number);
 */
#ifndef GRADER_CLASS_POLICY_SCORING_H
#define GRADER_CLASS_POLICY_SCORING_H

#include "grader/class/handin/starter.h"
#include "grader/class/policy/syllabus.h"
#include "grader/engine/report.h"

/* Whether the course counts this exercise in any way other than the report's own score. */
bool scoring_needs_starter(const struct syllabus *syllabus, int exercise);

/* Fails if the course names a check that the exercise lacks, or leaves nothing to earn in it. */
bool scoring_check_rules(const struct syllabus *syllabus, const struct report *starter,
                         struct error *error);

/* What a check is worth in this course, before the exercise is scaled to 100. 0 if waived. */
double scoring_check_worth(const struct syllabus *syllabus, int exercise,
                           const struct report_check *check);

/* From 0 to 100, with two decimals. starter is read only if the course has beyond_starter. */
double scoring_score(const struct syllabus *syllabus, const struct report *report,
                     const struct report *starter);

#endif
