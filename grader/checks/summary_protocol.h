/* How the checks put many sets of values to a function that summarises them. Both sides include
 * this; the driver calls summary_serve. */
#ifndef GRADER_CHECKS_SUMMARY_PROTOCOL_H
#define GRADER_CHECKS_SUMMARY_PROTOCOL_H

#include "grader/checks/driver.h"

enum {
    SUMMARY_CASE_LIMIT = 512,
    SUMMARY_SET_LIMIT = 10000,
    SUMMARY_POOL_LIMIT = 40000,
};

struct summary_case {
    uint32_t first, count; /* in the pool */
    uint32_t percent;
};

struct summary_request {
    uint32_t case_count;
    struct summary_case cases[SUMMARY_CASE_LIMIT];
    double pool[SUMMARY_POOL_LIMIT];
};

struct summary_answer {
    double value;
    uint64_t changed_input;
};

/* by_percent is used if summarise is NULL. */
static inline void summary_serve(double (*summarise)(const double *, size_t),
                                 double (*by_percent)(const double *, size_t, unsigned),
                                 const struct summary_request *request,
                                 struct summary_answer *answers)
{
    for (uint32_t i = 0; i < request->case_count; i++) {
        struct summary_case asked = request->cases[i];
        struct loan values = LOAN(request->pool + asked.first, asked.count);
        runtime_expect_quick(asked.count <= QUICK_COUNT);
        runtime_progress(i);
        answers[i].value = summarise ? summarise(values.data, asked.count)
                                     : by_percent(values.data, asked.count, asked.percent);
        answers[i].changed_input = loan_was_changed(values);
    }
}

#endif
