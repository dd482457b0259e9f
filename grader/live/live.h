/* What an exercise's live.c sees. It is the main of `benchlings run`, linked with the student's
 * code and the harness, and it runs on the real clock with no sandbox and no grade. */
#ifndef GRADER_LIVE_LIVE_H
#define GRADER_LIVE_LIVE_H

#include "grader/base/units.h"
#include "harness/running/measure.h"
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <unistd.h>

extern volatile uint64_t live_sink;

uint64_t live_now(void);
double live_since_ns(uint64_t start_ns);

/* The time of one call. */
double live_time_ns(uint64_t (*kernel)(void));

/* Real work, in the shape of kernel_fn. */
uint64_t live_hash(void);          /* tens of nanoseconds */
uint64_t live_lazy_table(void);    /* its first call builds a table of 8 MB */
uint64_t live_filling_cache(void); /* gets faster for about a tenth of a second */
uint64_t live_sort(void);          /* tens of microseconds */

/* That many multiplications, each waiting for the last. Returns live_sink, which it updates. */
uint64_t live_spin(uint64_t steps);

/* Keeps the processor for that long. Unlike a sleep, it leaves the next call as warm as the last.
 */
void live_stall(uint64_t length_ns);

/* For qsort, on values of uint64_t. */
int live_compare(const void *left, const void *right);

/* Zeroed memory that this process shares with the children that it has from now on. */
void *live_shared(size_t size);

/* Ends a child that has returned from the student's function. */
void live_stop_escapee(void);

struct phrase live_number(double value);  /* "1.05" */
struct phrase live_percent(double share); /* "5.0%" */

/* A line of a table: a label and then free text, or right-aligned cells up to a NULL. */
__attribute__((format(printf, 2, 3))) void live_row(const char *label, const char *format, ...);
__attribute__((sentinel)) void live_columns(const char *label, ...);

/* Times in the order taken, as bars with the first and the last spelled out. */
void live_series(const double *times_ns, size_t count);

/* A whole run, for a loop that the optimiser may have emptied: its time at three counts, beside the
 * calls that the kernel counted in *calls, and what to expect of both. */
void live_surviving_calls(const char *noun, uint64_t (*time_loop)(uint64_t count),
                          volatile uint64_t *calls);

/* What a run with right code should show, as a sentence or two of under 500 bytes, and whether this
 * run showed it. `benchlings run` lists these last, and gives what it can establish about any that
 * was not shown. Use live_expect for counts and generated data, and live_expect_timed for whatever
 * a busy machine could upset. A later call with the same text replaces the earlier one, so a run
 * that the student's code may cut short can begin by saying false. Calls in a child are ignored. */
void live_expect(bool shown, const char *text);
void live_expect_timed(bool shown, const char *text);

/* True from target / factor to target * factor, and never for NAN. */
bool live_near(double value, double target, double factor);
#define LIVE_EXACTLY 1.000001 /* the factor that forgives rounding and nothing else */

#endif
