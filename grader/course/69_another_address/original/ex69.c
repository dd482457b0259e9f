/* Lab 69: The same code at another address. Read book/69_another_address.md; the rules are in
 * ex69.h.
 *
 * From the author: "My tidying made the hot loop more than 5% faster. I do not know why, but it is
 * no noise: that is a thousand runs of each version, taking turns, in fresh processes." */
#include "ex69.h"

enum {
    PROCESSES = 10,
    BATCHES = 100,
};

static double time_process(enum version version)
{
    double total_ns = 0;
    for (int batch = 0; batch < BATCHES; batch++)
        total_ns += time_batch(version);
    end_process(version);
    return total_ns / BATCHES;
}

struct conclusion compare_versions(void)
{
    double old_ns = 0, new_ns = 0;
    for (int process = 0; process < PROCESSES; process++) {
        old_ns += time_process(OLD) / PROCESSES;
        new_ns += time_process(NEW) / PROCESSES;
    }
    double speedup = old_ns / new_ns;
    return (struct conclusion){speedup, speedup >= 1.05};
}
