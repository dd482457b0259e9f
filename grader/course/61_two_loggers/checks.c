/* The machines of lab 61. */
#include "grader/checks/review.h"
#include "protocol.h"

#define SPELL_LINES 500

static struct kernel_model step_of(uint64_t format_ns, uint64_t write_ns, bool waits,
                                   uint64_t spell_calls)
{
    return (struct kernel_model){.cost_ns = format_ns + (waits ? 0 : write_ns),
                                 .blocked_ns = waits ? write_ns : 0,
                                 .spell_calls = spell_calls};
}

static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    bool waits = traits & SERVER;
    double direct_ns =
        bl_random_between(random, 1200, 1500) * (waits ? 200 : 1) * (traits == ROUTER ? 20 : 1);
    double speedup =
        claim_holds ? bl_random_between(random, 0.9, 1.5) : bl_random_between(random, 2.6, 3.2);
    machine->buffer_lines = traits & ROUTER ? 300 + (unsigned)bl_random_below(random, 201)
                                            : 10U << bl_random_below(random, 3);
    uint64_t format_ns = (uint64_t)(direct_ns / 10);
    uint64_t write_ns = (uint64_t)direct_ns - format_ns;
    uint64_t write_buffer_ns =
        ((uint64_t)(direct_ns / speedup) - format_ns) * machine->buffer_lines;
    struct kernel_model *steps = machine->scenario.kernels;
    steps[STEP_COLLECT] = step_of(format_ns, 0, waits, SPELL_LINES);
    steps[STEP_DIRECT] = step_of(format_ns, write_ns, waits, SPELL_LINES);
    steps[STEP_WRITE_BUFFER] =
        step_of(0, write_buffer_ns, waits, SPELL_LINES / machine->buffer_lines);
    machine->scenario.clock =
        (struct clock_model){.read_ns = traits & VIRTUAL ? 1300 + bl_random_below(random, 200) : 0,
                             .jump_at_ns = SECOND / 2,
                             .jump_ns = waits ? INT64_C(40) * SECOND : 0};
}

static double step_ns(const struct lab_machine *machine, enum step step)
{
    const struct kernel_model *model = &machine->scenario.kernels[step];
    return (double)(model->cost_ns + model->blocked_ns);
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
    return machine->scenario;
}

static void quicken_clock(struct lab_machine *machine)
{
    machine->scenario.clock.read_ns = 0;
}

static void leave_date_alone(struct lab_machine *machine)
{
    machine->scenario.clock.jump_ns = 0;
}

static void slow_the_disk(struct lab_machine *machine)
{
    for (size_t i = 0; i < STEP_COUNT; i++)
        machine->scenario.kernels[i].blocked_ns *= 2;
}

static void log_beforehand(struct lab_machine *machine)
{
    machine->lines_held_at_start = machine->buffer_lines - 1;
}

static const struct review review = {
    .figures = {"direct_ns", "buffered_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 5000000,
    .scenario = scenario,
    .kinds = {{.check = "virtual", .name = "virtual machine", .traits = VIRTUAL},
              {.check = "server", .name = "server", .traits = SERVER},
              {.check = "router", .name = "router", .traits = ROUTER, .least = 10000}},
    .evidence = {.name = "timed calls of one logger",
                 .kind = EVENT_CALL,
                 .subjects = 2,
                 .least = 2500},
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

REVIEW_GRADING(review, "compare_loggers", "virtual", "server", "router");
