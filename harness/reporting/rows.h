/* What the reports for people share: which lines there are, their order, and their words. */
#ifndef HARNESS_REPORTING_ROWS_H
#define HARNESS_REPORTING_ROWS_H

#include "harness/findings/study.h"
#include "harness/reporting/wording.h"

/* One result for each case: regressions first, the worst at the top, then failures, then the rest.
 * Of two builds it is the new one, unless only the old one failed. The caller frees the array. */
const struct bl_result **bl_rows_of(const struct bl_study *study, size_t *count);

/* "0.909x the speed (0.901 to 0.917)", for a result that has a comparison. */
struct bl_words bl_say_speed(const struct bl_comparison *comparison);

/* "1.25 GB/s", for a result that stated such work. */
struct bl_words bl_say_work(const struct bl_result *result, enum bl_work work);

/* "1 slower, 0 undecided, 2 faster, 5 the same within 2%, 1 failed." */
struct bl_words bl_say_tally(const struct bl_study *study);

/* How many warnings, from this one on, are of one kind. */
size_t bl_warnings_alike(const struct bl_study *study, size_t first);

#endif
