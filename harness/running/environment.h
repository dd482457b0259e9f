/* The record of where a run took place. What cannot be found out is NULL, never a guess. */
#ifndef HARNESS_RUNNING_ENVIRONMENT_H
#define HARNESS_RUNNING_ENVIRONMENT_H

#include "harness/benchlings.h"

enum bl_fact {
    BL_FACT_DATE,
    BL_FACT_CPU,
    BL_FACT_KERNEL,
    BL_FACT_COMPILER,
    BL_FACT_FLAGS,
    BL_FACT_GOVERNOR,
    BL_FACT_TURBO,
    BL_FACT_SMT,
    BL_FACT_ASLR,
    BL_FACT_AFFINITY,
    BL_FACT_LOAD,
    BL_FACT_COUNT
};

struct bl_environment {
    char *facts[BL_FACT_COUNT];
};

/* root is put before /proc and /sys: "" for this machine. */
struct bl_environment bl_environment_read(const char *root, const struct bl_build *build);
void bl_environment_free(struct bl_environment *environment);

const char *bl_fact_id(enum bl_fact fact);

#endif
