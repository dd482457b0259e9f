/* An exercise that is a contest: its entries are ranked by a score.
 *
 * The kit is open, so whoever knows the seed can work out a contest's truths without measuring. A
 * class is therefore ranked on a seed that it has never seen. */
#ifndef GRADER_ENGINE_CONTEST_H
#define GRADER_ENGINE_CONTEST_H

#include "grader/engine/judge.h"

/* The seed on which to grade a class's contests, when its other exercises are graded on seed. It is
 * that same seed, unless that is the public one: then a private one is drawn. Keep it for reruns.
 * Show students neither it nor what their entries printed, which describes its machines. */
bool contest_ranking_seed(uint64_t seed, uint64_t *ranking_seed, struct error *error);

/* The rest is for a contest's checks. Each call of these two gives a new stream, which nothing that
 * the program sees can lead to. The second also depends on the source. */
struct bl_random judge_hidden_random(struct judge *judge);
struct bl_random judge_hidden_source_random(struct judge *judge);

/* Gives the entry a place in the ranking. Lower is better. The score is kept to four decimals, so
 * that a stored report holds the very same number. */
void judge_rank(struct judge *judge, double score_percent);

#endif
