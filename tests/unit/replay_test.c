/* The replay's short cuts must give just what one event at a time does. */
#include "grader/machine/replay.h"
#include "harness/statistics/random.h"
#include "tests/support/suite.h"

enum {
    CHUNKS = 6,
};

static struct exchange exchange;

static struct scenario draw_scenario(struct bl_random *random)
{
    struct scenario scenario = {.seed = bl_random_next(random)};
    for (size_t k = 0; k < 2; k++)
        scenario.kernels[k] = (struct kernel_model){
            .cost_ns = bl_random_below(random, 2000),
            .jitter = bl_random_below(random, 2) ? 0.1 : 0,
            .leak = bl_random_below(random, 2) ? 2 : 0,
            .pause_every = bl_random_below(random, 2) * bl_random_below(random, 900),
            .pause_ns = 5000,
            .spell_calls = bl_random_below(random, 2) * bl_random_below(random, 700),
            .tiers = {{3, bl_random_below(random, 500), bl_random_below(random, 3000000)}}};
    return scenario;
}

/* Runs of one habit each: only calls, only readings, or a mix. */
static void draw_log(struct bl_random *random)
{
    uint64_t left = 0, share = 0, kernel = 0;
    for (uint64_t chunk = 0; chunk < CHUNKS; chunk++) {
        size_t end = LOG_CHUNK_SIZE - 1 - sizeof chunk;
        for (size_t i = 0; i < end; i++, left--) {
            if (left == 0) {
                left = 1 + bl_random_below(random, 6000);
                share = bl_random_below(random, 4);
                kernel = bl_random_below(random, 2);
            }
            exchange.log[chunk][i] =
                (uint8_t)(bl_random_below(random, 3) < share ? LOG_CALL + kernel
                                                             : LOG_READ + SOURCE_NOW);
        }
        exchange.log[chunk][end] = LOG_NEXT_CHUNK;
        memcpy(&exchange.log[chunk][end + 1], &(uint64_t){chunk + 1}, sizeof chunk);
    }
}

START_TEST(skipping_agrees_with_stepping)
{
    struct bl_random random = {(uint64_t)_i};
    struct scenario scenario = draw_scenario(&random);
    draw_log(&random);
    struct replay *quick = replay_open(&scenario, &exchange),
                  *slow = replay_open(&scenario, &exchange);
    uint64_t skipped = 0;
    for (const struct event *event; (event = replay_next(quick));) {
        const struct event *expected = replay_next(slow);
        ck_assert(expected && event->kind == expected->kind && event->value == expected->value &&
                  event->start_ns == expected->start_ns && event->end_ns == expected->end_ns);
        uint64_t until_ns =
            machine_peek(event->machine, SOURCE_NOW) + bl_random_below(&random, 900000);
        struct stretch stretch = replay_skip(quick, until_ns);
        uint64_t calls = 0, sum = 0;
        bool too_far = false;
        for (uint64_t i = 0; i < stretch.calls + stretch.readings; i++, skipped++) {
            expected = replay_next(slow);
            calls +=
                expected->kind == EVENT_CALL && expected->cold == stretch.cold && !expected->paused;
            sum += expected->kind == EVENT_CALL ? expected->value : 0;
            too_far |= expected->kind == EVENT_READ && expected->value >= until_ns;
        }
        ck_assert(calls == stretch.calls && sum == stretch.sum && !too_far);
    }
    ck_assert_uint_gt(skipped, 0);
    ck_assert(!replay_next(slow) && !replay_is_corrupt(quick));
    replay_close(quick);
    replay_close(slow);
}
END_TEST

SUITE(replay)
{
    tcase_add_loop_test(tests, skipping_agrees_with_stepping, 0, 20);
}
