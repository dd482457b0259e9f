/* Private to the review checks: the experiments that are made on a wrong answer. */
#ifndef GRADER_CHECKS_REVIEW_SYMPTOM_H
#define GRADER_CHECKS_REVIEW_SYMPTOM_H

#include "grader/checks/review.h"

/* What the student said of one machine, beside what is so. */
struct review_outcome {
    struct review_truth said, truth;
};

struct trial review_trial(const struct review *review, const char *check,
                          const struct lab_machine *machine);

/* The run has delivered. */
struct review_outcome review_outcome_of(const struct review *review,
                                        const struct lab_machine *machine, const struct run *run);

/* The first figure that is outside the tolerance, or REVIEW_FIGURE_LIMIT if none is. */
size_t review_wrong_figure(const struct review *review, const struct review_outcome *outcome);

/* Runs the program again under each probe, until one shows something. NO_FINDING if none does. */
struct finding review_symptom(struct judge *judge, const struct review *review,
                              const struct trial *trial, const struct review_outcome *outcome);

#endif
