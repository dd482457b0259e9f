/* This runs in the grader. It describes a simulated machine, runs the student's program on it, and
 * compares their answer with what happened. */
#include "grader/checks/exercise.h"

static void judge_timer(struct judge *judge)
{
    uint64_t cost_ns = MILLISECOND + bl_random_below(judge_random(judge), MILLISECOND);
    struct trial trial = {.function = "time_it()",
                          .checks = "once elapsed",
                          .scenario = {.kernels = {{.cost_ns = cost_ns}}}};
    const struct run *run = judge_run(judge, &trial);
    if (!run)
        return; /* it crashed or hung, and the report already says so */

    uint64_t answer_ns = *RUN_OUTPUT(run, uint64_t);
    if (run->calls[0] != 1)
        judge_fail(judge, "once", "not_once", "You made %" PRIu64 " calls.", run->calls[0]);
    if (judge_waits_on(judge, "elapsed", "once"))
        return;
    if (answer_ns < cost_ns - MICROSECOND || answer_ns > cost_ns + MICROSECOND)
        judge_fail(judge, "elapsed", "wrong_time",
                   "The call took %" PRIu64 " ns, and you returned %" PRIu64 ".", cost_ns,
                   answer_ns);
}

const struct grading grading = {
    .functions = {"time_it"},
    .checks = {{"once", .points = 30, .pass = "the kernel was called once"},
               {"elapsed", .points = 70, .pass = "the time is right"}},
    .judge = judge_timer,
};
