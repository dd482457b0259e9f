#include "harness/statistics/holm.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

struct entry {
    double p;
    size_t index;
};

static int by_p(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return (a->p > b->p) - (a->p < b->p);
}

bool bl_holm(const double *p_values, size_t count, double *adjusted)
{
    BL_TEMPORARY struct entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = (struct entry){p_values[i], i};
    qsort(entries, count, sizeof *entries, by_p);
    /* The running maximum keeps a weaker result from overtaking a stronger one. */
    double highest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = fmax(highest, fmin(1, entries[i].p * (double)(count - i)));
        adjusted[entries[i].index] = highest;
    }
    return true;
}
