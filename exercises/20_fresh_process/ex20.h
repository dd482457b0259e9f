/* Exercise 20: A fresh process. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, fork and wait. It may not open
 * files, exec or start threads. A crash, a memory error or an endless loop costs the checks that
 * needed that run. One run may start 255 processes. */
#ifndef EX20_H
#define EX20_H

#include <stddef.h>

/* Measures one thing and reports its own result, so nothing has to come back to you. It leaves a
 * mess behind: whatever runs later in the same process, or in a copy of it, is slower. */
typedef void (*case_fn)(void);

/* Runs the n cases, where n is from 0 to 10.
 *
 * - Every case is called exactly once, in the order given.
 * - Each runs in a fresh process of its own: no other case has run in it, or in the process that it
 *   was copied from. No case runs in the caller's process.
 * - Each process is waited for before the next one starts, and the last before you return.
 * - Only the caller's process returns from this function. The others exit.
 *
 * Returns 0, or -1 if a process could not be started. Here every case ends normally. */
int run_cases(const case_fn *cases, size_t n);

#endif
