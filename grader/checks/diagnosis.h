/* Names the cause of a wrong answer only when it is established.
 *
 * A check goes through its inputs, simplest first. For each, it says which of the known mistakes
 * would have given the student's very answer, and notes the evidence if that answer is wrong:
 *
 *     DIAGNOSIS_WEIGH(&diagnosis, CAUSE("mean", "That is the mean.", given == mean), ...);
 *     if (given != right)
 *         diagnosis_wrong(&diagnosis, "wrong_value", "For ..., you gave ...");
 *
 * Weigh and note the same part of the answer, or a cause could be named for another slip.
 * One answer may fit a mistake by chance, so a cause must fit every answer so far, the right ones
 * too, and be the only one that does. Otherwise the finding is the evidence alone. Ask for it once
 * the ordinary inputs are in and again after each later one, so that a second slip on an edge case
 * does not hide the first. */
#ifndef GRADER_CHECKS_DIAGNOSIS_H
#define GRADER_CHECKS_DIAGNOSIS_H

#include "grader/checks/finding.h"

enum {
    DIAGNOSIS_CAUSE_LIMIT = 16,
    DIAGNOSIS_FORM_LIMIT = 5,
};

struct cause {
    const char *mistake; /* NULL keeps the name that the evidence has */
    bool fits;
    const char *explanation; /* rows with the same one are forms of one mistake */
    /* The same as fits, for each of several forms. One form must give every answer by itself. */
    bool forms_fit[DIAGNOSIS_FORM_LIMIT];
};

/* After the explanation comes, for each form of the mistake, whether it gives this answer. */
#define CAUSE(name, why, ...)                                                                      \
    {                                                                                              \
        .mistake = (name), .forms_fit = {__VA_ARGS__}, .explanation = (why)                        \
    }

/* Start with {0}. */
struct diagnosis {
    struct finding evidence; /* of the first wrong answer */
    bool ruled_out[DIAGNOSIS_CAUSE_LIMIT][DIAGNOSIS_FORM_LIMIT];
    struct cause cause; /* no explanation unless exactly one is left */
};

/* Give the same causes in the same order every time. */
void diagnosis_weigh(struct diagnosis *diagnosis, const struct cause *causes, size_t count);

#define DIAGNOSIS_WEIGH(diagnosis, ...)                                                            \
    do {                                                                                           \
        const struct cause weighed[] = {__VA_ARGS__};                                              \
        _Static_assert(COUNT_OF(weighed) <= DIAGNOSIS_CAUSE_LIMIT, "too many causes");             \
        diagnosis_weigh(diagnosis, weighed, COUNT_OF(weighed));                                    \
    } while (0)

/* Both keep only the first evidence. */
void diagnosis_note(struct diagnosis *diagnosis, struct finding evidence);
#define diagnosis_wrong(diagnosis, ...) diagnosis_note(diagnosis, finding_of(__VA_ARGS__))

struct finding diagnosis_finding(const struct diagnosis *diagnosis);

/* Fails the check if an answer was wrong. Returns true if none was. */
bool diagnosis_judge(struct judge *judge, const char *id, const struct diagnosis *diagnosis);

/* The same, but a mistake with no cause of its own may only follow from an earlier check's, and so
 * it waits on that one if that has failed. */
void diagnosis_judge_after(struct judge *judge, const char *id, const struct diagnosis *diagnosis,
                           const char *earlier_id);

#endif
