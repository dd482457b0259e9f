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

/* Charges one call to the budget, and returns how many came before it. */
static inline uint64_t review_count_call(struct review_answer *answer)
{
    return atomic_fetch_add_explicit(&answer->calls, 1, memory_order_relaxed);
}

/* An index that is safe to use. The student's own is noted if it was not below count. */
static inline unsigned review_index(struct review_answer *answer, unsigned index, unsigned count)
{
    if (index >= count)
        answer->stray_index = index;
    return index % count;
}

/* If the rivals were handed over swapped, this puts each figure back with its own rival. */
static inline void review_deliver(struct review_answer *answer, bool swapped, double first,
                                  double second, bool claim_holds)
{
    runtime_stop_escapee();
    answer->figures[swapped] = first;
    answer->figures[!swapped] = second;
    answer->claim_holds = claim_holds;
}

#endif
