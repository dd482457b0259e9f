/* The machines of lab 69. */
#include "grader/checks/review.h"
#include "protocol.h"

#define MOST_STANDARD_ERROR 0.004

/* The three kinds need about 72%, 23% and 10% of the budget, each for something different, so no
 * one plan suits them all. A pilot is surest of its ground on the first, which therefore needs
 * most. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    static const double small[LEVEL_COUNT] = {0.001, 0.003, 0.005};
    static const double large[LEVEL_COUNT] = {0.0288, 0.0515, 0.11};
    double speedup =
        claim_holds ? bl_random_between(random, 1.09, 1.14) : bl_random_between(random, 0.99, 1.01);
    machine->mean_ns[OLD] = bl_random_between(random, 200, 900);
    machine->mean_ns[NEW] = machine->mean_ns[OLD] / speedup;
    bool mixed = traits == (1U << LEVEL_COUNT) - 1;
    for (enum level level = 0; level < LEVEL_COUNT; level++) {
        double deviation = traits & (1U << level) ? large[level] : small[level];
        machine->deviations[level] =
            deviation * bl_random_between(random, 0.97, 1) / (mixed ? 5 : 1);
        machine->seeds[level] = bl_random_next(random);
    }
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double speedup = machine->mean_ns[OLD] / machine->mean_ns[NEW];
    return (struct review_truth){{speedup}, speedup >= 1.05};
}

static uint64_t made(const struct run *run, enum level level)
{
    return run->calls[kernel_for(OLD, level)] + run->calls[kernel_for(NEW, level)];
}

static struct finding breach(const struct run *run)
{
    uint64_t spent = BUILD_COST * made(run, BUILD) + PROCESS_COST * made(run, PROCESS) +
                     BATCH_COST * made(run, BATCH);
    if (spent <= BUDGET)
        return NO_FINDING;
    return finding_of("over_budget", "Your code spent %s, and the budget is %s.", AS_COUNT(spent),
                      AS_COUNT(BUDGET));
}

/* The least standard error that any way of summing up these measurements could have. */
static struct finding doubt(const struct run *run, const struct lab_machine *machine)
{
    double variance = 0;
    for (enum version version = OLD; version <= NEW; version++)
        for (enum level level = 0; level < LEVEL_COUNT; level++)
            variance +=
                pow(machine->deviations[level], 2) / (double)run->calls[kernel_for(version, level)];
    if (sqrt(variance) <= MOST_STANDARD_ERROR)
        return NO_FINDING;
    return finding_of(
        "not_pinned_down",
        "Your code measured %s, %s processes and %s batches in all. Here that leaves a "
        "standard error of %.3f%%, and at most %.1f%% is allowed.",
        AS_MANY(made(run, BUILD), "build"), AS_COUNT(made(run, PROCESS)),
        AS_COUNT(made(run, BATCH)), 100 * sqrt(variance), 100 * MOST_STANDARD_ERROR);
}

static void link_again(struct lab_machine *machine)
{
    machine->seeds[BUILD] = ~machine->seeds[BUILD];
}

static void run_later(struct lab_machine *machine)
{
    machine->seeds[PROCESS] = ~machine->seeds[PROCESS];
}

static const struct review review = {
    .figures = {"speedup"},
    .show = review_show_ratio,
    .tolerance = 0.02,
    .call_budget = BUDGET / BATCH_COST,
    .breach = breach,
    .doubt = doubt,
    .kinds = {{.check = "desktop", .name = "desktop", .traits = 1 << BUILD},
              {.check = "server", .name = "server", .traits = 1 << PROCESS},
              {.check = "runner", .name = "rented runner", .traits = 1 << BATCH}},
    .probes = {{.mistake = "depends_on_link",
                .change = "from a fresh checkout of the same sources",
                .vary = link_again},
               {.mistake = "depends_on_luck", .change = "a minute later", .vary = run_later}},
};

REVIEW_GRADING(review, "compare_versions", "desktop", "server", "runner");
