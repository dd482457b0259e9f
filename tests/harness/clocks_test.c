/* What the sampler makes of a busy machine, and what the real clocks promise it. */
#include "harness/running/clocks.h"
#include "harness/running/measure.h"
#include "tests/support/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    CALL_NS = 1000,
    DELAY_NS = 4000000,
    CALLS_BETWEEN_DELAYS = 1000,
};

/* Every so many calls, one is delayed: by a neighbour, or by slow work of its own. */
static struct {
    uint64_t wall_ns, own_ns, calls;
    bool by_neighbour;
} machine;

static uint64_t read_wall(void *context)
{
    (void)context;
    return machine.wall_ns;
}

static uint64_t read_own(void *context)
{
    (void)context;
    return machine.own_ns;
}

static void delayed_calls(struct bl_state *state)
{
    BL_LOOP(state) {
        uint64_t delay_ns = ++machine.calls % CALLS_BETWEEN_DELAYS == 0 ? DELAY_NS : 0;
        machine.wall_ns += CALL_NS + delay_ns;
        machine.own_ns += CALL_NS + (machine.by_neighbour ? 0 : delay_ns);
    }
}

START_TEST(waiting_for_a_cpu_is_no_rare_slow_call)
{
    machine.by_neighbour = _i;
    const struct bl_job job = {.benchmark = &(struct bl_case){.run = delayed_calls},
                               .timing = {.planned = true,
                                          .sample_ns = 100000,
                                          .samples = 1000,
                                          .sampling_limit_ns = UINT64_MAX,
                                          .deadline_ns = UINT64_MAX}};
    struct bl_process process = bl_sample(
        &job, &(struct bl_clock){.now_ns = read_wall, .cpu_ns = read_own, .own_ns = read_own});
    ck_assert_double_eq_tol(process.mean_ns, 5 * CALL_NS, 100);
    ck_assert_double_eq_tol(process.profile.warm_mean_ns,
                            machine.by_neighbour ? CALL_NS : 5 * CALL_NS, 100);
    ck_assert_double_eq_tol(process.waiting_share, machine.by_neighbour ? 0.8 : 0, 0.01);
    ck_assert_int_eq(process.profile.stall.ns == 0, machine.by_neighbour);
    free(process.elapsed_ns);
}
END_TEST

static atomic_bool stop;

/* It makes no system call, so nothing but a tick or a reading brings its time up to date. */
static void *spin(void *unused)
{
    while (!stop)
        continue;
    return unused;
}

static uint64_t ns_on(clockid_t clock)
{
    struct timespec used;
    clock_gettime(clock, &used);
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

START_TEST(cpu_time_holds_a_thread_that_is_still_running)
{
    const struct bl_clock clock = bl_real_clock(BL_NOT_COUNTED);
    pthread_t thread;
    clockid_t thread_clock;
    ck_assert_int_eq(pthread_create(&thread, NULL, spin, NULL), 0);
    pthread_getcpuclockid(thread, &thread_clock);
    int missed = 0;
    for (int trial = 0; trial < 20; trial++) {
        nanosleep(&(struct timespec){.tv_nsec = 1500000}, NULL);
        uint64_t before_ns = bl_monotonic_ns(NULL), whole_ns = clock.cpu_ns(clock.context);
        uint64_t parts_ns = ns_on(thread_clock) + ns_on(CLOCK_THREAD_CPUTIME_ID);
        /* Both threads can have run for as long as the readings took, and no longer. */
        missed += parts_ns > whole_ns + 2 * (bl_monotonic_ns(NULL) - before_ns) + 100000;
    }
    stop = true;
    pthread_join(thread, NULL);
    ck_assert_int_eq(missed, 0);
}
END_TEST

START_TEST(a_sleep_is_the_cases_own_time)
{
    const struct bl_clock clock = bl_real_clock(BL_NOT_COUNTED);
    uint64_t before_ns = clock.own_ns(clock.context);
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    ck_assert_uint_ge(clock.own_ns(clock.context) - before_ns, 45000000);
}
END_TEST

SUITE(harness_clocks)
{
    tcase_add_loop_test(tests, waiting_for_a_cpu_is_no_rare_slow_call, 0, 2);
    tcase_add_test(tests, a_sleep_is_the_cases_own_time);
    tcase_add_test(tests, cpu_time_holds_a_thread_that_is_still_running);
}
