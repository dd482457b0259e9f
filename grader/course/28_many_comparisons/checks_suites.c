/* The suites of exercise 28. A value lies on a limit only where every way of working it out is
 * exact, so rounding never decides a verdict. */
#include "checks.h"

static void write_fixed(struct bl_random *random, struct suite *suites)
{
    suites[0] = (struct suite){.count = 2,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 2, .p = 0.01}, {.speedup = 0.5, .p = 0.011}}};
    suites[1] = (struct suite){.count = 4,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 1.3, .p = 0.01},
                                         {.speedup = 1.2, .p = 0.04},
                                         {.speedup = 0.7, .p = 0.03},
                                         {.speedup = 0.9, .p = 0.005}}};
    suites[2] =
        (struct suite){.count = 1, .min_effect = 0.05, .cases = {{.speedup = 1.1, .p = 0.04}}};
    suites[3] = (struct suite){.count = 3,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 1.5, .p = 0.9},
                                         {.speedup = 0.8, .p = 0.6},
                                         {.speedup = 1.1, .p = 0.6}}};
    suites[4] = (struct suite){.count = 5,
                               .min_effect = 0.25,
                               .cases = {{.speedup = 1.01, .p = 1e-4},
                                         {.speedup = 0.99, .p = 1e-4},
                                         {.speedup = 1.26, .p = 1e-4},
                                         {.speedup = 0.78, .p = 1e-4},
                                         {.speedup = 0.82, .p = 1e-4}}};
    suites[5] = (struct suite){
        .count = 1, .min_effect = 0.02, .cases = {{.speedup = 1.5, .p = SIGNIFICANCE}}};
    suites[6] = (struct suite){.count = 2,
                               .min_effect = 1,
                               .cases = {{.speedup = 2, .p = 1e-4}, {.speedup = 0.5, .p = 1e-4}}};
    for (size_t s = 7; s < FIXED_SUITES; s++) {
        suites[s] = (struct suite){.count = s == 7 ? 40 : MAX_CASES, .min_effect = 0.02};
        for (size_t i = 0; i < suites[s].count; i++)
            suites[s].cases[i] = (struct comparison){s == 7 ? bl_random_between(random, 0.9, 1.1)
                                                            : bl_random_between(random, 100, 1000),
                                                     pow(10, -bl_random_between(random, 0, 6))};
    }
}

/* The first has so many large losses that their product is too small for a double. */
static void write_drawn(struct bl_random *random, bool is_first, struct suite *suite)
{
    suite->count = is_first ? drawing_whole(random, MAX_CASES / 2, MAX_CASES)
                            : drawing_size(random, 8, MAX_CASES / 4);
    suite->min_effect = (double)drawing_size(random, 1, 60) / 100;
    for (size_t i = 0; i < suite->count; i++) {
        /* Each effect is at least a tenth of the minimum away from it. */
        double share = bl_random_below(random, 2) ? bl_random_between(random, 0, 0.9)
                                                  : bl_random_between(random, 1.1, 5);
        double slowdown =
            is_first ? bl_random_between(random, 100, 1000) : 1 + suite->min_effect * share;
        suite->cases[i].speedup = is_first || bl_random_below(random, 2) ? 1 / slowdown : slowdown;
        suite->cases[i].p = ldexp(bl_random_between(random, 0.5, 1), -(int)(i % 20));
    }
    bl_random_shuffle(random, suite->cases, suite->count, sizeof *suite->cases);
}

void draw_suites(struct judge *judge, struct suite *suites)
{
    write_fixed(judge_random(judge), suites);
    for (size_t s = FIXED_SUITES; s < SUITE_COUNT; s++)
        write_drawn(judge_source_random(judge), s == FIXED_SUITES, &suites[s]);
}
