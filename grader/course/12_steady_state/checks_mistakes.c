/* Wrong rules for when to stop. Each is played on the same windows as the student's. A rule is
 * asked after every window whether it would stop there, given the n windows so far. */
#include "grader/course/12_steady_state/kernels.h"

#include <math.h>

enum {
    RUN = AGREEING_WINDOWS,
};

static bool is_near(double value_ns, double base_ns)
{
    return fabs(value_ns - base_ns) <= base_ns * TOLERANCE_PERCENT / 100;
}

static bool latest_agree(const double *ns, size_t n, size_t count)
{
    return n >= count && kernel_range(ns, n, count).percent <= TOLERANCE_PERCENT;
}

static bool neighbours_agree(const double *ns, size_t n, size_t count)
{
    bool agree = n >= count;
    for (size_t i = 1; agree && i < count; i++)
        agree = is_near(ns[n - i], ns[n - i - 1]);
    return agree;
}

static bool ends_agree(const double *ns, size_t n, size_t count)
{
    return n >= count && is_near(ns[n - 1], ns[n - count]);
}

static bool ring_agrees_but_for(const double *ns, size_t n, size_t slot)
{
    double read_ns[RUN];
    size_t count = 0;
    for (size_t i = n - RUN; n >= RUN && i < n; i++)
        if (i % RUN != slot)
            read_ns[count++] = ns[i];
    return latest_agree(read_ns, count, RUN - 1);
}

static bool near_the_slowest(const double *ns, size_t n, size_t count)
{
    if (n < count)
        return false;
    struct window_range range = kernel_range(ns, n, count);
    return is_near(range.fastest_ns, range.slowest_ns);
}

static bool near_the_mean(const double *ns, size_t n, size_t count)
{
    if (n < count)
        return false;
    double mean_ns = 0;
    for (size_t i = n - count; i < n; i++)
        mean_ns += ns[i] / (double)count;
    struct window_range range = kernel_range(ns, n, count);
    return is_near(range.fastest_ns, mean_ns) && is_near(range.slowest_ns, mean_ns);
}

static bool within_ns(const double *ns, size_t n, size_t tolerance_ns)
{
    if (n < RUN)
        return false;
    struct window_range range = kernel_range(ns, n, RUN);
    return range.slowest_ns - range.fastest_ns <= (double)tolerance_ns;
}

static bool block_agrees(const double *ns, size_t n, size_t count)
{
    return n % count == 0 && latest_agree(ns, n, count);
}

static bool streak_reaches(const double *ns, size_t n, size_t count)
{
    size_t streak = 0;
    for (size_t end = 1; end <= n; end++)
        streak = latest_agree(ns, end, streak + 1) ? streak + 1 : 1;
    return streak >= count;
}

static const char neighbours[] =
    "You stop when each window is close to its neighbour, which holds while the whole run slides. "
    "Compare the slowest with the fastest.";
static const char slot_unread[] = "You stop as if one slot of a ring of windows were never read.";

static const struct {
    bool (*stops)(const double *ns, size_t n, size_t parameter);
    size_t parameter;
    const char *mistake, *explanation;
} rules[] = {
    {.stops = neighbours_agree,
     .parameter = 2,
     .mistake = "first_plateau",
     .explanation = "You stop as soon as two windows agree. A short plateau is a tier, and a "
                    "faster one may follow."},
    {.stops = neighbours_agree,
     .parameter = RUN,
     .mistake = "slow_slide",
     .explanation = neighbours},
    {.stops = neighbours_agree,
     .parameter = RUN + 1,
     .mistake = "slow_slide",
     .explanation = neighbours},
    {.stops = latest_agree,
     .parameter = RUN - 1,
     .mistake = "too_few_windows",
     .explanation = "On every kernel you stop when one window too few agree."},
    {.stops = latest_agree,
     .parameter = RUN + 1,
     .explanation = "On every kernel you wait for one window too many to agree."},
    {.stops = ends_agree,
     .parameter = RUN,
     .mistake = "window_ignored",
     .explanation = "You stop when the oldest and the newest agree. Those between count too."},
    {.stops = ring_agrees_but_for,
     .parameter = 0,
     .mistake = "window_ignored",
     .explanation = slot_unread},
    {.stops = ring_agrees_but_for,
     .parameter = RUN - 1,
     .mistake = "window_ignored",
     .explanation = slot_unread},
    {.stops = near_the_slowest,
     .parameter = RUN,
     .mistake = "share_of_the_slowest",
     .explanation =
         "You take the tolerance as a share of the slowest window. It is a share of the fastest."},
    {.stops = near_the_mean,
     .parameter = RUN,
     .mistake = "loose_tolerance",
     .explanation = "You allow the tolerance on each side of the mean. It is for the whole range."},
    {.stops = within_ns,
     .parameter = TOLERANCE_PERCENT,
     .mistake = "absolute_tolerance",
     .explanation = "You take the tolerance as nanoseconds. It is a share of the fastest window."},
    {.stops = within_ns,
     .parameter = 0,
     .explanation = "You stop only for windows that are exactly equal, as if the tolerance were 0. "
                    "In C, 5 / 100 is 0."},
    {.stops = block_agrees,
     .parameter = RUN,
     .explanation = "You test only at the end of each block of windows. Test after every one."},
    {.stops = streak_reaches,
     .parameter = RUN,
     .explanation = "You count from 1 again whenever a window breaks the agreement. Some of the "
                    "windows before it may still agree with it, and they count."},
};

_Static_assert(COUNT_OF(rules) <= DIAGNOSIS_CAUSE_LIMIT, "too many causes");

void mistakes_weigh(struct diagnosis *diagnosis, const double *windows_ns, size_t taken)
{
    struct cause causes[COUNT_OF(rules)];
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        size_t n = 1;
        while (!diagnosis->ruled_out[i] && n < MAX_WINDOWS &&
               !rules[i].stops(windows_ns, n, rules[i].parameter))
            n++;
        causes[i] = (struct cause){.mistake = rules[i].mistake,
                                   .fits = n == (taken < MAX_WINDOWS ? taken : MAX_WINDOWS),
                                   .explanation = rules[i].explanation};
    }
    diagnosis_weigh(diagnosis, causes, COUNT_OF(rules));
}
