/* A line on a terminal that says how far the run has come. Elsewhere these do nothing. */
#ifndef HARNESS_RUNNING_PROGRESS_H
#define HARNESS_RUNNING_PROGRESS_H

#include "harness/running/sampler.h"

struct bl_progress {
    size_t launched;
    uint64_t began_ns, shown_at_ns;
};

void bl_progress_show(struct bl_progress *progress, const struct bl_options *options,
                      size_t case_count, const struct bl_job *job);
void bl_progress_clear(const struct bl_progress *progress);

#endif
