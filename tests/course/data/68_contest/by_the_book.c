/* Rounds of fresh processes in a balanced order, 300 ms of warm-up in each, the median of 15 samples
 * of a millisecond, and Student's interval over the rounds' log ratios. */
#include "ex68.h"

#include <math.h>
#include <stdlib.h>

enum {
    WARMUP_NS = 300000000,
    SAMPLE_NS = 1000000,
    SAMPLES = 15,
    ROUNDS = 40,
    PROCESS_BATCHES = 1 + SAMPLES,
};

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double typical(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

static double call_ns_in(const struct batch *batches)
{
    double times_ns[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        times_ns[i] = (double)batches[1 + i].elapsed_ns / (double)batches[1 + i].calls;
    return typical(times_ns, SAMPLES);
}

static double quickest_ns(const struct batch *batches, size_t count)
{
    double least_ns = INFINITY;
    for (size_t i = 0; i < count; i++)
        least_ns = fmin(least_ns, (double)batches[i].elapsed_ns / (double)batches[i].calls);
    return least_ns;
}

static void plan_process(struct batch *batches, enum version version, uint32_t process,
                         double call_ns)
{
    for (size_t i = 0; i < PROCESS_BATCHES; i++) {
        double calls = ceil((i == 0 ? WARMUP_NS : SAMPLE_NS) / call_ns);
        batches[i] = (struct batch){version, process, calls < 1 ? 1 : (uint64_t)calls, 0};
    }
}

/* The cost of a warm call, from a process that takes no further part. */
static double calibrate(void)
{
    struct batch batches[PROCESS_BATCHES] = {
        {OLD, ROUNDS, 1, 0}, {OLD, ROUNDS, 1, 0}, {OLD, ROUNDS, 1, 0}};
    run_batches(batches, 3);
    plan_process(batches, OLD, ROUNDS, quickest_ns(batches, 3));
    run_batches(batches, PROCESS_BATCHES);
    return quickest_ns(batches, PROCESS_BATCHES);
}

static struct estimate summarise(const double *logs, size_t count)
{
    double n = (double)count, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += logs[i] / n;
    for (size_t i = 0; i < count; i++)
        squares += pow(logs[i] - mean, 2);
    double margin = (1.96 + 2.8 / (n - 1)) * sqrt(squares / (n * (n - 1)));
    return (struct estimate){exp(mean), exp(mean - margin), exp(mean + margin)};
}

struct estimate compare(void)
{
    static struct batch batches[2 * ROUNDS * PROCESS_BATCHES];
    double call_ns = calibrate(), logs[ROUNDS];
    for (uint32_t i = 0; i < 2 * ROUNDS; i++)
        plan_process(&batches[i * PROCESS_BATCHES], (i + i / 2) % 2 ? NEW : OLD, i / 2, call_ns);
    size_t rounds = run_batches(batches, 2 * ROUNDS * PROCESS_BATCHES) / (2 * PROCESS_BATCHES);
    for (size_t round = 0; round < rounds; round++) {
        const struct batch *first = &batches[2 * round * PROCESS_BATCHES];
        double ratio = call_ns_in(first) / call_ns_in(first + PROCESS_BATCHES);
        logs[round] = first->version == OLD ? log(ratio) : -log(ratio);
    }
    return summarise(logs, rounds);
}
