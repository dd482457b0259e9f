/* The logs of exercise 19. */
#include "checks.h"

/* How many requests have each outcome. */
static const size_t mixes[FIXED_LOGS][3] = {
    {[COMPLETED] = 20},
    {[COMPLETED] = 90, [TIMED_OUT] = 10},
    {[COMPLETED] = 40, [FAILED] = 60},
    {[COMPLETED] = 95, [TIMED_OUT] = 5},
    {[COMPLETED] = 94, [TIMED_OUT] = 6},
    {[COMPLETED] = 10, [FAILED] = 7, [TIMED_OUT] = 10},
    {[COMPLETED] = 3, [FAILED] = 2, [TIMED_OUT] = 9},
    {[TIMED_OUT] = 3},
    {[FAILED] = 4},
    {0},
    {[COMPLETED] = 1},
    {[COMPLETED] = 8000, [FAILED] = 1500, [TIMED_OUT] = 500},
    {[COMPLETED] = 60}, /* see draw_logs */
};

/* Most errors come back at once. With late_errors, every other one comes after the time-outs. */
static void write_log(struct bl_random *random, struct question *question, size_t log,
                      double unit_ms, bool late_errors)
{
    const size_t *counts = question->counts[log];
    size_t first = question->starts[log], used = first;
    for (size_t i = 0; i < counts[COMPLETED]; i++)
        question->pool[used++] = (struct request){COMPLETED, unit_ms * (10 + (double)i / 16)};
    for (size_t i = 0; i < counts[FAILED]; i++)
        question->pool[used++] =
            (struct request){FAILED, unit_ms * (late_errors && i % 2 ? 5000 : 0.25)};
    for (size_t i = 0; i < counts[TIMED_OUT]; i++)
        question->pool[used++] = (struct request){TIMED_OUT, unit_ms * (1000 + (double)i)};
    bl_random_shuffle(random, question->pool + first, used - first, sizeof *question->pool);
    question->starts[log + 1] = used;
}

void draw_logs(struct judge *judge, struct question *question)
{
    memcpy(question->counts, mixes, sizeof mixes);
    for (size_t log = 0; log < FIXED_LOGS; log++)
        write_log(judge_random(judge), question, log, 1, log > 2);
    /* In the last of those, each takes a minute and some nanoseconds, which a float would lose. */
    for (size_t i = question->starts[FIXED_LOGS - 1]; i < question->starts[FIXED_LOGS]; i++)
        question->pool[i].elapsed_ms = 60000 + question->pool[i].elapsed_ms * 16e-6;
    struct bl_random *random = judge_source_random(judge);
    for (size_t log = FIXED_LOGS; log < LOG_COUNT; log++) {
        size_t *counts = question->counts[log];
        counts[COMPLETED] = drawing_size(random, 1, DRAWN_COUNT_LIMIT);
        counts[FAILED] = log % 2 ? drawing_size(random, 1, DRAWN_COUNT_LIMIT) : 0;
        counts[TIMED_OUT] = drawing_size(random, 1, DRAWN_COUNT_LIMIT + 1) - 1;
        write_log(random, question, log, drawing_unit(random) * bl_random_between(random, 1, 2),
                  true);
    }
}
