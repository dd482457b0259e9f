/* What the class's page needs from every report, gathered in one pass. */
#ifndef GRADER_CLASS_RESULTS_STATISTICS_H
#define GRADER_CLASS_RESULTS_STATISTICS_H

#include "grader/class/batch/cohort.h"
#include "grader/engine/report.h"

/* How often one check was failed, or one mistake made on it. */
struct tally {
    const struct exercise *exercise;
    char *check, *mistake; /* mistake is "" for the check as a whole */
    char *example;         /* the first such message */
    size_t count;
};

/* What is kept of one student's report on one exercise. All 0 where there is none. */
struct outcome {
    enum report_status status;
    struct report_contest contest;
    struct report_plot *plot; /* or NULL */
};

struct class_statistics {
    const struct cohort *cohort;
    struct tally *tallies; /* commonest first */
    size_t tally_count;
    struct outcome *outcomes; /* see statistics_outcome */
};

/* Free them either way. */
bool statistics_gather(struct class_statistics *statistics, const char *out,
                       const struct cohort *cohort, struct error *error);
void statistics_free(struct class_statistics *statistics);

struct outcome *statistics_outcome(const struct class_statistics *statistics, size_t student,
                                   size_t column);

#endif
