/* The course file: which exercises count and how much, lateness, extensions and overrides. */
#ifndef GRADER_CLASS_BATCH_SYLLABUS_H
#define GRADER_CLASS_BATCH_SYLLABUS_H

#include "grader/class/batch/cohort.h"

enum {
    SYLLABUS_FORMAT = 1,
};

enum ruling_kind {
    RULING_EXTENSION,
    RULING_SUBMITTED,
    RULING_OVERRIDE,
};

/* Something that the course file says about one student. */
struct ruling {
    enum ruling_kind kind;
    char *student; /* an id or a name, as written */
    char *slug;    /* whom that means: set by syllabus_resolve */
    char *reason;
    int64_t time_s;
    const struct exercise *exercise; /* NULL where the total is overridden */
    double score;
};

/* {0} is the syllabus of a course that has no file. */
struct syllabus {
    const char *path;
    struct digest digest;
    struct selection selection;
    bool weighted[EXERCISE_NUMBER_LIMIT]; /* by exercise number, like weights */
    double weights[EXERCISE_NUMBER_LIMIT];
    int64_t due_s;
    double percent_per_day, most_percent;
    struct ruling *rulings;
    size_t ruling_count;
};

/* Anything unknown or out of range is an error, since a typing slip here changes grades. Free the
 * syllabus either way. */
bool syllabus_load(const char *path, const struct catalog *catalog, struct syllabus *syllabus,
                   struct error *error);
void syllabus_free(struct syllabus *syllabus);

/* Before grading or sharding: sets the weights, and finds the one student that each ruling means.
 */
bool syllabus_resolve(struct syllabus *syllabus, struct cohort *cohort, struct error *error);

/* After grading: applies overrides and penalties, and sets each total. */
void syllabus_apply(const struct syllabus *syllabus, struct cohort *cohort);

#endif
