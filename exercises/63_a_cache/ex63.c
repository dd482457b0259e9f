/* Lab 63: A cache. Read book/63_a_cache.md; the rules are in ex63.h.
 *
 * From the author: "On real requests from yesterday's log, the cache more than doubles our
 * throughput. We can hand back half of the servers." */
#include "ex63.h"

enum {
    PRODUCTS = 32,
    REQUESTS = 4000,
};

static volatile uint64_t sink;

static double time_service(service_fn service, log_fn logged, clock_fn now)
{
    uint64_t start_ns = now();
    for (unsigned i = 0; i < REQUESTS; i++)
        sink = service(logged(i % PRODUCTS));
    return (double)(now() - start_ns) / REQUESTS;
}

struct conclusion compare_services(service_fn plain, service_fn cached, log_fn logged, clock_fn now)
{
    struct conclusion found;
    found.plain_ns = time_service(plain, logged, now);
    found.cached_ns = time_service(cached, logged, now);
    found.claim_holds = found.plain_ns >= 2 * found.cached_ns;
    return found;
}
