/* For the manual's page on the sandbox. */
#include "ex15.h"

double median(const double *xs, size_t n)
{
    return xs[n];
}
