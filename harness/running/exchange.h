/* The memory through which a fresh process takes a request and answers it. It is a System V
 * segment, named by a number in the environment, so a case may close and reuse any descriptor.
 *
 * The two sides may come from different versions of the harness. Any change to these structures,
 * or to those that they hold, needs a new BL_EXCHANGE_VERSION. */
#ifndef HARNESS_RUNNING_EXCHANGE_H
#define HARNESS_RUNNING_EXCHANGE_H

#include "harness/running/sampler.h"

#define BL_EXCHANGE_VARIABLE "BENCHLINGS_EXCHANGE"

enum {
    BL_EXCHANGE_VERSION = 3
};

struct bl_listing {
    char problem[BL_NAME_ROOM]; /* why the cases cannot be run, or "" */
    char compiler[200], flags[1000];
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

#endif
