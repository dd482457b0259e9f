/* within_budget(). A figure lies on its limit only where every way of working that out is exact. */
#include "checks.h"

static void draw_gates(struct bl_random *random, struct gate *gates)
{
    static const struct gate fixed[FIXED_GATES] = {
        {.cost = {1, 16}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {1.01, 16.2}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.5, 4}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1.5, 20}, .baseline = {1, 16}, .tolerance = 0.5},
        {.cost = {1.1, 16}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1, 24}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0.01, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.1, 17}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {0.11, 8}, .baseline = {0.1, 8}, .tolerance = 0.05},
        {.cost = {1.5, 8}, .baseline = {1, 16}, .tolerance = 0},
    };
    memcpy(gates, fixed, sizeof fixed);
    for (struct gate *gate = gates + FIXED_GATES; gate < gates + GATE_COUNT; gate++) {
        gate->tolerance = (double)drawing_size(random, 1, 100) / 100;
        double *figures[] = {&gate->cost.allocations_per_call, &gate->cost.bytes_per_entry};
        double *baselines[] = {&gate->baseline.allocations_per_call,
                               &gate->baseline.bytes_per_entry};
        for (size_t i = 0; i < COUNT_OF(figures); i++) {
            double share = bl_random_below(random, 10) < 3 ? bl_random_between(random, 1.1, 3)
                                                           : bl_random_between(random, -0.9, 0.9);
            *baselines[i] = (double)drawing_size(random, 1, 100000000) / 1000;
            *figures[i] = *baselines[i] * (1 + gate->tolerance * share);
        }
    }
}

static struct long_phrase describe(const struct gate *gate)
{
    return finding_phrase("a cost of {%g, %g}, a baseline of {%g, %g} and a tolerance of %g",
                          gate->cost.allocations_per_call, gate->cost.bytes_per_entry,
                          gate->baseline.allocations_per_call, gate->baseline.bytes_per_entry,
                          gate->tolerance);
}

static void weigh(struct diagnosis *diagnosis, const struct gate *gate, bool given)
{
    double calls = gate->cost.allocations_per_call,
           base_calls = gate->baseline.allocations_per_call;
    double bytes = gate->cost.bytes_per_entry, base_bytes = gate->baseline.bytes_per_entry,
           most = 1 + gate->tolerance;
    bool calls_pass = calls <= base_calls * most, bytes_pass = bytes <= base_bytes * most;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.fits = given == calls_pass, .explanation = "Your gate watches only the allocations."},
        {.fits = given == bytes_pass, .explanation = "Your gate watches only the bytes."},
        {.fits = given == (calls_pass || bytes_pass),
         .explanation = "Your gate passes if either figure does. It needs both."},
        {.fits = given == (calls < base_calls * most && bytes < base_bytes * most),
         .explanation = "A figure exactly on its limit passes."},
        {.fits = given == (calls / base_calls <= most && bytes / base_bytes <= most),
         .explanation =
             "That is what comes of dividing by a baseline of 0. Multiply it by 1 + tolerance."});
    if (given != (calls_pass && bytes_pass))
        diagnosis_note(
            diagnosis,
            finding_of(given ? "regression_missed" : "false_alarm",
                       "For %s, the limits are {%g, %g}, so within_budget() should be %s.",
                       describe(gate).text, base_calls * most, base_bytes * most,
                       given ? "false" : "true"));
}

static struct long_phrase name_gate(const struct trial *trial, uint32_t step)
{
    return finding_phrase("for %s",
                          describe((const struct gate *)trial->input + step % GATE_COUNT).text);
}

void judge_gate(struct judge *judge)
{
    struct gate gates[GATE_COUNT];
    draw_gates(judge_source_random(judge), gates);
    const struct run *run = judge_run(judge, &(struct trial){.function = "within_budget()",
                                                             .checks = "gate",
                                                             .entry = ENTRY_GATE,
                                                             TRIAL_INPUT(gates),
                                                             .name_step = name_gate});
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; run && i < GATE_COUNT; i++)
        weigh(&diagnosis, &gates[i], RUN_OUTPUTS(run, int, GATE_COUNT)[i] != 0);
    finding_judge(judge, "gate", diagnosis_finding(&diagnosis));
}
