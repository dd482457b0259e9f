/* Lab 61. The starter reads the clock around each call, counts CPU time, and logs too few lines. */
#include "grader/checks/exercise.h"
#include "grader/checks/review.h"
#include "protocol.h"

enum trait {
    SLOW_CLOCK = 1,
    WAITS_FOR_DISK = 2,
    LARGE_BUFFER = 4,
};

static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    bool waits = traits & WAITS_FOR_DISK;
    double direct_ns = bl_random_between(random, 1200, 1500) * (waits ? 200 : 1) *
                       (traits == LARGE_BUFFER ? 20 : 1);
    double speedup =
        claim_holds ? bl_random_between(random, 0.9, 1.5) : bl_random_between(random, 2.6, 3.2);
    /* A small buffer is filled a whole number of times by the starter's 200 lines. */
    machine->buffer_lines = traits & LARGE_BUFFER ? 300 + (unsigned)bl_random_below(random, 201)
                                                  : 10U << bl_random_below(random, 3);
    uint64_t format_ns = (uint64_t)(direct_ns / 10);
    uint64_t write_ns = (uint64_t)direct_ns - format_ns;
    uint64_t write_buffer_ns =
        ((uint64_t)(direct_ns / speedup) - format_ns) * machine->buffer_lines;
    machine->steps[STEP_COLLECT].work_ns = format_ns;
    machine->steps[STEP_DIRECT].work_ns = format_ns + (waits ? 0 : write_ns);
    machine->steps[STEP_DIRECT].wait_ns = waits ? write_ns : 0;
    machine->steps[STEP_WRITE_BUFFER].work_ns = waits ? 0 : write_buffer_ns;
    machine->steps[STEP_WRITE_BUFFER].wait_ns = waits ? write_buffer_ns : 0;
    if (traits & SLOW_CLOCK)
        machine->clock.read_ns = 1300 + bl_random_below(random, 200);
    if (waits) {
        machine->clock.jump_at_ns = SECOND / 2;
        machine->clock.jump_ns = INT64_C(40) * SECOND;
    }
}

static double step_ns(const struct lab_machine *machine, enum step step)
{
    return (double)(machine->steps[step].work_ns + machine->steps[step].wait_ns);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double direct_ns = step_ns(machine, STEP_DIRECT);
    double buffered_ns = step_ns(machine, STEP_COLLECT) +
                         step_ns(machine, STEP_WRITE_BUFFER) / machine->buffer_lines;
    return (struct review_truth){{direct_ns, buffered_ns}, direct_ns < 2 * buffered_ns};
}

static struct scenario scenario(const struct lab_machine *machine)
{
    struct scenario scenario = {.clock = machine->clock};
    for (size_t i = 0; i < STEP_COUNT; i++)
        scenario.kernels[i] = (struct kernel_model){.cost_ns = machine->steps[i].work_ns,
                                                    .blocked_ns = machine->steps[i].wait_ns};
    return scenario;
}

static bool quicken_clock(struct lab_machine *machine)
{
    bool was_slow = machine->clock.read_ns > 0;
    machine->clock.read_ns = 0;
    return was_slow;
}

static bool leave_date_alone(struct lab_machine *machine)
{
    bool jumped = machine->clock.jump_ns != 0;
    machine->clock.jump_ns = 0;
    return jumped;
}

static bool slow_the_disk(struct lab_machine *machine)
{
    for (size_t i = 0; i < STEP_COUNT; i++)
        machine->steps[i].wait_ns *= 2;
    return machine->steps[STEP_DIRECT].wait_ns > 0;
}

static bool log_beforehand(struct lab_machine *machine)
{
    machine->lines_held_at_start = machine->buffer_lines - 1;
    return true;
}

static const struct review review = {
    .function = "compare_loggers()",
    .figures = {"direct_ns", "buffered_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 5000000,
    .machine_size = sizeof(struct lab_machine),
    .draw = draw,
    .truth = truth,
    .scenario = scenario,
    .kinds = {{.check = "virtual", .name = "virtual machine", .traits = SLOW_CLOCK},
              {.check = "server", .name = "server", .traits = WAITS_FOR_DISK},
              {.check = "router", .name = "router", .traits = LARGE_BUFFER}},
    .probes = {{.mistake = "depends_on_clock",
                .change = "on a host whose clocks are quicker to read",
                .vary = quicken_clock},
               {.mistake = "depends_on_date",
                .change = "on a day when nobody corrected the machine's date",
                .vary = leave_date_alone},
               {.mistake = "ignores_disk",
                .change = "with a disk that is half as fast",
                .vary = slow_the_disk},
               {.mistake = "depends_on_earlier_lines",
                .change = "in a program that had already logged some lines",
                .vary = log_beforehand}},
};

static void judge_loggers(struct judge *judge)
{
    review_judge(judge, &review);
}

const struct grading grading = {
    .functions = {"compare_loggers"},
    .checks = {{"virtual", .points = 25},
               {"server", .points = 25},
               {"router", .points = 25},
               {REVIEW_OTHERS, .points = 25}},
    .judge = judge_loggers,
};
