#include "grader/checks/driver.h"
#include "protocol.h"

#include <time.h>

DRIVE_CASES(1, struct load, uint64_t)

static void request(void)
{
    static size_t sent;
    runtime_mark(0, 0, asked->service_ns[sent < asked->count ? sent : asked->count - 1]);
    runtime_progress((uint32_t)++sent);
}

static void ask(void)
{

    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t start_ns = (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec + LEAD_NS;
    struct loan latencies = LOAN(answer, asked->count);
    run_load(request, (struct schedule){start_ns, asked->interval_ns, asked->count},
             latencies.data);
    loan_take_back(latencies, answer);
}
