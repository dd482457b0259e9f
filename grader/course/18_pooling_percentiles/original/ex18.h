/* Exercise 18: Pooling percentiles. The comments are the rules you are graded on.
 *
 * Both functions give the p95 of all the requests that 0 to MAX_NODES nodes served, by nearest
 * rank as in exercise 16. Every request counts once, whichever node served it. A node may have
 * served none, and if there are no requests at all the answer is NAN. Leave the input as it is.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX18_H
#define EX18_H

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_NODES = 16,
    MAX_REQUESTS = 10000,
    BUCKETS = 24,
};

/* A node that kept every latency, in any order. */
struct node {
    const double *latencies_ms;
    size_t requests; /* all nodes together have at most MAX_REQUESTS */
};

double pooled_p95(const struct node *nodes, size_t count);

/* A node that kept only counts. Bucket b counts the requests that took at most limits_ms[b] and
 * did not fit an earlier bucket. The limits rise, and are the same for every node. */
struct histogram {
    uint64_t requests[BUCKETS]; /* each up to 10^12 */
};

/* Returns the limit of the bucket in which the p95 lies: "the p95 is at most this". */
double histogram_p95(const struct histogram *nodes, size_t count, const double limits_ms[BUCKETS]);

#endif
