/* Lab 61: Two loggers. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time, and may make about 25 million calls and clock readings. The cycle counter
 * (rdtsc) is not simulated. */
#ifndef EX61_H
#define EX61_H

#include <stdbool.h>

/* Logs one line. The direct logger writes each line as it comes. The buffered logger collects up
 * to 500 of them, and the call that fills its buffer writes them all. */
typedef void (*logger_fn)(const char *line);

struct conclusion {
    double direct_ns;
    double buffered_ns;
    bool claim_holds;
};

/* Goal: for each logger, the mean time for which one line holds up a program that logs all day.
 * The text of a line makes no difference. The claim holds if the buffered logger is less than twice
 * as fast as the direct one.
 *
 * Tolerance: 5% on each figure.
 * Budget: 5,000,000 calls of the loggers in all.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_loggers(logger_fn direct, logger_fn buffered);

#endif
