/* An instructor's own export from Canvas, Moodle or Blackboard: where the ids are, where the mark
 * goes, and what it says of each hand-in. results/ writes the filled copy. */
#ifndef GRADER_CLASS_ROSTER_GRADEBOOK_H
#define GRADER_CLASS_ROSTER_GRADEBOOK_H

#include "grader/class/roster/platform.h"
#include "grader/class/sheet/sheet.h"

/* Those of Moodle's worksheet that have a part in a mark. */
enum worksheet_column {
    WORKSHEET_NAME,
    WORKSHEET_STATUS,
    WORKSHEET_GROUP,
    WORKSHEET_DUE,
    WORKSHEET_CHANGEABLE,
    WORKSHEET_SUBMITTED,
    WORKSHEET_COMMENT,
    WORKSHEET_COLUMN_COUNT,
};

struct gradebook {
    const struct sheet *sheet;
    enum platform platform;
    size_t id_column, grade_column;
    size_t worksheet[WORKSHEET_COLUMN_COUNT]; /* SHEET_NO_COLUMN for those that it lacks */
    bool is_translated;                       /* a worksheet that is not in English */
    const char *title;                        /* the assignment's */
    const char *number;                       /* the platform's for the column, or "" */
    double points;                            /* for full marks */
    bool decimal_comma;
};

/* column, points and encoding are the instructor's choices, or NULL. Where the file leaves one in
 * doubt, the error says which to give. */
const struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                       const char *encoding, struct error *error);

/* The platform's id for the person in a row, or "" if it is nobody's. */
const char *gradebook_id(const struct gradebook *gradebook, size_t row);
const char *gradebook_text(const struct gradebook *gradebook, size_t row,
                           enum worksheet_column column);

/* Canvas's, which a roster that was made from an export has too. */
bool gradebook_is_points_row(const struct sheet *sheet, size_t row);

#endif
