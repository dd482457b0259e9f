/* What the checks and the driver of lab 63 say to each other. */
#ifndef GRADER_COURSE_63_PROTOCOL_H
#define GRADER_COURSE_63_PROTOCOL_H

#include "ex63.h"

enum trait {
    BAKERY = 1,
    BOOKSHOP = 2,
    FLORIST = 4,
};

enum {
    CACHE_SLOTS = 40, /* few, so that where a pass begins hardly matters */
};

struct lab_machine {
    uint32_t products[LOGGED_REQUESTS];
    uint64_t database_ns, cache_ns, log_ns; /* one warm use of each */
    /* Requests cost cold_factor times as much at first, and that falls evenly to 1 over this much
     * work by either version. */
    uint64_t warming_ns;
    double cold_factor;
    bool swapped;
};

/* Each product has one slot. No product is 0. */
struct cache {
    uint32_t products[CACHE_SLOTS];
};

static inline uint64_t cached_cost_ns(const struct lab_machine *machine, struct cache *cache,
                                      uint32_t product)
{
    uint32_t *slot = &cache->products[product % CACHE_SLOTS];
    bool found = *slot == product;
    *slot = product;
    return machine->cache_ns + (found ? 0 : machine->database_ns);
}

#endif
