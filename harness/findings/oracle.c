#include "harness/findings/oracle.h"

#include <inttypes.h>

void bl_judge_answer(const struct bl_options *options, struct bl_result *rival,
                     const struct bl_process *given, const struct bl_process *expected,
                     uint64_t seed)
{
    const char *baseline = bl_candidate_of(rival->baseline->benchmark);
    rival->answered = given->answered && expected->answered && !options->ignore_answers;
    /* Between two builds, bl_answer may be the very thing that was added. */
    if (given->answered != expected->answered && !options->two_builds)
        bl_process_fail(&rival->failure, BL_WRONG_ANSWER,
                        "only one of this and %s calls bl_answer, so they cannot be matched",
                        baseline);
    else if (rival->answered && given->answer != expected->answer)
        bl_process_fail(&rival->failure, BL_WRONG_ANSWER,
                        "it answered %" PRIu64 " where %s answered %" PRIu64
                        " (state->seed was %" PRIu64 "), so it was not timed%s",
                        given->answer, baseline, expected->answer, seed,
                        options->two_builds ? "; if that is meant, add --ignore-answers" : "");
}
