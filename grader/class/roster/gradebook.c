#include "grader/class/roster/roster.h"

#define CANVAS_HEADER "id&student|lastname"
#define BLACKBOARD_HEADER "username&lastname"

/* Its groups are the assignment, the points, how a mark is shown, and the column's number. A total
 * that Blackboard works out says "up to", and so does not fit. */
#define BLACKBOARD_TITLE "(.+) \\[Total Pts: ([\\d.,]+) ?([^]]*)\\] *(?:\\|(\\d+))?.*"
#define CANVAS_TITLE "(?!.*(?:current|final) (?:score|points|grade) \\()(.+?) *()()\\((\\d+)\\)"

enum {
    POINTS_ROW_LIMIT = 100, /* below the header */
    POINTS_LIMIT = 10000,
};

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
    if (grade > 1 && !strchr(sheet_cell(sheet, first_row(sheet), 1), '@'))
        at[WORKSHEET_NAME] = 1;
    for (size_t i = 1; i + 1 < grade && at[WORKSHEET_STATUS] == SHEET_NO_COLUMN; i++)
        if (strchr(sheet_cell(sheet, first_row(sheet), i), '@'))
            at[WORKSHEET_STATUS] = i + 1;
    if (at[WORKSHEET_STATUS] < grade - 1)
        at[WORKSHEET_GROUP] = at[WORKSHEET_STATUS] + 1;
    for (size_t i = 0; i < sheet->column_count && at[WORKSHEET_SUBMITTED] == SHEET_NO_COLUMN; i++)
        if (words_fit(".*\\(.*\\)", sheet_text(sheet, sheet->header, i)))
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
    for (size_t i = 0; i < WORKSHEET_GRADE; i++)
        gradebook->worksheet[i] = is_moodle ? sheet_column(sheet, titles[i]) : SHEET_NO_COLUMN;
    gradebook->worksheet[WORKSHEET_GRADE] = gradebook->grade_column;
    gradebook->is_translated = is_moodle && !sheet_has(sheet, "identifier");
    if (gradebook->is_translated)
        find_translated_columns(gradebook);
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

/* The groups of BLACKBOARD_TITLE for any platform, or NULL if the column is no assignment. */
static const char *const *assignment_in(const struct gradebook *gradebook, size_t column)
{
    static const char *const forms[] = {"", CANVAS_TITLE, "(grade)", BLACKBOARD_TITLE};
    const struct sheet *sheet = gradebook->sheet;
    return words_match(forms[gradebook->platform], sheet_text(sheet, sheet->header, column));
}

static bool find_grade_column(struct gradebook *gradebook, const char *wanted)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *all = "", *candidates = "";
    size_t found = 0;
    for (size_t column = 0; column < sheet->column_count; column++) {
        const char *title = keepf("\"%s\"", sheet_text(sheet, sheet->header, column));
        const char *const *parts = assignment_in(gradebook, column);
        bool is_wanted = *wanted && strcmp(wanted, sheet->titles[column]) == 0;
        is_wanted |= parts && (!*wanted || strcmp(wanted, words_letters(parts[1])) == 0);
        all = keepf("%.700s", keep_join(all, ", ", title));
        if (!is_wanted || column == gradebook->id_column)
            continue;
        candidates = keepf("%.700s", keep_join(candidates, ", ", title));
        found++;
        gradebook->grade_column = column;
        gradebook->title = parts ? parts[1] : "";
        gradebook->number = parts ? parts[4] : "";
    }
    const char *doubt = found ? "several columns could be meant" : "no column is the one to fill";
    return found == 1 || error_set(sheet->error, "%s: %s; choose with --column from %s",
                                   sheet->path, doubt, found ? candidates : all);
}

/* Canvas's or Moodle's, or "" if the export does not say. */
static const char *stated_points(const struct gradebook *gradebook)
{
    const struct sheet *sheet = gradebook->sheet;
    size_t grade = gradebook->grade_column;
    size_t most = gradebook->is_translated ? grade + 1 : sheet_column(sheet, "maximumgrade");
    for (size_t row = sheet->header; sheet_next_row(sheet, &row);)
        if (gradebook_is_points_row(sheet, row) || *sheet_cell(sheet, row, most))
            return sheet_text(sheet, row, *sheet_cell(sheet, row, most) ? most : grade);
    return "";
}

static bool find_points(struct gradebook *gradebook, const char *chosen)
{
    const struct sheet *sheet = gradebook->sheet;
    const char *const *parts = assignment_in(gradebook, gradebook->grade_column);
    const char *stated = parts && *parts[2] ? parts[2] : stated_points(gradebook);
    const char *text = chosen ? chosen : stated, *shown_as = parts ? parts[3] : "";
    gradebook->decimal_comma = words_fit("[^.]*,[^.]*", strpbrk(text, ".,") ? text : stated);
    /* A Moodle scale has its labels, one to a line, where the maximum would be. */
    const char *maximum = sheet_cell(sheet, first_row(sheet), gradebook->grade_column + 1);
    bool is_scale =
        gradebook->is_translated ? strchr(maximum, '\n') != NULL : sheet_has(sheet, "scale");
    if (is_scale || !words_fit("|score|percentage", shown_as))
        return error_set(sheet->error,
                         "%s: the column takes letters or the labels of a scale, and the platform "
                         "would drop a number. Set the assignment to points, and export it again",
                         sheet->path);
    text = words_fit("percentage", shown_as) ? "100" : text;
    return (words_number(text, POINTS_LIMIT, &gradebook->points) && gradebook->points > 0) ||
           error_set(sheet->error,
                     "%s: cannot tell the assignment's points from \"%s\"; give a plain number "
                     "with --points",
                     sheet->path, text);
}

const struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                       const char *encoding, struct error *error)
{
    /* Moodle translates its titles, so in another language only --column shows which row has them.
     */
    const char *wanted = words_letters(words_shown(column ? column : ""));
    const char *header = keepf(CANVAS_HEADER "\n" BLACKBOARD_HEADER "\nidentifier|%s", wanted);
    const char *complaint = "no row has Canvas's titles Student and ID, Blackboard's Last Name and "
                            "Username, or Moodle's Identifier. For a Moodle worksheet in another "
                            "language, name the grade's --column";
    const struct sheet *sheet = sheet_load(path, encoding, header, complaint, error);
    if (!sheet)
        return NULL;
    struct gradebook *gradebook = KEEP(struct gradebook, sheet, .platform = PLATFORM_MOODLE);
    if (sheet_has(sheet, "id") && sheet_has(sheet, "student|lastname"))
        gradebook->platform = PLATFORM_CANVAS;
    else if (sheet_has(sheet, "username") && sheet_has(sheet, "lastname"))
        gradebook->platform = PLATFORM_BLACKBOARD;
    const char *ids = gradebook->platform == PLATFORM_BLACKBOARD ? "username" : "id|identifier";
    gradebook->id_column = sheet_has(sheet, ids) ? sheet_column(sheet, ids) : 0;
    if (!find_grade_column(gradebook, wanted))
        return NULL;
    find_worksheet_columns(gradebook);
    return find_points(gradebook, points) ? gradebook : NULL;
}
