/* What the checks and the driver of exercise 21 say to each other. */
#ifndef GRADER_COURSE_21_PROTOCOL_H
#define GRADER_COURSE_21_PROTOCOL_H

#include "ex21.h"

#include <assert.h>
#include <stdint.h>

#define BEFORE_TEXT "<printed before collect>"
#define INSIDE_TEXT "<printed by measure>"

enum {
    PRINTED_LIMIT = 1 << 16,
};

/* measure calls kernel 0 halfway through, so the scenario says how it ends. */
struct question {
    size_t count;
    uint64_t salt;
    uint64_t prints;
};

struct answer {
    int returned, descriptors_left;
    uint64_t parent_has_read;
    char printed[PRINTED_LIMIT];
    double samples[MAX_SAMPLES];
};

static inline double sample_at(const struct question *question, size_t i)
{
    return (double)(question->salt + i) + 0.5;
}

static_assert(MAX_SAMPLES == 250000, "the messages speak of 2 MB, which no pipe holds");

#endif
