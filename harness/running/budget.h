/* How a group of rivals spends its time. Most of the doubt about a figure is the luck of its
 * processes, so the best use of a budget is many short ones: each as long as the cases need to warm
 * up and to show their stalls, and no longer.
 *
 * The first round is long, and finds those needs. A slow stretch of the machine looks just like
 * them, but does not come again, so the next few rounds drop a need if they pass its place without
 * meeting it. A slow process may end before that place. It proves nothing, and the next runs
 * longer. The plan looks at each rival alone and gives all of them the greatest need. It never sees
 * which is faster, and the rounds end when the time does. */
#ifndef HARNESS_RUNNING_BUDGET_H
#define HARNESS_RUNNING_BUDGET_H

#include "harness/running/sampler.h"

/* What is known of one rival. Start with {0}. */
struct bl_needs {
    struct bl_moment warm, stall;
    double call_ns;
    double overhead_ns; /* of a process: starting, setting up, the cold call and ending */
    bool unsettled;     /* it was still changing late in the first round */
};

/* Two builds share their case's budget. */
double bl_rival_budget_ns(const struct bl_options *options);

/* Takes the rival's process from this round, counted from 0. */
void bl_needs_learn(struct bl_needs *needs, const struct bl_process *process, size_t round);

/* Without a budget this is the same for every round. needs has one entry for each rival. */
struct bl_timing bl_timing_for(const struct bl_options *options, const struct bl_needs *needs,
                               size_t count, size_t round);

/* About what one round with this timing takes, after the first. */
double bl_round_cost_ns(const struct bl_timing *timing, const struct bl_needs *needs, size_t count);

#endif
