/* What a student is told, in the same words on their page and in plain text. */
#ifndef GRADER_CLASS_RESULTS_WORDING_H
#define GRADER_CLASS_RESULTS_WORDING_H

#include "grader/class/batch/cohort.h"

/* "Total: 85 of 100", or why there is none. */
struct long_phrase wording_total(const struct cohort *cohort, const struct student *student);

/* The score, or a word for why there is none. */
struct phrase wording_score(const struct work *work);

/* What an exercise adds to the sum. */
double wording_points(const struct cohort *cohort, const struct student *student, size_t column);

/* Sentences about the whole hand-in, or about one exercise, one to a line. The caller frees them.
 */
char *wording_of_handin(const struct student *student);
char *wording_of_work(const struct cohort *cohort, const struct student *student, size_t column);

#endif
