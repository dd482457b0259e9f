/* The sets of values that a median or a percentile is tried on. */
#ifndef GRADER_CHECKS_SUMMARY_QUIZ_H
#define GRADER_CHECKS_SUMMARY_QUIZ_H

#include "grader/checks/summary_mistakes.h"
#include "grader/checks/summary_protocol.h"

/* The cases are the plain ones, then the awkward ones, and last the empty set, which may crash a
 * function that is otherwise right. The plain and the awkward each end with some that are drawn
 * for this source alone. */
struct summary_quiz {
    struct summary_request request;
    double sorted[SUMMARY_POOL_LIMIT];
    uint32_t pool_used;
    uint32_t fixed_plain_count, plain_count; /* the first drawn case is a single value */
};

/* The caller frees it. */
struct summary_quiz *summary_quiz_new(enum summary_kind kind, struct judge *judge);

struct summary_set summary_quiz_set(const struct summary_quiz *quiz, uint32_t index);

#endif
