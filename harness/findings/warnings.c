/* Every reason that the harness knows to doubt its own figures. */
#include "harness/findings/study.h"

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

/* The gravest come first. */
static const struct {
    doubt *find;
    const char *kind;
} doubts[] = {
    {.find = crowded, .kind = "another process on the same CPU"},
    {.find = optimised_away, .kind = "work that may have been optimised away"},
    {.find = never_settled, .kind = "times that never settled"},
    {.find = cut_short, .kind = "fewer samples than were asked for"},
    {.find = mostly_clock, .kind = "mostly the clock's own cost"},
    {.find = unchecked, .kind = "no answer to check"},
    {.find = noisy, .kind = "noisy times"},
};

void bl_study_warn(struct bl_study *study, const struct bl_build *build)
{
    const struct bl_options *options = &study->options;
    struct bl_notes *warnings = &study->report.warnings;
    size_t comparisons = bl_count_compared(&study->report);
    if (study->interrupted)
        bl_note(warnings, NULL, "the run was interrupted. These are the rounds that had finished.");
    if (!build->optimised)
        bl_note(warnings, NULL, "this program was compiled without optimisation. Add -O2.");
    if (options->processes < bl_rounds_needed(comparisons) && !options->instructions) {
        BL_TEMPORARY char *sentence = bl_say_too_few(comparisons, options->processes);
        bl_note(warnings, NULL, "%s", sentence);
    }
    for (size_t d = 0; d < BL_COUNT_OF(doubts); d++) {
        bool about_time = doubts[d].find != unchecked && doubts[d].find != optimised_away;
        if ((about_time && options->instructions) ||
            (doubts[d].find == unchecked && options->ignore_answers))
            continue;
        for (size_t i = 0; i < study->result_count; i++) {
            const struct bl_result *result = &study->results[i];
            BL_TEMPORARY char *text = bl_succeeded(result) ? doubts[d].find(result) : NULL;
            if (text)
                bl_note(warnings, doubts[d].kind, "%s: %s", result->benchmark->name, text);
        }
    }
}
