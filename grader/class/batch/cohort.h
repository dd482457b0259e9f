/* A class and its marks: all that the writers need except the reports and the sources, which stay
 * on disk so that memory does not grow with them. Strings are harmless and never NULL. */
#ifndef GRADER_CLASS_BATCH_COHORT_H
#define GRADER_CLASS_BATCH_COHORT_H

#include "grader/class/policy/policy.h"
#include "grader/class/roster/roster.h"
#include "grader/sandbox/sandbox.h"

enum {
    COHORT_PUBLIC_FORMAT = 1, /* of grades.json, which has only gained fields */
    COHORT_STATE_FORMAT = 2,  /* of state/class.json; see migrate.c */
};

enum work_state {
    WORK_MISSING,
    WORK_FLAGGED,
    WORK_GRADED,
    WORK_FAULT, /* the grader's, so there is no score; all work is one until it is graded */
};

enum lateness {
    LATENESS_UNKNOWN,
    LATENESS_NO,
    LATENESS_YES,
};

extern const char *const lateness_names[]; /* "", "no" and "yes" */

/* One exercise as the course counts it. */
struct column {
    int number;
    double weight;
    const char *rules; /* how the course differs from the report's own points, or "" */
    const struct exercise *exercise;
    /* Only while grading. */
    const char *conditions; /* all that a report depends on but the source */
    struct report starter;
};

struct question {
    int exercise;             /* 0 for the whole hand-in */
    const char *student, *id; /* whom its row names, which may be a group or a hand-in */
    const char *text, *source, *suggestion;
    struct list files;    /* copies of those in doubt, by their paths below the results folder */
    struct list contents; /* of each, while the download is open */
};

/* What people decided about one exercise, or about a whole hand-in. */
struct decided {
    double mark; /* NAN if none was set */
    double adjustment;
    bool excused;
    const char *reason; /* for the mark */
    const char *comment;
};

/* One student's part in one exercise. */
struct work {
    struct column *column;
    int number; /* the column's */
    enum work_state state;
    const char *note;
    struct decided decided;
    double earned; /* what the course counts of the report; NAN if there is none */
    double score;  /* after decisions and before any penalty; NAN if there is none */
    bool dropped;  /* not among the student's best */
    /* Only where a source was found. */
    const char *file, *source_digest, *report_key;
    const char *copy_key; /* see copies_key; "" until it is known */
    bool is_starter, is_solution;
    enum report_status status; /* once the overview has read its report */
    bool adds_nothing;         /* it passes no check that the starter fails */
    /* Only while the download is open. */
    const struct spooled *source;
    struct list files; /* the one that was found, or those in doubt */
};

/* A line between the sum of a student's exercises and their total. */
struct step {
    const char *label;
    double points;
};

struct student {
    enum platform platform;
    const char *name, *id, *group, *section;
    const char *slug;        /* safe as a file name, and unique in any letter case */
    const char *sent_as;     /* what their hand-in was called */
    const char *shared_as;   /* the label of the team whose hand-in they have, or "" */
    const char *upload_name; /* of a file in feedback.zip that they will see, or "" */
    bool upload_is_shared;   /* others may see it too */
    bool on_roster, handed_in;
    struct time_span submitted;
    enum lateness late;
    const char *remarks;   /* about the whole hand-in: refused entries, lateness, an extension */
    bool needs_a_look;     /* because of the remarks */
    const char *waits_for; /* someone else's question that may change this mark, or "" */
    struct decided decided;
    struct list works, steps, questions;
    double total;                   /* NAN if there is none */
    const char *shard, *shard_slug; /* only in merge: where their files are */
    /* Only while the download is open. */
    struct person *person;
    struct list submissions;
    const struct group *team; /* those who share a hand-in with them, or NULL */
    const char *time_doubt;   /* why a penalty cannot be worked out, or NULL */
    int64_t due_s;
    bool has_extension, time_is_decided, owner_is_decided, answered[TOPIC_COUNT];
};

struct cohort {
    int format;
    const char *assignment, *grader, *compiler;
    uint64_t seed, ranking_seed;
    const char *build; /* a digest of the grader and these exercises' checks */
    const char *plan;  /* one of the whole class and every file given, the same in every shard */
    struct sandbox_protections protections;
    int shard, shard_count; /* 1 of 1 for a whole class */
    struct list columns;
    int best; /* how many exercises count; 0 for all */
    double max_total;
    bool has_roster, penalises;
    const char *selection_doubt; /* why the exercises may not be the ones that were set, or "" */
    struct list students;        /* by name */
    GHashTable *by_slug, *by_label;
    struct list questions;   /* about files that belong to nobody */
    struct list passed_over; /* sentences about such files, and about rows that name nobody */
};

/* The manual's page on formats describes these. A cohort's students are written one by one. */
extern const struct field cohort_fields[], student_fields[];
cJSON *student_to_json(const struct student *student);

/* A student with no hand-in, who is not yet in the cohort. */
struct student *cohort_new_student(const struct cohort *cohort);

/* Gives the students their slugs, and sorts and files them. Call it after they were added. */
void cohort_name_students(struct cohort *cohort);

/* What a name becomes as a file name. */
const char *cohort_slug_of(const char *name, const char *id);

/* The same student in another run's cohort, or NULL. */
struct student *cohort_find(const struct cohort *cohort, const struct student *wanted);

/* The most that can be earned, leaving out what the student, who may be NULL, is excused from. */
double cohort_possible(const struct cohort *cohort, const struct student *student);
uint64_t cohort_seed_for(const struct cohort *cohort, const struct column *column);
const char *cohort_exercise_list(const struct cohort *cohort); /* as "1-10,24" */

/* Canvas lists a student's sections as "Lecture 1, Lab 2, and Tutorial 3". */
struct list sections_in(const char *cell);

/* NULL if the exercise is not counted, as 0 never is. */
struct work *student_work(const struct student *student, int exercise);
const char *student_label(const struct student *student);
void student_remark(struct student *student, const char *remark);

/* True while an answer could still change the total, which then stays out of the gradebook. */
bool student_is_held(const struct student *student);

/* A mark was set or it was excused, so nothing else matters to it. */
bool decided_is_final(const struct decided *decided);
bool work_has_source(const struct work *work);
double work_points(const struct work *work); /* what it adds to the sum */

/* Flagged or met by a fault, and with no decision that makes up for it. */
bool work_is_pending(const struct work *work);

#endif
