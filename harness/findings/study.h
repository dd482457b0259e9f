/* One whole run: every case's processes, and all that is concluded from them. The steps are
 * bl_study_run, bl_study_analyse and bl_study_warn, then any of the writers in reporting/. A
 * harness program and `benchlings ab` differ only in their cases and their launcher. */
#ifndef HARNESS_FINDINGS_STUDY_H
#define HARNESS_FINDINGS_STUDY_H

#include "harness/findings/report.h"
#include "harness/statistics/spread.h"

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
};

struct bl_study {
    struct bl_options options;
    struct bl_result *results;
    size_t result_count;
    bool interrupted;
    struct bl_series *series; /* from the analysis: one for each result */
    struct bl_report report;  /* and what they come to, with the warnings */
};

/* Checks answers, then runs the rounds. The cases of a group must be next to each other. A case
 * that fails once is not run again. A process that comes back as BL_NOT_RUN ends the run. */
struct bl_study bl_study_run(const struct bl_case *cases, size_t count,
                             const struct bl_options *options, const struct bl_launcher *launcher);

void bl_study_analyse(struct bl_study *study);

/* After the analysis, words every reason to doubt the figures. */
void bl_study_warn(struct bl_study *study, const struct bl_build *build);

void bl_study_free(struct bl_study *study);

/* The median of a counter over the processes that reported it. */
double bl_counter_median(const struct bl_result *result, const char *name);

static inline bool bl_succeeded(const struct bl_result *result)
{
    return result->failure.status == BL_OK;
}

enum {
    BL_ANSWER_CHECKS = 3 /* processes that each rival runs before any timing */
};

#endif
