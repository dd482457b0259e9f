/* Every reason that the harness knows to doubt its own figures. */
#include "harness/findings/study.h"

#include "harness/findings/finding.h"
#include "harness/support.h"

#include <inttypes.h>
#include <stdlib.h>

/* A doubt about one case: a new string, or NULL if it does not apply. */
typedef char *doubt(const struct bl_result *result);

enum {
    ROUNDS_THAT_BEAT_NOISE = 30
};

static const double empty_loop_ns = 1, noisy_share = 0.1, short_timing_ns = 1000;
static const double crowded_share = 0.1;

static char *optimised_away(const struct bl_result *result)
{
    if (result->median_ns >= empty_loop_ns)
        return NULL;
    return bl_format("under 1 ns a call is about what an empty loop takes, so the work may have "
                     "been optimised away. Pass inputs through bl_opaque and results to bl_sink.");
}

static char *never_settled(const struct bl_result *result)
{
    size_t unsettled = 0;
    for (size_t i = 0; i < result->round_count; i++)
        unsettled += !result->rounds[i].process.settled;
    if (unsettled == 0)
        return NULL;
    return bl_format("never settled in %zu of %zu processes. Raise --warmup-cap-ms or --budget-s, "
                     "or look for state that grows from call to call.",
                     unsettled, result->round_count);
}

static char *cut_short(const struct bl_result *result)
{
    for (size_t i = 0; i < result->round_count; i++)
        if (result->rounds[i].process.cut_short)
            return bl_format(
                "a process stopped at %zu samples, to end in time. Raise --timeout-s for more.",
                result->rounds[i].process.sample_count);
    return NULL;
}

static char *noisy(const struct bl_result *result)
{
    double share = result->spread.iqr / result->median_ns;
    if (share <= noisy_share || result->median_ns < empty_loop_ns ||
        result->round_count >= ROUNDS_THAT_BEAT_NOISE)
        return NULL;
    return bl_format("noisy: the IQR is %.0f%% of the median. Small changes will not show.",
                     100 * share);
}

static char *mostly_clock(const struct bl_result *result)
{
    const struct bl_process *process = &result->rounds[0].process;
    double between_readings_ns = result->median_ns * (process->paused ? 1 : (double)process->batch);
    if (between_readings_ns >= short_timing_ns || result->median_ns < empty_loop_ns)
        return NULL;
    return bl_format("the clock is read less than 1 µs apart, so its own cost is a large part of "
                     "the figure. %s",
                     process->paused ? "Do more work between bl_resume and bl_pause."
                                     : "Raise --sample-us.");
}

static char *unchecked(const struct bl_result *result)
{
    if (!result->comparison || result->answered)
        return NULL;
    return bl_format("nothing shows that it computes what %s does. Call bl_answer in both.",
                     bl_candidate_of(result->baseline->benchmark));
}

static char *no_baseline(const struct bl_result *result)
{
    if (bl_succeeded(result->baseline))
        return NULL;
    return bl_format("not compared, because its baseline %s failed.",
                     bl_candidate_of(result->baseline->benchmark));
}

static char *worse_tail(const struct bl_result *result)
{
    if (!result->tail_worse)
        return NULL;
    return bl_format("the median improves but the tail worsens: its p95 is %.2f times that of %s.",
                     result->p95_ns / result->baseline->p95_ns,
                     bl_candidate_of(result->baseline->benchmark));
}

static char *total_disagrees(const struct bl_result *result)
{
    return result->finding.total_disagrees ? bl_format("%s", result->finding.reason) : NULL;
}

static char *crowded(const struct bl_result *result)
{
    if (result->waiting_share <= crowded_share ||
        result->cpu_ns >= result->mean_ns * (1 - crowded_share / 2))
        return NULL;
    return bl_format(
        "another process was using the same CPU: it waited for %.0f%% of the time, so its "
        "times are too long and its ratios may be wrong. Stop the other, or use --pin.",
        100 * result->waiting_share);
}

static char *different_work(const struct bl_result *result)
{
    static const char *const units[BL_WORK_COUNT] = {[BL_BYTES] = "bytes", [BL_ITEMS] = "items"};
    for (size_t i = 0; i < result->round_count && result->comparison; i++) {
        const uint64_t *own = result->rounds[i].process.work,
                       *other = result->baseline->rounds[i].process.work;
        for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
            if (own[work] && other[work] && own[work] != other[work])
                return bl_format("it did a different amount of work: %" PRIu64
                                 " %s in a call, where %s did %" PRIu64
                                 ". The ratio compares calls, not rates.",
                                 own[work], units[work],
                                 bl_candidate_of(result->baseline->benchmark), other[work]);
    }
    return NULL;
}

/* The gravest come first. */
static const struct {
    doubt *find;
    const char *kind;
} doubts[] = {
    {.find = total_disagrees, .kind = "the total time disagrees with the median"},
    {.find = different_work, .kind = "a different amount of work"},
    {.find = crowded, .kind = "another process on the same CPU"},
    {.find = optimised_away, .kind = "work that may have been optimised away"},
    {.find = worse_tail, .kind = "a better median with a worse tail"},
    {.find = no_baseline, .kind = "a baseline that failed"},
    {.find = never_settled, .kind = "times that never settled"},
    {.find = cut_short, .kind = "fewer samples than were asked for"},
    {.find = mostly_clock, .kind = "mostly the clock's own cost"},
    {.find = unchecked, .kind = "no answer to check"},
    {.find = noisy, .kind = "noisy times"},
};

static void add_warning(struct bl_study *study, const char *kind, char *warning)
{
    size_t count = ++study->warning_count;
    study->warnings = bl_resize(study->warnings, count, sizeof warning);
    study->warning_kinds = bl_resize(study->warning_kinds, count, sizeof kind);
    study->warnings[count - 1] = warning;
    study->warning_kinds[count - 1] = kind;
}

void bl_study_add_warning(struct bl_study *study, char *warning)
{
    add_warning(study, NULL, warning);
}

void bl_study_warn(struct bl_study *study, const struct bl_build *build)
{
    const struct bl_options *options = &study->options;
    if (study->interrupted)
        bl_study_add_warning(
            study, bl_format("the run was interrupted. These are the rounds that had finished."));
    if (!build->optimised)
        bl_study_add_warning(study,
                             bl_format("this program was compiled without optimisation. Add -O2."));
    if (options->processes < bl_rounds_needed(study->comparison_count))
        bl_study_add_warning(study, bl_say_too_few(study->comparison_count, options->processes));
    for (size_t d = 0; d < BL_COUNT_OF(doubts); d++) {
        if (doubts[d].find == unchecked && options->ignore_answers)
            continue;
        for (size_t i = 0; i < study->result_count; i++) {
            const struct bl_result *result = &study->results[i];
            char *text = bl_succeeded(result) ? doubts[d].find(result) : NULL;
            if (text)
                add_warning(study, doubts[d].kind,
                            bl_format("%s: %s", result->benchmark->name, text));
            free(text);
        }
    }
}
