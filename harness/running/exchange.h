/* How a harness program is asked for something in a fresh process, and how that process answers.
 * The program is executed again, not only forked, so that each process is laid out anew.
 *
 * Both go through a System V segment, named by a number in the environment, so a case may close and
 * reuse any descriptor.
 *
 * The two sides may come from different versions of the harness. Any change to these structures,
 * or to those that they hold, needs a new BL_EXCHANGE_VERSION. */
#ifndef HARNESS_RUNNING_EXCHANGE_H
#define HARNESS_RUNNING_EXCHANGE_H

#include "harness/running/child.h"

#define BL_EXCHANGE_VARIABLE "BENCHLINGS_EXCHANGE"

enum {
    BL_EXCHANGE_VERSION = 3
};

struct bl_listing {
    char problem[BL_NAME_ROOM];      /* why the cases cannot be run, or "" */
    char compiler[200], flags[1000]; /* "" if unknown */
    bool optimised;
    size_t count;
    char names[BL_CASE_LIMIT][BL_NAME_ROOM];
};

struct bl_exchange {
    /* These three keep their places in every version. */
    uint32_t version, size_bytes;
    uint32_t answering_version; /* BL_EXCHANGE_VERSION once the answer is whole */

    char name[BL_NAME_ROOM]; /* the case to run, or "" to list them */
    struct bl_job job;
    union {
        struct {
            struct bl_process process;
            uint64_t elapsed_ns[BL_SAMPLE_LIMIT];
        };
        struct bl_listing listing;
    };
};

/* The side that asks, in launch.c. Call bl_catch_signals first. */

/* Runs the job on the case of this name. A crash or a missed deadline is the result's status. */
struct bl_process bl_launch(const struct bl_command *program, const char *name,
                            const struct bl_job *job, uint64_t timeout_s);

/* The listing lasts as long as this process. If there is none, *outcome has the reason. */
const struct bl_listing *bl_list_cases(const struct bl_command *program, uint64_t timeout_s,
                                       struct bl_process *outcome);

/* The side that answers, in serve.c. */

/* If there is a request, answers it and exits. Otherwise returns. */
void bl_serve(const struct bl_build *build);

/* Runs a job in this process, on the real clocks. */
struct bl_process bl_sample_here(const struct bl_job *job, const struct bl_build *build);

#endif
