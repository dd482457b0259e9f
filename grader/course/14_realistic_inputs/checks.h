/* The two halves of exercise 14's checks. Both can fail "seeded", and neither passes it. */
#ifndef GRADER_COURSE_14_CHECKS_H
#define GRADER_COURSE_14_CHECKS_H

#include "grader/checks/finding.h"
#include "grader/course/14_realistic_inputs/protocol.h"

/* True if shuffle() returned, with every key that it was given. */
bool judge_shuffle(struct judge *judge, const struct question *question);
void judge_compare(struct judge *judge, const struct question *question, bool shuffle_keeps_keys);

/* Judges the n keys that a function produced for each of the first three seeds. */
void judge_seeding(struct judge *judge, const char *function,
                   const uint32_t *const orders[SEED_COUNT], size_t n);

/* A sorted copy of up to KEY_COUNT keys. */
void sort_keys(const uint32_t *keys, size_t n, uint32_t *sorted);

#endif
