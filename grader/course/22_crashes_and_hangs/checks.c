/* Exercise 22. One suite for each way to go wrong. The processes take turns in simulated time, so
 * an alarm in the child and a deadline in the parent are judged alike. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

#include <signal.h>

enum {
    GRACE_NS = 1100 * MILLISECOND, /* the header's second, and 10% */
};

struct suite {
    const char *id;
    struct question question;
    struct kernel_model kernels[KERNEL_LIMIT];
};

static uint64_t limit_ns(const struct suite *suite)
{
    return (uint64_t)suite->question.limit_s * SECOND;
}

static struct answer due_answer(const struct suite *suite, unsigned i)
{
    const struct kernel_model *kernel = &suite->kernels[i];
    if (kernel->fate == FATE_HANGS || kernel->cost_ns > limit_ns(suite))
        return (struct answer){CASE_TIMED_OUT, 0};
    if (kernel->fate == FATE_CRASHES)
        return (struct answer){CASE_CRASHED, kernel->fate_code};
    int returned = suite->question.returns[i];
    return (struct answer){returned ? CASE_FAILED : CASE_OK, returned};
}

static struct finding wrong_outcome(const struct suite *suite, unsigned i, struct answer given)
{
    static const char *const names[] = {"no verdict", "CASE_OK", "CASE_FAILED", "CASE_CRASHED",
                                        "CASE_TIMED_OUT"};
    struct answer due = due_answer(suite, i);
    bool has_detail = due.verdict == CASE_FAILED || due.verdict == CASE_CRASHED;
    if (given.verdict == due.verdict && (!has_detail || given.detail == due.detail))
        return NO_FINDING;
    const char *name =
        names[given.verdict > 0 && given.verdict <= CASE_TIMED_OUT ? given.verdict : 0];
    if (given.verdict == due.verdict)
        return finding_of(
            "wrong_detail",
            "cases[%u] is rightly %s, but its detail is %d and should be %d. Take a wait "
            "status apart with WEXITSTATUS or WTERMSIG.",
            i, name, given.detail, due.detail);
    if (due.verdict == CASE_FAILED)
        return finding_of("status_ignored",
                          "cases[%u] returned %d, but you reported %s. A case that gives up early "
                          "would pass for a fast one.",
                          i, due.detail, name);
    if (due.verdict == CASE_CRASHED)
        return finding_of(given.verdict == CASE_TIMED_OUT ? "crash_as_time_out" : "signal_ignored",
                          "cases[%u] died of signal %d well within its limit, but you reported %s. "
                          "Ask WIFSIGNALED first, and remember whether you sent the signal.",
                          i, due.detail, name);
    if (due.verdict == CASE_TIMED_OUT)
        return finding_of("overrun_missed",
                          "cases[%u] could not finish in its %u s, but you reported %s. A signal "
                          "from your own alarm or kill is a time-out, and no crash.",
                          i, suite->question.limit_s, name);
    return finding_of("healthy_case_blamed",
                      "cases[%u] needs %s of its %u s and returns 0, but you reported %s. Each "
                      "case's limit runs from its own start.",
                      i, units_time((double)suite->kernels[i].cost_ns).text,
                      suite->question.limit_s, name);
}

/* When each case began, and last when run_guarded returned. */
static void find_starts(const struct run *run, unsigned count, uint64_t *starts_ns)
{
    FOR_EACH_EVENT(event, run)
        if (event->kind == EVENT_CALL || event->kind == EVENT_MARK)
            starts_ns[event->kind == EVENT_CALL ? event->which : count] = event->start_ns;
}

static void judge_pace(struct judge *judge, const struct suite *suite, const struct run *run)
{
    uint64_t starts_ns[KERNEL_LIMIT + 1] = {0};
    find_starts(run, suite->question.count, starts_ns);
    for (unsigned i = 0; i < suite->question.count && starts_ns[i + 1] >= starts_ns[i]; i++) {
        uint64_t taken_ns = starts_ns[i + 1] - starts_ns[i], cost_ns = suite->kernels[i].cost_ns;
        struct phrase taken = units_time((double)taken_ns);
        if (due_answer(suite, i).verdict != CASE_TIMED_OUT) {
            if (taken_ns > cost_ns + GRACE_NS)
                judge_fail(judge, "prompt", "sat_out_the_limit",
                           "cases[%u] was over in %s, but you moved on after %s. A generous limit "
                           "should cost nothing when all goes well.",
                           i, units_time((double)cost_ns).text, taken.text);
        } else if (taken_ns > limit_ns(suite) + GRACE_NS || taken_ns < limit_ns(suite) / 20 * 19) {
            judge_fail(judge, "deadline", "wrong_moment",
                       "cases[%u] had a limit of %u s, but was stopped after %s.", i,
                       suite->question.limit_s, taken.text);
        }
    }
}

static void judge_suite(struct judge *judge, const struct suite *suite, const char *at_stake)
{
    struct trial trial = {
        .function = "run_guarded()",
        .checks = at_stake,
        TRIAL_INPUT(suite->question),
        .scenario = {.seed = bl_random_next(judge_random(judge)), .lockstep = true}};
    memcpy(trial.scenario.kernels, suite->kernels, sizeof suite->kernels);
    const struct run *run = judge_try(judge, &trial);
    if (run->outcome.blocked && strcmp(suite->id, "deadline") == 0)
        judge_fail(judge, "deadline", "no_deadline",
                   "One case never ends, and you waited for it for ever, so the later ones never "
                   "ran. Stop a case when its %u s are up.",
                   suite->question.limit_s);
    else if (!run->delivered)
        judge_lose(judge, &trial, NULL);
    if (!run->delivered)
        return;
    struct finding unfresh = isolation_unfresh(run, suite->question.count);
    if (unfresh.mistake) {
        judge_fail_all(judge, at_stake, unfresh.mistake, unfresh.message);
        return;
    }
    for (unsigned i = 0; i < suite->question.count; i++)
        finding_judge(judge, suite->id,
                      wrong_outcome(suite, i, RUN_OUTPUTS(run, struct answer, KERNEL_LIMIT)[i]));
    judge_pace(judge, suite, run);
    finding_judge(judge, "reaped", isolation_escaped(run));
    finding_judge(judge, "reaped", isolation_unreaped(run));
    finding_judge(judge, "reaped", isolation_overlapped(run));
}

static void judge_guard(struct judge *judge)
{
    static const struct suite failing = {
        .id = "exit_status",
        .question = {.count = 4, .limit_s = 30, .returns = {0, 3, 100, 0}},
        .kernels = {{.cost_ns = 200 * MILLISECOND},
                    {.cost_ns = 2 * MILLISECOND},
                    {.cost_ns = 50 * MILLISECOND},
                    {.cost_ns = 1500 * MILLISECOND}}};
    static const struct suite crashing = {
        .id = "crash",
        .question = {.count = 5, .limit_s = 5},
        .kernels = {{.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGSEGV},
                    {.cost_ns = 20 * MILLISECOND},
                    {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGKILL},
                    {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGTERM},
                    {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGABRT}}};
    static const struct suite hanging = {
        .id = "deadline",
        .question = {.count = 6, .limit_s = 3},
        .kernels = {{.cost_ns = 1800 * MILLISECOND},
                    {.cost_ns = 1900 * MILLISECOND},
                    {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                    {.cost_ns = 2700000000},
                    {.cost_ns = 100000000000},
                    {.cost_ns = 2 * MILLISECOND}}};
    static const struct suite patient = {
        .id = "deadline",
        .question = {.count = 3, .limit_s = 12},
        .kernels = {{.cost_ns = 11000000000},
                    {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                    {.cost_ns = 2 * MILLISECOND}}};
    judge_suite(judge, &failing, "exit_status prompt reaped");
    judge_suite(judge, &crashing, "crash");
    judge_suite(judge, &hanging, "deadline");
    judge_suite(judge, &patient, "deadline");
    judge_pass(judge, "exit_status", "failures were reported with their numbers");
    judge_pass(judge, "crash", "crashes were reported with their signals, and the rest ran");
    judge_pass(judge, "deadline", "cases that overran were stopped, and slow ones were not");
    judge_pass(judge, "prompt", "you moved on as soon as each case ended");
    judge_pass(judge, "reaped", "every child was waited for");
}

const struct grading grading = {
    .functions = {"run_guarded"},
    .checks = {{"exit_status", .points = 20},
               {"crash", .points = 25},
               {"deadline", .points = 35},
               {"prompt", .points = 5},
               {"reaped", .points = 15}},
    .judge = judge_guard,
};
