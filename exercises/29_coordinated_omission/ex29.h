/* Exercise 29: Coordinated omission. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, read clocks and sleep. It may
 * not open files, exec or start threads. A crash, a memory error or an endless loop costs the
 * checks that needed that run. Time is simulated. Every clock and sleep of the C library follows
 * it, but the processor's own cycle counter does not. */
#ifndef EX29_H
#define EX29_H

#include <stddef.h>
#include <stdint.h>

/* Sends one request to a server and returns when the reply has come. */
typedef void (*request_fn)(void);

/* Request i, counting from 0, is due at start_ns + i * interval_ns on CLOCK_MONOTONIC. */
struct schedule {
    uint64_t start_ns;    /* shortly after run_load is called */
    uint64_t interval_ns; /* at least 1 ms */
    size_t count;
};

/* Sends exactly count requests, one at a time and from this process.
 *
 * No request is sent before it is due. Each is sent as soon as it is due and the one before it has
 * had its reply, however late that is. You may wait by sleeping or by watching the clock.
 *
 * latency_ns[i] is the time from when request i was due until its reply came.
 *
 * Times of sending and latencies may be out by a tenth of the interval. */
void run_load(request_fn request, struct schedule schedule, uint64_t *latency_ns);

#endif
