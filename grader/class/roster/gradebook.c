#include "grader/class/roster/gradebook.h"

#define BLACKBOARD_POINTS " [Total Pts: "

enum {
    POINTS_ROW_LIMIT = 100, /* below the header */
    POINTS_LIMIT = 10000,
};

/* PLATFORM_FOLDER if the row is no header. Moodle translates its titles, so in another language
 * only the instructor's --column shows which row that is. */
static enum platform platform_of(const struct sheet *sheet, const char *chosen)
{
    if (sheet_has(sheet, "id") && sheet_has(sheet, "student|lastname"))
        return PLATFORM_CANVAS;
    if (sheet_has(sheet, "username") && sheet_has(sheet, "lastname"))
        return PLATFORM_BLACKBOARD;
    bool has_titles =
        sheet_has(sheet, "identifier") || (chosen && sheet_has(sheet, words_letters(chosen)));
    return has_titles && sheet->column_count > 1 ? PLATFORM_MOODLE : PLATFORM_FOLDER;
}

static bool is_header(const struct sheet *sheet, const void *chosen)
{
    return platform_of(sheet, chosen) != PLATFORM_FOLDER;
}

static size_t first_row(const struct sheet *sheet)
{
    size_t row = sheet->header;
    sheet_next_row(sheet, &row);
    return row;
}

/* In every language the columns keep their order: the identifier, the name, the address, the
 * status, a team's name, and later the grade, its maximum, whether it can be changed, and the time
 * of the hand-in, which is the first title to end in brackets. */
static void find_translated_columns(struct gradebook *gradebook)
{
    const struct sheet *sheet = gradebook->sheet;
    size_t *at = gradebook->worksheet, grade = gradebook->grade_column;
    if (grade > 1 && !words_fit("*@*", sheet_cell(sheet, first_row(sheet), 1)))
        at[WORKSHEET_NAME] = 1;
    for (size_t i = 1; i + 1 < grade && at[WORKSHEET_STATUS] == SHEET_NO_COLUMN; i++)
        if (strchr(sheet_cell(sheet, first_row(sheet), i), '@'))
            at[WORKSHEET_STATUS] = i + 1;
    if (at[WORKSHEET_STATUS] < grade - 1)
        at[WORKSHEET_GROUP] = at[WORKSHEET_STATUS] + 1;
    for (size_t i = 0; i < sheet->column_count && at[WORKSHEET_SUBMITTED] == SHEET_NO_COLUMN; i++)
        if (words_fit("*[(]*[)]", sheet_text(sheet, sheet->header, i)))
            at[WORKSHEET_SUBMITTED] = i;
    if (at[WORKSHEET_SUBMITTED] == grade + 3)
        at[WORKSHEET_CHANGEABLE] = grade + 2;
}

static void find_worksheet_columns(struct gradebook *gradebook)
{
    static const char *const titles[WORKSHEET_COLUMN_COUNT] = {
        [WORKSHEET_NAME] = "fullname",
        [WORKSHEET_STATUS] = "status",
        [WORKSHEET_GROUP] = "group",
        [WORKSHEET_DUE] = "duedate",
        [WORKSHEET_CHANGEABLE] = "gradecanbechanged",
        [WORKSHEET_SUBMITTED] = "lastmodifiedsubmission",
        [WORKSHEET_COMMENT] = "feedbackcomments|feedbackalskommentar",
    };
    const struct sheet *sheet = gradebook->sheet;
    bool is_moodle = gradebook->platform == PLATFORM_MOODLE;
    for (size_t i = 0; i < WORKSHEET_COLUMN_COUNT; i++)
        gradebook->worksheet[i] = is_moodle ? sheet_column(sheet, titles[i]) : SHEET_NO_COLUMN;
    gradebook->is_translated = is_moodle && !sheet_has(sheet, "identifier");
    if (gradebook->is_translated)
        find_translated_columns(gradebook);
}

const char *gradebook_id(const struct gradebook *gradebook, size_t row)
{
    const char *id = sheet_text(gradebook->sheet, row, gradebook->id_column);
    /* "Participant 17" is 17. */
    return gradebook->platform == PLATFORM_MOODLE ? id + strcspn(id, "0123456789") : id;
}

const char *gradebook_text(const struct gradebook *gradebook, size_t row,
                           enum worksheet_column column)
{
    const char *text = sheet_text(gradebook->sheet, row, gradebook->worksheet[column]);
    return strcmp(text, "-") == 0 ? "" : text;
}

bool gradebook_is_points_row(const struct sheet *sheet, size_t row)
{
    return row <= sheet->header + POINTS_ROW_LIMIT &&
           words_fit("points possible",
                     sheet_text(sheet, row, sheet_column(sheet, "student|lastname")));
}

/* The assignment's own name in a title, or "" if the column is no assignment. Canvas's "Current
 * Score (2026 Spring)" is none, and nor is a total that Blackboard works out. */
static const char *assignment_in(enum platform platform, const char *title)
{
    const char *end = title;
    const char *points = strcasestr(title, BLACKBOARD_POINTS);
    if (platform == PLATFORM_MOODLE && words_fit("grade", title))
        return title;
    if (platform == PLATFORM_BLACKBOARD && points && !strcasestr(points, "up to"))
        end = points;
    if (platform == PLATFORM_CANVAS && words_fit("?*[(]+([0-9])[)]", title) &&
        !words_fit("*@(current|final) @(score|points|grade) [(]*", title))
        end = strrchr(title, '(');
    return words_tidy(keep_part(title, (size_t)(end - title)));
}

static bool find_grade_column(struct gradebook *gradebook, const char *chosen, struct error *error)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *wanted = chosen ? words_letters(chosen) : NULL;
    struct text all = {0}, candidates = {0};
    size_t found = 0;
    for (size_t column = 0; column < sheet->column_count; column++) {
        const char *title = sheet_text(sheet, sheet->header, column);
        const char *own_name = assignment_in(gradebook->platform, title);
        bool fits = wanted ? strcmp(wanted, sheet->titles[column]) == 0 ||
                                 (*own_name && strcmp(wanted, words_letters(own_name)) == 0)
                           : *own_name != '\0';
        text_add(&all, "%s\"%s\"", column ? ", " : "", title);
        if (!fits || column == gradebook->id_column)
            continue;
        text_add(&candidates, "%s\"%s\"", found++ ? ", " : "", title);
        gradebook->grade_column = column;
        gradebook->title = own_name;
        /* Canvas's titles end in (901), and Blackboard's in |901. */
        const char *number = strrchr(title, gradebook->platform == PLATFORM_CANVAS ? '(' : '|');
        gradebook->number = words_letters(number ? number : "");
    }
    if (found != 1)
        error_set(error, "%s: %s; choose with --column from %.700s", sheet->path,
                  found ? "several columns could be meant" : "no column is the one to fill",
                  text_string(found ? &candidates : &all));
    text_free(&all);
    text_free(&candidates);
    return found == 1;
}

/* "" if the export does not say. */
static const char *stated_points(const struct gradebook *gradebook)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *stated =
        strcasestr(sheet_text(sheet, sheet->header, gradebook->grade_column), BLACKBOARD_POINTS);
    if (stated) {
        stated += strlen(BLACKBOARD_POINTS);
        return keep_part(stated, strcspn(stated, " ]"));
    }
    size_t most = gradebook->is_translated ? gradebook->grade_column + 1
                                           : sheet_column(sheet, "maximumgrade");
    for (size_t row = sheet->header; sheet_next_row(sheet, &row);) {
        if (gradebook_is_points_row(sheet, row))
            return sheet_text(sheet, row, gradebook->grade_column);
        if (*sheet_cell(sheet, row, most))
            return sheet_text(sheet, row, most);
    }
    return "";
}

/* A Moodle scale has its labels, one to a line, where the maximum would be. */
static bool takes_numbers(const struct gradebook *gradebook, const char *title)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *after_grade = sheet_cell(sheet, first_row(sheet), gradebook->grade_column + 1);
    if (gradebook->platform == PLATFORM_MOODLE)
        return !sheet_has(sheet, "scale") &&
               !(gradebook->is_translated && strchr(after_grade, '\n'));
    return !strcasestr(title, BLACKBOARD_POINTS) ||
           words_fit("*Pts: +([0-9.,])?( score| percentage)]*", title);
}

static bool find_points(struct gradebook *gradebook, const char *chosen, struct error *error)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *title = sheet_text(sheet, sheet->header, gradebook->grade_column);
    const char *stated = stated_points(gradebook), *text = chosen ? chosen : stated;
    const char *model = strpbrk(text, ".,") ? text : stated;
    gradebook->decimal_comma = strchr(model, ',') && !strchr(model, '.');
    if (!takes_numbers(gradebook, title))
        return error_set(error,
                         "%s: the column \"%s\" takes letters or the labels of a scale, and the "
                         "platform would drop a number. Set the assignment to points (in "
                         "Blackboard, Score or Percentage), and export it again",
                         sheet->path, title);
    if (words_fit("*Pts: * percentage]*", title))
        text = "100";
    if (!*text)
        return error_set(error, "%s has no Points Possible or Maximum Grade; give --points",
                         sheet->path);
    return (words_number(text, POINTS_LIMIT, &gradebook->points) && gradebook->points > 0) ||
           error_set(error,
                     "%s: cannot tell the assignment's points from \"%s\"; give a plain number "
                     "with --points",
                     sheet->path, text);
}

const struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                       const char *encoding, struct error *error)
{
    column = column ? words_shown(column) : NULL;
    struct sheet_kind kind = {
        .encoding = encoding,
        .is_header = is_header,
        .context = column,
        .complaint = "no row has Canvas's titles Student and ID, Blackboard's Last Name and "
                     "Username, or Moodle's Identifier. For a Moodle worksheet in another "
                     "language, name the grade's --column",
    };
    const struct sheet *sheet = sheet_load(path, kind, error);
    if (!sheet)
        return NULL;
    struct gradebook *gradebook = keep_new(1, sizeof *gradebook);
    gradebook->sheet = sheet;
    gradebook->platform = platform_of(sheet, column);
    size_t ids = sheet_column(sheet, gradebook->platform == PLATFORM_BLACKBOARD ? "username"
                                                                                : "id|identifier");
    gradebook->id_column = ids == SHEET_NO_COLUMN ? 0 : ids;
    if (!find_grade_column(gradebook, column, error))
        return NULL;
    find_worksheet_columns(gradebook);
    return find_points(gradebook, points, error) ? gradebook : NULL;
}
