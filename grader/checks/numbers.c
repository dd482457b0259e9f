#include "grader/checks/exercise.h"

#include <limits.h>

enum {
    LISTED_LIMIT = 10,
};

bool numbers_within(double value, double truth, double share)
{
    return fabs(value - truth) <= fabs(truth) * share;
}

bool numbers_agree(double value, double truth)
{
    return isnan(truth) ? isnan(value) : value == truth || numbers_within(value, truth, 1e-11);
}

uint64_t numbers_distance(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

double numbers_middle(const double *values, size_t count)
{
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

size_t numbers_copy_until_zero(double *copy, const double *values)
{
    size_t count = 0;
    for (; values[count] != 0; count++)
        copy[count] = values[count];
    return count;
}

uint64_t numbers_rank(uint64_t count, unsigned percent)
{
    return (count * percent + 99) / 100;
}

/* A difference that no int holds is undefined in C. x86-64 makes it INT_MIN. */
static int by_difference(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return fabs(difference) <= INT_MAX ? (int)difference : INT_MIN;
}

void numbers_sort_by_difference(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_difference);
}

struct phrase numbers_show(double value)
{
    struct phrase phrase = {"NAN"};
    if (!isnan(value))
        snprintf(phrase.text, sizeof phrase.text, "%.12g", value);
    return phrase;
}

static bool counts_from_one(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != (double)(i + 1))
            return false;
    return true;
}

struct long_phrase numbers_list(const double *values, size_t count)
{
    bool is_long = count > LISTED_LIMIT;
    if (is_long && counts_from_one(values, count))
        return finding_phrase("{1, 2, ..., %zu}", count);
    struct long_phrase list = {""};
    for (size_t i = 0; i < (is_long ? 3 : count); i++)
        list = finding_phrase("%s%s%s", list.text, i ? ", " : "", AS_NUMBER(values[i]));
    if (is_long)
        return finding_phrase("the %s values {%s, ...}", AS_COUNT(count), list.text);
    return finding_phrase("{%s}", list.text);
}
