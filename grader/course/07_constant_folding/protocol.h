/* What the checks and the driver of exercise 7 say to each other. */

#include "ex07.h"

/* The input is the cost of a call and the output is its measured time, as a uint64_t for each
 * round.
 */
enum {
    ROUND_COUNT = 2, /* the last is drawn from the source */
    /* A call's mark has some of these as its value. */
    KEYS_KNOWN = 1,
    BUCKETS_KNOWN = 2,
    OTHER_VALUES = 4,
};
