/* Exercise 19. The percentiles are compared with what each way of choosing requests would give. A
 * way is named only if it gives all of them. */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* The logs. */

/* How many requests have each outcome. */
static const size_t mixes[FIXED_LOGS][3] = {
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
    {[COMPLETED] = 1},
    {[COMPLETED] = 8000, [FAILED] = 1500, [TIMED_OUT] = 500},
    {[COMPLETED] = 60}, /* see draw_logs */
};

/* Most errors come back at once. With late_errors, every other one comes after the time-outs. */
static void write_log(struct bl_random *random, struct log *log, double unit_ms, bool late_errors)
{
    for (size_t i = 0; i < log->counts[COMPLETED]; i++)
        log->requests[log->count++] = (struct request){COMPLETED, unit_ms * (10 + (double)i / 16)};
    for (size_t i = 0; i < log->counts[FAILED]; i++)
        log->requests[log->count++] =
            (struct request){FAILED, unit_ms * (late_errors && i % 2 ? 5000 : 0.25)};
    for (size_t i = 0; i < log->counts[TIMED_OUT]; i++)
        log->requests[log->count++] = (struct request){TIMED_OUT, unit_ms * (1000 + (double)i)};
    bl_random_shuffle(random, log->requests, log->count, sizeof *log->requests);
}

static void draw_logs(struct judge *judge, struct log *logs)
{
    for (size_t i = 0; i < FIXED_LOGS; i++) {
        memcpy(logs[i].counts, mixes[i], sizeof mixes[i]);
        write_log(judge_random(judge), &logs[i], 1, i > 2);
    }
    /* In the last of those, each takes a minute and some nanoseconds, which a float would lose. */
    struct log *close = &logs[FIXED_LOGS - 1];
    for (size_t i = 0; i < close->count; i++)
        close->requests[i].elapsed_ms = 60000 + close->requests[i].elapsed_ms * 16e-6;
    struct bl_random *random = judge_source_random(judge);
    for (size_t i = FIXED_LOGS; i < LOG_COUNT; i++) {
        logs[i].counts[COMPLETED] = drawing_size(random, 1, DRAWN_COUNT_LIMIT);
        logs[i].counts[FAILED] = i % 2 ? drawing_size(random, 1, DRAWN_COUNT_LIMIT) : 0;
        logs[i].counts[TIMED_OUT] = drawing_size(random, 1, DRAWN_COUNT_LIMIT + 1) - 1;
        write_log(random, &logs[i], drawing_unit(random) * bl_random_between(random, 1, 2), true);
    }
}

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

static double percentile_of(const struct log *log, unsigned way, unsigned percent)
{
    const bool is_ranked[] = {
        [COMPLETED] = true, [FAILED] = way & RANKS_ERRORS, [TIMED_OUT] = !(way & DROPS_TIME_OUTS)};
    double times_ms[MAX_REQUESTS];
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++)
        if (is_ranked[log->requests[i].outcome])
            times_ms[count++] = log->requests[i].elapsed_ms;
    return bl_percentile(times_ms, count, percent);
}

static struct long_phrase describe(const size_t *counts)
{
    return finding_phrase("%zu completed, %zu failed and %zu timed out", counts[COMPLETED],
                          counts[FAILED], counts[TIMED_OUT]);
}

static size_t rank_of(const struct figure *figure)
{
    return numbers_rank(figure->counts[COMPLETED] + figure->counts[TIMED_OUT], figure->percent);
}

static struct finding wrong_latency(const struct figure *figure)
{
    if (numbers_agree(figure->given_ms, figure->by_way_ms[0]))
        return NO_FINDING;
    if (rank_of(figure) == 0)
        return finding_of(
            "empty_not_nan", "With %s, nothing is ranked, so the p%u is NAN, but you gave %s.",
            describe(figure->counts).text, figure->percent, AS_NUMBER(figure->given_ms));
    return finding_of("wrong_value",
                      "With %s, the p%u is at rank %zu of %zu, which is %s ms, but you gave %s.",
                      describe(figure->counts).text, figure->percent, rank_of(figure),
                      figure->counts[COMPLETED] + figure->counts[TIMED_OUT],
                      AS_NUMBER(figure->by_way_ms[0]), AS_NUMBER(figure->given_ms));
}

/* What is returned when nothing is ranked is a rule of its own. */
static bool gives_every_figure(unsigned way, const struct figure *figures)
{
    for (const struct figure *figure = figures; figure < figures + FIGURE_COUNT; figure++)
        if (!isnan(figure->by_way_ms[way]) &&
            !numbers_agree(figure->given_ms, figure->by_way_ms[way]))
            return false;
    return true;
}

/* Logs without errors show what became of the time-outs, and the others what became of errors. */
static void judge_latencies(struct judge *judge, const struct figure *figures)
{
    unsigned way = 0; /* WAY_COUNT if none fits */
    while (way < WAY_COUNT && !gives_every_figure(way, figures))
        way++;
    for (const struct figure *figure = figures; figure < figures + FIGURE_COUNT; figure++) {
        struct finding seen = wrong_latency(figure);
        if (!seen.mistake)
            continue;
        if (way == WAY_COUNT && figure->counts[FAILED] == 0)
            finding_judge(judge, "time_outs", seen);
        else if (way == WAY_COUNT)
            finding_judge_after(judge, "errors", seen, "time_outs");
        else if (way & DROPS_TIME_OUTS && figure->counts[TIMED_OUT] > 0)
            judge_fail(judge, "time_outs", "dropped",
                       "%s The time-outs were left out. They were the slowest requests, so the "
                       "more of them there are, the better the service looks.",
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

static struct long_phrase name_log(const struct trial *trial, uint32_t step)
{

    return finding_phrase("with %s", describe(TRIAL_CASE(trial, struct log, step).counts).text);
}

static void judge_logs(struct judge *judge)
{
    SCOPED struct log *logs = memory_new(LOG_COUNT, sizeof *logs);
    draw_logs(judge, logs);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUTS(logs, LOG_COUNT), .name_step = name_log});
    if (!run)
        return;
    struct figure figures[FIGURE_COUNT];
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        const struct log *log = &logs[i / 2];
        const struct answer *answer = &RUN_OUTPUTS(run, struct answer, LOG_COUNT)[i / 2];
        figures[i] = (struct figure){.counts = log->counts,
                                     .percent = percents[i % 2],
                                     .given_ms = answer->ms[i % 2],
                                     .at_least = answer->at_least[i % 2] != 0};
        for (unsigned way = 0; way < WAY_COUNT; way++)
            figures[i].by_way_ms[way] = percentile_of(log, way, percents[i % 2]);
        const size_t *given = answer->counts;
        if (memcmp(given, log->counts, sizeof log->counts) != 0)
            judge_fail(judge, "counts", "miscounted",
                       "With %s, you counted %zu, %zu and %zu. A latency means little without how "
                       "many requests it leaves out.",
                       describe(log->counts).text, given[COMPLETED], given[FAILED],
                       given[TIMED_OUT]);
        finding_judge_input(judge, "counts", answer->changed_input, "summarise()",
                            "the array of requests");
        finding_judge(judge, "at_least", wrong_bound(&figures[i]));
    }
    judge_latencies(judge, figures);
}

const struct grading grading = {
    .functions = {"summarise"},
    .checks = {{"counts", .points = 20, .pass = "every request was counted once"},
               {"time_outs", .points = 35, .pass = "time-outs took their place among the slowest"},
               {"errors", .points = 25, .pass = "errors were kept out of the percentiles"},
               {"at_least", .points = 20, .pass = "a percentile that is only a bound says so"}},
    .judge = judge_logs,
};
