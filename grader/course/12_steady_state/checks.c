/* Exercise 12. The harness's rule says where each kernel settles. Stopping sooner, stopping later,
 * passing the cap and misreporting are four different mistakes, with a check each. */
#include "grader/checks/exercise.h"
#include "harness/running/steady.h"
#include "protocol.h"

struct window_range {
    double fastest_ns, slowest_ns;
    double percent; /* by which the slowest is above the fastest */
};

static_assert(TOLERANCE_PERCENT == 5, "the shapes lie on either side of this tolerance");
static_assert(AGREEING_WINDOWS >= 7, "a plateau of six windows must be too short to agree");
static_assert(MAX_WINDOWS > 29 + AGREEING_WINDOWS, "the slide must end in time to settle");

enum {
    STAGE_LIMIT = 6,
    RUN = AGREEING_WINDOWS,
    TO_THE_END = 0,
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
    double level; /* times the kernel's cost */
    size_t windows;
};

struct kernel {
    const char *name;
    double cost_ns;
    struct stage stages[STAGE_LIMIT]; /* once they are over, it is flat at its cost */
    bool repeats_the_last;
};

/* Each stage is a shape, a level and a number of windows. */
static const struct kernel kernels[FIXED_KERNELS] = {
    {"warms up in three tiers", .cost_ns = 2000,
     .stages = {{FLAT, 20, 4}, {FLAT, 5, AGREEING_WINDOWS - 1}}},
    {"gets 3% faster with each window", .cost_ns = 40000, .stages = {{SLIDE, 4, 29}}},
    {"is deoptimised for one window", .cost_ns = 700, .stages = {{FLAT, 1, 4}, {FLAT, 9, 1}}},
    {"is deoptimised in its eighth window", .cost_ns = 700,
     .stages = {{FLAT, 1, AGREEING_WINDOWS - 1}, {FLAT, 9, 1}}},
    {"speeds up for one window", .cost_ns = 9000, .stages = {{FLAT, 1, 2}, {FLAT, 0.6, 1}}},
    {"is at its fastest in the first window", .cost_ns = 9000, .stages = {{FLAT, 0.6, 1}}},
    {"wobbles by 7%", .cost_ns = 300000, .stages = {{WOBBLE, 2, 22}}},
    {"wobbles by just over 5%", .cost_ns = 6000, .stages = {{SHIVER, 2, 22}}},
    /* These two tell a tolerance that is simply too wide from one that has the wrong base. */
    {"is 5.6% slower for one window", .cost_ns = 4000,
     .stages = {{STILL, 1, 3}, {STILL, 1.056, 1}, {STILL, 1, TO_THE_END}}},
    {"is 6.5% slower for one window", .cost_ns = 4000,
     .stages = {{STILL, 1, 1}, {STILL, 1.065, 1}, {STILL, 1, TO_THE_END}}},
    {"takes under 2 ns a call", .cost_ns = 0.6, .stages = {{FLAT, 2, 5}, {FLAT, 1.5, 6}}},
    /* Its first window agrees with the next six, and those with the later ones, but not all three.
     */
    {"settles in two small steps", .cost_ns = 100,
     .stages = {{STILL, 1.06, 1}, {STILL, 1.02, AGREEING_WINDOWS - 2}, {STILL, 1, TO_THE_END}}},
    {"is steady from the start", .cost_ns = 3e9},
    /* Windows that were left over from the call before would agree with these. */
    {"is as steady and as fast as the kernel before it", .repeats_the_last = true},
    {"is optimised, deoptimised and ends up slower", .cost_ns = 5000,
     .stages = {{FLAT, 12, 3}, {FLAT, 1, 6}, {FLAT, 12, 2}, {FLAT, 3, TO_THE_END}}},
    {"never settles", .cost_ns = 80000, .stages = {{SWING, 1, TO_THE_END}}},
    {"never stops wobbling", .cost_ns = 1500, .stages = {{WOBBLE, 1, TO_THE_END}}},
    {"settles with the very last window allowed", .cost_ns = 20000,
     .stages = {{SWING, 2, MAX_WINDOWS - AGREEING_WINDOWS}}},
    {"would settle one window too late", .cost_ns = 20000,
     .stages = {{SWING, 2, MAX_WINDOWS - AGREEING_WINDOWS + 1}}},
};

static double factor_at(enum shape shape, size_t window, struct bl_random *random)
{
    static const double widths[] = {
        [STILL] = 0, [FLAT] = 0.045, [WOBBLE] = 0.07, [SHIVER] = 0.0515};
    /* Any four windows in a row hold both extremes, so a tolerance that is too tight shows. */
    double spread = window % 4 == 2 ? 1 : 0;
    if (window % 2 == 1)
        spread = bl_random_between(random, 0.3, 0.7);
    if (shape == SLIDE)
        return pow(0.97, (double)window);
    if (shape == SWING)
        return 1 + 0.4 * (double)(window % 2) + 0.01 * spread;
    return 1 + widths[shape] * spread;
}

static void fill_windows(const struct kernel *kernel, struct bl_random *random,
                         double windows_ns[WINDOW_LIMIT])
{
    double cost_ns = kernel->cost_ns * bl_random_between(random, 1, 1.4);
    size_t filled = 0;
    for (const struct stage *next = kernel->stages; filled < WINDOW_LIMIT; next++) {
        const struct stage *stage = next->level > 0 ? next : &(struct stage){FLAT, 1, TO_THE_END};
        size_t count = stage->windows != TO_THE_END ? stage->windows : WINDOW_LIMIT - filled;
        for (size_t i = 0; i < count; i++)
            windows_ns[filled++] = cost_ns * stage->level * factor_at(stage->shape, i, random);
    }
}

/* Of the count windows that come just before windows_ns[end]. */
static struct window_range kernel_range(const double *windows_ns, size_t end, size_t count)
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

    return kernel;
}

/* No run of windows is within 0.1% of the tolerance, so rounding never decides a verdict. */
static void kernels_fill(struct judge *judge, struct series *series)
{
    for (size_t k = 0; k < FIXED_KERNELS; k++) {
        if (k > 0 && kernels[k].repeats_the_last)
            series[k] = series[k - 1];
        else
            fill_windows(&kernels[k], judge_random(judge), series[k].windows_ns);
    }
    for (size_t k = FIXED_KERNELS; k < KERNEL_COUNT;) {
        struct kernel kernel = draw_kernel(judge_source_random(judge));
        fill_windows(&kernel, judge_source_random(judge), series[k].windows_ns);
        if (!is_borderline(series[k].windows_ns))
            k++;
    }
}

/* Completes "On a kernel that ...". */
static const char *kernel_name(size_t index)
{
    return index < FIXED_KERNELS ? kernels[index].name : "changes at random";
}

/* Wrong rules for when to stop. Each is played on the same windows as the student's. A rule is
 * asked after every window whether it would stop there, given the n windows so far. */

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

static bool ring_agrees_but_for(const double *ns, size_t n, size_t slot)
{
    double read_ns[RUN];
    size_t count = 0;
    for (size_t i = n - RUN; n >= RUN && i < n; i++)
        if (i % RUN != slot)
            read_ns[count++] = ns[i];
    return latest_agree(read_ns, count, RUN - 1);
}

static size_t streak_at(const double *ns, size_t n)
{
    size_t streak = 0;
    for (size_t end = 1; end <= n; end++)
        streak = latest_agree(ns, end, streak + 1) ? streak + 1 : 1;
    return streak;
}

/* Rules out each wrong rule that would not have done as the student did after window n. */
static void weigh_stop(struct diagnosis *diagnosis, const double *ns, size_t n, bool stopped)
{
    bool is_full = n >= RUN;
    struct window_range range = kernel_range(ns, n, is_full ? RUN : n);
    double fastest_ns = range.fastest_ns, slowest_ns = range.slowest_ns,
           mean_ns = is_full ? bl_mean(ns + n - RUN, RUN) : 0;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("first_plateau",
              "You stop as soon as two windows agree. A short plateau is a tier, and a faster one "
              "may follow.",
              stopped == neighbours_agree(ns, n, 2)),
        CAUSE("slow_slide",
              "You stop when each window is close to its neighbour, which holds while the whole "
              "run slides. Compare the slowest with the fastest.",
              stopped == neighbours_agree(ns, n, RUN), stopped == neighbours_agree(ns, n, RUN + 1)),
        CAUSE("too_few_windows", "On every kernel you stop when one window too few agree.",
              stopped == latest_agree(ns, n, RUN - 1)),
        CAUSE(NULL, "On every kernel you wait for one window too many to agree.",
              stopped == latest_agree(ns, n, RUN + 1)),
        CAUSE("window_ignored",
              "You stop when the oldest and the newest agree. Those between count too.",
              stopped == (is_full && is_near(ns[n - 1], ns[n - RUN]))),
        CAUSE("window_ignored", "You stop as if one slot of a ring of windows were never read.",
              stopped == ring_agrees_but_for(ns, n, 0),
              stopped == ring_agrees_but_for(ns, n, RUN - 1)),
        CAUSE("share_of_the_slowest",
              "You take the tolerance as a share of the slowest window. It is a share of the "
              "fastest.",
              stopped == (is_full && is_near(fastest_ns, slowest_ns))),
        CAUSE("loose_tolerance",
              "You allow the tolerance on each side of the mean. It is for the whole range.",
              stopped == (is_full && is_near(fastest_ns, mean_ns) && is_near(slowest_ns, mean_ns))),
        CAUSE("absolute_tolerance",
              "You take the tolerance as nanoseconds. It is a share of the fastest window.",
              stopped == (is_full && slowest_ns - fastest_ns <= TOLERANCE_PERCENT)),
        CAUSE(NULL,
              "You stop only for windows that are exactly equal, as if the tolerance were 0. In C, "
              "5 / 100 is 0.",
              stopped == (is_full && slowest_ns == fastest_ns)),
        CAUSE(NULL, "You test only at the end of each block of windows. Test after every one.",
              stopped == (n % RUN == 0 && latest_agree(ns, n, RUN))),
        CAUSE(NULL,
              "You count from 1 again whenever a window breaks the agreement. Some of the windows "
              "before it may still agree with it, and they count.",
              stopped == (streak_at(ns, n) >= RUN)));
}

static const struct bl_steady_rule rule = {
    .window = 1, .windows = AGREEING_WINDOWS, .tolerance = TOLERANCE_PERCENT / 100.0};

struct attempt {
    const char *name;
    const double *windows_ns;
    size_t settles_at; /* 0 if not within the cap */
    size_t due;        /* how many windows should be taken */
    struct answer answer;
};

/* For the windows that an agreement ending there would need. */
static struct long_phrase describe_range(const struct attempt *attempt, size_t end)
{
    struct window_range range = kernel_range(attempt->windows_ns, end, AGREEING_WINDOWS);
    return finding_phrase("Windows %zu to %zu ran from %s to %s, which is %.1f%% apart.",
                          end - AGREEING_WINDOWS + 1, end, AS_TIME(range.fastest_ns),
                          AS_TIME(range.slowest_ns), range.percent);
}

static struct finding too_soon(const struct attempt *attempt)
{
    size_t taken = attempt->answer.taken;
    if (taken >= attempt->due || !attempt->answer.settled)
        return NO_FINDING;
    struct long_phrase evidence =
        taken >= AGREEING_WINDOWS
            ? describe_range(attempt, taken)
            : finding_phrase("The last gave %s a call, and %d must agree.",
                             AS_TIME(attempt->windows_ns[taken - 1]), AGREEING_WINDOWS);
    return finding_of("settled_too_soon", "On a kernel that %s, you stopped after %s. %s",
                      attempt->name, AS_MANY(taken, "window"), evidence.text);
}

static struct finding too_late(const struct attempt *attempt)
{
    if (attempt->answer.taken <= attempt->due || attempt->due == MAX_WINDOWS)
        return NO_FINDING;
    return finding_of("stops_late",
                      "On a kernel that %s, you went on to window %s, but %zu were enough. %s",
                      attempt->name, AS_COUNT(attempt->answer.taken), attempt->due,
                      describe_range(attempt, attempt->due).text);
}

static struct finding wrong_cap(const struct attempt *attempt)
{
    size_t taken = attempt->answer.taken;
    if (taken < attempt->due && !attempt->answer.settled)
        return finding_of("gives_up_early",
                          "On a kernel that %s, you gave up after %s. It is allowed %d.",
                          attempt->name, AS_MANY(taken, "window"), MAX_WINDOWS);
    if (!attempt->answer.returned)
        return finding_of("warms_for_ever",
                          "On a kernel that %s, you were still taking windows after %d, when the "
                          "grader stopped you. Some programs have no steady state, so stop at %d.",
                          attempt->name, WINDOW_LIMIT, MAX_WINDOWS);
    if (taken > MAX_WINDOWS)
        return finding_of("past_the_cap",
                          "On a kernel that %s, you took %zu windows. The most allowed is %d.",
                          attempt->name, taken, MAX_WINDOWS);
    return NO_FINDING;
}

static struct finding wrong_figures(const struct attempt *attempt)
{
    const struct answer *answer = &attempt->answer;
    double last_ns = attempt->windows_ns[answer->taken - 1];
    if (answer->windows != answer->taken)
        return finding_of(
            "windows_miscounted",
            "On a kernel that %s, you called next_window %s but returned windows = %s.",
            attempt->name, AS_MANY(answer->taken, "time"), AS_COUNT(answer->windows));
    if (!(fabs(answer->last_ns - last_ns) <= last_ns * 1e-6))
        return finding_of(
            "not_the_last_window",
            "On a kernel that %s, the last window gave %.7g ns but you returned last_ns = %.7g.",
            attempt->name, last_ns, answer->last_ns);
    return NO_FINDING;
}

static void judge_stops(struct judge *judge, const struct attempt *attempts)
{
    struct diagnosis early = {0};
    for (size_t k = 0; k < KERNEL_COUNT; k++)
        for (size_t n = 1; n <= attempts[k].answer.taken && n < MAX_WINDOWS; n++)
            weigh_stop(&early, attempts[k].windows_ns, n, n == attempts[k].answer.taken);
    struct diagnosis late = early;
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        diagnosis_note(&early, too_soon(&attempts[k]));
        diagnosis_note(&late, too_late(&attempts[k]));
        finding_judge(judge, "cap", wrong_cap(&attempts[k]));
    }
    diagnosis_judge(judge, "agreement", &early);
    finding_judge_after(judge, "prompt", diagnosis_finding(&late), "agreement");
}

/* A rule that is too strict or too loose also gives the wrong verdict at the cap, and one that has
 * no cap never gives up. Those are not further mistakes. */
static void judge_report(struct judge *judge, const struct attempt *attempts)
{
    bool ever_gave_up = false;
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        const struct attempt *attempt = &attempts[k];
        struct answer answer = attempt->answer;
        if (!answer.returned)
            continue;
        finding_judge(judge, "report", wrong_figures(attempt));
        if (answer.taken == attempt->settles_at && !answer.settled &&
            !judge_waits_on(judge, "report", "prompt"))
            judge_fail(judge, "report", "settling_denied",
                       "On a kernel that %s, you stopped at window %zu, where the latest %d "
                       "agreed, but returned settled = false.",
                       attempt->name, attempt->settles_at, AGREEING_WINDOWS);
        bool hides_unrest = answer.taken >= MAX_WINDOWS && answer.settled &&
                            !bl_is_steady(&rule, attempt->windows_ns, answer.taken);
        if (hides_unrest && !judge_waits_on(judge, "report", "agreement"))
            judge_fail(judge, "report", "never_settled_hidden",
                       "On a kernel that %s, you reached the cap and returned settled = true. %s "
                       "Your reader would take one point of a moving series for the kernel's cost.",
                       attempt->name, describe_range(attempt, answer.taken).text);
        ever_gave_up |= !answer.settled;
    }
    if (!ever_gave_up)
        judge_waits_on(judge, "report", "cap agreement");
}

static struct long_phrase name_step(const struct trial *trial, uint32_t step)
{
    (void)trial;
    return finding_phrase("on a kernel that %s", kernel_name(step));
}

static void judge_settle(struct judge *judge)
{
    struct series series[KERNEL_COUNT];
    kernels_fill(judge, series);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(series), .name_step = name_step});
    if (!run)
        return;
    struct attempt attempts[KERNEL_COUNT];
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        size_t settles_at = bl_settles_after(&rule, series[k].windows_ns, MAX_WINDOWS);
        attempts[k] = (struct attempt){.name = kernel_name(k),
                                       .windows_ns = series[k].windows_ns,
                                       .settles_at = settles_at,
                                       .due = settles_at > 0 ? settles_at : MAX_WINDOWS,
                                       .answer = RUN_OUTPUTS(run, struct answer, KERNEL_COUNT)[k]};
        /* Without two windows there is nothing to compare, and never being late is no merit. */
        if (attempts[k].answer.taken < 2 || attempts[k].answer.taken > WINDOW_LIMIT) {
            judge_fail(judge, "agreement", "nothing_compared",
                       "On a kernel that %s, settle() took %s. Agreement needs %d.",
                       attempts[k].name, AS_MANY(attempts[k].answer.taken, "window"),
                       AGREEING_WINDOWS);
            judge_waits_on(judge, "prompt cap report", "agreement");
            return;
        }
    }
    judge_stops(judge, attempts);
    judge_report(judge, attempts);
    judge_pass(judge, "prompt", "no window was taken after %d had agreed", AGREEING_WINDOWS);
    judge_pass(judge, "cap", "never went past %d windows, or gave up before", MAX_WINDOWS);
}

const struct grading grading = {
    .functions = {"settle"},
    .checks = {{"agreement", .points = 40,
                .pass = "no plateau, slide or wobble was taken for a steady state"},
               {"prompt", .points = 10},
               {"cap", .points = 25},
               {"report", .points = 25,
                .pass = "a kernel that never settled was reported as such"}},
    .judge = judge_settle,
};
