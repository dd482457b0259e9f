/* Finds what a figure is of its intervals, by choosing their durations.
 *
 * The run with even gaps gives the figure's scale. Three more give the intervals durations that
 * are rising, falling, and rising with the second half rotated by one place. Every
 * statistic, with any number of early intervals left out, predicts the figure in each run. It is
 * named only if it alone is right in all three. */
#include "grader/commands/analyst/audit/audit.h"

enum order {
    RISING,
    FALLING,
    ROTATED,
    ORDERS
};

struct search {
    struct figure *figure;
    size_t count, match_count;
    size_t *ends;                             /* of the intervals whose durations are chosen */
    double seen_ns[ORDERS], error_ns[ORDERS]; /* the figure as a duration, and its rounding */
    struct statistic found;
};

/* From the even gap to 4 times that. The curve differs in one run, so that the mean is not at one
 * rank in all. Whole milliseconds pass through a program's own rounding. */
static double duration_ns(size_t rank, size_t count, enum order order)
{
    double share = ((double)rank + 0.5) / (double)count, unit_ns = count <= 400 ? 1e6 : 1e3;
    double multiple = 1 + share + 2 * pow(share, order == ROTATED ? 1.5 : 5);
    return floor(EVEN_GAP_NS * multiple / unit_ns) * unit_ns;
}

static double chosen_ns(const struct search *search, size_t position, enum order order)
{
    size_t count = search->count;
    if (count == 1) /* a duration that its neighbours do not have */
        return duration_ns((search->ends[0] * 7 + order * 5) % 13, 13, order);
    if (order == ROTATED && position >= count / 2)
        return duration_ns(position + 1 < count ? position + 1 : count / 2, count, order);
    return duration_ns(order == FALLING ? count - 1 - position : position, count, order);
}

static void consider(struct search *search, struct statistic statistic, const double ns[ORDERS])
{
    for (enum order order = 0; order < ORDERS; order++)
        if (fabs(ns[order] - search->seen_ns[order]) > search->error_ns[order])
            return;
    search->found = statistic;
    search->match_count++;
}

static void consider_singles_and_means(const struct reading *readings, struct search *search)
{
    double sums[ORDERS] = {0}, single[ORDERS], mean[ORDERS];
    for (size_t first = search->count; first-- > 0;) {
        size_t counted = search->count - first;
        for (enum order order = 0; order < ORDERS; order++) {
            single[order] = (double)readings[search->ends[first]].chosen_ns[order];
            sums[order] += single[order];
            mean[order] = sums[order] / (double)counted;
        }
        consider(search, (struct statistic){"one", 1, .left_out = first}, single);
        if (first <= search->count / 2 && counted > 1)
            consider(search, (struct statistic){"mean", counted, .left_out = first}, mean);
    }
}

static const char *name_of_rank(double rank, size_t count)
{
    if (rank == 1 || rank == (double)count)
        return rank == 1 ? "minimum" : "maximum";
    return fabs(rank - (double)(count + 1) / 2) <= (count % 2 == 0 ? 0.5 : 0) ? "median" : "rank";
}

/* What is left out is the shortest in the rising runs, and the longest in the falling one. */
static void consider_ranks(struct search *search, size_t low, size_t high)
{
    size_t count = search->count;
    double rank = (double)(low + high) / 2 + 1, ns[ORDERS];
    for (size_t first = 0; first <= count / 2 && first + high < count; first++) {
        size_t counted = count - first;
        for (enum order order = 0; order < ORDERS; order++) {
            size_t below = order == FALLING ? 0 : first;
            ns[order] =
                (duration_ns(below + low, count, order) + duration_ns(below + high, count, order)) /
                2;
        }
        if (fabs(ns[FALLING] - search->seen_ns[FALLING]) > search->error_ns[FALLING])
            return;
        if (counted > 2 || (counted == 2 && low == high)) /* the rest are a single or a mean */
            consider(search,
                     (struct statistic){name_of_rank(rank, counted), counted, first, .rank = rank},
                     ns);
    }
}

static void identify(const struct audit *audit, struct search *search)
{
    const struct value *values = search->figure->trace->values;
    double even = values[EVEN].amount;
    bool is_rate = values[NEAR].amount < even;
    /* %g drops the zeros at the end of a round number. */
    double even_digit = fmin(values[EVEN].last_digit, values[NEAR].last_digit);
    for (enum order order = 0; order < ORDERS; order++) {
        struct value value = values[NEAR + order];
        double rounding = even_digit / even + value.last_digit / value.amount + 1e-6;
        if (!(rounding > 0 && rounding < 0.05))
            return;
        search->seen_ns[order] =
            EVEN_GAP_NS * (is_rate ? even / value.amount : value.amount / even);
        search->error_ns[order] = search->seen_ns[order] * rounding;
    }
    consider_singles_and_means(audit->readings, search);
    for (size_t rank = 0; rank < search->count && search->match_count < 2; rank++) {
        consider_ranks(search, rank, rank);
        consider_ranks(search, rank, rank + 1);
    }
    if (search->match_count != 1)
        return;
    struct timing *timing = search->figure->timings;
    struct statistic *statistic = &search->figure->statistic;
    *statistic = search->found;
    statistic->is_rate = is_rate;
    statistic->was_tested = !(timing->kinds & audit->steering);
    if (statistic->was_tested) { /* so only the intervals that count need be judged */
        timing->interval_count = statistic->count;
        memmove(timing->intervals, timing->intervals + statistic->left_out,
                statistic->count * sizeof *timing->intervals);
    }
}

/* Its count is 0 if there is nothing to find, or no way to. A program that adapts to its clock
 * makes fewer intervals when they are long, and what it does with one or two says nothing. */
static struct search begin_search(struct audit *audit, struct figure *figure)
{
    const struct timing *timing = figure->timings;
    bool adapts = timing->kinds & audit->steering;
    size_t start_count = 0;
    for (const struct kind *kind = audit->kinds; kind < audit->kinds + audit->kind_count; kind++)
        if (kind->from_site == timing->from_site && kind->clock == timing->clock)
            start_count += kind->gap_count;
    if (figure->timing_count == 1 && start_count == 1 && !adapts)
        figure->statistic = (struct statistic){.name = "one", .count = 1};
    struct search search = {.figure = figure};
    if (figure->timing_count > 1 || figure->statistic.name ||
        figure->trace->arithmetic != IS_SOUND || clock_step_ns(timing->clock) > 1000)
        return search;
    search.ends = arena_extend(&lasting_arena, NULL, 0, timing->interval_count, sizeof(size_t));
    for (size_t i = 0; i < timing->interval_count; i++) {
        const struct reading *end = &audit->readings[timing->intervals[i].to];
        if (end->is_in_even_run && end->taped.previous == (int32_t)timing->intervals[i].from)
            search.ends[search.count++] = timing->intervals[i].to;
    }
    if (search.count < (adapts ? 3 : timing->interval_count))
        search.count = 0;
    return search;
}

/* A summary comes after the lines for its intervals, so its choice is the one that stays. */
static bool run_in_order(struct audit *audit, struct search *searches, size_t count,
                         enum order order)
{
    runs_plan(audit, EVEN);
    for (struct search *search = searches; search < searches + count; search++)
        for (size_t i = 0; i < search->count; i++) {
            struct reading *end = &audit->readings[search->ends[i]];
            end->planned_ns = end->chosen_ns[order] = (int64_t)chosen_ns(search, i, order);
        }
    return runs_replay(audit, NEAR + order, "choosing each interval's duration") >= PATH_SHORTER &&
           audit->tape->run.reading_count == audit->even_run_length;
}

void statistic_find_all(struct audit *audit)
{
    struct search searches[FIGURE_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < audit->figure_count; i++) {
        searches[count] = begin_search(audit, &audit->figures[i]);
        if (searches[count].count > 0)
            count++;
    }
    for (enum order order = 0; order < ORDERS; order++)
        if (count == 0 || !run_in_order(audit, searches, count, order))
            return;
    for (size_t i = 0; i < count; i++)
        identify(audit, &searches[i]);
}
