/* The steps from a download to marks, in the order in which they run:
 *
 *     select   which exercises count, if nobody said
 *     join     each hand-in goes to its owners
 *     choose   the file for each exercise, or a flag
 *     schedule deadlines, extensions and times
 *     decide   what people answered
 *              (the workers grade here)
 *     add up   scores, penalties and totals
 *
 * No step guesses. Where one does not know, it asks, and the student stays out of the gradebook. */
#ifndef GRADER_CLASS_BATCH_MARKING_H
#define GRADER_CLASS_BATCH_MARKING_H

#include "grader/class/batch/cohort.h"

/* What the steps read, and the cohort that they fill in. */
struct marking {
    const char *out;
    struct catalog catalog;
    struct syllabus syllabus;
    struct roster roster;
    struct list submissions;
    struct list loose;         /* those that are one file, and whose owner is being asked for */
    struct list decisions;     /* all that are in force, the oldest first */
    struct list private_paths; /* files that were read although no option names them */
    struct cohort cohort;
};

struct decision_rules marking_decision_rules(const struct marking *marking);

/* The exercises for which anyone handed in more than the starter, or failing that, anything. Labs
 * count only if nothing else would. */
void marking_select(struct marking *marking);

/* merge calls this too, with submissions that have been graded already. */
bool marking_join(struct marking *marking, struct error *error);

/* The students whom a row names: none, one, or each member of a group. */
bool marking_look_up(struct marking *marking, const char *name, const char *id,
                     struct list *students, struct error *error);

/* For something in the course file that names nobody. With a roster that is a slip, and an error.
 * Without one they may not have handed in yet, so it is only listed. */
bool marking_pass_over(struct marking *marking, const char *name, const char *what,
                       struct error *error);

void marking_choose(struct marking *marking);

/* Finds the file that a decision's use_file names, and makes it the student's work. */
bool marking_use_file(struct marking *marking, const struct decision *decision,
                      struct student *student, struct error *error);

/* times lists the paths of CSV files that say when each student handed in. */
bool marking_schedule(struct marking *marking, struct list times, struct error *error);

bool marking_decide(struct marking *marking, struct error *error);

/* The students whom a decision is about. One that names nobody may be passed over, or an error. */
bool marking_subjects(struct marking *marking, const struct decision *decision,
                      struct list *students, struct error *error);

/* Of decisions about one thing, those that speak on a matter and that no later row has withdrawn.
 */
struct list marking_not_withdrawn(struct list decisions, enum decision_column matter);

/* Whether a decision is about this version of the work. A new row is tied to it from now on. */
bool marking_is_current(struct decision *decision, struct version version);

/* Asks about each flag that no decision settled, and about whatever the gradebook or a roster says
 * that may make a student's mark wrong. */
void marking_ask_the_rest(struct marking *marking);

/* Settles whether the student was late, and returns the penalty in percent. */
double marking_late_percent(struct marking *marking, struct student *student);
void marking_add_up(struct marking *marking);

/* What Moodle's worksheet says of a student, or "". */
const char *marking_worksheet(const struct marking *marking, const struct student *student,
                              enum worksheet_column column);

#endif
