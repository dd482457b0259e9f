/* From scores to totals. */
#ifndef GRADER_CLASS_BATCH_TOTALS_H
#define GRADER_CLASS_BATCH_TOTALS_H

#include "grader/class/batch/cohort.h"
#include "grader/class/policy/syllabus.h"

/* Before grading or sharding: sets the weights, and finds the student that each ruling means. */
bool syllabus_resolve(struct syllabus *syllabus, struct cohort *cohort, struct error *error);

/* After grading: applies overrides and penalties, and sets each total. */
void syllabus_apply(const struct syllabus *syllabus, struct cohort *cohort);

#endif
