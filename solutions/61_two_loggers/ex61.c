/* Lab 61: Two loggers. The author used a clock that stops during a wait, read it around every
 * call, and logged too few lines to fill a large buffer. */
#include "ex61.h"

#include <stdint.h>
#include <time.h>

enum {
    /* The largest buffer fills 30 times. Whatever is left in it at the end has not been paid for,
     * and that is about 3% of the lines at most. */
    LINES = 15000,
};

static const char line[] = "GET /index.html 200 5120";

/* Wall time, because a program that waits for its disk is held up all the same. */
static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* One batch shares the cost of two readings among all its lines. The mean is the right summary:
 * the rare call that writes the buffer is the very cost in question, and a median would hide it. */
static double time_logger(logger_fn logger)
{
    uint64_t start_ns = now_ns();
    for (int i = 0; i < LINES; i++)
        logger(line);
    return (double)(now_ns() - start_ns) / LINES;
}

struct conclusion compare_loggers(logger_fn direct, logger_fn buffered)
{
    struct conclusion found = {0};
    found.direct_ns = time_logger(direct);
    found.buffered_ns = time_logger(buffered);
    found.claim_holds = found.direct_ns < 2 * found.buffered_ns;
    return found;
}
