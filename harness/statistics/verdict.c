#include "harness/statistics/verdict.h"

#include "harness/statistics/holm.h"
#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct bl_comparison bl_compare_paired(const double *old, const double *new, size_t rounds)
{
    double *logs = bl_allocate(rounds, sizeof *logs);
    for (size_t i = 0; i < rounds; i++)
        logs[i] = log(old[i]) - log(new[i]);
    struct bl_shift shift = bl_paired_shift(logs, rounds);
    struct bl_comparison comparison = {
        .ratio = exp(shift.estimate),
        .interval = {exp(shift.interval.low), exp(shift.interval.high)},
        .p_value = bl_signed_rank_p(logs, rounds),
        .least_p = bl_signed_rank_least_p(rounds),
    };
    free(logs);
    return comparison;
}

struct bl_comparison bl_compare_unpaired(const double *old, size_t old_count, const double *new,
                                         size_t new_count)
{
    struct bl_random random = {1};
    /* Resampling one value would claim that it is known exactly. */
    size_t resamples = old_count > 1 && new_count > 1 ? BL_RESAMPLES : 0;
    return (struct bl_comparison){
        .ratio = bl_median(old, old_count) / bl_median(new, new_count),
        .interval = bl_bootstrap_ratio(old, old_count, new, new_count, resamples, &random),
        .p_value = bl_mann_whitney(old, old_count, new, new_count).p,
        .least_p = bl_mann_whitney_least_p(old_count, new_count),
    };
}

enum bl_verdict bl_direction(double ratio, double min_effect_percent)
{
    /* The allowance keeps rounding from deciding a change of exactly the minimum. */
    double needed = (1 + min_effect_percent / 100) * (1 - 1e-12);
    if (ratio > 1 && ratio >= needed)
        return BL_FASTER;
    return ratio < 1 && 1 / ratio >= needed ? BL_SLOWER : BL_NOT_SHOWN;
}

void bl_decide(struct bl_comparison *family, size_t count, double min_effect_percent)
{
    double *p = bl_allocate(count, sizeof *p), *least = bl_allocate(count, sizeof *least);
    for (size_t i = 0; i < count; i++) {
        p[i] = family[i].p_value;
        least[i] = family[i].least_p;
    }
    if (!bl_holm(p, count, p) || !bl_holm(least, count, least))
        abort();
    for (size_t i = 0; i < count; i++) {
        bool significant = p[i] < BL_ALPHA;
        family[i].p_adjusted = p[i];
        family[i].verdict =
            significant ? bl_direction(family[i].ratio, min_effect_percent) : BL_NOT_SHOWN;
        family[i].too_few = !significant && least[i] >= BL_ALPHA;
    }
    free(p);
    free(least);
}

const char *bl_verdict_id(enum bl_verdict verdict)
{
    static const char *const ids[] = {
        [BL_NOT_SHOWN] = "not_shown", [BL_FASTER] = "faster", [BL_SLOWER] = "slower"};
    return ids[verdict];
}

bool bl_parse_percent(const char *string, double *percent)
{
    char *end;
    /* The program may have chosen a locale whose decimal mark is a comma. */
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    *percent = strtod_l(string, &end, plain);
    freelocale(plain);
    return end > string && end == string + strspn(string, "0123456789.") && isfinite(*percent) &&
           (!*end || strcmp(end, "%") == 0);
}
