/* What the driver of a review lab hands back. The input is the lab's own struct lab_machine. */
#ifndef GRADER_CHECKS_REVIEW_PROTOCOL_H
#define GRADER_CHECKS_REVIEW_PROTOCOL_H

#include "grader/runtime/runtime.h"

#include <stdatomic.h>

enum {
    REVIEW_FIGURE_LIMIT = 2,
    REVIEW_SUBJECT_LIMIT = 16,
};

/* Each lab defines this in its protocol.h. */
struct lab_machine;

struct review_answer {
    double figures[REVIEW_FIGURE_LIMIT];
    uint32_t claim_holds;
    uint32_t stray_index;   /* an argument that was out of its range, or 0 */
    _Atomic uint64_t calls; /* against the budget, by all processes together */
    _Atomic unsigned turns[REVIEW_SUBJECT_LIMIT]; /* counts that the driver's processes share */
};

#endif
