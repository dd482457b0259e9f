/* What the checks and the driver of exercise 29 say to each other. */

#include "ex29.h"

enum {
    REQUEST_LIMIT = 300, /* more than a byte can count */
    LEAD_NS = 3000000,   /* from the driver's reading of the clock to the first due time */
};

/* Each request leaves a mark that lasts its service time. The output is the latencies. */
struct load {
    uint64_t interval_ns;
    size_t count;
    uint64_t service_ns[REQUEST_LIMIT];
};
