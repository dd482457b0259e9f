/* Figures as every report prints them. */
#ifndef HARNESS_FINDINGS_WORDING_H
#define HARNESS_FINDINGS_WORDING_H

#include "harness/running/sampler.h"

struct bl_words {
    char text[240];
};

/* What does not fit is cut off. */
__attribute__((format(printf, 1, 2))) struct bl_words bl_say(const char *format, ...);

/* Three significant digits, zeros kept so that columns line up: "2.00 µs". */
struct bl_words bl_say_time(double ns);

/* "12", "4.20k" or "1.25G". */
struct bl_words bl_say_count(double count);

/* Three significant digits, or as many as it takes to tell the ratio from 1. */
struct bl_words bl_say_ratio(double ratio);

/* "1.25 GB/s", or "1.25G items/s". */
struct bl_words bl_say_rate(double per_s, enum bl_work work);

extern const struct bl_work_names {
    const char *plural;
    const char *per_call, *per_second; /* JSON fields */
} bl_work_names[BL_WORK_COUNT];

/* "ok", "failed", "crashed", "timed_out", "wrong_answer" or "not_run". */
const char *bl_status_id(enum bl_status status);

#endif
