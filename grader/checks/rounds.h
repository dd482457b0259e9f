/* The rules of measuring two versions in paired rounds. The driver logs each measurement as
 * runtime_mark(series, side, 0), where a series is one call of the student's function. */
#ifndef GRADER_CHECKS_ROUNDS_H
#define GRADER_CHECKS_ROUNDS_H

#include "grader/checks/diagnosis.h"

struct rounds {
    uint64_t measured[2]; /* old, new */
    uint64_t old_first;
    uint64_t first_unpaired; /* the first round that measured one version twice, from 1; or 0 */
    uint64_t opening_run;    /* how often the first version was measured before the other */
};

struct rounds rounds_read(const struct run *run, unsigned series);

/* Each of the planned rounds measured both versions, and nothing else was measured. */
struct finding rounds_miscounted(struct rounds rounds, uint64_t planned);
struct finding rounds_unpaired(struct rounds rounds);

/* Each version went first in half of the rounds. */
struct finding rounds_lopsided(struct rounds rounds);

/* Weighs the usual wrong ways to make one speed-up of the times of n rounds. */
void rounds_weigh_speedup(struct diagnosis *diagnosis, const double *old_ns, const double *new_ns,
                          size_t n, double answer);

/* The rule for a verdict, with the least speed-up and the least slow-down that count. As in the
 * exercises' headers, 0 is NOT_SHOWN, 1 is FASTER and 2 is SLOWER. */
unsigned rounds_verdict(bool significant, double speedup, double least_win, double least_loss);
const char *rounds_verdict_name(unsigned verdict);

#endif
