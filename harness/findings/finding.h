/* From a rival's rounds to one of four outcomes. */
#ifndef HARNESS_FINDINGS_FINDING_H
#define HARNESS_FINDINGS_FINDING_H

#include "harness/findings/study.h"

/* Compares every rival with its baseline. The results have been summarised. */
void bl_study_compare(struct bl_study *study);

/* The fewest rounds in which any of this many comparisons could earn a verdict. */
size_t bl_rounds_needed(size_t comparisons);

/* A sentence, which the caller frees. */
char *bl_say_too_few(size_t comparisons, size_t rounds);

/* "slower", "undecided", "faster" or "same". */
const char *bl_outcome_id(enum bl_outcome outcome);

#endif
