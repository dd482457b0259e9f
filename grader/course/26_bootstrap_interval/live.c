#include "grader/live/live.h"

#include "ex26.h"

enum {
    EXPERIMENTS = 400,
    RESAMPLES = 400,
    TRUE_NS = 1000,
};

struct row {
    double width_ns, coverage;
};

static struct row show(size_t processes, size_t iterations)
{
    static struct timings timings;
    timings.processes = processes;
    timings.iterations = iterations;
    struct bl_random random = {1};
    double covered = 0, width_ns = 0;
    for (uint64_t experiment = 0; experiment < EXPERIMENTS; experiment++) {
        for (size_t p = 0; p < processes; p++) {
            double luck_ns = 50 * bl_random_normal(&random);
            for (size_t i = 0; i < iterations; i++)
                timings.ns[p][i] = TRUE_NS + luck_ns + 20 * bl_random_normal(&random);
        }
        struct interval interval = bootstrap(&timings, RESAMPLES, experiment);
        covered += interval.low_ns <= TRUE_NS && TRUE_NS <= interval.high_ns;
        width_ns += interval.high_ns - interval.low_ns;
    }
    char label[64];
    snprintf(label, sizeof label, "%zu × %zu", processes, iterations);
    live_columns(label, units_time(width_ns / EXPERIMENTS).text,
                 live_percent(covered / EXPERIMENTS).text, NULL);
    return (struct row){.width_ns = width_ns / EXPERIMENTS, .coverage = covered / EXPERIMENTS};
}

int main(void)
{
    printf("Generated data: %d experiments a row, with a true time of 1 µs.\n", EXPERIMENTS);
    live_columns("processes × iterations", "mean width", "covers", NULL);
    static const size_t counts[] = {3, 10, 40};
    struct row rows[6];
    bool honest = true;
    for (size_t i = 0; i < 6; i++) {
        rows[i] = show(counts[i / 2], i % 2 ? 50 : 5);
        honest &= live_near(rows[i].coverage, counts[i / 2] == 3 ? 0.75 : 0.95, 1.1);
    }
    live_expect(honest, "About 95% of the intervals hold the true time with 10 or 40 processes, "
                        "and about 75% with 3.");
    live_expect(live_near(rows[2].width_ns / rows[4].width_ns, 2, 1.3) &&
                    live_near(rows[2].width_ns, rows[3].width_ns, 1.15),
                "Four times the processes roughly halve the width. Ten times the iterations "
                "hardly change it.");
}
