/* What an exercise's driver.c sees. A driver is linked into the student's program: it calls their
 * functions and stores what they return. It never judges, and it holds no reference code.
 *
 * Hand over an array in a block from malloc of exactly its size, and the memory checks guard both
 * its ends. A function named __wrap_X takes the place of the C library's X. */
#ifndef GRADER_RUNTIME_RUNTIME_H
#define GRADER_RUNTIME_RUNTIME_H

#include "grader/machine/scenario.h"

#include <stddef.h>

/* Marks what the student's code or the C library may link to. Every other name stays private. */
#define PROGRAM_API __attribute__((visibility("default")))

/* Each driver defines this. The arguments are those of the trial (see grader/engine/judge.h), and
 * the output starts as zeros. The run has delivered when it returns in the first process. */
void driver_run(unsigned entry, const void *input, void *output);

/* The scenario's kernels and its clock, in the shapes of kernel_fn and clock_fn. */
extern uint64_t (*const runtime_kernels[KERNEL_LIMIT])(void);
uint64_t runtime_now(void);

/* One call of a kernel, for a driver that offers it in another shape. */
uint64_t runtime_call(unsigned kernel);

/* Logs something that only this exercise knows about, which takes work_ns on the processor. */
void runtime_mark(unsigned tag, uint64_t value, uint64_t work_ns);

/* Says which input comes next, so that the checks can name it if the run ends there. */
void runtime_progress(uint32_t step);

/* Says whether the student's code should be quick from now on: no honest answer computes for even
 * 10 ms between two events or steps. An endless loop is then reported in a fraction of a second,
 * where otherwise it gets all the run's CPU time. */
void runtime_expect_quick(bool quick);

/* Has the grader call the trial's serve function, and returns once it has. The driver puts its
 * request in the output and finds the reply there. No simulated time passes, and nothing is logged.
 * A round trip takes some microseconds, so let one request ask for much. */
void runtime_ask_grader(void);

/* Ends a child that has returned from the student's function. A driver that goes on to do more
 * than store the result calls this first. */
void runtime_stop_escapee(void);

#endif
