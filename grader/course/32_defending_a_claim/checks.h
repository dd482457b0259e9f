/* The parts of exercise 32's checks. */
#ifndef GRADER_COURSE_32_CHECKS_H
#define GRADER_COURSE_32_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

enum figure_kind {
    TYPICAL,
    TAIL,
    FIGURE_KINDS,
};

/* What one study's rounds say about the median or the p99, and what the student made of it. */
struct figure {
    const char *field; /* of struct claim */
    struct long_phrase study;
    struct plan plan;
    double old_ns[MAX_ROUNDS], new_ns[MAX_ROUNDS], ratios[MAX_ROUNDS];
    size_t wins, losses;
    struct evidence right, given;
};

struct outcome {
    bool as_planned; /* if not, the rest means nothing */
    struct figure figures[FIGURE_KINDS];
    enum verdict verdict; /* the student's */
};

void draw_studies(struct judge *judge, struct study *studies);

/* "a version that lost all 9 rounds" */
struct long_phrase describe_study(const struct study *studies, size_t index);

void read_figure(const struct study *study, enum figure_kind kind, struct figure *figure);

/* The header's rule, with the least speed-up and the least slow-down that count. */
enum verdict verdict_of(bool significant, double speedup, double least_win, double least_loss);

/* Each takes the outcome of every study. The verdicts come after the evidence. */
void judge_evidence(struct judge *judge, const struct outcome *outcomes);
void judge_verdicts(struct judge *judge, const struct outcome *outcomes);

#endif
