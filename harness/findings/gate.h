/* What a study means for the exit status. */
#ifndef HARNESS_FINDINGS_GATE_H
#define HARNESS_FINDINGS_GATE_H

#include "harness/findings/study.h"

/* Slower by the medians, or by the total time alone. */
bool bl_is_regression(const struct bl_result *result);

enum bl_exit_status {
    BL_EXIT_DONE,
    BL_EXIT_NO,
    BL_EXIT_TROUBLE,
    BL_EXIT_SIGNAL = 128, /* plus the number of the signal that interrupted the run */
};

/* The status under --fail-on-regression or --fail-on-undecided, for a run from which this many
 * cases have vanished. Unless it is BL_EXIT_DONE, *why says what stands in the way. */
enum bl_exit_status bl_gate(const struct bl_study *study, size_t vanished, const char **why);

#endif
