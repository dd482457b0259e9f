#include "grader/checks/summary_mistakes.h"

#include "harness/statistics/summary.h"

#include <math.h>

static double at(const struct summary_set *set, double index)
{
    return index >= 0 && index < (double)set->count ? set->sorted[(size_t)index] : NAN;
}

static size_t rank_of(const struct summary_set *set)
{
    return (set->percent * set->count + 99) / 100;
}

static double middle_of(const double *values, size_t count)
{
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double summary_right_answer(enum summary_kind kind, const struct summary_set *set)
{
    return kind == SUMMARY_MEDIAN ? middle_of(set->sorted, set->count)
                                  : set->sorted[rank_of(set) - 1];
}

static double zero(const struct summary_set *set)
{
    (void)set;
    return 0;
}

static double first(const struct summary_set *set)
{
    return set->values[0];
}

static double mean(const struct summary_set *set)
{
    return bl_mean(set->values, set->count);
}

static double minimum(const struct summary_set *set)
{
    return set->sorted[0];
}

static double maximum(const struct summary_set *set)
{
    return set->sorted[set->count - 1];
}

static double median(const struct summary_set *set)
{
    return middle_of(set->sorted, set->count);
}

static double upper_middle(const struct summary_set *set)
{
    return set->sorted[set->count / 2];
}

static double lower_middle(const struct summary_set *set)
{
    return set->sorted[(set->count - 1) / 2];
}

static double unsorted_middle(const struct summary_set *set)
{
    return middle_of(set->values, set->count);
}

static double unsorted_rank(const struct summary_set *set)
{
    return set->values[rank_of(set) - 1];
}

static double floor_as_index(const struct summary_set *set)
{
    return at(set, floor((double)(set->percent * set->count) / 100));
}

static double floor_in_doubles(const struct summary_set *set)
{
    return at(set, floor(set->percent / 100.0 * (double)set->count));
}

static double floor_as_rank(const struct summary_set *set)
{
    return at(set, floor((double)(set->percent * set->count) / 100) - 1);
}

static double floor_of_gaps(const struct summary_set *set)
{
    return at(set, floor((double)(set->percent * (set->count - 1)) / 100));
}

static double rounded_rank(const struct summary_set *set)
{
    return at(set, round((double)(set->percent * set->count) / 100) - 1);
}

static double rank_as_index(const struct summary_set *set)
{
    return at(set, (double)rank_of(set));
}

static double from_the_top(const struct summary_set *set)
{
    return set->sorted[set->count - rank_of(set)];
}

static double fraction_as_percent(const struct summary_set *set)
{
    return at(set, ceil(set->percent / 1e4 * (double)set->count) - 1);
}

static double rank_in_doubles(const struct summary_set *set)
{
    return at(set, ceil(set->percent / 100.0 * (double)set->count) - 1);
}

static double between(const struct summary_set *set, double index)
{
    index = fmin(fmax(index, 0), (double)set->count - 1);
    double low = at(set, floor(index));
    return low + (at(set, ceil(index)) - low) * (index - floor(index));
}

static double interpolated_in_gaps(const struct summary_set *set)
{
    return between(set, set->percent / 100.0 * (double)(set->count - 1));
}

static double interpolated_in_ranks(const struct summary_set *set)
{
    return between(set, set->percent / 100.0 * (double)(set->count + 1) - 1);
}

static const struct summary_mistake median_mistakes[] = {
    {"zero", .answer = zero, .explanation = "It is always 0."},
    {"mean", .answer = mean,
     .explanation = "This is the mean, not the median. One slow sample drags a mean with it."},
    {"minimum", .answer = minimum,
     .explanation = "This is the minimum, not the median: the luckiest run, not a usual one."},
    {"maximum", .answer = maximum, .explanation = "This is the maximum, not the median."},
    {"upper_middle", .answer = upper_middle,
     .explanation =
         "This is the upper of the two middle values. For an even count, take the mean of both."},
    {"lower_middle", .answer = lower_middle,
     .explanation =
         "This is the lower of the two middle values. For an even count, take the mean of both."},
    {"unsorted", .answer = unsorted_middle,
     .explanation = "This is the middle of the array as it came. Sort a copy first.",
     .is_subtle = true},
    {"first_value", .answer = first,
     .explanation = "This is the first value, and one value is no summary."},
    {0},
};

#define INTERPOLATED                                                                               \
    "This is interpolated between two values, so it is a time that never happened. Nearest rank "  \
    "picks one of the values."
#define FLOOR_AS_INDEX                                                                             \
    "The share of n was rounded down and used as an index, which is one too far whenever it is a " \
    "whole number. Round up to get the rank, then subtract 1."
#define ROUNDED_DOWN                                                                               \
    "The rank was rounded down, so too few values lie at or below this one. Round it up."

static const struct summary_mistake percentile_mistakes[] = {
    {"zero", .answer = zero,
     .explanation = "It is always 0, which hides the slow tail altogether."},
    {"maximum", .answer = maximum,
     .explanation =
         "This is the maximum, not the p95. It rests on one sample, and grows as you take more."},
    {"minimum", .answer = minimum, .explanation = "This is the minimum, not the slow tail."},
    {"fraction", .answer = fraction_as_percent,
     .explanation =
         "This is from the fastest 1%: 0.95 was taken for 95, and then divided by 100 again.",
     .is_subtle = true},
    {"median", .answer = median,
     .explanation = "This is the median, which says nothing of the slow tail."},
    {"mean", .answer = mean,
     .explanation = "This is the mean, which says little of the slow tail."},
    {"unsorted", .answer = unsorted_rank,
     .explanation = "The rank is right, but the values were not sorted first.", .is_subtle = true},
    {"rounding_error", .answer = rank_in_doubles,
     .explanation =
         "The rank was worked out in doubles, where a whole number can come out a hair too big and "
         "then round up. Use whole-number arithmetic.",
     .is_subtle = true},
    {"floor_index", .answer = floor_as_index, .explanation = FLOOR_AS_INDEX, .is_subtle = true},
    {"floor_index", .answer = floor_in_doubles, .explanation = FLOOR_AS_INDEX, .is_subtle = true},
    {"floor_rank", .answer = floor_as_rank, .explanation = ROUNDED_DOWN, .is_subtle = true},
    {"floor_rank", .answer = floor_of_gaps, .explanation = ROUNDED_DOWN, .is_subtle = true},
    {"rounded_rank", .answer = rounded_rank,
     .explanation = "The rank was rounded to the nearest whole number, which sometimes leaves too "
                    "few values at "
                    "or below this one. Always round up.",
     .is_subtle = true},
    {"rank_as_index", .answer = rank_as_index,
     .explanation = "This is one place too far. Ranks count from 1, and indexes from 0.",
     .is_subtle = true},
    {"wrong_end", .answer = from_the_top,
     .explanation = "This counts from the wrong end. Sort the smallest first.", .is_subtle = true},
    {"interpolated", .answer = interpolated_in_gaps, .explanation = INTERPOLATED},
    {"interpolated", .answer = interpolated_in_ranks, .explanation = INTERPOLATED},
    {"first_value", .answer = first,
     .explanation = "This is the first value, and one value is no summary."},
    {0},
};

const struct summary_mistake *summary_mistakes(enum summary_kind kind)
{
    return kind == SUMMARY_MEDIAN ? median_mistakes : percentile_mistakes;
}
