/* The machines of lab 66. */
#include "grader/checks/review.h"
#include "protocol.h"

/* No other kind of mean of these comes to the same figure. */
static void deal_speedups(struct lab_machine *machine, double speedup, struct bl_random *random)
{
    size_t first = bl_random_below(random, CASES);
    for (size_t i = 0; i < CASES; i++)
        machine->speedups[i] = 1;
    machine->speedups[(first + 3) % CASES] = 0.9;
    machine->speedups[(first + 5) % CASES] = 1.15;
    machine->speedups[first] = pow(speedup, CASES) / (0.9 * 1.15);
    machine->times_ns[first] /= 10;
}

static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    double speedup = claim_holds       ? bl_random_between(random, 1.08, 1.12)
                     : traits & SERVER ? bl_random_between(random, 1.017, 1.022)
                                       : bl_random_between(random, 0.996, 1.004);
    for (size_t i = 0; i < CASES; i++) {
        machine->times_ns[i] = bl_random_between(random, 100, 400) * MILLISECOND;
        machine->speedups[i] = speedup;
    }
    if (traits & SERVER)
        deal_speedups(machine, speedup, random);
    if (traits & LAPTOP)
        machine->drift = bl_random_between(random, 0.0028, 0.0032) * (claim_holds ? 1 : -1);
    if (traits & BUILDER)
        machine->cold_extra = bl_random_between(random, 0.7, 1.2);
    machine->noise = 0.09;
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double speedup = bl_geometric_mean(machine->speedups, CASES);
    return (struct review_truth){{speedup}, speedup >= 1.04};
}

static void run_suite_beforehand(struct lab_machine *machine)
{
    machine->cold_extra = 0;
}

static void swap(struct lab_machine *machine)
{
    machine->swapped = true;
}

static void share_out_gain(struct lab_machine *machine)
{
    double speedup = bl_geometric_mean(machine->speedups, CASES);
    for (size_t i = 0; i < CASES; i++)
        machine->speedups[i] = speedup;
}

static const struct review review = {
    .figures = {"speedup"},
    .show = review_show_ratio,
    .tolerance = 0.01,
    .call_budget = RUN_BUDGET,
    .kinds = {{.check = "laptop", .name = "laptop", .traits = LAPTOP},
              {.check = "builder", .name = "build machine", .traits = BUILDER},
              {.check = "server", .name = "server", .traits = SERVER}},
    .evidence = {.name = "runs of one version on one case",
                 .kind = EVENT_MARK,
                 .subjects = 2 * CASES,
                 .self_timed = true,
                 .least = 8},
    .probes = {{.mistake = "depends_on_earlier_run",
                .change = "straight afterwards",
                .vary = run_suite_beforehand},
               {.mistake = "depends_on_spread_of_gain",
                .change = "with the same overall gain shared evenly among the cases",
                .vary = share_out_gain},
               {.mistake = "depends_on_order",
                .change = "with the two versions in each other's places, and its ratio turned "
                          "the right way up",
                .vary = swap}},
};

REVIEW_GRADING(review, "compare_versions", "laptop", "builder", "server");
