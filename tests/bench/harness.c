/* The harness beside Google Benchmark, on the real clock: what an iteration costs, and how often
 * each finds a kernel different from itself. */
#include "grader/base/json.h"
#include "grader/base/memory.h"
#include "grader/engine/kit.h"
#include "harness/statistics/summary.h"
#include "tests/bench/peer.h"
#include "tests/bench/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 16,
    A_A_RUNS = 100,
};

struct outcome {
    double seconds, median_ns;
    bool significant, verdict;
};

/* Both tools get about 35 ms for each of ten repetitions of a case. */
static struct outcome run_ours(const char *filter, int seed)
{
    char *program = text_format("%s/bench-ours", kit_build_folder()),
         *number = text_format("%d", seed);
    struct outcome outcome = {.seconds =
                                  trial_time(program, "--filter", filter, "--json", "result.json",
                                             "--seed", number, "--warmup-ms", "10",
                                             "--warmup-cap-ms", "10", "--samples", "20", NULL)};
    cJSON *json = peer_load();
    outcome.median_ns = json_number(peer_first_of(json, "cases"), "median_ns", 0);
    outcome.significant = json_number(peer_first_of(json, "comparisons"), "p_value", 1) < BL_ALPHA;
    outcome.verdict =
        strcmp(json_string(peer_first_of(json, "comparisons"), "verdict", ""), "not_shown") != 0;
    cJSON_Delete(json);
    free(program);
    free(number);
    return outcome;
}

/* With two cases, the repetitions get the Mann-Whitney test, as in its own comparison script. */
static struct outcome run_google(const char *filter, size_t cases, bool interleaved)
{
    char *program = text_format("%s/bench-google", kit_build_folder());
    double times_ns[2 * PEER_REPETITIONS];
    struct outcome outcome = {.seconds = peer_run_google(program, filter, 0.024, interleaved,
                                                         times_ns, cases * PEER_REPETITIONS)};
    outcome.median_ns = bl_median(times_ns, PEER_REPETITIONS);
    if (cases == 2) {
        struct bl_comparison comparison = trial_compare(
            times_ns, times_ns + PEER_REPETITIONS, PEER_REPETITIONS, false, BL_MIN_EFFECT_PERCENT);
        outcome.significant = comparison.p_value < BL_ALPHA;
        outcome.verdict = comparison.rung == BL_FASTER || comparison.rung == BL_SLOWER;
    }
    free(program);
    return outcome;
}

static void compare_overhead(const char *kernel)
{
    double ours_ns[ROUNDS], google_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 2 == 0)
            ours_ns[round] = run_ours(kernel, round).median_ns;
        google_ns[round] = run_google(kernel, 1, false).median_ns;
        if (round % 2 == 1)
            ours_ns[round] = run_ours(kernel, round).median_ns;
    }
    struct bl_comparison ratio = trial_compare(ours_ns, google_ns, ROUNDS, true, 0);
    printf("  %-6s ours %.3f ns, Google's %.3f ns: %.2f (%.2f to %.2f); the target is 1.1: %s\n",
           kernel, bl_median(ours_ns, ROUNDS), bl_median(google_ns, ROUNDS), ratio.ratio,
           ratio.interval.low, ratio.interval.high, trial_verdict(ratio.ratio <= 1.1));
}

void bench_twins(void)
{
    printf("A kernel against itself in one program, %d times:\n", A_A_RUNS);
    struct {
        const char *name;
        double seconds;
        int significant, verdicts;
    } tools[] = {{.name = "ours"}, {.name = "Google's"}, {.name = "Google's, interleaved"}};
    for (int run = 0; run < A_A_RUNS; run++) {
        struct outcome outcomes[COUNT_OF(tools)];
        outcomes[0] = run_ours("twins", run);
        outcomes[1] = run_google("twins", 2, false);
        outcomes[2] = run_google("twins", 2, true);
        for (size_t i = 0; i < COUNT_OF(tools); i++) {
            tools[i].seconds += outcomes[i].seconds;
            tools[i].significant += outcomes[i].significant;
            tools[i].verdicts += outcomes[i].verdict;
        }
    }
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        printf("  %-21s %.2f s a run; p < 0.05 in %d, and also 2%% apart in %d\n", tools[i].name,
               tools[i].seconds / A_A_RUNS, tools[i].significant, tools[i].verdicts);
}

void bench_overhead(void)
{
    printf("The time for an iteration, beside Google Benchmark:\n");
    compare_overhead("empty");
    compare_overhead("call");
}
