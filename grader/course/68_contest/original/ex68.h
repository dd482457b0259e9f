/* Lab 68: The contest. The comments are the rules you are graded on.
 *
 * How many times faster is the new version of a program than the old one? compare() is asked that
 * on each of 600 simulated machines in turn, with 10 s of simulated time on each.
 *
 * The truth is old / new, for the cost of one call in a warm process of average luck. It is
 * different on every machine, and lies between 0.77 and 1.29. These differ too, and are hidden too:
 *
 *     cost     A call takes from 50 ns to 2 ms.
 *     warm-up  On most machines a new process is slow at first, for up to 200 ms of its own calls.
 *              Every process of one version warms up alike. The two versions do not.
 *     luck     Each process is slower or faster for life, typically by 0.5% to 4%.
 *     drift    The machine's speed wanders, and now and then it jumps.
 *     stalls   From 0.2 to 8 times a second, everything stops for some milliseconds.
 *     jitter   No two batches take quite the same time. Short ones vary most.
 *
 * On each machine your interval is charged its width, log(high / low), plus MISS_WEIGHT times the
 * distance by which it misses: log(low / truth) if it is too high, log(truth / high) if too low.
 * Your score is the mean charge, as a percentage. Lower is better.
 *
 * Points follow the logarithm of the score, from none at NO_POINTS_SCORE to 100 at
 * FULL_POINTS_SCORE. The score goes on improving after that, and a class can be ranked by it.
 *
 * The machines depend on the seed alone. You then meet 100 more, which change with every edit of
 * your code. They add nothing to the score, but an entry that does worse on them than chance can
 * explain gets no points and no rank. The 600 calls share 12 s of CPU time.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. */
#ifndef EX68_H
#define EX68_H

#include <stddef.h>
#include <stdint.h>

#define MISS_WEIGHT 40.0
#define NO_POINTS_SCORE 44.0
#define FULL_POINTS_SCORE 2.2

/* What the budget pays for, besides the time that the batches take. */
enum {
    REQUEST_COST_NS = 100000000, /* each call of run_batches, however many batches it has */
    PROCESS_COST_NS = 10000000,  /* each process, before its first batch */
    BATCH_COST_NS = 500000,      /* each batch */
};

enum {
    MAX_PROCESSES = 1000, /* of each version */
};

enum version {
    OLD,
    NEW,
};

/* Calls that one process makes in a row, between two readings of the clock. A process starts when a
 * batch first names it. It then lives until compare returns, and stays as warm as you left it. */
struct batch {
    enum version version;
    uint32_t process;    /* below MAX_PROCESSES; OLD's process 0 is not NEW's process 0 */
    uint64_t calls;      /* at least 1 */
    uint64_t elapsed_ns; /* run_batches fills this in, for all the calls together */
};

/* Runs the batches one after another, in the order given. Returns how many finished, which is less
 * than count only if the budget ran out. That is no fault, but the rest have an elapsed_ns of 0.
 * A batch that breaks the rules above costs all the points. */
size_t run_batches(struct batch *batches, size_t count);

/* What is left of this machine's budget. Asking is free, and so is your own arithmetic. */
uint64_t remaining_ns(void);

struct estimate {
    double ratio;     /* your best guess at the truth; it is reported on, but not scored */
    double low, high; /* a 95% interval for the truth */
};

/* Unless 0 < low <= high and both are finite, you are charged for the interval from 0.1 to 10. */
struct estimate compare(void);

#endif
