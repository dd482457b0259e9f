/* Holm's correction for making many comparisons at once. If only adjusted values under 0.05 count,
 * the chance of even one false finding among them all is at most 5%. */
#ifndef HARNESS_STATISTICS_HOLM_H
#define HARNESS_STATISTICS_HOLM_H

#include <stdbool.h>
#include <stddef.h>

/* adjusted[i] belongs to p_values[i]; the two may be one array. False if memory runs out. */
bool bl_holm(const double *p_values, size_t count, double *adjusted);

#endif
