#include "grader/engine/contest.h"

#include "grader/engine/judge_state.h"

#include <math.h>

void judge_rank(struct judge *judge, double score_percent)
{
    judge->report->contest =
        (struct report_contest){.ranked = true, .score_percent = round(score_percent * 1e4) / 1e4};
}
