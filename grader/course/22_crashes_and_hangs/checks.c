/* Exercise 22. The processes take turns in simulated time, so an alarm in the child and a deadline
 * in the parent are judged alike. A case is charged to the check for the way that it ends. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

#include <signal.h>
#include <sys/wait.h>

enum {
    GRACE_NS = 1100 * MILLISECOND, /* the header's second, and 10% */
};

struct suite {
    const char *checks; /* those that need its run */
    struct question question;
    struct kernel_model kernels[KERNEL_LIMIT];
};

/* The suites. Each fixed one is about one way to go wrong. */

static const struct suite fixed_suites[] = {
    {.checks = "exit_status prompt reaped",
     .question = {.count = 5, .limit_s = 30, .returns = {0, 3, 100, 0, 1}},
     .kernels = {{.cost_ns = 200 * MILLISECOND},
                 {.cost_ns = 2 * MILLISECOND},
                 {.cost_ns = 50 * MILLISECOND},
                 {.cost_ns = 1500 * MILLISECOND}}},
    {.checks = "crash",
     .question = {.count = 5, .limit_s = 5},
     .kernels = {{.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGSEGV},
                 {.cost_ns = 20 * MILLISECOND},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGKILL},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGTERM},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGABRT}}},
    {.checks = "deadline",
     .question = {.count = 6, .limit_s = 3},
     .kernels = {{.cost_ns = 1800 * MILLISECOND},
                 {.cost_ns = 1900 * MILLISECOND},
                 {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                 {.cost_ns = 2700000000},
                 {.cost_ns = 100000000000},
                 {.cost_ns = 2 * MILLISECOND}}},
    {.checks = "deadline",
     .question = {.count = 3, .limit_s = 12},
     .kernels = {{.cost_ns = 11000000000},
                 {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                 {.cost_ns = 2 * MILLISECOND}}},
};

/* Cases that end in every way, in any order. None ends near its limit. */
static struct suite draw_suite(struct bl_random *random, bool with_a_hang, bool with_crashes)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS, SIGFPE,
                                  SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGTERM};
    /* Ending 0 hangs. The rest take turns to return a failure, to crash and to return 0. */
    unsigned endings[KERNEL_LIMIT] = {0, 1, 2, 3, 4, 5, 6, 7};
    struct suite suite = {.checks = "exit_status crash deadline"};
    suite.question.count = (unsigned)drawing_whole(random, 6, KERNEL_LIMIT);
    /* One who polls without sleeping pays real time for each simulated second, so this suite stays
     * shorter than the fixed ones. */
    suite.question.limit_s = (unsigned)drawing_whole(random, 2, 8);
    bl_random_shuffle(random, endings, suite.question.count, sizeof *endings);
    for (unsigned i = 0; i < suite.question.count; i++) {
        struct kernel_model *kernel = &suite.kernels[i];
        kernel->cost_ns = drawing_size(random, MILLISECOND, 700 * MILLISECOND);
        if (endings[i] == 0 && with_a_hang)
            kernel->fate = FATE_HANGS;
        if (endings[i] % 3 == 2 && with_crashes)
            kernel->fate = FATE_CRASHES;
        kernel->fate_code = signals[bl_random_below(random, COUNT_OF(signals))];
        suite.question.returns[i] = endings[i] % 3 == 1 ? (int)drawing_whole(random, 1, 100) : 0;
    }
    return suite;
}

/* What the log shows of one case. */
struct history {
    bool started, reaped;
    unsigned process;
    uint64_t start_ns;
    uint64_t next_ns; /* when the next case began, or run_guarded returned */
    int status, sent_signal;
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

static void read_histories(const struct run *run, unsigned count, struct history *cases)
{
    FOR_EACH_EVENT(event, run) {
        unsigned next = event->kind == EVENT_MARK ? count : event->which;
        if ((event->kind == EVENT_CALL || event->kind == EVENT_MARK) && next > 0)
            cases[next - 1].next_ns = event->start_ns;
        if (event->kind == EVENT_CALL) {
            cases[next].started = true;
            cases[next].process = event->process;
            cases[next].start_ns = event->start_ns;
        }
        for (struct history *past = cases; past < cases + count; past++) {
            if (event->kind == EVENT_KILL && past->started && event->which == past->process)
                past->sent_signal = (int)event->value;
            if (event->kind == EVENT_REAP && past->started && event->which == past->process) {
                past->reaped = true;
                past->status = (int)event->value;
            }
        }
    }
}

/* The student's own signal, if that is what ended the case, or else 0. */
static int own_signal(const struct history *past)
{
    int signal = past->reaped && WIFSIGNALED(past->status) ? WTERMSIG(past->status) : 0;
    return signal == SIGALRM || signal == past->sent_signal ? signal : 0;
}

static struct finding wrong_outcome(const struct suite *suite, unsigned i,
                                    const struct history *past, struct answer given)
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
            "wrong_detail", "cases[%u] is rightly %s, but its detail is %d and should be %d.%s", i,
            name, given.detail, due.detail,
            past->reaped && given.detail == past->status
                ? " That is the whole wait status. WEXITSTATUS and WTERMSIG take it apart."
                : "");
    if (due.verdict == CASE_FAILED)
        return finding_of(
            "status_ignored", "cases[%u] returned %d, but you reported %s, not CASE_FAILED.%s", i,
            due.detail, name,
            given.verdict == CASE_OK ? " A case that gives up early would pass for a fast one."
                                     : "");
    if (due.verdict == CASE_CRASHED)
        return finding_of(given.verdict == CASE_TIMED_OUT ? "crash_as_time_out" : "signal_ignored",
                          "cases[%u] died of signal %d, which was not your doing, after %s of its "
                          "%u s. You reported %s, not CASE_CRASHED.",
                          i, due.detail, AS_TIME(suite->kernels[i].cost_ns),
                          suite->question.limit_s, name);
    if (due.verdict == CASE_TIMED_OUT)
        return finding_of(
            "overrun_missed", "cases[%u] could not finish in its %u s, but you reported %s.%s", i,
            suite->question.limit_s, name,
            own_signal(past)
                ? " It was your own alarm or kill that ended it, and that is a time-out."
                : "");
    return finding_of("healthy_case_blamed",
                      "cases[%u] needs %s of its %u s and returns 0, but you reported %s.%s", i,
                      AS_TIME(suite->kernels[i].cost_ns), suite->question.limit_s, name,
                      own_signal(past) ? " Your alarm or kill ended it before its time was up."
                                       : "");
}

static const char *check_for(const struct suite *suite, unsigned i, const struct history *past,
                             struct answer given)
{
    int due = due_answer(suite, i).verdict;
    if (due == CASE_CRASHED)
        return "crash";
    return due == CASE_TIMED_OUT || given.verdict == CASE_TIMED_OUT || own_signal(past)
               ? "deadline"
               : "exit_status";
}

static void judge_pace(struct judge *judge, const struct suite *suite, unsigned i,
                       const struct history *past)
{
    if (past->next_ns < past->start_ns)
        return;
    uint64_t taken_ns = past->next_ns - past->start_ns, cost_ns = suite->kernels[i].cost_ns;
    struct phrase taken = units_time((double)taken_ns);
    if (due_answer(suite, i).verdict != CASE_TIMED_OUT) {
        if (taken_ns > cost_ns + GRACE_NS)
            judge_fail(judge, "prompt", "sat_out_the_limit",
                       "cases[%u] was over in %s, but you moved on after %s. A generous limit "
                       "should cost nothing when all goes well.",
                       i, AS_TIME(cost_ns), taken.text);
    } else if (taken_ns > limit_ns(suite) + GRACE_NS || taken_ns < limit_ns(suite) / 20 * 19) {
        judge_fail(judge, "deadline", "wrong_moment",
                   "cases[%u] had a limit of %u s and never finished, but you moved on after %s.",
                   i, suite->question.limit_s, taken.text);
    }
}

static void judge_lost_run(struct judge *judge, const struct suite *suite,
                           const struct trial *trial, const struct run *run,
                           const struct history *cases)
{
    static const char *const fates[] = {
        [FATE_RETURNS] = "returns", [FATE_CRASHES] = "crashes", [FATE_HANGS] = "never ends"};
    unsigned last = run->progress - 1;
    if (last >= suite->question.count)
        judge_lose(judge, trial, "before the first case");
    else if (run->outcome.blocked && suite->kernels[last].fate == FATE_HANGS &&
             !cases[last].sent_signal && !cases[last].reaped)
        judge_fail(judge, "deadline", "no_deadline",
                   "cases[%u] never ends, and nothing stopped it, so you waited for ever. Stop a "
                   "case when its %u s are up.",
                   last, suite->question.limit_s);
    else
        judge_lose(
            judge, trial,
            finding_phrase("at cases[%u], which %s", last, fates[suite->kernels[last].fate]).text);
}

/* The first check that needed the run gives the account, unless an earlier one already has. */
static void judge_unfresh(struct judge *judge, const struct suite *suite, struct finding unfresh)
{
    const char *payer = judge_has_failed(judge, "exit_status") ? "exit_status" : NULL;
    for (size_t i = 0; grading.checks[i].id; i++) {
        const char *id = grading.checks[i].id;
        if (!strstr(suite->checks, id))
            continue;
        payer = payer ? payer : id;
        finding_judge_after(judge, id, unfresh, payer);
    }
}

static void judge_suite(struct judge *judge, const struct suite *suite)
{
    struct trial trial = {
        .function = "run_guarded()",
        .checks = suite->checks,
        TRIAL_INPUT(suite->question),
        .scenario = {.seed = bl_random_next(judge_random(judge)), .lockstep = true}};
    trial.scenario.clock.read_ns = 10 * MICROSECOND; /* so that watching it does not fill the log */
    memcpy(trial.scenario.kernels, suite->kernels, sizeof suite->kernels);
    const struct run *run = judge_try(judge, &trial);
    struct history cases[KERNEL_LIMIT] = {0};
    read_histories(run, suite->question.count, cases);
    if (!run->delivered) {
        judge_lost_run(judge, suite, &trial, run, cases);
        return;
    }
    struct finding unfresh = isolation_unfresh(run, suite->question.count);
    if (unfresh.mistake) {
        judge_unfresh(judge, suite, unfresh);
        return;
    }
    for (unsigned i = 0; i < suite->question.count; i++) {
        struct answer given = RUN_OUTPUTS(run, struct answer, KERNEL_LIMIT)[i];
        finding_judge(judge, check_for(suite, i, &cases[i], given),
                      wrong_outcome(suite, i, &cases[i], given));
        judge_pace(judge, suite, i, &cases[i]);
    }
    finding_judge(judge, "reaped", isolation_escaped(run));
    finding_judge(judge, "reaped", isolation_unreaped(run));
    finding_judge(judge, "reaped", isolation_overlapped(run));
}

static void judge_guard(struct judge *judge)
{
    for (size_t i = 0; i < COUNT_OF(fixed_suites); i++)
        judge_suite(judge, &fixed_suites[i]);
    /* A slip that is already paid for must not end the drawn run, and so cost other checks. */
    struct suite drawn =
        draw_suite(judge_source_random(judge), !judge_has_failed(judge, "deadline"),
                   !judge_has_failed(judge, "crash"));
    judge_suite(judge, &drawn);
}

const struct grading grading = {
    .functions = {"run_guarded"},
    .checks = {{"exit_status", .points = 20, .pass = "failures were reported with their numbers"},
               {"crash", .points = 25,
                .pass = "crashes were reported with their signals, and the rest ran"},
               {"deadline", .points = 35,
                .pass = "cases that overran were stopped, and slow ones were not"},
               {"prompt", .points = 5, .pass = "you moved on as soon as each case ended"},
               {"reaped", .points = 15, .pass = "every child was waited for"}},
    .judge = judge_guard,
};
