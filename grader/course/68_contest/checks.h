/* The contest's hidden machines (checks_machine.c), and the account of how an entry did on them
 * (checks_account.c). A machine is a pure function of its design and the batches asked of it. */
#ifndef GRADER_COURSE_68_CONTEST_CHECKS_H
#define GRADER_COURSE_68_CONTEST_CHECKS_H

#include "grader/checks/exercise.h"
#include "grader/course/68_contest/protocol.h"

enum trait {
    TRAIT_COST,   /* ns for a call */
    TRAIT_WARMUP, /* ns for which the slower version to warm up is cold; 0 for no warm-up */
    TRAIT_LUCK,   /* standard deviation of a process's log cost */
    TRAIT_DRIFT,  /* standard deviation of the change in log speed over a second */
    TRAIT_STALLS, /* how many a second */
    TRAIT_COUNT,
};

struct design {
    double traits[TRAIT_COUNT];
    double log_truth;
    struct bl_random noise; /* for all that is left to chance */
};

/* Where a machine's budget went. */
struct spending {
    uint64_t spent_ns; /* at most BUDGET_NS */
    uint64_t requests, processes, batches;
};

struct warmup {
    double extra;   /* how much slower the first call is: 1 is twice the cost */
    double work_ns; /* it ends after calls that would take this long when warm */
    bool gradual;   /* the extra cost fades, instead of ending all at once */
};

struct simulated_process {
    double call_ns; /* when warm, luck included; 0 until it starts */
    double work_ns; /* done so far */
};

struct contest_machine {
    struct design design;
    struct spending spending;
    struct warmup warmups[2];
    struct simulated_process processes[2][MAX_PROCESSES];
    /* Each source of noise has its own numbers, so that all entries meet the same drift, the same
     * stalls and the same luck, whatever they ask for. */
    struct bl_random drift_random, stall_random, jitter_random;
    uint64_t luck_seed;
    double now_ns, next_tick_ns, next_stall_ns;
    double log_slowness, slowness;
};

void contest_machine_start(struct contest_machine *machine, const struct design *design);

/* Each pays for its step, and returns false if the budget ends first. The batch must be allowed. */
bool contest_machine_request(struct contest_machine *machine);
bool contest_machine_run(struct contest_machine *machine, struct batch *batch);

/* One machine, and how an entry did on it. */
struct attempt {
    struct design design;
    struct spending spending;
    struct estimate estimate; /* untrusted */
};

/* Draws the traits. Every seed covers their ranges evenly, so none is much harder than another. */
void attempts_draw(struct attempt attempts[MACHINE_COUNT], struct bl_random random);

/* The mean charge, in percent. count is at least 1. */
double attempts_score(const struct attempt *attempts, size_t count);

/* Adds lines on the width, the misses, the budget, and the kinds of machine that cost the most.
 * False if no machine was given an interval. */
bool attempts_describe(const struct attempt attempts[MACHINE_COUNT], struct text *out);

#endif
