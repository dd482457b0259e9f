/* Exercise 26. A few sets have a known interval, and one is tried with many seeds. */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* A mistake that reproduces a wrong interval, and the check that pays for it. */
struct explained {
    const char *id; /* NULL if there is none */
    const char *mistake, *explanation;
};

static struct explained explained_by(const char *id, const char *mistake, const char *explanation)
{
    return (struct explained){.id = id, .mistake = mistake, .explanation = explanation};
}

/* The timings. The median of an odd resample is one of the values, with a binomial
 * chance for each, so the ends of the interval are known whatever the generator. So are those of 6
 * values, which lie halfway between two. The sizes put 2.5% more than five and a
 * half standard errors from the nearest step, and more than seven where the set is drawn:
 *
 *     processes   chance of at most the k-th smallest      2.5%    5%
 *     17          k = 4: 0.8%   k = 5: 3.6%   k = 6: 10%   k = 5   k = 6
 *     11          k = 2: 0.7%   k = 3: 5.1%                k = 3
 *     7           k = 1: 1.0%   k = 2: 11%                 k = 2   k = 2
 *     6           k = 1: 0.9%   between 1 and 2: 3.5%      between 1 and 2
 *     5           k = 1: 5.8%                              k = 1
 *     3           k = 1: 26%                               k = 1   k = 1
 */

enum {
    FEWEST_RESAMPLES = 40,
    DRAWN_SET = KNOWN_SETS - 1,
    /* With 40 resamples of 17 processes, an end is that of endless resamples at most 48% of the
     * time, under any rounding. This many of the 128 is seven standard errors above that. */
    SETTLED_ENDS_LIMIT = 100,
};

struct shape {
    size_t processes, iterations, resamples;
};

/* The processes' medians, the smallest first. */
static void sort_medians(const struct timings *timings, double *medians_ns)
{
    for (size_t p = 0; p < timings->processes; p++)
        medians_ns[p] = bl_median(timings->ns[p], timings->iterations);
    bl_sort(medians_ns, timings->processes);
}

/* The interval that endless resamples would give, for any set but the largest. */
static struct interval known_interval(const struct timings *timings)
{
    static const size_t low_ranks[] = {[1] = 1, [3] = 1, [5] = 1, [7] = 2, [11] = 3, [17] = 5};
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    if (timings->processes == 6)
        return (struct interval){(medians_ns[0] + medians_ns[1]) / 2,
                                 (medians_ns[4] + medians_ns[5]) / 2};
    size_t rank = low_ranks[timings->processes];
    return (struct interval){medians_ns[rank - 1], medians_ns[timings->processes - rank]};
}

static void write_set(struct bl_random *random, struct shape shape, double unit_ns,
                      struct timings *timings)
{
    timings->processes = shape.processes;
    timings->iterations = shape.iterations;
    size_t stride = shape.processes % 3 == 0 || shape.processes == MAX_PROCESSES ? 1 : 3;
    for (size_t p = 0; p < shape.processes; p++) {
        double luck = 1000 + 40 * (double)(p * stride % shape.processes);
        for (size_t i = 0; i < shape.iterations; i++)
            timings->ns[p][i] =
                unit_ns * (luck + bl_random_between(random, 0, 15) + (i % 7 == 1 ? 900 : 0));
    }
}

static void draw_question(struct judge *judge, struct question *question)
{
    static const size_t drawn_sizes[] = {3, 5, 7, 11};
    struct bl_random *drawn = judge_source_random(judge);
    struct shape shapes[SET_COUNT] = {
        {.processes = 17, .iterations = 20, .resamples = 10000},
        {.processes = 7, .iterations = 4, .resamples = 2500},
        {.processes = 6, .iterations = 5, .resamples = MAX_RESAMPLES},
        {.processes = 1, .iterations = 1, .resamples = FEWEST_RESAMPLES},
        [DRAWN_SET] = {.processes = drawn_sizes[bl_random_below(drawn, COUNT_OF(drawn_sizes))]},
        [LARGEST_SET] = {.processes = MAX_PROCESSES,
                         .iterations = MAX_ITERATIONS,
                         .resamples = FEWEST_RESAMPLES},
        [SEEDS_SET] = {.processes = 17, .iterations = 3, .resamples = FEWEST_RESAMPLES},
    };
    shapes[DRAWN_SET].iterations = drawing_size(drawn, 1, MAX_ITERATIONS);
    shapes[DRAWN_SET].resamples = drawing_whole(drawn, 4000, 5000);
    for (size_t set = 0; set < SET_COUNT; set++) {
        bool is_drawn = set == DRAWN_SET || set == SEEDS_SET;
        /* The seeds' values stay well apart, since the comparator is not what they are about. */
        double unit_ns = set == SEEDS_SET ? (double)drawing_size(drawn, 1, 100000) : 1;
        if (set == DRAWN_SET)
            unit_ns = drawing_unit(drawn);
        write_set(is_drawn ? drawn : judge_random(judge), shapes[set], unit_ns,
                  &question->sets[set]);
    }
    for (size_t i = 0; i < CALL_COUNT; i++) {
        size_t set = i < SEEDS_SET ? i : SEEDS_SET;
        if (i >= SEEDS_SET + SEED_COUNT)
            question->calls[i] = question->calls[i - SEED_COUNT];
        else
            question->calls[i] =
                (struct call){set, shapes[set].resamples, bl_random_next(judge_random(judge))};
    }
}

/* Why an interval is wrong. Each wrong bootstrap is run on the same timings, with
 * draw_index from the same seed, and is named only if it ends where the student's does. One who
 * draws in another way may get the evidence alone. */

typedef double summary_fn(const double *values, size_t count);

static double upper_middle(const double *values, size_t count)
{
    double sorted[MAX_PROCESSES + MAX_ITERATIONS];
    bl_sort(memcpy(sorted, values, count * sizeof *values), count);
    return sorted[count / 2];
}

static const char one_middle[] = "That is what the upper of the two middle values gives. The "
                                 "median of an even count is the mean of both.";

/* A way to bootstrap. */
struct method {
    summary_fn *of_a_process, *of_a_resample;
    double tail; /* left out at each end */
};

static void resample(struct method method, const struct timings *timings, struct call call,
                     double *reruns_ns)
{
    size_t n = timings->processes;
    double values_ns[MAX_PROCESSES], drawn_ns[MAX_PROCESSES];
    for (size_t p = 0; p < n; p++)
        values_ns[p] = method.of_a_process(timings->ns[p], timings->iterations);
    for (size_t r = 0; r < call.resamples; r++) {
        for (size_t i = 0; i < n; i++)
            drawn_ns[i] = values_ns[draw_index(&call.seed, n)];
        reruns_ns[r] = method.of_a_resample(drawn_ns, n);
    }
    bl_sort(reruns_ns, call.resamples);
}

/* The median of the first resample that draw_index gives from that seed. */
static double first_resample_ns(const struct timings *timings, uint64_t seed)
{
    double median_ns;
    resample((struct method){bl_median, bl_median, 0}, timings,
             (struct call){.resamples = 1, .seed = seed}, &median_ns);
    return median_ns;
}

/* Within two places of that index, which allows for every way to round a rank. */
static bool lies_at(const double *sorted, size_t count, double index, double value)
{
    double low = sorted[(size_t)fmax(index - 2, 0)],
           high = sorted[(size_t)fmin(index + 2, (double)count - 1)];
    return numbers_agree(value, low) || numbers_agree(value, high) || (low < value && value < high);
}

static bool reproduces(struct method method, const struct timings *timings, struct call call,
                       struct interval given)
{
    double reruns_ns[MAX_RESAMPLES], count = (double)call.resamples;
    resample(method, timings, call, reruns_ns);
    return lies_at(reruns_ns, call.resamples, count * method.tail, given.low_ns) &&
           lies_at(reruns_ns, call.resamples, count * (1 - method.tail) - 1, given.high_ns);
}

/* By the textbook's formula, or by a bootstrap over the iterations. Whatever its generator, that
 * ends 0.98 sqrt(n) ranks to each side of their middle. */
static bool pools_the_iterations(const struct timings *timings, struct interval given)
{
    size_t count = timings->processes * timings->iterations;
    double all_ns[MAX_PROCESSES * MAX_ITERATIONS], n = (double)count, squares = 0;
    for (size_t i = 0; i < count; i++)
        all_ns[i] = timings->ns[i / timings->iterations][i % timings->iterations];
    bl_sort(all_ns, count);
    double mean_ns = bl_mean(all_ns, count), median_ns = numbers_middle(all_ns, count),
           about_median = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pow(all_ns[i] - mean_ns, 2);
        about_median += pow(all_ns[i] - median_ns, 2);
    }
    double margin_ns = (given.high_ns - given.low_ns) / 2;
    return numbers_within(margin_ns, 1.96 * sqrt(squares) / n, 0.003) ||
           numbers_within(margin_ns, 1.96 * sqrt(about_median) / n, 0.003) ||
           (lies_at(all_ns, count, n / 2 - 0.98 * sqrt(n), given.low_ns) &&
            lies_at(all_ns, count, n / 2 + 0.98 * sqrt(n), given.high_ns));
}

static struct explained explain_interval(const struct timings *timings, struct call call,
                                         struct interval given)
{
    if (timings->processes * timings->iterations > 100 && pools_the_iterations(timings, given))
        return explained_by(
            "processes", "iterations_as_evidence",
            "That is the interval of all the iterations, pooled. They share their process's luck, "
            "so counting each as evidence makes it far too narrow.");
    const struct {
        struct method method;
        struct explained explained;
    } wrong_ways[] = {
        {{bl_mean, bl_median, 0.025},
         explained_by("processes", "mean_of_a_process",
                      "That is what the processes' means give, and one slow iteration drags a mean "
                      "along. Take each one's median.")},
        {{upper_middle, bl_median, 0.025}, explained_by("processes", "one_middle", one_middle)},
        {{numbers_middle, bl_median, 0.025},
         explained_by("processes", "unsorted_iterations",
                      "That is what the middle of each process's iterations gives if they are not "
                      "sorted first.")},
        {{bl_median, bl_mean, 0.025},
         explained_by(
             "tails", "mean_of_a_resample",
             "That is what comes of summing up each resample by its mean. Take its median.")},
        {{bl_median, upper_middle, 0.025}, explained_by("tails", "one_middle", one_middle)},
        {{bl_median, bl_median, 0.05},
         explained_by("tails", "too_narrow",
                      "That leaves out 5% of the resamples' medians at each end. The two ends "
                      "share the 5%.")},
        {{bl_median, bl_median, 0},
         explained_by(
             "tails", "too_wide",
             "Those are the most extreme of the resamples' medians. Leave out 2.5% at each end.")},
    };
    struct explained found = {0};
    for (size_t i = 0; i < COUNT_OF(wrong_ways); i++) {
        if (!reproduces(wrong_ways[i].method, timings, call, given))
            continue;
        if (found.id)
            return (struct explained){0};
        found = wrong_ways[i].explained;
    }
    return found;
}

/* What the many seeds gave, in counts of seeds. */
struct seeds {
    size_t repeated_wrongly, like_the_first, rising, falling;
    size_t only_the_median, only_the_first_resample, among_the_timings;
    size_t settled_ends; /* two for each seed */
};

static bool are_equal(struct interval a, struct interval b)
{
    return numbers_agree(a.low_ns, b.low_ns) && numbers_agree(a.high_ns, b.high_ns);
}

static bool is_among(const struct timings *timings, double value_ns)
{
    bool above = false, below = false;
    for (size_t i = 0; i < timings->processes * timings->iterations; i++) {
        double ns = timings->ns[i / timings->iterations][i % timings->iterations];
        above |= value_ns >= ns;
        below |= value_ns <= ns;
    }
    return above && below;
}

static struct seeds count_seeds(const struct question *question, const struct answer *answers)
{
    const struct timings *timings = &question->sets[SEEDS_SET];
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    double centre_ns = medians_ns[timings->processes / 2];
    struct interval settled = known_interval(timings);
    struct seeds seeds = {0};
    for (size_t i = SEEDS_SET; i < SEEDS_SET + SEED_COUNT; i++) {
        struct interval given = answers[i].interval;
        double first_ns = first_resample_ns(timings, question->calls[i].seed);
        seeds.repeated_wrongly +=
            i + SEED_COUNT < CALL_COUNT && !are_equal(given, answers[i + SEED_COUNT].interval);
        seeds.like_the_first += are_equal(given, answers[SEEDS_SET].interval);
        seeds.rising += given.low_ns < given.high_ns;
        seeds.falling += given.low_ns > given.high_ns;
        seeds.only_the_median += are_equal(given, (struct interval){centre_ns, centre_ns});
        seeds.only_the_first_resample += are_equal(given, (struct interval){first_ns, first_ns});
        seeds.among_the_timings +=
            is_among(timings, given.low_ns) && is_among(timings, given.high_ns);
        seeds.settled_ends += (size_t)numbers_agree(given.low_ns, settled.low_ns) +
                              numbers_agree(given.high_ns, settled.high_ns);
    }
    return seeds;
}

static bool is_a_median(const struct timings *timings, double value_ns)
{
    for (size_t p = 0; p < timings->processes; p++)
        if (numbers_agree(value_ns, bl_median(timings->ns[p], timings->iterations)))
            return true;
    return false;
}

static struct explained explain(const struct timings *timings, struct call call,
                                struct interval given, const struct seeds *seeds)
{
    bool are_medians = is_a_median(timings, given.low_ns) && is_a_median(timings, given.high_ns);
    if (are_medians && seeds->only_the_median == SEED_COUNT)
        return explained_by(
            "replacement", "no_replacement",
            "Under every seed, both ends are the median of all the processes. That is what "
            "resamples give when each holds every process once. Draw with replacement.");
    if (are_medians && seeds->only_the_first_resample == SEED_COUNT)
        return explained_by(
            "replacement", "one_resample",
            "Under every seed, both ends are the median of its first resample. Each resample needs "
            "new draws, so the generator's state must carry on from one to the next.");
    if (are_medians && seeds->rising > SEED_COUNT / 8 && seeds->falling > SEED_COUNT / 8)
        return explained_by("tails", "unsorted",
                            "Which end is the larger changes with the seed, so they are not taken "
                            "from sorted medians.");
    struct explained explained = explain_interval(timings, call, given);
    if (explained.id)
        return explained;
    if (!are_medians && timings->processes % 2 == 1)
        return explained_by("processes", "not_process_medians",
                            "With an odd count, each end is one of the processes' medians.");
    struct interval right = known_interval(timings);
    bool is_wider = given.low_ns < right.low_ns && given.high_ns > right.high_ns;
    return explained_by(given.low_ns == given.high_ns ? "replacement" : "tails",
                        is_wider ? "too_wide" : "wrong_interval", "");
}

static bool judge_known(struct judge *judge, const struct timings *timings, struct call call,
                        struct interval given, const struct seeds *seeds)
{
    struct interval right = known_interval(timings);
    if (are_equal(given, right))
        return true;
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    struct explained cause = explain(timings, call, given, seeds);
    judge_fail(judge, cause.id, cause.mistake,
               "For %zu process%s with medians from %.6g to %.6g ns, the interval is %.6g to %.6g; "
               "yours is %.6g to %.6g.%s%s",
               timings->processes, timings->processes == 1 ? "" : "es", medians_ns[0],
               medians_ns[timings->processes - 1], right.low_ns, right.high_ns, given.low_ns,
               given.high_ns, *cause.explanation ? " " : "", cause.explanation);
    return false;
}

/* 40 resamples leave the ends free to move, but one outside these ranks has no real chance. */
static struct finding wrong_largest(const struct timings *timings, struct interval given)
{
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    if (given.low_ns >= medians_ns[14] && given.low_ns <= medians_ns[54] &&
        given.high_ns >= medians_ns[45] && given.high_ns <= medians_ns[85])
        return NO_FINDING;
    return finding_of("wrong_interval",
                      "For %zu processes of %zu iterations, the interval is near %.6g to %.6g ns; "
                      "yours is %.6g to %.6g.",
                      timings->processes, timings->iterations, medians_ns[40], medians_ns[59],
                      given.low_ns, given.high_ns);
}

static struct finding wrong_seeding(const struct seeds *seeds)
{
    if (seeds->repeated_wrongly > 0)
        return finding_of(
            "not_repeatable",
            "The same timings and seed gave two different intervals, so nobody could check yours.");
    if (seeds->like_the_first == SEED_COUNT)
        return finding_of("one_interval",
                          "%d seeds all gave one interval. With only 40 resamples, other draws "
                          "would often give another.",
                          SEED_COUNT);
    if (seeds->settled_ends > SETTLED_ENDS_LIMIT)
        return finding_of("resamples_ignored",
                          "With resamples = 40, about half of the ends should differ from those "
                          "that endless resamples give. Over %d seeds, %zu of your %d did. That "
                          "takes far more resamples than were asked for.",
                          SEED_COUNT, (size_t)2 * SEED_COUNT - seeds->settled_ends, 2 * SEED_COUNT);
    return NO_FINDING;
}

static struct long_phrase name_call(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    struct call call = question->calls[step % CALL_COUNT];
    const struct timings *timings = &question->sets[call.set];
    return finding_phrase("with processes = %zu, iterations = %zu and resamples = %zu",
                          timings->processes, timings->iterations, call.resamples);
}

static void judge_bootstrap(struct judge *judge)
{
    SCOPED struct question *question = memory_new(1, sizeof *question);
    draw_question(judge, question);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(*question), .name_step = name_call});
    if (!run)
        return;
    const struct answer *answers = RUN_OUTPUTS(run, struct answer, CALL_COUNT);
    struct seeds seeds = count_seeds(question, answers);
    size_t passed = 0;
    while (passed < KNOWN_SETS &&
           judge_known(judge, &question->sets[passed], question->calls[passed],
                       answers[passed].interval, &seeds))
        passed++;
    if (passed == KNOWN_SETS)
        finding_judge(judge, "processes",
                      wrong_largest(&question->sets[LARGEST_SET], answers[LARGEST_SET].interval));
    /* These timings are drawn, so answers that fit only the fixed ones end here. */
    if (seeds.among_the_timings < SEED_COUNT)
        judge_fail(judge, "processes", "not_process_medians",
                   "For 17 processes and 40 resamples, an end of your interval lay outside all of "
                   "the timings.");
    /* A later step of a bootstrap shows only if the earlier ones are right. */
    judge_waits_on(judge, "replacement", "processes");
    judge_waits_on(judge, "tails", "processes replacement");
    if (seeds.among_the_timings < SEED_COUNT)
        judge_waits_on(judge, "seeded", "processes");
    if (seeds.rising == 0)
        judge_waits_on(judge, "seeded", "replacement");
    finding_judge(judge, "seeded", wrong_seeding(&seeds));
    for (size_t i = 0; i < CALL_COUNT; i++)
        finding_judge_input(judge, "processes", answers[i].changed_input, "bootstrap()",
                            "the timings");
}

const struct grading grading = {
    .functions = {"bootstrap"},
    .checks = {{"processes", .points = 35, .pass = "each process counted as one value"},
               {"replacement", .points = 25, .pass = "resamples were drawn with replacement"},
               {"tails", .points = 25, .pass = "2.5% was left out at each end"},
               {"seeded", .points = 15, .pass = "the seed alone decided the draws"}},
    .judge = judge_bootstrap,
};
