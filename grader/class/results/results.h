/* The files that people read after a class is graded. Writers do no grading. Those that take the
 * results folder read the stored reports, and set the error if one is lost. */
#ifndef GRADER_CLASS_RESULTS_RESULTS_H
#define GRADER_CLASS_RESULTS_RESULTS_H

#include "grader/class/batch/cohort.h"

void results_write_grades(const struct cohort *cohort, struct text *csv);

/* A row and a line for each mark that differs. lines stays empty if none does. */
void results_write_changes(const struct cohort *before, const struct cohort *after,
                           struct text *csv, struct text *lines);

/* Holds nothing about anyone else. */
void results_write_feedback(const char *out, const struct cohort *cohort,
                            const struct student *student, struct text *page, struct error *error);

void results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error);

#endif
