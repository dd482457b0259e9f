#include "grader/checks/driver.h"
#include "protocol.h"

#include <time.h>

static const struct load *load;

static void request(void)
{
    static size_t sent;
    runtime_mark(0, 0, load->service_ns[sent < load->count ? sent : load->count - 1]);
    runtime_progress((uint32_t)++sent);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    runtime_expect_quick(true);
    load = input;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t start_ns = (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec + LEAD_NS;
    struct loan latencies = LOAN((uint64_t *)output, load->count);
    run_load(request, (struct schedule){start_ns, load->interval_ns, load->count}, latencies.data);
    loan_take_back(latencies, output);
}
