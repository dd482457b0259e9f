#include "harness/reporting/rows.h"

#include "harness/findings/gate.h"
#include "harness/reporting/output.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

enum place {
    REGRESSED,
    FAILED,
    OTHER, /* plus the outcome, where lines do not depend on their neighbours */
};

static unsigned place_of(const struct bl_result *result, const struct bl_options *options)
{
    if (bl_is_regression(result))
        return REGRESSED;
    if (!bl_succeeded(result))
        return FAILED;
    return OTHER + (options->two_builds ? result->finding.outcome : 0);
}

static double worst_ratio(const struct bl_result *result)
{
    return result->finding.total_slower ? result->finding.total_ratio : result->comparison->ratio;
}

static int by_place(const void *left, const void *right, void *options)
{
    const struct bl_result *a = *(const struct bl_result *const *)left,
                           *b = *(const struct bl_result *const *)right;
    if (place_of(a, options) != place_of(b, options))
        return place_of(a, options) < place_of(b, options) ? -1 : 1;
    if (bl_is_regression(a) && worst_ratio(a) != worst_ratio(b))
        return worst_ratio(a) < worst_ratio(b) ? -1 : 1;
    return (a > b) - (a < b);
}

const struct bl_result **bl_rows_of(const struct bl_study *study, size_t *count)
{
    struct bl_options options = study->options;
    size_t size = sizeof(const struct bl_result *);
    const struct bl_result **rows = bl_allocate(study->result_count, size);
    *count = 0;
    for (size_t i = 0; i < study->result_count; i++) {
        const struct bl_result *result = &study->results[i];
        if (!options.two_builds)
            rows[(*count)++] = result;
        else if (result != result->baseline)
            rows[(*count)++] =
                bl_succeeded(result) && !bl_succeeded(result->baseline) ? result->baseline : result;
    }
    qsort_r(rows, *count, size, by_place, &options);
    return rows;
}

struct bl_words bl_say_speed(const struct bl_comparison *comparison)
{
    struct bl_words words;
    if (isnan(comparison->interval.low))
        snprintf(words.text, sizeof words.text, "%.16sx the speed (too few rounds)",
                 bl_say_ratio(comparison->ratio).text);
    else
        snprintf(words.text, sizeof words.text, "%.16sx the speed (%.16s to %.16s)",
                 bl_say_ratio(comparison->ratio).text, bl_say_ratio(comparison->interval.low).text,
                 bl_say_ratio(comparison->interval.high).text);
    return words;
}

struct bl_words bl_say_work(const struct bl_result *result, enum bl_work work)
{
    return bl_say_rate(result->work[work] / result->mean_ns * 1e9, bl_work_names[work].unit);
}

struct bl_words bl_say_tally(const struct bl_study *study)
{
    size_t count, outcomes[BL_OUTCOME_COUNT] = {0}, failed = 0;
    const struct bl_result **rows = bl_rows_of(study, &count);
    for (size_t i = 0; i < count; i++) {
        outcomes[rows[i]->finding.outcome] += rows[i]->comparison != NULL;
        failed += !bl_succeeded(rows[i]) && rows[i]->failure.status != BL_NOT_RUN;
    }
    free(rows);
    struct bl_words words;
    snprintf(words.text, sizeof words.text,
             "%zu slower, %zu undecided, %zu faster, %zu the same within %g%%, %zu failed.",
             outcomes[BL_OUTCOME_SLOWER], outcomes[BL_OUTCOME_UNDECIDED],
             outcomes[BL_OUTCOME_FASTER], outcomes[BL_OUTCOME_SAME],
             study->options.min_effect_percent, failed);
    return words;
}

size_t bl_warnings_alike(const struct bl_study *study, size_t first)
{
    const char *kind = study->warning_kinds[first];
    size_t end = first + 1;
    while (kind && end < study->warning_count && study->warning_kinds[end] == kind)
        end++;
    return end - first;
}
