/* A name_step for drivers that go through the scenario's kernels in turn. */
#ifndef GRADER_CHECKS_KERNEL_STEP_H
#define GRADER_CHECKS_KERNEL_STEP_H

#include "grader/engine/judge.h"

/* "on a kernel of 40 ns", where the driver calls runtime_progress with the kernel's index. */
struct long_phrase kernel_step_name(const struct trial *trial, uint32_t step);

#endif
