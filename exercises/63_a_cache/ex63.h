/* Lab 63: A cache. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time, and may read the clock about 10 million times. */
#ifndef EX63_H
#define EX63_H

#include <stdbool.h>
#include <stdint.h>

enum {
    LOGGED_REQUESTS = 1000,
};

/* Looks up the price of a product. Both versions of the service use one database, and the cached
 * version remembers some recent answers. Both are known to give the right prices. */
typedef uint64_t (*service_fn)(uint32_t product);

/* The product that one of yesterday's requests asked for, from 0 to LOGGED_REQUESTS - 1. */
typedef uint32_t (*log_fn)(unsigned request);

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

struct conclusion {
    double plain_ns;
    double cached_ns;
    bool claim_holds;
};

/* Goal: for each version, the mean time that it takes over one request in production. There it
 * has been at work for half a second or more, and the logged requests come round again and again.
 * The claim holds if the cached version is at least twice as fast.
 *
 * Tolerance: 5% on each figure.
 * Budget: 500,000 calls of the two versions and the log in all.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_services(service_fn plain, service_fn cached, log_fn logged,
                                   clock_fn now);

#endif
