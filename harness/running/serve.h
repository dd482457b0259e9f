/* The side of a fresh process: it does what bl_launch or bl_list_cases asked. */
#ifndef HARNESS_RUNNING_SERVE_H
#define HARNESS_RUNNING_SERVE_H

#include "harness/running/sampler.h"

/* If there is a request, answers it and exits. Otherwise returns. */
void bl_serve(const struct bl_build *build);

/* Runs a job in this process, on the real clocks. */
struct bl_process bl_sample_here(const struct bl_job *job, const struct bl_build *build);

#endif
