/* The part of judge.h that explains a run that did not deliver. It says what happened, where and
 * after what, and leaves the cause to a checker that can establish one. */
#include "grader/engine/judge_state.h"

/* What the log says that a program was doing when it hung or met a limit.
 *
 * A report must be the same on every run, but a hang is cut off wherever the watch finds it. So the
 * log is quoted exactly only where it had stopped growing. Of a log that was still growing, only
 * the kinds of event in its later half are told, since a loop has the same ones however long it
 * ran. */

static const struct {
    const char *once, *repeatedly;
} wordings[] = {
    [EVENT_CALL] = {.once = "a kernel call", .repeatedly = "calling a kernel"},
    [EVENT_READ] = {.once = "a clock reading", .repeatedly = "reading the clock"},
    [EVENT_SLEEP] = {.once = "a sleep", .repeatedly = "sleeping"},
    [EVENT_FORK] = {.once = "a fork"},
    [EVENT_REAP] = {.once = "a wait that collected a child"},
    [EVENT_KILL] = {.once = "a signal to a child", .repeatedly = "signalling a child"},
};

static uint64_t sum_of(const uint64_t *counts, size_t length)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += counts[i];
    return sum;
}

static bool is_in_endless_call(const struct run *run, size_t process)
{
    const struct process_facts *facts = &run->processes[process];
    for (unsigned k = 0; k < KERNEL_LIMIT; k++) {
        const struct kernel_model *kernel = &run->scenario.kernels[k];
        if (kernel->fate == FATE_HANGS && facts->reaped_at == 0 && facts->calls[k] > 0 &&
            facts->calls[k] + facts->inherited[k] > kernel->fate_after)
            return true;
    }
    return false;
}

static void add_kernel(const struct run *run, unsigned kernel, struct text *sentences)
{
    uint64_t cost_ns = run->scenario.kernels[kernel].cost_ns;
    if (cost_ns > 0)
        text_add(sentences, " (one that takes %s)", units_time((double)cost_ns).text);
}

static void last_steps_of_stopped_log(const struct run *run, struct text *sentences)
{
    for (size_t process = 0; process < run->process_count; process++) {
        if (is_in_endless_call(run, process)) {
            text_add(sentences, " %s had called a kernel that never returns.",
                     process == 0 ? "The first process" : "A child");
            return;
        }
    }
    struct event last = {.kind = EVENT_END};
    FOR_EACH_EVENT(event, run)
        if (event->process == 0 && event->kind != EVENT_END && event->kind != EVENT_WAIT)
            last = *event;
    uint64_t calls = sum_of(run->calls, KERNEL_LIMIT);
    uint64_t readings = sum_of(run->readings, SOURCE_COUNT);
    if (calls + readings > 0)
        text_add(sentences, " By then it had made %s and %s.", units_of(calls, "kernel call").text,
                 units_of(readings, "clock reading").text);
    if (last.kind >= COUNT_OF(wordings) || !wordings[last.kind].once)
        return;
    text_add(sentences, " %s last recorded step was %s",
             run->process_count > 1 ? "The first process's" : "Its", wordings[last.kind].once);
    if (last.kind == EVENT_CALL)
        add_kernel(run, last.which, sentences);
    text_add(sentences, ".");
}

struct tally {
    uint64_t events;
    unsigned kinds, kernels; /* a bit for each that came after the events that were passed over */
};

static struct tally tally_after(const struct run *run, uint64_t passed_over)
{
    struct tally tally = {0};
    struct replay *replay = run_replay(run);
    for (const struct event *event; (event = replay_next(replay));) {
        if (++tally.events > passed_over) {
            tally.kinds |= 1U << event->kind;
            tally.kernels |= event->kind == EVENT_CALL ? 1U << event->which : 0;
        }
        /* A stretch ends with its chunk, so it is short beside half of a long log. */
        struct stretch stretch = replay_skip(replay, UINT64_MAX);
        if (tally.events > passed_over) {
            tally.kinds |=
                (stretch.calls ? 1U << EVENT_CALL : 0) | (stretch.readings ? 1U << EVENT_READ : 0);
            tally.kernels |= stretch.calls ? 1U << stretch.kernel : 0;
        }
        tally.events += stretch.calls + stretch.readings;
    }
    replay_close(replay);
    return tally;
}

void last_steps_of_growing_log(const struct run *run, struct text *sentences)
{
    struct tally late = tally_after(run, run->event_count / 2);
    unsigned told = 0;
    for (unsigned kind = 0; kind < COUNT_OF(wordings); kind++) {
        if (!wordings[kind].repeatedly || !(late.kinds >> kind & 1))
            continue;
        text_add(sentences, " %s %s", told++ ? "and" : "To the end it kept",
                 wordings[kind].repeatedly);
        if (kind == EVENT_CALL && __builtin_popcount(late.kernels) == 1)
            add_kernel(run, (unsigned)__builtin_ctz(late.kernels), sentences);
    }
    if (told == 0)
        return;
    bool has_kernel = run->scenario.kernels[0].cost_ns > 0;
    text_add(sentences, "%s.",
             has_kernel && late.kernels == 0 ? ", with no kernel call in between" : "");
}

struct loss {
    enum report_status status;
    const char *what; /* to follow the function's name */
    struct text why;
};

static const struct loss losses[] = {
    [SANDBOX_EXITED] = {.status = REPORT_CRASHED, .what = "never returned"},
    [SANDBOX_CRASHED] = {.status = REPORT_CRASHED, .what = "crashed"},
    [SANDBOX_TIMED_OUT] = {.status = REPORT_TIMED_OUT, .what = "did not finish"},
    [SANDBOX_LIMIT] = {.status = REPORT_LIMIT_EXCEEDED, .what = "went past a limit"},
    [SANDBOX_FORBIDDEN] = {.status = REPORT_FORBIDDEN_CALL, .what = "was stopped by the sandbox"},
};

enum report_status judge_status_of(const struct sandbox_outcome *outcome)
{
    return losses[outcome->ending].status;
}

static struct loss explain(const struct run *run)
{
    const struct sandbox_outcome *outcome = &run->outcome;
    struct loss loss = losses[outcome->ending];
    bool exited = outcome->ending == SANDBOX_EXITED;
    bool hung = !run->corrupt && (outcome->blocked || outcome->out_of_cpu);
    text_add(&loss.why, "%s", outcome->explanation);
    if (outcome->memory_error) {
        loss.what = "was stopped for a memory error";
    } else if (hung && run->progress_was_moving) {
        text_add(&loss.why, " It was still getting through its inputs, but too slowly.");
    } else if (hung && run->log_was_growing) {
        last_steps_of_growing_log(run, &loss.why);
    } else if (hung) {
        last_steps_of_stopped_log(run, &loss.why);
    } else if (exited && run->overflowed) {
        loss.status = REPORT_LIMIT_EXCEEDED;
        loss.what = "was still going when it was stopped";
        text_add(&loss.why,
                 "It filled the grader's log, which has room for about %d million calls and clock "
                 "readings.",
                 LOG_CHUNK_LIMIT * LOG_CHUNK_SIZE / 1000000);
        last_steps_of_growing_log(run, &loss.why);
    } else if (exited && run->corrupt) {
        loss.what = "wrote to memory that is not its own";
        text_add(&loss.why, "The grader's record of the run was overwritten, so it cannot count.");
    } else if (exited) {
        text_add(&loss.why,
                 "Your code ended the whole program, with exit status %d. Only a function that "
                 "returns can be graded.",
                 outcome->exit_status);
    }
    return loss;
}

/* The scenario's kernel, if it has just one. */
static struct phrase name_kernel(const struct scenario *scenario)
{
    struct phrase name = {0};
    for (unsigned k = 1; k < KERNEL_LIMIT; k++)
        if (scenario->kernels[k].cost_ns > 0)
            return name;
    if (scenario->kernels[0].cost_ns > 0)
        snprintf(name.text, sizeof name.text, "with a kernel of %.40s",
                 units_time((double)scenario->kernels[0].cost_ns).text);
    return name;
}

static const char *check_with_account(const struct judge *judge, const char *account)
{
    for (size_t i = 0; i < judge->report->check_count; i++)
        if (judge->accounts[i] && strcmp(judge->accounts[i], account) == 0)
            return judge->report->checks[i].id;
    return NULL;
}

/* The first check that is lost with the run gets its account, and the rest point to that
 * one. What the report's own message says is not said again. */
static void fail_checks(struct judge *judge, const struct trial *trial, const struct loss *loss,
                        const char *event, const char *account)
{
    const char *mistake = report_status_name(loss->status),
               *told = check_with_account(judge, account);
    bool in_message = strstr(judge->report->message, text_string(&loss->why));
    for (size_t i = 0; i < judge->report->check_count; i++) {
        struct report_check *check = &judge->report->checks[i];
        if (!trial_names(trial, check->id) || judge_has_failed(judge, check->id))
            continue;
        /* The check's own chapter is about a rule that the run never got as far as breaking. */
        judge_set_text(&check->chapter, judge->chapter, strlen(judge->chapter));
        if (told) {
            judge_fail(judge, check->id, mistake, "This was lost in the same way as the %s check.",
                       told);
            continue;
        }
        judge_fail(judge, check->id, mistake, "%s", in_message ? event : account);
        judge->accounts[i] = text_copy(account);
        told = check->id;
    }
}

void judge_lose(struct judge *judge, const struct trial *trial, const char *when)
{
    struct loss loss = explain(judge->run);
    struct phrase kernel = name_kernel(&trial->scenario);
    if (judge->run->progress_was_moving || judge->run->outcome.ending == SANDBOX_LIMIT)
        when = NULL; /* the input that it had reached differs from run to run */
    if (!when || !*when)
        when = loss.status == REPORT_TIMED_OUT || loss.status == REPORT_LIMIT_EXCEEDED ? kernel.text
                                                                                       : "";
    SCOPED_STRING event =
        text_format("%s %s%s%s.", trial->function, loss.what, *when ? " " : "", when);
    SCOPED_STRING account = text_format("%s %s", event, text_string(&loss.why));
    if (judge->report->status == REPORT_FAILED) { /* no run has been lost before */
        judge->report->status = loss.status;
        judge_set_text(&judge->report->message, account, strlen(account));
    }
    fail_checks(judge, trial, &loss, event, account);
    text_free(&loss.why);
}
