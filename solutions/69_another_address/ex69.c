/* Lab 69: The same code at another address. The author measured one build of each version, in few
 * processes, and chose the counts without asking where the luck was. */
#include "ex69.h"

enum {
    MOST_REPEATS = 100,
};

/* So many builds, each with so many processes, each with so many batches. */
struct plan {
    int builds, processes, batches;
};

/* How much the figures of each level vary among themselves, as variances. Each is the sum
 * for the two versions. */
struct spread {
    double builds, processes, batches;
};

struct tally {
    double count, sum, squares;
};

static void add(struct tally *tally, double value)
{
    tally->count++;
    tally->sum += value;
    tally->squares += value * value;
}

static double mean(struct tally tally)
{
    return tally.sum / tally.count;
}

static double variance(struct tally tally)
{
    return tally.count > 1 ? (tally.squares - tally.sum * mean(tally)) / (tally.count - 1) : 0;
}

/* A process's figure is the mean of its batches, and a build's is the mean of its processes. */
static double time_build(struct plan plan, enum version version, struct spread *spread)
{
    struct tally processes = {0};
    for (int process = 0; process < plan.processes; process++) {
        struct tally batches = {0};
        for (int batch = 0; batch < plan.batches; batch++)
            add(&batches, time_batch(version));
        end_process(version);
        add(&processes, mean(batches));
        spread->batches += variance(batches) / (plan.builds * plan.processes);
    }
    delete_build(version);
    spread->processes += variance(processes) / plan.builds;
    return mean(processes);
}

/* The versions take turns, so that a real machine's drift meets both alike. */
static double measure_speedup(struct plan plan, struct spread *spread)
{
    struct tally old = {0}, new = {0};
    *spread = (struct spread){0};
    for (int build = 0; build < plan.builds; build++) {
        add(&old, time_build(plan, OLD, spread));
        add(&new, time_build(plan, NEW, spread));
    }
    spread->builds = variance(old) + variance(new);
    return mean(old) / mean(new);
}

static int cost_of_a_build(struct plan plan)
{
    return BUILD_COST + plan.processes * (PROCESS_COST + plan.batches * BATCH_COST);
}

/* Each level's luck shrinks only with the number of things at that level. */
static double variance_of_the_mean(struct plan plan, struct spread spread)
{
    double processes = (double)plan.builds * plan.processes, batches = processes * plan.batches;
    return spread.builds / plan.builds + spread.processes / processes + spread.batches / batches;
}

/* Tries every plan that fits. Builds also differ by the luck of their processes, and processes by
 * that of their batches, so a pilot overrates the dearer levels. That is the safer error. */
static struct plan best_plan(struct spread spread, int budget)
{
    struct plan best = {1, 1, 1};
    for (int processes = 1; processes <= MOST_REPEATS; processes++)
        for (int batches = 1; batches <= MOST_REPEATS; batches++) {
            struct plan plan = {.processes = processes, .batches = batches};
            plan.builds = budget / cost_of_a_build(plan);
            if (variance_of_the_mean(plan, spread) < variance_of_the_mean(best, spread))
                best = plan;
        }
    return best;
}

struct conclusion compare_versions(void)
{
    const struct plan pilot = {.builds = 6, .processes = 8, .batches = 6};
    struct spread spread;
    measure_speedup(pilot, &spread);
    int budget = BUDGET / 2 - pilot.builds * cost_of_a_build(pilot);
    double speedup = measure_speedup(best_plan(spread, budget), &spread);
    return (struct conclusion){speedup, speedup >= 1.05};
}
