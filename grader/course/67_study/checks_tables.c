/* Results that a sound study could give. Each kind of machine tempts one wrong way of reading them.
 * The kinds are laid out over the student's own sizes, and with margins that hold for any allowed
 * threshold, so that every study meets every temptation. */
#include "grader/course/67_study/checks.h"

enum kind {
    CROSSES,        /* the hash set loses, and from some size wins by more and more */
    NEVER_WINS,     /* it loses everywhere */
    ALWAYS_WINS,    /* it wins everywhere */
    WINS_BY_LITTLE, /* below some size it wins surely, but by less than any threshold */
    NOISY,          /* below some size it seems to win by much, but that is not shown */
    WINS_EARLY_TOO, /* it also wins at a smaller size, with a loss in between */
    LOSES_AT_LAST,  /* it wins in the middle, and loses at the largest size */
    RISES_SLOWLY,   /* its speed-up climbs through the range of thresholds */
    KIND_COUNT,
};

/* A speed-up, and the factor by which its interval reaches either way. */
struct figure {
    double speedup, reach;
};

static struct figure figure_for(enum kind kind, size_t rank, size_t turn, size_t count,
                                struct bl_random *random)
{
    double steps = (double)rank - (double)turn, reach = bl_random_between(random, 1.01, 1.04);
    struct figure win = {bl_random_between(random, 1.6, 1.8) + 0.2 * fmax(0, steps), reach};
    struct figure loss = {bl_random_between(random, 0.75, 0.9) * pow(1.1, fmin(0, steps)), reach};
    if (kind == ALWAYS_WINS || (kind == WINS_EARLY_TOO && rank + 2 == turn))
        return win;
    if (kind == NEVER_WINS || (kind == LOSES_AT_LAST && rank == count - 1))
        return loss;
    if (kind == RISES_SLOWLY)
        return (struct figure){
            1 + 0.7 * ((double)rank + bl_random_between(random, 0, 1)) / (double)count, reach};
    if (rank >= turn)
        return win;
    if (kind == WINS_BY_LITTLE)
        return (struct figure){bl_random_between(random, 1.03, 1.04), 1.005};
    return kind == NOISY ? (struct figure){win.speedup, 1.1 * win.speedup} : loss;
}

static enum verdict verdict_for(struct figure figure)
{
    const double min_effect = 1.02;
    if (figure.speedup > fmax(figure.reach, min_effect))
        return FASTER;
    return 1 / figure.speedup > fmax(figure.reach, min_effect) ? SLOWER : NOT_SHOWN;
}

static void draw_table(struct table *table, enum kind kind, const struct study *study,
                       struct bl_random *random)
{
    snprintf(table->processor, sizeof table->processor, "Processor %04d",
             (int)bl_random_below(random, 10000));
    snprintf(table->compiler, sizeof table->compiler, "%s %d.%d.0",
             bl_random_below(random, 2) ? "gcc" : "clang", 11 + (int)bl_random_below(random, 8),
             (int)bl_random_below(random, 5));
    /* The rank of the first size that wins. There are two below it and two from it on, if the
     * study has so many, except on a machine that simply crosses. */
    size_t count = study->count, margin = kind == CROSSES ? 1 : 2;
    size_t turn =
        count < 2 * margin ? count / 2 : margin + bl_random_below(random, count - 2 * margin + 1);
    double hashed_ns = bl_random_between(random, 8, 30);
    for (size_t rank = 0; rank < count; rank++) {
        const struct group *group = &study->groups[rank];
        struct figure figure = figure_for(kind, rank, turn, count, random);
        hashed_ns *= bl_random_between(random, 1.03, 1.1);
        double rival_ns = hashed_ns * (double)group->lookups;
        table->comparisons[group->place] =
            (struct comparison){.baseline_ns = rival_ns * figure.speedup,
                                .rival_ns = rival_ns,
                                .speedup = figure.speedup,
                                .low = figure.speedup / figure.reach,
                                .high = figure.speedup * figure.reach,
                                .verdict = verdict_for(figure)};
    }
}

void tables_draw(struct tables *tables, const struct study *study, struct judge *judge)
{
    tables->count = (uint32_t)study->count;
    for (const struct group *group = study->groups; group < study->groups + study->count; group++)
        for (enum rival rival = 0; rival < RIVAL_COUNT; rival++)
            tables->cases[group->place][rival] =
                (uint32_t)(group->cases[rival] - study->record.cases);
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        bool fixed = i < MACHINE_COUNT / 2;
        struct bl_random *random = fixed ? judge_random(judge) : judge_source_random(judge);
        enum kind kind = (enum kind)(fixed ? i % KIND_COUNT : bl_random_below(random, KIND_COUNT));
        draw_table(&tables->machines[i], kind, study, random);
    }
}
