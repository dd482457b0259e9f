/* The labs in which a student reviews a benchmark. They grade the outcome, whatever the method.
 *
 * Each check is a kind of machine. The student meets four of the kind: two that depend on the seed
 * alone and two that are drawn from their source. The author's claim is false on one of each two
 * and holds on the other, so neither a constant nor a fixed verdict earns anything. The last check
 * has every kind's traits at once.
 *
 * The machines are noisy, so a small sample is sometimes right. Two rules keep that luck out of the
 * mark. A right figure counts only if the log holds enough measurements. And if noise alone makes
 * the figure wrong on one machine, every check fails.
 *
 * A wrong answer is not explained. The program is run again with one thing changed, and the report
 * says what that did to the answer. */
#ifndef GRADER_CHECKS_REVIEW_H
#define GRADER_CHECKS_REVIEW_H

#include "grader/checks/exercise.h"
#include "grader/checks/review_protocol.h"

enum {
    REVIEW_KIND_COUNT = 3,
    REVIEW_PROBE_LIMIT = 5,
};

/* The id of the last check. */
#define REVIEW_OTHERS "others"

struct review_truth {
    double figures[REVIEW_FIGURE_LIMIT]; /* NAN for one that is not judged on this machine */
    bool claim_holds;
};

struct review_kind {
    const char *check;
    const char *name; /* "laptop" */
    unsigned traits;  /* the lab's own bits */
    bool after_first; /* the first kind's fault shows here too, so this waits for that check */
    uint64_t least;   /* if it needs more measurements than the evidence says */
};

/* How to find measurements in the log. A subject is one rival, or one rival on one input. Where
 * there are two figures, even subjects belong to the first and odd ones to the second. */
struct review_evidence {
    const char *name;     /* to follow "The number of": "timed calls of one logger" */
    enum event_kind kind; /* EVENT_CALL, whose kernel is the subject, or EVENT_MARK, whose tag is */
    unsigned subjects;    /* up to REVIEW_SUBJECT_LIMIT; other kernels and tags are passed over */
    uint64_t least;       /* measurements of each subject, for a figure to count */
    bool self_timed;      /* a call returns its own time, so the student reads no clock */
};

/* An experiment on a wrong answer. */
struct review_probe {
    const char *mistake; /* named after the symptom */
    const char *change;  /* to follow "run again": "with a slower disk" */
    /* Makes the change. If it leaves the machine as it is, the probe is passed over. */
    void (*vary)(struct lab_machine *machine);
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
    struct review_evidence evidence;
    struct review_probe probes[REVIEW_PROBE_LIMIT]; /* the first that shows anything is reported */

    /* These may be NULL. */
    struct scenario (*scenario)(const struct lab_machine *machine);
    struct finding (*breach)(const struct run *run); /* of a further rule in the header */
    /* A symptom that a run with a wrong answer shows by itself. It is preferred to a probe. */
    struct finding (*observe)(const struct run *run, const struct review_truth *truth);
    /* Why a run's measurements are not enough, for a lab where that is no matter of counting. */
    struct finding (*doubt)(const struct run *run, const struct lab_machine *machine);
};

void review_judge(struct judge *judge, const struct review *review);

struct phrase review_show_ratio(double ratio); /* "1.040" */

/* A variant of a lab defines this in a file of its own, checks_variant.c, and changes there
 * whatever differs. It may wrap draw. The ids of the checks stay as they are. */
__attribute__((weak)) void review_vary(struct review *review);

/* Ends a lab's checks.c, with the name of the student's function and the ids of the three kinds. It
 * completes the review from those, and from the file's draw and truth. */
#define REVIEW_GRADING(review, name, first, second, third)                                         \
    static void judge_review(struct judge *judge)                                                  \
    {                                                                                              \
        struct review whole = review;                                                              \
        whole.function = name "()";                                                                \
        whole.machine_size = sizeof(struct lab_machine);                                           \
        whole.draw = draw;                                                                         \
        whole.truth = truth;                                                                       \
        if (review_vary)                                                                           \
            review_vary(&whole);                                                                   \
        review_judge(judge, &whole);                                                               \
    }                                                                                              \
    const struct grading grading = {.functions = {name},                                           \
                                    .checks = {{first, .points = 25},                              \
                                               {second, .points = 25},                             \
                                               {third, .points = 25},                              \
                                               {REVIEW_OTHERS, .points = 25}},                     \
                                    .judge = judge_review}

#endif
