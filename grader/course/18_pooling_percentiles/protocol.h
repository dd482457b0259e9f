/* What the checks and the driver of exercise 18 say to each other. */
#ifndef GRADER_COURSE_18_PROTOCOL_H
#define GRADER_COURSE_18_PROTOCOL_H

#include "ex18.h"

#include <assert.h>

enum entry {
    ENTRY_POOLED,
    ENTRY_HISTOGRAM,
};

enum {
    FLEET_COUNT = 11,
};

/* For ENTRY_POOLED the driver makes each count that many latencies at the bucket's limit. */
struct fleet {
    size_t node_count;
    struct histogram nodes[MAX_NODES];
};

struct question {
    double limits_ms[BUCKETS];
    struct fleet fleets[FLEET_COUNT];
};

/* The output has one for each fleet. */
struct answer {
    double p95_ms;
    uint64_t changed_input;
};

static_assert(BUCKETS == 24 && MAX_NODES >= 3 && MAX_NODES <= 16 && MAX_REQUESTS >= 10000,
              "the fleets are written for these sizes");

#endif
