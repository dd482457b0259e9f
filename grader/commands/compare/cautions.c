/* The warnings that go with a comparison of two files. */
#include "grader/commands/compare/comparison.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "harness/mann_whitney.h"

#include <stdlib.h>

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

void comparison_add_warnings(struct file_comparison *compared)
{
    remarks_add(&compared->warnings,
                "the files were recorded separately, so they are not paired: a change in the "
                "machine between them looks like a change in the code.");
    warn_of_tools(compared);
    warn_of_settings(compared);
    warn_of_too_few(compared);
    for (int side = OLD; side < SIDES; side++)
        for (size_t i = 0; i < compared->files[side]->warnings.count; i++)
            remarks_add(&compared->warnings, "%s", compared->files[side]->warnings.lines[i]);
    for (size_t i = 0; i < compared->count; i++) {
        const struct pairing *pairing = &compared->pairings[i];
        if (pairing->tail_worse)
            remarks_add(&compared->warnings,
                        "%s: the median improves but the tail worsens: the p95 went from %s to %s.",
                        pairing->name, units_time(pairing->series[OLD]->p95_ns).text,
                        units_time(pairing->series[NEW]->p95_ns).text);
    }
}
