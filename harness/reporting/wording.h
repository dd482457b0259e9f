/* Figures as the harness and `benchlings compare` both print them. */
#ifndef HARNESS_REPORTING_WORDING_H
#define HARNESS_REPORTING_WORDING_H

#include "harness/statistics/verdict.h"

struct bl_words {
    char text[160];
};

/* Three significant digits, zeros kept so that columns line up: "2.00 µs". NAN is "-". */
struct bl_words bl_say_time(double ns);

/* Three significant digits, or as many as it takes to tell the ratio from 1. */
struct bl_words bl_say_ratio(double ratio);

/* With a decimal prefix: "1.25 GB/s" for the symbol "B", and "1.25G items/s" for a word. */
struct bl_words bl_say_rate(double per_s, const char *unit);

/* "faster", "slower" or "not shown". */
const char *bl_say_verdict(enum bl_verdict verdict);

/* "4.21x the speed (95% interval 4.10 to 4.33), adjusted p 0.002" */
struct bl_words bl_say_evidence(const struct bl_comparison *comparison);

/* The columns that a UTF-8 string takes, counting one for each character. */
int bl_width_of(const char *string);

#endif
