#include "ex15.h"
double median(const double *xs, size_t n) { return n ? xs[0] : 0; }
