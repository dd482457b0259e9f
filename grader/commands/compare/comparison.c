#include "grader/commands/compare/comparison.h"

#include "grader/base/memory.h"
#include "harness/summary.h"

#include <stdlib.h>
#include <string.h>

/* The only case of a file that has usable times, provided that the other file lacks its name. */
static const struct series *lone_series(const struct recording *file, const struct recording *other)
{
    const struct series *lone = NULL;
    for (size_t i = 0; i < file->series_count; i++) {
        if (file->series[i].problem && file->series_count > 1)
            continue;
        if (lone)
            return NULL;
        lone = &file->series[i];
    }
    return lone && !recording_find(other, lone->name) ? lone : NULL;
}

static void pair(struct file_comparison *compared, const struct series *old,
                 const struct series *new)
{
    if (old->problem || new->problem) {
        compared->blind |= !old->problem;
        return;
    }
    compared->comparisons[compared->count] =
        bl_compare_unpaired(old->times_ns, old->count, new->times_ns, new->count);
    compared->pairings[compared->count++] = (struct pairing){
        .name = strcmp(old->name, new->name) == 0 ? text_copy(old->name)
                                                  : text_format("%s vs %s", old->name, new->name),
        .series = {old, new},
        .median_ns = {bl_median(old->times_ns, old->count), bl_median(new->times_ns, new->count)},
    };
}

static void pair_all(struct file_comparison *compared)
{
    const struct recording *const *files = compared->files;
    const struct series *lone[SIDES] = {lone_series(files[OLD], files[NEW]),
                                        lone_series(files[NEW], files[OLD])};
    for (int side = OLD; side < SIDES; side++) {
        for (size_t i = 0; i < files[side]->series_count; i++) {
            const struct series *series = &files[side]->series[i];
            const struct series *partner = lone[side] && series == lone[side]
                                               ? lone[!side]
                                               : recording_find(files[!side], series->name);
            if (series->problem)
                remarks_add(&compared->set_aside, "%s in %s: %s", series->name, files[side]->path,
                            series->problem);
            if (!partner)
                remarks_add(&compared->unmatched[side], "%s", series->name);
            else if (side == OLD)
                pair(compared, series, partner);
        }
    }
}

static void conclude(struct file_comparison *compared)
{
    bl_decide(compared->comparisons, compared->count, compared->min_effect_percent);
    double *ratios = memory_new(compared->count + 1, sizeof *ratios);
    for (size_t i = 0; i < compared->count; i++) {
        const struct bl_comparison *comparison = &compared->comparisons[i];
        struct pairing *pairing = &compared->pairings[i];
        double tail_growth = pairing->series[NEW]->p95_ns / pairing->series[OLD]->p95_ns;
        pairing->tail_worse = comparison->verdict == BL_FASTER &&
                              tail_growth > 1 + compared->min_effect_percent / 100;
        compared->blind |= comparison->too_few;
        ratios[i] = comparison->ratio;
    }
    compared->geometric_mean = bl_geometric_mean(ratios, compared->count);
    free(ratios);
}

struct file_comparison comparison_make(const struct recording *old, const struct recording *new,
                                       double min_effect_percent)
{
    struct file_comparison compared = {
        .files = {old, new},
        .min_effect_percent = min_effect_percent,
        .pairings = memory_new(old->series_count, sizeof *compared.pairings),
        .comparisons = memory_new(old->series_count, sizeof *compared.comparisons),
    };
    pair_all(&compared);
    conclude(&compared);
    comparison_add_warnings(&compared);
    return compared;
}

void comparison_free(struct file_comparison *compared)
{
    for (size_t i = 0; i < compared->count; i++)
        free(compared->pairings[i].name);
    free(compared->pairings);
    free(compared->comparisons);
    for (int side = OLD; side < SIDES; side++)
        remarks_free(&compared->unmatched[side]);
    remarks_free(&compared->set_aside);
    remarks_free(&compared->warnings);
}
