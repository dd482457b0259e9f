#include "grader/class/roster/columns.h"

#include "grader/class/handin/names.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct columns columns_find(const struct sheet *sheet)
{
    static const char *const titles[COLUMN_COUNT] = {
        [COLUMN_ID] = "id|identifier|canvasuserid|canvasid",
        [COLUMN_NUMBER] =
            "studentid|studentnumber|studentno|idnumber|number|sid|matriculationnumber",
        [COLUMN_SIS_ID] = "sisuserid|userid",
        [COLUMN_LOGIN] = "login|username|sisloginid|loginid|netid|user",
        [COLUMN_EMAIL] = "email|emailaddress|emailadresse|mail",
        [COLUMN_GITHUB] = "githubusername|github|githublogin|githubuser|githubhandle",
        [COLUMN_NAME] =
            "student|fullname|name|studentname|vollstandigername|nomcomplet|nombrecompleto",
        [COLUMN_FIRST_NAME] = "firstname|first|givenname|forename",
        [COLUMN_LAST_NAME] = "lastname|last|surname|familyname",
        [COLUMN_GROUP] =
            "group|team|groupname|teamname|gruppe|groupe|grupo|gruppo|groep|grupa|grupp",
        [COLUMN_SECTION] = "section|sections|sectionname",
        [COLUMN_SUBMITTED] = "lastmodifiedsubmission",
        [COLUMN_STATUS] = "status",
    };
    struct columns columns;
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        columns.at[i] = sheet_column(sheet, titles[i]);
    return columns;
}

bool columns_name_anyone(const struct columns *columns)
{
    for (size_t i = 0; i <= COLUMN_LAST_NAME; i++)
        if (columns->at[i] != SHEET_NO_COLUMN)
            return true;
    return false;
}

char *columns_text(const struct columns *columns, const struct sheet *sheet, size_t row,
                   enum person_column column)
{
    char *tidy = sheet_text(sheet, row, columns->at[column]);
    /* A spreadsheet may have made 17.0 of the number 17, or 2.02612E+07 of a long one. */
    if (fnmatch("+([0-9])[.,]+(0)", tidy, FNM_EXTMATCH) == 0)
        tidy[strcspn(tidy, ".,")] = '\0';
    if (fnmatch("[0-9][.,]+([0-9])[Ee]+[0-9]*", tidy, FNM_EXTMATCH) == 0)
        *tidy = '\0';
    if (!*tidy)
        return tidy;
    char *text = names_for_people(tidy);
    free(tidy);
    return text;
}

char *columns_id(const struct columns *columns, const struct sheet *sheet, size_t row)
{
    for (enum person_column column = COLUMN_ID;; column++) {
        char *id = columns_text(columns, sheet, row, column);
        if (*id || column == COLUMN_LAST_LOGIN)
            return id;
        free(id);
    }
}

char *columns_name(const struct columns *columns, const struct sheet *sheet, size_t row)
{
    char *whole = columns_text(columns, sheet, row, COLUMN_NAME);
    char *first = columns_text(columns, sheet, row, COLUMN_FIRST_NAME);
    char *last = columns_text(columns, sheet, row, COLUMN_LAST_NAME);
    /* Beside a first name, a column called "name" holds the last. */
    const char *family = *last ? last : whole;
    char *name = *whole && (!*first || strstr(whole, first))
                     ? text_copy(whole)
                     : text_format("%s%s%s", family, *family && *first ? ", " : "", first);
    free(whole);
    free(first);
    free(last);
    return name;
}
