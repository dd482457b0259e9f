/* The work that both tools time. kernels.c is compiled twice into each program: as it is, and with
 * an edit that moves it, makes it do more, or both. */
#ifndef TESTS_BENCH_PEERS_KERNELS_H
#define TESTS_BENCH_PEERS_KERNELS_H

#include <stdint.h>

enum {
    KERNEL_COUNT = 6
};

struct kernel {
    const char *name;
    uint64_t (*run)(void);
};

extern const struct kernel original_kernels[KERNEL_COUNT], edited_kernels[KERNEL_COUNT];

#endif
