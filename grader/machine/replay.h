/* Plays a run's log back through a fresh machine, one event at a time:
 *
 *     struct replay *replay = replay_open(scenario, exchange);
 *     for (const struct event *event; (event = replay_next(replay));) ...
 *
 * A child's whole life comes straight after its EVENT_FORK, before its parent goes on. Processes
 * are numbered in that order from 0, so nothing depends on how they really interleaved. */
#ifndef GRADER_MACHINE_REPLAY_H
#define GRADER_MACHINE_REPLAY_H

#include "grader/machine/exchange.h"

enum event_kind {
    EVENT_CALL,   /* which: the kernel; value: its result */
    EVENT_READ,   /* which: the clock_source; value: the reading in ns */
    EVENT_SLEEP,  /* the process asked to sleep, or a wait of its own timed out */
    EVENT_WAIT,   /* time passed while it waited for another process */
    EVENT_MARK,   /* which and value: whatever the driver gave runtime_mark */
    EVENT_FORK,   /* which: the child */
    EVENT_REAP,   /* which: the child; value: its wait status */
    EVENT_KILL,   /* which: the child; value: the signal */
    EVENT_ESCAPE, /* a child returned from the student's function instead of exiting */
    EVENT_END,    /* the process did nothing more */
};

struct event {
    enum event_kind kind;
    unsigned process;
    unsigned which;
    uint64_t value;
    uint64_t start_ns, end_ns;     /* true time since the run began */
    bool cold, paused;             /* for a call */
    const struct machine *machine; /* of that process, after the event */
};

struct replay;

struct replay *replay_open(const struct scenario *scenario, const struct exchange *exchange);

/* NULL at the end, or where the log stops making sense. Valid until the next call. */
const struct event *replay_next(struct replay *replay);

/* Plain calls of one kernel and plain readings of now(), by one process. */
struct stretch {
    unsigned process, kernel;
    uint64_t calls, sum, readings;
    bool cold;
};

/* Passes quickly over the stretch that comes next, which may be empty, and sums it up. It stops
 * before any reading that would be until_reading_ns or more. */
struct stretch replay_skip(struct replay *replay, uint64_t until_reading_ns);

/* The next event that replay_skip would not pass over. */
const struct event *replay_next_notable(struct replay *replay);

bool replay_is_corrupt(const struct replay *replay);
void replay_close(struct replay *replay);

#endif
