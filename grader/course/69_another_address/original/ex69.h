/* Lab 69: The same code at another address. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time. */
#ifndef EX69_H
#define EX69_H

#include <stdbool.h>

enum version {
    OLD,
    NEW,
};

/* What things cost, in seconds of a build farm's time. */
enum {
    BUILD_COST = 100,
    PROCESS_COST = 10,
    BATCH_COST = 1,
    BUDGET = 30000,
};

/* Times one batch of calls of a version, and returns the nanoseconds for one call. It uses that
 * version's present process, which needs no warm-up. It first starts a process if there is none,
 * and before that makes a build if there is none. You pay for each thing that it does. */
double time_batch(enum version version);

/* Ends the version's process, so that its next batch has a fresh process of the same build. */
void end_process(enum version version);

/* Ends its process and deletes its build. The next build is linked in another random order. */
void delete_build(enum version version);

struct conclusion {
    double speedup;
    bool claim_holds;
};

/* Goal: the speed-up that users of the new version will get, whose builds are not yours. That is
 * the ratio of OLD's mean time for a call to NEW's, over every build, process and batch that there
 * could be. The claim holds if it is at least 1.05.
 *
 * Tolerance: 2% on the speed-up.
 * Budget: BUDGET, for the two versions together. It is tight, so expect to need most of it.
 * Evidence: a figure counts only if your measurements pin it down. They must leave the speed-up
 * with a standard error of at most 0.4%. The grader works that out, and you need not report it.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_versions(void);

#endif
