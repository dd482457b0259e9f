#include "grader/machine/machine.h"

#include <stddef.h>
#include <sys/param.h>

enum {
    DEFAULT_READ_NS = 20,
    FORK_NS = 100 * MICROSECOND,
    PAUSE_CYCLE = 64,
};

/* Over 30 years: no wait goes past that, so that none can make the time wrap. */
static const uint64_t end_of_time_ns = UINT64_C(1) << 60;
static const uint64_t calendar_origin_ns = UINT64_C(1750000000) * SECOND;

static const struct {
    const char *name;
    enum timeline timeline;
    uint64_t step_ns;
} sources[SOURCE_COUNT] = {
    [SOURCE_NOW] = {"now()", TIMELINE_INJECTED, 1},
    [SOURCE_MONOTONIC] = {"CLOCK_MONOTONIC", TIMELINE_UPTIME, 1},
    [SOURCE_MONOTONIC_COARSE] = {"CLOCK_MONOTONIC_COARSE", TIMELINE_UPTIME, 4 * MILLISECOND},
    [SOURCE_REALTIME] = {"CLOCK_REALTIME", TIMELINE_CALENDAR, 1},
    [SOURCE_REALTIME_COARSE] = {"CLOCK_REALTIME_COARSE", TIMELINE_CALENDAR, 4 * MILLISECOND},
    [SOURCE_TIMESPEC_GET] = {"timespec_get()", TIMELINE_CALENDAR, 1},
    [SOURCE_GETTIMEOFDAY] = {"gettimeofday()", TIMELINE_CALENDAR, MICROSECOND},
    [SOURCE_TIME] = {"time()", TIMELINE_CALENDAR, SECOND},
    [SOURCE_CPUTIME] = {"a CPU-time clock", TIMELINE_PROCESSOR, 1},
    [SOURCE_CLOCK] = {"clock()", TIMELINE_PROCESSOR, MICROSECOND},
    [SOURCE_TIMES] = {"times()", TIMELINE_PROCESSOR, 10 * MILLISECOND},
    [SOURCE_GETRUSAGE] = {"getrusage()", TIMELINE_PROCESSOR, MICROSECOND},
    [SOURCE_TAI] = {"CLOCK_TAI", TIMELINE_CALENDAR, 1},
    [SOURCE_CHILDREN_USAGE] = {"getrusage(RUSAGE_CHILDREN)", TIMELINE_PROCESSOR, MICROSECOND},
};

const char *machine_source_name(enum clock_source source)
{
    return sources[source].name;
}

uint64_t machine_source_step_ns(enum clock_source source)
{
    return sources[source].step_ns;
}

enum timeline machine_source_timeline(enum clock_source source)
{
    return sources[source].timeline;
}

static double bias_of(uint64_t lineage, unsigned kernel, double deviation)
{
    /* Three even draws from -1 to 1 add up to a bell with a standard deviation of 1. */
    double bell = 0;
    for (unsigned i = 1; i <= 3; i++) {
        uint64_t bits = machine_scramble(lineage + machine_scramble(kernel * 3 + i));
        bell += (double)(int32_t)(bits >> 32) * 0x1p-31;
    }
    return 1 + deviation * bell;
}

static void begin_process(struct machine *machine, uint64_t lineage)
{
    machine->lineage = machine->pace.stream = lineage;
    machine->pace.cpu_ns = machine->system_ns = machine->forks = 0;
    const struct kernel_model *models = machine->scenario->kernels;
    for (unsigned k = 0; k < KERNEL_LIMIT; k++) {
        machine->kernels[k].scale = bias_of(lineage, k, models[k].bias);
        machine->kernels[k].plain_until_calls = 0;
        for (unsigned other = 0; other < KERNEL_LIMIT; other++)
            if (other != k && machine->kernels[other].calls > 0 && models[other].leak > 0)
                machine->kernels[k].scale *= models[other].leak;
    }
}

/* Hours to days of uptime: too much for 32 bits or a float, yet exact in a double. now() starts
 * elsewhere than CLOCK_MONOTONIC, so a reading shows which of the two it came from. */
static uint64_t origin_of(const struct scenario *scenario, enum timeline timeline)
{
    return (UINT64_C(1) << (timeline == TIMELINE_INJECTED ? 47 : 44)) +
           (machine_scramble(scenario->seed) >> 20);
}

void machine_start(struct machine *machine, const struct scenario *scenario)
{
    const struct clock_model *clock = &scenario->clock;
    *machine =
        (struct machine){.scenario = scenario,
                         .pace = {.read_ns = clock->read_ns > 0 ? clock->read_ns : DEFAULT_READ_NS,
                                  .origin_ns = origin_of(scenario, TIMELINE_INJECTED)}};
    begin_process(machine, machine_scramble(scenario->seed + 1));
}

struct machine machine_fork(struct machine *parent)
{
    machine_work(parent, FORK_NS);
    parent->forks++;
    struct machine child = *parent;
    begin_process(&child, machine_scramble(parent->lineage + machine_scramble(parent->forks)));
    return child;
}

void machine_idle(struct machine *machine, uint64_t ns)
{
    if (machine->pace.now_ns < end_of_time_ns)
        machine->pace.now_ns += MIN(ns, end_of_time_ns - machine->pace.now_ns);
}

void machine_work(struct machine *machine, uint64_t ns)
{
    machine->pace.now_ns += ns;
    machine->pace.cpu_ns += ns;
}

static double tier_factor(const struct kernel_model *model, struct kernel_state *state)
{
    for (; state->tier < TIER_LIMIT && model->tiers[state->tier].factor > 0; state->tier++) {
        const struct tier *tier = &model->tiers[state->tier];
        if (state->calls < tier->until_calls || state->busy_ns < tier->until_ns)
            return tier->factor;
    }
    return 1;
}

static double drift_factor(const struct machine *machine)
{
    double factor = 1 + machine->scenario->drift_per_s * (double)machine->pace.now_ns / SECOND;
    return factor < 0.1 ? 0.1 : factor > 100 ? 100 : factor;
}

static void leak_from(struct machine *machine, unsigned kernel, double leak)
{
    for (unsigned other = 0; other < KERNEL_LIMIT; other++) {
        machine->kernels[other].scale *= other != kernel ? leak : 1;
        machine->kernels[other].plain_until_calls = 0;
    }
}

/* Sets what the next call costs, and for how long the calls after it will cost the same. */
static void set_cost(struct machine *machine, unsigned kernel)
{
    const struct kernel_model *model = &machine->scenario->kernels[kernel];
    struct kernel_state *state = &machine->kernels[kernel];
    double tier = tier_factor(model, state);
    uint64_t spell = model->spell_calls > 0 ? state->calls / model->spell_calls : 0;
    state->spell = model->spell_calls ? machine_spell_factor(spell, machine->lineage + kernel) : 1;
    double cost_ns =
        (double)model->cost_ns * tier * state->scale * drift_factor(machine) * state->spell;
    state->cold = tier > 1;
    state->least_ns = (uint64_t)(cost_ns * (1 - model->jitter) + 0.5);
    state->choices = (uint64_t)(cost_ns * 2 * model->jitter + 1.5);

    state->plain_until_calls = state->plain_until_ns = UINT64_MAX;
    const struct tier *stage = state->tier < TIER_LIMIT ? &model->tiers[state->tier] : NULL;
    if (stage && stage->factor > 0 && state->calls < stage->until_calls)
        state->plain_until_calls = stage->until_calls;
    else if (stage && stage->factor > 0)
        state->plain_until_ns = stage->until_ns;
    if (model->pause_every > 0)
        state->plain_until_calls =
            MIN(state->plain_until_calls,
                ((state->calls + 1) / model->pause_every + 1) * model->pause_every - 1);
    if (model->spell_calls > 0)
        state->plain_until_calls = MIN(state->plain_until_calls, (spell + 1) * model->spell_calls);
    if (model->fate != FATE_RETURNS || model->blocked_ns > 0 || model->system_ns > 0 ||
        machine->scenario->drift_per_s != 0)
        state->plain_until_calls = 0;
}

struct machine_call machine_call(struct machine *machine, unsigned kernel)
{
    const struct kernel_model *model = &machine->scenario->kernels[kernel];
    struct kernel_state *state = &machine->kernels[kernel];
    if (machine_call_is_plain(state))
        return (struct machine_call){.result = machine_call_plainly(&machine->pace, state),
                                     .cold = state->cold};
    bool is_first = state->calls == 0;
    if (is_first && model->leak > 0)
        leak_from(machine, kernel, model->leak);
    set_cost(machine, kernel);
    struct machine_call call = {.cold = state->cold || (is_first && model->first_call_ns > 0),
                                .fate =
                                    state->calls >= model->fate_after ? model->fate : FATE_RETURNS};
    call.result = machine_call_plainly(&machine->pace, state);

    machine->system_ns += model->system_ns;
    uint64_t work_ns = model->system_ns + (is_first ? model->first_call_ns : 0);
    uint64_t idle_ns = (uint64_t)((double)model->blocked_ns * state->spell);
    if (model->pause_every > 0 && state->calls % model->pause_every == 0) {
        uint64_t pauses = state->calls / model->pause_every;
        idle_ns += model->pause_ns + model->pause_growth_ns * (pauses % PAUSE_CYCLE);
        call.paused = true;
    }
    state->busy_ns += work_ns + idle_ns;
    machine_work(machine, work_ns);
    machine_idle(machine, idle_ns);
    return call;
}

uint64_t machine_peek(const struct machine *machine, enum clock_source source)
{
    const struct clock_model *clock = &machine->scenario->clock;
    enum timeline timeline = sources[source].timeline;
    uint64_t ns = source == SOURCE_CHILDREN_USAGE ? 0 : machine->pace.cpu_ns;
    if (timeline != TIMELINE_PROCESSOR)
        ns = origin_of(machine->scenario, timeline) + machine->pace.now_ns;
    if (timeline == TIMELINE_CALENDAR)
        ns += calendar_origin_ns +
              (machine->pace.now_ns >= clock->jump_at_ns ? (uint64_t)clock->jump_ns : 0);
    uint64_t step_ns = sources[source].step_ns;
    return step_ns > 1 ? ns - ns % step_ns : ns;
}

uint64_t machine_read(struct machine *machine, enum clock_source source)
{
    machine_work(machine, machine->pace.read_ns);
    return machine_peek(machine, source);
}
