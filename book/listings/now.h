/* The stopwatch that chapters 1 and 2 arrive at, for the listings that follow them. */
#ifndef BOOK_LISTINGS_NOW_H
#define BOOK_LISTINGS_NOW_H

#include "harness/running/measure.h"

static inline uint64_t now_ns(void)
{
    return bl_monotonic_ns(NULL);
}

#endif
