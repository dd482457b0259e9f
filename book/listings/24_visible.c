/* A kernel called through a pointer, in a file where the compiler can see where it points. */
#include "book/listings/now.h"

#include <stdio.h>

enum {
    CALLS = 1000000,
};

static volatile uint64_t sink;

static uint64_t hash(uint64_t key)
{
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
    key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
    return key ^ (key >> 31);
}

// [kernels]
static uint64_t plain_key;
static volatile uint64_t hidden_key;

static uint64_t of_a_constant(void)
{
    return hash(12345);
}

static uint64_t of_a_variable(void)
{
    return hash(plain_key);
}

static uint64_t of_a_volatile(void)
{
    return hash(hidden_key);
}
// [/kernels]

/* Inlined, as a compiler would choose by itself in a program with only one kernel. */
__attribute__((always_inline)) static inline double ns_per_call(uint64_t (*run)(void))
{
    uint64_t sum = 0, start_ns = now_ns();
    for (int i = 0; i < CALLS; i++)
        sum += run();
    sink = sum;
    return (double)(now_ns() - start_ns) / CALLS;
}

int main(void)
{
    hidden_key = plain_key = now_ns(); /* any value that the compiler cannot know */
    printf("a constant: %7.4f ns a call\n", ns_per_call(of_a_constant));
    printf("a variable: %7.4f ns a call\n", ns_per_call(of_a_variable));
    printf("a volatile: %7.4f ns a call\n", ns_per_call(of_a_volatile));
}
