/* From intervals to a score, and from the score to an account of where it went. */
#ifndef GRADER_COURSE_68_CONTEST_CHECKS_ACCOUNT_H
#define GRADER_COURSE_68_CONTEST_CHECKS_ACCOUNT_H

#include "grader/base/text.h"
#include "grader/course/68_contest/checks_machine.h"

/* One machine, and how an entry did on it. */
struct attempt {
    struct design design;
    struct spending spending;
    struct estimate estimate; /* untrusted */
};

bool attempt_has_interval(const struct attempt *attempt);

/* The mean charge, in percent. count is at least 1. */
double attempts_score(const struct attempt *attempts, size_t count);

/* Adds lines on the width, the misses, the budget, and the kinds of machine that cost the most. */
void attempts_describe(const struct attempt attempts[MACHINE_COUNT], struct text *out);

#endif
