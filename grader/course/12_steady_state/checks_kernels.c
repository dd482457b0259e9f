#include "grader/course/12_steady_state/kernels.h"

#include <assert.h>
#include <math.h>

static_assert(TOLERANCE_PERCENT == 5, "the shapes lie on either side of this tolerance");
static_assert(AGREEING_WINDOWS >= 7, "a plateau of six windows must be too short to agree");
static_assert(MAX_WINDOWS > 29 + AGREEING_WINDOWS, "the slide must end in time to settle");

static const char plateau[] = "A short plateau is a tier, and a faster one may follow.";
static const char unsettled[] = "Those times were still changing.";

const struct kernel kernels[KERNEL_COUNT] = {
    {.name = "warms up in three tiers",
     .cost_ns = 2000,
     .stages = {{.shape = FLAT, .level = 20, .windows = 4},
                {.shape = FLAT, .level = 5, .windows = AGREEING_WINDOWS - 1},
                {.shape = FLAT, .level = 1}},
     .mistake = "first_plateau",
     .lesson = plateau},
    {.name = "gets 3% faster with each window",
     .cost_ns = 40000,
     .stages = {{.shape = SLIDE, .level = 4, .windows = 29}, {.shape = FLAT, .level = 1}},
     .mistake = "slow_slide",
     .lesson = "Each window can be close to its neighbour while the whole run slides. Compare the "
               "slowest "
               "with the fastest."},
    {.name = "is deoptimised for one window",
     .cost_ns = 700,
     .stages = {{.shape = FLAT, .level = 1, .windows = 4},
                {.shape = FLAT, .level = 9, .windows = 1},
                {.shape = FLAT, .level = 1}},
     .mistake = "window_ignored",
     .lesson = "Every one of the windows counts, not only those at the ends or a typical one."},
    {.name = "is deoptimised in its eighth window",
     .cost_ns = 700,
     .stages = {{.shape = FLAT, .level = 1, .windows = AGREEING_WINDOWS - 1},
                {.shape = FLAT, .level = 9, .windows = 1},
                {.shape = FLAT, .level = 1}},
     .mistake = "window_ignored",
     .lesson = "Every one of the windows counts, the newest too."},
    {.name = "speeds up for one window",
     .cost_ns = 9000,
     .stages = {{.shape = FLAT, .level = 1, .windows = 2},
                {.shape = FLAT, .level = 0.6, .windows = 1},
                {.shape = FLAT, .level = 1}},
     .mistake = "window_ignored",
     .lesson = "A window that is faster than the others breaks the agreement too."},
    {.name = "wobbles by 7%",
     .cost_ns = 300000,
     .stages = {{.shape = WOBBLE, .level = 2, .windows = 22}, {.shape = FLAT, .level = 1}},
     .mistake = "loose_tolerance",
     .lesson = "The tolerance is for the whole range, not for each side of some middle value."},
    {.name = "wobbles by just over 5%",
     .cost_ns = 6000,
     .stages = {{.shape = SHIVER, .level = 2, .windows = 22}, {.shape = FLAT, .level = 1}},
     .mistake = "share_of_the_slowest",
     .lesson = "The tolerance is a share of the fastest window."},
    {.name = "takes under 2 ns a call",
     .cost_ns = 0.6,
     .stages = {{.shape = FLAT, .level = 2, .windows = 5},
                {.shape = FLAT, .level = 1.5, .windows = 6},
                {.shape = FLAT, .level = 1}},
     .mistake = "absolute_tolerance",
     .lesson =
         "The tolerance is a share of the fastest window, and fractions of a nanosecond count."},
    {.name = "is steady from the start",
     .cost_ns = 3e9,
     .stages = {{.shape = FLAT, .level = 1}},
     .mistake = "too_few_windows",
     .lesson = plateau},
    {.name = "is optimised, deoptimised and ends up slower",
     .cost_ns = 5000,
     .stages = {{.shape = FLAT, .level = 12, .windows = 3},
                {.shape = FLAT, .level = 1, .windows = 6},
                {.shape = FLAT, .level = 12, .windows = 2},
                {.shape = FLAT, .level = 3}},
     .mistake = "first_plateau",
     .lesson = plateau},
    {.name = "never settles",
     .cost_ns = 80000,
     .stages = {{.shape = SWING, .level = 1}},
     .mistake = "settled_too_soon",
     .lesson = unsettled},
    {.name = "never stops wobbling",
     .cost_ns = 1500,
     .stages = {{.shape = WOBBLE, .level = 1}},
     .mistake = "settled_too_soon",
     .lesson = unsettled},
    {.name = "settles with the very last window allowed",
     .cost_ns = 20000,
     .stages = {{.shape = SWING, .level = 2, .windows = MAX_WINDOWS - AGREEING_WINDOWS},
                {.shape = FLAT, .level = 1}},
     .mistake = "settled_too_soon",
     .lesson = unsettled},
    {.name = "would settle one window too late",
     .cost_ns = 20000,
     .stages = {{.shape = SWING, .level = 2, .windows = MAX_WINDOWS - AGREEING_WINDOWS + 1},
                {.shape = FLAT, .level = 1}},
     .mistake = "settled_too_soon",
     .lesson = unsettled},
};

static double factor_at(enum shape shape, size_t window, struct bl_random *random)
{
    /* Any four windows in a row hold both extremes, so a tolerance that is too tight shows. */
    double spread = window % 4 == 0 ? 0 : window % 4 == 2 ? 1 : bl_random_between(random, 0.3, 0.7);
    switch (shape) {
    case FLAT:
        return 1 + 0.045 * spread;
    case WOBBLE:
        return 1 + 0.07 * spread;
    case SHIVER:
        return 1 + 0.0515 * spread;
    case SLIDE:
        return pow(0.97, (double)window);
    case SWING:
        break;
    }
    return 1 + 0.4 * (double)(window % 2) + 0.01 * spread;
}

void kernel_draw_windows(const struct kernel *kernel, struct bl_random *random,
                         double windows_ns[WINDOW_LIMIT])
{
    double cost_ns = kernel->cost_ns * bl_random_between(random, 1, 1.4);
    size_t filled = 0;
    for (const struct stage *stage = kernel->stages; filled < WINDOW_LIMIT; stage++) {
        size_t count = stage->windows > 0 ? stage->windows : WINDOW_LIMIT - filled;
        for (size_t i = 0; i < count; i++)
            windows_ns[filled++] = cost_ns * stage->level * factor_at(stage->shape, i, random);
    }
}
