/* The part of judge.h that runs the program and reads its log. losses.c explains a run that did not
 * deliver. */
#include "grader/engine/run.h"

#include "grader/base/c_tokens.h"
#include "grader/engine/judge_state.h"

#include <sys/param.h>

enum {
    CPU_BUDGET_MS = 6000,
    /* Once one run has hung the program is not a correct one, and a quick report matters more. */
    CUT_AFTER_HANG = 6,
    OUTPUT_KEPT_BYTES = 4096,
};

struct replay *run_replay(const struct run *run)
{
    return replay_open(&run->scenario, run->exchange);
}

static void add_process(struct run *run, const struct event *fork, unsigned place)
{
    struct process_facts *child = &run->processes[run->process_count++];
    *child = (struct process_facts){.parent = fork->process, .forked_at = place};
    for (unsigned k = 0; k < KERNEL_LIMIT; k++)
        child->inherited[k] = fork->machine->kernels[k].calls;
}

static void add_event(struct run *run, const struct event *event, unsigned *places)
{
    struct process_facts *process = &run->processes[event->process];
    run->event_count++;
    switch (event->kind) {
    case EVENT_CALL:
        process->calls[event->which]++;
        run->calls[event->which]++;
        run->sums[event->which] += event->value;
        break;
    case EVENT_READ:
        run->readings[event->which]++;
        break;
    case EVENT_FORK:
        add_process(run, event, ++*places);
        break;
    case EVENT_REAP:
        run->processes[event->which].reaped_at = ++*places;
        break;
    case EVENT_ESCAPE:
        process->escaped = true;
        break;
    default:
        break;
    }
}

static void add_stretch(struct run *run, struct stretch stretch)
{
    run->processes[stretch.process].calls[stretch.kernel] += stretch.calls;
    run->event_count += stretch.calls + stretch.readings;
    run->calls[stretch.kernel] += stretch.calls;
    run->sums[stretch.kernel] += stretch.sum;
    run->readings[SOURCE_NOW] += stretch.readings;
}

void run_read(struct run *run, const struct exchange *exchange)
{
    run->exchange = exchange;
    run->output = exchange->output;
    run->progress = exchange->progress;
    run->overflowed = exchange->overflowed;
    run->process_count = 1;

    struct replay *replay = run_replay(run);
    unsigned places = 0;
    for (const struct event *event; (event = replay_next(replay));) {
        add_event(run, event, &places);
        add_stretch(run, replay_skip(replay, UINT64_MAX));
    }
    run->corrupt = replay_is_corrupt(replay);
    replay_close(replay);

    run->delivered = exchange->delivered && !run->overflowed && !run->corrupt &&
                     run->outcome.ending == SANDBOX_EXITED && run->outcome.exit_status == 0;
}

bool judge_fault(struct judge *judge, const char *format, ...)
{
    SCOPED_TEXT message = {0};
    va_list values;
    va_start(values, format);
    text_add_list(&message, format, values);
    va_end(values);
    error_set(&judge->fault, "%s", text_string(&message));
    judge->faulted = true;
    return false;
}

void judge_end_run(struct judge *judge)
{
    if (judge->run)
        text_free(&judge->run->outcome.output);
    free(judge->run);
    judge->run = NULL;
    sandbox_memory_close(&judge->memory);
}

bool trial_names(const struct trial *trial, const char *id)
{
    return c_token_is_any(&(struct c_token){.start = id, .length = strlen(id)}, trial->checks);
}

static bool has_anything_at_stake(struct judge *judge, const struct trial *trial)
{
    for (size_t i = 0; i < judge->report->check_count; i++) {
        const char *id = judge->report->checks[i].id;
        if (trial_names(trial, id) && !judge_has_failed(judge, id))
            return true;
    }
    return false;
}

struct live_run {
    const struct trial *trial;
    struct exchange *exchange;
    uint64_t log_mark, used_ms, log_grew_ms, progress_moved_ms;
    uint32_t progress;
};

static void serve(void *context)
{
    const struct live_run *live = context;
    if (live->trial->serve)
        live->trial->serve(live->trial->serve_context, live->exchange->output);
}

/* A number that changes whenever the log does, since entries only ever replace zeros. */
static uint64_t log_mark(const struct exchange *exchange)
{
    uint64_t mark = 0;
    uint32_t last_chunk = exchange->last_chunk;
    for (uint32_t chunk = 0; chunk <= last_chunk && chunk < LOG_CHUNK_LIMIT; chunk++) {
        for (size_t i = 0; i < LOG_CHUNK_SIZE; i += sizeof mark) {
            uint64_t word;
            memcpy(&word, &exchange->log[chunk][i], sizeof word);
            mark += word;
        }
    }
    return mark;
}

static uint64_t last_advance_ms(void *context, uint64_t used_ms)
{
    struct live_run *live = context;
    uint64_t mark = log_mark(live->exchange);
    uint32_t progress = live->exchange->progress;
    if (mark != live->log_mark)
        live->log_grew_ms = used_ms;
    if (progress != live->progress)
        live->progress_moved_ms = used_ms;
    live->log_mark = mark;
    live->progress = progress;
    live->used_ms = used_ms;
    return MAX(live->log_grew_ms, live->progress_moved_ms);
}

static void begin_run(struct judge *judge, const struct trial *trial)
{
    judge_end_run(judge);
    judge->run = memory_new(1, sizeof *judge->run);
    judge->run->scenario = trial->scenario;
}

static bool execute(struct judge *judge, const struct trial *trial, bool probe)
{
    begin_run(judge, trial);
    if (trial->input_size > EXCHANGE_DATA_LIMIT)
        return error_set(&judge->fault, "the input for %s is too large", trial->function);
    if (!sandbox_memory_open(&judge->memory, sizeof(struct exchange), &judge->fault))
        return false;
    struct exchange *exchange = judge->memory.data;
    exchange->entry = trial->entry;
    exchange->scenario = trial->scenario;
    if (trial->input_size > 0)
        memcpy(exchange->input, trial->input, trial->input_size);

    struct run *run = judge->run;
    struct live_run live = {.trial = trial, .exchange = exchange};
    struct sandbox_memory memory = judge->memory;
    memory.hooks = (struct sandbox_hooks){
        .serve = serve, .last_advance_ms = last_advance_ms, .context = &live};
    uint32_t cpu_ms = MAX(trial->cpu_ms, CPU_BUDGET_MS) / (judge->timed_out ? CUT_AFTER_HANG : 1);
    if (probe ? !sandbox_run_probe(judge->sandbox, &memory, cpu_ms, &run->outcome, &judge->fault)
              : !sandbox_run(judge->sandbox, &memory, cpu_ms, &run->outcome, &judge->fault))
        return false;
    if (run->outcome.out_of_cpu) {
        uint64_t lately_ms = run->outcome.stuck ? live.used_ms : live.used_ms / 2;
        run->log_was_growing = live.log_grew_ms > lately_ms;
        run->progress_was_moving = live.progress_moved_ms > lately_ms;
    }
    return true;
}

/* A memory error in the probe is the trial's outcome. Otherwise the program itself is run, and the
 * probe only lends a crash its line: it is slower and needs more stack, so it may fail alone. A
 * trial that the grader serves cannot be run twice, and there the probe stands in. */
static bool execute_both(struct judge *judge, const struct trial *trial)
{
    if (!execute(judge, trial, true))
        return false;
    struct sandbox_outcome probed = judge->run->outcome;
    bool hung = probed.out_of_cpu || ((struct exchange *)judge->memory.data)->overflowed;
    judge->probe_gave_up = hung && !judge->probe_found;
    if (probed.memory_error || trial->serve || judge->probe_gave_up) {
        judge->probe_found |= probed.ending == SANDBOX_CRASHED;
        return true;
    }
    if (!execute(judge, trial, false))
        return false;
    struct sandbox_outcome *outcome = &judge->run->outcome;
    if (probed.ending == SANDBOX_CRASHED && outcome->ending == SANDBOX_CRASHED) {
        memcpy(outcome->explanation, probed.explanation, sizeof probed.explanation);
        outcome->memory_error = false;
        judge->probe_found = true;
    }
    return true;
}

/* Only a check that some trial names gets the table's pass, so one that an exercise forgets to try
 * is a fault of the grader's and not free points. */
static void pass_until_failed(struct judge *judge, const struct trial *trial)
{
    for (size_t i = 0; i < judge->report->check_count; i++) {
        const struct report_check *check = &judge->report->checks[i];
        const char *pass = judge->grading->checks[i].pass;
        if (pass && !check->passed && trial_names(trial, check->id))
            judge_pass(judge, check->id, "%s", pass);
    }
}

const struct run *judge_try(struct judge *judge, const struct trial *trial)
{
    static _Alignas(64) struct exchange untouched;
    pass_until_failed(judge, trial);
    bool skipped = judge->faulted || judge->probe_gave_up ||
                   (judge->timed_out && !has_anything_at_stake(judge, trial));
    if (!skipped)
        judge->faulted =
            judge->probing ? !execute_both(judge, trial) : !execute(judge, trial, false);
    if (skipped || judge->faulted) {
        begin_run(judge, trial);
        judge->run->outcome.ending = SANDBOX_TIMED_OUT;
    }
    struct run *run = judge->run;
    run_read(run, judge->memory.data ? judge->memory.data : &untouched);
    judge->timed_out |=
        run->overflowed || (run->outcome.ending == SANDBOX_TIMED_OUT && !run->outcome.blocked);
    judge->suspect |=
        run->outcome.suspect || run->outcome.ending == SANDBOX_CRASHED || run->corrupt;
    text_add_bytes(&judge->output, text_string(&run->outcome.output),
                   MIN(run->outcome.output.length, OUTPUT_KEPT_BYTES - judge->output.length));
    return run;
}

const struct run *judge_run(struct judge *judge, const struct trial *given)
{
    SCOPED_STRING first_function = text_format("%s()", judge->grading->functions[0]);
    SCOPED_TEXT every_check = {0};
    for (size_t i = 0; i < judge->report->check_count; i++)
        text_add(&every_check, "%s ", judge->report->checks[i].id);
    struct trial trial = *given;
    trial.function = trial.function ? trial.function : first_function;
    trial.checks = trial.checks ? trial.checks : text_string(&every_check);

    const struct run *run = judge_try(judge, &trial);
    if (!run->delivered)
        judge_lose(judge, &trial,
                   trial.name_step ? trial.name_step(&trial, run->progress).text : trial.when);
    return run->delivered ? run : NULL;
}
