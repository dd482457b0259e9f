#include "grader/checks/comparator.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* A difference that no int holds is undefined in C. x86-64 makes it INT_MIN. */
static int by_difference(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return fabs(difference) <= INT_MAX ? (int)difference : INT_MIN;
}

void comparator_sort_by_difference(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_difference);
}
