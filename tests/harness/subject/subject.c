/* A benchmark program with a case for each thing that can go right or wrong. It is also C++. */
#include "harness/benchlings.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t sum_by_loop(uint64_t count)
{
    uint64_t sum = 0;
    for (uint64_t i = 1; i <= count; i++)
        sum += bl_opaque(i);
    return sum;
}

static uint64_t sum_by_formula(uint64_t count)
{
    return count * (count + 1) / 2;
}

static uint64_t sum_off_by_one(uint64_t count)
{
    return sum_by_formula(count - 1);
}

static void time_sum(struct bl_state *state, uint64_t (*sum)(uint64_t))
{
    uint64_t count = (uint64_t)state->parameter + bl_draw(state) % 8, result = 0;
    BL_LOOP(state)
        bl_sink(result = sum(bl_opaque(count)));
    bl_answer(state, result);
    bl_counter(state, "terms", (double)state->parameter);
}

BL_SWEEP(sum, loop, 100, 10000)
{
    time_sum(state, sum_by_loop);
}

BL_SWEEP(sum, formula, 100, 10000)
{
    time_sum(state, sum_by_formula);
}

BL_SWEEP(sum, wrong, 100)
{
    time_sum(state, sum_off_by_one);
}

BL_CASE(fresh, process)
{
    static int runs;
    printf("run %d with data at %p\n", ++runs, (void *)&runs);
    BL_LOOP(state)
        bl_sink(sum_by_loop(100));
}

/* In kernel.c, where the optimiser cannot see that it counts its calls. */
__attribute__((const)) uint64_t counted_kernel(uint64_t input) __asm__("counted_kernel");
uint64_t counted_calls(void) __asm__("counted_calls");

BL_CASE(optimiser, kept)
{
    uint64_t iterations = 0;
    BL_LOOP(state) {
        bl_sink(counted_kernel(bl_opaque(7U)));
        iterations++;
    }
    if (counted_calls() != iterations)
        bl_fail(state, "calls were lost");
}

BL_CASE(optimiser, any_type)
{
    struct triple {
        double a, b, c;
    } big = {1, 2, 3}, copy = {0, 0, 0};
    char buffer[64] = "text";
    BL_LOOP(state) {
        copy = bl_opaque(big);
        bl_sink(copy);
        bl_sink(buffer);
    }
    if (copy.c != 3 || bl_opaque(0.5) != 0.5 || bl_opaque(-3) != -3 || *bl_opaque(buffer) != 't')
        bl_fail(state, "a value changed");
}

BL_CASE(vanishing, work)
{
    BL_LOOP(state) {
    }
}

BL_CASE(trouble, aborts)
{
    BL_LOOP(state)
        abort();
}

BL_CASE(trouble, exits)
{
    BL_LOOP(state)
        exit(0);
}

BL_CASE(trouble, healthy)
{
    BL_LOOP(state)
        bl_sink(sum_by_loop(100));
}

BL_MAIN()
