/* The files that people read after a class is graded. Writers do no grading. */
#ifndef GRADER_CLASS_RESULTS_RESULTS_H
#define GRADER_CLASS_RESULTS_RESULTS_H

#include "grader/class/batch/marking.h"

/* These save the files of their names, and fail if a stored report is lost. */
bool results_save_grades(const struct marking *marking);
bool results_save_questions(const struct marking *marking);
bool results_save_feedback(const struct marking *marking); /* and feedback.zip */
bool results_save_overview(const struct marking *marking); /* and sets each copy_key */

/* Adds a line for each student whose marks have moved. If there is none, changes.csv stays. */
bool results_save_changes(const struct marking *marking, struct list *lines);

/* Start with {0}, and keep_marks if a cell that holds a mark is to keep it. */
struct filled_gradebook {
    bool keep_marks;
    size_t filled_count;
    struct list unmatched; /* a line for each student or row left out */
    struct list replaced;  /* and for each earlier mark that differs */
};

/* gradebook.csv, unmatched.txt and replaced.csv. */
bool results_save_gradebook(const struct marking *marking, struct filled_gradebook *filled);

/* All that is to be said about a student's marks, in one line. */
const char *results_notes(const struct cohort *cohort, const struct student *student);

/* The score, or a word for why there is none. */
const char *results_score_word(const struct work *work);

/* Adds a template, filled from the data, which it deletes. template.c describes the notation. In a
 * page every value is escaped. For plain text, the template's own HTML tags are left out. */
void template_fill(const char *template, cJSON *data, bool is_page, struct text *out);

/* Sets names to strings, in pairs, and returns the object. Or adds a new one to a list in it. */
cJSON *template_set(cJSON *object, const char *const *pairs);
cJSON *template_item(cJSON *object, const char *list);
#define SET(object, ...) template_set(object, (const char *const[]){__VA_ARGS__, NULL})

#endif
