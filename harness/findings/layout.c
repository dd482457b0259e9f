#include "harness/findings/layout.h"

#include "harness/findings/study.h"

enum {
    FEWEST_TICKS = 8,       /* the case's own function stands in for those that are missing */
    AMPLE_TICKS = 16,       /* from here on, a function that was met once is too rare to matter */
    QUARTERS = 4,           /* of a line. Most compilers start a function at the start of one. */
    UNSEEN = BL_LINE_BYTES, /* as an offset */
};

/* A loop of one cycle takes two when it straddles a line. The rest is room for error. */
static const double worst_factor = 2.1;

static bool has_alike(const struct bl_layout *layout, const struct bl_function *function)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->functions[i].offset == function->offset &&
            layout->functions[i].bytes == function->bytes)
            return true;
    return false;
}

/* Functions gain or lose independently of each other, so their effects add up as squares. */
static struct bl_layout_doubt doubt_from(const struct bl_layout *own, const struct bl_layout *other)
{
    double share = 0, squares = 0;
    for (size_t i = 0; i < own->count; i++) {
        const struct bl_function *function = &own->functions[i];
        if (function->aligned || has_alike(other, function))
            continue;
        share += function->share;
        squares += function->share * function->share;
    }
    struct bl_layout_doubt doubt = {.reach = 1 + (worst_factor - 1) * sqrt(squares)};
    snprintf(doubt.why, sizeof doubt.why,
             "%.0f%% of the time is in code that is not aligned, and lies differently in the two",
             100 * share);
    return doubt;
}

struct bl_layout_doubt bl_layout_doubt(const struct bl_layout *old, const struct bl_layout *new)
{
    struct bl_layout_doubt from_old = doubt_from(old, new), from_new = doubt_from(new, old);
    return from_old.reach > from_new.reach ? from_old : from_new;
}

/* Pools every step-th round, starting with the first one given. */
static struct bl_layout layout_of(const struct bl_result *result, size_t first, size_t step)
{
    struct bl_layout counted = {0}, layout = {0};
    double ticks = 0, awake = 0, rounds = 0;
    for (size_t i = first; i < result->round_count; i += step) {
        const struct bl_process *process = &result->rounds[i].process;
        for (size_t at = 0; at < process->hot_code.layout.count; at++)
            bl_layout_add(&counted, process->hot_code.layout.functions[at]);
        ticks += (double)process->hot_code.ticks;
        awake += fmin(1, process->cpu_share + process->waiting_share);
        rounds++;
    }
    if (ticks < FEWEST_TICKS) {
        struct bl_function stand_in = result->rounds[first].process.hot_code.stand_in;
        stand_in.share = FEWEST_TICKS - ticks;
        bl_layout_add(&counted, stand_in);
        ticks = FEWEST_TICKS;
    }
    for (size_t i = 0; i < counted.count; i++) {
        struct bl_function function = counted.functions[i];
        if (function.share == 1 && ticks >= AMPLE_TICKS)
            continue;
        function.share *= awake / rounds / ticks;
        bl_layout_add(&layout, function);
    }
    return layout;
}

static struct bl_function hottest_of(const struct bl_layout *layout)
{
    struct bl_function hottest = {.offset = UNSEEN};
    for (size_t i = 0; i < layout->count; i++)
        if (layout->functions[i].share > hottest.share)
            hottest = layout->functions[i];
    return hottest;
}

struct placed_link {
    size_t link;
    uint32_t offset;
};

static int by_offset(const void *left, const void *right)
{
    const struct placed_link *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->link < b->link ? -1 : 1;
}

/* The first link has the long first round, so it names the hottest function. The other links know
 * that function by its size. */
static void place_links(const struct bl_result *result, size_t links, struct placed_link *placed)
{
    uint32_t bytes = hottest_of(&result->layout).bytes;
    for (size_t link = 0; link < links; link++) {
        struct bl_layout layout = layout_of(result, link, links);
        placed[link] = (struct placed_link){.link = link, .offset = UNSEEN};
        for (size_t i = 0; i < layout.count; i++)
            if (layout.functions[i].bytes == bytes)
                placed[link].offset = layout.functions[i].offset;
    }
    qsort(placed, links, sizeof *placed, by_offset);
}

static bool moves(const struct placed_link *placed, size_t links)
{
    for (size_t link = 1; link < links; link++)
        if (placed[link].offset != UNSEEN && placed[link].offset != placed[0].offset)
            return true;
    return false;
}

/* Only then may links be paired by offset. Links that were drawn at random favour some offsets by
 * chance, and sorting them would make that chance look like a steady difference. */
static bool covers_line_evenly(const struct placed_link *placed, size_t links)
{
    size_t in_quarter[QUARTERS] = {0};
    for (size_t link = 0; link < links && placed[link].offset != UNSEEN; link++) {
        size_t quarter = placed[link].offset * QUARTERS / BL_LINE_BYTES;
        if (++in_quarter[quarter] > links / QUARTERS)
            return false;
    }
    return true;
}

static void reorder_rounds(struct bl_result *result, const struct placed_link *placed, size_t links)
{
    BL_TEMPORARY struct bl_round *cycle = bl_allocate(links, sizeof *cycle);
    for (size_t first = 0; first < result->round_count; first += links) {
        memcpy(cycle, result->rounds + first, links * sizeof *cycle);
        for (size_t link = 0; link < links; link++) {
            result->rounds[first + link] = cycle[placed[link].link];
            result->rounds[first + link].link = link;
        }
    }
}

void bl_find_layout(struct bl_result *result, size_t links)
{
    result->layout = layout_of(result, 0, links);
    struct placed_link placed[BL_LINK_LIMIT];
    place_links(result, links, placed);
    if (!moves(placed, links))
        return;
    result->layout.count = 0;
    if (covers_line_evenly(placed, links))
        reorder_rounds(result, placed, links);
}
