/* What the benchmarks of the kit itself share. Anything that goes wrong ends the program. */
#ifndef TESTS_BENCH_TRIAL_H
#define TESTS_BENCH_TRIAL_H

#include "harness/findings/report.h"

/* Runs a program, with its output thrown away, and returns the seconds that it took. The
 * arguments end with NULL. */
__attribute__((sentinel)) double trial_time(const char *program, ...);

/* Runs a command of benchlings in a child of this process, and returns that child's own peak
 * memory in MB, without the compilers and programs that it starts. */
double trial_peak_mb(char **arguments);

/* The benchlings program that was built with this one. */
const char *trial_benchlings(void);

/* Moves to a new temporary folder, which is removed at exit. */
void trial_enter_scratch(void);

/* Judges two sets of times as the harness and `benchlings compare` do. Read only the result's
 * figures and its rung. */
struct bl_comparison trial_compare(const double *old, const double *new, size_t count, bool paired,
                                   double min_effect_percent);

const char *trial_verdict(bool met);

void bench_grading(void);
void bench_class(void);
void bench_overhead(void);
void bench_moved(void);
void bench_slowed(void);
void bench_twins(void);
void bench_small_steady(void);
void bench_small_all(void);

#endif
