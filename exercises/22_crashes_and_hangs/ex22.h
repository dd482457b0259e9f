/* Exercise 22: Crashes and hangs. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, fork, wait, sleep, read clocks,
 * use pipes, poll, alarm and signal handlers, and kill its own children. It may not open files,
 * exec or start threads, or make process groups. A crash, a memory error or an endless loop costs
 * the checks that needed that run. One run may start 255 processes. Time is simulated, so a limit
 * of a minute is quick to grade. */
#ifndef EX22_H
#define EX22_H

#include <stddef.h>

/* Returns 0 if it worked, or else a number from 1 to 100. It may instead be ended by any signal but
 * SIGALRM, or run or sleep for ever. It never sets an alarm, and never blocks or catches a signal.
 */
typedef int (*case_fn)(void);

enum verdict {
    CASE_OK = 1,    /* it returned 0 */
    CASE_FAILED,    /* it returned something else; detail is that number */
    CASE_CRASHED,   /* a signal that was not your doing ended it; detail is that signal */
    CASE_TIMED_OUT, /* you stopped it */
};

struct outcome {
    enum verdict verdict;
    int detail; /* ignored for CASE_OK and CASE_TIMED_OUT */
};

/* Runs each case once in a child process of its own, one after another, and stores how cases[i]
 * ended in out[i]. n is from 1 to 10, and limit_s from 2 to 60.
 *
 * - However a case ends, the later ones still run.
 * - Each case gets limit_s seconds of wall time from its own start. One that needs less is left to
 *   finish. One that is still going then is stopped within a second.
 * - You move on within a second of a case's end, without sitting out the rest of its limit.
 * - Every child has been waited for by the time that you return, the stopped ones too. */
void run_guarded(const case_fn *cases, size_t n, unsigned limit_s, struct outcome *out);

#endif
