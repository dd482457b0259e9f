#include "grader/course/12_steady_state/kernels.h"

#include "grader/checks/drawing.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static_assert(TOLERANCE_PERCENT == 5, "the shapes lie on either side of this tolerance");
static_assert(AGREEING_WINDOWS >= 7, "a plateau of six windows must be too short to agree");
static_assert(MAX_WINDOWS > 29 + AGREEING_WINDOWS, "the slide must end in time to settle");

enum {
    STAGE_LIMIT = 6
};

enum shape {
    STILL,  /* no noise at all */
    FLAT,   /* noise of up to 4.5% */
    SLIDE,  /* each window is 3% faster than the one before */
    WOBBLE, /* every fourth window is 7% slower, and the rest lie between */
    SHIVER, /* the same with 5.15% */
    SWING,  /* every other window is 40% slower */
};

struct stage {
    enum shape shape;
    double level;   /* times the kernel's cost */
    size_t windows; /* 0: to the end */
};

struct kernel {
    const char *name;
    double cost_ns;
    struct stage stages[STAGE_LIMIT];
    bool repeats_the_last;
};

static const struct kernel kernels[FIXED_KERNELS] = {
    {.name = "warms up in three tiers",
     .cost_ns = 2000,
     .stages = {{.shape = FLAT, .level = 20, .windows = 4},
                {.shape = FLAT, .level = 5, .windows = AGREEING_WINDOWS - 1},
                {.shape = FLAT, .level = 1}}},
    {.name = "gets 3% faster with each window",
     .cost_ns = 40000,
     .stages = {{.shape = SLIDE, .level = 4, .windows = 29}, {.shape = FLAT, .level = 1}}},
    {.name = "is deoptimised for one window",
     .cost_ns = 700,
     .stages = {{.shape = FLAT, .level = 1, .windows = 4},
                {.shape = FLAT, .level = 9, .windows = 1},
                {.shape = FLAT, .level = 1}}},
    {.name = "is deoptimised in its eighth window",
     .cost_ns = 700,
     .stages = {{.shape = FLAT, .level = 1, .windows = AGREEING_WINDOWS - 1},
                {.shape = FLAT, .level = 9, .windows = 1},
                {.shape = FLAT, .level = 1}}},
    {.name = "speeds up for one window",
     .cost_ns = 9000,
     .stages = {{.shape = FLAT, .level = 1, .windows = 2},
                {.shape = FLAT, .level = 0.6, .windows = 1},
                {.shape = FLAT, .level = 1}}},
    {.name = "is at its fastest in the first window",
     .cost_ns = 9000,
     .stages = {{.shape = FLAT, .level = 0.6, .windows = 1}, {.shape = FLAT, .level = 1}}},
    {.name = "wobbles by 7%",
     .cost_ns = 300000,
     .stages = {{.shape = WOBBLE, .level = 2, .windows = 22}, {.shape = FLAT, .level = 1}}},
    {.name = "wobbles by just over 5%",
     .cost_ns = 6000,
     .stages = {{.shape = SHIVER, .level = 2, .windows = 22}, {.shape = FLAT, .level = 1}}},
    /* These two tell a tolerance that is simply too wide from one that has the wrong base. */
    {.name = "is 5.6% slower for one window",
     .cost_ns = 4000,
     .stages = {{.shape = STILL, .level = 1, .windows = 3},
                {.shape = STILL, .level = 1.056, .windows = 1},
                {.shape = STILL, .level = 1}}},
    {.name = "is 6.5% slower for one window",
     .cost_ns = 4000,
     .stages = {{.shape = STILL, .level = 1, .windows = 3},
                {.shape = STILL, .level = 1.065, .windows = 1},
                {.shape = STILL, .level = 1}}},
    {.name = "takes under 2 ns a call",
     .cost_ns = 0.6,
     .stages = {{.shape = FLAT, .level = 2, .windows = 5},
                {.shape = FLAT, .level = 1.5, .windows = 6},
                {.shape = FLAT, .level = 1}}},
    /* Its first window agrees with the next six, and those with the later ones, but not all three.
     */
    {.name = "settles in two small steps",
     .cost_ns = 100,
     .stages = {{.shape = STILL, .level = 1.06, .windows = 1},
                {.shape = STILL, .level = 1.02, .windows = AGREEING_WINDOWS - 2},
                {.shape = STILL, .level = 1}}},
    {.name = "is steady from the start", .cost_ns = 3e9, .stages = {{.shape = FLAT, .level = 1}}},
    /* Windows that were left over from the call before would agree with these. */
    {.name = "is as steady and as fast as the kernel before it", .repeats_the_last = true},
    {.name = "is optimised, deoptimised and ends up slower",
     .cost_ns = 5000,
     .stages = {{.shape = FLAT, .level = 12, .windows = 3},
                {.shape = FLAT, .level = 1, .windows = 6},
                {.shape = FLAT, .level = 12, .windows = 2},
                {.shape = FLAT, .level = 3}}},
    {.name = "never settles", .cost_ns = 80000, .stages = {{.shape = SWING, .level = 1}}},
    {.name = "never stops wobbling", .cost_ns = 1500, .stages = {{.shape = WOBBLE, .level = 1}}},
    {.name = "settles with the very last window allowed",
     .cost_ns = 20000,
     .stages = {{.shape = SWING, .level = 2, .windows = MAX_WINDOWS - AGREEING_WINDOWS},
                {.shape = FLAT, .level = 1}}},
    {.name = "would settle one window too late",
     .cost_ns = 20000,
     .stages = {{.shape = SWING, .level = 2, .windows = MAX_WINDOWS - AGREEING_WINDOWS + 1},
                {.shape = FLAT, .level = 1}}},
};

static double factor_at(enum shape shape, size_t window, struct bl_random *random)
{
    /* Any four windows in a row hold both extremes, so a tolerance that is too tight shows. */
    double spread = window % 4 == 0 ? 0 : window % 4 == 2 ? 1 : bl_random_between(random, 0.3, 0.7);
    switch (shape) {
    case STILL:
        return 1;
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

static void fill_windows(const struct kernel *kernel, struct bl_random *random,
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

struct window_range kernel_range(const double *windows_ns, size_t end, size_t count)
{
    struct window_range range = {.fastest_ns = INFINITY};
    for (size_t i = end - count; i < end; i++) {
        range.fastest_ns = fmin(range.fastest_ns, windows_ns[i]);
        range.slowest_ns = fmax(range.slowest_ns, windows_ns[i]);
    }
    range.percent = (range.slowest_ns / range.fastest_ns - 1) * 100;
    return range;
}

static bool is_borderline(const double *windows_ns)
{
    for (size_t end = AGREEING_WINDOWS; end <= WINDOW_LIMIT; end++)
        if (fabs(kernel_range(windows_ns, end, AGREEING_WINDOWS).percent - TOLERANCE_PERCENT) < 0.1)
            return true;
    return false;
}

/* Any shapes for any time, at levels that are often close enough to agree in part. */
static struct kernel draw_kernel(struct bl_random *random)
{
    struct kernel kernel = {.cost_ns = (double)drawing_size(random, 1, 100000000)};
    for (size_t i = 0; i < STAGE_LIMIT - 1; i++) {
        kernel.stages[i].shape = (enum shape)drawing_whole(random, STILL, SWING);
        kernel.stages[i].level = 1 + (double)drawing_size(random, 1, 200) / 100;
        kernel.stages[i].windows = drawing_size(random, 1, MAX_WINDOWS / 3);
    }
    kernel.stages[STAGE_LIMIT - 1] = (struct stage){.shape = FLAT, .level = 1};
    return kernel;
}

void kernels_fill(struct judge *judge, struct question *question)
{
    for (size_t k = 0; k < FIXED_KERNELS; k++) {
        if (k > 0 && kernels[k].repeats_the_last)
            memcpy(question->windows_ns[k], question->windows_ns[k - 1],
                   sizeof *question->windows_ns);
        else
            fill_windows(&kernels[k], judge_random(judge), question->windows_ns[k]);
    }
    for (size_t k = FIXED_KERNELS; k < KERNEL_COUNT;) {
        struct kernel kernel = draw_kernel(judge_source_random(judge));
        fill_windows(&kernel, judge_source_random(judge), question->windows_ns[k]);
        k += !is_borderline(question->windows_ns[k]);
    }
}

const char *kernel_name(size_t index)
{
    return index < FIXED_KERNELS ? kernels[index].name : "changes at random";
}
