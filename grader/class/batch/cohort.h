/* A class and its marks: all that the writers need except the reports and the sources, which stay
 * on disk so that memory does not grow with them. Strings are harmless and never NULL. They and the
 * arrays inside a student live in the cohort's arena. */
#ifndef GRADER_CLASS_BATCH_COHORT_H
#define GRADER_CLASS_BATCH_COHORT_H

#include "grader/base/json.h"
#include "grader/class/policy/decisions.h"
#include "grader/class/roster/download.h"
#include "grader/sandbox/sandbox.h"

enum {
    COHORT_FORMAT = 1,
};

enum work_state {
    WORK_MISSING,
    WORK_FLAGGED,
    WORK_GRADED,
    WORK_FAULT, /* the grader's, so there is no score */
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
    struct spooled contents;
};

struct question {
    enum topic topic;
    int exercise; /* 0 for the whole hand-in */
    uint64_t version;
    const char *student, *id; /* whom its row names, which may be a group or a loose file */
    const char *text;
    struct file_copy *files;
    size_t file_count;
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
    struct spooled source;
    struct digest report_key;
    bool is_starter, is_solution;
    const char *copy_key; /* equal for copies, "" if too short to tell; NULL until it is known */
    const char *sender;   /* only in merge: the slug under which a shard has the source */
    /* Only while the download is open: the file or those in doubt, and a number that changes when
     * they do. */
    const struct handin_file **files;
    size_t file_count;
    uint64_t version;
};

/* A line between the sum of a student's exercises and their total. */
struct step {
    const char *label;
    double points;
};

struct student {
    enum platform platform;
    const char *name, *id, *slug, *upload_name;
    const char *group, *section;
    bool on_roster, handed_in;
    struct time_span submitted;
    enum lateness late;
    const char *remarks;   /* about the whole hand-in: refused entries, lateness, an override */
    bool needs_a_look;     /* because of the remarks */
    const char *waits_for; /* someone else's question that may change this mark, or "" */
    struct decided decided;
    struct step *steps;
    size_t step_count;
    double total;       /* NAN if there is none */
    struct work *works; /* one for each of the cohort's exercises */
    struct question *questions;
    size_t question_count;
    /* Only while the download is open. */
    const struct handin **handins;
    size_t handin_count;
    uint64_t version;
    bool is_loose;
    const char *aliases;    /* keys that also mean this student, one to a line */
    const char *time_doubt; /* why a penalty cannot be worked out, or "" */
    int64_t due_s;
    bool has_extension, extended_by_platform, submitted_by_platform;
    bool answered[TOPIC_COUNT];
};

struct cohort {
    uint64_t seed;
    const char *grader, *compiler;
    struct digest build; /* of the grader and these exercises' checks */
    struct digest plan;  /* of the whole class and every file given, so the same in every shard */
    struct sandbox_protections protections;
    uint64_t shard, shard_count; /* 1 of 1 for a whole class */
    struct selection selection;
    double weights[EXERCISE_NUMBER_LIMIT];    /* in the selection's order */
    const char *rules[EXERCISE_NUMBER_LIMIT]; /* likewise: how the course counts it, or NULL */
    size_t best;                              /* how many exercises count; 0 for all */
    bool has_roster, penalises;
    bool is_from_1_0;            /* read from a file of version 1.0, which has fewer fields */
    const char *selection_doubt; /* why the exercises may not be the ones that were set, or "" */
    struct student *students;    /* by name */
    size_t count;
    struct student **by_slug;   /* see cohort_find */
    struct question *questions; /* about files that belong to nobody */
    size_t question_count;
    const char **strays; /* sentences about such files, and about rows that name nobody */
    size_t stray_count;
    struct arena arena;
};

/* A student with no hand-in, who is not yet in the cohort. */
struct student cohort_new_student(struct cohort *cohort);
struct student *cohort_add(struct cohort *cohort, struct student student);
void cohort_add_stray(struct cohort *cohort, const char *sentence);

/* Gives each student a slug that is safe as a file name and unique in any letter case, and sorts
 * them by name. Call it after students were added. */
void cohort_name_students(struct cohort *cohort);

/* What a name becomes as a file name. The caller frees it. */
char *cohort_slug_of(const char *name, const char *id);

/* Drops everyone outside the cohort's shard. */
void cohort_keep_shard(struct cohort *cohort);
void cohort_free(struct cohort *cohort);

/* By slug, once the students have been named. */
const struct student *cohort_find(const struct cohort *cohort, const char *slug);

/* Whom a row of a file means: a student, or each member of a group. Either cell may be "". False if
 * that could be two students; *found is empty if it is nobody. Free the positions either way. */
bool cohort_look_up(const struct cohort *cohort, const char *name, const char *id,
                    struct positions *found, struct error *error);

/* Where an exercise is in the selection, or SIZE_MAX. */
size_t cohort_column(const struct cohort *cohort, int exercise);
double cohort_max_total(const struct cohort *cohort);
size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state);

/* The exercises that count, as "1-10,24". The caller frees it. */
char *cohort_exercise_list(const struct cohort *cohort);

__attribute__((format(printf, 3, 4))) void
student_remark(struct cohort *cohort, struct student *student, const char *format, ...);

/* How much of a question's text comes before the advice on how to answer. */
int question_doubt_length(const struct question *question);

/* All that is to be said about a student's marks, in one line, which the caller frees. */
char *student_notes(const struct cohort *cohort, const struct student *student);

/* True while an answer could still change the total, which then stays out of the gradebook. */
bool student_is_held(const struct student *student);

/* "name (id)", or the name alone if the id adds nothing. The caller frees it. */
char *student_label(const struct student *student);

/* What their feedback is called in feedback.zip, or "" if the platform has nothing to put it with.
 */
struct long_phrase student_upload_name(const struct student *student);
bool work_has_source(const struct work *work);

/* Flagged or met by a fault, and with no decision that makes up for it. */
bool work_is_pending(const struct work *work);

/* "85", "76.5", or "" for NAN. */
struct phrase score_text(double score);

/* Everything but the students, and then one student, as grades.json has them without reports. */
cJSON *cohort_settings_to_json(const struct cohort *cohort);
cJSON *student_to_json(const struct cohort *cohort, const struct student *student);

/* False if the JSON is not a cohort in this format. Free the cohort either way. */
bool cohort_from_json(const cJSON *json, const struct catalog *catalog, struct cohort *cohort);

const char *work_state_name(enum work_state state);
const char *lateness_name(enum lateness late); /* "", "no" or "yes" */

#endif
