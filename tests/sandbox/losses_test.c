/* What a report says of a run that hung or met a limit. */
#include "grader/base/json.h"
#include "grader/engine/judge_state.h"
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

static const struct {
    const char *body, *words;
} hangs[] = {
    {"for (long i = 0; i < 40000000; i++) cases[0]();",
     "To the end it kept calling a kernel (one that takes "},
    {"cases[0](); for (volatile unsigned i = 0; i < 4000000000; i++) continue;",
     "0.3 s of CPU time on a step that needs a tiny part of that. By then it had made 1 kernel "
     "call"},
    {"cases[0](); cases[0](); clock(); pause();",
     "It was asleep until a signal came. By then it had made 2 kernel calls and 1 clock reading. "
     "Its last recorded step was a clock reading."},
    {"nanosleep(&(struct timespec){-1UL / 1000000000}, NULL);",
     "It had asked to sleep for 584 years."},
    {"int p[2]; static char big[1 << 20]; pipe(p); if (!fork()) write(p[1], big, sizeof big); "
     "wait(NULL);",
     "It was waiting for a child to end. A child was writing to a full pipe"},
};

START_TEST(a_hang_says_what_it_was_doing_and_says_it_once)
{
    cJSON *report = cJSON_Parse(probe_check("", hangs[_i].body).out);
    assert_contains(json_string(report, "message", ""), hangs[_i].words);
    int accounts = 0;
    const cJSON *check;
    cJSON_ArrayForEach(check, cJSON_GetObjectItemCaseSensitive(report, "checks"))
        accounts += strstr(json_string(check, "message", ""), "run_cases()") != NULL;
    ck_assert_int_eq(accounts, 1);
    cJSON_Delete(report);
}
END_TEST

/* Ten calls and then readings alone, cut off at three different points. */
START_TEST(a_growing_log_reads_the_same_wherever_it_is_cut)
{
    static const size_t lengths[] = {100, 1001, 4000};
    struct exchange *exchange = aligned_alloc(_Alignof(struct exchange), sizeof *exchange);
    memset(exchange, 0, sizeof *exchange);
    memset(exchange->log[0], LOG_READ + SOURCE_MONOTONIC, lengths[_i]);
    memset(exchange->log[0], LOG_CALL, 10);
    static struct run run = {.scenario.kernels[0].cost_ns = 2000};
    run_read(&run, exchange);
    struct text said = {0};
    last_steps_of_growing_log(&run, &said);
    ck_assert_str_eq(text_string(&said),
                     " To the end it kept reading the clock, with no kernel call in between.");
    text_free(&said);
    free(exchange);
}
END_TEST

SUITE(sandbox_losses)
{
    tcase_add_loop_test(tests, a_growing_log_reads_the_same_wherever_it_is_cut, 0, 3);
    tcase_add_loop_test(tests, a_hang_says_what_it_was_doing_and_says_it_once, 0, COUNT_OF(hangs));
}
