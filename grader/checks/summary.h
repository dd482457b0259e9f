/* Judges a median or a percentile function that the driver serves with summary_protocol.h. A
 * failure shows the smallest input that goes wrong, and names the mistake if one explains every
 * answer. */
#ifndef GRADER_CHECKS_SUMMARY_H
#define GRADER_CHECKS_SUMMARY_H

#include "grader/checks/sampling.h"

enum summary_kind {
    SUMMARY_MEDIAN,
    SUMMARY_P95,
    SUMMARY_PERCENTILE,
};

/* Which check pays for each rule. They may all be one. */
struct summary_checks {
    const char *value;    /* the answer, for small whole numbers */
    const char *any_size; /* and for values that are very close or very far apart */
    const char *untouched;
    const char *empty;
};

#define SUMMARY_ONE_CHECK(id) (&(struct summary_checks){id, id, id, id})

/* Returns true if the function got every non-empty set right. */
bool summary_judge(struct judge *judge, enum summary_kind kind, unsigned entry,
                   const struct summary_checks *checks);

/* Whether a reported figure is the median or the p95 of the samples. name is its field's. */
struct finding summary_misreported(enum summary_kind kind, const char *name, double figure,
                                   const struct trace *trace);

#endif
