/* Exercise 33: One call. The comments are the rules you are graded on. */
#ifndef EX33_H
#define EX33_H

#include <stdint.h>

/* Calls run exactly once, and returns the nanoseconds that it took, to within 1 µs.
 * now reads a clock, in nanoseconds. */
uint64_t time_it(uint64_t (*run)(void), uint64_t (*now)(void));

#endif
