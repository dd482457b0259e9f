#include "ex68.h"

struct estimate compare(void)
{
    struct batch batches[] = {
        {.version = OLD, .process = 0, .calls = 100},
        {.version = NEW, .process = 0, .calls = 100},
    };
    run_batches(batches, 2);
    double ratio = (double)batches[0].elapsed_ns / (double)batches[1].elapsed_ns;
    return (struct estimate){.ratio = ratio, .low = ratio * 0.95, .high = ratio * 1.05};
}
