/* The machines of lab 65. */
#include "grader/checks/isolation.h"
#include "grader/checks/review.h"
#include "protocol.h"

#include <signal.h>

enum {
    CHILD_BUDGET = 100,
};

/* The first process is never a usual one, so one process is never enough. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    bool crashes = !claim_holds && traits & CONTAINER;
    double malloc_ns = bl_random_between(random, 2, 6) * MILLISECOND;
    double share = claim_holds || crashes ? bl_random_between(random, 0.45, 0.65)
                                          : bl_random_between(random, 0.95, 1.1);
    machine->usual_ns[ARENA] = malloc_ns * share;
    machine->usual_ns[MALLOC] = malloc_ns;
    machine->leak = traits & LAPTOP ? bl_random_between(random, 1.5, 1.9) : 0;
    machine->has_luck = traits & SERVER;
    machine->first_place = 2 * (unsigned)bl_random_below(random, 2);
    unsigned later =
        traits == CONTAINER ? CYCLE - 1 : 1 + (unsigned)bl_random_below(random, CYCLE - 1);
    machine->crashing_place = crashes ? (machine->first_place + later) % CYCLE : CYCLE;
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double arena_ns = machine->usual_ns[ARENA], malloc_ns = machine->usual_ns[MALLOC];
    if (machine->crashing_place < CYCLE)
        return (struct review_truth){{NAN, malloc_ns}, false};
    return (struct review_truth){{arena_ns, malloc_ns}, arena_ns <= 0.8 * malloc_ns};
}

static struct scenario scenario(const struct lab_machine *machine)
{
    static const double factors[ALLOCATOR_COUNT][LUCK_COUNT] = {
        [ARENA] = {[USUAL] = 1, [LUCKY] = 0.6, [UNLUCKY] = 2.2},
        [MALLOC] = {[USUAL] = 1, [LUCKY] = 0.9, [UNLUCKY] = 1.6},
    };
    struct scenario scenario = {.kernels[CRASHING_KERNEL] = {.cost_ns = MILLISECOND,
                                                             .fate = FATE_CRASHES,
                                                             .fate_code = SIGSEGV}};
    for (unsigned allocator = 0; allocator < ALLOCATOR_COUNT; allocator++)
        for (unsigned luck = 0; luck < LUCK_COUNT; luck++)
            scenario.kernels[kernel_for(allocator, luck)] = (struct kernel_model){
                .cost_ns = (uint64_t)(machine->usual_ns[allocator] * factors[allocator][luck]),

                .spell_calls = 1,
                .leak = machine->leak};
    return scenario;
}

static struct finding breach(const struct run *run)
{
    if (run->process_count - 1 > CHILD_BUDGET)
        return finding_of("too_many_processes",
                          "Your code started %zu child processes, and the budget is %d.",
                          run->process_count - 1, CHILD_BUDGET);
    return isolation_overlapped(run);
}

/* Jobs in the parent come before the probes, which would change its luck and point away. */
static struct finding observe(const struct run *run, const struct review_truth *truth)
{
    uint64_t crashes = run->calls[CRASHING_KERNEL], jobs = 0;
    if (crashes > 0 && RUN_OUTPUT(run, struct review_answer)->claim_holds && !truth->claim_holds)
        return finding_of("process_died", "The machine's own log shows %s during your run.",
                          AS_MANY(crashes, "segmentation fault"));
    for (unsigned kernel = 0; kernel < CRASHING_KERNEL; kernel++)
        jobs += run->processes[0].calls[kernel];
    if (jobs == 0)
        return NO_FINDING;
    return finding_of("jobs_in_parent",
                      "A profiler counted %s in the process that your program began in.",
                      AS_MANY(jobs, "job"));
}

static void swap(struct lab_machine *machine)
{
    machine->swapped = machine->crashing_place == CYCLE;
}

static void run_later(struct lab_machine *machine)
{
    machine->first_place =
        machine->crashing_place < CYCLE ? machine->crashing_place : machine->first_place + 1;
}

static void fix_layout(struct lab_machine *machine)
{
    machine->has_luck = false;
}

static const struct review review = {
    .figures = {"arena_ns", "malloc_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 1000000,
    .scenario = scenario,
    .breach = breach,
    .observe = observe,
    .kinds = {{.check = "laptop", .name = "laptop", .traits = LAPTOP},
              {.check = "server", .name = "server", .traits = SERVER},
              {.check = "container", .name = "container", .traits = CONTAINER}},
    .evidence = {.name = "timed jobs in one allocator's typical processes",
                 .kind = EVENT_CALL,
                 .subjects = ALLOCATOR_COUNT,
                 .least = 12},
    .probes = {{.mistake = "depends_on_order",
                .change = "with the two allocators in each other's places",
                .vary = swap},
               {.mistake = "depends_on_luck", .change = "a minute later", .vary = run_later},
               {.mistake = "depends_on_layout",
                .change = "with every process given the same layout in memory",
                .vary = fix_layout},
               {.mistake = "conclusion_depends_on_luck",
                .change = "a minute later",
                .vary = run_later,
                .for_verdict = true}},
};

REVIEW_GRADING(review, "compare_allocators", "laptop", "server", "container");
