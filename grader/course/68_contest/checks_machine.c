/* A batch is simulated as a whole, so that it costs the grader the same however many calls it has.
 * First its work is reckoned from the process: cost, luck, warm-up and jitter. Then that work is
 * done on the machine's timeline, whose speed changes at every tick and which stalls at random. */
#include "grader/course/68_contest/checks.h"

#define SHARE_WITHOUT_WARMUP 0.4
#define TICK_NS 10e6
#define DRIFT_MEMORY_S 4.0 /* the speed tends back to normal over about this long */
#define JUMPS_PER_S 0.3
#define LARGEST_JUMP 0.08
#define JITTER_OF_1_MS 0.005
#define LARGEST_JITTER 0.2
#define CLOCK_READING_NS 30

static const struct {
    double least, most;
} ranges[TRAIT_COUNT] = {
    [TRAIT_COST] = {.least = 50, .most = 2e6},     [TRAIT_WARMUP] = {.least = 5e6, .most = 200e6},
    [TRAIT_LUCK] = {.least = 0.005, .most = 0.04}, [TRAIT_DRIFT] = {.least = 0.01, .most = 0.06},
    [TRAIT_STALLS] = {.least = 0.2, .most = 8},
};

/* The value that lies that share of the way through the trait's range, on a log scale. */
static double trait_at(enum trait trait, double share)
{
    if (trait == TRAIT_WARMUP)
        share = (share - SHARE_WITHOUT_WARMUP) / (1 - SHARE_WITHOUT_WARMUP);
    return share < 0 ? 0
                     : ranges[trait].least * pow(ranges[trait].most / ranges[trait].least, share);
}

/* A Latin hypercube: each trait's range is cut into as many slices as there are machines, and the
 * slices are dealt out in an order of their own. */
void attempts_draw(struct attempt attempts[MACHINE_COUNT], struct bl_random random)
{
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
        double shares[MACHINE_COUNT];
        for (size_t i = 0; i < MACHINE_COUNT; i++)
            shares[i] = bl_random_between(&random, (double)i, (double)i + 1) / MACHINE_COUNT;
        bl_random_shuffle(&random, shares, MACHINE_COUNT, sizeof *shares);
        for (size_t i = 0; i < MACHINE_COUNT; i++)
            attempts[i].design.traits[trait] = trait_at(trait, shares[i]);
    }
}

static struct warmup draw_warmup(double length_ns, bool gradual, struct bl_random *random)
{
    double extra = bl_random_between(random, 0.3, 3);
    double mean_extra = gradual ? extra / 2 : extra;
    return (struct warmup){
        .extra = extra, .work_ns = length_ns / (1 + mean_extra), .gradual = gradual};
}

/* The time that a process has lost to being cold, once it has done that much work. */
static double lost_to_warmup_ns(const struct warmup *warmup, double work_ns)
{
    double cold_ns = fmin(work_ns, warmup->work_ns);
    if (warmup->gradual && cold_ns > 0)
        cold_ns *= 1 - cold_ns / (2 * warmup->work_ns);
    return warmup->extra * cold_ns;
}

static double gap_before_stall_ns(struct contest_machine *machine)
{
    double chance = 1 - bl_random_between(&machine->stall_random, 0, 1);
    return -log(chance) * 1e9 / machine->design.traits[TRAIT_STALLS];
}

void contest_machine_start(struct contest_machine *machine, const struct design *design)
{
    struct bl_random random = design->noise;
    *machine = (struct contest_machine){.design = *design, .next_tick_ns = TICK_NS, .slowness = 1};
    machine->drift_random.state = bl_random_next(&random);
    machine->stall_random.state = bl_random_next(&random);
    machine->jitter_random.state = bl_random_next(&random);
    machine->luck_seed = bl_random_next(&random);
    machine->next_stall_ns = gap_before_stall_ns(machine);

    uint64_t slower = bl_random_below(&random, 2);
    bool gradual = bl_random_below(&random, 2);
    double longer_ns = design->traits[TRAIT_WARMUP];
    double shorter_ns = longer_ns * bl_random_between(&random, 0.4, 1);
    machine->warmups[slower] = draw_warmup(longer_ns, gradual, &random);
    machine->warmups[1 - slower] = draw_warmup(shorter_ns, gradual, &random);
}

/* The steps are uniform, which is cheap. A second's worth of them adds up to a bell curve. */
static void drift(struct contest_machine *machine)
{
    const double tick_s = TICK_NS / 1e9;
    struct bl_random *random = &machine->drift_random;
    double reach = machine->design.traits[TRAIT_DRIFT] * sqrt(3 * tick_s);
    machine->log_slowness *= 1 - tick_s / DRIFT_MEMORY_S;
    machine->log_slowness += bl_random_between(random, -reach, reach);
    if (bl_random_between(random, 0, 1) < JUMPS_PER_S * tick_s)
        machine->log_slowness += bl_random_between(random, -LARGEST_JUMP, LARGEST_JUMP);
    machine->slowness = exp(machine->log_slowness);
    machine->next_tick_ns += TICK_NS;
}

/* Returns the length of the next stall, and plans the one after it. */
static double take_stall_ns(struct contest_machine *machine)
{
    double length_ns = bl_random_between(&machine->stall_random, 1e6, 20e6);
    machine->next_stall_ns += length_ns + gap_before_stall_ns(machine);
    return length_ns;
}

static bool is_within_budget(struct contest_machine *machine)
{
    machine->spending.spent_ns = (uint64_t)fmin(machine->now_ns, (double)BUDGET_NS);
    return machine->now_ns <= (double)BUDGET_NS;
}

/* A fixed cost is just what the header says: stalls that begin during it are passed over. */
static bool pay(struct contest_machine *machine, double cost_ns, uint64_t *count)
{
    machine->now_ns += cost_ns;
    while (machine->next_stall_ns < machine->now_ns)
        take_stall_ns(machine);
    if (!is_within_budget(machine))
        return false;
    (*count)++;
    return true;
}

static bool work(struct contest_machine *machine, double work_ns)
{
    while (is_within_budget(machine)) {
        while (machine->next_tick_ns <= machine->now_ns)
            drift(machine);
        double until_ns = fmin(machine->next_tick_ns, machine->next_stall_ns);
        double possible_ns = (until_ns - machine->now_ns) / machine->slowness;
        if (work_ns < possible_ns) {
            machine->now_ns += work_ns * machine->slowness;
            break;
        }
        work_ns -= possible_ns;
        machine->now_ns = until_ns;
        if (machine->next_stall_ns <= machine->now_ns)
            machine->now_ns += take_stall_ns(machine);
    }
    return is_within_budget(machine);
}

bool contest_machine_request(struct contest_machine *machine)
{
    return pay(machine, REQUEST_COST_NS, &machine->spending.requests);
}

static double warm_call_ns(const struct contest_machine *machine, const struct batch *batch)
{
    const struct design *design = &machine->design;
    struct bl_random random = {machine->luck_seed + 2 * (uint64_t)batch->process + batch->version};
    double luck = design->traits[TRAIT_LUCK] * bl_random_normal(&random);
    return design->traits[TRAIT_COST] *
           exp(luck + design->log_truth * (batch->version == OLD ? 0.5 : -0.5));
}

/* The sum of two uniform numbers, scaled to a standard deviation that shrinks with the length. */
static double jitter(struct contest_machine *machine, double work_ns)
{
    double deviation = fmin(JITTER_OF_1_MS * sqrt(1e6 / work_ns), LARGEST_JITTER);
    double sum = bl_random_between(&machine->jitter_random, -1, 1);
    sum += bl_random_between(&machine->jitter_random, -1, 1);
    return 1 + deviation * sum * sqrt(1.5);
}

bool contest_machine_run(struct contest_machine *machine, struct batch *batch)
{
    struct simulated_process *process = &machine->processes[batch->version][batch->process];
    if (process->call_ns == 0) {
        if (!pay(machine, PROCESS_COST_NS, &machine->spending.processes))
            return false;
        process->call_ns = warm_call_ns(machine, batch);
    }
    if (!pay(machine, BATCH_COST_NS, &machine->spending.batches))
        return false;

    const struct warmup *warmup = &machine->warmups[batch->version];
    double warm_ns = (double)batch->calls * process->call_ns;
    double cold_ns = lost_to_warmup_ns(warmup, process->work_ns + warm_ns) -
                     lost_to_warmup_ns(warmup, process->work_ns);
    process->work_ns += warm_ns;
    double start_ns = machine->now_ns;
    if (!work(machine, (warm_ns + cold_ns) * jitter(machine, warm_ns) + CLOCK_READING_NS))
        return false;
    batch->elapsed_ns = (uint64_t)(machine->now_ns - start_ns + 0.5);
    return true;
}
