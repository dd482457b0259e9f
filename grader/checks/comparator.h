/* Sorting as the commonest wrong comparator does, so that a check can reproduce its answers. */
#ifndef GRADER_CHECKS_COMPARATOR_H
#define GRADER_CHECKS_COMPARATOR_H

#include <stddef.h>

#define COMPARATOR_EXPLANATION                                                                     \
    "That is what comes of sorting by a difference turned into an int, which is 0 for close "      \
    "values and overflows for distant ones. Compare the doubles with < and >."

void comparator_sort_by_difference(double *values, size_t count);

#endif
