/* What people decided: the rows that they filled in, or added, in copies of questions.csv. */
#ifndef GRADER_CLASS_POLICY_DECISIONS_H
#define GRADER_CLASS_POLICY_DECISIONS_H

#include "grader/class/policy/syllabus.h"
#include "grader/class/sheet/sheet.h"

#define DECISION_WITHDRAW "withdraw"

/* The columns of questions.csv, in order, and then two that only the results' own list has. */
enum decision_column {
    DECISION_STUDENT,
    DECISION_ID,
    DECISION_EXERCISE,
    DECISION_QUESTION,
    DECISION_FILES,
    DECISION_USE_FILE,
    DECISION_FIRST_ANSWER = DECISION_USE_FILE,
    DECISION_BELONGS_TO,
    DECISION_MARK,
    DECISION_ADJUST,
    DECISION_EXCUSED,
    DECISION_SUBMITTED,
    DECISION_COMMENT,
    DECISION_LAST_ANSWER = DECISION_COMMENT,
    DECISION_SOURCE,
    DECISION_SUGGESTION,
    DECISION_ASSIGNMENT,
    DECISION_FROM_FILE,
    DECISION_FROM_ROW,
    DECISION_COLUMN_COUNT,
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
    const char *cells[DECISION_COLUMN_COUNT]; /* tidy; "" if empty */
    int exercise;                             /* 0 for the whole hand-in */
    double mark, adjust;                      /* NAN if there is none */
    bool mark_is_percent, excused;
    struct time_span submitted;
    enum topic topic;
    uint64_t version;      /* of what had been handed in; known once there is a source */
    const char *first_for; /* another assignment that this row was given for before, or NULL */
    bool is_given;         /* to this run, and not only kept from an earlier one */
    /* For a row with belongs_to, once the roster has been joined. */
    struct submission *submission;
    bool is_followed;
};

/* How to read them. */
struct decision_rules {
    const struct catalog *catalog;
    GTimeZone *zone;
    const char *encoding;
};

/* Adds the rows that hold an answer. A cell that cannot be understood is an error. */
bool decisions_load(const char *path, struct decision_rules rules, struct list *decisions,
                    struct error *error);

/* Adds the course file's overrides and times, which are decisions like any other. */
bool decisions_add_rulings(const struct syllabus *syllabus, struct decision_rules rules,
                           struct list *decisions, struct error *error);

/* For rows that no spreadsheet holds: set the cells of a new one, and then have them understood. */
struct decision *decision_new(const char *from_file);
bool decision_understand(struct decision *decision, struct decision_rules rules,
                         struct error *error);

/* What it says under one of the answers' columns, in a form to compare, or "" if it is silent. An
 * excusal counts as a mark. */
const char *decision_says(const struct decision *decision, enum decision_column matter);

/* All that it says, as in "mark 50, comment copied". */
const char *decision_summary(const struct decision *decision);
bool decision_is_only_comment(const struct decision *decision);
bool decision_is_from_course(const struct decision *decision);

/* Ties a row that someone added to what has been handed in now. Any other has its version. */
void decision_bind(struct decision *decision, uint64_t version);

/* The cell that ties an answer to its question, such as "v1-file-3fa9c2d10b7e55a0". v1 is the
 * format, and the digits stand for what was handed in. */
const char *decisions_source(enum topic topic, uint64_t version);
bool decisions_read_source(const char *cell, enum topic *topic, uint64_t *version);

/* A row of the first count cells, or of their titles if cells is NULL. */
void decisions_write_row(const char *const *cells, size_t count, struct text *csv);

/* Such as "ta.csv, row 4". */
const char *decision_place(const struct decision *decision);

/* Puts that place before the message. Returns false. */
bool decision_error(const struct decision *decision, struct error *error, const char *message);

#endif
