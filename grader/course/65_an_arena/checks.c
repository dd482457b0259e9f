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
    machine->usual_ns[ARENA] = (uint64_t)(malloc_ns * share);
    machine->usual_ns[MALLOC] = (uint64_t)malloc_ns;
    machine->leak = traits & LAPTOP ? bl_random_between(random, 1.5, 1.9) : 0;
    machine->has_luck = traits & SERVER;
    machine->first_place = 2 * (unsigned)bl_random_below(random, 2);
    unsigned later =
        traits == CONTAINER ? CYCLE - 1 : 1 + (unsigned)bl_random_below(random, CYCLE - 1);
    machine->crashing_place = crashes ? (machine->first_place + later) % CYCLE : CYCLE;
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double arena_ns = (double)machine->usual_ns[ARENA];
    double malloc_ns = (double)machine->usual_ns[MALLOC];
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
            scenario.kernels[kernel_for(allocator, luck)] =
                (struct kernel_model){.cost_ns = (uint64_t)((double)machine->usual_ns[allocator] *
                                                            factors[allocator][luck]),
                                      .jitter = 0.01,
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

/* This comes before the probes, which would change the parent's luck and point away from it. */
static struct finding jobs_in_parent(const struct run *run)
{
    uint64_t jobs = 0;
    for (unsigned kernel = 0; kernel < CRASHING_KERNEL; kernel++)
        jobs += run->processes[0].calls[kernel];
    if (jobs == 0)
        return NO_FINDING;
    return finding_of("jobs_in_parent",
                      "A profiler counted %s in the process that your program began in.",
                      units_of(jobs, "job").text);
}

static struct finding observe(const struct run *run, const struct review_truth *truth)
{
    const struct review_answer *answer = RUN_OUTPUT(run, struct review_answer);
    if (run->calls[CRASHING_KERNEL] == 0 || !answer->claim_holds || truth->claim_holds)
        return jobs_in_parent(run);
    return finding_of("process_died", "The machine's own log shows %s during your run.",
                      units_of(run->calls[CRASHING_KERNEL], "segmentation fault").text);
}

static bool swap(struct lab_machine *machine)
{
    return machine->swapped = machine->crashing_place == CYCLE;
}

static bool run_later(struct lab_machine *machine)
{
    machine->first_place =
        machine->crashing_place < CYCLE ? machine->crashing_place : machine->first_place + 1;
    return true;
}

static bool fix_layout(struct lab_machine *machine)
{
    bool had_luck = machine->has_luck;
    machine->has_luck = false;
    return had_luck;
}

static const struct review review = {
    .function = "compare_allocators()",
    .figures = {"arena_ns", "malloc_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 1000000,
    .machine_size = sizeof(struct lab_machine),
    .draw = draw,
    .truth = truth,
    .scenario = scenario,
    .breach = breach,
    .observe = observe,
    .kinds =
        {{.check = "laptop", .name = "laptop", .traits = LAPTOP, .least_evidence = 3},
         {.check = "server", .name = "server", .traits = SERVER, .least_evidence = 3},
         {.check = "container", .name = "container", .traits = CONTAINER, .least_evidence = 3}},
    .evidence = {.name = "processes that timed one allocator",
                 .kind = EVENT_MARK,
                 .subjects = ALLOCATOR_COUNT},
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
