/* What two recordings show when set side by side, and the writers of that. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_COMPARISON_H
#define GRADER_COMMANDS_ANALYST_COMPARE_COMPARISON_H

#include "grader/base/units.h"
#include "grader/commands/analyst/compare/recording.h"
#include "harness/statistics/verdict.h"

enum {
    OLD,
    NEW,
    SIDES
};

/* In the order that they are shown in: what needs attention comes first. */
enum outcome {
    OUTCOME_SLOWER,
    OUTCOME_FAILED_RUNS,
    OUTCOME_TOTAL_DISAGREES,
    OUTCOME_PAIRS_DISAGREE,
    OUTCOME_FASTER,
    OUTCOME_TOO_FEW,
    OUTCOME_SMALL,
    OUTCOME_NOISY,
    OUTCOME_SAME,
    OUTCOME_COUNT
};

extern const struct outcome_words {
    const char *id;      /* in JSON */
    const char *label;   /* on a case's line */
    const char *meaning; /* NULL where the label says it all */
} outcome_words[OUTCOME_COUNT];

struct pairing {
    char *name;
    const struct series *series[SIDES];
    double centre_ns[SIDES]; /* the two figures that the ratio is of */
    double pairs_won;        /* by the new side */
    bool significant;        /* the test and the minimum effect alone would give a verdict */
    bool total_slower;       /* the means show a regression that is beyond what the medians say */
    enum outcome outcome;
    bool tail_worse; /* faster by the median, yet slower by the p95 */
};

struct file_comparison {
    const struct recording *files[SIDES];
    enum statistic statistic;
    double min_effect_percent;
    struct pairing *pairings;
    struct bl_comparison *comparisons; /* one for each pairing */
    size_t *order;                     /* their indexes, by outcome and then from the worst ratio */
    size_t count;
    double geometric_mean; /* of all the ratios */
    struct remarks unmatched[SIDES], set_aside, warnings;
    /* Some case has times in OLD and is in NEW, yet could not have been found slower. */
    bool blind;
};

/* The result points into the recordings. There may be no pairings. If old and new are one
 * recording, its first case is compared with each of the others. */
struct file_comparison comparison_make(const struct recording *old, const struct recording *new,
                                       double min_effect_percent);
void comparison_free(struct file_comparison *compared);

void comparison_conclude(struct file_comparison *compared);
void comparison_add_warnings(struct file_comparison *compared);

void comparison_write_text(const struct file_comparison *compared, struct text *out);
void comparison_write_json(const struct file_comparison *compared, struct text *out);
void comparison_write_html(const struct file_comparison *compared, struct text *out);

/* "1.25x (1.20 to 1.31)", or "1.25x (no interval)". */
struct long_phrase comparison_say_ratio(const struct bl_comparison *comparison);

/* How many pairings have this outcome. */
size_t comparison_count(const struct file_comparison *compared, enum outcome outcome);

/* "1 faster, 0 slower, 2 not shown. ..." */
void comparison_write_tally(const struct file_comparison *compared, struct text *out);

#endif
