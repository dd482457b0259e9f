/* Luck belongs to a process, so only more processes can narrow the interval. Everything here serves
 * to make a process cheap: find out how long this machine takes to warm up, warm each process for
 * just that long, and take only a few samples from it.
 *
 * A round is one fresh process of each version. They take turns at short batches, so that drift
 * meets both alike, and a median sets the stalls aside. Each round gives one log ratio. */
#include "ex68.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLE_NS = 700000,
    TURNS = 3, /* samples from each process */
    ROUND_BATCHES = 2 + 2 * TURNS,
    PROBE_NS = 3000000,
    PROBES_AT_ONCE = 100,
    PROBE_LIMIT = 8 * PROBES_AT_ONCE,
    WATCH_NS = 260000000, /* the longest warm-up, and some warm probes after it */
};

/* A probe that is this much slower than the quickest is cold. Drift is seldom as large. */
#define STILL_COLD 1.08

/* How to treat each process of one version. */
struct plan {
    uint64_t warmup_calls, sample_calls;
};

static double median_of_3(const double values[3])
{
    return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
}

static double per_call_ns(const struct batch *batch)
{
    return (double)batch->elapsed_ns / (double)batch->calls;
}

static uint64_t calls_for(double length_ns, double call_ns)
{
    return (uint64_t)ceil(length_ns / call_ns);
}

/* Watches process 0 from its first call until it must be warm. The first two calls are single
 * ones, because nothing is known yet of what a call costs. Returns the number of probes. */
static size_t probe(enum version version, struct batch probes[PROBE_LIMIT])
{
    probes[0] = probes[1] = (struct batch){.version = version, .calls = 1};
    size_t count = run_batches(probes, 2);
    double watched_ns = 0;
    while (watched_ns < WATCH_NS && remaining_ns() > 0 && count + PROBES_AT_ONCE <= PROBE_LIMIT) {
        double call_ns = fmin(per_call_ns(&probes[count - 2]), per_call_ns(&probes[count - 1]));
        uint64_t calls = calls_for(PROBE_NS, call_ns);
        size_t more = 0;
        for (double ns = watched_ns; ns < 1.1 * WATCH_NS && more < PROBES_AT_ONCE;
             ns += (double)calls * call_ns)
            probes[count + more++] = (struct batch){.version = version, .calls = calls};
        for (more = run_batches(probes + count, more); more > 0; more--)
            watched_ns += (double)probes[count++].elapsed_ns;
    }
    return count;
}

static struct plan make_plan(enum version version)
{
    struct batch probes[PROBE_LIMIT];
    size_t count = probe(version, probes);
    /* A stall only ever adds time, so the quickest full probe is a clean, warm one. */
    double warm_ns = INFINITY;
    for (size_t i = 2; i < count; i++)
        warm_ns = fmin(warm_ns, per_call_ns(&probes[i]));

    /* Count the calls up to the end of the first full probe that looks warm. A gradual warm-up has
     * a tail that is too faint to see, so allow half as many again. */
    uint64_t calls = 0;
    for (size_t i = 0; i < count; i++) {
        calls += probes[i].calls;
        if (i >= 2 && per_call_ns(&probes[i]) < STILL_COLD * warm_ns)
            break;
    }
    calls += calls / 2;
    return (struct plan){.warmup_calls = calls, .sample_calls = calls_for(SAMPLE_NS, warm_ns)};
}

/* The versions take turns at going first. */
static void plan_round(struct batch *batches, uint32_t round, const struct plan plans[2])
{
    for (uint32_t i = 0; i < ROUND_BATCHES; i++) {
        enum version version = (round + i) % 2 ? NEW : OLD;
        uint64_t calls = i < 2 ? plans[version].warmup_calls : plans[version].sample_calls;
        batches[i] = (struct batch){.version = version, .process = round + 1, .calls = calls};
    }
}

static double log_ratio_of_round(const struct batch *batches)
{
    double ratios[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++) {
        const struct batch *first = &batches[2 + 2 * turn], *second = first + 1;
        double ratio = per_call_ns(first) / per_call_ns(second);
        ratios[turn] = first->version == OLD ? ratio : 1 / ratio;
    }
    return log(median_of_3(ratios));
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Now and then stalls spoil a whole round. So the mean leaves out the highest and the lowest
 * twentieth, and its standard error counts each of those as the nearest value that was kept. This
 * is Tukey and McLaughlin's interval for a trimmed mean. */
static struct estimate summarise(double *logs, size_t count)
{
    qsort(logs, count, sizeof *logs, by_value);
    size_t cut = (count + 10) / 20;
    double kept = (double)(count - 2 * cut), mean = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        mean += logs[i] / kept;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(logs[i], logs[cut]), logs[count - 1 - cut]) - mean, 2);
    double student_t = 1.96 + 2.6 / (kept - 1); /* within 1% of the tables from 7 values on */
    double margin = student_t * sqrt(squares / (kept * (kept - 1)));
    return (struct estimate){exp(mean), exp(mean - margin), exp(mean + margin)};
}

struct estimate compare(void)
{
    static struct batch batches[MAX_PROCESSES * ROUND_BATCHES];
    struct plan plans[2];
    plans[OLD] = make_plan(OLD);
    plans[NEW] = make_plan(NEW);

    /* One request asks for more rounds than can fit, and the budget decides how many there are. */
    uint32_t rounds =
        (uint32_t)fmin((double)remaining_ns() / (2 * PROCESS_COST_NS), MAX_PROCESSES - 1);
    for (uint32_t round = 0; round < rounds; round++)
        plan_round(&batches[round * ROUND_BATCHES], round, plans);
    size_t finished = run_batches(batches, rounds * ROUND_BATCHES) / ROUND_BATCHES;
    if (finished < 3)
        return (struct estimate){.ratio = 1, .low = 0.79, .high = 1.27};

    double logs[MAX_PROCESSES];
    for (size_t round = 0; round < finished; round++)
        logs[round] = log_ratio_of_round(&batches[round * ROUND_BATCHES]);
    return summarise(logs, finished);
}
