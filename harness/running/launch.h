/* Asks a harness program for something, in a fresh process. The program is executed again, not only
 * forked, so that each process gets a memory layout of its own. Call bl_catch_signals first. */
#ifndef HARNESS_RUNNING_LAUNCH_H
#define HARNESS_RUNNING_LAUNCH_H

#include "harness/running/child.h"

/* Runs the job on the case of this name. A crash or a missed deadline is the result's status. */
struct bl_process bl_launch(const struct bl_command *program, const char *name,
                            const struct bl_job *job, uint64_t timeout_s);

struct bl_contents {
    char **names;
    size_t count;
    char *compiler, *flags; /* flags is NULL if unknown */
    bool optimised;
};

/* Returns NULL, or why the program gave no list, which the caller frees. */
char *bl_list_cases(const struct bl_command *program, uint64_t timeout_s,
                    struct bl_contents *contents);
void bl_contents_free(struct bl_contents *contents);

#endif
