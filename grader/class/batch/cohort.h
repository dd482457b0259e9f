/* A class and its marks: all that the writers need except the reports and the sources, which stay
 * on disk so that memory does not grow with them. Strings are harmless and never NULL. */
#ifndef GRADER_CLASS_BATCH_COHORT_H
#define GRADER_CLASS_BATCH_COHORT_H

#include "grader/class/policy/decisions.h"
#include "grader/class/roster/download.h"
#include "grader/sandbox/sandbox.h"

/* In place of an exercise's column. */
#define WHOLE_HANDIN SIZE_MAX

enum {
    COHORT_PUBLIC_FORMAT = 1, /* of grades.json, which has only gained fields */
    COHORT_STATE_FORMAT = 2,  /* of state/class.json; see migrate.h */
};

enum work_state {
    WORK_MISSING,
    WORK_FLAGGED,
    WORK_GRADED,
    WORK_FAULT, /* the grader's, so there is no score; all work is one until it is graded */
    WORK_STATE_COUNT,
};

enum lateness {
    LATENESS_UNKNOWN,
    LATENESS_NO,
    LATENESS_YES,
    LATENESS_COUNT,
};

/* A file in doubt, which is copied to where a person can open it. */
struct file_copy {
    const char *name; /* below the results folder */
    const struct spooled *contents;
};

struct question {
    enum topic topic;
    int exercise; /* 0 for the whole hand-in */
    uint64_t version;
    const char *student, *id; /* whom its row names, which may be a group or a hand-in */
    const char *text, *suggestion;
    struct list files;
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
    enum work_state state;
    const char *file, *note;
    struct decided decided;
    double earned; /* what the course counts of the report; NAN if there is none */
    double score;  /* after decisions and before any penalty; NAN if there is none */
    bool dropped;  /* not among the student's best */
    /* Only where a source was found. */
    struct digest source_digest, report_key;
    bool is_starter, is_solution;
    bool adds_nothing;    /* it passes no check that the starter fails */
    const char *copy_key; /* equal for copies, "" if too short to tell; NULL until it is known */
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
    const char *name, *id;
    const char *slug; /* safe as a file name, and unique in any letter case */
    const char *group, *section;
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
    struct list steps, questions;
    double total;                          /* NAN if there is none */
    struct work *works;                    /* one for each of the cohort's exercises */
    const char *shard_folder, *shard_slug; /* only in merge: where their files are */
    /* Only while the download is open. */
    struct person *person;
    struct list submissions;
    const struct group *team; /* those who share a hand-in with them, or NULL */
    const char *time_doubt;   /* why a penalty cannot be worked out, or "" */
    int64_t due_s;
    bool has_extension, time_is_decided, owner_is_decided;
    bool answered[TOPIC_COUNT];
};

struct cohort {
    const char *assignment;
    uint64_t seed, ranking_seed;
    const char *grader, *compiler;
    struct digest build; /* of the grader and these exercises' checks */
    struct digest plan;  /* of the whole class and every file given, so the same in every shard */
    struct sandbox_protections protections;
    uint64_t shard, shard_count; /* 1 of 1 for a whole class */
    struct selection selection;
    double weights[EXERCISE_NUMBER_LIMIT];    /* in the selection's order */
    const char *rules[EXERCISE_NUMBER_LIMIT]; /* likewise: how the course counts it, or NULL */
    uint64_t best;                            /* how many exercises count; 0 for all */
    bool has_roster, penalises;
    const char *selection_doubt; /* why the exercises may not be the ones that were set, or "" */
    struct list students;        /* by name */
    struct index by_slug, by_label;
    struct list questions;   /* about files that belong to nobody */
    struct list passed_over; /* sentences about such files, and about rows that name nobody */
};

/* A student with no hand-in, who is not yet in the cohort. */
struct student *cohort_new_student(const struct cohort *cohort);

/* Gives the students their slugs, and sorts and files them. Call it after they were added. */
void cohort_name_students(struct cohort *cohort);

/* What a name becomes as a file name. */
const char *cohort_slug_of(const char *name, const char *id);

/* Drops everyone outside the cohort's shard. */
void cohort_keep_shard(struct cohort *cohort);

/* The same student in another run's cohort, or NULL. */
struct student *cohort_find(const struct cohort *cohort, const struct student *wanted);

/* Where an exercise is in the selection. WHOLE_HANDIN if it is not there, as 0 never is. */
size_t cohort_column(const struct cohort *cohort, int exercise);
double cohort_max_total(const struct cohort *cohort);
size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state);
uint64_t cohort_seed_for(const struct cohort *cohort, size_t column);

/* Canvas lists a student's sections as "Lecture 1, Lab 2, and Tutorial 3". */
struct list cohort_sections_in(const char *cell);

/* As "1-10,24". */
const char *cohort_exercise_list(const struct selection *selection);

void student_remark(struct student *student, const char *remark);

/* All that is to be said about a student's marks, in one line. */
const char *student_notes(const struct cohort *cohort, const struct student *student);
const char *student_label(const struct student *student);

/* True while an answer could still change the total, which then stays out of the gradebook. */
bool student_is_held(const struct student *student);

/* What an exercise adds to the sum. */
double student_points(const struct cohort *cohort, const struct student *student, size_t column);

/* The part of a question's text before the advice on how to answer. */
const char *question_doubt(const struct question *question);

/* A mark was set or it was excused, so nothing else matters to it. */
bool decided_is_final(const struct decided *decided);
bool work_has_source(const struct work *work);

/* Flagged or met by a fault, and with no decision that makes up for it. */
bool work_is_pending(const struct work *work);

const char *work_state_name(enum work_state state);
const char *lateness_name(enum lateness late); /* "", "no" or "yes" */

/* In cohort_json.c: all but the students, and one student, as grades.json has them. */
cJSON *cohort_settings_to_json(const struct cohort *cohort, int format);
cJSON *student_to_json(const struct cohort *cohort, const struct student *student);

/* Takes COHORT_STATE_FORMAT alone. The error completes a sentence that starts with the file. */
bool cohort_from_json(const cJSON *json, const struct catalog *catalog, struct cohort *cohort,
                      struct error *error);

#endif
