/* From samples to summaries. The process is the unit: samples of one process share
 * its luck, so intervals and tests see one median for each. */
#include "harness/findings/study.h"

#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Even the whole range of 5 values misses the true median more than 5% of the time. */
    FEWEST_FOR_INTERVAL = 6,
    MOST_FOR_BOOTSTRAP = 50,
};

static void summarise_samples(struct bl_result *result)
{
    size_t total = 0;
    for (size_t i = 0; i < result->round_count; i++)
        total += result->rounds[i].process.sample_count;
    BL_TEMPORARY double *pooled = bl_allocate(total, sizeof *pooled);
    double *own = pooled;
    for (struct bl_round *round = result->rounds; round < result->rounds + result->round_count;
         round++) {
        size_t samples = round->process.sample_count;
        for (size_t sample = 0; sample < samples; sample++)
            own[sample] = bl_per_call_ns(&round->process, sample);
        round->median_ns = bl_median(own, samples);
        round->p95_ns = bl_percentile(own, samples, 95);
        own += samples;
    }
    result->p95_ns = bl_percentile(pooled, total, 95);
    result->spread = bl_spread_of(pooled, total);
}

static struct bl_interval interval_of_median(double *values, size_t count, uint64_t seed)
{
    if (count < FEWEST_FOR_INTERVAL)
        return (struct bl_interval){NAN, NAN};
    if (count <= MOST_FOR_BOOTSTRAP)
        return bl_bootstrap_median(values, count, BL_RESAMPLES, &(struct bl_random){seed});
    /* With many values, resampling is slow and comes to these two ranks anyway. */
    bl_sort(values, count);
    size_t outside = (size_t)(((double)count - 1.96 * sqrt((double)count)) / 2);
    return (struct bl_interval){values[outside], values[count - 1 - outside]};
}

static void summarise(struct bl_result *result, uint64_t seed)
{
    summarise_samples(result);
    double rounds = (double)result->round_count;
    BL_TEMPORARY double *medians = bl_allocate(result->round_count, sizeof *medians);
    BL_TEMPORARY double *colds = bl_allocate(result->round_count, sizeof *colds);
    for (size_t i = 0; i < result->round_count; i++) {
        const struct bl_process *process = &result->rounds[i].process;
        medians[i] = result->rounds[i].median_ns;
        colds[i] = (double)process->cold_ns;
        result->mean_ns += process->mean_ns / rounds;
        result->cpu_ns += process->cpu_ns / rounds;
        result->waiting_share += process->waiting_share / rounds;
        for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
            result->work[work] += (double)process->work[work];
    }
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        result->work[work] /= rounds;
    result->median_ns = bl_median(medians, result->round_count);
    result->cold_ns = bl_median(colds, result->round_count);
    result->interval = interval_of_median(medians, result->round_count, seed);
}

/* Takes over the list, which may be NULL. */
static char *with_item(char *list, struct bl_words item)
{
    char *longer = list ? bl_format("%s  %s", list, item.text) : bl_format("%s", item.text);
    free(list);
    return longer;
}

static char *say_counters(const struct bl_result *result, enum bl_unit unit)
{
    char *words = NULL;
    for (enum bl_work work = 0; work < BL_WORK_COUNT && unit == BL_NS; work++)
        if (result->work[work] > 0)
            words = with_item(words, bl_say_rate(result->work[work] / result->mean_ns * 1e9, work));
    const struct bl_process *first = &result->rounds[0].process;
    for (size_t i = 0; i < first->counter_count; i++) {
        const char *name = first->counters[i].name;
        words = with_item(words, bl_say("%s %g", name, bl_counter_median(result, name)));
    }
    return words;
}

static struct bl_series series_of(const struct bl_result *result, enum bl_unit unit)
{
    struct bl_series series = {.name = bl_format("%s", result->benchmark->name),
                               .group = bl_format("%s", result->benchmark->group),
                               .unit = unit,
                               .layout = result->layout,
                               .p95_ns = result->p95_ns,
                               .mean_ns = result->mean_ns,
                               .measured = result};
    memcpy(series.work, result->work, sizeof series.work);
    /* The rounds that a failing case survived would flatter it. */
    if (bl_succeeded(result))
        series.counters = say_counters(result, unit);
    else
        series.problem =
            bl_format("%s: %s", bl_status_id(result->failure.status), result->failure.reason);
    for (size_t i = 0; i < result->round_count; i++) {
        const struct bl_round *round = &result->rounds[i];
        const struct bl_process *process = &round->process;
        uint64_t calls = process->warmup_calls + process->batch * process->sample_count;
        bl_series_add(&series, (struct bl_run){.time_ns = round->median_ns,
                                               .total_ns = process->profile.warm_mean_ns,
                                               .tail_ns = round->p95_ns,
                                               .calls = (double)calls,
                                               .link = round->link});
    }
    bl_series_close(&series);
    return series;
}

void bl_study_analyse(struct bl_study *study)
{
    const struct bl_options *options = &study->options;
    struct bl_report *report = &study->report;
    report->min_effect_percent = options->min_effect_percent;
    report->two_sides = options->two_builds;
    report->unit = options->instructions ? BL_INSTRUCTIONS : BL_NS;
    report->details = report->every_warning = options->details;
    study->series = bl_allocate(study->result_count, sizeof *study->series);
    for (size_t i = 0; i < study->result_count; i++) {
        summarise(&study->results[i], options->seed);
        study->series[i] = series_of(&study->results[i], report->unit);
    }
    bl_add_rivals(report, study->series, study->result_count);
    bl_judge(report);
    for (size_t i = 0; i < report->row_count; i++)
        if (bl_outcome_of(report->rows[i]) != BL_OUTCOME_NONE)
            study->results[report->rows[i]->new - study->series].comparison = report->rows[i];
}

double bl_counter_median(const struct bl_result *result, const char *name)
{
    BL_TEMPORARY double *values = bl_allocate(result->round_count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < result->round_count; i++) {
        const struct bl_process *process = &result->rounds[i].process;
        for (size_t at = 0; at < process->counter_count; at++)
            if (strcmp(process->counters[at].name, name) == 0)
                values[count++] = process->counters[at].value;
    }
    return bl_median(values, count);
}
