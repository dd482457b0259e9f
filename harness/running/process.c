/* What a case states about its own process: its answer, its work, its counters, its failure. */
#include "harness/running/sampler.h"

#include "harness/statistics/random.h"
#include "harness/support.h"

#include <stdarg.h>
#include <string.h>

void bl_answer(struct bl_state *state, uint64_t value)
{
    /* A lone answer stays as it is, so that a message can quote it. */
    struct bl_process *process = bl_process_of(state);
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
    struct bl_process *process = bl_process_of(state);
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
    bl_process_of(state)->work[BL_BYTES] = per_iteration;
}

void bl_items(struct bl_state *state, uint64_t per_iteration)
{
    bl_process_of(state)->work[BL_ITEMS] = per_iteration;
}

void bl_fail(struct bl_state *state, const char *reason)
{
    bl_process_fail(bl_process_of(state), BL_FAILED, "%s", reason);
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

double bl_per_call_ns(const struct bl_process *process, size_t sample)
{
    return (double)process->elapsed_ns[sample] / (double)process->batch;
}
