/* The steps from a download to marks, in the order in which they run:
 *
 *     record   which assignment this is, and which decisions are in force
 *     join     each hand-in goes to its owners
 *     choose   the file for each exercise, or a flag
 *     schedule deadlines, extensions and times
 *     decide   what people answered
 *     grade    in several processes
 *     add up   scores, penalties and totals
 *
 * No step guesses. Where one does not know, it asks, and the student stays out of the gradebook. */
#ifndef GRADER_CLASS_BATCH_MARKING_H
#define GRADER_CLASS_BATCH_MARKING_H

#include "grader/class/batch/cohort.h"

#define STORE_COHORT "state/class.json"
#define STORE_DECISIONS "state/decisions.csv"
#define MIGRATED_ROWS "/earlier results" /* stands for the file of those that migrate.c makes */

/* state/assignment.json: what a results folder belongs to. */
struct record {
    int format;
    const char *name;      /* "" if the folder has none yet */
    const char *exercises; /* as "1-10,24"; "" for a new folder */
    const char *column;    /* the gradebook's number for it, or "" */
    bool is_firm;          /* someone named the exercises, so they may not grow or shrink */
    bool had_rulings, had_times;
    uint64_t private_seed; /* of its ranking, or 0 */
};

/* What the steps read, and the cohort that they fill in. */
struct marking {
    const char *out;
    struct error *error; /* for whichever step fails */
    struct syllabus syllabus;
    struct roster roster;
    struct decision_rules rules;
    struct record record;
    const struct cohort *before; /* the last run's results, or NULL */
    struct list submissions;
    struct list loose;         /* those that are one file, and whose owner is being asked for */
    struct list decisions;     /* all that are in force, the oldest first */
    struct list private_paths; /* files that were read although no option names them */
    struct sandbox_options options;
    uint64_t jobs;
    size_t graded, reused; /* distinct sources */
    struct cohort cohort;
};

/* record.c: what a results folder remembers between runs, besides marks. */

bool record_load(const struct marking *marking, const char *out, struct record *record,
                 struct list *decisions);
bool record_save(const struct marking *marking);

/* Refuses unless the folder is new or is this run's assignment's, and sets the cohort's. name is
 * what the instructor called it, or "". */
bool record_settle_assignment(struct marking *marking, const char *name);

/* Adds to the decisions that the folder kept the given ones that are new and for this assignment.
 */
bool record_admit_decisions(struct marking *marking, struct list given);
bool record_save_decisions(const struct marking *marking);

/* The same for rows about one student, exercise and topic. */
const char *record_subject_of(const struct decision *decision);

/* migrate.c: all that knows of results from versions 1.0 and 1.1. */

/* Brings a state/class.json to today's format. Any other JSON is left as it is. */
void migrate_cohort(cJSON *json);

/* For a folder that has results and no list of decisions: gives each row the version of the work
 * that it was made about, and makes a row of each decided mark, so that it stays in force. */
bool migrate_decisions(struct marking *marking);

/* join.c. merge joins too, with submissions that have been graded already. */

bool marking_join(struct marking *marking);

/* The students whom a row names: none, one, or each member of a group. See roster_look_up. */
struct list marking_look_up(struct marking *marking, const char *name, const char *id,
                            const char **doubt);

/* For something in the course file that names nobody. With a roster that is a slip, and an error.
 * Without one they may not have handed in yet, so it is only listed. */
bool marking_pass_over(struct marking *marking, const char *name, const char *what);

/* works.c */

/* The exercises for which anyone handed in more than the starter, or failing that, anything. Labs
 * count only if nothing else would. */
void marking_select(struct marking *marking, struct selection *selection);
void marking_choose(struct marking *marking);

/* Makes the file that a decision's use_file names the student's work. */
bool marking_use_file(struct marking *marking, const struct decision *decision,
                      const struct student *student, struct error *problem);

/* decide.c */

bool marking_decide(struct marking *marking);

/* Of decisions about one thing, those that speak on a matter and that no later one has withdrawn.
 */
struct list marking_not_withdrawn(struct list decisions, enum matter matter);

/* Whether a decision is about these files as they are. A new row is tied to them from now on. */
bool marking_is_current(struct decision *decision, struct list files);

/* lateness.c and totals.c */

/* times lists the paths of CSV files that say when each student handed in. */
bool marking_schedule(struct marking *marking, struct list times);

/* Settles whether the student was late, and returns the penalty in percent. */
double marking_late_percent(struct marking *marking, struct student *student);
void marking_add_up(struct marking *marking);

/* questions.c. A question's text says what is in doubt, and then how to answer. Where work is NULL,
 * it is about the whole hand-in. */

/* The files in doubt go with it. A team is asked once about its files and its time, under its own
 * name. advice completes "To answer, ". */
struct question *questions_ask(struct marking *marking, struct student *student,
                               const struct work *work, enum topic topic, const char *doubt,
                               const char *advice);

/* About each flag that no decision settled, and whatever the gradebook or a roster says that may
 * make a student's mark wrong. */
void questions_ask_the_rest(struct marking *marking);

/* The files that a question or a decision is about. */
struct list questions_files(const struct student *student, const struct work *work);

/* Every open question once, in the order of the students. */
struct list questions_list(const struct cohort *cohort);
const char *question_doubt(const struct question *question); /* without the advice */
const char *question_line(const struct question *question);  /* and whom it is about */

/* The name of a file's copy without its folder: 8 digits of its digest, as "3fa9c2d1-lab_ex15.c".
 */
const char *questions_copy_name(const struct handin_file *file);

/* What Moodle's worksheet says of a student, or "". */
const char *marking_worksheet(const struct marking *marking, const struct student *student,
                              enum worksheet_column column);

/* workers.c: sets the cohort's grader, compiler, build, protections and rules, and each work's
 * state and what it earned. A fault with one submission is noted in its work and never stored;
 * false means that nothing can be graded, or that results could not be stored. */
bool marking_grade(struct marking *marking);

/* store.c: the results folder. Its state/ has each report under a key that covers all it depends
 * on, and the cohort of the last run that finished. Resuming and merging rest on these. */

/* Makes the folder, private to this user if it is new, and locks it until the process ends. Fails
 * if it is in use, or holds files that are not ours to replace. */
bool store_claim(const struct marking *marking);

/* Fails if writing the results could change input. Neither needs to exist. */
bool store_check_apart(const struct marking *marking, const char *input);

/* Paths below the folder. */
const char *store_path(const struct marking *marking, const char *name);
const char *store_report_name(const char *key);
const char *store_source_name(const char *slug, const struct work *work);

/* The caller frees the report either way. error may be NULL. */
bool store_load_report(const struct marking *marking, const char *key, struct report *report,
                       struct error *error);
bool store_save_report(const struct marking *marking, const char *key, const struct report *report);

/* From any version of the grader up to this one. */
struct cohort *store_load_cohort(const struct marking *marking, const char *folder);

/* Streams the cohort, a student to a line: to grades.json with the reports, or to STORE_COHORT. */
bool store_save_cohort(const struct marking *marking, bool with_reports);

/* Replaces a file in one step, unless it has these contents already. Frees them. */
bool store_write(const struct marking *marking, const char *name, struct text *contents);

/* Removes what an interrupted run half wrote, pages and sources that are no longer anyone's, and
 * the copies of files in doubt unless someone has edited them. */
void store_sweep(const struct marking *marking);

#endif
