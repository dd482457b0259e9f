/* One run of the student's program, as the checks see it. */
#ifndef GRADER_ENGINE_RUN_H
#define GRADER_ENGINE_RUN_H

#include "grader/machine/replay.h"
#include "grader/sandbox/sandbox.h"

struct process_facts {
    unsigned parent;
    uint64_t calls[KERNEL_LIMIT];     /* made by this process itself */
    uint64_t inherited[KERNEL_LIMIT]; /* made by its ancestors before it began */
    /* Places in the order of the replay's forks and waits, from 1. 0 if nobody waited for it. */
    unsigned forked_at, reaped_at;
    bool escaped; /* it returned from the student's function instead of exiting */
};

struct run {
    bool delivered;     /* the student's function returned, and the log is whole */
    const void *output; /* untrusted: any bytes at all, so use no bool and check every index */
    uint32_t progress;  /* the driver's last runtime_progress; untrusted too */
    struct sandbox_outcome outcome;
    bool overflowed, corrupt;
    /* If it ran out of CPU time: what still changed in the second half of that time. */
    bool log_was_growing, progress_was_moving;

    /* Totals over all processes. */
    uint64_t calls[KERNEL_LIMIT], sums[KERNEL_LIMIT]; /* sums: of the results, wrapping */
    uint64_t readings[SOURCE_COUNT];
    uint64_t event_count;
    size_t process_count;
    struct process_facts processes[PROCESS_LIMIT]; /* 0 is the one that the driver began in */

    struct scenario scenario;
    const struct exchange *exchange;
};

/* Fills in a run whose scenario and outcome are set, from what the program left behind. */
void run_read(struct run *run, const struct exchange *exchange);

/* The output as a pointer to one object of a type, or to the first of several. It does not compile
 * if they would not fit. */
#define RUN_OUTPUTS(run, type, count)                                                              \
    ((void)sizeof(struct {                                                                         \
         _Static_assert(sizeof(type) * (count) <= EXCHANGE_DATA_LIMIT, "the output is too large"); \
         char unused;                                                                              \
     }),                                                                                           \
     (const type *)(run)->output)
#define RUN_OUTPUT(run, type) RUN_OUTPUTS(run, type, 1)

/* Every event, for a check that needs more than the totals. End with replay_close. */
struct replay *run_replay(const struct run *run);

/* The same as a loop, which may be left by break or return:
 *
 *     FOR_EACH_EVENT(event, run)
 *         sleeps += event->kind == EVENT_SLEEP;
 *
 * FOR_EACH_NOTABLE_EVENT passes quickly over plain calls and readings. */
#define FOR_EACH_EVENT(event, run) RUN_LOOP(event, run, replay_next)
#define FOR_EACH_NOTABLE_EVENT(event, run) RUN_LOOP(event, run, replay_next_notable)

#define RUN_LOOP(event, run, next)                                                                 \
    for (struct replay * event##_replay __attribute__((cleanup(run_end_loop))) = run_replay(run),  \
                                        *event##_once = event##_replay;                            \
         event##_once; event##_once = NULL)                                                        \
        for (const struct event *(event); ((event) = next(event##_replay));)

static inline void run_end_loop(struct replay **replay)
{
    replay_close(*replay);
}

#endif
