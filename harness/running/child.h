/* Runs one program to its end or its deadline, in a process group that ends with it, or with
 * this process, however that is killed. A run that was
 * suspended, as by Ctrl-Z, is made again, since its times would hold the gap. */
#ifndef HARNESS_RUNNING_CHILD_H
#define HARNESS_RUNNING_CHILD_H

#include "harness/running/sampler.h"

enum bl_stream {
    BL_SHOWN,
    BL_DISCARDED,
    BL_HASHED, /* only for the output */
};

struct bl_command {
    const char *program; /* a path, or a name to look for in PATH */
    char *const *argv, *const *environment;
    const char *folder; /* NULL for the present one */
    enum bl_stream output, errors;
};

struct bl_ending {
    uint64_t cpu_ns;     /* with that of the children that it waited for */
    uint64_t waiting_ns; /* for a CPU, by its first thread */
    uint64_t output_hash;
};

/* Children can be run only between these two calls. In that time Ctrl-C and the like do not end
 * this process: they end the child, and no other starts. The second call returns the number of such
 * a signal, or 0. */
void bl_catch_signals(void);
int bl_release_signals(void);

/* Sets the process's wall time, and fails it unless the program exits with 0 in time. An
 * interruption is BL_NOT_RUN. */
struct bl_ending bl_run_child(const struct bl_command *command, uint64_t timeout_s,
                              struct bl_process *process);

#endif
