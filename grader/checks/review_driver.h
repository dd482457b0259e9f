/* The start of a review lab's driver.c. The lab defines run_lab, which calls the student's function
 * and ends with review_deliver. */
#ifndef GRADER_CHECKS_REVIEW_DRIVER_H
#define GRADER_CHECKS_REVIEW_DRIVER_H

#include "grader/checks/review_protocol.h"
#include "grader/machine/machine.h"

static const struct lab_machine *machine;
static struct review_answer *answer;
static unsigned noise; /* a seed for the machine's noise; 0 when that is switched off */

static void run_lab(void);

void driver_run(unsigned entry, const void *input, void *output)
{
    noise = entry;
    machine = input;
    answer = output;
    run_lab();
}

/* Charges one call to the budget, and returns how many came before it. */
static inline uint64_t review_count_call(void)
{
    return atomic_fetch_add_explicit(&answer->calls, 1, memory_order_relaxed);
}

/* An index that is safe to use. The student's own is noted if it was not below count. */
static inline unsigned review_index(unsigned index, unsigned count)
{
    if (index >= count)
        answer->stray_index = index;
    return index % count;
}

/* If the rivals were handed over swapped, this puts each figure back with its own rival. */
static inline void review_deliver(bool swapped, double first, double second, bool claim_holds)
{
    runtime_stop_escapee();
    answer->figures[swapped] = first;
    answer->figures[!swapped] = second;
    answer->claim_holds = claim_holds;
}

/* The luck of a subject's next measurement, from 0 to 1. Steps of an irrational size cover that
 * range far more evenly than random draws would, so a few dozen are always a fair sample, and a
 * sound method cannot be unlucky. Two rivals step by different amounts, so their pairs are fair
 * too. */
static inline double review_next_rank(unsigned subject, uint64_t seed)
{
    static const uint64_t golden = 0x9e3779b97f4a7c15U, silver = 0x6a09e667f3bcc909U;
    uint64_t step = subject % 2 ? silver : golden;
    uint64_t place = machine_scramble(seed + subject) + answer->turns[subject]++ * step;
    return (double)(place >> 11) * 0x1p-53;
}

#endif
