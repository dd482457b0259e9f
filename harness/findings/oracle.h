/* Whether a rival computes what its baseline does. */
#ifndef HARNESS_FINDINGS_ORACLE_H
#define HARNESS_FINDINGS_ORACLE_H

#include "harness/findings/study.h"

/* Takes one process of each on this seed, and fails the rival if their answers do not match. */
void bl_judge_answer(const struct bl_options *options, struct bl_result *rival,
                     const struct bl_process *given, const struct bl_process *expected,
                     uint64_t seed);

#endif
