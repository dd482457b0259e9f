/* Counts the instructions of a process in place of timing it: with the processor's own counter if
 * the system offers one, and otherwise by running it under Valgrind. Neither sees the kernel's. */
#ifndef GRADER_COMMANDS_ANALYST_AB_INSTRUCTIONS_H
#define GRADER_COMMANDS_ANALYST_AB_INSTRUCTIONS_H

#include "grader/base/base.h"
#include "harness/running/child.h"

struct counter {
    enum bl_counting method;
    char *folder; /* for Valgrind's files */
    uint64_t timeout_s;
};

bool counter_open(struct counter *counter, uint64_t timeout_s, struct error *error);
void counter_close(struct counter *counter);

/* Each returns a process with one sample, whose nanoseconds are instructions. For a case, those are
 * of its loop alone, without the pauses. *iterations starts at 0, and is chosen on the first call.
 */
struct bl_process count_case(const struct counter *counter, const struct bl_command *program,
                             const char *name, uint64_t seed, uint64_t *iterations);
struct bl_process count_command(const struct counter *counter, const struct bl_command *command);

#endif
