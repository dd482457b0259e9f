/* Exercise 29. The log says when each request really went, and when its reply came. */
#include "grader/checks/exercise.h"
#include "protocol.h"

#define ALL_CHECKS "all_sent never_early catches_up latency"

struct history {
    uint64_t start_ns, sent;
    uint64_t sent_ns[REQUEST_LIMIT], replied_ns[REQUEST_LIMIT];
};

static void read_history(const struct run *run, struct history *history)
{
    *history = (struct history){0};
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_READ && history->start_ns == 0)
            history->start_ns = event->end_ns + LEAD_NS;
        if (event->kind == EVENT_MARK && history->sent++ < REQUEST_LIMIT) {
            history->sent_ns[history->sent - 1] = event->start_ns;
            history->replied_ns[history->sent - 1] = event->end_ns;
        }
    }
}

static void judge_request(struct judge *judge, const struct load *load,
                          const struct history *history, size_t i, uint64_t latency_ns)
{
    double due_ns = (double)(history->start_ns + i * load->interval_ns);
    double sent_ns = (double)history->sent_ns[i], replied_ns = (double)history->replied_ns[i];
    double ready_ns = fmax(due_ns, i > 0 ? (double)history->replied_ns[i - 1] : 0);
    double slack_ns = (double)load->interval_ns / 10;
    if (sent_ns < due_ns - slack_ns)
        judge_fail(judge, "never_early", "sent_early",
                   "Request %zu was sent %s before it was due. That is a heavier load than the one "
                   "that you were asked to measure.",
                   i, units_time(due_ns - sent_ns).text);
    if (sent_ns > ready_ns + slack_ns)
        judge_fail(
            judge, "catches_up", "closed_loop",
            "Request %zu was due and the server was free, but you waited %s more. A tester that "
            "falls behind eases off just when the server struggles, and users do not. Work out "
            "each due time from the schedule alone, and wait for exactly that moment.",
            i, units_time(sent_ns - ready_ns).text);
    if (fabs((double)latency_ns - (replied_ns - due_ns)) <= slack_ns || replied_ns < due_ns)
        return;
    bool from_sending = fabs((double)latency_ns - (replied_ns - sent_ns)) <= slack_ns;
    judge_fail(judge, "latency", from_sending ? "from_the_actual_start" : "wrong_value",
               "The reply to request %zu came %s after it was due, but you recorded %s.%s", i,
               units_time(replied_ns - due_ns).text, units_time((double)latency_ns).text,
               from_sending ? " That leaves out its wait behind a slow request, which is nearly "
                              "all that its user saw."
                            : "");
}

static void judge_load(struct judge *judge, const struct load *load)
{
    const struct run *run = judge_run(
        judge, &(struct trial){.function = "run_load()",
                               .checks = ALL_CHECKS,
                               TRIAL_INPUT(*load),
                               .scenario = {.seed = bl_random_next(judge_random(judge))}});
    if (!run)
        return;
    struct history history;
    read_history(run, &history);
    if (history.sent != load->count) {
        judge_fail(judge, "all_sent", history.sent < load->count ? "skipped" : "too_many",
                   "You sent %s of the %zu requests. The ones that fall due during a stall are "
                   "the slow ones, so skipping them hides the stall.",
                   units_count(history.sent).text, load->count);
        judge_fail_all(judge, ALL_CHECKS, "not_yet", "This is tried once every request is sent.");
        return;
    }
    for (size_t i = 0; i < load->count; i++)
        judge_request(judge, load, &history, i, RUN_OUTPUTS(run, uint64_t, REQUEST_LIMIT)[i]);
    if (history.replied_ns[load->count - 1] <
        history.start_ns + (load->count - 1) * load->interval_ns)
        judge_fail(judge, "catches_up", "not_yet", "This is tried once no request is early.");
}

static void judge_generator(struct judge *judge)
{
    struct load load = {.interval_ns = 10 * MILLISECOND, .count = 12};
    for (size_t i = 0; i < load.count; i++)
        load.service_ns[i] = i == 0 ? 50 * MILLISECOND : MILLISECOND;
    judge_load(judge, &load);

    load = (struct load){.interval_ns = MILLISECOND, .count = REQUEST_LIMIT};
    for (size_t i = 0; i < load.count; i++)
        load.service_ns[i] = 200000 + bl_random_below(judge_random(judge), 100000);
    load.service_ns[40] = 30 * MILLISECOND;
    load.service_ns[150] = UINT64_C(5) * SECOND;
    judge_load(judge, &load);
    load.interval_ns = 1500 * MILLISECOND;
    load.count = 5;
    judge_load(judge, &load);
    judge_pass(judge, "all_sent", "every request was sent, however late");
    judge_pass(judge, "never_early", "none was sent before it was due");
    judge_pass(judge, "catches_up", "the backlog after a stall went out without a pause");
    judge_pass(judge, "latency", "each latency runs from the moment that its request was due");
}

const struct grading grading = {
    .functions = {"run_load"},
    .checks = {{"all_sent", .points = 10},
               {"never_early", .points = 10},
               {"catches_up", .points = 35},
               {"latency", .points = 45}},
    .judge = judge_generator,
};
