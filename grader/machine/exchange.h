/* The memory that the grader and the student's program share for one run. The grader fills in the
 * request; everything else is written by the program and is untrusted.
 *
 * Each process appends to a chain of chunks of its own, so the log does not depend on how the
 * scheduler interleaved them. An entry is one code byte and then its 64-bit operands. The code is
 * stored last, and untouched memory reads as LOG_END, so a process may die at any point. */
#ifndef GRADER_MACHINE_EXCHANGE_H
#define GRADER_MACHINE_EXCHANGE_H

#include "grader/machine/machine.h"

#include <stdatomic.h>

enum {
    EXCHANGE_DATA_LIMIT = 4 << 20, /* bytes of input, and of output */
    LOG_CHUNK_SIZE = 4096,
    LOG_CHUNK_LIMIT = 6144,
    PROCESS_LIMIT = 256, /* in one run, counting the first and those that have ended */
};

enum log_code {
    LOG_END,
    LOG_NEXT_CHUNK, /* the chunk's number */
    LOG_SLEEP,      /* ns */
    LOG_WAIT,       /* ns */
    LOG_MARK,       /* tag, value, ns of work */
    LOG_FORK,       /* the child's slot, its first chunk */
    LOG_REAP,       /* the child's slot, its wait status */
    LOG_KILL,       /* the child's slot, the signal */
    LOG_ESCAPE,
    LOG_CALL,                           /* plus the kernel */
    LOG_READ = LOG_CALL + KERNEL_LIMIT, /* plus the source */
    LOG_CODE_COUNT = LOG_READ + SOURCE_COUNT,
};

static inline unsigned log_operand_count(unsigned code)
{
    static const uint8_t counts[LOG_CALL] = {
        [LOG_NEXT_CHUNK] = 1, [LOG_SLEEP] = 1, [LOG_WAIT] = 1, [LOG_MARK] = 3,
        [LOG_FORK] = 2,       [LOG_REAP] = 2,  [LOG_KILL] = 2,
    };
    return code < LOG_CALL ? counts[code] : 0;
}

/* What the processes of a run tell each other. The grader reads none of it. */
struct process_slot {
    _Alignas(64) _Atomic uint64_t now_ns;
    _Atomic uint64_t wake_ns;  /* not 0 while it is parked until then */
    _Atomic uint64_t alarm_ns; /* 0 for none */
    _Atomic int32_t pid;
    _Atomic uint32_t parent;
    _Atomic bool signalled; /* since the job was last quiet, so it may be waking */
    _Atomic bool reaped;
};

struct exchange {
    uint32_t entry;
    struct scenario scenario;

    uint32_t progress;
    _Atomic uint32_t delivered, overflowed;
    _Atomic uint32_t last_chunk, last_slot; /* the first process has chunk 0 and slot 0 */
    struct process_slot slots[PROCESS_LIMIT];
    _Alignas(64) uint8_t input[EXCHANGE_DATA_LIMIT];
    _Alignas(64) uint8_t output[EXCHANGE_DATA_LIMIT];
    uint8_t log[LOG_CHUNK_LIMIT][LOG_CHUNK_SIZE];
};

#endif
