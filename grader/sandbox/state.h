/* What the two halves of sandbox.h share: sandbox.c opens and runs, compile.c builds. */
#ifndef GRADER_SANDBOX_STATE_H
#define GRADER_SANDBOX_STATE_H

#include "grader/sandbox/job.h"
#include "grader/sandbox/toolchain.h"

#define SANDBOX_PROGRAM "./program"
#define SANDBOX_PROBE "./probe"

struct sandbox {
    bool debug;
    struct cell cell;
    struct toolchain toolchain;
    struct policy program_policy, compiler_policy;
    int landlock_fd; /* or -1 */
    char source_name[NAME_MAX + 1];
    enum mailbox_checks probe_checks;
};

/* Runs a tool, confined, and adds its messages to the outcome's. The options are ours, and have
 * spaces between them. If the tool is NULL, the first of them is its path. */
__attribute__((format(printf, 5, 6))) bool
sandbox_run_tool(const struct sandbox *sandbox, const char *tool, struct sandbox_outcome *outcome,
                 struct error *error, const char *format, ...);

#endif
