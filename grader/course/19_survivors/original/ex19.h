/* Exercise 19: Survivors. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX19_H
#define EX19_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_REQUESTS = 10000
};

enum outcome {
    COMPLETED, /* the answer came after elapsed_ms */
    FAILED,    /* an error came after elapsed_ms, which may be any time */
    TIMED_OUT, /* the client gave up after elapsed_ms, longer than any completed request took */
};

struct request {
    enum outcome outcome;
    double elapsed_ms;
};

/* A percentile, by nearest rank as in exercise 16, of the elapsed_ms of the requests that
 * completed or timed out. Failed requests take no part in it. */
struct latency {
    double ms;     /* NAN if no request completed or timed out */
    bool at_least; /* true only if the request at that rank timed out: the truth is ms or more */
};

struct summary {
    size_t completed, failed, timed_out; /* every request is counted in exactly one */
    struct latency p50, p95;
};

/* Summarises 0 to MAX_REQUESTS requests, in any order, and leaves them as they are. */
struct summary summarise(const struct request *requests, size_t n);

#endif
