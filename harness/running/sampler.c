/* BL_LOOP owns the loop, so that the work is inlined into it. Between batches it calls
 * bl_next_batch, which moves through the phases. All else that a case can call is here too. */
#include "harness/running/sampler.h"

#include "harness/running/warmup.h"
#include "harness/statistics/random.h"

#include <stdarg.h>

enum phase {
    SETTING_UP,
    COLD,
    WARMING,
    SAMPLING,
    FINISHED
};

enum {
    /* A batch that lost its CPU lasts at least this long. After a shorter one, asking would cost
     * more than it could find. */
    LEAST_WAIT_NS = 200000,
    TRIAL_READINGS = 8,
};

/* A stopwatch for CPU time. Starting it twice, or stopping it twice, does nothing. */
struct cpu_watch {
    bool running;
    uint64_t started_ns, total_ns, stretches;
};

struct bl_sampler {
    const struct bl_job *job;
    struct bl_timing timing;
    struct bl_clock clock;
    enum phase phase;
    struct bl_random inputs;
    struct bl_warmup warmup;
    uint64_t start_ns, batch_start_ns, paused_ns, pause_start_ns;
    bool in_pause;
    struct cpu_watch cpu;
    uint64_t loop_start_ns, sampling_start_ns;
    uint64_t own_ns, unchecked_ns; /* that clock's last reading, and the batches' time since */
    uint64_t waited_ns, waited_in_warmup_ns;
    struct bl_batch *batches; /* the warm-up's full batches, then the samples */
    size_t batch_count;
    struct bl_process process;
};

volatile sig_atomic_t bl_is_timing;

static uint64_t now_ns(const struct bl_sampler *sampler)
{
    return sampler->clock.now_ns(sampler->clock.context);
}

static uint64_t cpu_ns(const struct bl_sampler *sampler)
{
    return sampler->clock.cpu_ns(sampler->clock.context);
}

/* `ab --instructions` has Valgrind follow these three functions by name. */
__attribute__((noinline)) static void bl_cpu_watch_reset(struct bl_sampler *sampler)
{
    sampler->cpu = (struct cpu_watch){0};
}

__attribute__((noinline)) static void bl_cpu_watch_start(struct bl_sampler *sampler)
{
    if (!sampler->cpu.running)
        sampler->cpu.started_ns = cpu_ns(sampler);
    sampler->cpu.running = true;
}

__attribute__((noinline)) static void bl_cpu_watch_stop(struct bl_sampler *sampler)
{
    if (!sampler->cpu.running)
        return;
    sampler->cpu.total_ns += cpu_ns(sampler) - sampler->cpu.started_ns;
    sampler->cpu.stretches++;
    sampler->cpu.running = false;
}

/* A reading is a system call, and each stretch holds about one: the end of its first and the start
 * of its last. That cost is taken off. */
static double watched_cpu_ns(const struct bl_sampler *sampler)
{
    double reading_ns = INFINITY;
    for (int trial = 0; trial < TRIAL_READINGS; trial++) {
        uint64_t before_ns = cpu_ns(sampler);
        reading_ns = fmin(reading_ns, (double)(cpu_ns(sampler) - before_ns));
    }
    return fmax(1, (double)sampler->cpu.total_ns - (double)sampler->cpu.stretches * reading_ns);
}

/* How much of the batch that just ended was spent waiting for a CPU. The clock's readings lie
 * outside the batches, so this is never too much. */
static uint64_t waited_in_batch(struct bl_sampler *sampler, uint64_t wall_ns)
{
    sampler->unchecked_ns += wall_ns;
    if (!sampler->clock.own_ns || wall_ns < LEAST_WAIT_NS)
        return 0;
    uint64_t own_ns = sampler->clock.own_ns(sampler->clock.context);
    double waited_ns = (double)sampler->unchecked_ns - (double)(own_ns - sampler->own_ns);
    sampler->own_ns = own_ns;
    sampler->unchecked_ns = 0;
    return (uint64_t)fmin(fmax(waited_ns, 0), (double)wall_ns);
}

/* The profile gets the batch's time without its waiting, of which any pauses bear their share. */
static void record_batch(struct bl_sampler *sampler, uint64_t wall_ns, uint64_t timed_ns,
                         uint64_t calls)
{
    uint64_t waited_ns = waited_in_batch(sampler, wall_ns);
    double waiting_share = (double)waited_ns / fmax(1, (double)wall_ns);
    uint64_t sampled_calls = sampler->process.sample_count * sampler->process.batch;
    sampler->waited_ns += waited_ns;
    sampler->batches[sampler->batch_count++] =
        (struct bl_batch){.began = {.ns = sampler->batch_start_ns - sampler->loop_start_ns,
                                    .calls = sampler->warmup.calls + sampled_calls},
                          .timed_ns = (uint64_t)((double)timed_ns * (1 - waiting_share)),
                          .calls = calls};
}

static uint64_t begin_sampling(struct bl_sampler *sampler, uint64_t batch)
{
    struct bl_process *process = &sampler->process;
    process->settled = sampler->warmup.settled || sampler->timing.planned;
    process->warmup_ns = sampler->warmup.spent_ns;
    process->warmup_calls = sampler->warmup.calls;
    process->call_wall_ns = sampler->warmup.fastest_ns;
    sampler->phase = SAMPLING;
    sampler->waited_in_warmup_ns = sampler->waited_ns;
    bl_cpu_watch_reset(sampler);
    sampler->sampling_start_ns = now_ns(sampler);
    process->batch = batch;
    return batch;
}

static void end_sampling(struct bl_sampler *sampler)
{
    struct bl_process *process = &sampler->process;
    uint64_t end_ns = now_ns(sampler);
    bl_cpu_watch_stop(sampler);
    double calls = (double)process->sample_count * (double)process->batch, timed_ns = 0;
    for (size_t i = 0; i < process->sample_count; i++)
        timed_ns += (double)process->elapsed_ns[i];
    process->mean_ns = timed_ns / calls;
    process->cpu_ns = watched_cpu_ns(sampler) / calls;
    process->cpu_share = process->cpu_ns / process->mean_ns;
    process->waiting_share = (double)(sampler->waited_ns - sampler->waited_in_warmup_ns) /
                             fmax(1, (double)(end_ns - sampler->sampling_start_ns));
    process->loop_ns = end_ns - sampler->loop_start_ns;
    /* In samples much shorter than the warm-up's batches, the clock's own cost shifts the level. */
    bool comparable = process->batch >= sampler->warmup.batch / 4 || sampler->warmup.count == 0;
    process->profile =
        bl_profile_of(sampler->batches, sampler->batch_count,
                      comparable ? sampler->batch_count : sampler->warmup.count,
                      (double)sampler->waited_ns / fmax(1, (double)process->loop_ns));
}

/* The limit is for slow calls. If one stall could end the sampling, that would be the median. */
static bool has_enough(const struct bl_sampler *sampler, uint64_t spent_ns)
{
    const struct bl_process *process = &sampler->process;
    double limit_ns = (double)sampler->timing.sampling_limit_ns;
    double due_ns = process->call_wall_ns * (double)process->batch * (double)process->sample_count;
    return process->sample_count == sampler->timing.samples ||
           ((double)spent_ns >= limit_ns &&
            (due_ns >= limit_ns / 2 || process->sample_count >= BL_FEWEST_SAMPLES));
}

static uint64_t take_sample(struct bl_sampler *sampler, uint64_t wall_ns, uint64_t timed_ns)
{
    struct bl_process *process = &sampler->process;
    record_batch(sampler, wall_ns, timed_ns, process->batch);
    /* A coarse clock can read 0, which no ratio could use. */
    process->elapsed_ns[process->sample_count++] = timed_ns ? timed_ns : 1;
    process->call_wall_ns = fmin(process->call_wall_ns, (double)wall_ns / (double)process->batch);
    uint64_t ended_ns = sampler->batch_start_ns + wall_ns;
    if (!has_enough(sampler, ended_ns - sampler->sampling_start_ns)) {
        process->cut_short =
            ended_ns - sampler->start_ns + 2 * wall_ns > sampler->timing.deadline_ns / 10 * 9;
        if (!process->cut_short)
            return process->batch;
    }
    end_sampling(sampler);
    return 0;
}

static uint64_t begin_warming(struct bl_sampler *sampler)
{
    const struct bl_timing *timing = &sampler->timing;
    sampler->phase = WARMING;
    if (sampler->clock.own_ns)
        sampler->own_ns = sampler->clock.own_ns(sampler->clock.context);
    sampler->loop_start_ns = now_ns(sampler);
    if (sampler->job->iterations)
        return begin_sampling(sampler, sampler->job->iterations);
    if (timing->planned && timing->warmup_ns == 0 && timing->sample_ns == 0)
        return begin_sampling(sampler, 1);
    return sampler->warmup.batch;
}

static uint64_t warm_up(struct bl_sampler *sampler, uint64_t wall_ns, uint64_t timed_ns)
{
    struct bl_warmup *warmup = &sampler->warmup;
    if (wall_ns >= warmup->full_batch_ns)
        record_batch(sampler, wall_ns, timed_ns, warmup->batch);
    if (!bl_warmup_add(warmup, wall_ns, timed_ns))
        return warmup->batch;
    return begin_sampling(sampler, bl_warmup_batch_for(warmup, sampler->timing.sample_ns));
}

/* Takes the batch that just ended. Returns the size of the next, or 0 to end the loop. */
static uint64_t advance(struct bl_sampler *sampler, uint64_t wall_ns)
{
    uint64_t timed_ns = wall_ns - sampler->paused_ns;
    switch (sampler->phase) {
    case SETTING_UP:
        sampler->phase = COLD;
        return sampler->job->iterations && sampler->job->counting == BL_NOT_COUNTED
                   ? begin_warming(sampler)
                   : 1;
    case COLD:
        sampler->process.cold_ns = timed_ns;
        return sampler->job->answer_only ? 0 : begin_warming(sampler);
    case WARMING:
        return warm_up(sampler, wall_ns, timed_ns);
    case SAMPLING:
        return take_sample(sampler, wall_ns, timed_ns);
    case FINISHED:
        bl_process_fail(&sampler->process, BL_FAILED, "a case can have only one BL_LOOP");
    }
    return 0;
}

uint64_t bl_next_batch(struct bl_state *state, uint64_t left)
{
    struct bl_sampler *sampler = state->sampler;
    uint64_t wall_ns = now_ns(sampler) - sampler->batch_start_ns;
    /* A case that pauses may time very little, beside which the work between batches would show. */
    if (sampler->process.paused)
        bl_cpu_watch_stop(sampler);
    if (left != 0)
        bl_fail(state, "BL_LOOP was left with break, so its calls were not all made");
    if (sampler->in_pause)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    uint64_t calls = sampler->process.status == BL_OK ? advance(sampler, wall_ns) : 0;
    if (calls == 0)
        sampler->phase = FINISHED;
    sampler->paused_ns = 0;
    bl_is_timing = sampler->phase == WARMING || sampler->phase == SAMPLING;
    bl_cpu_watch_start(sampler);
    sampler->batch_start_ns = now_ns(sampler);
    return calls;
}

void bl_pause(struct bl_state *state)
{
    struct bl_sampler *sampler = state->sampler;
    sampler->pause_start_ns = now_ns(sampler);
    bl_cpu_watch_stop(sampler);
    if (sampler->in_pause)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    sampler->in_pause = true;
    bl_is_timing = false;
    sampler->process.paused = true;
}

void bl_resume(struct bl_state *state)
{
    struct bl_sampler *sampler = state->sampler;
    if (!sampler->in_pause)
        bl_fail(state, "bl_resume has no bl_pause before it");
    sampler->in_pause = false;
    bl_is_timing = sampler->phase != COLD;
    bl_cpu_watch_start(sampler);
    sampler->paused_ns += now_ns(sampler) - sampler->pause_start_ns;
}

uint64_t bl_draw(struct bl_state *state)
{
    return bl_random_next(&state->sampler->inputs);
}

void bl_answer(struct bl_state *state, uint64_t value)
{
    /* A lone answer stays as it is, so that a message can quote it. */
    struct bl_process *process = &state->sampler->process;
    struct bl_random mixer = {process->answer};
    process->answer = (process->answered ? bl_random_next(&mixer) : 0) + value;
    process->answered = true;
}

void bl_answer_bytes(struct bl_state *state, const void *bytes, size_t length)
{
    bl_answer(state, length);
    for (size_t i = 0; i < length; i++)
        bl_answer(state, ((const unsigned char *)bytes)[i]);
}

void bl_counter(struct bl_state *state, const char *name, double value)
{
    struct bl_process *process = &state->sampler->process;
    struct bl_counter counter = {.value = value};
    bl_copy_printable(counter.name, sizeof counter.name, name);
    size_t at = 0;
    while (at < process->counter_count && strcmp(process->counters[at].name, counter.name) != 0)
        at++;
    if (at == BL_COUNTER_LIMIT || strlen(name) > BL_COUNTER_NAME_BYTES) {
        bl_fail(state, "a case can have 8 counters, with names of up to 31 bytes");
        return;
    }
    process->counters[at] = counter;
    if (at == process->counter_count)
        process->counter_count++;
}

void bl_bytes(struct bl_state *state, uint64_t per_iteration)
{
    state->sampler->process.work[BL_BYTES] = per_iteration;
}

void bl_items(struct bl_state *state, uint64_t per_iteration)
{
    state->sampler->process.work[BL_ITEMS] = per_iteration;
}

void bl_fail(struct bl_state *state, const char *reason)
{
    bl_process_fail(&state->sampler->process, BL_FAILED, "%s", reason);
}

void bl_process_fail(struct bl_process *process, enum bl_status status, const char *format, ...)
{
    if (process->status != BL_OK)
        return;
    process->status = status;
    char reason[2 * sizeof process->reason];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    bl_copy_printable(process->reason, sizeof process->reason, reason);
}

void bl_set_only_sample(struct bl_process *process, uint64_t elapsed_ns, uint64_t calls)
{
    process->elapsed_ns = bl_resize(process->elapsed_ns, 1, sizeof elapsed_ns);
    process->elapsed_ns[0] = elapsed_ns;
    process->sample_count = 1;
    process->batch = calls;
    process->mean_ns = bl_per_call_ns(process, 0);
    process->cpu_ns = process->mean_ns;
    process->call_wall_ns = process->mean_ns;
    process->profile.warm_mean_ns = process->mean_ns;
    process->settled = true;
}

double bl_per_call_ns(const struct bl_process *process, size_t sample)
{
    return (double)process->elapsed_ns[sample] / (double)process->batch;
}

struct bl_process bl_sample(const struct bl_job *job, const struct bl_clock *clock)
{
    struct bl_sampler sampler = {
        .job = job, .timing = job->timing, .clock = *clock, .inputs = {job->seed}};
    if (job->iterations || job->answer_only)
        sampler.timing = (struct bl_timing){.planned = true, .samples = 1};
    sampler.start_ns = now_ns(&sampler);
    sampler.warmup = bl_warmup_start(&sampler.timing);
    sampler.batches =
        bl_allocate(sampler.warmup.room + sampler.timing.samples, sizeof *sampler.batches);
    sampler.process.elapsed_ns = bl_allocate(sampler.timing.samples, sizeof(uint64_t));
    const struct bl_case *benchmark = job->benchmark;
    struct bl_state state = {benchmark->parameter, job->seed, benchmark->context, &sampler};
    benchmark->run(&state);
    bl_is_timing = false;
    if (sampler.phase != FINISHED)
        bl_fail(&state, sampler.phase == SETTING_UP ? "the case never reached a BL_LOOP"
                                                    : "the case returned from inside its BL_LOOP");
    free(sampler.warmup.per_call_ns);
    free(sampler.batches);
    sampler.process.wall_ns = now_ns(&sampler) - sampler.start_ns;
    return sampler.process;
}
