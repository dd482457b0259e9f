/* What the driver's files share: the process that is running one pass of one case. */
#ifndef GRADER_COURSE_67_STUDY_DRIVER_H
#define GRADER_COURSE_67_STUDY_DRIVER_H

#include "grader/course/67_study/protocol.h"

struct bl_sampler {
    enum pass pass;
    struct pass_record *record;
    struct timed_record *timed; /* NULL unless the timed pass's clock is running */
    struct timed_record *timed_record;
    unsigned batches; /* begun so far */
    bool finished, paused;
    uint64_t random_state;
    uint64_t hashed_lookups;
};

extern struct bl_sampler sampler;

/* Runs a case once, as the harness would, in a process that has run no other. */
void sampler_run(void (*run)(struct bl_state *state), struct bl_state state,
                 struct case_record *record, enum pass pass);

/* SplitMix64's last step, which spreads every bit of a number over all the others. */
static inline uint64_t mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

#endif
