/* Reference timing behaviour: the harness measuring the scenario that the student measured. */
#ifndef GRADER_CHECKS_REFERENCE_H
#define GRADER_CHECKS_REFERENCE_H

#include "grader/machine/scenario.h"
#include "harness/running/measure.h"

struct bl_measurement reference_measure(const struct scenario *scenario, unsigned kernel,
                                        const struct bl_plan *plan);

#endif
