/* What the overview needs from every report, gathered in one pass. */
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

struct sighting {
    char *troubles;           /* statuses other than passed and failed, in words; or "" */
    struct report_plot *plot; /* of the last exercise that has one, or NULL */
};

struct class_statistics {
    struct tally *tallies; /* commonest first */
    size_t tally_count;
    struct sighting *students; /* in the cohort's order */
    size_t student_count;
};

void statistics_gather(struct class_statistics *statistics, const char *out,
                       const struct cohort *cohort, struct error *error);
void statistics_free(struct class_statistics *statistics);

#endif
