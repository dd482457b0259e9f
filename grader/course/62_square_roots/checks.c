/* Lab 62. The starter's root_new is hoisted, its time is a float, and it tests 100 numbers. */
#include "grader/checks/exercise.h"
#include "grader/checks/review.h"
#include "protocol.h"

enum trait {
    LONG_UPTIME = 1,
    WRONG_FOR_FIRST = 2,
    WRONG_FOR_LAST = 4,
};

static const uint64_t day_ns = UINT64_C(86400) * SECOND;

static double old_mean_ns(const struct lab_machine *machine)
{
    uint64_t total_ns = 0;
    for (size_t i = 0; i < NUMBERS; i++)
        total_ns += machine->costs_ns[old_step_for(machine->numbers[i])];
    return (double)total_ns / NUMBERS;
}

/* root_new is wrong as a real one is: just below a large square. The starter's test finds that in
 * the first place and not in the last. With both traits it may be anywhere. */
static void add_wrong_root(struct lab_machine *machine, unsigned traits, struct bl_random *random)
{
    uint64_t root = (UINT64_C(1) << 31) + bl_random_below(random, UINT64_C(1) << 31);
    size_t place = !(traits & WRONG_FOR_LAST)    ? 0
                   : !(traits & WRONG_FOR_FIRST) ? NUMBERS - 1
                                                 : bl_random_below(random, NUMBERS);
    machine->numbers[place] = machine->wrong_for = root * root - 1;
}

/* The numbers rise from 8 bits to 64. Where root_new may be wrong, that alone makes the claim
 * false. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    for (size_t i = 0; i < NUMBERS; i++)
        machine->numbers[i] =
            (bl_random_next(random) | UINT64_C(1) << 63) >> (56 - i * 57 / NUMBERS);
    if (!claim_holds && traits & (WRONG_FOR_FIRST | WRONG_FOR_LAST))
        add_wrong_root(machine, traits, random);
    machine->costs_ns[STEP_OLD_SMALL] = 200 + bl_random_below(random, 200);
    machine->costs_ns[STEP_OLD_LARGE] = 2 * machine->costs_ns[STEP_OLD_SMALL];
    double speedup = claim_holds || machine->wrong_for ? bl_random_between(random, 13, 20)
                                                       : bl_random_between(random, 3, 7);
    machine->costs_ns[STEP_NEW] = (uint64_t)(old_mean_ns(machine) / speedup);
    machine->uptime_ns =
        traits & LONG_UPTIME ? (100 + bl_random_below(random, 100)) * day_ns : 2 * (uint64_t)SECOND;
    machine->uptime_ns += bl_random_below(random, SECOND);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double old_ns = old_mean_ns(machine), new_ns = (double)machine->costs_ns[STEP_NEW];
    if (machine->wrong_for)
        return (struct review_truth){{old_ns, NAN}, false};
    return (struct review_truth){{old_ns, new_ns}, old_ns >= 10 * new_ns};
}

static struct scenario scenario(const struct lab_machine *machine)
{
    struct scenario scenario = {0};
    for (size_t i = 0; i < STEP_COUNT; i++)
        scenario.kernels[i].cost_ns = machine->costs_ns[i];
    return scenario;
}

/* Unequal counts are no fault. They are mentioned only if they point the same way as the error:
 * root_new was called far less often, and its figure is too small. */
static struct finding observe(const struct run *run, const struct review_truth *truth)
{
    uint64_t old_calls = run->calls[STEP_OLD_SMALL] + run->calls[STEP_OLD_LARGE];
    uint64_t new_calls = run->calls[STEP_NEW];
    double share = RUN_OUTPUT(run, struct review_answer)->figures[1] / truth->figures[1];
    if (!(share < 0.9 && 2 * new_calls <= old_calls + NUMBERS && old_calls > 0))
        return NO_FINDING;
    return finding_of("unequal_calls", "A profiler counted %s of root_old, and %s of root_new.",
                      units_of(old_calls, "call").text, units_count(new_calls).text);
}

static bool restart(struct lab_machine *machine)
{
    bool was_up_long = machine->uptime_ns > day_ns;
    machine->uptime_ns = SECOND;
    return was_up_long;
}

static bool reverse_numbers(struct lab_machine *machine)
{
    for (size_t i = 0; i < NUMBERS / 2; i++) {
        uint64_t number = machine->numbers[i];
        machine->numbers[i] = machine->numbers[NUMBERS - 1 - i];
        machine->numbers[NUMBERS - 1 - i] = number;
    }
    return true;
}

static const struct review review = {
    .function = "compare_roots()",
    .figures = {"old_ns", "new_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 5000000,
    .machine_size = sizeof(struct lab_machine),
    .draw = draw,
    .truth = truth,
    .scenario = scenario,
    .observe = observe,
    .kinds = {{.check = "laptop", .name = "laptop"},
              {.check = "server",
               .name = "server",
               .traits = LONG_UPTIME | WRONG_FOR_FIRST,
               .after_first = true},
              {.check = "phone", .name = "phone", .traits = WRONG_FOR_LAST, .after_first = true}},
    .probes = {{.mistake = "depends_on_uptime", .change = "just after a restart", .vary = restart},
               {.mistake = "figure_depends_on_order",
                .change = "with the same numbers in reverse order",
                .vary = reverse_numbers},
               {.mistake = "conclusion_depends_on_order",
                .change = "with the same numbers in reverse order",
                .vary = reverse_numbers,
                .for_verdict = true}},
};

static void judge_roots(struct judge *judge)
{
    review_judge(judge, &review);
}

const struct grading grading = {
    .functions = {"compare_roots"},
    .checks = {{"laptop", .points = 25},
               {"server", .points = 25},
               {"phone", .points = 25},
               {REVIEW_OTHERS, .points = 25}},
    .judge = judge_roots,
};
