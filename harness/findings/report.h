/* The one way to compare. The harness, `benchlings ab` and `benchlings compare` each reduce their
 * cases to series, and set those against each other in a report. bl_judge then puts every row of
 * the report on one rung of a ladder. The rung alone gives the row's outcome, its words, its place
 * in the tally and its effect on the gate, so none of these can disagree with another.
 *
 * A row starts as "not judged", which the gate refuses. It passes only if the ladder moves it. */
#ifndef HARNESS_FINDINGS_REPORT_H
#define HARNESS_FINDINGS_REPORT_H

#include "harness/findings/layout.h"
#include "harness/findings/wording.h"
#include "harness/running/sampler.h"
#include "harness/statistics/bootstrap.h"

#define BL_ALPHA 0.05

enum bl_unit {
    BL_NS,
    BL_INSTRUCTIONS,
    BL_NO_UNIT,
    BL_UNIT_COUNT
};

extern const struct bl_unit_words {
    const char *figures; /* what a file in this unit holds */
    const char *ending;  /* of the name of a JSON field */
} bl_units[BL_UNIT_COUNT];

/* What counts once in a test: a process, a repetition, or a run of a command. The figures are for
 * one call and above 0. They are in their series' unit, which is mostly nanoseconds. */
struct bl_run {
    double time_ns;  /* what is tested */
    double total_ns; /* the mean of all its warm calls, the rare and slow ones included */
    double tail_ns;  /* the p95 of its samples */
    double calls;    /* 0 if not known */
    size_t link;     /* which link of its build ran: under BL_LINK_LIMIT */
};

/* One case, or one side of a case. The strings are printable, and belong to the series. */
struct bl_series {
    char *name;
    char *group;   /* rivals that took turns have the same; NULL if it ran alone */
    char *problem; /* why it has no usable times, or NULL */
    struct bl_run *runs;
    size_t count;
    enum bl_unit unit;
    struct bl_layout layout;
    char *counters;             /* its rates and counters in words, or NULL */
    double p95_ns, mean_ns;     /* 0 if not known */
    double work[BL_WORK_COUNT]; /* in one call; 0 if not known */
    size_t failed_count;        /* runs whose exit status was not 0 */
    double exit_status;         /* of those; NAN if they differ or a signal ended one */
    const char *caveat;         /* why the gate cannot vouch for it as the new side, or NULL */
    bool total_disagreed; /* with its baseline's, in a run whose file does not hold the totals */
    const struct bl_result *measured; /* with further figures; NULL if it was read from a file */
    /* bl_series_close fills in the rest. */
    double *sorted_ns;
    double median_ns, total_ns;
    bool has_links; /* its runs are of more than one link */
};

enum bl_outcome {
    BL_OUTCOME_NONE, /* there was nothing to test */
    BL_OUTCOME_SLOWER,
    BL_OUTCOME_UNDECIDED,
    BL_OUTCOME_FASTER,
    BL_OUTCOME_SAME,
    BL_OUTCOME_COUNT
};

extern const char *const bl_outcome_ids[BL_OUTCOME_COUNT];

enum bl_exit_status {
    BL_EXIT_DONE,
    BL_EXIT_NO,
    BL_EXIT_TROUBLE,
    BL_EXIT_SIGNAL = 128, /* plus the number of the signal that interrupted the run */
};

/* The table bl_rungs says what each means. */
enum bl_rung {
    BL_NOT_JUDGED,
    BL_ONLY_IN_OLD,
    BL_SLOWER,
    BL_SLOWER_IN_TOTAL,
    BL_RUNS_FAILED,
    BL_TOO_FEW,
    BL_ADDRESS,
    BL_FIGURES_CONFLICT,
    BL_TOTAL_DISAGREES,
    BL_MAY_BE_SMALL,
    BL_NOISY,
    BL_FASTER,
    BL_SAME,
    BL_ONLY_IN_NEW,
    BL_BASELINE,
    BL_RUNG_COUNT
};

extern const struct bl_rung_rules {
    const char *id;    /* in JSON */
    const char *label; /* on the row; if there is an outcome, the old side's name follows */
    enum bl_outcome outcome;
    enum bl_exit_status gate;
    const char *meaning; /* NULL where the label says it all */
} bl_rungs[BL_RUNG_COUNT];

/* One row of a report. Ratios are old / new, so above 1 the new side is faster. */
struct bl_comparison {
    char *name;
    const struct bl_series *old, *new; /* NULL for a side that lacks the case */
    bool paired;                       /* each run of old shared a round with that run of new */
    const char *caveat;                /* why the gate cannot vouch for it on any rung, or NULL */
    /* bl_judge fills in the rest. */
    enum bl_rung rung;
    double ratio, total_ratio, p_value, p_adjusted;
    struct bl_interval interval; /* its ends are NAN if the runs are too few, or failed */
    double total_margin;         /* how far chance alone might move the logarithm of total_ratio */
    double confidence;           /* 0.95, or more in a family */
    double pairs_won;            /* of all pairs of an old and a new time, by the new; or 0.5 */
    double deciding_budget_s;    /* what would probably decide it, or NAN */
    bool tail_worse;             /* faster by the median, yet slower by the p95 */
    char *detail;                /* the figures behind the rung, or NULL */
};

struct bl_notes {
    struct bl_note {
        const char *kind; /* a heading's label; what like warnings have in common, or NULL */
        char *text;
    } * items;
    size_t count;
};

enum bl_statistic {
    BL_BY_MEDIAN,
    BL_BY_MEAN,
    BL_BY_CPU,
    BL_STATISTIC_COUNT
};

extern const char *const bl_statistic_names[BL_STATISTIC_COUNT];

struct bl_report {
    double min_effect_percent;
    enum bl_statistic statistic;
    enum bl_unit unit;
    bool two_sides;     /* each row is a case's old and new side, and not one of several rivals */
    bool details;       /* show every figure of a study */
    bool every_warning; /* and not only the first few of each kind */
    struct bl_comparison **rows;
    size_t row_count;
    double geometric_mean; /* of the ratios, without those of failed runs; from bl_judge */
    struct bl_notes heading, warnings;
};

void bl_series_add(struct bl_series *series, struct bl_run run);
void bl_series_close(struct bl_series *series);
void bl_series_free(struct bl_series *series);

/* Adds a line, and makes it printable. */
__attribute__((format(printf, 3, 4))) void bl_note(struct bl_notes *notes, const char *kind,
                                                   const char *format, ...);

/* The name is copied. The series are closed, and outlive the report. */
struct bl_comparison *bl_add_row(struct bl_report *report, const char *name,
                                 const struct bl_series *old, const struct bl_series *new);

/* Pairs each series with the first of its group. Those of a group are next to each other. */
void bl_add_rivals(struct bl_report *report, const struct bl_series *series, size_t count);

/* Call it once, when all the rows are in: each row's rung depends on how many there are. */
void bl_judge(struct bl_report *report);

void bl_report_free(struct bl_report *report);

static inline enum bl_outcome bl_outcome_of(const struct bl_comparison *row)
{
    return bl_rungs[row->rung].outcome;
}

/* The rows that were tested, whatever came of it. */
size_t bl_count_compared(const struct bl_report *report);

/* What a row's new side is set against: "old", or its baseline's name within the group. */
const char *bl_old_name(const struct bl_report *report, const struct bl_comparison *row);

/* What the gate makes of one row. */
enum bl_exit_status bl_status_of(const struct bl_comparison *row);

/* The status under --fail-on-regression. Unless it is BL_EXIT_DONE, *why says what stands in the
 * way, and the caller frees that. */
enum bl_exit_status bl_gate(const struct bl_report *report, bool fail_on_undecided, char **why);

/* The fewest rounds in which any of this many comparisons could earn a verdict. */
size_t bl_rounds_needed(size_t comparisons);

/* A sentence, which the caller frees. */
char *bl_say_too_few(size_t comparisons, size_t rounds);

#endif
