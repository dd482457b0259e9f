/* What the sandbox needs of the machine that it runs on, and of the limits that it inherits.
 * host.c also has the functions of sandbox.h that are about the machine. */
#ifndef GRADER_SANDBOX_HOST_H
#define GRADER_SANDBOX_HOST_H

#include "grader/base/base.h"

#include <sys/types.h>

enum {
    HOST_STACK_BYTES = 8 << 20, /* what each job is given */
};

/* False if an inherited limit could have made a job fail that kept within memory_bytes. */
bool host_allows_memory(uint64_t memory_bytes, struct error *error);

/* Finds out by forking, as the job's own user unless that is 0. */
bool host_has_room_for_process(uid_t user);

#endif
