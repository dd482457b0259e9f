#include "grader/live/review.h"

#include <time.h>

enum {
    NS_PER_S = 1000000000,
};

void live_wait(uint64_t ns)
{
    nanosleep(
        &(struct timespec){.tv_sec = (time_t)(ns / NS_PER_S), .tv_nsec = (long)(ns % NS_PER_S)},
        NULL);
}

void live_require(bool ok, const char *trouble)
{
    if (ok)
        return;
    printf("  %s\n", trouble);
    exit(EXIT_FAILURE);
}

void live_conclude(const char *claim, bool claim_holds)
{
    live_row("the claim", "%s", claim);
    live_row("your code finds that", "%s", claim_holds ? "it holds" : "it does not hold");
    live_expect_timed(!claim_holds, "The author's claim turns out to be false.");
}
