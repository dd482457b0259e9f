/* The work that both tools time. It is compiled once, so both run the same instructions. */
#ifndef TESTS_BENCH_PEERS_KERNELS_H
#define TESTS_BENCH_PEERS_KERNELS_H

#include <stdint.h>

uint64_t kernel_call(void);

/* 256 steps through a table of 1 MB. */
uint64_t kernel_walk(void);

/* A CRC-32 of 4 kB, or of up to twice that in a build with more rounds. */
uint64_t kernel_checksum(void);

#endif
