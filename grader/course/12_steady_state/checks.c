/* Exercise 12. The harness's rule says where each kernel settles. Stopping sooner, stopping later,
 * passing the cap and misreporting are four different mistakes, with a check each. */
#include "grader/base/units.h"
#include "grader/course/12_steady_state/kernels.h"
#include "grader/engine/judge.h"
#include "harness/steady.h"

#include <math.h>

static const struct bl_steady_rule rule = {
    .window = 1, .windows = AGREEING_WINDOWS, .tolerance = TOLERANCE_PERCENT / 100.0};

struct attempt {
    const struct kernel *kernel;
    const double *windows_ns;
    size_t settles_at; /* 0 if not within the cap */
    struct answer answer;
};

/* "1.00 µs to 1.40 µs", for the windows that an agreement ending there would need. */
struct range {
    struct phrase fastest, slowest;
    double percent;
};

static struct range range_before(const double *windows_ns, size_t end)
{
    double fastest = INFINITY, slowest = 0;
    for (size_t i = end - AGREEING_WINDOWS; i < end; i++) {
        fastest = fmin(fastest, windows_ns[i]);
        slowest = fmax(slowest, windows_ns[i]);
    }
    return (struct range){units_time(fastest), units_time(slowest), (slowest / fastest - 1) * 100};
}

static void fail_too_soon(struct judge *judge, const struct attempt *attempt)
{
    const struct kernel *kernel = attempt->kernel;
    size_t taken = attempt->answer.taken;
    if (taken < AGREEING_WINDOWS) {
        judge_fail(judge, "agreement", kernel->mistake,
                   "On a kernel that %s, you stopped after %s, at %s a call; %d must agree. %s",
                   kernel->name, units_of(taken, "window").text,
                   units_time(attempt->windows_ns[taken - 1]).text, AGREEING_WINDOWS,
                   kernel->lesson);
        return;
    }
    struct range range = range_before(attempt->windows_ns, taken);
    judge_fail(judge, "agreement", kernel->mistake,
               "On a kernel that %s, you stopped after %zu windows. The latest %d ran from %s to "
               "%s, which is %.1f%% apart. %s",
               kernel->name, taken, AGREEING_WINDOWS, range.fastest.text, range.slowest.text,
               range.percent, kernel->lesson);
}

static void judge_stop(struct judge *judge, const struct attempt *attempt)
{
    const char *name = attempt->kernel->name;
    size_t taken = attempt->answer.taken;
    size_t due = attempt->settles_at > 0 ? attempt->settles_at : MAX_WINDOWS;
    if (taken < due && attempt->answer.settled) {
        fail_too_soon(judge, attempt);
    } else if (taken < due) {
        judge_fail(judge, "cap", "gives_up_early",
                   "On a kernel that %s, you gave up after %s. It is allowed %d.", name,
                   units_of(taken, "window").text, MAX_WINDOWS);
    } else if (taken > due && due < MAX_WINDOWS) {
        struct range range = range_before(attempt->windows_ns, due);
        judge_fail(judge, "prompt", "stops_late",
                   "On a kernel that %s, windows %zu to %zu agreed: they ran from %s to %s, %.1f%% "
                   "apart. You went on to window %zu. Check your tolerance (5 / 100 is 0 in C), "
                   "and test the latest %d after every window, or a "
                   "kernel that settles just before the cap is reported as one that never did.",
                   name, due - AGREEING_WINDOWS + 1, due, range.fastest.text, range.slowest.text,
                   range.percent, taken, AGREEING_WINDOWS);
    } else if (!attempt->answer.returned) {
        judge_fail(judge, "cap", "warms_for_ever",
                   "On a kernel that %s, you were still taking windows after %d, when the grader "
                   "stopped you. Some programs have no steady state, so stop at %d.",
                   name, WINDOW_LIMIT, MAX_WINDOWS);
    } else if (taken > due) {
        judge_fail(judge, "cap", "past_the_cap",
                   "On a kernel that %s, you took %zu windows. The most allowed is %d.", name,
                   taken, MAX_WINDOWS);
    }
}

static void judge_verdict(struct judge *judge, const struct attempt *attempt)
{
    const struct answer *answer = &attempt->answer;
    const char *name = attempt->kernel->name;
    if (answer->taken == attempt->settles_at && !answer->settled) {
        judge_fail(
            judge, "report", "settling_denied",
            "On a kernel that %s, you stopped at window %zu, where the latest %d agreed, but "
            "returned settled = false.",
            name, attempt->settles_at, AGREEING_WINDOWS);
    } else if (answer->taken >= MAX_WINDOWS && answer->settled &&
               !bl_is_steady(&rule, attempt->windows_ns, answer->taken)) {
        struct range range = range_before(attempt->windows_ns, answer->taken);
        judge_fail(judge, "report", "never_settled_hidden",
                   "On a kernel that %s, you reached the cap and returned settled = true. The "
                   "latest %d windows ran from %s to %s. Your reader would take one point of a "
                   "moving series for the kernel's cost.",
                   name, AGREEING_WINDOWS, range.fastest.text, range.slowest.text);
    }
}

static void judge_figures(struct judge *judge, const struct attempt *attempt)
{
    const struct answer *answer = &attempt->answer;
    double last_ns = attempt->windows_ns[answer->taken - 1];
    if (answer->windows != answer->taken)
        judge_fail(judge, "report", "windows_miscounted",
                   "On a kernel that %s, you called next_window %s but returned windows = %s.",
                   attempt->kernel->name, units_of(answer->taken, "time").text,
                   units_count(answer->windows).text);
    else if (!(fabs(answer->last_ns - last_ns) <= last_ns * 1e-6))
        judge_fail(judge, "report", "not_the_last_window",
                   "On a kernel that %s, the last window gave %.6g ns but you returned last_ns = "
                   "%.6g.",
                   attempt->kernel->name, last_ns, answer->last_ns);
}

/* Without two windows there is nothing to compare, and never being late is no merit. */
static bool took_windows(struct judge *judge, const struct attempt *attempt)
{
    if (attempt->answer.taken >= 2 && attempt->answer.taken <= WINDOW_LIMIT)
        return true;
    for (size_t i = 0; grading.checks[i].id; i++)
        judge_fail(judge, grading.checks[i].id, "nothing_compared",
                   "On a kernel that %s, settle() took %s. Agreement needs %d.",
                   attempt->kernel->name, units_of(attempt->answer.taken, "window").text,
                   AGREEING_WINDOWS);
    return false;
}

static void judge_settle(struct judge *judge)
{
    struct question question;
    for (size_t k = 0; k < KERNEL_COUNT; k++)
        kernel_draw_windows(&kernels[k], judge_random(judge), question.windows_ns[k]);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "settle()",
                                         .checks = "agreement prompt cap report",
                                         TRIAL_INPUT(question)});
    if (!run)
        return;

    bool ever_gave_up = false;
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        struct attempt attempt = {.kernel = &kernels[k],
                                  .windows_ns = question.windows_ns[k],
                                  .settles_at =
                                      bl_settles_after(&rule, question.windows_ns[k], MAX_WINDOWS),
                                  .answer = RUN_OUTPUTS(run, struct answer, KERNEL_COUNT)[k]};
        if (!took_windows(judge, &attempt))
            return;
        judge_stop(judge, &attempt);
        if (attempt.answer.returned) {
            judge_verdict(judge, &attempt);
            judge_figures(judge, &attempt);
            ever_gave_up |= !attempt.answer.settled;
        }
    }
    if (!ever_gave_up)
        judge_fail(judge, "report", "never_says_unsettled",
                   "Three of the kernels do not settle within %d windows, but you never returned "
                   "settled = false. That is a finding, and your reader needs it.",
                   MAX_WINDOWS);

    judge_pass(judge, "agreement", "no plateau, slide or wobble was taken for a steady state");
    judge_pass(judge, "prompt", "no window was taken after %d had agreed", AGREEING_WINDOWS);
    judge_pass(judge, "cap", "never went past %d windows, or gave up before", MAX_WINDOWS);
    judge_pass(judge, "report", "a kernel that never settled was reported as such");
}

const struct grading grading = {
    .functions = {"settle"},
    .checks = {{"agreement", .points = 40},
               {"prompt", .points = 10},
               {"cap", .points = 25},
               {"report", .points = 25}},
    .judge = judge_settle,
};
