/* What the drivers share, besides the runtime. */
#ifndef GRADER_CHECKS_DRIVER_H
#define GRADER_CHECKS_DRIVER_H

#include "grader/runtime/runtime.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUICK_COUNT = 200, /* no honest way to sort or summarise so few values takes long */
};

/* The driver for a trial whose input is an array of count cases, and whose output has an answer for
 * each. It calls ask, which the file defines, once for each case. These are set meanwhile, so that
 * the callbacks which the student's code is given can use them too: asked, answer, asked_index and
 * asked_entry. An ask whose case may take a student long says so with runtime_expect_quick. */
#define DRIVE_CASES(count, case_type, answer_type)                                                 \
    static const case_type *volatile asked; /* NOLINT(bugprone-macro-parentheses): a type */       \
    static answer_type *answer;             /* NOLINT(bugprone-macro-parentheses) */               \
    static volatile unsigned asked_index, asked_entry;                                             \
    static void ask(void);                                                                         \
    void driver_run(unsigned entry, const void *input, void *output)                               \
    {                                                                                              \
        asked_entry = entry;                                                                       \
        for (asked_index = 0; asked_index < (count); asked_index++) {                              \
            asked = (const case_type *)input + asked_index;                                        \
            answer = (answer_type *)output + asked_index;                                          \
            runtime_progress(asked_index);                                                         \
            runtime_expect_quick(true);                                                            \
            ask();                                                                                 \
        }                                                                                          \
    }

/* The same for a trial that goes through the scenario's kernels. Its input is their number. */
#define DRIVE_KERNELS(answer_type) DRIVE_CASES(*(const unsigned *)input, char, answer_type)

/* With DRIVE_CASES, the two versions for the rules of rounds.h. The file defines measure, which
 * gives the result of one measurement of a side: 0 is the old version, and 1 the new. */
#define DRIVE_VERSIONS(result_type)                                                                \
    static result_type measure(unsigned side);                                                     \
    static result_type measure_old(void)                                                           \
    {                                                                                              \
        runtime_mark(asked_index, 0, 0);                                                           \
        return measure(0);                                                                         \
    }                                                                                              \
    static result_type measure_new(void)                                                           \
    {                                                                                              \
        runtime_mark(asked_index, 1, 0);                                                           \
        return measure(1);                                                                         \
    }

/* C has no closures, so a driver that hands out eight callbacks needs eight functions. */
#define EIGHT_TIMES(define)                                                                        \
    define(0) define(1) define(2) define(3) define(4) define(5) define(6) define(7)
#define EIGHT_NAMES(name) name##0, name##1, name##2, name##3, name##4, name##5, name##6, name##7

/* An array to hand to the student's code: a copy of the original in a heap block of just that size.
 * The runtime then reports any step outside it, and nothing of the trial's input lies beside it. */
struct loan {
    void *data;
    const void *original;
    size_t size;
};

static inline struct loan loan_bytes(const void *original, size_t size)
{
    void *data = malloc(size);
    if (!data)
        abort();
    return (struct loan){.data = memcpy(data, original, size), .original = original, .size = size};
}

#define LOAN(array, count) loan_bytes(array, (count) * sizeof *(array))

/* Both free the copy. This is for an input: true if it was changed. See finding_judge_input. */
static inline bool loan_was_changed(struct loan loan)
{
    bool changed = memcmp(loan.data, loan.original, loan.size) != 0;
    free(loan.data);
    return changed;
}

/* This is for an output, which is stored at result. */
static inline void loan_take_back(struct loan loan, void *result)
{
    memcpy(result, loan.data, loan.size);
    free(loan.data);
}

#endif
