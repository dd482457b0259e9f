/* What the checks and the driver of exercise 17 say to each other. */

#include "ex17.h"

enum {
    ORDINARY_SETS = 6,
    FIXED_SETS = 20,
    SET_COUNT = FIXED_SETS + 24,
    DRAWN_SIZE_LIMIT = 200,
};

/* The input is SET_COUNT of these. */
struct question {
    size_t count;
    double values[MAX_VALUES];
};

struct answer {
    double median, p95, iqr;
    uint64_t outliers, noisy, changed_input;
    unsigned char flagged[MAX_VALUES];
};

static_assert((int)MAX_VALUES >= (int)DRAWN_SIZE_LIMIT, "every set must fit");
static_assert(NOISY_IQR_PERCENT == 10 && NOISY_OUTLIER_PERCENT == 10,
              "the fixed sets lie on and around these limits");
