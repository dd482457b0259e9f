/* The two halves of exercise 1's checks. Both can fail "precision", and neither passes anything. */
#ifndef GRADER_COURSE_01_CHECKS_H
#define GRADER_COURSE_01_CHECKS_H

#include "grader/checks/diagnosis.h"
#include "grader/checks/drawing.h"
#include "grader/checks/exercise.h"
#include "protocol.h"

void judge_elapsed(struct judge *judge);
void judge_ticks(struct judge *judge);

/* No further off than rounding to a double would put it. 0 is no attempt at any other number. */
static inline bool is_near(uint64_t answer, uint64_t right)
{
    return answer > 0 && answer - right + 2048 <= 4096;
}

static inline bool is_cut_from(uint64_t answer, double value)
{
    return value >= 0 && value < 0x1p64 && answer == (uint64_t)value;
}

#endif
