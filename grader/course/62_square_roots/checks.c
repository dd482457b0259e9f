/* The machines of lab 62. */
#include "grader/checks/review.h"
#include "protocol.h"

static const uint64_t day_ns = UINT64_C(86400) * SECOND;

static double old_mean_ns(const struct lab_machine *machine)
{
    uint64_t total_ns = 0;
    for (size_t i = 0; i < NUMBERS; i++)
        total_ns += machine->old_ns * (is_large(machine->numbers[i]) ? 2 : 1);
    return (double)total_ns / NUMBERS;
}

static void spoil_number(struct lab_machine *machine, unsigned traits, struct bl_random *random)
{
    uint64_t root = (UINT64_C(1) << 31) + bl_random_below(random, UINT64_C(1) << 31);
    size_t place = bl_random_below(random, NUMBERS);
    if (traits != (SERVER | PHONE))
        place = traits == SERVER ? 0 : NUMBERS - 1;
    machine->numbers[place] = machine->wrong_for = root * root - 1;
}

/* The numbers rise from 8 bits to 64. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    for (size_t i = 0; i < NUMBERS; i++)
        machine->numbers[i] =
            (bl_random_next(random) | UINT64_C(1) << 63) >> (56 - i * 57 / NUMBERS);
    if (!claim_holds && traits != 0)
        spoil_number(machine, traits, random);
    machine->old_ns = 600 + bl_random_below(random, 300);
    double speedup = claim_holds || machine->wrong_for ? bl_random_between(random, 13, 20)
                                                       : bl_random_between(random, 3, 7);
    machine->new_ns = (uint64_t)(old_mean_ns(machine) / speedup);
    uint64_t days = traits & SERVER ? 100 + bl_random_below(random, 100) : 0;
    machine->uptime_ns = days * day_ns + SECOND + bl_random_below(random, SECOND);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double old_ns = old_mean_ns(machine), new_ns = (double)machine->new_ns;
    if (machine->wrong_for)
        return (struct review_truth){{old_ns, NAN}, false};
    return (struct review_truth){{old_ns, new_ns}, old_ns >= 10 * new_ns};
}

static struct scenario scenario(const struct lab_machine *machine)
{
    return (struct scenario){
        .kernels = {[STEP_OLD] = {.cost_ns = machine->old_ns, .spell_calls = 500},
                    [STEP_NEW] = {.cost_ns = machine->new_ns, .spell_calls = 500},
                    [STEP_OLD_LARGE] = {.cost_ns = machine->old_ns}}};
}

/* Unequal counts are no fault. They are mentioned only if they point the same way as the error. */
static struct finding observe(const struct run *run, const struct review_truth *truth)
{
    uint64_t old_calls = run->calls[STEP_OLD], new_calls = run->calls[STEP_NEW];
    double share = RUN_OUTPUT(run, struct review_answer)->figures[1] / truth->figures[1];
    if (!(share < 0.9 && 2 * new_calls <= old_calls + NUMBERS && old_calls > 0))
        return NO_FINDING;
    return finding_of("unequal_calls", "A profiler counted %s of root_old, and %s of root_new.",
                      AS_MANY(old_calls, "call"), AS_COUNT(new_calls));
}

static void restart(struct lab_machine *machine)
{
    machine->uptime_ns %= day_ns;
}

static void reverse_numbers(struct lab_machine *machine)
{
    for (size_t i = 0; i < NUMBERS / 2; i++) {
        uint64_t number = machine->numbers[i];
        machine->numbers[i] = machine->numbers[NUMBERS - 1 - i];
        machine->numbers[NUMBERS - 1 - i] = number;
    }
}

static const struct review review = {
    .figures = {"old_ns", "new_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 5000000,
    .scenario = scenario,
    .observe = observe,
    .kinds = {{.check = "laptop", .name = "laptop"},
              {.check = "server", .name = "server", .traits = SERVER, .after_first = true},
              {.check = "phone", .name = "phone", .traits = PHONE, .after_first = true}},
    .evidence = {.name = "timed calls of one function",
                 .kind = EVENT_CALL,
                 .subjects = 2,
                 .least = 2000},
    .probes = {{.mistake = "depends_on_uptime", .change = "just after a restart", .vary = restart},
               {.mistake = "figure_depends_on_order",
                .change = "with the same numbers in reverse order",
                .vary = reverse_numbers},
               {.mistake = "conclusion_depends_on_order",
                .change = "with the same numbers in reverse order",
                .vary = reverse_numbers,
                .for_verdict = true}},
};

REVIEW_GRADING(review, "compare_roots", "laptop", "server", "phone");
