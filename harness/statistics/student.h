/* Student's test, for a figure whose error was itself estimated from a few values. */
#ifndef HARNESS_STATISTICS_STUDENT_H
#define HARNESS_STATISTICS_STUDENT_H

#include <stddef.h>

struct bl_unsure {
    double value;
    double error;   /* the standard error; INFINITY if it rests on one value */
    double freedom; /* the degrees of freedom behind that error */
};

struct bl_unsure bl_unsure_mean(const double *values, size_t count);

/* a - b for two independent figures, with Welch's degrees of freedom. */
struct bl_unsure bl_unsure_difference(struct bl_unsure a, struct bl_unsure b);

/* Two-sided, against a true value of 0. */
double bl_student_p(struct bl_unsure figure);

/* How far from its value the test starts to reject at alpha. */
double bl_student_margin(struct bl_unsure figure, double alpha);

#endif
