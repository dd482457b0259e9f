#include "grader/class/policy/decisions.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    COMMENT_LIMIT_BYTES = 10000,
    ROW_LIMIT = 100000,
    TOTAL_LIMIT = 10000, /* only for telling 1.250 from 1,250 */
};

static const struct {
    const char *title, *keys;
} columns[DECISION_COLUMN_COUNT] = {
    [DECISION_STUDENT] = {.title = "student", .keys = "student|name"},
    [DECISION_ID] = {.title = "id", .keys = "id"},
    [DECISION_EXERCISE] = {.title = "exercise", .keys = "exercise|ex"},
    [DECISION_QUESTION] = {.title = "question", .keys = "question"},
    [DECISION_FILES] = {.title = "files", .keys = "files"},
    [DECISION_USE_FILE] = {.title = "use_file", .keys = "usefile|use|file"},
    [DECISION_BELONGS_TO] = {.title = "belongs_to", .keys = "belongsto|owner"},
    [DECISION_MARK] = {.title = "mark", .keys = "mark|score|grade"},
    [DECISION_ADJUST] = {.title = "adjust", .keys = "adjust|adjustment"},
    [DECISION_EXCUSED] = {.title = "excused", .keys = "excused|excuse"},
    [DECISION_SUBMITTED] = {.title = "submitted", .keys = "submitted"},
    [DECISION_COMMENT] = {.title = "comment", .keys = "comment|comments"},
    [DECISION_SOURCE] = {.title = "source", .keys = "source"},
    [DECISION_SUGGESTION] = {.title = "suggestion", .keys = "suggestion"},
    [DECISION_ASSIGNMENT] = {.title = "assignment", .keys = "assignment"},
    [DECISION_FROM_FILE] = {.title = "from_file", .keys = "fromfile"},
    [DECISION_FROM_ROW] = {.title = "from_row", .keys = "fromrow"},
};

const char *decisions_source(enum topic topic, uint64_t version)
{
    static const char *const topics[TOPIC_COUNT] = {
        [TOPIC_NONE] = "note",         [TOPIC_FILE] = "file",       [TOPIC_OWNER] = "owner",
        [TOPIC_LATE] = "late",         [TOPIC_CONFIRM] = "confirm", [TOPIC_CHANGED] = "changed",
        [TOPIC_CONFLICT] = "conflict",
    };
    return keep_format("v1-%s-%016" PRIx64, topics[topic], version);
}

bool decisions_read_source(const char *cell, enum topic *topic, uint64_t *version)
{
    *version = strrchr(cell, '-') ? strtoull(strrchr(cell, '-') + 1, NULL, 16) : 0;
    for (enum topic tried = 0; tried < TOPIC_COUNT; tried++) {
        if (strcasecmp(cell, decisions_source(tried, *version)) == 0) {
            *topic = tried;
            return true;
        }
    }
    return false;
}

void decision_bind(struct decision *decision, uint64_t version)
{
    if (*decision->cells[DECISION_SOURCE])
        return;
    decision->version = version;
    decision->cells[DECISION_SOURCE] = decisions_source(TOPIC_NONE, version);
}

void decisions_write_row(const char *const *cells, size_t count, struct text *csv)
{
    for (size_t i = 0; i < count; i++) {
        const char *cell = cells ? cells[i] : columns[i].title;
        sheet_add_text(csv, cell ? cell : "", i + 1 < count ? "," : "\n");
    }
}

const char *decision_place(const struct decision *decision)
{
    return keep_join(keep_string(g_path_get_basename(decision->cells[DECISION_FROM_FILE])),
                     ", row ", decision->cells[DECISION_FROM_ROW]);
}

bool decision_error(const struct decision *decision, struct error *error, const char *message)
{
    return error_set(error, "%s: %s", decision_place(decision), message);
}

bool decision_is_from_course(const struct decision *decision)
{
    return !*decision->cells[DECISION_FROM_ROW];
}

static bool withdraws(const struct decision *decision, enum decision_column column)
{
    return words_fit(DECISION_WITHDRAW "?(n)", decision->cells[column]);
}

const char *decision_says(const struct decision *decision, enum decision_column matter)
{
    bool is_mark = matter == DECISION_MARK;
    if (matter == DECISION_EXCUSED)
        return "";
    if (withdraws(decision, matter) || (is_mark && withdraws(decision, DECISION_EXCUSED)))
        return DECISION_WITHDRAW;
    if (is_mark && decision->excused)
        return "excused";
    if (is_mark)
        return keep_format("%s%s", score_text(decision->mark).text,
                           decision->mark_is_percent ? "%" : "");
    if (matter == DECISION_SUBMITTED)
        return timestamp_text(decision->submitted.latest_s);
    if (matter != DECISION_ADJUST)
        return decision->cells[matter];
    /* On most questions' rows, 0 only says that all is well. */
    bool agrees = decision->topic != TOPIC_NONE && decision->topic != TOPIC_CONFLICT;
    return agrees && decision->adjust == 0 ? ""
                                           : keep_format("%s", score_text(decision->adjust).text);
}

const char *decision_summary(const struct decision *decision)
{
    const char *summary = "";
    for (size_t i = DECISION_FIRST_ANSWER; i <= DECISION_LAST_ANSWER; i++) {
        const char *said = decision_says(decision, i);
        if (i == DECISION_MARK && decision->excused)
            summary = keep_join(summary, ", ", said);
        else if (*said)
            summary = keep_join(summary, ", ", keep_join(columns[i].title, " ", said));
    }
    return summary;
}

bool decision_is_only_comment(const struct decision *decision)
{
    for (size_t i = DECISION_FIRST_ANSWER; i < DECISION_COMMENT; i++)
        if (*decision_says(decision, i))
            return false;
    return true;
}

static bool read_exercise(struct decision *decision, const struct catalog *catalog,
                          struct error *error)
{
    const char *cell = decision->cells[DECISION_EXERCISE];
    struct error problem = {0};
    double number;
    if (words_fit("?(total|all)", cell))
        return true;
    if (words_fit("ex*( )+([0-9])", cell))
        cell = words_letters(cell);
    else if (words_number(cell, 0, &number))
        cell = keep_format("%g", number);
    const struct exercise *exercise = catalog_find(catalog, cell, &problem);
    decision->exercise = exercise ? exercise->number : 0;
    return exercise || decision_error(decision, error, problem.message);
}

static bool read_number(const struct decision *decision, enum decision_column column,
                        const char *cell, double *value, struct error *error)
{
    bool is_total = column == DECISION_MARK && !decision->exercise && !decision->mark_is_percent;
    *value = NAN;
    return !*cell || withdraws(decision, column) ||
           words_number(cell, is_total ? TOTAL_LIMIT : SYLLABUS_FULL_MARKS, value) ||
           decision_error(decision, error,
                          keep_format("%s must be a plain number such as 85, 1250 or -2.5, not "
                                      "\"%s\"",
                                      columns[column].title, cell));
}

bool decision_understand(struct decision *decision, struct decision_rules rules,
                         struct error *error)
{
    const char **cells = decision->cells;
    const char *mark = cells[DECISION_MARK], *excused = words_letters(cells[DECISION_EXCUSED]);
    const char *damage = sheet_id_damage(cells[DECISION_ID]);
    decision->mark_is_percent = text_ends_with(mark, "%");
    if (decision->mark_is_percent)
        mark = words_tidy(keep_part(mark, strlen(mark) - 1));
    if (*damage)
        cells[DECISION_ID] = "";
    if (!read_exercise(decision, rules.catalog, error) ||
        !read_number(decision, DECISION_MARK, mark, &decision->mark, error) ||
        !read_number(decision, DECISION_ADJUST, cells[DECISION_ADJUST], &decision->adjust, error))
        return false;
    decision->excused = words_listed("yes|y|true|1|x|ex|excused|wahr|vrai|ja|oui", excused);
    decision->submitted = timestamp_read(cells[DECISION_SUBMITTED], rules.zone);
    bool is_out_of_100 = decision->exercise || decision->mark_is_percent;
    const struct {
        bool broken;
        const char *rule;
    } checks[] = {
        {.broken = !*cells[DECISION_STUDENT] && !*cells[DECISION_ID],
         .rule = *damage ? damage : "it names no student"},
        {.broken = *sheet_id_damage(cells[DECISION_BELONGS_TO]),
         .rule = sheet_id_damage(cells[DECISION_BELONGS_TO])},
        {.broken = *sheet_id_damage(cells[DECISION_STUDENT]) && !*cells[DECISION_ID],
         .rule = sheet_id_damage(cells[DECISION_STUDENT])},
        {.broken =
             *cells[DECISION_SOURCE] &&
             !decisions_read_source(cells[DECISION_SOURCE], &decision->topic, &decision->version),
         .rule = "its source is not as the grader wrote it; copy that again from questions.csv, "
                 "or leave it empty"},
        {.broken = *cells[DECISION_EXCUSED] && !decision->excused &&
                   !withdraws(decision, DECISION_EXCUSED) &&
                   !words_listed("no|n|false|0|falsch|faux|nein|non", excused),
         .rule = keep_format("excused must be yes or empty, not \"%s\"", cells[DECISION_EXCUSED])},
        {.broken = decision->mark < 0 || (is_out_of_100 && decision->mark > SYLLABUS_FULL_MARKS),
         .rule = "an exercise's mark or a percentage is from 0 to 100, and no mark is negative"},
        {.broken = *cells[DECISION_USE_FILE] && !decision->exercise,
         .rule = "use_file needs an exercise"},
        {.broken = *cells[DECISION_SUBMITTED] && !*decision_says(decision, DECISION_SUBMITTED),
         .rule = "submitted must be a time such as 2026-03-01 17:00"},
        {.broken = *cells[DECISION_SUBMITTED] && decision->exercise,
         .rule = "a time is the whole hand-in's, so give it in a row with no exercise"},
        {.broken = decision->excused && !isnan(decision->mark),
         .rule = "it gives a mark and also excuses"},
        {.broken = strlen(cells[DECISION_COMMENT]) > COMMENT_LIMIT_BYTES,
         .rule = "the comment is past the limit of 10,000 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (checks[i].broken)
            return decision_error(decision, error, checks[i].rule);
    return true;
}

struct decision *decision_new(const char *from_file)
{
    struct decision *decision = keep_new(1, sizeof *decision);
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        decision->cells[i] = "";
    decision->cells[DECISION_FROM_FILE] = from_file;
    return decision;
}

/* The same wherever the command is run from. */
static const char *whole_path(const char *path)
{
    return keep_string(g_utf8_make_valid(keep_string(g_canonicalize_filename(path, NULL)), -1));
}

/* Assistants may add columns of their own, but points in one must not be passed over. */
static bool check_no_other_points(const struct sheet *sheet, const size_t *at, size_t row,
                                  struct error *error)
{
    static const char titles[] = "mark|marks|score|grade|points|pts|total|override|newmark|"
                                 "finalmark|adjust|adjustment|bonus|extracredit|penalty|deduction";
    for (size_t column = 0; column < sheet->column_count; column++)
        if (column != at[DECISION_MARK] && column != at[DECISION_ADJUST] &&
            words_listed(titles, sheet->titles[column]) && *sheet_text(sheet, row, column))
            return sheet_error(sheet, row, error,
                               keep_format("the column \"%s\" is not read; put its value under "
                                           "mark or adjust, or give the column another title",
                                           sheet->titles[column]));
    return true;
}

/* Under belongs_to, yes accepts the row's suggestion, and all accepts each one in the file. */
static bool read_row(const struct sheet *sheet, const size_t *at, size_t row, bool accepts_all,
                     struct decision_rules rules, struct list *decisions, struct error *error)
{
    struct decision *decision = decision_new("");
    const char **cells = decision->cells;
    bool has_answer = false;
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        cells[i] = sheet_text(sheet, row, at[i]);
    if (!*cells[DECISION_FROM_FILE]) {
        cells[DECISION_FROM_FILE] = whole_path(sheet->path);
        cells[DECISION_FROM_ROW] = keep_format("%zu", row + 1);
    }
    bool says_yes = words_fit("yes", cells[DECISION_BELONGS_TO]);
    if (says_yes && !*cells[DECISION_SUGGESTION])
        return decision_error(decision, error, "it suggests nobody, so write an id for yes");
    if (says_yes || (accepts_all && words_fit("?(all)", cells[DECISION_BELONGS_TO])))
        cells[DECISION_BELONGS_TO] = cells[DECISION_SUGGESTION];
    for (size_t i = DECISION_FIRST_ANSWER; i <= DECISION_LAST_ANSWER; i++)
        has_answer |= *cells[i] != '\0';
    if (has_answer)
        list_add(decisions, decision);
    return !has_answer || decision_understand(decision, rules, error);
}

static bool is_header(const struct sheet *sheet, const void *context)
{
    (void)context;
    bool answers = false;
    for (size_t i = DECISION_FIRST_ANSWER; i <= DECISION_LAST_ANSWER; i++)
        answers |= sheet_has(sheet, columns[i].keys);
    return answers && sheet_has(sheet, "student|name|id");
}

bool decisions_load(const char *path, struct decision_rules rules, struct list *decisions,
                    struct error *error)
{
    struct sheet_kind kind = {.encoding = rules.encoding,
                              .is_header = is_header,
                              .complaint = "no row has the titles of questions.csv: student or id, "
                                           "and any of use_file, belongs_to, mark, adjust, "
                                           "excused, submitted and comment"};
    const struct sheet *sheet = sheet_load(path, kind, error);
    if (!sheet)
        return false;
    size_t at[DECISION_COLUMN_COUNT];
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        at[i] = sheet_column(sheet, columns[i].keys);
    bool accepts_all = false, ok = sheet_check_shape(sheet, at, DECISION_COLUMN_COUNT, error);
    for (size_t row = sheet->header; sheet_next_row(sheet, &row);)
        accepts_all |= words_fit("all", sheet_text(sheet, row, at[DECISION_BELONGS_TO]));
    for (size_t row = sheet->header, count = 0; ok && sheet_next_row(sheet, &row); count++)
        ok =
            (count < ROW_LIMIT || error_set(error, "%s is past the limit of 100,000 rows", path)) &&
            check_no_other_points(sheet, at, row, error) &&
            read_row(sheet, at, row, accepts_all, rules, decisions, error);
    return ok;
}

bool decisions_add_rulings(const struct syllabus *syllabus, struct decision_rules rules,
                           struct list *decisions, struct error *error)
{
    FOR_EACH(const struct ruling, ruling, syllabus->rulings) {
        if (ruling->kind == RULING_EXTENSION)
            continue;
        struct decision *decision = decision_new(whole_path(syllabus->path));
        const char **cells = decision->cells;
        cells[DECISION_STUDENT] = ruling->student;
        cells[DECISION_COMMENT] = ruling->reason;
        cells[DECISION_SUBMITTED] = timestamp_text(ruling->time_s);
        cells[DECISION_ASSIGNMENT] = syllabus->assignment ? syllabus->assignment : "";
        if (ruling->exercise)
            cells[DECISION_EXERCISE] = keep_format("%d", ruling->exercise->number);
        if (ruling->kind == RULING_OVERRIDE)
            cells[DECISION_MARK] = keep_format("%s", score_text(ruling->score).text);
        list_add(decisions, decision);
        if (!decision_understand(decision, rules, error))
            return false;
    }
    return true;
}
