/* Exercise 33: One call. Read book/33_one_call.md; the rules are in ex33.h. */
#include "ex33.h"

uint64_t time_it(uint64_t (*run)(void), uint64_t (*now)(void))
{
    /* TODO: this says that one call takes centuries. */
    uint64_t start_ns = now();
    run();
    return start_ns - now();
}
