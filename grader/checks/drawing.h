/* Sizes and scales for inputs that are drawn from judge_source_random. */
#ifndef GRADER_CHECKS_DRAWING_H
#define GRADER_CHECKS_DRAWING_H

#include "harness/statistics/random.h"

/* From low to high, both included. */
uint64_t drawing_whole(struct bl_random *random, uint64_t low, uint64_t high);

/* The same, with each order of magnitude as likely as any other. low is at least 1. */
uint64_t drawing_size(struct bl_random *random, uint64_t low, uint64_t high);

/* A power of two from about a millionth to a million. Whole numbers stay exact under it. */
double drawing_unit(struct bl_random *random);

#endif
