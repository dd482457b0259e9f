#include "grader/live/live.h"

#include "ex32.h"

enum {
    CALLS = 500,
    STEPS = 10000,
    SAVED_UP = 50,
    ROUNDS = 16,
};

static int measurements;

static struct reading time_calls(uint64_t usual_steps, uint64_t rare_steps)
{
    measurements++;
    double times_ns[CALLS];
    for (size_t i = 0; i < CALLS; i++) {
        uint64_t start_ns = live_now();
        live_spin(i % SAVED_UP == 0 ? rare_steps : usual_steps);
        times_ns[i] = live_since_ns(start_ns);
    }
    return (struct reading){bl_median(times_ns, CALLS), bl_percentile(times_ns, CALLS, 99)};
}

static struct reading original(void)
{
    return time_calls(STEPS, STEPS);
}

static struct reading lighter(void)
{
    return time_calls(STEPS * 4 / 5, STEPS * 4 / 5);
}

static struct reading saving_up(void)
{
    return time_calls(STEPS / 2, STEPS * (SAVED_UP + 1) / 2);
}

static struct claim show(const char *label, measure_fn changed)
{
    static const char *const names[] = {"not shown", "faster", "slower"};
    struct claim claim = defend(original, changed, (struct plan){ROUNDS, 0.02});
    live_columns(label, live_number(claim.typical.speedup).text, live_number(claim.typical.p).text,
                 live_number(claim.tail.speedup).text,
                 names[claim.verdict <= SLOWER ? claim.verdict : 0], NULL);
    return claim;
}

int main(void)
{
    live_columns("A loop against", "speed-up", "p", "at the p99", "verdict", NULL);
    struct claim same = show("itself", original);
    struct claim less = show("a fifth less work", lighter);
    struct claim saved = show("work saved up", saving_up);
    live_expect(measurements == 3 * 2 * ROUNDS,
                "Each row takes its 16 planned rounds and no more.");
    live_expect_timed(same.verdict == NOT_SHOWN && less.verdict == FASTER,
                      "Against itself nothing is shown, and a fifth less work is faster.");
    live_expect_timed(saved.typical.verdict == FASTER && saved.verdict == NOT_SHOWN,
                      "Saving work up wins at the median, but its p99 vetoes the claim.");
}
