#include "grader/class/policy/decisions.h"

#include "grader/base/memory.h"
#include "grader/class/handin/names.h"
#include "grader/class/sheet/words.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMENT_LIMIT_BYTES = 10000,
    ROW_LIMIT = 100000,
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
};

static const char *const topics[TOPIC_COUNT] = {
    [TOPIC_NONE] = "note", [TOPIC_FILE] = "file",       [TOPIC_OWNER] = "owner",
    [TOPIC_LATE] = "late", [TOPIC_CHANGED] = "changed", [TOPIC_CONFLICT] = "conflict",
};

const char *decisions_title(enum decision_column column)
{
    return columns[column].title;
}

struct phrase decisions_source(enum topic topic, uint64_t version)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "v1-%s-%016" PRIx64, topics[topic], version);
    return phrase;
}

char *decision_place(const struct decision *decision)
{
    char *name = names_for_people(names_last_part(decision->path));
    char *place = decision->row ? text_format("%s, row %zu", name, decision->row) : text_copy(name);
    free(name);
    return place;
}

bool decision_error(const struct decision *decision, struct error *error, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    char *place = decision_place(decision);
    error_set(error, "%s: %s", place, message.data);
    free(place);
    text_free(&message);
    return false;
}

bool decisions_read_source(const char *cell, enum topic *topic, uint64_t *version)
{
    *version = strrchr(cell, '-') ? strtoull(strrchr(cell, '-') + 1, NULL, 16) : 0;
    for (*topic = TOPIC_COUNT - 1; *topic > TOPIC_NONE; --*topic)
        if (strcasecmp(cell, decisions_source(*topic, *version).text) == 0)
            return true;
    return false;
}

static bool read_source(struct decision *decision, struct error *error)
{
    const char *cell = decision->cells[DECISION_SOURCE];
    return !*cell || decisions_read_source(cell, &decision->topic, &decision->version) ||
           decision_error(decision, error,
                          "the source \"%s\" is not as the grader wrote it; copy it again from "
                          "questions.csv, or leave it empty",
                          cell);
}

static bool read_exercise(struct decision *decision, const struct catalog *catalog,
                          struct error *error)
{
    char *key = words_key(decision->cells[DECISION_EXERCISE]);
    struct error problem = {0};
    bool whole = !*key || words_listed("total all", ' ', key);
    bool numbered = fnmatch("?(ex)+([0-9])", key, FNM_EXTMATCH) == 0;
    const struct exercise *exercise =
        whole
            ? NULL
            : catalog_find(catalog, numbered ? key : decision->cells[DECISION_EXERCISE], &problem);
    free(key);
    decision->exercise = exercise ? exercise->number : 0;
    return whole || exercise || decision_error(decision, error, "%s", problem.message);
}

static bool read_number(const struct decision *decision, enum decision_column column, double *value,
                        struct error *error)
{
    const char *cell = decision->cells[column];
    *value = NAN;
    return !*cell || words_number(cell, value) ||
           decision_error(decision, error,
                          "%s must be a plain number such as 85 or -2.5, not \"%s\"",
                          columns[column].title, cell);
}

static bool read_excused(struct decision *decision, struct error *error)
{
    const char *cell = decision->cells[DECISION_EXCUSED];
    char *key = words_key(cell);
    decision->excused = words_listed("yes y true 1 x ex excused wahr vrai ja oui", ' ', key);
    bool ok =
        !*cell || decision->excused || words_listed("no n false 0 falsch faux nein non", ' ', key);
    free(key);
    if (!decision->excused)
        decision->cells[DECISION_EXCUSED] = "";
    return ok || decision_error(decision, error, "excused must be yes or empty, not \"%s\"", cell);
}

static bool read_answers(struct decision *decision, const struct catalog *catalog,
                         struct error *error)
{
    const char *const *cells = decision->cells;
    if (!read_source(decision, error) || !read_exercise(decision, catalog, error) ||
        !read_number(decision, DECISION_MARK, &decision->mark, error) ||
        !read_number(decision, DECISION_ADJUST, &decision->adjust, error))
        return false;
    decision->submitted = timestamp_read(cells[DECISION_SUBMITTED]);
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {.broken = !*cells[DECISION_STUDENT] && !*cells[DECISION_ID],
         .rule = "it names no student"},
        {.broken =
             decision->mark < 0 || (decision->exercise && decision->mark > SYLLABUS_FULL_MARKS),
         .rule = "an exercise's mark is from 0 to 100, and no mark is negative"},
        {.broken = *cells[DECISION_USE_FILE] && !decision->exercise,
         .rule = "use_file needs an exercise"},
        {.broken = *cells[DECISION_SUBMITTED] && !decision->submitted.latest_s,
         .rule = "submitted must be a time such as 2026-03-01 17:00"},
        {.broken = *cells[DECISION_SUBMITTED] && decision->exercise,
         .rule = "a time is the whole hand-in's, so give it in a row with no exercise"},
        {.broken = decision->excused && !isnan(decision->mark),
         .rule = "it gives a mark and also excuses"},
        {.broken = strlen(cells[DECISION_COMMENT]) > COMMENT_LIMIT_BYTES,
         .rule = "the comment is past the limit of 10,000 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].broken)
            return decision_error(decision, error, "%s", rules[i].rule);
    return true;
}

static struct decision *append(struct decisions *decisions, const char *path)
{
    decisions->items = memory_grow(decisions->items, decisions->count, sizeof *decisions->items);
    struct decision *decision = &decisions->items[decisions->count++];
    *decision = (struct decision){.path = path, .mark = NAN, .adjust = NAN};
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        decision->cells[i] = "";
    return decision;
}

/* Assistants may add columns of their own, but points in one must not be passed over. */
static bool check_no_other_points(const struct sheet *sheet, const size_t *at, size_t row,
                                  struct error *error)
{
    static const char titles[] =
        "mark marks score grade points pts total override newmark finalmark "
        "adjust adjustment bonus extracredit penalty deduction";
    for (size_t column = 0; column < sheet->column_count; column++) {
        if (column == at[DECISION_MARK] || column == at[DECISION_ADJUST] ||
            !words_listed(titles, ' ', sheet->titles[column]))
            continue;
        char *cell = sheet_text(sheet, row, column);
        bool is_filled = *cell != '\0';
        free(cell);
        if (is_filled)
            return sheet_error(sheet, row, error,
                               "the column \"%s\" is not read; put its value under mark or adjust, "
                               "or give the column another title",
                               sheet->titles[column]);
    }
    return true;
}

static bool read_row(const struct sheet *sheet, const size_t *at, size_t row,
                     const struct catalog *catalog, struct decisions *decisions,
                     struct error *error)
{
    struct decision *decision = append(decisions, sheet->path);
    decision->row = row + 1;
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++) {
        struct text clean = {0};
        char *cell = sheet_text(sheet, row, at[i]);
        text_add_clean(&clean, cell, strlen(cell));
        decision->cells[i] = arena_take(&decisions->arena, text_take(&clean));
        free(cell);
    }
    /* A spreadsheet shortens a long id to 2.02612E+07, and then only the name is of use. */
    if (fnmatch("[0-9][.,]+([0-9])[Ee]+[0-9]*", decision->cells[DECISION_ID], FNM_EXTMATCH) == 0)
        decision->cells[DECISION_ID] = "";
    if (!read_excused(decision, error))
        return false;
    for (size_t i = DECISION_FIRST_ANSWER; i <= DECISION_LAST_ANSWER; i++)
        if (*decision->cells[i])
            return read_answers(decision, catalog, error);
    decisions->count--;
    return true;
}

static bool is_header(const struct sheet *sheet, const void *context)
{
    (void)context;
    bool answers = false;
    for (size_t i = DECISION_FIRST_ANSWER; i <= DECISION_LAST_ANSWER; i++)
        answers |= sheet_column(sheet, columns[i].keys) != SHEET_NO_COLUMN;
    return answers && sheet_column(sheet, "student|name|id") != SHEET_NO_COLUMN;
}

bool decisions_load(const char *path, const struct catalog *catalog, struct decisions *decisions,
                    struct error *error)
{
    struct sheet_kind kind = {.is_header = is_header,
                              .complaint =
                                  "no row has the titles of questions.csv: student or id, "
                                  "and any of use_file, belongs_to, mark, adjust, excused, "
                                  "submitted and comment"};
    struct sheet sheet;
    bool ok = sheet_load(path, kind, &sheet, error);
    size_t at[DECISION_COLUMN_COUNT];
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        at[i] = sheet_column(&sheet, columns[i].keys);
    ok = ok && sheet_check_shape(&sheet, at, DECISION_COLUMN_COUNT, error);
    for (size_t row = sheet.header + 1; ok && row < sheet.row_count; row++) {
        if (decisions->count == ROW_LIMIT)
            ok = error_set(error, "%s is past the limit of 100,000 decisions", path);
        else if (sheet_is_data(&sheet, row))
            ok = check_no_other_points(&sheet, at, row, error) &&
                 read_row(&sheet, at, row, catalog, decisions, error);
    }
    sheet_free(&sheet);
    return ok;
}

void decisions_add_rulings(struct decisions *decisions, const struct syllabus *syllabus)
{
    for (size_t i = 0; i < syllabus->ruling_count; i++) {
        const struct ruling *ruling = &syllabus->rulings[i];
        if (ruling->kind == RULING_EXTENSION)
            continue;
        struct decision *decision = append(decisions, syllabus->path);
        decision->cells[DECISION_STUDENT] = ruling->student;
        decision->cells[DECISION_COMMENT] = ruling->reason;
        decision->exercise = ruling->exercise ? ruling->exercise->number : 0;
        if (ruling->kind == RULING_OVERRIDE)
            decision->mark = ruling->score;
        else
            decision->submitted = (struct time_span){ruling->time_s, ruling->time_s};
    }
}

void decisions_free(struct decisions *decisions)
{
    free(decisions->items);
    arena_free(&decisions->arena);
    *decisions = (struct decisions){0};
}
