/* Nearly all the instructions of each case are in a loop of STEPS steps. */
#include "harness/benchlings.h"

#include <stdlib.h>

static void work(int steps)
{
    for (int i = 0; i < steps; i++)
        bl_sink(i);
}

BL_CASE(plain, loop)
{
    work(1000000);
    BL_LOOP(state)
        work(10 * STEPS);
}

BL_CASE(paused, loop)
{
    BL_LOOP(state) {
        bl_pause(state);
        work(50000);
        bl_resume(state);
        work(10 * STEPS);
    }
}

BL_CASE(forks, loop)
{
    bl_sink(system("true"));
    BL_LOOP(state)
        work(10 * STEPS);
}

BL_MAIN()
