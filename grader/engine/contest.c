#include "grader/engine/contest.h"

#include "grader/engine/grade.h"
#include "grader/engine/judge_state.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

bool contest_ranking_seed(uint64_t seed, uint64_t *ranking_seed, struct error *error)
{
    *ranking_seed = seed;
    if (seed == GRADE_DEFAULT_SEED && getentropy(ranking_seed, sizeof *ranking_seed) != 0)
        return error_set(error, "cannot draw a private seed for the contest: %s", strerror(errno));
    return true;
}

struct bl_random judge_hidden_random(struct judge *judge)
{
    return streams_next_hidden(&judge->streams, false);
}

struct bl_random judge_hidden_source_random(struct judge *judge)
{
    return streams_next_hidden(&judge->streams, true);
}

void judge_rank(struct judge *judge, double score_percent)
{
    judge->report->contest =
        (struct report_contest){.ranked = true, .score_percent = round(score_percent * 1e4) / 1e4};
}
