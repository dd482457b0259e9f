/* Stands in for the harness inside one case's process. It has no clock. It knows when the clock
 * would be running, and refuses the same misuse that the harness does. */
#include "grader/course/67_study/driver.h"
#include "grader/runtime/runtime.h"

#include <stdio.h>

enum {
    LEAST_SECOND_BATCH = 2,
};

struct bl_sampler sampler;

PROGRAM_API void bl_fail(struct bl_state *state, const char *reason)
{
    (void)state;
    char *failure = sampler.record->failure;
    if (!*failure)
        snprintf(failure, NAME_BYTES, "%s", reason && *reason ? reason : "it called bl_fail");
}

static void set_clock_running(bool running)
{
    sampler.timed = running && sampler.pass == PASS_TIMED ? sampler.timed_record : NULL;
}

/* The first batch is one iteration. The second is long enough to fill the watched look-ups, and has
 * several iterations, so that it shows whether the compiler has merged them. */
static uint64_t second_batch(void)
{
    struct timed_record *timed = sampler.timed_record;
    uint64_t each = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    uint64_t iterations = each > 0 ? WATCHED_LOOKUPS / each : 0;
    if (iterations < LEAST_SECOND_BATCH || timed->sets_built_or_freed > 0)
        iterations = LEAST_SECOND_BATCH;
    timed->first_iteration_lookups = each;
    timed->iterations = 1 + iterations;
    return iterations;
}

PROGRAM_API uint64_t bl_next_batch(struct bl_state *state, uint64_t left)
{
    if (left != 0)
        bl_fail(state, "BL_LOOP was left with break, so its calls were not all made");
    if (sampler.paused)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    if (sampler.finished)
        bl_fail(state, "a case can have only one BL_LOOP");
    unsigned wanted = sampler.pass == PASS_TIMED ? 2 : 1;
    sampler.finished = *sampler.record->failure || sampler.batches++ == wanted;
    set_clock_running(!sampler.finished);
    return sampler.finished ? 0 : sampler.batches == 1 ? 1 : second_batch();
}

PROGRAM_API void bl_pause(struct bl_state *state)
{
    if (sampler.paused)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    if (sampler.timed)
        sampler.timed->pauses++;
    sampler.paused = true;
    set_clock_running(false);
}

PROGRAM_API void bl_resume(struct bl_state *state)
{
    if (!sampler.paused)
        bl_fail(state, "bl_resume has no bl_pause before it");
    sampler.paused = false;
    set_clock_running(sampler.batches > 0 && !sampler.finished);
}

static void note_draw(void)
{
    if (sampler.timed)
        sampler.timed->draws++;
}

PROGRAM_API uint64_t bl_draw(struct bl_state *state)
{
    (void)state;
    note_draw();
    return mix(sampler.random_state += 0x9e3779b97f4a7c15U);
}

int __real_rand(void);
long __real_random(void);

PROGRAM_API int __wrap_rand(void)
{
    note_draw();
    return __real_rand();
}

PROGRAM_API long __wrap_random(void)
{
    note_draw();
    return __real_random();
}

PROGRAM_API void bl_answer(struct bl_state *state, uint64_t value)
{
    (void)state;
    struct pass_record *record = sampler.record;
    record->answer = (record->answered ? mix(record->answer + 1) : 0) + value;
    record->answered = true;
}

PROGRAM_API void bl_answer_bytes(struct bl_state *state, const void *bytes, size_t length)
{
    bl_answer(state, length);
    for (size_t i = 0; i < length; i++)
        bl_answer(state, ((const unsigned char *)bytes)[i]);
}

/* These three only add figures to the real harness's report. */

PROGRAM_API void bl_counter(struct bl_state *state, const char *name, double value)
{
    (void)state, (void)name, (void)value;
}

PROGRAM_API void bl_bytes(struct bl_state *state, uint64_t per_iteration)
{
    (void)state, (void)per_iteration;
}

PROGRAM_API void bl_items(struct bl_state *state, uint64_t per_iteration)
{
    (void)state, (void)per_iteration;
}

void sampler_run(void (*run)(struct bl_state *state), struct bl_state state,
                 struct case_record *record, enum pass pass)
{
    sampler = (struct bl_sampler){.pass = pass,
                                  .record = &record->passes[pass],
                                  .timed_record = &record->timed,
                                  .random_state = state.seed};
    state.sampler = &sampler;
    run(&state);
    if (!sampler.finished)
        bl_fail(&state, sampler.batches == 0 ? "the case never reached a BL_LOOP"
                                             : "the case returned from inside its BL_LOOP");
    sampler.record->returned = true;
}
