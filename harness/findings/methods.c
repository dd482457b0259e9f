#include "harness/findings/methods.h"

#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/student.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>

/* The margin of a total is never less than this many standard errors. */
static const double total_errors = 3;

void bl_stretch(struct bl_interval *interval, double ratio)
{
    if (ratio < interval->low)
        interval->low = ratio;
    if (ratio > interval->high)
        interval->high = ratio;
}

static void set_total_margin(struct bl_comparison *row, struct bl_unsure log_total, double alpha)
{
    row->total_margin = fmax(total_errors * log_total.error, bl_student_margin(log_total, alpha));
}

static struct bl_interval around(struct bl_unsure log_ratio, double alpha)
{
    double margin = bl_student_margin(log_ratio, alpha);
    return (struct bl_interval){exp(log_ratio.value - margin), exp(log_ratio.value + margin)};
}

/* For the rounds of one link, or of all: the logarithm of each one's ratio, and what it adds to the
 * logarithm of the ratio of the totals beyond its due. Returns how many there are. */
static size_t take_rounds(const struct bl_comparison *row, const size_t *link, double *logs,
                          double *surprises)
{
    size_t count = 0;
    for (size_t round = 0; round < row->new->count; round++) {
        const struct bl_run *old = &row->old->runs[round], *new = &row->new->runs[round];
        if (link && new->link != *link)
            continue;
        logs[count] = log(old->time_ns) - log(new->time_ns);
        surprises[count++] =
            old->total_ns / row->old->total_ns - new->total_ns / row->new->total_ns;
    }
    return count;
}

/* The rounds of one link share the luck of its addresses, so they count once: each link gives one
 * ratio, and Student's test is on those. The test on the rounds has been made, and must agree. */
static void test_links(struct bl_comparison *row, double alpha, double *logs, double *surprises)
{
    double link_logs[BL_LINK_LIMIT], link_surprises[BL_LINK_LIMIT];
    size_t links = 0;
    for (size_t link = 0; link < BL_LINK_LIMIT; link++) {
        size_t count = take_rounds(row, &link, logs, surprises);
        if (count == 0)
            continue;
        link_logs[links] = bl_paired_shift(logs, count, alpha).estimate;
        link_surprises[links++] = bl_mean(surprises, count);
    }
    struct bl_unsure shift = bl_unsure_mean(link_logs, links);
    row->ratio = exp(shift.value);
    row->p_value = fmax(row->p_value, bl_student_p(shift));
    bl_stretch(&row->interval, around(shift, alpha).low);
    bl_stretch(&row->interval, around(shift, alpha).high);
    set_total_margin(row, bl_unsure_mean(link_surprises, links), alpha);
}

/* Both sides of a round met the same machine, so the test is Wilcoxon's, on each round's ratio. */
static void test_rounds(struct bl_comparison *row, double alpha)
{
    BL_TEMPORARY double *logs = bl_allocate(row->new->count, sizeof *logs);
    BL_TEMPORARY double *surprises = bl_allocate(row->new->count, sizeof *surprises);
    size_t rounds = take_rounds(row, NULL, logs, surprises);
    struct bl_shift shift = bl_paired_shift(logs, rounds, alpha);
    row->ratio = exp(shift.estimate);
    row->p_value = bl_signed_rank_p(logs, rounds);
    row->interval = (struct bl_interval){exp(shift.interval.low), exp(shift.interval.high)};
    set_total_margin(row, bl_unsure_mean(surprises, rounds), alpha);
    if (row->new->has_links)
        test_links(row, alpha, logs, surprises);
}

/* The logarithm of a series' total. If its error is small, that is the total's as a share of it. */
static struct bl_unsure log_total(const struct bl_series *series)
{
    BL_TEMPORARY double *shares = bl_allocate(series->count, sizeof *shares);
    for (size_t i = 0; i < series->count; i++)
        shares[i] = series->runs[i].total_ns / series->total_ns;
    struct bl_unsure total = bl_unsure_mean(shares, series->count);
    total.value = log(series->total_ns);
    return total;
}

/* For separate runs, the ratio is of the medians, and the test is Mann and Whitney's. */
static void test_ranks(struct bl_comparison *row, double alpha)
{
    const struct bl_series *old = row->old, *new = row->new;
    row->ratio = old->median_ns / new->median_ns;
    row->interval =
        bl_mann_whitney_ratios(old->sorted_ns, old->count, new->sorted_ns, new->count, alpha);
    set_total_margin(row, bl_unsure_difference(log_total(old), log_total(new)), alpha);
    if (row->p_value > 0)
        return; /* it does not depend on alpha, and an exact p is costly */
    struct bl_u_test test = bl_mann_whitney(old->sorted_ns, old->count, new->sorted_ns, new->count);
    row->p_value = test.p;
    row->pairs_won = test.u / ((double)old->count * (double)new->count);
}

/* The ratio is of the totals, and the test is Welch's. However alike the values are, so few of them
 * cannot say more than a permutation could. */
static void test_means(struct bl_comparison *row, double alpha)
{
    const struct bl_series *old = row->old, *new = row->new;
    struct bl_unsure log_ratio = bl_unsure_difference(log_total(old), log_total(new));
    double least_p = isinf(log_ratio.error) ? 1 : bl_mann_whitney_least_p(old->count, new->count);
    row->ratio = row->total_ratio;
    row->p_value = fmax(least_p, bl_student_p(log_ratio));
    row->interval = least_p < alpha ? around(log_ratio, alpha) : (struct bl_interval){NAN, NAN};
    set_total_margin(row, log_ratio, alpha);
}

/* Counts of instructions have no noise to speak of, so the interval is every ratio that was seen.
 * They do vary with the input, which the two sides of a round share. */
static void test_counts(struct bl_comparison *row)
{
    const struct bl_series *old = row->old, *new = row->new;
    if (row->paired) {
        BL_TEMPORARY double *ratios = bl_allocate(new->count, sizeof *ratios);
        for (size_t round = 0; round < new->count; round++)
            ratios[round] = old->runs[round].time_ns / new->runs[round].time_ns;
        bl_sort(ratios, new->count);
        row->ratio = bl_median(ratios, new->count);
        row->interval = (struct bl_interval){ratios[0], ratios[new->count - 1]};
    } else {
        row->ratio = old->median_ns / new->median_ns;
        row->interval = (struct bl_interval){old->sorted_ns[0] / new->sorted_ns[new->count - 1],
                                             old->sorted_ns[old->count - 1] / new->sorted_ns[0]};
    }
    row->p_value = row->interval.low > 1 || row->interval.high < 1 ? 0 : 1;
    row->total_margin = INFINITY;
}

void bl_test(struct bl_comparison *row, enum bl_statistic statistic, double alpha)
{
    row->total_ratio = row->old->total_ns / row->new->total_ns;
    if (row->new->unit == BL_INSTRUCTIONS)
        test_counts(row);
    else if (statistic == BL_BY_MEAN && !(row->paired && row->new->has_links))
        test_means(row, alpha);
    else if (row->paired)
        test_rounds(row, alpha);
    else
        test_ranks(row, alpha);
}

double bl_tail_ratio(const struct bl_comparison *row)
{
    const struct bl_series *old = row->old, *new = row->new;
    if (!row->paired)
        return old->p95_ns > 0 && new->p95_ns > 0 ? old->p95_ns / new->p95_ns : 1;
    BL_TEMPORARY double *logs = bl_allocate(new->count, sizeof *logs);
    for (size_t round = 0; round < new->count; round++)
        logs[round] = log(old->runs[round].tail_ns) - log(new->runs[round].tail_ns);
    struct bl_shift shift = bl_paired_shift(logs, new->count, BL_ALPHA);
    return shift.interval.low > 0 || shift.interval.high < 0 ? exp(shift.estimate) : 1;
}

size_t bl_runs_needed(bool paired, double alpha)
{
    size_t runs = 1;
    while ((paired ? bl_signed_rank_least_p(runs) : bl_mann_whitney_least_p(runs, runs)) >= alpha)
        runs++;
    return runs;
}
