/* What the driver and the checks of exercise 14 exchange. */

#include "ex14.h"

enum entry {
    ENTRY_SHUFFLE,
    ENTRY_COMPARE,
};

enum {
    /* Every run uses three seeds: one, another, and the first again. */
    SEED_COUNT = 3,
    COMPARISON_COUNT = SEED_COUNT + 1, /* the last has a seed and a count drawn from the source */
    CANDIDATE_LIMIT = 8,

    SIZE_COUNT = 8, /* the last is drawn too */
    FEW_KEYS = 4,
    FEW_SHUFFLES = 120000,
    ORDER_CODES = 256, /* an order of the keys 0 to 3, read as a number in base 4 */
    QUARTERS = 4,
    FULL_SHUFFLES = 64,
};

struct question {
    uint64_t seeds[COMPARISON_COUNT];
    size_t candidate_counts[COMPARISON_COUNT];
    size_t sizes[SIZE_COUNT]; /* of the arrays that are shuffled once */
    uint32_t keys[KEY_COUNT]; /* distinct */
};

struct shuffles {
    uint32_t sized[SIZE_COUNT][KEY_COUNT];
    uint32_t seeded[SEED_COUNT][KEY_COUNT];
    uint32_t orders[ORDER_CODES];
    uint32_t moves[QUARTERS][QUARTERS]; /* keys that went from one quarter to another */
};

/* What a candidate was given. The output is one for each comparison and candidate. */
struct receipt {
    uint64_t calls, n;
    uint32_t keys[KEY_COUNT];
};
