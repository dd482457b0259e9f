/* Exercise 26. The median of an odd resample is one of the values, with a binomial chance for each,
 * so the ends of the interval are known whatever the generator. The sizes put 2.5% more than six
 * standard errors from the nearest step:
 *
 *     processes   chance of at most the k-th smallest      2.5%    5%
 *     17          k = 4: 0.9%   k = 5: 3.7%   k = 6: 11%   k = 5   k = 6
 *     7           k = 1: 1.0%   k = 2: 11%                 k = 2   k = 2
 */
#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    LARGEST_SET = SET_COUNT - 1, /* for the seeds */
};

static const struct {
    size_t processes, iterations, resamples, low_rank;
} shapes[SET_COUNT] = {
    {.processes = 17, .iterations = 20, .resamples = 10000, .low_rank = 5},
    {.processes = 7, .iterations = 4, .resamples = 2500, .low_rank = 2},
    {.processes = 1, .iterations = 1, .resamples = 40, .low_rank = 1},
    {.processes = MAX_PROCESSES, .iterations = MAX_ITERATIONS, .resamples = 40, .low_rank = 0}};

static void draw_question(struct bl_random *random, struct question *question)
{
    for (size_t s = 0; s < SET_COUNT; s++) {
        struct timings *timings = &question->sets[s];
        timings->processes = shapes[s].processes;
        timings->iterations = shapes[s].iterations;
        for (size_t p = 0; p < timings->processes; p++) {
            double luck_ns = 1000 + 40 * (double)(p * 3 % timings->processes);
            for (size_t i = 0; i < timings->iterations; i++)
                timings->ns[p][i] = luck_ns + bl_random_between(random, 0, 15) + (i % 7 == 1) * 900;
        }
    }
    for (size_t i = 0; i < CALL_COUNT; i++) {
        size_t set = i < SET_COUNT ? i : LARGEST_SET;
        question->calls[i].set = set;
        question->calls[i].resamples = shapes[set].resamples;
        question->calls[i].seed = bl_random_next(random);
    }
    question->calls[CALL_COUNT - 1].seed = question->calls[LARGEST_SET].seed;
}

/* From 1, or 0 if the value is none of them. */
static size_t rank_among(const double *sorted, size_t count, double value)
{
    while (count > 0 && !numbers_agree(value, sorted[count - 1]))
        count--;
    return count;
}

static void judge_interval(struct judge *judge, const struct timings *timings, size_t due_rank,
                           struct interval given)
{
    size_t n = timings->processes;
    double medians_ns[MAX_PROCESSES];
    for (size_t p = 0; p < n; p++)
        medians_ns[p] = bl_median(timings->ns[p], timings->iterations);
    bl_sort(medians_ns, n);
    size_t low = rank_among(medians_ns, n, given.low_ns);
    size_t high = rank_among(medians_ns, n, given.high_ns);
    if (low == due_rank && high == n + 1 - due_rank)
        return;
    double right_low_ns = medians_ns[due_rank - 1], right_high_ns = medians_ns[n - due_rank];
    struct finding seen =
        finding_of("", "For %zu processes the interval is %.1f to %.1f ns; yours is %.1f to %.1f.",
                   n, right_low_ns, right_high_ns, given.low_ns, given.high_ns);
    if (low == 0 || high == 0) {
        bool narrow = given.high_ns > given.low_ns &&
                      given.high_ns - given.low_ns < (right_high_ns - right_low_ns) * 0.7;
        judge_fail(judge, "processes", narrow ? "iterations_as_evidence" : "not_process_medians",
                   "%s %s Take one median for each process, and resample those.", seen.message,
                   narrow ? "Iterations share their process's luck, so counting each as evidence "
                            "makes the interval far too narrow."
                          : "With an odd count, each end is one of the processes' medians.");
        judge_fail_all(judge, "replacement tails", "not_yet",
                       "This is tried once the processes' medians are resampled.");
    } else if (low > high) {
        judge_fail(judge, "tails", "unsorted",
                   "%s Its ends are the wrong way round. Sort the resamples' medians before you "
                   "take the two percentiles.",
                   seen.message);
    } else if (low == high) {
        judge_fail(judge, "replacement", "no_replacement",
                   "%s Its two ends are equal, as if every resample had the same median. That "
                   "happens without replacement, since a resample is then the same values in "
                   "another order. It also happens if you seed the generator for each resample, or "
                   "do not sort their medians.",
                   seen.message);
        judge_fail(judge, "tails", "not_yet", "This is tried once the resamples differ.");
    } else {
        judge_fail(judge, "tails",
                   low > due_rank || high < n + 1 - due_rank ? "too_narrow" : "too_wide",
                   "%s Draw as many values as there are processes, and leave out 2.5%% of the "
                   "resamples' medians at each end, 5%% in all.",
                   seen.message);
    }
}

static bool are_equal(struct interval a, struct interval b)
{
    return a.low_ns == b.low_ns && a.high_ns == b.high_ns;
}

static void judge_seeding(struct judge *judge, const struct answer *answers)
{
    bool varies = false;
    for (size_t i = LARGEST_SET + 1; i < CALL_COUNT; i++)
        varies |= !are_equal(answers[i].interval, answers[LARGEST_SET].interval);
    if (!are_equal(answers[CALL_COUNT - 1].interval, answers[LARGEST_SET].interval))
        judge_fail(judge, "seeded", "not_repeatable",
                   "The same timings and seed gave two different intervals, so nobody could check "
                   "yours. Start the generator from the seed on every call.");
    else if (!varies)
        judge_fail(judge, "seeded", "seed_ignored",
                   "Five seeds gave one interval from only 40 resamples of 100 processes. Let the "
                   "seed decide the draws, and make as many resamples as you are asked for.");
}

static void judge_bootstrap(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_question(judge_random(judge), question);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "bootstrap()",
                                         .checks = "processes replacement tails seeded",
                                         TRIAL_INPUT(*question)});
    for (size_t i = 0; run && i < LARGEST_SET; i++) {
        const struct answer *answer = RUN_OUTPUTS(run, struct answer, CALL_COUNT) + i;
        judge_interval(judge, &question->sets[i], shapes[i].low_rank, answer->interval);
        if (answer->changed_input)
            judge_fail(judge, "processes", "input_changed", "bootstrap() changed the timings.");
    }
    if (run)
        judge_seeding(judge, RUN_OUTPUTS(run, struct answer, CALL_COUNT));
    free(question);
    judge_pass(judge, "processes", "each process counted as one value");
    judge_pass(judge, "replacement", "resamples were drawn with replacement");
    judge_pass(judge, "tails", "2.5%% was left out at each end");
    judge_pass(judge, "seeded", "the seed alone decided the draws");
}

const struct grading grading = {
    .functions = {"bootstrap"},
    .checks = {{"processes", .points = 35},
               {"replacement", .points = 25},
               {"tails", .points = 25},
               {"seeded", .points = 15}},
    .judge = judge_bootstrap,
};
