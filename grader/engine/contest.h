/* For the checks of an exercise that is a contest. */
#ifndef GRADER_ENGINE_CONTEST_H
#define GRADER_ENGINE_CONTEST_H

#include "grader/engine/judge.h"

/* Gives the entry a place in the ranking. Lower is better. The score is kept to four decimals, so
 * that a stored report holds the very same number. */
void judge_rank(struct judge *judge, double score_percent);

#endif
