/* A class and its marks: all that the writers need except the reports and the sources, which stay
 * on disk so that memory does not grow with them. Strings are owned, harmless and never NULL. */
#ifndef GRADER_CLASS_BATCH_COHORT_H
#define GRADER_CLASS_BATCH_COHORT_H

#include "grader/base/json.h"
#include "grader/base/units.h"
#include "grader/class/roster/roster.h"
#include "grader/engine/selection.h"
#include "grader/sandbox/sandbox.h"

enum {
    COHORT_FORMAT = 1,
    COHORT_FULL_MARKS = 100, /* for each exercise */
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

/* One student's part in one exercise. */
struct work {
    enum work_state state;
    char *file, *note;
    char *override_reason;
    double score; /* after any override and before any penalty; NAN if there is none */
    /* The rest only where a source was found. */
    struct spooled source;
    struct digest report_key;
    bool is_starter, is_solution;
};

struct student {
    enum platform platform;
    char *name, *id, *slug, *upload_name;
    int64_t submitted_s;
    enum lateness late;
    char *remarks;      /* about the whole hand-in: refused entries, lateness, an override */
    bool needs_a_look;  /* because of the remarks */
    double total;       /* NAN if there is none */
    struct work *works; /* one for each of the cohort's exercises */
};

struct cohort {
    uint64_t seed;
    char *grader, *compiler;
    struct digest build; /* of the grader and these exercises' checks */
    struct digest plan;  /* of the whole class and the course file, so the same in every shard */
    struct sandbox_protections protections;
    uint64_t shard, shard_count; /* 1 of 1 for a whole class */
    struct selection selection;
    double weights[EXERCISE_NUMBER_LIMIT]; /* in the selection's order */
    struct student *students;              /* by slug */
    size_t count;
    char **strays;
    size_t stray_count;
};

/* Fills in the students and strays of a cohort that has its selection. Work that was found is a
 * fault until it is graded. */
void cohort_enrol(struct cohort *cohort, struct roster *roster);

/* The exercises for which anyone handed in more than the starter, or failing that, anything. */
void cohort_select_handed_in(struct cohort *cohort, const struct roster *roster,
                             const struct catalog *catalog);

/* Drops everyone outside the cohort's shard. */
void cohort_keep_shard(struct cohort *cohort);
void cohort_free(struct cohort *cohort);

double cohort_max_total(const struct cohort *cohort);
size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state);
const struct student *cohort_find(const struct cohort *cohort, const char *slug);
int student_compare(const void *left, const void *right);

/* All that is to be said about a student's marks, in one line, which the caller frees. */
char *student_notes(const struct cohort *cohort, const struct student *student);

/* True if some work is flagged or met a fault and has no override, or a remark needs a look. */
bool student_needs_a_decision(const struct cohort *cohort, const struct student *student);

/* "name (id)", or the name alone if the id adds nothing. The caller frees it. */
char *student_label(const struct student *student);
bool work_has_source(const struct work *work);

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
