/* The parts of exercise 26's checks. */
#ifndef GRADER_COURSE_26_CHECKS_H
#define GRADER_COURSE_26_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

void draw_question(struct judge *judge, struct question *question);

/* The processes' medians, the smallest first. */
void sort_medians(const struct timings *timings, double *medians_ns);

/* The interval that endless resamples would give, for any set but the largest. */
struct interval known_interval(const struct timings *timings);

/* A mistake that reproduces a wrong interval, and the check that pays for it. */
struct explained {
    const char *id; /* NULL if there is none */
    const char *mistake, *explanation;
};

struct explained explain_interval(const struct timings *timings, struct call call,
                                  struct interval given);

/* The median of the first resample that draw_index gives from that seed. */
double first_resample_ns(const struct timings *timings, uint64_t seed);

#endif
