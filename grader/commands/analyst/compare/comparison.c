#include "grader/commands/analyst/compare/comparison.h"

#include "grader/base/memory.h"
#include "grader/commands/analyst/compare/unpaired.h"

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
    bool by_mean = compared->statistic == STATISTIC_MEAN;
    struct unpaired result = (by_mean ? unpaired_by_means : unpaired_by_ranks)(
        (struct times){old->times_ns, old->count}, (struct times){new->times_ns, new->count});
    compared->comparisons[compared->count] = result.comparison;
    compared->pairings[compared->count++] = (struct pairing){
        .name = strcmp(old->name, new->name) == 0 ? text_copy(old->name)
                                                  : text_format("%s vs %s", old->name, new->name),
        .series = {old, new},
        .centre_ns = {result.centre_ns[OLD], result.centre_ns[NEW]},
        .pairs_won = result.pairs_won,
    };
}

static void note_problem(struct file_comparison *compared, const struct recording *file,
                         const struct series *series)
{
    if (series->problem)
        remarks_add(&compared->set_aside, "%s in %s: %s", series->name, file->path,
                    series->problem);
}

static void pair_with_the_first(struct file_comparison *compared, const struct recording *file)
{
    for (size_t i = 0; i < file->series_count; i++) {
        note_problem(compared, file, &file->series[i]);
        if (i > 0)
            pair(compared, &file->series[0], &file->series[i]);
    }
}

static void pair_by_name(struct file_comparison *compared)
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
            note_problem(compared, files[side], series);
            if (!partner)
                remarks_add(&compared->unmatched[side], "%s", series->name);
            else if (side == OLD)
                pair(compared, series, partner);
        }
    }
}

static int by_need_of_attention(const void *left, const void *right, void *context)
{
    const struct file_comparison *compared = context;
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    int outcomes = (int)compared->pairings[a].outcome - (int)compared->pairings[b].outcome;
    double ratio_a = compared->comparisons[a].ratio, ratio_b = compared->comparisons[b].ratio;
    if (outcomes != 0)
        return outcomes;
    return ratio_a != ratio_b ? (ratio_a > ratio_b) - (ratio_a < ratio_b) : (a > b) - (a < b);
}

size_t comparison_count(const struct file_comparison *compared, enum outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < compared->count; i++)
        count += compared->pairings[i].outcome == outcome;
    return count;
}

struct file_comparison comparison_make(const struct recording *old, const struct recording *new,
                                       double min_effect_percent)
{
    struct file_comparison compared = {
        .files = {old, new},
        .statistic = old->statistic,
        .order = memory_new(old->series_count, sizeof *compared.order),
        .min_effect_percent = min_effect_percent,
        .pairings = memory_new(old->series_count, sizeof *compared.pairings),
        .comparisons = memory_new(old->series_count, sizeof *compared.comparisons),
    };
    if (old == new)
        pair_with_the_first(&compared, old);
    else
        pair_by_name(&compared);
    comparison_conclude(&compared);
    for (size_t i = 0; i < compared.count; i++)
        compared.order[i] = i;
    qsort_r(compared.order, compared.count, sizeof *compared.order, by_need_of_attention,
            &compared);
    comparison_add_warnings(&compared);
    return compared;
}

void comparison_free(struct file_comparison *compared)
{
    for (size_t i = 0; i < compared->count; i++)
        free(compared->pairings[i].name);
    free(compared->order);
    free(compared->pairings);
    free(compared->comparisons);
    for (int side = OLD; side < SIDES; side++)
        remarks_free(&compared->unmatched[side]);
    remarks_free(&compared->set_aside);
    remarks_free(&compared->warnings);
}
