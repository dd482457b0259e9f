/* Exercise 4: Timer resolution. The comments are the rules you are graded on.
 *
 * From here on you are handed the clock as a function. The grader tries several, one after
 * another. They move in steps of 1 ns to 100 µs, and a reading costs from 20 ns to 2 µs. Each call
 * of your functions may take up to 2,000,000 readings.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. */
#ifndef EX04_H
#define EX04_H

#include <stdint.h>

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

/* The smallest jump, other than 0, that the clock makes from one reading to the next, to within 2%.
 * An interruption can stretch a jump, but never more than one of any five in a row. */
uint64_t clock_step_ns(clock_fn now);

/* The time that one call of now takes, to within 5%, even if the step is far longer than that.
 * Nothing interrupts this function. */
double clock_cost_ns(clock_fn now);

#endif
