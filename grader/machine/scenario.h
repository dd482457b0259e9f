/* What a simulated machine is like. Zero leaves a feature out, so a scenario names only the fault
 * that it is about. Test one fault to a scenario, or a verdict will depend on the seed. */
#ifndef GRADER_MACHINE_SCENARIO_H
#define GRADER_MACHINE_SCENARIO_H

#include <stdbool.h>
#include <stdint.h>

enum {
    KERNEL_LIMIT = 8,
    TIER_LIMIT = 8,
    MICROSECOND = 1000,
    MILLISECOND = 1000000,
    SECOND = 1000000000,
};

/* A stage of warming up. It lasts until the kernel has had both that many calls and that much time
 * in this process and its ancestors. A slower tier after a faster one is a deoptimisation. */
struct tier {
    double factor; /* times the warm cost; 0 ends the list */
    uint64_t until_calls, until_ns;
};

enum fate {
    FATE_RETURNS,
    FATE_CRASHES, /* dies of the signal fate_code */
    FATE_EXITS,   /* with the status fate_code */
    FATE_HANGS,
};

struct kernel_model {
    uint64_t cost_ns;       /* of a warm call, on the processor */
    uint64_t blocked_ns;    /* each call also waits this long, off the processor */
    uint64_t first_call_ns; /* added to the first call */
    struct tier tiers[TIER_LIMIT];
    double jitter; /* each call's cost varies evenly by up to this fraction */
    double bias; /* standard deviation of a fraction that each process keeps for life; under 1/3 */
    double leak; /* once it has run, the process's other kernels cost this many times as much */

    /* Every pause_every-th call stalls off the processor, each by pause_growth_ns more than the
     * one before, in cycles of 64. */
    uint64_t pause_every, pause_ns, pause_growth_ns;

    enum fate fate; /* met at the end of a call, once fate_after calls have returned */
    uint64_t fate_after;
    int fate_code;

    uint64_t system_ns; /* each call also takes this long on the processor, in system calls */

    /* Other work on the machine makes calls quicker or slower, in spells of this many. */
    uint64_t spell_calls;
};

struct clock_model {
    uint64_t read_ns;    /* what a reading costs; 0 means 20 ns */
    uint64_t jump_at_ns; /* when the calendar clock is set, and by how much */
    int64_t jump_ns;
};

struct scenario {
    uint64_t seed;
    struct kernel_model kernels[KERNEL_LIMIT];
    struct clock_model clock;
    double drift_per_s;            /* every kernel's cost changes by this fraction each second */
    uint64_t forks_before_failing; /* in each process; 0 means that fork never fails */
    /* Processes take turns in order of simulated time, so that a deadline in one can interrupt a
     * call in another. Otherwise a child runs as far as it can before its parent's time passes. */
    bool lockstep;
};

#endif
