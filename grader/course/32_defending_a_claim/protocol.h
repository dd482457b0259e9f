/* What the checks and the driver of exercise 32 say to each other. */

#include "ex32.h"

enum {
    FIXED_STUDIES = 20,
    STUDY_COUNT = FIXED_STUDIES + 24,
};

/* The input is STUDY_COUNT of these, and the output a struct claim for each. */
struct study {
    struct plan plan;
    struct reading readings[2][MAX_ROUNDS]; /* old, new */
};

static_assert(MAX_ROUNDS >= 25, "the longest study must fit");
