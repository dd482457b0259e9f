/* Reads people from rows, and puts together what several files say of one person. */
#include "grader/class/roster/roster.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

static const char *logins_of(struct arena *arena, const struct columns *columns,
                             const struct sheet *sheet, size_t row, const char *id)
{
    struct text logins = {0};
    for (enum person_column column = COLUMN_ID; column <= COLUMN_LAST_LOGIN; column++) {
        if (columns->at[column] == SHEET_NO_COLUMN)
            continue;
        char *login = columns_text(columns, sheet, row, column);
        if (*login && strcmp(login, id) != 0)
            text_add(&logins, "%s\n", login);
        if (strchr(login, '@'))
            text_add(&logins, "%.*s\n", (int)strcspn(login, "@"), login);
        free(login);
    }
    return arena_take(arena, text_take(&logins));
}

static const char *kept_text(struct arena *arena, const struct columns *columns,
                             const struct sheet *sheet, size_t row, enum person_column column)
{
    char *text = columns_text(columns, sheet, row, column);
    /* Moodle puts everyone who is in no group into one. */
    bool says_none = words_listed(
        "-|Default group|Standardgruppe|Groupe par défaut|n/a|N/A|none|None", '|', text);
    if (says_none)
        *text = '\0';
    return arena_take(arena, text);
}

static struct person person_of(struct arena *arena, const struct columns *columns,
                               const struct sheet *sheet, size_t row, char *id)
{
    struct person person = {
        .id = arena_take(arena, id),
        .name = arena_take(arena, columns_name(columns, sheet, row)),
        .group = kept_text(arena, columns, sheet, row, COLUMN_GROUP),
        .section = kept_text(arena, columns, sheet, row, COLUMN_SECTION),
        .submitted = kept_text(arena, columns, sheet, row, COLUMN_SUBMITTED),
        .status = kept_text(arena, columns, sheet, row, COLUMN_STATUS),
    };
    person.logins = logins_of(arena, columns, sheet, row, person.id);
    return person;
}

static bool append(struct roster *roster, struct person person, const struct sheet *sheet,
                   struct error *error)
{
    if (roster->count == ROSTER_ROW_LIMIT)
        return error_set(error, "%s is past the limit of %s people", sheet->path,
                         units_count(ROSTER_ROW_LIMIT).text);
    roster->people = memory_grow(roster->people, roster->count, sizeof *roster->people);
    roster->people[roster->count++] = person;
    return true;
}

static int by_id_and_name(const void *left, const void *right, void *people)
{
    const struct person *a = (const struct person *)people + *(const uint32_t *)left;
    const struct person *b = (const struct person *)people + *(const uint32_t *)right;
    int order = strcmp(a->id, b->id);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

/* A student who is in two sections may have two rows. */
static bool finish(struct roster *roster, const struct sheet *sheet, struct error *error)
{
    uint32_t *order = memory_new(roster->count, sizeof *order);
    for (uint32_t i = 0; i < roster->count; i++)
        order[i] = i;
    qsort_r(order, roster->count, sizeof *order, by_id_and_name, roster->people);
    bool ok = true;
    for (size_t i = 1; ok && i < roster->count; i++) {
        struct person *person = &roster->people[order[i]], *before = &roster->people[order[i - 1]];
        person->is_repeat = *person->id && strcmp(person->id, before->id) == 0 &&
                            strcmp(person->name, before->name) == 0;
        if (person->is_repeat && !words_same_key(person->group, before->group))
            ok = error_set(error, "%s has %s in two groups, \"%s\" and \"%s\"", sheet->path,
                           person->id, before->group, person->group);
    }
    free(order);
    char *both = text_format("%s%s", roster->digest.hex, sheet->digest.hex);
    roster->digest = digest_of(both, strlen(both));
    free(both);
    roster_index(roster);
    return ok;
}

bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook,
                          struct error *error)
{
    const struct sheet *sheet = &gradebook->sheet;
    roster->platform = gradebook->platform;
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++) {
        char *id = gradebook_id(gradebook, row);
        if (!*id) {
            free(id);
            continue;
        }
        struct person person = person_of(&roster->arena, &gradebook->columns, sheet, row, id);
        person.in_gradebook = true;
        person.has_submitted =
            strncasecmp(person.status, "Submitted", strlen("Submitted")) == 0 ||
            text_starts_with(sheet_cell(sheet, row, gradebook->grade_column), "Needs Grading");
        if (!append(roster, person, sheet, error))
            return false;
    }
    return finish(roster, sheet, error);
}

/* Those in the gradebook who share a key with the row and whose names do not speak against it, or
 * failing that, those who have its name. *others is everyone who shares a key. */
static struct positions find_same(const struct roster *roster, const struct person *row,
                                  bool name_is_real, struct positions *others)
{
    struct positions named = {0}, same = {0};
    char *keys = person_keys(row), *rest = keys;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        if (*line == KEY_LOGIN)
            roster_find(roster, KEY_LOGIN, line + 1, others);
        /* GitHub Classroom's identifier may be a name. */
        if (*line != KEY_GROUP)
            roster_find(roster, KEY_NAME, line + 1, &named);
    }
    free(keys);
    for (size_t i = 0; i < others->count; i++) {
        const struct person *person = &roster->people[others->items[i]];
        if (!name_is_real || person_may_be_named(person, row->name) ||
            person_may_be_named(row, person->name))
            positions_add(&same, others->items[i]);
    }
    for (size_t i = 0, by_key = same.count; by_key == 0 && i < named.count; i++)
        if (roster->people[named.items[i]].in_gradebook)
            positions_add(&same, named.items[i]);
    free(named.items);
    return same;
}

static bool enrich(struct roster *roster, struct person *person, const struct person *row)
{
    if (*person->group && *row->group && !words_same_key(person->group, row->group))
        return false;
    person->logins = arena_format(&roster->arena, "%s%s%s\n", person->logins, row->logins, row->id);
    person->group = *row->group ? row->group : person->group;
    person->section = *row->section ? row->section : person->section;
    return true;
}

static bool add_row(struct roster *roster, const struct columns *columns, const struct sheet *sheet,
                    size_t row, struct error *error)
{
    struct person person =
        person_of(&roster->arena, columns, sheet, row, columns_id(columns, sheet, row));
    person.submitted = person.status = "";
    /* In GitHub Classroom's roster, the name is whatever the student put in their profile. */
    bool name_is_real = sheet_column(sheet, "githubid") == SHEET_NO_COLUMN;
    struct positions others = {0}, same = find_same(roster, &person, name_is_real, &others);
    bool ok = true;
    if (same.count > 1)
        ok = sheet_error(sheet, row, error,
                         "this could be %s (%s) or %s (%s); add a column with an id or an email "
                         "address that the gradebook has too",
                         roster->people[same.items[0]].name, roster->people[same.items[0]].id,
                         roster->people[same.items[1]].name, roster->people[same.items[1]].id);
    else if (same.count == 1)
        ok = enrich(roster, &roster->people[same.items[0]], &person) ||
             sheet_error(sheet, row, error, "%s is in the group \"%s\" already",
                         roster->people[same.items[0]].name, roster->people[same.items[0]].group);
    else if (others.count > 0)
        ok = sheet_error(sheet, row, error, "\"%s\" has the id or the login of \"%s\"", person.name,
                         roster->people[others.items[0]].name);
    else if (*person.id || *person.name)
        ok = append(roster, person, sheet, error);
    free(others.items);
    free(same.items);
    return ok;
}

/* A title above the table may well be "Student" or "Section", but then a wider header follows. */
static bool is_header(const struct sheet *sheet, const void *context)
{
    (void)context;
    struct columns columns = columns_find(sheet);
    return columns_name_anyone(&columns) &&
           (sheet->column_count > 1 || sheet_row_length(sheet, sheet->header + 1) <= 1);
}

bool roster_add_file(struct roster *roster, const char *path, struct error *error)
{
    struct sheet_kind kind = {.is_header = is_header,
                              .complaint = "no row has a title that says who a student is, such as "
                                           "name, id, login, email or github_username"};
    struct sheet sheet;
    bool ok = sheet_load(path, kind, &sheet, error);
    struct columns columns = columns_find(&sheet);
    ok = ok && sheet_check_shape(&sheet, columns.at, COLUMN_COUNT, error);
    size_t rows = 0;
    for (size_t row = sheet.header + 1; ok && row < sheet.row_count; row++) {
        if (!sheet_is_data(&sheet, row) || gradebook_is_points_row(&sheet, row))
            continue;
        ok = add_row(roster, &columns, &sheet, row, error);
        rows++;
    }
    ok = ok && (rows > 0 || error_set(error, "%s lists nobody", path)) &&
         finish(roster, &sheet, error);
    sheet_free(&sheet);
    return ok;
}

void roster_free(struct roster *roster)
{
    free(roster->people);
    free(roster->index);
    arena_free(&roster->arena);
    *roster = (struct roster){0};
}
