/* What the checks and the driver of exercise 10 say to each other. */

#include "ex10.h"

static_assert(MAX_CANDIDATES == 8, "the driver has a function for each candidate");
static_assert(MAX_FIXTURES == 64,
              "a set of fixtures is a uint64_t, and the largest contest fills it");

enum {
    FIXED_CONTESTS = 6,
    CONTEST_COUNT = FIXED_CONTESTS + 4,
    /* Each call leaves a mark. The tags below this count the candidates of all the contests. */
    ORACLE_TAG = CONTEST_COUNT * MAX_CANDIDATES,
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
    uint64_t asked_oracle;                /* a bit for each fixture */
    uint64_t stray_calls[MAX_CANDIDATES]; /* with an input that is no fixture */
};

static inline uint64_t right_answer(uint64_t input)
{
    return input * 0x9e3779b97f4a7c15U;
}
