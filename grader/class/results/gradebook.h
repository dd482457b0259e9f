/* An instructor's own export from Canvas or Moodle, and a copy with one column filled in. */
#ifndef GRADER_CLASS_RESULTS_GRADEBOOK_H
#define GRADER_CLASS_RESULTS_GRADEBOOK_H

#include "grader/class/batch/cohort.h"
#include "grader/class/results/sheet.h"

struct gradebook {
    struct sheet sheet;
    bool has_byte_order_mark;
    const char *line_end;
    enum platform platform;
    size_t header_row, id_column, grade_column;
    double points; /* for full marks */
    bool decimal_comma;
};

/* column and points are the instructor's choices, or NULL. Where the file leaves either in doubt,
 * the error says which to give. */
struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                 struct error *error);
void gradebook_free(struct gradebook *gradebook);

/* The column with that title, in any letter case and with any spaces round it, or SIZE_MAX. */
size_t gradebook_column(const struct gradebook *gradebook, const char *title);

/* A cell's words with one plain space between them, which the caller frees. */
char *gradebook_trimmed(const struct gradebook *gradebook, size_t row, size_t column);

/* Writes the copy, and a line for each row or student left out. Returns how many it filled. */
size_t gradebook_fill(struct gradebook *gradebook, const struct cohort *cohort, struct text *csv,
                      struct text *unmatched);

#endif
