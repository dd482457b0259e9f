/* What nearly every exercise's checks.c needs, in one include. */
#ifndef GRADER_CHECKS_EXERCISE_H
#define GRADER_CHECKS_EXERCISE_H

#include "grader/checks/diagnosis.h"
#include "grader/checks/drawing.h"
#include "grader/checks/numbers.h"
#include "harness/statistics/summary.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#endif
