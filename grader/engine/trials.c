/* The half of judge.h that runs the program, and explains a run that did not deliver. */
#include "grader/base/memory.h"
#include "grader/engine/judge_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    CPU_BUDGET_MS = 3000,
    /* Once one run has hung the program is not a correct one, and a quick report matters more. */
    CUT_AFTER_HANG = 6,
    OUTPUT_KEPT_BYTES = 4096,
};

void judge_end_run(struct judge *judge)
{
    if (judge->run)
        text_free(&judge->run->outcome.output);
    free(judge->run);
    judge->run = NULL;
    if (judge->memory.data)
        sandbox_memory_close(&judge->memory);
    judge->memory = (struct sandbox_memory){0};
}

static bool has_anything_at_stake(struct judge *judge, const struct trial *trial)
{
    char *ids = text_copy(trial->checks), *rest = ids;
    bool at_stake = false;
    for (const char *id; (id = strtok_r(rest, " ", &rest));)
        at_stake |= !judge_has_failed(judge, id);
    free(ids);
    return at_stake;
}

static void keep_output(struct judge *judge, const struct text *output)
{
    size_t room = OUTPUT_KEPT_BYTES - judge->output.length;
    text_add_bytes(&judge->output, text_string(output),
                   output->length < room ? output->length : room);
}

struct service {
    const struct trial *trial;
    void *output;
};

static void serve(void *context)
{
    const struct service *service = context;
    service->trial->serve(service->trial->serve_context, service->output);
}

static uint32_t cpu_budget_ms(const struct judge *judge, const struct trial *trial)
{
    uint32_t budget_ms = trial->cpu_ms > CPU_BUDGET_MS ? trial->cpu_ms : CPU_BUDGET_MS;
    return judge->timed_out ? budget_ms / CUT_AFTER_HANG : budget_ms;
}

static bool execute(struct judge *judge, const struct trial *trial)
{
    if (trial->input_size > EXCHANGE_DATA_LIMIT)
        return error_set(&judge->fault, "the input for %s is too large", trial->function);
    if (!sandbox_memory_open(&judge->memory, sizeof(struct exchange), &judge->fault))
        return false;
    struct exchange *exchange = judge->memory.data;
    exchange->entry = trial->entry;
    exchange->scenario = trial->scenario;
    if (trial->input_size > 0)
        memcpy(exchange->input, trial->input, trial->input_size);

    struct sandbox_outcome *outcome = &judge->run->outcome;
    struct service service = {.trial = trial, .output = exchange->output};
    struct sandbox_memory memory = judge->memory;
    memory.serve = trial->serve ? serve : NULL;
    memory.serve_context = &service;
    if (!sandbox_run(judge->sandbox, &memory, cpu_budget_ms(judge, trial), outcome, &judge->fault))
        return false;
    if (outcome->starved)
        return error_set(&judge->fault, "this machine had no room for another process");
    judge->timed_out |= outcome->ending == SANDBOX_TIMED_OUT && !outcome->blocked;
    keep_output(judge, &outcome->output);
    run_read(judge->run, exchange);
    return true;
}

const struct run *judge_try(struct judge *judge, const struct trial *trial)
{
    static _Alignas(64) struct exchange untouched;
    judge_end_run(judge);
    judge->run = memory_new(1, sizeof *judge->run);
    judge->run->scenario = trial->scenario;
    bool skipped =
        *judge->fault.message || (judge->timed_out && !has_anything_at_stake(judge, trial));
    if (skipped || !execute(judge, trial)) {
        judge->run->outcome.ending = SANDBOX_TIMED_OUT;
        run_read(judge->run, &untouched);
    }
    return judge->run;
}

enum report_status judge_status_of(const struct sandbox_outcome *outcome)
{
    static const enum report_status statuses[] = {
        [SANDBOX_EXITED] = REPORT_CRASHED,           [SANDBOX_CRASHED] = REPORT_CRASHED,
        [SANDBOX_TIMED_OUT] = REPORT_TIMED_OUT,      [SANDBOX_LIMIT] = REPORT_LIMIT_EXCEEDED,
        [SANDBOX_FORBIDDEN] = REPORT_FORBIDDEN_CALL,
    };
    return statuses[outcome->ending];
}

/* Returns what the function did, to follow its name, and adds the longer account to why. */
static const char *explain(const struct run *run, enum report_status *status, struct text *why)
{
    static const char *const deeds[] = {
        [SANDBOX_CRASHED] = "crashed",
        [SANDBOX_TIMED_OUT] = "did not finish",
        [SANDBOX_LIMIT] = "went past a limit",
        [SANDBOX_FORBIDDEN] = "was stopped by the sandbox",
    };
    *status = judge_status_of(&run->outcome);
    if (run->outcome.ending != SANDBOX_EXITED) {
        text_add(why, "%s", run->outcome.explanation);
        return deeds[run->outcome.ending];
    }
    if (run->overflowed) {
        *status = REPORT_LIMIT_EXCEEDED;
        text_add(why,
                 "It filled the grader's log, which has room for about %d million calls and clock "
                 "readings. Look for a loop that never ends, or a count that keeps growing.",
                 LOG_CHUNK_LIMIT * LOG_CHUNK_SIZE / 1000000);
        return "was still going when it was stopped";
    }
    if (run->corrupt) {
        text_add(why, "The grader's record of the run was overwritten, so the run cannot count. "
                      "Look for a write through a bad pointer; make debug finds most.");
        return "wrote to memory that is not its own";
    }
    text_add(why,
             "Your code ended the whole program, with exit status %d. Only a function that returns "
             "can be graded; exit and _exit belong in a forked child.",
             run->outcome.exit_status);
    return "never returned";
}

void judge_lose(struct judge *judge, const struct trial *trial, const char *when)
{
    struct text why = {0};
    enum report_status status;
    const char *deed = explain(judge->run, &status, &why);
    char *event =
        text_format("%s %s%s%s.", trial->function, deed, when ? " " : "", when ? when : "");
    if (!*judge->report->message) {
        char *message = text_format("%s %s", event, text_string(&why));
        judge->report->status = status;
        judge_set_text(&judge->report->message, message, strlen(message));
        free(message);
        text_free(&why);
    } else if (strstr(judge->report->message, text_string(&why))) {
        text_free(&why);
    }
    char *account = text_format("%s%s%s", event, why.length ? " " : "", text_string(&why));
    judge_fail_all(judge, trial->checks, report_status_name(status), account);
    free(account);
    free(event);
    text_free(&why);
}

const struct run *judge_run(struct judge *judge, const struct trial *trial)
{
    const struct run *run = judge_try(judge, trial);
    if (run->delivered)
        return run;
    judge_lose(judge, trial, trial->name_step ? trial->name_step(trial, run->progress).text : NULL);
    return NULL;
}
