/* Finds its way round an export: the header, the ids, the column to fill and its points. */
#include "grader/class/roster/gradebook.h"

#include "grader/base/memory.h"
#include "grader/class/sheet/words.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define BLACKBOARD_POINTS "[Total Pts: "

enum {
    POINTS_ROW_LIMIT = 100, /* below the header */
};

static bool has(const struct sheet *sheet, const char *titles)
{
    return sheet_column(sheet, titles) != SHEET_NO_COLUMN;
}

/* PLATFORM_FOLDER if the row is no header. Moodle translates its titles, so in another language
 * only the instructor's --column shows which row that is. */
static enum platform platform_of(const struct sheet *sheet, const char *chosen)
{
    if (has(sheet, "id") && has(sheet, "student|lastname"))
        return PLATFORM_CANVAS;
    if (has(sheet, "username") && has(sheet, "lastname"))
        return PLATFORM_BLACKBOARD;
    char *key = words_key(chosen ? chosen : "");
    bool is_moodle = sheet->column_count > 1 && (has(sheet, "identifier") || has(sheet, key));
    free(key);
    return is_moodle ? PLATFORM_MOODLE : PLATFORM_FOLDER;
}

static bool is_header(const struct sheet *sheet, const void *chosen)
{
    return platform_of(sheet, chosen) != PLATFORM_FOLDER;
}

static void find_columns(struct gradebook *gradebook, const char *chosen)
{
    const struct sheet *sheet = &gradebook->sheet;
    size_t *at = gradebook->columns.at;
    gradebook->platform = platform_of(sheet, chosen);
    gradebook->columns = columns_find(sheet);
    gradebook->comment_column = SHEET_NO_COLUMN;
    gradebook->id_column =
        at[gradebook->platform == PLATFORM_BLACKBOARD ? COLUMN_LOGIN : COLUMN_ID];
    if (gradebook->platform != PLATFORM_MOODLE)
        return;
    if (gradebook->id_column == SHEET_NO_COLUMN)
        gradebook->id_column = at[COLUMN_ID] = 0;
    /* In every language, a worksheet with names has them second and the addresses next. */
    if (at[COLUMN_NAME] == SHEET_NO_COLUMN && at[COLUMN_LAST_NAME] == SHEET_NO_COLUMN &&
        !has(sheet, "identifier") && strchr(sheet_cell(sheet, sheet->header + 1, 2), '@'))
        at[COLUMN_NAME] = 1;
    gradebook->comment_column = sheet_column(sheet, "feedbackcomments|feedbackalskommentar");
    /* In every language, the first title that ends in brackets is "Last modified (submission)". */
    for (size_t i = 0; at[COLUMN_SUBMITTED] == SHEET_NO_COLUMN && i < sheet->column_count; i++)
        if (!has(sheet, "identifier") &&
            fnmatch("* (*)", sheet_cell(sheet, sheet->header, i), 0) == 0)
            at[COLUMN_SUBMITTED] = i;
}

char *gradebook_id(const struct gradebook *gradebook, size_t row)
{
    struct columns id_only = {.at[COLUMN_ID] = gradebook->id_column};
    char *id = columns_text(&id_only, &gradebook->sheet, row, COLUMN_ID);
    /* "Participant 17" is 17. */
    size_t skipped = gradebook->platform == PLATFORM_MOODLE ? strcspn(id, "0123456789") : 0;
    if (!sheet_is_data(&gradebook->sheet, row))
        skipped = strlen(id);
    return memmove(id, id + skipped, strlen(id + skipped) + 1);
}

bool gradebook_is_points_row(const struct sheet *sheet, size_t row)
{
    size_t names = sheet_column(sheet, "student|lastname");
    return row <= sheet->header + POINTS_ROW_LIMIT &&
           words_same_key(sheet_cell(sheet, row, names), "Points Possible");
}

/* The length of the assignment's own name in a title, or 0 if the column is no assignment.
 * Canvas's "Current Score (2026 Spring)" is none, and nor is a total that Blackboard works out. */
static size_t assignment_length(enum platform platform, const char *title)
{
    const char *points = strcasestr(title, " " BLACKBOARD_POINTS);
    if (platform == PLATFORM_BLACKBOARD)
        return points && !strcasestr(points, "up to") ? (size_t)(points - title) : 0;
    if (platform == PLATFORM_MOODLE)
        return strcasecmp(title, "Grade") == 0 ? strlen(title) : 0;
    bool is_total = fnmatch("*@(Current|Final) @(Score|Points|Grade) (*", title, FNM_EXTMATCH) == 0;
    bool has_id = fnmatch("?*[(]+([0-9])[)]", title, FNM_EXTMATCH) == 0;
    return has_id && !is_total ? (size_t)(strrchr(title, '(') - title) : 0;
}

static bool is_candidate(enum platform platform, const char *title, const char *chosen)
{
    size_t length = assignment_length(platform, title);
    if (!chosen)
        return length > 0;
    char *own_name = text_format("%.*s", (int)length, title);
    bool is_chosen = words_same_key(title, chosen) || (length && words_same_key(own_name, chosen));
    free(own_name);
    return is_chosen;
}

static bool find_grade_column(struct gradebook *gradebook, const char *chosen, struct error *error)
{
    const struct sheet *sheet = &gradebook->sheet;
    struct text all = {0}, candidates = {0};
    size_t found = 0;
    for (size_t column = 0; column < sheet->column_count; column++) {
        char *title = sheet_text(sheet, sheet->header, column);
        text_add(&all, "%s\"%s\"", column ? ", " : "", title);
        if (column != gradebook->id_column && is_candidate(gradebook->platform, title, chosen)) {
            text_add(&candidates, "%s\"%s\"", found++ ? ", " : "", title);
            gradebook->grade_column = column;
        }
        free(title);
    }
    if (found != 1)
        error_set(error, "%s: %s; choose with --column from %.700s", sheet->path,
                  found ? "several columns could be meant" : "no column is the one to fill",
                  text_string(found ? &candidates : &all));
    text_free(&all);
    text_free(&candidates);
    return found == 1;
}

/* NULL if the export does not say. The caller frees it. */
static char *stated_points(const struct gradebook *gradebook)
{
    const struct sheet *sheet = &gradebook->sheet;
    const char *stated =
        strcasestr(sheet_cell(sheet, sheet->header, gradebook->grade_column), BLACKBOARD_POINTS);
    if (stated) {
        stated += strlen(BLACKBOARD_POINTS);
        return text_format("%.*s", (int)strcspn(stated, " ]"), stated);
    }
    size_t most = sheet_column(sheet, "maximumgrade");
    for (size_t row = sheet->header + 1; row <= sheet->header + POINTS_ROW_LIMIT; row++) {
        if (gradebook_is_points_row(sheet, row))
            return sheet_text(sheet, row, gradebook->grade_column);
        if (sheet_is_data(sheet, row) && *sheet_cell(sheet, row, most))
            return sheet_text(sheet, row, most);
    }
    return NULL;
}

static bool find_points(struct gradebook *gradebook, const char *chosen, struct error *error)
{
    const char *path = gradebook->sheet.path;
    char *stated = stated_points(gradebook);
    const char *text = chosen ? chosen : stated;
    bool ok =
        text ? (words_number(text, &gradebook->points) && gradebook->points > 0) ||
                   error_set(error,
                             "%s: cannot tell the assignment's points from \"%s\"; give a "
                             "plain number with --points",
                             path, text)
             : error_set(error, "%s has no Points Possible or Maximum Grade; give --points", path);
    const char *model = chosen && strpbrk(chosen, ".,") ? chosen : stated;
    gradebook->decimal_comma = model && strchr(model, ',') && !strchr(model, '.');
    free(stated);
    return ok;
}

struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                 struct error *error)
{
    struct sheet_kind kind = {
        .is_header = is_header,
        .context = column,
        .complaint = "no row has Canvas's titles Student and ID, Blackboard's Last Name and "
                     "Username, or Moodle's Identifier. For a Moodle worksheet in another "
                     "language, name the grade's --column",
    };
    struct gradebook *gradebook = memory_new(1, sizeof *gradebook);
    if (sheet_load(path, kind, &gradebook->sheet, error)) {
        find_columns(gradebook, column);
        if (find_grade_column(gradebook, column, error) && find_points(gradebook, points, error))
            return gradebook;
    }
    gradebook_free(gradebook);
    return NULL;
}

void gradebook_free(struct gradebook *gradebook)
{
    if (gradebook)
        sheet_free(&gradebook->sheet);
    free(gradebook);
}
