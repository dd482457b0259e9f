/* The labs in which a student reviews a benchmark. They grade the outcome, whatever the method.
 *
 * Each check is a kind of machine, with traits that bring out one fault of the starter. The student
 * meets three machines of the kind: one on which the author's claim is false, one on which it
 * holds, and one drawn from their source. So neither a constant nor a fixed verdict earns anything.
 * The last check has every trait at once.
 *
 * A wrong answer is not explained. The program is run again with one thing changed, and the report
 * says what that did to the answer. */
#ifndef GRADER_CHECKS_REVIEW_H
#define GRADER_CHECKS_REVIEW_H

#include "grader/checks/finding.h"
#include "grader/checks/review_protocol.h"

enum {
    REVIEW_KIND_COUNT = 3,
    REVIEW_PROBE_LIMIT = 5,
};

/* The id of the last check. */
#define REVIEW_OTHERS "others"

/* Each lab defines this in its protocol.h. It is the driver's input. */
struct lab_machine;

struct review_truth {
    double figures[REVIEW_FIGURE_LIMIT]; /* NAN for one that is not judged on this machine */
    bool claim_holds;
};

struct review_kind {
    const char *check;
    const char *name; /* "laptop" */
    unsigned traits;  /* the lab's own bits */
    bool after_first; /* the first kind's fault shows here too, so this waits for that check */
};

/* An experiment on a wrong answer. */
struct review_probe {
    const char *mistake; /* named after the symptom */
    const char *change;  /* to follow "run again": "with a slower disk" */
    /* Makes the change. False if this machine has nothing of the sort to change. */
    bool (*vary)(struct lab_machine *machine);
    bool for_verdict; /* it is tried when the figures are right, and not when they are wrong */
};

struct review {
    const char *function;                     /* "compare_loggers()" */
    const char *figures[REVIEW_FIGURE_LIMIT]; /* their fields; the second may be NULL */
    struct phrase (*show)(double figure);
    double tolerance; /* as a share of the truth */
    uint64_t call_budget;

    size_t machine_size;
    /* Fills in a machine that starts as zeros. Its truth must be far from the claim's threshold. */
    void (*draw)(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random);
    struct review_truth (*truth)(const struct lab_machine *machine);
    struct review_kind kinds[REVIEW_KIND_COUNT];
    struct review_probe probes[REVIEW_PROBE_LIMIT]; /* the first that shows anything is reported */

    /* These may be NULL. */
    struct scenario (*scenario)(const struct lab_machine *machine);
    struct finding (*breach)(const struct run *run); /* of a further rule in the header */
    /* A symptom that a run with a wrong answer shows by itself. It is preferred to a probe. */
    struct finding (*observe)(const struct run *run, const struct review_truth *truth);
};

void review_judge(struct judge *judge, const struct review *review);

#endif
