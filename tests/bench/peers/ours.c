#include "harness/benchlings.h"
#include "tests/bench/peers/kernels.h"

BL_CASE(empty, loop)
{
    BL_LOOP(state)
        bl_sink(0);
}

BL_CASE(call, loop)
{
    BL_LOOP(state)
        bl_sink(kernel_call());
}

BL_CASE(checksum, loop)
{
    BL_LOOP(state)
        bl_sink(kernel_checksum());
}

static void walk(struct bl_state *state)
{
    BL_LOOP(state)
        bl_sink(kernel_walk());
}

int main(int argc, char **argv)
{
    bl_add("twins", "a", walk, NULL, NULL, 0);
    bl_add("twins", "b", walk, NULL, NULL, 0);
    return bl_main(argc, argv);
}
