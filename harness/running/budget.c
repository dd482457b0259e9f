#include "harness/running/budget.h"

enum {
    REVISING_ROUNDS = 8,
    ENOUGH_ROUNDS = 500, /* beyond this, a larger budget goes into longer processes */
    MOST_SAMPLES = 200,  /* beyond this, samples get longer */
    SHORT_SAMPLE_NS = 100000,
    USUAL_FIRST_WARMUP_NS = 400000000,
    LEAST_WARMUP_NS = 250000,
    SLOW_CALL_NS = 1000000, /* such calls are timed singly, and need no calibration */
};

static const double margin = 1.15, late_share = 0.6, most_growth = 1.5;

/* Takes what a process saw in as many calls as it reached. True if the need is dropped. */
static bool revise(struct bl_moment *need, struct bl_moment seen, uint64_t reached_calls)
{
    if (reached_calls < need->calls) {
        double shortfall = (double)need->calls / fmax(1, (double)reached_calls);
        need->ns = (uint64_t)((double)need->ns * fmin(shortfall, most_growth));
        return false;
    }
    /* Only a large drop counts. A gradual warm-up looks a little shorter in each shorter process,
     * and following that would cut it to nothing. */
    if (seen.ns >= need->ns / 3)
        return false;
    *need = seen;
    return true;
}

void bl_needs_learn(struct bl_needs *needs, const struct bl_process *process, size_t round)
{
    const struct bl_profile *seen = &process->profile;
    if (round >= REVISING_ROUNDS)
        return;
    double overhead_ns = fmax(0, (double)process->wall_ns - (double)process->loop_ns);
    needs->overhead_ns = round ? fmin(needs->overhead_ns, overhead_ns) : overhead_ns;
    needs->call_ns = round ? fmin(needs->call_ns, process->call_wall_ns) : process->call_wall_ns;
    if (round == 0) {
        needs->warm = seen->warm;
        needs->stall = seen->stall;
        needs->unsettled = (double)seen->warm.ns > (double)process->loop_ns * late_share;
        return;
    }
    if (revise(&needs->warm, seen->warm, seen->level_calls))
        needs->unsettled = false;
    revise(&needs->stall, seen->stall, seen->calls);
}

double bl_rival_budget_ns(const struct bl_options *options)
{
    return options->budget_s * 1e9 / (options->two_builds ? 2 : 1);
}

/* A fifth of a small budget, and a tenth of a large one. */
static double first_warmup_ns(double budget_ns)
{
    return fmax(fmin(budget_ns / 5, USUAL_FIRST_WARMUP_NS), budget_ns / 10);
}

static void set_warmup(struct bl_timing *timing, double wanted_ns)
{
    double warmup_ns =
        fmax((double)timing->warmup_ns, fmin(wanted_ns, (double)timing->warmup_cap_ns));
    timing->planned = true;
    timing->warmup_ns = (uint64_t)warmup_ns;
    timing->warmup_cap_ns = timing->warmup_ns;
}

/* Unless the number of samples was given. */
static void set_sampling(struct bl_timing *timing, double wanted_ns, double call_ns)
{
    if (timing->samples)
        return;
    wanted_ns = fmin(wanted_ns, (double)timing->deadline_ns / 4);
    if (timing->sample_ns)
        timing->sample_ns = (uint64_t)fmax((double)timing->sample_ns, wanted_ns / MOST_SAMPLES);
    double samples = ceil(wanted_ns / fmax(1, fmax((double)timing->sample_ns, call_ns)));
    timing->samples = (uint64_t)fmin(fmax(samples, 1), BL_SAMPLE_LIMIT);
    timing->sampling_limit_ns = (uint64_t)(2 * wanted_ns);
}

struct bl_timing bl_timing_for(const struct bl_options *options, const struct bl_needs *needs,
                               size_t count, size_t round)
{
    struct bl_timing timing = {.warmup_ns = options->warmup_ms * 1000000,
                               .warmup_cap_ns = options->warmup_cap_ms * 1000000,
                               .sample_ns = options->sample_us * 1000,
                               .samples = options->samples,
                               .sampling_limit_ns = UINT64_MAX,
                               .deadline_ns = options->timeout_s * 1000000000};
    if (options->budget_s == 0)
        return timing;
    double budget_ns = bl_rival_budget_ns(options);
    double least_sampling_ns = BL_FEWEST_SAMPLES * fmax((double)timing.sample_ns, SHORT_SAMPLE_NS);
    if (round == 0) {
        set_warmup(&timing, fmin(first_warmup_ns(budget_ns), (double)timing.deadline_ns / 4));
        set_sampling(&timing, least_sampling_ns, 0);
        return timing;
    }
    double warm_ns = 0, stall_ns = 0, overhead_ns = 0, shortest_call_ns = INFINITY;
    for (const struct bl_needs *rival = needs; rival < needs + count; rival++) {
        warm_ns = fmax(warm_ns, (double)rival->warm.ns);
        if (rival->stall.ns > rival->warm.ns)
            stall_ns = fmax(stall_ns, (double)(rival->stall.ns - rival->warm.ns));
        overhead_ns = fmax(overhead_ns, rival->overhead_ns);
        shortest_call_ns = fmin(shortest_call_ns, rival->call_ns);
    }
    bool slow = shortest_call_ns >= fmax(SLOW_CALL_NS, (double)timing.sample_ns);
    set_warmup(&timing, warm_ns * margin + (slow ? 0 : LEAST_WARMUP_NS));
    overhead_ns += (double)timing.warmup_ns;
    /* A process that is dear to start is worth sampling for longer. */
    double sampling_ns = overhead_ns / 8;
    if (options->processes > ENOUGH_ROUNDS)
        sampling_ns = fmax(sampling_ns, budget_ns / ENOUGH_ROUNDS - overhead_ns);
    sampling_ns = fmax(sampling_ns, fmax(least_sampling_ns, stall_ns * margin));
    if (slow && sampling_ns <= shortest_call_ns * MOST_SAMPLES)
        timing.sample_ns = 0;
    set_sampling(&timing, sampling_ns, shortest_call_ns);
    return timing;
}

double bl_round_cost_ns(const struct bl_timing *timing, const struct bl_needs *needs, size_t count)
{
    double cost_ns = 0;
    for (const struct bl_needs *rival = needs; rival < needs + count; rival++) {
        double sample_ns = fmax((double)timing->sample_ns, rival->call_ns);
        cost_ns += rival->overhead_ns + (double)timing->warmup_ns +
                   fmin((double)timing->samples * sample_ns,
                        fmax((double)timing->sampling_limit_ns, sample_ns));
    }
    return cost_ns;
}
