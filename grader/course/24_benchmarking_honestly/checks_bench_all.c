/* bench_all(), with cases that slow each other down, with a lone case, and with one that crashes.
 */
#include "checks.h"

#include "grader/checks/isolation.h"

#include <signal.h>
#include <string.h>

enum {
    CRASHING_CASE = 1,
};

static const struct run *run_bench_all(struct judge *judge, unsigned count, enum fate fate,
                                       const char *when)
{
    struct trial trial = {.function = "bench_all()",
                          .checks = "isolation",
                          .entry = ENTRY_BENCH_ALL,
                          TRIAL_INPUT(count)};
    for (unsigned i = 0; i < count; i++)
        trial.scenario.kernels[i] = (struct kernel_model){
            .cost_ns = (uint64_t)(900 + 130 * i) * MICROSECOND, .jitter = 0.02, .leak = 1.5};
    struct kernel_model *doomed = &trial.scenario.kernels[CRASHING_CASE];
    doomed->fate = fate;
    doomed->fate_code = SIGKILL;
    const struct run *run = judge_try(judge, &trial);
    if (run->delivered)
        return run;
    judge_lose(judge, &trial, when);
    return NULL;
}

/* The first part of a result that bench gets right when it is called directly, but not here. */
static const char *spoiled_part(struct judge *judge, const struct review *review)
{
    if (review->sink.mistake && !judge_has_failed(judge, "sink"))
        return "sink";
    if (review->samples.mistake && !judge_has_failed(judge, "samples"))
        return "samples";
    if (review->median.mistake && !judge_has_failed(judge, "median"))
        return "median_ns";
    if (review->p95.mistake && !judge_has_failed(judge, "p95"))
        return "p95_ns";
    if (review->warmup.mistake && !judge_has_failed(judge, "warmup"))
        return "warm-up";
    return NULL;
}

static struct finding lost_result(struct judge *judge, const struct run *run, unsigned i)
{
    const struct result *result = &RUN_OUTPUT(run, struct answer)->results[i];
    unsigned char unwritten[sizeof *result];
    memset(unwritten, UNWRITTEN, sizeof unwritten);
    if (memcmp((const unsigned char *)result, unwritten, sizeof unwritten) == 0)
        return finding_of("result_lost",
                          "cases[%u] ran in a child, which has its own copy of the memory, but "
                          "nothing was stored in the caller's out[%u].",
                          i, i);
    for (unsigned other = 0; other < CASE_LIMIT; other++)
        if (other != i && run->calls[other] > 0 && result->sink == run->sums[other])
            return finding_of("results_mixed_up", "out[%u] holds the result of cases[%u].", i,
                              other);
    struct review review;
    review_result(&review, run, i);
    const char *part = spoiled_part(judge, &review);
    if (!part)
        return NO_FINDING;
    return finding_of("result_spoiled",
                      "out[%u] is not what one call of bench(cases[%u], now) returns: it goes "
                      "wrong in its %s. bench() gets that right when it is called directly.",
                      i, i, part);
}

static bool judge_healthy_cases(struct judge *judge, unsigned count)
{
    const struct run *run =
        run_bench_all(judge, count, FATE_RETURNS, finding_phrase("with n = %u", count).text);
    if (run && count == 1 && run->process_count == 1)
        judge_fail(judge, "isolation", "lone_case",
                   "With n = 1 the case ran in the caller's process. It needs a child too, or its "
                   "mess stays with the caller, and a crash ends the whole program.");
    if (!run || !finding_judge(judge, "isolation", isolation_escaped(run)) ||
        !finding_judge(judge, "isolation", isolation_unfresh(run, count)))
        return false;
    judge_award(judge, "isolation", 5);
    finding_judge(judge, "isolation", isolation_overlapped(run));
    finding_judge(judge, "isolation", isolation_unreaped(run));
    for (unsigned i = 0; i < count; i++)
        finding_judge(judge, "isolation", lost_result(judge, run, i));
    int returned = RUN_OUTPUT(run, struct answer)->returned;
    if (returned != 0)
        judge_fail(judge, "isolation", "false_alarm",
                   "Every case ended normally, but bench_all() returned %d, not 0.", returned);
    return !judge_has_failed(judge, "isolation");
}

void judge_bench_all(struct judge *judge)
{
    if (!judge_healthy_cases(judge, CASE_LIMIT) || !judge_healthy_cases(judge, 1))
        return;
    judge_award(judge, "isolation", 10);
    const struct run *run =
        run_bench_all(judge, CASE_LIMIT, FATE_CRASHES, "after cases[1] crashed");
    if (!run)
        return;
    int returned = RUN_OUTPUT(run, struct answer)->returned;
    if (returned != -1)
        judge_fail(
            judge, "isolation", "crash_ignored",
            "cases[%d] was killed by a signal (SIGKILL), but bench_all() returned %d, not -1. Its "
            "caller would publish a figure that was never measured.",
            CRASHING_CASE, returned);
    if (run->calls[CRASHING_CASE] > 1)
        judge_fail(judge, "isolation", "crash_retried",
                   "cases[%d] crashed, and was run again. It gets one process: a retry would hide "
                   "a crash that comes only now and then.",
                   CRASHING_CASE);
    finding_judge(judge, "isolation", isolation_overlapped(run));
    if (isolation_unreaped(run).mistake)
        judge_fail(judge, "isolation", "zombie",
                   "cases[%d] crashed, and bench_all() returned with a child that no wait had "
                   "returned. It stays behind as a zombie.",
                   CRASHING_CASE);
    judge_pass(judge, "isolation", "each case had a fresh process, and a crash was reported");
}
