/* Exercise 20: the shared checks of isolation, with a verdict for each rule. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

static struct finding not_once_in_order(const struct run *run, unsigned count)
{
    unsigned order[MOST_CASES], calls[MOST_CASES] = {0}, made = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind != EVENT_MARK || event->which >= MOST_CASES)
            continue;
        calls[event->which]++;
        if (made < MOST_CASES)
            order[made++] = event->which;
    }
    for (unsigned i = 0; i < MOST_CASES; i++)
        if (calls[i] != (i < count ? 1 : 0))
            return finding_of("not_once", "With n = %u, cases[%u] was called %s.", count, i,
                              AS_MANY(calls[i], "time"));
    for (unsigned i = 0; i < made; i++)
        if (order[i] != i)
            return finding_of("out_of_order", "cases[%u] ran before cases[%u].", order[i], i);
    int returned = *RUN_OUTPUT(run, int);
    if (returned != 0)
        return finding_of("false_alarm",
                          "With n = %u every case ran, but run_cases() returned %d, not 0.", count,
                          returned);
    return NO_FINDING;
}

/* With more cases than kernels, the log can show only that each had a child to itself. */
static struct finding unfresh(const struct run *run, unsigned count)
{
    if (count <= KERNEL_LIMIT)
        return isolation_unfresh(run, count);
    unsigned hosts = 0;
    for (size_t i = 1; i < run->process_count; i++) {
        uint64_t calls = 0;
        for (unsigned kernel = 0; kernel < KERNEL_LIMIT; kernel++)
            calls += run->processes[i].calls[kernel] + run->processes[i].inherited[kernel];
        hosts += calls == 1;
    }
    if (hosts >= count)
        return NO_FINDING;
    return finding_of("too_few_processes", "With n = %u, only %u cases had a fresh process.", count,
                      hosts);
}

static bool judge_cases(struct judge *judge, unsigned count)
{
    struct long_phrase when = finding_phrase("with n = %u", count);
    struct trial trial = {TRIAL_INPUT(count), .when = when.text};
    for (unsigned i = 0; i < KERNEL_LIMIT; i++)
        trial.scenario.kernels[i].cost_ns = MILLISECOND;
    const struct run *run = judge_run(judge, &trial);
    if (!run)
        return false;
    /* A child that carries on round the loop runs the later cases again, in its own mess. */
    bool right = finding_judge(judge, "children_exit", isolation_escaped(run));
    right &= finding_judge_after(judge, "fresh", unfresh(run, count), "children_exit");
    right &= finding_judge_after(judge, "in_order", not_once_in_order(run, count), "children_exit");
    if (count > 0 && run->process_count == 1)
        judge_waits_on(judge, "one_at_a_time children_exit", "fresh");
    right &= finding_judge(judge, "one_at_a_time", isolation_overlapped(run));
    return finding_judge(judge, "one_at_a_time", isolation_unreaped(run)) && right;
}

static void judge_failing_fork(struct judge *judge)
{
    unsigned count = 3;
    const struct run *run =
        judge_run(judge, &(struct trial){.checks = "in_order",
                                         TRIAL_INPUT(count),
                                         .scenario = {.forks_before_failing = 1},
                                         .when = "after its second fork had failed"});
    if (!run)
        return;
    /* A child may have forked the later ones, and then no fork failed. */
    const uint64_t *own = run->processes[0].calls;
    int returned = *RUN_OUTPUT(run, int);
    if (run->calls[1] + run->calls[2] == own[1] + own[2] && returned != -1)
        judge_fail(judge, "in_order", "failure_ignored",
                   "The second fork failed and returned -1. run_cases() then returned %d, not -1.",
                   returned);
}

static void judge_isolation(struct judge *judge)
{
    /* Children that do not exit double with every case, so the long list waits for the short. */
    const unsigned counts[] = {
        3, 1, 0, MOST_CASES, (unsigned)drawing_whole(judge_source_random(judge), 4, KERNEL_LIMIT)};
    size_t passed = 0;
    while (passed < COUNT_OF(counts) && judge_cases(judge, counts[passed]))
        passed++;
    if (passed == COUNT_OF(counts))
        judge_failing_fork(judge);
}

const struct grading grading = {
    .functions = {"run_cases"},
    .checks = {{"fresh", .points = 45, .pass = "each case had a clean process of its own"},
               {"in_order", .points = 10, .pass = "each case ran once, in the order given"},
               {"one_at_a_time", .points = 25,
                .pass = "each child was waited for before the next began"},
               {"children_exit", .points = 20, .pass = "only the caller's process returned"}},
    .judge = judge_isolation,
};
