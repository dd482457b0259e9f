/* The sets of exercise 17. Every value is exact in binary, so one on a limit is exactly on it. */
#include "checks.h"

/* Returns how many values it stored. */
static size_t write_fixed(struct bl_random *random, size_t set, double *values)
{
    /* Each ends at a 0. */
    static const double given[FIXED_SETS - 3][21] = {
        {100, 900, 102, 101, 103},
        {100, 104, 900, 102, 101, 103, 800, 105, 106, 107},
        {7},
        {5, 5, 5, 5},
        {10, 11, 14, 20, 30, 45, 65, 90},
        {100, 101, 102, 103, 500, 100, 101, 102, 103, 100, 101, 102, 103, 600, 100, 101, 102, 103,
         104},
        {10, 20, 30, 40},
        {101, 20, 100, 103, 102},
        {104, 110, 100, 102, 94},
        {104, 111, 100, 102, 93},
        {95, 105, 100, 94, 106},
        {950, 1051, 1005, 940, 1060},
        {100, 101, 102, 103, 500, 100, 101, 102, 103, 104},
        {100, 101, 102, 103, 500, 100, 101, 102, 103},
        {5, 5, 9, 5, 5, 5, 5, 5, 5, 5, 5, 5},
        {0.75, 0.25, 0.875, 0.5, 0.125},
        {5e9 + 104, 5e9 + 110, 5e9 + 100, 5e9 + 102, 5e9 + 93}, /* too close for a float */
    };
    size_t count = 0;
    if (set < COUNT_OF(given)) {
        for (; given[set][count] > 0; count++)
            values[count] = given[set][count];
        return count;
    }
    if (set == COUNT_OF(given)) { /* 11 outliers in 109 are only just over a tenth */
        for (; count < 109; count++)
            values[count] = count % 10 == 3 ? 500 : (double)(100 + count % 4);
        return count;
    }
    for (; count < (set == FIXED_SETS - 1 ? 101 : MAX_VALUES); count++)
        values[count] = (double)(100000 + bl_random_below(random, count % 14 == 3 ? 900000 : 5000));
    return count;
}

/* Evenly spaced values, so that the set is far from both limits of noise. A wide set has an iqr of
 * a third of its median or more, and any other of under 4%. In a spiky one, a sixth lie far out. */
static size_t write_drawn(struct bl_random *random, double *values)
{
    enum {
        CALM,
        WIDE,
        SPIKY
    } kind = bl_random_below(random, 2) ? CALM : bl_random_below(random, 2) ? WIDE : SPIKY;
    size_t count = drawing_size(random, 12, DRAWN_SIZE_LIMIT);
    uint64_t base =
        count * (kind == WIDE ? drawing_whole(random, 1, 7) : drawing_whole(random, 160, 9000));
    double unit = drawing_unit(random);
    for (size_t i = 0; i < count; i++) {
        uint64_t far = kind == SPIKY && i < count / 6 ? base * drawing_whole(random, 1, 20) : 0;
        values[i] = unit * (double)(base + far + 8 * i + bl_random_below(random, 4));
    }
    bl_random_shuffle(random, values, count, sizeof *values);
    return count;
}

void draw_sets(struct judge *judge, struct question *question)
{
    for (size_t set = 0; set < SET_COUNT; set++) {
        double *values = question->pool + question->starts[set];
        question->starts[set + 1] =
            question->starts[set] + (set < FIXED_SETS
                                         ? write_fixed(judge_random(judge), set, values)
                                         : write_drawn(judge_source_random(judge), values));
    }
}
