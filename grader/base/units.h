/* Numbers as people read and type them. Results come by value, so they can be used inside one
 * printf with nothing to free: printf("%s", units_time(ns).text). */
#ifndef GRADER_BASE_UNITS_H
#define GRADER_BASE_UNITS_H

#include "grader/base/base.h"

struct phrase {
    char text[64];
};

struct long_phrase {
    char text[320];
};

struct phrase units_time(double ns);                          /* "2.05 µs" */
struct phrase units_count(uint64_t count);                    /* "296,412" */
struct phrase units_of(uint64_t count, const char *singular); /* "1 call", "1,000 calls" */

/* A bar for each of the first 100 values, on a scale from zero to the largest: "█▅▂▁". */
struct long_phrase units_bars(const double *values, size_t count);

/* Accepts decimal digits alone, up to 2^64 - 1. */
bool units_parse_whole(const char *string, uint64_t *value);

#endif
