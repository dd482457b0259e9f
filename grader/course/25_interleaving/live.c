#include "grader/live/live.h"

#include "ex25.h"

enum {
    ROUNDS = 40,
    STEPS = 200000,
};

static uint64_t steps, growth;

static double measure(void)
{
    uint64_t start_ns = live_now();
    live_spin(steps += growth);
    return live_since_ns(start_ns);
}

static int old_lead; /* in measurements */
static bool in_step = true;

static double measure_old(void)
{
    old_lead++;
    in_step &= old_lead <= 1;
    return measure();
}

static double measure_new(void)
{
    old_lead--;
    in_step &= old_lead >= -1;
    return measure();
}

/* Returns the student's speed-up. */
static double show(const char *label, uint64_t steps_added_by_each_call)
{
    growth = steps_added_by_each_call;
    steps = STEPS;
    double block_ns[2 * ROUNDS];
    for (size_t i = 0; i < COUNT_OF(block_ns); i++)
        block_ns[i] = measure();
    steps = STEPS;
    struct round rounds[ROUNDS] = {0};
    run_rounds(measure_old, measure_new, ROUNDS, rounds);
    double yours = speedup(rounds, ROUNDS);
    live_columns(
        label, live_number(bl_median(block_ns, ROUNDS) / bl_median(block_ns + ROUNDS, ROUNDS)).text,
        live_number(yours).text, NULL);
    return yours;
}

int main(void)
{
    live_columns("A loop against itself", "two blocks", "your code", NULL);
    double steady = show("on this machine", 0);
    double growing = show("as the work grows", STEPS / 200);
    live_expect(in_step, "Neither version ever gets more than one measurement ahead.");
    live_expect_timed(live_near(steady, 1, 1.03) && live_near(growing, 1, 1.03),
                      "Your speed-up is within 3% of 1 in both rows, even where two blocks are "
                      "far from it.");
}
