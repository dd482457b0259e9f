/* Lab 61: Two loggers. The comments are the rules you are graded on. */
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
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_loggers(logger_fn direct, logger_fn buffered);

#endif
