/* Lab 61: Two loggers. Read book/61_two_loggers.md; the rules are in ex61.h.
 *
 * From the author: "Buffering was meant to make logging several times faster. It is not even twice
 * as fast, and it loses lines in a crash. I propose that we take it out." */
#include "ex61.h"

#include <time.h>

enum {
    LINES = 200,
};

static const char line[] = "GET /index.html 200 5120";

static double now_ns(void)
{
    return (double)clock() * (1e9 / CLOCKS_PER_SEC);
}

static double time_logger(logger_fn logger)
{
    double total_ns = 0;
    for (int i = 0; i < LINES; i++) {
        double start_ns = now_ns();
        logger(line);
        total_ns += now_ns() - start_ns;
    }
    return total_ns / LINES;
}

struct conclusion compare_loggers(logger_fn direct, logger_fn buffered)
{
    struct conclusion found;
    found.direct_ns = time_logger(direct);
    found.buffered_ns = time_logger(buffered);
    found.claim_holds = found.direct_ns < 2 * found.buffered_ns;
    return found;
}
