/* The steps from a download to marks, in the order in which they run:
 *
 *     select   which exercises count, if nobody said
 *     enrol    one student for each hand-in, with the file for each exercise or a flag
 *     join     hand-ins become the work of the people on the roster
 *     schedule deadlines, extensions and times
 *     decide   what people answered; whatever is still in doubt becomes a question
 *              (the workers grade here)
 *     add up   scores, penalties and totals
 *
 * No step guesses. Where one does not know, it asks, and the student stays out of the gradebook. */
#ifndef GRADER_CLASS_BATCH_MARKING_H
#define GRADER_CLASS_BATCH_MARKING_H

#include "grader/class/batch/cohort.h"
#include "grader/class/batch/remembered.h"

/* What the steps read. The download stays open until the results are written. */
struct marking {
    struct syllabus syllabus;
    struct roster roster;
    struct download download;
    struct decisions decisions;
    struct remembered remembered;
    const char *out;
};

/* The exercises for which anyone handed in more than the starter, or failing that, anything. Labs
 * count only if nothing else would. Sets selection_doubt if too few changed one of them. */
void marking_select(struct cohort *cohort, const struct download *download,
                    const struct catalog *catalog);

/* Work that was found is a fault until it is graded. */
void marking_enrol(struct cohort *cohort, const struct download *download);

/* Makes a file the one that is graded for an exercise. */
void marking_use_file(struct cohort *cohort, size_t column, const struct handin_file *file,
                      struct work *work);

/* merge calls this too, on students who have totals already. */
bool marking_join(struct cohort *cohort, struct marking *marking, struct error *error);

/* Adds a hand-in to a student's. sole is false for a group's hand-in that they did not send. */
void marking_give(struct cohort *cohort, const struct student *handin, bool sole,
                  struct student *student);

/* The decision about a hand-in's owner, or NULL. *doubt says why it cannot be followed. */
const struct decision *marking_owner_decision(struct marking *marking, const struct student *handin,
                                              const char **doubt);

/* The students whom belongs_to lists, parted by semicolons, with all of their groups. */
bool marking_find_owners(const struct cohort *cohort, const struct decision *decision,
                         struct positions *owners, struct error *error);

/* Moodle's worksheet says when each person handed in, and whether Moodle thinks that late. */
void marking_take_worksheet(struct cohort *cohort, const struct person *person,
                            struct student *student);
bool marking_schedule(struct cohort *cohort, const struct syllabus *syllabus, struct error *error);

/* Reads a CSV of students and the times at which they handed in. */
bool marking_read_times(struct cohort *cohort, const char *path, struct error *error);

/* For something in the course file that names nobody. With a roster that is a slip, and an error.
 * Without one they may not have handed in yet, so it is only listed. */
bool marking_pass_over(struct cohort *cohort, const char *name, const char *what,
                       struct error *error);

bool marking_decide(struct cohort *cohort, struct marking *marking, struct error *error);

/* Finds the file that a decision's use_file names, and makes it the student's work. */
bool marking_use_named_file(struct cohort *cohort, struct marking *marking,
                            const struct decision *decision, struct student *student,
                            struct error *error);

/* Settles whether the student was late, and returns the penalty in percent. */
double marking_late_percent(struct cohort *cohort, const struct syllabus *syllabus,
                            struct student *student);
void marking_add_up(struct cohort *cohort, const struct syllabus *syllabus);

/* Asks where one name may stand for a team in each of several sections. */
void marking_ask_about_groups(struct cohort *cohort);

#endif
