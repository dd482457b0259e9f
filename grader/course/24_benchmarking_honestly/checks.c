/* Exercise 24. Every rule is a shared check; this folder only chooses the machines. */
#include "checks.h"

#include "grader/checks/summary.h"

static bool judge_function(struct judge *judge, const char *id, enum summary_kind kind,
                           unsigned entry)
{
    return summary_judge(
        judge, kind, entry,
        &(struct summary_checks){.value = id, .any_size = id, .untouched = id, .empty = id});
}

static void judge_stopwatch(struct judge *judge)
{
    if (judge_function(judge, "median", SUMMARY_MEDIAN, ENTRY_MEDIAN))
        judge_award(judge, "median", 5);
    if (judge_function(judge, "p95", SUMMARY_P95, ENTRY_P95))
        judge_award(judge, "p95", 7);
    judge_bench(judge);
    judge_pass(judge, "median", "median() is right, and median_ns is that of your samples");
    judge_pass(judge, "p95", "p95() is right, and p95_ns is that of your samples");
    judge_bench_all(judge);
}

const struct grading grading = {
    .functions = {"median", "p95", "bench", "bench_all"},
    .checks = {{"warmup", .points = 15, .chapter = "book/11_warm_up.md"},
               {"sink", .points = 10, .chapter = "book/06_dead_code.md"},
               {"samples", .points = 10},
               {"batching", .points = 10, .chapter = "book/05_batching.md"},
               {"median", .points = 10, .chapter = "book/15_median.md"},
               {"p95", .points = 15, .chapter = "book/16_p95.md"},
               {"isolation", .points = 15, .chapter = "book/20_fresh_process.md"},
               {"timing", .points = 15}},
    .judge = judge_stopwatch,
};
