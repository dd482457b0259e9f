/* Exercise 2: The monotonic clock. The comments are the rules you are graded on.
 *
 * The grader runs your code on a simulated machine. Call the C library's clocks as you would
 * anywhere: they all show that machine's time. The processor's own cycle counter does not.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, read clocks and sleep. It may
 * not open files, exec or start threads. A crash, a memory error or an endless loop costs the
 * checks that needed that run. */
#ifndef EX02_H
#define EX02_H

#include <stdint.h>

typedef uint64_t (*kernel_fn)(void); /* does the work once and returns its result */

/* Calls run exactly once and returns the nanoseconds that passed meanwhile, to within 2 µs.
 *
 * The work may take microseconds or many seconds, and may spend some of them waiting.
 * While it runs, the machine's date and time may be set back or forward by any amount. */
uint64_t time_once(kernel_fn run);

#endif
