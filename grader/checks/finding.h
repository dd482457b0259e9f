/* What a shared check found. It does not know which of an exercise's checks should pay for it. */
#ifndef GRADER_CHECKS_FINDING_H
#define GRADER_CHECKS_FINDING_H

#include "grader/engine/judge.h"

struct finding {
    const char *mistake; /* NULL if all is well */
    char message[1024];
};

#define NO_FINDING ((struct finding){0})

__attribute__((format(printf, 2, 3))) struct finding finding_of(const char *mistake,
                                                                const char *format, ...);

/* What was seen, and then a sentence on why. A mistake of NULL keeps the name that seen has. */
__attribute__((format(printf, 3, 4))) struct finding
finding_because(struct finding seen, const char *mistake, const char *format, ...);

/* first if it is a mistake, and otherwise second. */
struct finding finding_first(struct finding first, struct finding second);

/* Fails the check if there is a mistake. Returns true if there is none. */
bool finding_judge(struct judge *judge, const char *id, struct finding finding);

/* The same for a mistake that may only follow from what an earlier check has already found. If
 * that check has failed, this one waits on it in place of giving a second account. */
bool finding_judge_after(struct judge *judge, const char *id, struct finding finding,
                         const char *earlier_id);

/* The same for a mistake that leaves later checks nothing to judge, so that they wait on this one.
 */
bool finding_judge_before(struct judge *judge, const char *id, struct finding finding,
                          const char *later_ids);

/* For a function that must leave its input as it is. changed is what loan_was_changed told the
 * driver, and input names it: "the array {2, 1}". */
void finding_judge_input(struct judge *judge, const char *id, uint64_t changed,
                         const char *function, const char *input);

/* Part of a message, cut short if it does not fit. */
__attribute__((format(printf, 1, 2))) struct long_phrase finding_phrase(const char *format, ...);

/* Figures as the arguments for a message's %s. Each lasts until the end of its statement. */
#define AS_TIME(ns) units_time((double)(ns)).text               /* "2.05 µs" */
#define AS_COUNT(count) units_count(count).text                 /* "296,412" */
#define AS_MANY(count, singular) units_of(count, singular).text /* "1 call", "2 calls" */

/* A name_step for a driver whose progress is the index of a kernel: "on a kernel of 40 ns". */
struct long_phrase finding_name_kernel(const struct trial *trial, uint32_t step);

#endif
