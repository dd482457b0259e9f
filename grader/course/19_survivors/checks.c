/* Exercise 19. The percentiles are compared with what each way of choosing requests would give. A
 * way is named only if it gives all of them. */
#include "checks.h"

enum {
    DROPS_TIME_OUTS = 1,
    RANKS_ERRORS = 2,
    WAY_COUNT = 4, /* way 0 is the right one */
    FIGURE_COUNT = 2 * LOG_COUNT,
};

static const unsigned percents[2] = {50, 95};

/* The p50 or the p95 of one log. */
struct figure {
    const size_t *counts;
    unsigned percent;
    double given_ms, by_way_ms[WAY_COUNT];
    bool at_least;
};

static double percentile_of(const struct question *question, size_t log, unsigned way,
                            unsigned percent)
{
    double *times_ms =
        memory_new(question->starts[log + 1] - question->starts[log] + 1, sizeof *times_ms);
    size_t count = 0;
    for (size_t i = question->starts[log]; i < question->starts[log + 1]; i++) {
        enum outcome outcome = question->pool[i].outcome;
        if (outcome == FAILED ? way & RANKS_ERRORS
                              : outcome == COMPLETED || !(way & DROPS_TIME_OUTS))
            times_ms[count++] = question->pool[i].elapsed_ms;
    }
    double value_ms = bl_percentile(times_ms, count, percent);
    free(times_ms);
    return value_ms;
}

static struct long_phrase describe(const size_t *counts)
{
    return finding_phrase("%zu completed, %zu failed and %zu timed out", counts[COMPLETED],
                          counts[FAILED], counts[TIMED_OUT]);
}

static size_t rank_of(const struct figure *figure)
{
    return ((figure->counts[COMPLETED] + figure->counts[TIMED_OUT]) * figure->percent + 99) / 100;
}

static struct finding wrong_latency(const struct figure *figure)
{
    if (numbers_agree(figure->given_ms, figure->by_way_ms[0]))
        return NO_FINDING;
    if (rank_of(figure) == 0)
        return finding_of(
            "empty_not_nan", "With %s, nothing is ranked, so the p%u is NAN, but you gave %s.",
            describe(figure->counts).text, figure->percent, numbers_show(figure->given_ms).text);
    return finding_of("wrong_value",
                      "With %s, the p%u is at rank %zu of %zu, which is %s ms, but you gave %s.",
                      describe(figure->counts).text, figure->percent, rank_of(figure),
                      figure->counts[COMPLETED] + figure->counts[TIMED_OUT],
                      numbers_show(figure->by_way_ms[0]).text, numbers_show(figure->given_ms).text);
}

/* WAY_COUNT if there is none. What is returned when nothing is ranked is a rule of its own. */
static unsigned way_taken(const struct figure *figures)
{
    unsigned way = 0;
    for (size_t i = 0; i < FIGURE_COUNT && way < WAY_COUNT;) {
        double due_ms = figures[i].by_way_ms[way];
        if (isnan(due_ms) || numbers_agree(figures[i].given_ms, due_ms))
            i++;
        else
            way++, i = 0;
    }
    return way;
}

/* Logs without errors show what became of the time-outs, and the others what became of errors. */
static void judge_latencies(struct judge *judge, const struct figure *figures)
{
    unsigned way = way_taken(figures);
    for (const struct figure *figure = figures; figure < figures + FIGURE_COUNT; figure++) {
        struct finding seen = wrong_latency(figure);
        if (!seen.mistake)
            continue;
        if (way == WAY_COUNT && figure->counts[FAILED] == 0)
            finding_judge(judge, "time_outs", seen);
        else if (way == WAY_COUNT)
            finding_judge_after(judge, "errors", seen, "time_outs");
        else if (way & DROPS_TIME_OUTS && figure->counts[TIMED_OUT] > 0)
            judge_fail(
                judge, "time_outs", "dropped",
                "%s The time-outs were left out. They were the slowest requests, so the more of "
                "them there are, the better the service looks.",
                seen.message);
        else if (way & RANKS_ERRORS && figure->counts[FAILED] > 0)
            judge_fail(judge, "errors", "errors_ranked",
                       "%s The errors were ranked too. Failing is quick, so a broken service looks "
                       "faster than a healthy one.",
                       seen.message);
        else
            finding_judge(judge, "errors", seen);
    }
}

static struct finding wrong_bound(const struct figure *figure)
{
    bool bound = rank_of(figure) > figure->counts[COMPLETED];
    if (bound == figure->at_least)
        return NO_FINDING;
    if (rank_of(figure) == 0)
        return finding_of("needless_bound",
                          "With %s, there is no p%u, so at_least should be false.",
                          describe(figure->counts).text, figure->percent);
    return finding_of(bound ? "bound_hidden" : "needless_bound",
                      "With %s, the p%u is at rank %zu. %s, so at_least should be %s.",
                      describe(figure->counts).text, figure->percent, rank_of(figure),
                      bound ? "That request timed out and its true time is unknown"
                            : "No time-out has that rank",
                      bound ? "true" : "false");
}

static struct finding miscounted(const size_t *counts, const uint64_t *given)
{
    if (given[COMPLETED] == counts[COMPLETED] && given[FAILED] == counts[FAILED] &&
        given[TIMED_OUT] == counts[TIMED_OUT])
        return NO_FINDING;
    return finding_of("miscounted",
                      "With %s, you counted %" PRIu64 ", %" PRIu64 " and %" PRIu64
                      ". A latency means little without how many requests it leaves out.",
                      describe(counts).text, given[COMPLETED], given[FAILED], given[TIMED_OUT]);
}

static void judge_logs(struct judge *judge, const struct question *question,
                       const struct answer *answers)
{
    struct figure figures[FIGURE_COUNT];
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        size_t log = i / 2;
        const struct answer *answer = &answers[log];
        figures[i] = (struct figure){.counts = question->counts[log],
                                     .percent = percents[i % 2],
                                     .given_ms = answer->ms[i % 2],
                                     .at_least = answer->at_least[i % 2] != 0};
        for (unsigned way = 0; way < WAY_COUNT; way++)
            figures[i].by_way_ms[way] = percentile_of(question, log, way, percents[i % 2]);
        finding_judge(judge, "counts", miscounted(question->counts[log], answer->counts));
        finding_judge(
            judge, "counts",
            finding_input_changed(answer->changed_input, "summarise()", "the array of requests"));
        finding_judge(judge, "at_least", wrong_bound(&figures[i]));
    }
    judge_latencies(judge, figures);
}

static struct long_phrase name_log(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    return finding_phrase("with %s", describe(question->counts[step % LOG_COUNT]).text);
}

static void judge_summaries(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_logs(judge, question);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "summarise()",
                                         .checks = "counts time_outs errors at_least",
                                         TRIAL_INPUT(*question),
                                         .name_step = name_log});
    if (run)
        judge_logs(judge, question, RUN_OUTPUTS(run, struct answer, LOG_COUNT));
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
