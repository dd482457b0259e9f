/* The real clocks that a process of the harness reads. */
#ifndef HARNESS_RUNNING_CLOCKS_H
#define HARNESS_RUNNING_CLOCKS_H

#include "harness/running/sampler.h"

/* For the thread that calls this, and for one job in each process. */
struct bl_clock bl_real_clock(enum bl_counting counting);

/* How long a thread has been ready to run but without a CPU, or 0 if that is not known. It is
 * named as under /proc. This allocates nothing, so it leaves a case's heap as it is. */
uint64_t bl_waiting_ns(const char *thread);

/* Opens the processor's counter of instructions in user mode, for this process and all that it
 * starts. With only_after_exec, it counts just the programs that they execute. Returns a
 * descriptor, or -1. A reading is 0 if the counter had to make way for another. */
int bl_open_instruction_counter(bool only_after_exec);
uint64_t bl_read_instruction_counter(int counter);

#endif
