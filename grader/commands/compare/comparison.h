/* What two recordings show when set side by side, and the writers of that. */
#ifndef GRADER_COMMANDS_COMPARE_COMPARISON_H
#define GRADER_COMMANDS_COMPARE_COMPARISON_H

#include "grader/commands/compare/recording.h"
#include "harness/verdict.h"

enum {
    OLD,
    NEW,
    SIDES
};

struct pairing {
    char *name;
    const struct series *series[SIDES];
    double median_ns[SIDES];
    bool tail_worse; /* faster by the median, yet slower by the p95 */
};

struct file_comparison {
    const struct recording *files[SIDES];
    double min_effect_percent;
    struct pairing *pairings;
    struct bl_comparison *comparisons; /* one for each pairing */
    size_t count;
    double geometric_mean; /* of all the ratios */
    struct remarks unmatched[SIDES], set_aside, warnings;
    /* Some case has times in OLD and is in NEW, yet could not have been found slower. */
    bool blind;
};

/* The result points into the recordings. There may be no pairings. */
struct file_comparison comparison_make(const struct recording *old, const struct recording *new,
                                       double min_effect_percent);
void comparison_free(struct file_comparison *compared);

void comparison_add_warnings(struct file_comparison *compared);

void comparison_write_text(const struct file_comparison *compared, struct text *out);
void comparison_write_json(const struct file_comparison *compared, struct text *out);
void comparison_write_html(const struct file_comparison *compared, struct text *out);

/* "1 faster, 0 slower, 2 not shown. ..." */
void comparison_write_tally(const struct file_comparison *compared, struct text *out);

#endif
