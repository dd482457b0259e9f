/* Two builds on the real clock. The new one does a known amount more work, and the question is how
 * often each tool says that it is slower: `benchlings ab`, or a run of Google Benchmark on each
 * build with the Mann-Whitney test, as in its own comparison script. */
#include "grader/base/file.h"
#include "grader/base/json.h"
#include "grader/base/memory.h"
#include "grader/engine/kit.h"
#include "tests/bench/peer.h"
#include "tests/bench/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLD_ROUNDS = 1000, /* of the kernel's loop, so that each one more is 0.1% */
    GATE_TRIALS = 20,
    ALARM_TRIALS = 40,
};

struct tool {
    const char *name, *object, *libraries;
    enum bl_outcome (*compare)(struct tool *tool, const char *old, const char *new, double budget_s,
                               double min_effect_percent);
    int runs;
    double spent_s;
    /* Google Benchmark's time for a repetition, as a part of the budget. */
    double repetition_share;
};

static enum bl_outcome compare_by_ab(struct tool *tool, const char *old, const char *new,
                                     double budget_s, double min_effect_percent)
{
    char *line = text_format("exec \"$0\" ab %s %s --filter checksum --budget-s %g --min-effect %g "
                             "--seed %d --json >result.json",
                             old, new, budget_s, min_effect_percent, tool->runs);
    tool->spent_s += trial_time("sh", "-c", line, trial_benchlings(), NULL);
    free(line);
    cJSON *json = peer_load();
    const cJSON *comparison = peer_first_of(json, "comparisons");
    enum bl_outcome verdict = BL_OUTCOME_UNDECIDED;
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(comparison, "regression")))
        verdict = BL_OUTCOME_SLOWER;
    else if (strcmp(json_string(comparison, "verdict", ""), "faster") == 0)
        verdict = BL_OUTCOME_FASTER;
    cJSON_Delete(json);
    return verdict;
}

/* It takes only a least time for each repetition, so that is steered until the total fits. */
static enum bl_outcome compare_by_google(struct tool *tool, const char *old, const char *new,
                                         double budget_s, double min_effect_percent)
{
    double times_ns[2][PEER_REPETITIONS], seconds = 0;
    for (int side = 0; side < 2; side++)
        seconds += peer_run_google(side ? new : old, "checksum", budget_s * tool->repetition_share,
                                   false, times_ns[side], PEER_REPETITIONS);
    tool->spent_s += seconds;
    tool->repetition_share *= (3 + budget_s / seconds) / 4;
    return bl_rungs
        [trial_compare(times_ns[0], times_ns[1], PEER_REPETITIONS, false, min_effect_percent).rung]
            .outcome;
}

static bool is_verdict(enum bl_outcome outcome)
{
    return outcome == BL_OUTCOME_FASTER || outcome == BL_OUTCOME_SLOWER;
}

static const struct tool ours = {.name = "ours",
                                 .object = "bench-ours.o",
                                 .libraries = "\"$1/libbenchlings.a\" -lcjson -lm",
                                 .compare = compare_by_ab};
static const struct tool google = {.name = "Google's",
                                   .object = "bench-google.o",
                                   .libraries = "-lbenchmark -lpthread",
                                   .compare = compare_by_google,
                                   .repetition_share = 0.034};

/* Builds the program if this is its first use. The caller frees the name. */
static char *program_for(const struct tool *tool, const char *side, int more_per_mille)
{
    char *name = text_format("./%s-%s-%d", tool->object, side, more_per_mille);
    char *line =
        text_format("cc -O2 -I\"$0\" -DCHECKSUM_ROUNDS=%d -c \"$0/tests/bench/peers/kernels.c\" && "
                    "c++ kernels.o \"$1/%s\" %s -o %s",
                    OLD_ROUNDS + more_per_mille, tool->object, tool->libraries, name);
    if (!file_exists(name))
        trial_time("sh", "-c", line, kit_root(), kit_build_folder(), NULL);
    free(line);
    return name;
}

static enum bl_outcome try_once(struct tool *tool, int more_per_mille, double budget_s,
                                double min_effect_percent)
{
    char *old = program_for(tool, "old", 0), *new = program_for(tool, "new", more_per_mille);
    tool->runs++;
    enum bl_outcome verdict = tool->compare(tool, old, new, budget_s, min_effect_percent);
    free(old);
    free(new);
    return verdict;
}

void bench_gate(void)
{
    struct tool tools[] = {ours, google};
    int caught[COUNT_OF(tools)] = {0}, alarms[COUNT_OF(tools)] = {0};
    for (int trial = 0; trial < ALARM_TRIALS; trial++) {
        for (size_t i = 0; i < COUNT_OF(tools); i++) {
            alarms[i] += is_verdict(try_once(&tools[i], 0, 2, BL_MIN_EFFECT_PERCENT));
            if (trial < GATE_TRIALS)
                caught[i] +=
                    try_once(&tools[i], 100, 2, BL_MIN_EFFECT_PERCENT) == BL_OUTCOME_SLOWER;
        }
    }
    printf("Two builds, 2 s a case, and a minimum effect of 2%%:\n");
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        printf("  %-8s %.2f s a run; 10%% more work caught in %d of %d; identical builds told "
               "apart in %d of %d\n",
               tools[i].name, tools[i].spent_s / tools[i].runs, caught[i], GATE_TRIALS, alarms[i],
               ALARM_TRIALS);
    printf("  the targets are 9 in 10: %s, and 1 in 20: %s\n",
           trial_verdict(caught[0] * 10 >= GATE_TRIALS * 9),
           trial_verdict(alarms[0] * 20 <= ALARM_TRIALS));
}

static const int changes_per_mille[] = {2, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000};

/* A tool climbs the changes until it catches one 9 times in 10. */
struct climb {
    struct tool tool;
    size_t level;
    int caught, missed;
    bool finished;
};

static void climb_one_trial(struct climb *climb, double budget_s, int trials)
{
    int change = changes_per_mille[climb->level];
    bool caught = try_once(&climb->tool, change, budget_s, 0) == BL_OUTCOME_SLOWER;
    climb->caught += caught;
    climb->missed += !caught;
    bool out_of_reach = climb->missed * 10 > trials;
    if (!out_of_reach && climb->caught + climb->missed < trials)
        return;
    printf("  %-8s %g%%: caught in %d of %d\n", climb->tool.name, change / 10.0, climb->caught,
           climb->caught + climb->missed);
    climb->caught = climb->missed = 0;
    climb->level += out_of_reach;
    climb->finished = !out_of_reach || climb->level == COUNT_OF(changes_per_mille);
}

static void bench_smallest(double budget_s, int trials)
{
    printf("The smallest change that is caught 9 times in 10 in %g s, with no minimum effect:\n",
           budget_s);
    struct climb climbs[] = {{.tool = ours}, {.tool = google}};
    while (!climbs[0].finished || !climbs[1].finished)
        for (size_t i = 0; i < COUNT_OF(climbs); i++)
            if (!climbs[i].finished)
                climb_one_trial(&climbs[i], budget_s, trials);
    int smallest[COUNT_OF(climbs)];
    for (size_t i = 0; i < COUNT_OF(climbs); i++) {
        const struct tool *tool = &climbs[i].tool;
        bool found = climbs[i].level < COUNT_OF(changes_per_mille);
        smallest[i] = changes_per_mille[climbs[i].level - !found];
        printf("  %-8s %s%g%%, at %.2f s a run\n", tool->name, found ? "" : "over ",
               smallest[i] / 10.0, tool->spent_s / tool->runs);
    }
    printf("  the target is half of Google's: %s\n", trial_verdict(2 * smallest[0] <= smallest[1]));
}

void bench_smallest_1s(void)
{
    bench_smallest(1, 20);
}

void bench_smallest_10s(void)
{
    bench_smallest(10, 10);
}
