/* Exercise 12. The harness's rule says where each kernel settles. Stopping sooner, stopping later,
 * passing the cap and misreporting are four different mistakes, with a check each. */
#include "grader/course/12_steady_state/kernels.h"
#include "harness/running/steady.h"

#include <math.h>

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
                          end - AGREEING_WINDOWS + 1, end, units_time(range.fastest_ns).text,
                          units_time(range.slowest_ns).text, range.percent);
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
                             units_time(attempt->windows_ns[taken - 1]).text, AGREEING_WINDOWS);
    return finding_of("settled_too_soon", "On a kernel that %s, you stopped after %s. %s",
                      attempt->name, units_of(taken, "window").text, evidence.text);
}

static struct finding too_late(const struct attempt *attempt)
{
    if (attempt->answer.taken <= attempt->due || attempt->due == MAX_WINDOWS)
        return NO_FINDING;
    return finding_of("stops_late",
                      "On a kernel that %s, you went on to window %s, but %zu were enough. %s",
                      attempt->name, units_count(attempt->answer.taken).text, attempt->due,
                      describe_range(attempt, attempt->due).text);
}

static struct finding wrong_cap(const struct attempt *attempt)
{
    size_t taken = attempt->answer.taken;
    if (taken < attempt->due && !attempt->answer.settled)
        return finding_of("gives_up_early",
                          "On a kernel that %s, you gave up after %s. It is allowed %d.",
                          attempt->name, units_of(taken, "window").text, MAX_WINDOWS);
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

static struct finding settling_denied(const struct attempt *attempt)
{
    if (attempt->answer.taken != attempt->settles_at || attempt->answer.settled)
        return NO_FINDING;
    return finding_of("settling_denied",
                      "On a kernel that %s, you stopped at window %zu, where the latest %d agreed, "
                      "but returned settled = false.",
                      attempt->name, attempt->settles_at, AGREEING_WINDOWS);
}

static struct finding unrest_hidden(const struct attempt *attempt)
{
    const struct answer *answer = &attempt->answer;
    if (answer->taken < MAX_WINDOWS || !answer->settled ||
        bl_is_steady(&rule, attempt->windows_ns, answer->taken))
        return NO_FINDING;
    return finding_of("never_settled_hidden",
                      "On a kernel that %s, you reached the cap and returned settled = true. %s "
                      "Your reader would take one point of a moving series for the kernel's cost.",
                      attempt->name, describe_range(attempt, answer->taken).text);
}

static struct finding wrong_figures(const struct attempt *attempt)
{
    const struct answer *answer = &attempt->answer;
    double last_ns = attempt->windows_ns[answer->taken - 1];
    if (answer->windows != answer->taken)
        return finding_of(
            "windows_miscounted",
            "On a kernel that %s, you called next_window %s but returned windows = %s.",
            attempt->name, units_of(answer->taken, "time").text, units_count(answer->windows).text);
    if (!(fabs(answer->last_ns - last_ns) <= last_ns * 1e-6))
        return finding_of("not_the_last_window",
                          "On a kernel that %s, the last window gave %.7g ns but you returned "
                          "last_ns = %.7g.",
                          attempt->name, last_ns, answer->last_ns);
    return NO_FINDING;
}

/* Without two windows there is nothing to compare, and never being late is no merit. */
static bool took_windows(struct judge *judge, const struct attempt *attempt)
{
    if (attempt->answer.taken >= 2 && attempt->answer.taken <= WINDOW_LIMIT)
        return true;
    judge_fail(judge, "agreement", "nothing_compared",
               "On a kernel that %s, settle() took %s. Agreement needs %d.", attempt->name,
               units_of(attempt->answer.taken, "window").text, AGREEING_WINDOWS);
    judge_waits_on(judge, "prompt", "agreement");
    judge_waits_on(judge, "cap", "agreement");
    judge_waits_on(judge, "report", "agreement");
    return false;
}

static void judge_stops(struct judge *judge, const struct attempt *attempts)
{
    struct diagnosis early = {0};
    for (size_t k = 0; k < KERNEL_COUNT; k++)
        mistakes_weigh(&early, attempts[k].windows_ns, attempts[k].answer.taken);
    struct diagnosis late = early;
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        diagnosis_note(&early, too_soon(&attempts[k]));
        diagnosis_note(&late, too_late(&attempts[k]));
        finding_judge(judge, "cap", wrong_cap(&attempts[k]));
    }
    finding_judge(judge, "agreement", diagnosis_finding(&early));
    finding_judge_after(judge, "prompt", diagnosis_finding(&late), "agreement");
}

/* A rule that is too strict or too loose also gives the wrong verdict at the cap, and one that has
 * no cap never gives up. Those are not further mistakes. */
static void judge_report(struct judge *judge, const struct attempt *attempts)
{
    bool ever_gave_up = false;
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        if (!attempts[k].answer.returned)
            continue;
        finding_judge(judge, "report", wrong_figures(&attempts[k]));
        finding_judge_after(judge, "report", settling_denied(&attempts[k]), "prompt");
        finding_judge_after(judge, "report", unrest_hidden(&attempts[k]), "agreement");
        ever_gave_up |= !attempts[k].answer.settled;
    }
    if (!ever_gave_up && !judge_waits_on(judge, "report", "cap"))
        judge_waits_on(judge, "report", "agreement");
}

static struct long_phrase name_step(const struct trial *trial, uint32_t step)
{
    (void)trial;
    return finding_phrase("on a kernel that %s", kernel_name(step));
}

static void judge_settle(struct judge *judge)
{
    struct question question;
    kernels_fill(judge, &question);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "settle()",
                                         .checks = "agreement prompt cap report",
                                         TRIAL_INPUT(question),
                                         .name_step = name_step});
    if (!run)
        return;
    struct attempt attempts[KERNEL_COUNT];
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        size_t settles_at = bl_settles_after(&rule, question.windows_ns[k], MAX_WINDOWS);
        attempts[k] = (struct attempt){.name = kernel_name(k),
                                       .windows_ns = question.windows_ns[k],
                                       .settles_at = settles_at,
                                       .due = settles_at > 0 ? settles_at : MAX_WINDOWS,
                                       .answer = RUN_OUTPUTS(run, struct answer, KERNEL_COUNT)[k]};
        if (!took_windows(judge, &attempts[k]))
            return;
    }
    judge_stops(judge, attempts);
    judge_report(judge, attempts);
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
