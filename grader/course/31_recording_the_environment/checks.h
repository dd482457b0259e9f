/* The parts of exercise 31's checks. */
#ifndef GRADER_COURSE_31_CHECKS_H
#define GRADER_COURSE_31_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

enum key {
    KEY_CPU,
    KEY_KERNEL,
    KEY_GOVERNOR,
    KEY_SMT,
    KEY_TURBO,
    KEY_FLAGS,
    KEY_SEED,
    KEY_COUNT,
};

/* The record that a host should give. */
struct truth {
    const char *name; /* "a laptop" */
    char values[KEY_COUNT][TEXT_LIMIT];
};

/* The first drawn host has a value for every key. */
void draw_hosts(struct judge *judge, struct host *hosts, struct truth *truths);

#endif
