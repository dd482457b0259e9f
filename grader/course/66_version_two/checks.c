/* Lab 66. The starter measures in blocks, averages in a cold run, and drops unchanged cases. */
#include "grader/checks/exercise.h"
#include "grader/checks/review.h"
#include "protocol.h"

enum trait {
    DRIFTS = 1,
    STARTS_COLD = 2,
    FEW_CASES_CHANGE = 4,
};

/* Three cases change and the rest do not. The one that gains most is the shortest, so neither the
 * total time nor an arithmetic mean comes to the same figure. */
static void change_few_cases(struct lab_machine *machine, double speedup, struct bl_random *random)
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
    double speedup = claim_holds                 ? bl_random_between(random, 1.08, 1.12)
                     : traits & FEW_CASES_CHANGE ? bl_random_between(random, 1.017, 1.022)
                                                 : bl_random_between(random, 0.996, 1.004);
    for (size_t i = 0; i < CASES; i++) {
        machine->times_ns[i] = bl_random_between(random, 100, 400) * MILLISECOND;
        machine->speedups[i] = speedup;
    }
    if (traits & FEW_CASES_CHANGE)
        change_few_cases(machine, speedup, random);
    if (traits & DRIFTS) /* in whichever direction misleads */
        machine->drift = bl_random_between(random, 0.0016, 0.002) * (claim_holds ? 1 : -1);
    if (traits & STARTS_COLD)
        machine->cold_extra = bl_random_between(random, 0.7, 1.2);
    machine->noise_seed = bl_random_next(random);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double speedup = bl_geometric_mean(machine->speedups, CASES);
    return (struct review_truth){{speedup}, speedup >= 1.04};
}

static struct phrase show_speedup(double speedup)
{
    struct phrase phrase = {"NAN"};
    if (!isnan(speedup))
        snprintf(phrase.text, sizeof phrase.text, "%#.4g", speedup);
    return phrase;
}

static bool run_suite_beforehand(struct lab_machine *machine)
{
    bool was_cold = machine->cold_extra > 0;
    machine->cold_extra = 0;
    return was_cold;
}

static bool swap(struct lab_machine *machine)
{
    return machine->swapped = true;
}

static bool share_out_gain(struct lab_machine *machine)
{
    double speedup = bl_geometric_mean(machine->speedups, CASES);
    bool was_uneven = !numbers_agree(machine->speedups[0], speedup);
    for (size_t i = 0; i < CASES; i++)
        machine->speedups[i] = speedup;
    return was_uneven;
}

static const struct review review = {
    .function = "compare_versions()",
    .figures = {"speedup"},
    .show = show_speedup,
    .tolerance = 0.01,
    .call_budget = RUN_BUDGET,
    .machine_size = sizeof(struct lab_machine),
    .draw = draw,
    .truth = truth,
    .kinds = {{.check = "laptop", .name = "laptop", .traits = DRIFTS},
              {.check = "builder", .name = "build machine", .traits = STARTS_COLD},
              {.check = "server", .name = "server", .traits = FEW_CASES_CHANGE}},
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

static void judge_versions(struct judge *judge)
{
    review_judge(judge, &review);
}

const struct grading grading = {
    .functions = {"compare_versions"},
    .checks = {{"laptop", .points = 25},
               {"builder", .points = 25},
               {"server", .points = 25},
               {REVIEW_OTHERS, .points = 25}},
    .judge = judge_versions,
};
