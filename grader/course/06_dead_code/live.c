#include "grader/live/live.h"

#include "ex06.h"

static volatile uint64_t calls;

uint64_t hash_key(uint64_t key)
{
    calls++;
    for (int i = 0; i < 8; i++)
        key = (key ^ (key >> 29)) * 0xbf58476d1ce4e5b9U;
    return key;
}

static uint64_t time_loop(uint64_t count)
{
    return time_hashes(count, live_now);
}

int main(void)
{
    live_surviving_calls("key", time_loop, &calls);
}
