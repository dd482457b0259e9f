/* What the drivers share, besides the runtime. */
#ifndef GRADER_CHECKS_DRIVER_H
#define GRADER_CHECKS_DRIVER_H

#include "grader/machine/exchange.h"
#include "grader/runtime/runtime.h"

#include <assert.h>
#include <string.h>

/* The driver for a trial whose input is an array of count cases, and whose output has an answer for
 * each. It calls ask, which the file defines, once for each case. These are set meanwhile, so that
 * the callbacks which the student's code is given can use them too: */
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
            ask();                                                                                 \
        }                                                                                          \
    }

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

/* The driver's half of "leaves its input as it is". The student's function gets a copy, which is
 * then compared with the original. finding_input_changed is the other half. */
struct input_copy {
    void *data; /* valid until the next copy is made */
    const void *original;
    size_t size;
};

/* original is part of the trial's input, so it always fits. */
static inline struct input_copy input_copy_of(const void *original, size_t size)
{
    static _Alignas(64) unsigned char room[EXCHANGE_DATA_LIMIT];
    return (struct input_copy){
        .data = memcpy(room, original, size), .original = original, .size = size};
}

static inline bool input_copy_changed(struct input_copy copy)
{
    return memcmp(copy.data, copy.original, copy.size) != 0;
}

#endif
