#include "harness/findings/methods.h"

#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/student.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

static const struct bl_interval no_interval = {NAN, NAN};

/* A total must be at least this many standard errors from where the medians put it. */
static const double total_errors = 3;

static struct bl_interval around(double ratio, double log_margin)
{
    return (struct bl_interval){ratio / exp(log_margin), ratio * exp(log_margin)};
}

/* Rounds. Both sides of a round met the same machine, so the test is Wilcoxon's, on the logarithm
 * of each round's ratio. */

static double log_ratio(const struct bl_comparison *row, size_t round)
{
    return log(row->old->runs[round].time_ns) - log(row->new->runs[round].time_ns);
}

static double log_tail_ratio(const struct bl_comparison *row, size_t round)
{
    return log(row->old->runs[round].tail_ns) - log(row->new->runs[round].tail_ns);
}

typedef double round_figure(const struct bl_comparison *row, size_t round);

static double *each_round(const struct bl_comparison *row, round_figure *figure)
{
    double *values = bl_allocate(row->new->count, sizeof *values);
    for (size_t round = 0; round < row->new->count; round++)
        values[round] = figure(row, round);
    return values;
}

static struct bl_shift shift_of(const struct bl_comparison *row, round_figure *figure, double alpha)
{
    double *logs = each_round(row, figure);
    struct bl_shift shift = bl_paired_shift(logs, row->new->count, alpha);
    free(logs);
    return shift;
}

static void test_rounds(struct bl_comparison *row)
{
    double *logs = each_round(row, log_ratio);
    row->ratio = exp(bl_paired_shift(logs, row->new->count, BL_ALPHA).estimate);
    row->p_value = bl_signed_rank_p(logs, row->new->count);
    free(logs);
}

static struct bl_interval interval_of_rounds(const struct bl_comparison *row, double alpha)
{
    struct bl_interval shifts = shift_of(row, log_ratio, alpha).interval;
    return (struct bl_interval){exp(shifts.low), exp(shifts.high)};
}

/* Links. The rounds of one link share the luck of its addresses, so they count once: each link
 * gives one ratio, and Student's test is on those. The test on the rounds must agree with it. */

static bool has_links(const struct bl_comparison *row)
{
    for (size_t round = 0; row->paired && round < row->new->count; round++)
        if (row->new->runs[round].link != row->new->runs[0].link)
            return true;
    return false;
}

static double shift_in_link(const double *values, size_t count)
{
    return bl_paired_shift(values, count, BL_ALPHA).estimate;
}

/* The mean of a figure over the links, each of which is summed up by its centre. */
static struct bl_unsure over_links(const struct bl_comparison *row, round_figure *figure,
                                   double (*centre)(const double *values, size_t count))
{
    size_t rounds = row->new->count, links = 0;
    double *centres = bl_allocate(rounds, sizeof *centres);
    double *values = bl_allocate(rounds, sizeof *values);
    for (size_t link = 0, seen = 0; seen < rounds; link++) {
        size_t count = 0;
        for (size_t round = 0; round < rounds; round++)
            if (row->new->runs[round].link == link)
                values[count++] = figure(row, round);
        if (count > 0)
            centres[links++] = centre(values, count);
        seen += count;
    }
    struct bl_unsure mean = bl_unsure_mean(centres, links);
    free(values);
    free(centres);
    return mean;
}

static void test_links(struct bl_comparison *row)
{
    struct bl_unsure shift = over_links(row, log_ratio, shift_in_link);
    test_rounds(row);
    row->ratio = exp(shift.value);
    row->p_value = fmax(row->p_value, bl_student_p(shift));
}

static struct bl_interval interval_of_links(const struct bl_comparison *row, double alpha)
{
    double margin = bl_student_margin(over_links(row, log_ratio, shift_in_link), alpha);
    struct bl_interval links = around(row->ratio, margin), rounds = interval_of_rounds(row, alpha);
    if (isnan(rounds.low))
        return no_interval;
    return (struct bl_interval){fmin(links.low, rounds.low), fmax(links.high, rounds.high)};
}

/* Separate runs. The ratio is of the medians, and the test is Mann and Whitney's. */

static void test_ranks(struct bl_comparison *row)
{
    const struct bl_series *old = row->old, *new = row->new;
    struct bl_u_test test = bl_mann_whitney(old->sorted_ns, old->count, new->sorted_ns, new->count);
    row->ratio = old->median_ns / new->median_ns;
    row->p_value = test.p;
    row->pairs_won = test.u / ((double)old->count * (double)new->count);
}

static struct bl_interval interval_of_ranks(const struct bl_comparison *row, double alpha)
{
    return bl_mann_whitney_ratios(row->old->sorted_ns, row->old->count, row->new->sorted_ns,
                                  row->new->count, alpha);
}

/* Means. The ratio is of the totals, and the test is Welch's, on its logarithm. For small errors,
 * the error of a mean's logarithm is that of the mean as a share of itself. */

static struct bl_unsure relative_total(const struct bl_series *series)
{
    double *shares = bl_allocate(series->count, sizeof *shares);
    for (size_t i = 0; i < series->count; i++)
        shares[i] = series->runs[i].total_ns / series->total_ns;
    struct bl_unsure mean = bl_unsure_mean(shares, series->count);
    free(shares);
    return mean;
}

static struct bl_unsure log_total_ratio(const struct bl_comparison *row)
{
    struct bl_unsure gap = bl_unsure_difference(relative_total(row->old), relative_total(row->new));
    gap.value = log(row->total_ratio);
    return gap;
}

/* However alike the values are, so few of them cannot say more than a permutation could. */
static double least_p_of_means(const struct bl_comparison *row)
{
    size_t old_count = row->old->count, new_count = row->new->count;
    return old_count < 2 || new_count < 2 ? 1 : bl_mann_whitney_least_p(old_count, new_count);
}

static void test_means(struct bl_comparison *row)
{
    row->ratio = row->total_ratio;
    row->p_value = fmax(least_p_of_means(row), bl_student_p(log_total_ratio(row)));
}

static struct bl_interval interval_of_means(const struct bl_comparison *row, double alpha)
{
    if (least_p_of_means(row) >= alpha)
        return no_interval;
    return around(row->ratio, bl_student_margin(log_total_ratio(row), alpha));
}

/* Counts of instructions. They have no noise to speak of, so the interval is every ratio seen. */

static struct bl_interval interval_of_counts(const struct bl_comparison *row, double alpha)
{
    (void)alpha;
    const struct bl_series *old = row->old, *new = row->new;
    return (struct bl_interval){old->sorted_ns[0] / new->sorted_ns[new->count - 1],
                                old->sorted_ns[old->count - 1] / new->sorted_ns[0]};
}

static void test_counts(struct bl_comparison *row)
{
    struct bl_interval seen = interval_of_counts(row, BL_ALPHA);
    row->ratio = row->old->median_ns / row->new->median_ns;
    row->p_value = seen.low > 1 || seen.high < 1 ? 0 : 1;
}

const struct bl_method *bl_method_for(const struct bl_comparison *row, enum bl_statistic statistic)
{
    static const struct bl_method rounds = {test_rounds, interval_of_rounds};
    static const struct bl_method links = {test_links, interval_of_links};
    static const struct bl_method ranks = {test_ranks, interval_of_ranks};
    static const struct bl_method means = {test_means, interval_of_means};
    static const struct bl_method counts = {test_counts, interval_of_counts};
    if (row->new->unit == BL_INSTRUCTIONS)
        return &counts;
    if (has_links(row))
        return &links;
    if (statistic == BL_BY_MEAN)
        return &means;
    return row->paired ? &rounds : &ranks;
}

/* What a round adds to the logarithm of the ratio of the totals, beyond its due. */
static double total_surprise(const struct bl_comparison *row, size_t round)
{
    return row->old->runs[round].total_ns / row->old->total_ns -
           row->new->runs[round].total_ns / row->new->total_ns;
}

static struct bl_unsure total_error(const struct bl_comparison *row)
{
    if (!row->paired)
        return log_total_ratio(row);
    if (has_links(row))
        return over_links(row, total_surprise, bl_mean);
    double *surprises = each_round(row, total_surprise);
    struct bl_unsure mean = bl_unsure_mean(surprises, row->new->count);
    free(surprises);
    return mean;
}

double bl_total_margin(const struct bl_comparison *row, double alpha)
{
    struct bl_unsure total = total_error(row);
    return fmax(total_errors * total.error, bl_student_margin(total, alpha));
}

double bl_tail_ratio(const struct bl_comparison *row)
{
    if (!row->paired)
        return row->old->p95_ns > 0 && row->new->p95_ns > 0 ? row->old->p95_ns / row->new->p95_ns
                                                            : 1;
    struct bl_shift shift = shift_of(row, log_tail_ratio, BL_ALPHA);
    return shift.interval.low > 0 || shift.interval.high < 0 ? exp(shift.estimate) : 1;
}

size_t bl_runs_needed(bool paired, double alpha)
{
    size_t runs = 1;
    while ((paired ? bl_signed_rank_least_p(runs) : bl_mann_whitney_least_p(runs, runs)) >= alpha)
        runs++;
    return runs;
}
