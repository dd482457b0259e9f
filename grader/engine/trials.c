/* The half of judge.h that runs the program. losses.c explains a run that did not deliver. */
#include "grader/base/memory.h"
#include "grader/engine/judge_state.h"
#include "grader/engine/last_steps.h"

#include <stdlib.h>
#include <string.h>

enum {
    CPU_BUDGET_MS = 3000,
    /* Once one run has hung the program is not a correct one, and a quick report matters more. */
    CUT_AFTER_HANG = 6,
    OUTPUT_KEPT_BYTES = 4096,
};

bool judge_fault(struct judge *judge, const char *format, ...)
{
    struct text message = {0};
    va_list values;
    va_start(values, format);
    text_add_list(&message, format, values);
    va_end(values);
    error_set(&judge->fault, "%s", text_string(&message));
    text_free(&message);
    judge->faulted = true;
    return false;
}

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

struct live_run {
    const struct trial *trial;
    struct exchange *exchange;
    uint64_t halfway_log_mark;
    uint32_t halfway_progress;
};

static void serve(void *context)
{
    const struct live_run *live = context;
    if (live->trial->serve)
        live->trial->serve(live->trial->serve_context, live->exchange->output);
}

static void note_halfway(void *context)
{
    struct live_run *live = context;
    live->halfway_log_mark = last_steps_log_mark(live->exchange);
    live->halfway_progress = live->exchange->progress;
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
    struct live_run live = {.trial = trial, .exchange = exchange};
    struct sandbox_memory memory = judge->memory;
    memory.hooks =
        (struct sandbox_hooks){.serve = serve, .halfway = note_halfway, .context = &live};
    if (!sandbox_run(judge->sandbox, &memory, cpu_budget_ms(judge, trial), outcome, &judge->fault))
        return false;
    if (outcome->out_of_cpu) {
        judge->run->log_was_growing = last_steps_log_mark(exchange) != live.halfway_log_mark;
        judge->run->progress_was_moving = exchange->progress != live.halfway_progress;
    }
    judge->timed_out |= outcome->ending == SANDBOX_TIMED_OUT && !outcome->blocked;
    keep_output(judge, &outcome->output);
    run_read(judge->run, exchange);
    return true;
}

/* Only a check that some trial names gets the table's pass, so one that an exercise forgets to try
 * is a fault of the grader's and not free points. */
static void pass_until_failed(struct judge *judge, const struct trial *trial)
{
    char *ids = text_copy(trial->checks), *rest = ids;
    for (const char *id; (id = strtok_r(rest, " ", &rest));)
        for (size_t i = 0; i < judge->report->check_count; i++) {
            const struct report_check *check = &judge->report->checks[i];
            const char *pass = judge->grading->checks[i].pass;
            if (pass && !check->passed && strcmp(check->id, id) == 0)
                judge_pass(judge, id, "%s", pass);
        }
    free(ids);
}

const struct run *judge_try(struct judge *judge, const struct trial *trial)
{
    static _Alignas(64) struct exchange untouched;
    judge_end_run(judge);
    judge->run = memory_new(1, sizeof *judge->run);
    judge->run->scenario = trial->scenario;
    pass_until_failed(judge, trial);
    bool skipped = judge->faulted || (judge->timed_out && !has_anything_at_stake(judge, trial));
    if (!skipped && !execute(judge, trial))
        judge->faulted = true;
    if (skipped || judge->faulted) {
        judge->run->outcome.ending = SANDBOX_TIMED_OUT;
        run_read(judge->run, &untouched);
    }
    return judge->run;
}

const struct run *judge_run(struct judge *judge, const struct trial *trial)
{
    const struct run *run = judge_try(judge, trial);
    if (run->delivered)
        return run;
    judge_lose(judge, trial, trial->name_step ? trial->name_step(trial, run->progress).text : NULL);
    return NULL;
}
