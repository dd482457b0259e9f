/* Comparing a student's numbers with the right ones, and showing them in a message. */
#ifndef GRADER_CHECKS_NUMBERS_H
#define GRADER_CHECKS_NUMBERS_H

#include "grader/base/units.h"

/* True if value is within that share of truth. Never for a NAN. */
bool numbers_within(double value, double truth, double share);

/* Equal but for the order of the arithmetic. A NAN agrees only with a NAN. */
bool numbers_agree(double value, double truth);

/* How far apart two whole numbers are. */
uint64_t numbers_distance(uint64_t a, uint64_t b);

/* The middle value as they lie, or the mean of the two there. count is at least 1. */
double numbers_middle(const double *values, size_t count);

/* For lists in tables, which end at a 0. Returns how many values came before it. */
size_t numbers_copy_until_zero(double *copy, const double *values);

/* The nearest rank, which counts from 1. */
uint64_t numbers_rank(uint64_t count, unsigned percent);

/* Sorts as the commonest wrong comparator does, so that a check can reproduce its answers. */
void numbers_sort_by_difference(double *values, size_t count);

#define COMPARATOR_EXPLANATION                                                                     \
    "That is what comes of sorting by a difference turned into an int, which is 0 for close "      \
    "values and overflows for distant ones. Compare the doubles with < and >."

struct phrase numbers_show(double value);                            /* "2.1", "NAN" */
struct long_phrase numbers_list(const double *values, size_t count); /* "{2, 1}", or a summary */
#define AS_NUMBER(value) numbers_show(value).text
#define AS_LIST(values, count) numbers_list(values, count).text

#endif
