#include "harness/benchlings.h"
#include "tests/bench/peers/kernels.h"

BL_CASE(empty, edited)
{
    BL_LOOP(state)
        bl_sink(0);
}

static void time_kernel(struct bl_state *state)
{
    const struct kernel *kernel = state->context;
    uint64_t (*run)(void) = kernel->run;
    BL_LOOP(state)
        bl_sink(run());
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        bl_add(original_kernels[i].name, "original", time_kernel, &original_kernels[i], NULL, 0);
        bl_add(edited_kernels[i].name, "edited", time_kernel, &edited_kernels[i], NULL, 0);
    }
    return bl_main(argc, argv);
}
