/* From a report to the points that a course counts. A class's results and a platform's bundle both
 * go this way. starter is the report on the exercise's starter, with the same seed. */
#ifndef GRADER_CLASS_POLICY_SCORING_H
#define GRADER_CLASS_POLICY_SCORING_H

#include "grader/class/policy/syllabus.h"
#include "grader/engine/report.h"

/* Fails if the course names a check that the exercise lacks, or leaves nothing to earn in it. */
bool scoring_check_rules(const struct syllabus *syllabus, const struct report *starter,
                         struct error *error);

/* What a check is worth in this course, before the exercise is scaled to 100. 0 if waived. */
double scoring_check_worth(const struct syllabus *syllabus, int exercise,
                           const struct report_check *check);

/* From 0 to 100, with two decimals. Work that passes no check that the starter fails counts 0. */
double scoring_score(const struct syllabus *syllabus, const struct report *report,
                     const struct report *starter);

/* For students, whose reports show the checks' own points: how the course differs, or "". */
const char *scoring_describe(const struct syllabus *syllabus, const struct report *starter);

#endif
