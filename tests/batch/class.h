/* For tests that build a small class in the scratch folder and grade it as an instructor does. */
#ifndef TESTS_BATCH_CLASS_H
#define TESTS_BATCH_CLASS_H

#include "tests/support/shell.h"
#include "tests/support/suite.h"

/* Starts a shell command. Exercise 2 is quick to grade: `good PATH` writes a file that scores 100,
 * `poor PATH` one that scores 40, `starter PATH` the starter, and `grade` takes the arguments of
 * the command. */
#define IN_CLASS                                                                                   \
    "set -e; cd \"$SCRATCH\"\n"                                                                    \
    "put() { mkdir -p \"$(dirname \"$2\")\"; cp \"$1\" \"$2\"; }\n"                                \
    "good() { put \"$KIT/solutions/02_monotonic_clock/ex02.c\" \"$1\"; }\n"                        \
    "starter() { put \"$KIT/grader/course/02_monotonic_clock/original/ex02.c\" \"$1\"; }\n"        \
    "poor() { starter \"$1\"; echo 'int touched;' >> \"$1\"; }\n"                                  \
    "grade() { \"$BENCHLINGS\" grade --unconfined \"$@\"; }\n"

#endif
