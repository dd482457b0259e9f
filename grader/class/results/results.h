/* The files that people read after a class is graded. Writers do no grading. Those that take the
 * results folder read the stored reports, and fail if one is lost. */
#ifndef GRADER_CLASS_RESULTS_RESULTS_H
#define GRADER_CLASS_RESULTS_RESULTS_H

#include "grader/class/batch/cohort.h"

void results_write_grades(const struct cohort *cohort, struct text *csv);
void results_write_questions(const struct cohort *cohort, struct text *csv);

/* A row for each mark that differs. Returns a line for each student who has one. */
struct list results_write_changes(const struct cohort *before, const struct cohort *after,
                                  struct text *csv);

/* Start with {0}, and keep_marks if a cell that holds a mark is to keep it. */
struct filled_gradebook {
    bool keep_marks;
    size_t filled_count;
    struct text csv, replaced_csv;
    struct list unmatched; /* a line for each student or row left out */
    struct list replaced;  /* and for each earlier mark that differs */
};

bool results_fill_gradebook(const struct roster *roster, const struct cohort *cohort,
                            struct filled_gradebook *filled, struct error *error);

/* Each page in feedback/, and feedback.zip. */
bool results_save_feedback(const char *out, const struct cohort *cohort, struct error *error);

/* index.html. */
bool results_write_overview(const char *out, const struct cohort *cohort, struct text *page,
                            struct error *error);

/* The score, or a word for why there is none. */
struct phrase results_score_word(const struct work *work);

#endif
