/* The course file: which exercises count and how much, lateness, extensions and overrides. */
#ifndef GRADER_CLASS_POLICY_SYLLABUS_H
#define GRADER_CLASS_POLICY_SYLLABUS_H

#include "grader/base/digest.h"
#include "grader/class/sheet/timestamp.h"
#include "grader/engine/selection.h"

enum {
    SYLLABUS_FORMAT = 1,
    SYLLABUS_FULL_MARKS = 100, /* for each exercise */
};

enum ruling_kind {
    RULING_EXTENSION,
    RULING_SUBMITTED,
    RULING_OVERRIDE,
};

/* Something that the course file says about one student or group. */
struct ruling {
    enum ruling_kind kind;
    const char *student; /* as written */
    const char *reason;
    int64_t time_s;
    const struct exercise *exercise; /* NULL where the total is overridden */
    double score;
};

struct section_deadline {
    const char *section;
    int64_t due_s;
};

struct late_penalty {
    double percent_per_day, most_percent;
    double flat_percent; /* where there is no time, or no percent_per_day */
    double grace_minutes;
};

/* What one check is worth in this course. A waived check is worth 0. */
struct check_points {
    int exercise;
    const char *check;
    double points;
};

/* {0} is the syllabus of a course that has no file. */
struct syllabus {
    const char *path;
    struct digest digest;
    struct selection selection;           /* empty if the file names no exercises */
    bool weighted[EXERCISE_NUMBER_LIMIT]; /* by exercise number, like weights */
    double weights[EXERCISE_NUMBER_LIMIT];
    size_t best; /* how many exercises count for each student; 0 for all */
    bool beyond_starter, zero_if_absent;
    bool in_groups, groups_span_sections;
    const char *assignment; /* its name, or NULL */
    const char *zone_name;  /* or NULL */
    GTimeZone *zone;        /* NULL too if this machine does not know the name */
    int64_t due_s;
    struct late_penalty penalty;
    struct list checks, sections, rulings;
    struct list submitted_statuses; /* Moodle's words for work that was handed in */
};

/* Anything unknown or out of range is an error, since a typing slip here changes grades. */
bool syllabus_load(const char *path, const struct catalog *catalog, struct syllabus *syllabus,
                   struct error *error);

double syllabus_weight(const struct syllabus *syllabus, int exercise);
bool syllabus_penalises(const struct syllabus *syllabus);

#endif
