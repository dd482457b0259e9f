/* The suites of exercise 22. Each fixed one is about one way to go wrong. */
#include "checks.h"

#include <signal.h>

const struct suite fixed_suites[FIXED_SUITES] = {
    {.checks = "exit_status prompt reaped",
     .question = {.count = 5, .limit_s = 30, .returns = {0, 3, 100, 0, 1}},
     .kernels = {{.cost_ns = 200 * MILLISECOND},
                 {.cost_ns = 2 * MILLISECOND},
                 {.cost_ns = 50 * MILLISECOND},
                 {.cost_ns = 1500 * MILLISECOND}}},
    {.checks = "crash",
     .question = {.count = 5, .limit_s = 5},
     .kernels = {{.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGSEGV},
                 {.cost_ns = 20 * MILLISECOND},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGKILL},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGTERM},
                 {.cost_ns = 20 * MILLISECOND, .fate = FATE_CRASHES, .fate_code = SIGABRT}}},
    {.checks = "deadline",
     .question = {.count = 6, .limit_s = 3},
     .kernels = {{.cost_ns = 1800 * MILLISECOND},
                 {.cost_ns = 1900 * MILLISECOND},
                 {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                 {.cost_ns = 2700000000},
                 {.cost_ns = 100000000000},
                 {.cost_ns = 2 * MILLISECOND}}},
    {.checks = "deadline",
     .question = {.count = 3, .limit_s = 12},
     .kernels = {{.cost_ns = 11000000000},
                 {.cost_ns = 2 * MILLISECOND, .fate = FATE_HANGS},
                 {.cost_ns = 2 * MILLISECOND}}},
};

struct suite draw_suite(struct bl_random *random, bool with_a_hang, bool with_crashes)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS, SIGFPE,
                                  SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGTERM};
    enum ending {
        RETURNS_0,
        FAILS,
        CRASHES,
        HANGS
    } endings[KERNEL_LIMIT] = {with_a_hang ? HANGS : RETURNS_0,
                               FAILS,
                               CRASHES,
                               RETURNS_0,
                               FAILS,
                               CRASHES,
                               RETURNS_0,
                               FAILS};
    struct suite suite = {.checks = "exit_status crash deadline"};
    suite.question.count = (unsigned)drawing_whole(random, 6, KERNEL_LIMIT);
    /* One who polls without sleeping pays real time for each simulated second, so this suite stays
     * shorter than the fixed ones. */
    suite.question.limit_s = (unsigned)drawing_whole(random, 2, 8);
    bl_random_shuffle(random, endings, suite.question.count, sizeof *endings);
    for (unsigned i = 0; i < suite.question.count; i++) {
        struct kernel_model *kernel = &suite.kernels[i];
        kernel->cost_ns = drawing_size(random, MILLISECOND, 700 * MILLISECOND);
        kernel->fate = endings[i] == HANGS                     ? FATE_HANGS
                       : endings[i] == CRASHES && with_crashes ? FATE_CRASHES
                                                               : FATE_RETURNS;
        kernel->fate_code = signals[bl_random_below(random, COUNT_OF(signals))];
        suite.question.returns[i] = endings[i] == FAILS ? (int)drawing_whole(random, 1, 100) : 0;
    }
    return suite;
}
