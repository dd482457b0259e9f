/* What the checks and the driver of exercise 10 say to each other. */
#ifndef GRADER_COURSE_10_PROTOCOL_H
#define GRADER_COURSE_10_PROTOCOL_H

#include "ex10.h"

#include <assert.h>

static_assert(MAX_CANDIDATES == 8, "the driver has a function for each candidate");
static_assert(MAX_FIXTURES == 64,
              "a set of fixtures is a uint64_t, and the largest contest fills it");

enum {
    CONTEST_COUNT = 6,
};

struct entrant {
    uint64_t cost_ns;
    uint64_t errors[MAX_FIXTURES]; /* added to the right answer */
};

/* The input is CONTEST_COUNT of these. */
struct contest_spec {
    size_t candidate_count, fixture_count;
    uint64_t fixtures[MAX_FIXTURES];
    uint64_t oracle_ns;
    struct entrant entrants[MAX_CANDIDATES];
};

/* The output has one of these for each. */
struct answer {
    uint8_t correct[MAX_CANDIDATES];
    double pass_ns[MAX_CANDIDATES];
    int winner;
    uint64_t asked_oracle; /* a bit for each fixture */
};

#endif
