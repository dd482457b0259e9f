#include "ex33.h"

uint64_t time_it(uint64_t (*run)(void), uint64_t (*now)(void))
{
    uint64_t start_ns = now();
    run();
    return now() - start_ns;
}
