/* What people decided: the rows that they filled in, or added, in copies of questions.csv. */
#ifndef GRADER_CLASS_POLICY_DECISIONS_H
#define GRADER_CLASS_POLICY_DECISIONS_H

#include "grader/base/arena.h"
#include "grader/class/policy/syllabus.h"
#include "grader/class/sheet/sheet.h"
#include "grader/class/sheet/timestamp.h"

/* The columns of questions.csv, in order. */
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
    DECISION_COLUMN_COUNT,
};

/* What a question is about. An answer settles only a question on its own topic, so that five points
 * off for style do not also say that the work was on time. */
enum topic {
    TOPIC_NONE, /* a row that someone added */
    TOPIC_FILE,
    TOPIC_OWNER,
    TOPIC_LATE,
    TOPIC_CHANGED,
    TOPIC_CONFLICT,
    TOPIC_COUNT,
};

struct decision {
    const char *cells[DECISION_COLUMN_COUNT]; /* tidy and harmless; "" if empty */
    const char *path;
    size_t row;    /* as a spreadsheet numbers it; 0 for the course file's */
    int exercise;  /* 0 for the whole hand-in */
    double mark;   /* NAN if there is none, like adjust */
    double adjust; /* points to add */
    bool excused;
    struct time_span submitted;
    enum topic topic;
    uint64_t version; /* of what was handed in when the question was asked; see decisions_source */
    bool found_handin, gave_handin; /* for belongs_to: set once the roster has been joined */
};

/* Start with {0}. */
struct decisions {
    struct decision *items;
    size_t count;
    struct arena arena;
};

/* Adds the rows that hold an answer. A cell that cannot be understood is an error. */
bool decisions_load(const char *path, const struct catalog *catalog, struct decisions *decisions,
                    struct error *error);

/* Adds the course file's overrides and times, which are decisions like any other. */
void decisions_add_rulings(struct decisions *decisions, const struct syllabus *syllabus);
void decisions_free(struct decisions *decisions);

const char *decisions_title(enum decision_column column);

/* The cell that ties an answer to its question, such as "v1-file-3fa9c2d10b7e55a0". v1 is the
 * format, and the digits stand for what was handed in. */
struct phrase decisions_source(enum topic topic, uint64_t version);
bool decisions_read_source(const char *cell, enum topic *topic, uint64_t *version);

/* Such as "ta.csv, row 4". The caller frees it. */
char *decision_place(const struct decision *decision);

/* Puts that place before the message. Returns false. */
__attribute__((format(printf, 3, 4))) bool
decision_error(const struct decision *decision, struct error *error, const char *format, ...);

#endif
