/* The columns that say who a student is, under the titles that platforms and people give them. */
#ifndef GRADER_CLASS_ROSTER_COLUMNS_H
#define GRADER_CLASS_ROSTER_COLUMNS_H

#include "grader/class/sheet/sheet.h"

enum person_column {
    COLUMN_ID,
    COLUMN_NUMBER,
    COLUMN_SIS_ID,
    COLUMN_LOGIN,
    COLUMN_EMAIL,
    COLUMN_GITHUB,
    COLUMN_LAST_LOGIN = COLUMN_GITHUB,
    COLUMN_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_GROUP,
    COLUMN_SECTION,
    COLUMN_SUBMITTED,
    COLUMN_STATUS,
    COLUMN_COUNT,
};

struct columns {
    size_t at[COLUMN_COUNT]; /* SHEET_NO_COLUMN for those that the sheet lacks */
};

struct columns columns_find(const struct sheet *sheet);
bool columns_name_anyone(const struct columns *columns);

/* These are harmless, and the caller frees them. The id is the first of the columns up to
 * COLUMN_LAST_LOGIN that is filled in, and a split name is put together. */
char *columns_text(const struct columns *columns, const struct sheet *sheet, size_t row,
                   enum person_column column);
char *columns_id(const struct columns *columns, const struct sheet *sheet, size_t row);
char *columns_name(const struct columns *columns, const struct sheet *sheet, size_t row);

#endif
