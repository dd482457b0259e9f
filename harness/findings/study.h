/* One whole run: every case's processes, and all that is concluded from them. The steps are
 * bl_study_run, bl_study_analyse and bl_study_warn, then any of the writers in output.h. A harness
 * program and `benchlings ab` differ only in their cases and their launcher. */
#ifndef HARNESS_FINDINGS_STUDY_H
#define HARNESS_FINDINGS_STUDY_H

#include "harness/findings/layout.h"
#include "harness/running/sampler.h"
#include "harness/statistics/spread.h"
#include "harness/statistics/verdict.h"

/* How processes come about: really, or on a simulated machine. */
struct bl_launcher {
    struct bl_process (*launch)(void *context, const struct bl_job *job);
    void *context;
    FILE *notices; /* for what cannot wait, and on a terminal the progress; may be NULL */
};

struct bl_round {
    struct bl_process process;
    size_t position; /* among all the timed processes of the study, from 0 */
    size_t link;     /* which of its side's programs ran, from 0; the same for both sides */
    double median_ns, p95_ns; /* of this process's samples */
};

enum bl_outcome {
    BL_OUTCOME_SLOWER,
    BL_OUTCOME_UNDECIDED,
    BL_OUTCOME_FASTER,
    BL_OUTCOME_SAME, /* shown to be within the minimum effect */
    BL_OUTCOME_COUNT
};

/* What a rival's comparison with its baseline comes to. Ratios are baseline / rival. */
struct bl_finding {
    enum bl_outcome outcome;
    char *reason;             /* why it is undecided, or NULL */
    double deciding_budget_s; /* what would probably decide it, or NAN */
    double confidence;        /* of the interval: 0.95, or more in a family; NAN if it has none */
    double total_ratio;       /* by the total time of all the warm calls */
    bool total_disagrees;     /* with the medians, which leaves it undecided */
    bool total_slower;        /* and the total is shown to be the worse of the two */
};

struct bl_result {
    const struct bl_case *benchmark;
    const struct bl_result *baseline; /* the first of its group, which may be itself */
    struct bl_process failure;        /* its status is BL_OK unless the case was stopped */
    bool answered;                    /* its answers were checked against the baseline's */
    struct bl_round *rounds;          /* those that finished */
    size_t round_count;
    uint64_t spent_ns;       /* by all of its processes */
    struct bl_layout layout; /* of the code that its time went into; empty if that casts no doubt */

    /* The analysis fills in the rest. Nothing should be concluded from it if the case failed. */
    double median_ns, cold_ns;              /* medians over the processes */
    double mean_ns, cpu_ns, waiting_share;  /* means over the processes */
    double work[BL_WORK_COUNT];             /* and these, for one call */
    struct bl_interval interval;            /* for median_ns; NAN with under 6 processes */
    double p95_ns;                          /* over all samples together, */
    struct bl_spread spread;                /* as is this */
    const struct bl_comparison *comparison; /* with the baseline, or NULL */
    struct bl_finding finding;              /* if there is a comparison */
    bool tail_worse;                        /* faster by the median, yet slower by the p95 */
};

struct bl_study {
    struct bl_options options;
    struct bl_result *results;
    size_t result_count;
    struct bl_comparison *comparisons;
    size_t comparison_count;
    bool interrupted;
    char **warnings;
    const char **warning_kinds; /* what several like it have in common; NULL if it stands alone */
    size_t warning_count;
};

/* Checks answers, then runs the rounds. The cases of a group must be next to each other. A case
 * that fails once is not run again. A process that comes back as BL_NOT_RUN ends the run. */
struct bl_study bl_study_run(const struct bl_case *cases, size_t count,
                             const struct bl_options *options, const struct bl_launcher *launcher);

void bl_study_analyse(struct bl_study *study);

/* After the analysis, words every reason to doubt the figures. */
void bl_study_warn(struct bl_study *study, const struct bl_build *build);

/* Adds a warning about the whole run, and takes over the string. */
void bl_study_add_warning(struct bl_study *study, char *warning);

void bl_study_free(struct bl_study *study);

/* The median of a counter over the processes that reported it. */
double bl_counter_median(const struct bl_result *result, const char *name);

static inline bool bl_succeeded(const struct bl_result *result)
{
    return result->failure.status == BL_OK;
}

/* What a reader calls the result's case. With two builds, that is its group. */
static inline const char *bl_title_of(const struct bl_study *study, const struct bl_result *result)
{
    return study->options.two_builds ? result->benchmark->group : result->benchmark->name;
}

enum {
    BL_ANSWER_CHECKS = 3 /* processes that each rival runs before any timing */
};

#endif
