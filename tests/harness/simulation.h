/* Whole studies on the simulated machine, where the truth is known. */
#ifndef TESTS_HARNESS_SIMULATION_H
#define TESTS_HARNESS_SIMULATION_H

#include "grader/machine/scenario.h"
#include "harness/findings/study.h"

struct simulation {
    struct scenario scenario; /* kernel 0 is the baseline, and its seed is the study's */
    struct bl_options options;
    size_t rivals;       /* kernels 1 to this; 0 means 1 */
    uint64_t start_ns;   /* to start a process */
    size_t interrupt_at; /* the launch, from 1, that Ctrl-C cuts short; 0 for none */
    FILE *notices;
    /* What the last study took. */
    uint64_t elapsed_ns;
    size_t launches;
};

/* Runs, analyses and warns. The caller frees the study. */
struct bl_study simulate(struct simulation *simulation);

size_t count_warnings(const struct bl_study *study, const char *part);

#endif
