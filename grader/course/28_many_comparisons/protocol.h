/* What the checks and the driver of exercise 28 say to each other. */

#include "ex28.h"

enum {
    UNSET_P = 999, /* in adjusted before the call, as a caller's array may hold anything */
    ORDINARY_SUITES = 5,
    FIXED_SUITES = 7,
    SUITE_COUNT = FIXED_SUITES + 6,
};

/* The progress is FUNCTION_COUNT times the suite, plus one of these. */
enum function {
    HOLM,
    JUDGE_SUITE,
    OVERALL_SPEEDUP,
    FUNCTION_COUNT,
};

/* The input is SUITE_COUNT of these. */
struct suite {
    size_t count;
    double min_effect;
    double speedups[MAX_CASES], p[MAX_CASES];
    double adjusted[MAX_CASES]; /* the right answer, which is filled in after the run */
};

/* The output has one for each. */
struct answer {
    double adjusted[MAX_CASES];
    unsigned verdicts[MAX_CASES];
    double overall;
    size_t changed_input[FUNCTION_COUNT];
};

static_assert(MAX_CASES >= 40, "every suite must fit");
