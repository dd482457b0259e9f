/* Asking a person. A question's text is one sentence on what is in doubt, and then one that starts
 * with "To" and says how to answer. */
#ifndef GRADER_CLASS_BATCH_QUESTIONS_H
#define GRADER_CLASS_BATCH_QUESTIONS_H

#include "grader/class/batch/cohort.h"

enum {
    QUESTIONS_DIGEST_DIGITS = 8, /* at the start of a copy's name */
};

/* About one exercise, or with column SIZE_MAX about the whole hand-in. The files in doubt go with
 * it. A group is asked once, under its own name, except about what concerns one member. */
__attribute__((format(printf, 5, 6))) void questions_ask(struct cohort *cohort,
                                                         struct student *student, size_t column,
                                                         enum topic topic, const char *format, ...);

/* For each flag that no decision settled, and for a hand-in with no source in it. */
void questions_ask_about_files(struct cohort *cohort, struct student *student);

/* Every open question once, in the order of the students. The caller frees the array. */
const struct question **questions_list(const struct cohort *cohort, size_t *count);

/* Whom it is about and what is in doubt, without the advice. The caller frees it. */
char *questions_line(const struct question *question);

/* The name of a file's copy without its folder, as "3fa9c2d1-lab_ex15.c". The caller frees it. */
char *questions_copy_name(const struct handin_file *file);

#endif
