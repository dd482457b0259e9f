/* The timings of exercise 26. The median of an odd resample is one of the values, with a binomial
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
#include "checks.h"

enum {
    FEWEST_RESAMPLES = 40,
    DRAWN_SET = KNOWN_SETS - 1,
};

struct shape {
    size_t processes, iterations, resamples;
};

void sort_medians(const struct timings *timings, double *medians_ns)
{
    for (size_t p = 0; p < timings->processes; p++)
        medians_ns[p] = bl_median(timings->ns[p], timings->iterations);
    bl_sort(medians_ns, timings->processes);
}

struct interval known_interval(const struct timings *timings)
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
                unit_ns * (luck + bl_random_between(random, 0, 15) + (i % 7 == 1) * 900);
    }
}

void draw_question(struct judge *judge, struct question *question)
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
        double unit_ns = set == DRAWN_SET   ? drawing_unit(drawn)
                         : set == SEEDS_SET ? (double)drawing_size(drawn, 1, 100000)
                                            : 1;
        write_set(is_drawn ? drawn : judge_random(judge), shapes[set], unit_ns,
                  &question->sets[set]);
    }
    for (size_t i = 0; i < CALL_COUNT; i++) {
        size_t set = i < SEEDS_SET ? i : SEEDS_SET;
        question->calls[i] = i >= SEEDS_SET + SEED_COUNT
                                 ? question->calls[i - SEED_COUNT]
                                 : (struct call){.set = set,
                                                 .resamples = shapes[set].resamples,
                                                 .seed = bl_random_next(judge_random(judge))};
    }
}
