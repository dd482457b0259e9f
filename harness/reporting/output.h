/* The writers of an analysed study. They conclude nothing themselves. */
#ifndef HARNESS_REPORTING_OUTPUT_H
#define HARNESS_REPORTING_OUTPUT_H

#include "harness/findings/study.h"
#include "harness/running/environment.h"

#include <cjson/cJSON.h>

enum {
    BL_RESULTS_FORMAT = 1
};

/* One line for each case, with regressions first, or with --details every figure. */
void bl_write_table(const struct bl_study *study, const struct bl_environment *environment,
                    FILE *out);

/* The caller deletes each of these. */
cJSON *bl_study_json(const struct bl_study *study, const struct bl_environment *environment);
cJSON *bl_google_json(const struct bl_study *study, const struct bl_environment *environment);

/* The fields that the harness and `benchlings compare` share: name, ratio, ..., verdict. */
cJSON *bl_comparison_json(const char *name, const struct bl_comparison *comparison);

/* "ok", "failed", "crashed", "timed_out", "wrong_answer" or "not_run". */
const char *bl_status_id(enum bl_status status);

extern const struct bl_work_names {
    const char *per_call, *per_second; /* JSON fields */
    const char *unit;                  /* for bl_say_rate */
} bl_work_names[BL_WORK_COUNT];

#endif
