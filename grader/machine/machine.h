/* The simulated machine, as one process sees it: a pure function of the scenario and of the events
 * so far. The student's program and the grader's replay run this same code, so they agree on every
 * time and result without exchanging either. */
#ifndef GRADER_MACHINE_MACHINE_H
#define GRADER_MACHINE_MACHINE_H

#include "grader/machine/scenario.h"

/* Every way to ask for the time. */
enum clock_source {
    SOURCE_NOW, /* the clock_fn that an exercise hands to the student */
    SOURCE_MONOTONIC,
    SOURCE_MONOTONIC_COARSE,
    SOURCE_REALTIME,
    SOURCE_REALTIME_COARSE,
    SOURCE_TIMESPEC_GET,
    SOURCE_GETTIMEOFDAY,
    SOURCE_TIME,
    SOURCE_CPUTIME,
    SOURCE_CLOCK,
    SOURCE_TIMES,
    SOURCE_GETRUSAGE,
    SOURCE_TAI,
    SOURCE_CHILDREN_USAGE, /* always 0 */
    SOURCE_COUNT,
};

/* What a source counts. */
enum timeline {
    TIMELINE_INJECTED,
    TIMELINE_UPTIME,
    TIMELINE_CALENDAR, /* the date, which can be set */
    TIMELINE_PROCESSOR,
};

struct kernel_state {
    uint64_t calls;
    uint64_t busy_ns; /* spent inside those calls */
    unsigned tier;
    double spell; /* the factor of the latest call's spell */
    double scale; /* this process's bias, and what other kernels have leaked */

    /* Until either count is reached, calls are plain: they differ in their jitter and nothing else.
     */
    uint64_t plain_until_calls, plain_until_ns;
    uint64_t least_ns, choices; /* a call costs least_ns and one of that many further nanoseconds */
    bool cold;
};

/* The part of a machine that every event changes. */
struct pace {
    uint64_t now_ns;             /* since the run began */
    uint64_t cpu_ns;             /* of this process */
    uint64_t stream;             /* the source of results and jitter */
    uint64_t read_ns, origin_ns; /* what a reading of now() costs, and what it adds to now_ns */
};

struct machine {
    const struct scenario *scenario;
    struct pace pace;
    uint64_t lineage, forks;
    uint64_t system_ns; /* the part of pace.cpu_ns that went on system calls */
    struct kernel_state kernels[KERNEL_LIMIT];
};

struct machine_call {
    uint64_t result;
    bool cold;   /* it was a first call, or in a tier that costs more than a warm call */
    bool paused; /* it stalled */
    enum fate fate;
};

void machine_start(struct machine *machine, const struct scenario *scenario);

struct machine_call machine_call(struct machine *machine, unsigned kernel);

/* Pays for a reading and returns it, in nanoseconds whatever the source's own unit. */
uint64_t machine_read(struct machine *machine, enum clock_source source);

/* What a reading would be, free of charge. */
uint64_t machine_peek(const struct machine *machine, enum clock_source source);

void machine_work(struct machine *machine, uint64_t ns);
void machine_idle(struct machine *machine, uint64_t ns);

/* Pays for a fork, and returns the child's machine: as warm as its parent's, with its own luck. */
struct machine machine_fork(struct machine *parent);

/* As a student would write it: "gettimeofday()". */
const char *machine_source_name(enum clock_source source);

enum timeline machine_source_timeline(enum clock_source source);

/* The step that this source has on any machine. */
uint64_t machine_source_step_ns(enum clock_source source);

/* Nearly every event of a run is plain, so these short cuts decide how long grading takes. Where
 * they apply, they do just what machine_call and machine_read would. */

/* The harness has a generator, but none of the harness may be linked into a student's program. */
static inline uint64_t machine_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
    return bits ^ (bits >> 32);
}

/* How much slower than usual the calls of one spell are. Most spells are usual, and any ten in a
 * row average out, so a mean and a median are both true, but the best sample is 8% short. Spells
 * grow longer as a run does, so the best of 30 samples finds a lull however long they are. */
static inline double machine_spell_factor(uint64_t spell, uint64_t seed)
{
    static const double factors[10] = {0.92, 0.92, 1, 1, 1, 1, 1.16, 1, 1, 1};
    while (spell >= 40)
        spell /= 2;
    return factors[(spell + machine_scramble(seed) % 10) % 10];
}

static inline bool machine_call_is_plain(const struct kernel_state *state)
{
    return state->calls < state->plain_until_calls && state->busy_ns < state->plain_until_ns;
}

static inline uint64_t machine_call_plainly(struct pace *pace, struct kernel_state *state)
{
    uint64_t result = pace->stream += 0x9e3779b97f4a7c15U, cost_ns = state->least_ns;
    if (state->choices > 1) /* the top half of the product lies evenly from 0 to choices - 1 */
        cost_ns +=
            (uint64_t)(__extension__(unsigned __int128) machine_scramble(result) * state->choices >>
                       64);
    state->calls++;
    state->busy_ns += cost_ns;
    pace->now_ns += cost_ns;
    pace->cpu_ns += cost_ns;
    return result;
}

static inline uint64_t machine_read_plainly(struct pace *pace)
{
    pace->cpu_ns += pace->read_ns;
    return pace->origin_ns + (pace->now_ns += pace->read_ns);
}

#endif
