/* The writers of a judged report, and of the study behind it. They conclude nothing themselves. */
#ifndef HARNESS_REPORTING_OUTPUT_H
#define HARNESS_REPORTING_OUTPUT_H

#include "harness/findings/study.h"
#include "harness/running/environment.h"

#include <cjson/cJSON.h>

enum {
    BL_RESULTS_FORMAT = 1,
    BL_GOOGLE_EXPORT_FORMAT = 2, /* in 1, real_time was the median, and nothing held the total */
};

/* Adds to the report's heading where and how the study ran. */
void bl_study_describe(struct bl_study *study, const struct bl_environment *environment);

/* For a terminal, and for a pull request's comment. */
void bl_write_text(const struct bl_report *report, FILE *out);
void bl_write_markdown(const struct bl_report *report, FILE *out);

/* Adds the comparisons, the rows that have none, and the warnings to an object. */
void bl_add_report_json(cJSON *json, const struct bl_report *report);

/* The caller deletes each of these. */
cJSON *bl_study_json(const struct bl_study *study, const struct bl_environment *environment);
cJSON *bl_google_json(const struct bl_study *study, const struct bl_environment *environment);

#endif
