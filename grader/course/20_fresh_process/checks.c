/* Exercise 20: the shared checks of isolation, with a verdict for each rule. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"

#define ALL_CHECKS "fresh in_order one_at_a_time children_exit"

static struct finding out_of_order(const struct run *run, unsigned count)
{
    for (unsigned i = 0; i < KERNEL_LIMIT; i++)
        if (run->calls[i] != (i < count))
            return finding_of("not_once", "With n = %u, cases[%u] was called %s.", count, i,
                              units_of(run->calls[i], "time").text);
    unsigned due = 0;
    FOR_EACH_EVENT(event, run)
        if (event->kind == EVENT_CALL && event->which != due++)
            return finding_of("out_of_order", "cases[%u] ran before cases[%u].", event->which,
                              due - 1);
    int returned = *RUN_OUTPUT(run, int);
    if (returned != 0)
        return finding_of("false_alarm", "Every case ran, but run_cases() returned %d.", returned);
    return NO_FINDING;
}

static bool judge_cases(struct judge *judge, unsigned count)
{
    struct trial trial = {.function = "run_cases()", .checks = ALL_CHECKS, TRIAL_INPUT(count)};
    for (unsigned i = 0; i < count; i++)
        trial.scenario.kernels[i].cost_ns = MILLISECOND;
    const struct run *run = judge_run(judge, &trial);
    if (!run)
        return false;
    if (count > 0 && run->process_count == 1)
        judge_fail_all(judge, "one_at_a_time children_exit", "not_yet",
                       "This is tried once there are children.");
    bool right = finding_judge(judge, "children_exit", isolation_escaped(run));
    right &= finding_judge(judge, "fresh", isolation_unfresh(run, count));
    right &= finding_judge(judge, "in_order", out_of_order(run, count));
    right &= finding_judge(judge, "one_at_a_time", isolation_overlapped(run));
    return finding_judge(judge, "one_at_a_time", isolation_unreaped(run)) && right;
}

static void judge_failing_fork(struct judge *judge)
{
    unsigned count = 3;
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "run_cases()",
                                         .checks = "in_order",
                                         TRIAL_INPUT(count),
                                         .scenario = {.forks_before_failing = 1}});
    if (run &&
        run->calls[1] + run->calls[2] == run->processes[0].calls[1] + run->processes[0].calls[2] &&
        *RUN_OUTPUT(run, int) != -1)
        judge_fail(judge, "in_order", "failure_ignored",
                   "The second fork failed and returned -1, but run_cases() returned %d, not -1. "
                   "That is neither a child nor the id of one.",
                   *RUN_OUTPUT(run, int));
}

static void judge_isolation(struct judge *judge)
{
    /* Children that do not exit double with every case, so the long list waits for the short. */
    static const unsigned counts[] = {3, 1, 0, KERNEL_LIMIT};
    size_t passed = 0;
    while (passed < COUNT_OF(counts) && judge_cases(judge, counts[passed]))
        passed++;
    if (passed == COUNT_OF(counts))
        judge_failing_fork(judge);
    judge_pass(judge, "fresh", "each case had a clean process of its own");
    judge_pass(judge, "in_order", "each case ran once, in the order given");
    judge_pass(judge, "one_at_a_time", "each child was waited for before the next began");
    judge_pass(judge, "children_exit", "only the caller's process returned");
}

const struct grading grading = {
    .functions = {"run_cases"},
    .checks = {{"fresh", .points = 45},
               {"in_order", .points = 10},
               {"one_at_a_time", .points = 25},
               {"children_exit", .points = 20}},
    .judge = judge_isolation,
};
