/* Lab 63: A cache. The author timed the first version cold, asked for a few products again and
 * again, and counted the reading of the log as part of the service. */
#include "ex63.h"

enum {
    WARMUP_NS = 500000000,
    PASSES = 10, /* the machine's speed comes and goes, and one pass can be 8% out */
};

static volatile uint64_t sink;

/* The whole log, in its own order. How often a cache misses depends on both. */
static void replay(service_fn service, const uint32_t *products)
{
    for (unsigned i = 0; i < LOGGED_REQUESTS; i++)
        sink = service(products[i]);
}

/* Each version gets its own warm-up, on the same requests as it is then timed on. That also leaves
 * the cache holding what it would hold in production. */
static double time_service(service_fn service, const uint32_t *products, clock_fn now)
{
    for (uint64_t began_ns = now(); now() - began_ns < WARMUP_NS;)
        replay(service, products);

    uint64_t start_ns = now();
    for (int pass = 0; pass < PASSES; pass++)
        replay(service, products);
    return (double)(now() - start_ns) / (PASSES * LOGGED_REQUESTS);
}

struct conclusion compare_services(service_fn plain, service_fn cached, log_fn logged, clock_fn now)
{
    /* Reading the log is set-up. No request in production pays for it. */
    uint32_t products[LOGGED_REQUESTS];
    for (unsigned i = 0; i < LOGGED_REQUESTS; i++)
        products[i] = logged(i);

    struct conclusion found = {0};
    found.plain_ns = time_service(plain, products, now);
    found.cached_ns = time_service(cached, products, now);
    found.claim_holds = found.plain_ns >= 2 * found.cached_ns;
    return found;
}
