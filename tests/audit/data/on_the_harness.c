/* none */
#include "benchlings.h"

#include <stdio.h>

BL_SWEEP(hash, multiply, 3, 5)
{
    uint64_t key = 12345;
    BL_LOOP(state) {
        key = (key ^ (key >> 29)) * (uint64_t)state->parameter;
        bl_sink(key);
    }
}

BL_CASE(count, paused)
{
    BL_LOOP(state) {
        bl_pause(state);
        fputs("\r", stderr); /* not timed */
        bl_resume(state);
        for (int i = 0; i < 100000; i++)
            bl_sink(i);
    }
}

BL_MAIN()
