/* An instructor's own export from Canvas, Moodle or Blackboard: who is in it, and where the mark
 * goes. results/ writes the filled copy. */
#ifndef GRADER_CLASS_ROSTER_GRADEBOOK_H
#define GRADER_CLASS_ROSTER_GRADEBOOK_H

#include "grader/class/roster/columns.h"
#include "grader/class/roster/platform.h"

struct gradebook {
    struct sheet sheet;
    enum platform platform;
    struct columns columns;
    size_t id_column, grade_column;
    size_t comment_column; /* Moodle's, or SHEET_NO_COLUMN */
    double points;         /* for full marks */
    bool decimal_comma;
};

/* column and points are the instructor's choices, or NULL. Where the file leaves either in doubt,
 * the error says which to give. */
struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                 struct error *error);
void gradebook_free(struct gradebook *gradebook);

/* The platform's id of the student in a row, or "" if it is nobody's. The caller frees it. */
char *gradebook_id(const struct gradebook *gradebook, size_t row);

/* Canvas's row of points, which stands among the students. */
bool gradebook_is_points_row(const struct sheet *sheet, size_t row);

#endif
