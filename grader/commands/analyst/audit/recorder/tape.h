/* The file that the audit shares with every process of the audited program.
 *
 * The recorder appends each clock reading to the log. For a replay, the audit also fills in a
 * script, which gives the gap before each reading. The script is dealt into queues, one for each
 * stream and call stack, so a loop that ends early does not put later readings out of step. A
 * stream is one thread of one process. */
#ifndef GRADER_COMMANDS_ANALYST_AUDIT_RECORDER_TAPE_H
#define GRADER_COMMANDS_ANALYST_AUDIT_RECORDER_TAPE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#define SECOND_NS INT64_C(1000000000)

/* Both lie in the folder of the program. */
#define TAPE_NAME "tape"
#define TAPE_OUTPUT_NAME "output"

enum {
    TAPE_READING_LIMIT = 2100000,
    TAPE_QUEUE_LIMIT = 1 << 14,
    TAPE_FRAME_LIMIT = 12,
    TAPE_NONE = -1, /* in place of an index */
};

/* The first are clock_gettime's own numbers. */
enum tape_clock {
    TAPE_GETTIMEOFDAY = CLOCK_TAI + 1,
    TAPE_TIME,
    TAPE_CLOCK,
    TAPE_TIMES,
    TAPE_TIMES_USER,
    TAPE_TIMES_SYSTEM,
    TAPE_USAGE_USER,
    TAPE_USAGE_SYSTEM,
    TAPE_CLOCK_COUNT
};

/* What happened over a gap, without the recorder's own share. */
enum tape_fact {
    FACT_WALL_NS,
    FACT_THREAD_CPU_NS,
    FACT_PROCESS_CPU_NS,
    FACT_WAITS,
    FACT_PAGE_FAULTS,
    FACT_BLOCKED_NS, /* neither running nor ready to run; known only for CPU clocks */
    FACT_PRINTED,    /* bytes, by this process */
    FACT_THREADS_STARTED,
    FACT_STEPS, /* this and the next come from a counted build */
    FACT_OPERATIONS,
    /* The audit fills in the rest, from the other runs that count. */
    FACT_STEPS_ASKED,
    FACT_OPERATIONS_ASKED,
    FACT_STEPS_AGAIN,
    FACT_OPERATIONS_AGAIN,
    FACT_COUNT
};

struct tape_reading {
    int64_t ns; /* the gap that the program saw or, with no `previous`, the time itself */
    int64_t gap[FACT_COUNT]; /* since `previous` */
    uint64_t output_bytes;   /* printed so far, by all processes */
    int32_t previous;        /* the stream's last reading of this clock, or TAPE_NONE */
    int32_t line;            /* of the script, or TAPE_NONE */
    uint32_t stream, queue, clock, other_threads;
    bool is_cut; /* the recorder made it, as the process reached its limit of CPU time */
};

struct tape_queue {
    _Atomic uint64_t key;              /* 0 while the slot is free */
    uint32_t frames[TAPE_FRAME_LIMIT]; /* in the executable, innermost first, then zeros */
    int32_t next_line;
};

struct tape {
    struct tape_run {
        bool ignores_stacks;  /* as another build must; it then has a queue for each clock */
        uint64_t cpu_limit_s; /* 0 for none */
        _Atomic uint32_t reading_count, stream_count;
        bool overflowed;
    } run;
    bool cannot_see_queueing;
    struct tape_queue queues[TAPE_QUEUE_LIMIT];
    struct {
        int64_t ns;
        int32_t next_line;
    } script[TAPE_READING_LIMIT];
    struct tape_reading log[TAPE_READING_LIMIT];
};

/* Finds a queue, or makes an empty one. NULL if the table is full. */
static inline struct tape_queue *tape_queue(struct tape *tape, uint32_t stream, uint32_t clock,
                                            const uint32_t frames[TAPE_FRAME_LIMIT])
{
    const uint64_t mixer = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t key = ((uint64_t)stream * TAPE_CLOCK_COUNT + clock + 1) * mixer;
    for (size_t i = 0; i < TAPE_FRAME_LIMIT; i++)
        key = (key ^ (key >> 29) ^ frames[i]) * mixer;
    key |= 1;
    for (size_t probe = 0; probe < TAPE_QUEUE_LIMIT; probe++) {
        struct tape_queue *queue = &tape->queues[((key >> 32) + probe) % TAPE_QUEUE_LIMIT];
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&queue->key, &found, key)) {
            memcpy(queue->frames, frames, sizeof queue->frames);
            queue->next_line = TAPE_NONE;
            return queue;
        }
        if (found == key)
            return queue;
    }
    return NULL;
}

/* Which total a clock follows. */
static inline enum tape_fact tape_fact_of(uint32_t clock)
{
    if (clock == CLOCK_THREAD_CPUTIME_ID)
        return FACT_THREAD_CPU_NS;
    if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == TAPE_CLOCK || clock >= TAPE_TIMES_USER)
        return FACT_PROCESS_CPU_NS;
    return FACT_WALL_NS;
}

#endif
