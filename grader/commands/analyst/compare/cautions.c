/* The warnings that go with a comparison of two files. */
#include "grader/commands/analyst/compare/comparison.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "harness/statistics/mann_whitney.h"

#include <math.h>
#include <stdlib.h>

/* Work that is derived from a rate and a time is not exact. */
static const double work_tolerance = 1e-3;

static void warn_of_settings(struct file_comparison *compared)
{
    /* Facts that should not change between two runs; the date and the load always do. */
    static const char *const names[] = {"cpu",
                                        "kernel",
                                        "compiler",
                                        "flags",
                                        "governor",
                                        "turbo",
                                        "smt",
                                        "affinity",
                                        "host_name",
                                        "num_cpus",
                                        "cpu_scaling_enabled",
                                        "library_build_type",
                                        "aslr"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const cJSON *old =
            cJSON_GetObjectItemCaseSensitive(compared->files[OLD]->setting, names[i]);
        const cJSON *new =
            cJSON_GetObjectItemCaseSensitive(compared->files[NEW]->setting, names[i]);
        if (!old || !new || cJSON_IsNull(old) || cJSON_IsNull(new) || cJSON_Compare(old, new, true))
            continue;
        char *before = cJSON_PrintUnformatted(old), *after = cJSON_PrintUnformatted(new);
        remarks_add(&compared->warnings, "%s differs between the files: %.200s, then %.200s.",
                    names[i], before, after);
        free(before);
        free(after);
    }
}

static bool shares_a_process(const struct recording *file)
{
    return file->format == &google_format && !json_string(file->setting, "exported_by", NULL);
}

static void warn_of_tools(struct file_comparison *compared)
{
    const struct recording *old = compared->files[OLD], *new = compared->files[NEW];
    if (old->format != new->format)
        remarks_add(&compared->warnings, "%s and %s do not time in the same way.",
                    old->format->tool, new->format->tool);
    if (shares_a_process(old) || shares_a_process(new))
        remarks_add(&compared->warnings,
                    "Google Benchmark's repetitions share one process and its luck with memory "
                    "layout, so p and the interval look surer than they are.");
}

static void warn_of_too_few(struct file_comparison *compared)
{
    size_t short_count = 0, first = 0, needed = 2;
    for (size_t i = compared->count; i-- > 0;)
        if (compared->comparisons[i].too_few) {
            short_count++;
            first = i;
        }
    if (short_count == 0)
        return;
    while (bl_mann_whitney_least_p(needed, needed) * (double)compared->count >= BL_ALPHA)
        needed++;
    const struct pairing *pairing = &compared->pairings[first];
    const struct recording_format *format = compared->files[NEW]->format;
    remarks_add(&compared->warnings,
                "too few samples for any verdict in %zu of %s: %s has %zu and %zu %s. It takes "
                "at least %zu a side, and 10 or more are better: use %s.",
                short_count, units_of(compared->count, "comparison").text, pairing->name,
                pairing->series[OLD]->count, pairing->series[NEW]->count, format->unit, needed,
                format->advice);
}

static void warn_of_pairing(struct file_comparison *compared, const struct pairing *pairing)
{
    const struct series *old = pairing->series[OLD], *new = pairing->series[NEW];
    if (pairing->tail_worse)
        remarks_add(&compared->warnings,
                    "%s: the median improves but the tail worsens: the p95 went from %s to %s.",
                    pairing->name, units_time(old->p95_ns).text, units_time(new->p95_ns).text);
    if (pairing->outcome == OUTCOME_TOTAL_DISAGREES)
        remarks_add(&compared->warnings, "%s: the mean went from %s to %s.", pairing->name,
                    units_time(series_mean_ns(old)).text, units_time(series_mean_ns(new)).text);
    if (pairing->outcome == OUTCOME_PAIRS_DISAGREE)
        remarks_add(&compared->warnings, "%s: new loses %.0f%% of the pairs.", pairing->name,
                    100 * (1 - pairing->pairs_won));
    for (int work = 0; work < WORK_COUNT; work++) {
        double before = old->work_per_call[work], after = new->work_per_call[work];
        if (before > 0 && after > 0 && fabs(after / before - 1) > work_tolerance)
            remarks_add(
                &compared->warnings,
                "%s: the two sides did different amounts of work: %.6g %s a call, then %.6g.",
                pairing->name, before, work_names[work], after);
    }
}

void comparison_add_warnings(struct file_comparison *compared)
{
    bool one_file = compared->files[OLD] == compared->files[NEW];
    remarks_add(&compared->warnings,
                "the %s, so they are not paired: a change in the machine between them looks like "
                "a change in the code.",
                one_file ? "cases are taken as recorded one after another"
                         : "files were recorded separately");
    warn_of_tools(compared);
    warn_of_settings(compared);
    warn_of_too_few(compared);
    for (int side = one_file ? NEW : OLD; side < SIDES; side++)
        for (size_t i = 0; i < compared->files[side]->warnings.count; i++)
            remarks_add(&compared->warnings, "%s", compared->files[side]->warnings.lines[i]);
    for (size_t i = 0; i < compared->count; i++)
        warn_of_pairing(compared, &compared->pairings[i]);
}
