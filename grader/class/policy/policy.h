/* What the instructor lays down: the course file, and decisions about single students. */
#ifndef GRADER_CLASS_POLICY_POLICY_H
#define GRADER_CLASS_POLICY_POLICY_H

#include "grader/class/sheet/schema.h"
#include "grader/engine/catalog.h"
#include "grader/engine/report.h"

enum {
    SYLLABUS_FULL_MARKS = 100, /* for each exercise */
};

/* What the course file says about one student, group, section or check. */
struct ruling {
    const char *subject, *exercise, *reason; /* as written */
    int64_t time_s;
    double points; /* 0 for a check that is waived */
    bool is_waived;
    int number; /* of a check's exercise */
};

struct late_penalty {
    double percent_per_day, most_percent;
    double flat_percent; /* where there is no time, or no percent_per_day */
    double grace_minutes;
};

/* The course file. {0} is the syllabus of a course that has none. */
struct syllabus {
    const char *path, *digest;
    const char *assignment, *exercises, *zone_name; /* as written */
    GTimeZone *zone;                      /* NULL if there is none, or this machine lacks it */
    struct selection selection;           /* empty if the file names no exercises */
    bool weighted[EXERCISE_NUMBER_LIMIT]; /* by exercise number, like weights */
    double weights[EXERCISE_NUMBER_LIMIT];
    int format, best; /* best is how many exercises count for each student, or 0 for all */
    bool beyond_starter, zero_if_absent, in_groups, groups_span_sections;
    int64_t due_s;
    struct late_penalty penalty;
    struct list checks, sections, extensions, times, overrides; /* of rulings */
    struct list submitted_statuses; /* Moodle's words for work that was handed in */
};

/* Anything unknown or out of range is an error. */
bool syllabus_load(const char *path, struct syllabus *syllabus, struct error *error);
double syllabus_weight(const struct syllabus *syllabus, int exercise);

/* These lead from a report to the points that a course counts, in a class's results and in a
 * platform's bundle alike. starter is the report on the exercise's starter, with the same seed. */

/* Fails if the course names a check that the exercise lacks, or leaves nothing to earn in it. */
bool scoring_check_rules(const struct syllabus *syllabus, const struct report *starter,
                         struct error *error);

/* What a check is worth in this course, before the exercise is scaled to 100. 0 if waived. */
double scoring_check_worth(const struct syllabus *syllabus, int exercise,
                           const struct report_check *check);

/* From 0 to 100, with two decimals. Work that passes no check that the starter fails counts 0. */
double scoring_score(const struct syllabus *syllabus, const struct report *report,
                     const struct report *starter);

/* For students, whose reports show the checks' own points: how the course differs, or "". */
const char *scoring_describe(const struct syllabus *syllabus, const struct report *starter);

/* The rest is about the rows that people filled in, or added, in copies of questions.csv. */

#define DECISION_WITHDRAW "withdraw"

/* That file's columns, in order, and then two that only the results' own list has. */
#define QUESTIONS_TITLES                                                                           \
    "student,id,exercise,question,files,use_file,belongs_to,mark,adjust,excused,submitted,"        \
    "comment,"                                                                                     \
    "source,suggestion,assignment"
#define DECISIONS_TITLES QUESTIONS_TITLES ",from_file,from_row"

/* What a row may decide, by its column. An excusal counts as a mark. */
enum matter {
    MATTER_FILE = 5,
    MATTER_OWNER,
    MATTER_MARK,
    MATTER_ADJUST,
    MATTER_EXCUSED,
    MATTER_TIME,
    MATTER_COMMENT,
    DECISION_COLUMN_COUNT = 17,
};

/* What a question is about. An answer settles only a question on its own topic, so that five points
 * off for style do not also say that the work was on time. */
enum topic {
    TOPIC_NONE, /* a row that someone added */
    TOPIC_FILE,
    TOPIC_OWNER,
    TOPIC_LATE,
    TOPIC_CONFIRM, /* the platform or a roster casts doubt on a mark */
    TOPIC_CHANGED,
    TOPIC_CONFLICT,
    TOPIC_COUNT,
};

struct decision {
    union {
        const char *cells[DECISION_COLUMN_COUNT + 1]; /* tidy, "" if empty, and then NULL */
        struct {
            const char *student, *id, *exercise_cell, *question, *files, *use_file, *belongs_to;
            const char *mark_cell, *adjust_cell, *excused_cell, *time_cell, *comment, *source;
            const char *suggestion, *assignment, *from_file,
                *from_row; /* a course file has no row */
        };
    };
    int exercise;        /* 0 for the whole hand-in */
    double mark, adjust; /* NAN if there is none */
    bool mark_is_percent, excused;
    struct time_span submitted;
    enum topic topic;
    uint64_t version;      /* of what had been handed in; known once there is a source */
    const char *first_for; /* another assignment that this row was given for before, or NULL */
    bool is_given;         /* to this run, and not only kept from an earlier one */
    bool is_needless;      /* made from an earlier version's results, and a real row has come */
                           /* For a row with belongs_to, once the roster has been joined. */
    struct submission *submission;
    bool is_followed;
};

/* How to read them. */
struct decision_rules {
    GTimeZone *zone;
    const char *encoding;
    struct error *error;
};

/* Adds the rows that hold an answer. A cell that cannot be understood is an error. */
bool decisions_load(const char *path, struct decision_rules rules, struct list *decisions);

/* Adds the course file's overrides and times, which are decisions like any other. */
bool decisions_add_rulings(const struct syllabus *syllabus, struct decision_rules rules,
                           struct list *decisions);

/* For rows that no spreadsheet holds: set the cells of a new one, and then have them understood. */
struct decision *decision_new(const char *from_file);
bool decision_understand(struct decision *decision, struct decision_rules rules);

/* What it says on a matter, in a form to compare, or "" if it is silent. */
const char *decision_says(const struct decision *decision, enum matter matter);

/* All that it says on the matters up to last, as in "mark 50, comment copied". */
const char *decision_summary(const struct decision *decision, enum matter last);

/* Ties a row that someone added to what has been handed in now. Any other has its version. */
void decision_bind(struct decision *decision, uint64_t version);

/* The cell that ties an answer to its question, such as "v1-file-3fa9c2d10b7e55a0". v1 is the
 * format, and the digits stand for what was handed in. */
const char *decisions_source(enum topic topic, uint64_t version);

/* Such as "ta.csv, row 4". The error has that before the message, and returns false. */
const char *decision_place(const struct decision *decision);
bool decision_error(const struct decision *decision, struct error *error, const char *message);

#endif
