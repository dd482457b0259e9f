#include "harness/running/warmup.h"

#include "harness/running/steady.h"

enum {
    FULL_BATCH_NS = 500000,
    LEAST_BATCHES = 5,
    /* A planned warm-up may be very short, so its batches are too. */
    PLANNED_BATCH_NS = 50000,
    LONG_BATCH_NS = 50000000,
};

/* Real work cannot run this often within a full batch; a loop that the compiler removed can. */
static const uint64_t batch_limit = UINT64_C(1) << 36;

struct bl_warmup bl_warmup_start(const struct bl_timing *timing)
{
    struct bl_warmup warmup = {.timing = timing,
                               .full_batch_ns = timing->planned ? PLANNED_BATCH_NS : FULL_BATCH_NS,
                               .batch = 1,
                               .fastest_ns = INFINITY};
    warmup.room = timing->warmup_cap_ns / warmup.full_batch_ns + LEAST_BATCHES;
    warmup.per_call_ns = bl_allocate(warmup.room, sizeof *warmup.per_call_ns);
    return warmup;
}

/* The windows cover the later half of the warm-up, so one rule suits fast and slow calls. */
static bool is_steady(const struct bl_warmup *warmup)
{
    struct bl_steady_rule rule = {
        .window = (warmup->count + 5) / 6, .windows = 3, .tolerance = 0.05};
    return bl_is_steady(&rule, warmup->per_call_ns, warmup->count);
}

static bool grow_batch(struct bl_warmup *warmup)
{
    if (warmup->batch < batch_limit) {
        warmup->batch *= 2;
        return false;
    }
    warmup->fastest_ns = 0;
    warmup->settled = true;
    return true;
}

static bool ends_by_plan(const struct bl_warmup *warmup, uint64_t wall_ns)
{
    /* One full batch may be a short one that was interrupted, which would spoil the calibration. */
    bool calibrated = warmup->count >= 2 || wall_ns >= LONG_BATCH_NS;
    return calibrated && warmup->spent_ns >= warmup->timing->warmup_ns;
}

static bool ends_by_steadiness(struct bl_warmup *warmup)
{
    const struct bl_timing *timing = warmup->timing;
    if (warmup->count < LEAST_BATCHES)
        return warmup->spent_ns >= timing->deadline_ns / 5 && warmup->spent_ns >= timing->warmup_ns;
    bool capped = warmup->spent_ns >= timing->warmup_cap_ns;
    if (!capped && (warmup->spent_ns < timing->warmup_ns || warmup->count < warmup->next_check))
        return false;
    /* Asking after every batch would cost a sort each time, and give luck too many chances. */
    warmup->next_check = warmup->count + warmup->count / 6;
    warmup->settled = is_steady(warmup);
    return warmup->settled || capped;
}

bool bl_warmup_add(struct bl_warmup *warmup, uint64_t wall_ns, uint64_t timed_ns)
{
    warmup->spent_ns += wall_ns;
    warmup->calls += warmup->batch;
    if (wall_ns < warmup->full_batch_ns)
        return grow_batch(warmup);
    warmup->fastest_ns = fmin(warmup->fastest_ns, (double)wall_ns / (double)warmup->batch);
    warmup->per_call_ns[warmup->count++] = (double)timed_ns / (double)warmup->batch;
    return warmup->timing->planned ? ends_by_plan(warmup, wall_ns) : ends_by_steadiness(warmup);
}

uint64_t bl_warmup_batch_for(const struct bl_warmup *warmup, uint64_t sample_ns)
{
    if (sample_ns == 0)
        return 1;
    if (warmup->fastest_ns * (double)batch_limit <= (double)sample_ns)
        return batch_limit;
    return (uint64_t)ceil((double)sample_ns / warmup->fastest_ns);
}
