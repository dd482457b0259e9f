/* Exercise 1. A wrong answer's size and shape say which check pays for it. */
#include "grader/checks/exercise.h"
#include "protocol.h"

__extension__ typedef unsigned __int128 wide;

static uint64_t ns_of(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

/* No further off than rounding to a double would put it. */
static bool is_near(uint64_t answer, uint64_t right)
{
    return answer - right + 2048 <= 4096;
}

static void judge_interval(struct judge *judge, struct interval asked, uint64_t answer)
{
    uint64_t right = ns_of(asked.end) - ns_of(asked.start);
    if (answer == right)
        return;
    char seen[256];
    snprintf(seen, sizeof seen,
             "From {%ld s, %ld ns} to {%ld s, %ld ns} is %s ns, but you gave %s.",
             (long)asked.start.tv_sec, asked.start.tv_nsec, (long)asked.end.tv_sec,
             asked.end.tv_nsec, units_count(right).text, units_count(answer).text);
    const char *id = right > INT32_MAX ? "long_times" : "borrow";
    if (is_near(answer, right) && answer > 0)
        judge_fail(judge, "precision", "double",
                   "%s A double holds about 16 digits, and these need more. Stay in whole numbers.",
                   seen);
    else if (answer == (uint64_t)(asked.end.tv_nsec - asked.start.tv_nsec))
        judge_fail(judge, id, "seconds_ignored",
                   "%s Only tv_nsec was subtracted, and it starts again from 0 every second.",
                   seen);
    else if (right > INT32_MAX && (uint32_t)answer == (uint32_t)right)
        judge_fail(judge, id, "wraps_at_32_bits",
                   "%s The low 32 bits are right, so a step was done in 32 bits. Those hold only "
                   "about 4 seconds of nanoseconds.",
                   seen);
    else if (asked.end.tv_nsec < asked.start.tv_nsec && (answer > 0 || right == 0))
        judge_fail(judge, "borrow", "no_borrow",
                   "%s Here the end's tv_nsec is the smaller, so one of the seconds must be "
                   "borrowed.",
                   seen);
    else
        judge_fail(judge, id, "wrong_value", "%s A second is 1,000,000,000 ns.", seen);
}

static void judge_elapsed(struct judge *judge)
{
    struct interval cases[CASE_COUNT] = {
        {.start = {.tv_sec = 5, .tv_nsec = 100}, .end = {.tv_sec = 5, .tv_nsec = 350}},
        {.start = {.tv_sec = 30437, .tv_nsec = 999896062},
         .end = {.tv_sec = 30438, .tv_nsec = 5551}},
        {.start = {.tv_sec = 7, .tv_nsec = 200}, .end = {.tv_sec = 8, .tv_nsec = 300}},
        {.start = {.tv_sec = 9, .tv_nsec = 500}, .end = {.tv_sec = 9, .tv_nsec = 500}},
        {.start = {.tv_sec = 0, .tv_nsec = 0}, .end = {.tv_sec = 3, .tv_nsec = 0}},
        {.start = {.tv_sec = 10, .tv_nsec = 0}, .end = {.tv_sec = 15, .tv_nsec = 1}},
        {.start = {.tv_sec = 1750000000, .tv_nsec = 123456789},
         .end = {.tv_sec = 1750000000, .tv_nsec = 123456999}},
        {.start = {.tv_sec = 0, .tv_nsec = 999999999}, .end = {.tv_sec = 4000000000, .tv_nsec = 0}},
    };
    struct bl_random *random = judge_random(judge);
    for (size_t i = 8; i < CASE_COUNT; i++) {
        time_t start = (time_t)bl_random_below(random, 2000000000);
        time_t length = 1 + (time_t)bl_random_below(random, i % 2 ? 1 : 2000000000);
        cases[i] = (struct interval){{start, (long)bl_random_below(random, SECOND)},
                                     {start + length, (long)bl_random_below(random, SECOND)}};
    }
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "elapsed_ns()",
                                         .checks = "borrow long_times precision",
                                         .entry = ENTRY_ELAPSED,
                                         TRIAL_INPUT(cases)});
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        judge_interval(judge, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);
}

static void judge_conversion(struct judge *judge, struct conversion asked, uint64_t answer)
{
    uint64_t ticks = asked.ticks, rate = asked.ticks_per_second;
    uint64_t right = (uint64_t)((wide)ticks * SECOND / rate);
    if (answer == right)
        return;
    char seen[320];
    snprintf(seen, sizeof seen, "%s at %s a second take %s ns, but you gave %s.",
             units_of(ticks, "tick").text, units_count(rate).text, units_count(right).text,
             units_count(answer).text);
    bool too_big = ticks > UINT64_MAX / SECOND;
    if (too_big && answer == ticks * SECOND / rate)
        judge_fail(judge, "overflow", "product_overflows",
                   "%s The answer fits in 64 bits, but ticks × 1,000,000,000 does not, so it "
                   "wrapped round before the division.",
                   seen);
    else if (answer > 0 && answer == ticks / rate * SECOND)
        judge_fail(judge, "precision", "divided_first",
                   "%s Dividing first threw away the part of a second that was left over.", seen);
    else if (answer > 0 && answer == ticks * (SECOND / rate))
        judge_fail(judge, "precision", "tick_rounded",
                   "%s One tick is not a whole number of nanoseconds, and the rounding error was "
                   "multiplied by every tick.",
                   seen);
    else if (is_near(answer, right) && answer > 0)
        judge_fail(judge, "precision", "double",
                   "%s The last digits are off. A double holds about 16, so stay in whole numbers "
                   "and round down once.",
                   seen);
    else if (answer != ticks * (SECOND / rate) || answer > 0 || !too_big)
        judge_fail(judge, too_big ? "overflow" : "precision", "wrong_value",
                   "%s Check the size of every step on the way.", seen);
}

static void judge_ticks(struct judge *judge)
{
    struct conversion cases[CASE_COUNT] = {
        {.ticks = 15, .ticks_per_second = 10},
        {.ticks = 4000000, .ticks_per_second = 3579545},
        {.ticks = 1, .ticks_per_second = 3},
        {.ticks = 0, .ticks_per_second = 1000},
        {.ticks = 10000000000, .ticks_per_second = 10000000},
        {.ticks = 100000000000, .ticks_per_second = 10000000},
        {.ticks = UINT64_MAX, .ticks_per_second = 5000000000},
        {.ticks = 9000000000, .ticks_per_second = 1},
        {.ticks = 4999999999, .ticks_per_second = 5000000000},
        {.ticks = UINT64_MAX - 4000000000, .ticks_per_second = 5000000000},
    };
    struct bl_random *random = judge_random(judge);
    for (size_t i = 10; i < CASE_COUNT; i++) {
        uint64_t rate = 1 + bl_random_below(random, 5000000000);
        cases[i] = (struct conversion){bl_random_below(random, rate * 3000000000), rate};
    }
    const struct run *run = judge_run(judge, &(struct trial){.function = "ticks_to_ns()",
                                                             .checks = "overflow precision",
                                                             .entry = ENTRY_TICKS,
                                                             TRIAL_INPUT(cases)});
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        judge_conversion(judge, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);
}

static void judge_both(struct judge *judge)
{
    judge_elapsed(judge);
    judge_ticks(judge);
    judge_pass(judge, "borrow", "short intervals are right, across the turn of a second too");
    judge_pass(judge, "long_times", "intervals from seconds to a century are right");
    judge_pass(judge, "overflow", "counts of up to 2^64 - 1 ticks convert without wrapping");
    judge_pass(judge, "precision", "no answer was rounded on the way");
}

const struct grading grading = {
    .functions = {"elapsed_ns", "ticks_to_ns"},
    .checks = {{"borrow", .points = 30},
               {"long_times", .points = 20},
               {"overflow", .points = 25},
               {"precision", .points = 25}},
    .judge = judge_both,
};
