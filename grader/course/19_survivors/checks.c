/* Exercise 19. A wrong percentile is compared with what each way of choosing requests would give.
 */
#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    WITH_COMPLETED = 1 << COMPLETED,
    WITH_FAILED = 1 << FAILED,
    WITH_TIMED_OUT = 1 << TIMED_OUT,
};

/* How many requests have each outcome. */
static const size_t mixes[LOG_COUNT][3] = {
    {[COMPLETED] = 20},
    {[COMPLETED] = 90, [TIMED_OUT] = 10},
    {[COMPLETED] = 40, [FAILED] = 60},
    {[COMPLETED] = 95, [TIMED_OUT] = 5},
    {[COMPLETED] = 94, [TIMED_OUT] = 6},
    {[COMPLETED] = 10, [FAILED] = 7, [TIMED_OUT] = 10},
    {[COMPLETED] = 3, [FAILED] = 2, [TIMED_OUT] = 9},
    {[TIMED_OUT] = 3},
    {[FAILED] = 4},
    {0},
    {[COMPLETED] = 8000, [FAILED] = 1500, [TIMED_OUT] = 500},
};
static const unsigned percents[2] = {50, 95};

static void draw_logs(struct bl_random *random, struct question *question)
{
    size_t used = 0;
    for (size_t log = 0; log < LOG_COUNT; log++) {
        size_t first = question->starts[log] = used;
        for (size_t i = 0; i < mixes[log][COMPLETED]; i++)
            question->pool[used++] = (struct request){COMPLETED, 10 + (double)i / 16};
        /* Most errors come back at once, and in the later logs some come after the time-outs. */
        for (size_t i = 0; i < mixes[log][FAILED]; i++)
            question->pool[used++] = (struct request){FAILED, log > 2 && i % 2 ? 5000 : 0.25};
        for (size_t i = 0; i < mixes[log][TIMED_OUT]; i++)
            question->pool[used++] = (struct request){TIMED_OUT, 1000 + (double)i};
        bl_random_shuffle(random, question->pool + first, used - first, sizeof *question->pool);
    }
    question->starts[LOG_COUNT] = used;
}

static double percentile_of(const struct question *question, size_t log, unsigned outcomes,
                            unsigned percent)
{
    double *times_ms = memory_new(MAX_REQUESTS, sizeof *times_ms);
    size_t count = 0;
    for (size_t i = question->starts[log]; i < question->starts[log + 1]; i++)
        if (outcomes & 1U << question->pool[i].outcome)
            times_ms[count++] = question->pool[i].elapsed_ms;
    double value = bl_percentile(times_ms, count, percent);
    free(times_ms);
    return value;
}

static void judge_latency(struct judge *judge, const struct question *question, size_t log,
                          const char *mix, unsigned percent, double answer_ms)
{
    double right_ms = percentile_of(question, log, WITH_COMPLETED | WITH_TIMED_OUT, percent);
    if (numbers_agree(answer_ms, right_ms))
        return;
    struct finding seen =
        finding_of("wrong_value", "%s, the p%u is %s ms, but you gave %s.", mix, percent,
                   numbers_show(right_ms).text, numbers_show(answer_ms).text);
    bool dropped = numbers_agree(answer_ms, percentile_of(question, log, WITH_COMPLETED, percent));
    bool included = numbers_agree(answer_ms, percentile_of(question, log, ~0U, percent));
    bool both = !dropped && !included &&
                numbers_agree(answer_ms,
                              percentile_of(question, log, WITH_COMPLETED | WITH_FAILED, percent));
    if (dropped || both)
        judge_fail(judge, "time_outs", "dropped",
                   "%s The time-outs were left out. They were the slowest requests, so the more of "
                   "them there are, the better the service looks.",
                   seen.message);
    if ((included && !dropped) || both)
        judge_fail(judge, "errors", "errors_ranked",
                   "%s The errors were ranked too. Failing is quick, so a broken service looks "
                   "faster than a healthy one.",
                   seen.message);
    if (!dropped && !included && !both)
        judge_fail_all(judge,
                       mixes[log][FAILED]      ? "errors"
                       : mixes[log][TIMED_OUT] ? "time_outs"
                                               : "errors time_outs",
                       seen.mistake, seen.message);
}

static void judge_log(struct judge *judge, const struct question *question, size_t log,
                      const struct answer *answer)
{
    const size_t *counts = mixes[log];
    char mix[128];
    snprintf(mix, sizeof mix, "With %zu completed, %zu failed and %zu timed out", counts[COMPLETED],
             counts[FAILED], counts[TIMED_OUT]);
    for (size_t outcome = 0; outcome < 3; outcome++)
        if (answer->counts[outcome] != counts[outcome])
            judge_fail(judge, "counts", "miscounted",
                       "%s, you counted %" PRIu64 ", %" PRIu64 " and %" PRIu64
                       ". A latency means little without how many requests it leaves out.",
                       mix, answer->counts[0], answer->counts[1], answer->counts[2]);
    if (answer->changed_input)
        judge_fail(judge, "counts", "input_changed", "summarise() changed the caller's requests.");
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        judge_latency(judge, question, log, mix, percents[i], answer->ms[i]);
        size_t rank = ((counts[COMPLETED] + counts[TIMED_OUT]) * percents[i] + 99) / 100;
        bool bound = rank > counts[COMPLETED];
        if (bound != (answer->at_least[i] != 0))
            judge_fail(judge, "at_least", bound ? "bound_hidden" : "needless_bound",
                       "%s, the request at the p%u's rank %s, so at_least should be %s.", mix,
                       percents[i],
                       bound ? "timed out and its true time is unknown" : "did not time out",
                       bound ? "true" : "false");
    }
}

static void judge_summaries(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_logs(judge_random(judge), question);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "summarise()",
                                         .checks = "counts time_outs errors at_least",
                                         TRIAL_INPUT(*question)});
    for (size_t log = 0; run && log < LOG_COUNT; log++)
        judge_log(judge, question, log, RUN_OUTPUTS(run, struct answer, LOG_COUNT) + log);
    free(question);
    judge_pass(judge, "counts", "every request was counted once");
    judge_pass(judge, "time_outs", "time-outs took their place among the slowest");
    judge_pass(judge, "errors", "errors were kept out of the percentiles");
    judge_pass(judge, "at_least", "a percentile that is only a bound says so");
}

const struct grading grading = {
    .functions = {"summarise"},
    .checks = {{"counts", .points = 20},
               {"time_outs", .points = 35},
               {"errors", .points = 25},
               {"at_least", .points = 20}},
    .judge = judge_summaries,
};
