/* The parts of exercise 32's checks. */
#ifndef GRADER_COURSE_32_CHECKS_H
#define GRADER_COURSE_32_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

#define VERDICT_CHECKS "significance min_effect tail"

/* So many rounds are won by that ratio, so many tied, and the rest lost by 1%. */
struct pattern {
    size_t wins, ties;
    double ratio;
};

struct design {
    const char *name;
    struct plan plan;
    struct pattern typical, tail;
    enum verdict typical_verdict, tail_verdict, verdict;
    const char *checks, *mistake, *lesson;
};

extern const struct design designs[STUDY_COUNT];

/* Also stores the right evidence for the median and for the p99. */
void draw_study(struct bl_random *random, size_t index, struct study *study,
                struct evidence *evidence);

#endif
