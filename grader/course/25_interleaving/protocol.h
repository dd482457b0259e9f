/* What the checks and the driver of exercise 25 say to each other. */

#include "ex25.h"

enum entry {
    ENTRY_ROUNDS,
    ENTRY_SPEEDUP,
};

enum {
    FIXED_SERIES = 5, /* the rest are drawn from the source */
    SERIES_COUNT = FIXED_SERIES + 3,
};

/* The input for both entries, and the output too. */
struct series {
    size_t count;
    double base_ns; /* for time_at */
    struct round rounds[MAX_ROUNDS];
    double speedup;
};

/* A time that says which measurement of its series it was, and of which version. */
static inline double time_at(const struct series *series, size_t place, unsigned side)
{
    return series->base_ns + (double)(1000 * (place + 1) + side);
}
