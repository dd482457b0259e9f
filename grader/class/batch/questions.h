/* Asking a person. A question's text says what is in doubt, and then how to answer. */
#ifndef GRADER_CLASS_BATCH_QUESTIONS_H
#define GRADER_CLASS_BATCH_QUESTIONS_H

#include "grader/class/batch/cohort.h"

enum {
    QUESTIONS_DIGEST_DIGITS = 8, /* at the start of a copy's name */
};

/* About one exercise or the WHOLE_HANDIN. The files in doubt go with it. A team is asked once about
 * its files and its time, under its own name. advice completes "To answer, ". */
struct question *questions_ask(const struct cohort *cohort, struct student *student, size_t column,
                               enum topic topic, const char *doubt, const char *advice);

/* The files that a question or a decision is about. */
struct list questions_files(const struct student *student, size_t column);

/* Every open question once, in the order of the students. */
struct list questions_list(const struct cohort *cohort);

/* Whom it is about and what is in doubt, without the advice. */
const char *questions_line(const struct question *question);

/* The name of a file's copy without its folder, as "3fa9c2d1-lab_ex15.c". */
const char *questions_copy_name(const struct handin_file *file);

#endif
