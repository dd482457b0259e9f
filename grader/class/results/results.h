/* The files that people read after a class is graded. Writers do no grading. Those that take the
 * results folder read the stored reports, and fail if one is lost. */
#ifndef GRADER_CLASS_RESULTS_RESULTS_H
#define GRADER_CLASS_RESULTS_RESULTS_H

#include "grader/class/batch/cohort.h"

void results_write_grades(const struct cohort *cohort, struct text *csv);

/* A row and a line for each mark that differs. lines stays empty if none does. */
void results_write_changes(const struct cohort *before, const struct cohort *after,
                           struct text *csv, struct text *lines);

/* A row for each open question, and then the answered rows that are to stay in the file. */
void results_write_questions(const struct cohort *cohort, const struct decisions *answered,
                             struct text *csv);

/* Start with {0}, and keep_marks if a cell that holds a mark is to keep it. */
struct filled_gradebook {
    bool keep_marks;
    size_t filled_count;
    struct text csv;
    struct text unmatched;                    /* a line for each student or row left out */
    struct text replaced_csv, replaced_lines; /* earlier marks that differ */
};

void results_fill_gradebook(const struct gradebook *gradebook, const struct cohort *cohort,
                            struct filled_gradebook *filled);
void filled_gradebook_free(struct filled_gradebook *filled);

/* These hold nothing about anyone else, and no seed but the public one. */
bool results_write_feedback(const char *out, const struct cohort *cohort,
                            const struct student *student, struct text *page, struct error *error);
bool results_write_feedback_text(const char *out, const struct cohort *cohort,
                                 const struct student *student, struct text *text,
                                 struct error *error);

/* Each page in feedback/, and feedback.zip. */
bool results_save_feedback(const char *out, const struct cohort *cohort, struct error *error);

bool results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error);

#endif
