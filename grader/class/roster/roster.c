/* Reads people from rows, and puts together what several files say of one person. Two records are
 * one person if they share an id and differ in none. A name alone joins them only where they have
 * no kind of id in common. */
#include "grader/class/roster/roster.h"

static const char *const titles[COLUMN_COUNT] = {
    [COLUMN_ID] = "id|canvasuserid|canvasid",
    [COLUMN_NUMBER] = "number|studentid|studentnumber|studentno|idnumber|sid|matriculationnumber",
    [COLUMN_SIS_ID] = "sisuserid|userid",
    [COLUMN_LOGIN] = "login|username|sisloginid|loginid|netid|user",
    [COLUMN_REPOSITORY] = "repositorylogin|githubusername|github|githublogin|githubuser|"
                          "githubhandle|gitlabusername|gitlab",
    [COLUMN_EMAIL] = "email|emailaddress|emailadresse|mail",
    [COLUMN_IDENTIFIER] = "identifier",
    [COLUMN_HANDS_IN_AS] = "handsinas",
    [COLUMN_NAME] = "student|fullname|name|studentname",
    [COLUMN_FIRST_NAME] = "firstname|first|givenname|forename",
    [COLUMN_LAST_NAME] = "lastname|last|surname|familyname",
    [COLUMN_GROUP] = "group|team|groupname|teamname",
    [COLUMN_SECTION] = "section|sections|sectionname",
};

struct columns columns_find(const struct sheet *sheet)
{
    struct columns columns = {.sheet = sheet};
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        columns.at[i] = sheet_column(sheet, titles[i]);
    /* Beside a repository host's own number, the name is whatever a student put in their profile.
     */
    if (sheet_has(sheet, "githubid"))
        columns.at[COLUMN_NAME] = SHEET_NO_COLUMN;
    return columns;
}

bool columns_name_anyone(const struct columns *columns)
{
    for (size_t i = 0; i <= COLUMN_LAST_NAME; i++)
        if (columns->at[i] != SHEET_NO_COLUMN)
            return true;
    return false;
}

static struct person *new_person(void)
{
    struct person *person = keep_new(1, sizeof *person);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        person->cells[i] = "";
    person->id = person->name = person->namesake = "";
    return person;
}

/* A spreadsheet may have made 17.0 of 17. */
static const char *whole_number(const char *cell)
{
    bool has_zeros = strpbrk(cell, ".,") && words_fit("+([0-9])[.,]+(0)", cell);
    return has_zeros ? keep_part(cell, strcspn(cell, ".,")) : cell;
}

static const char *whole_name(const char *const *cells)
{
    const char *whole = cells[COLUMN_NAME], *first = cells[COLUMN_FIRST_NAME];
    if (*whole && strstr(whole, first))
        return whole;
    /* Beside a first name, a column called "name" holds the last. */
    return keep_join(*cells[COLUMN_LAST_NAME] ? cells[COLUMN_LAST_NAME] : whole, ", ", first);
}

struct person *roster_read_record(struct roster *roster, const struct columns *columns, size_t row,
                                  struct error *error)
{
    static const enum person_column ids[] = {COLUMN_ID,        COLUMN_IDENTIFIER, COLUMN_NUMBER,
                                             COLUMN_SIS_ID,    COLUMN_LOGIN,      COLUMN_EMAIL,
                                             COLUMN_REPOSITORY};
    struct person *record = new_person();
    const char *damage = "";
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const char *cell = whole_number(sheet_text(columns->sheet, row, columns->at[i]));
        if (*sheet_id_damage(cell))
            damage = sheet_id_damage(cell);
        else if (*cell && (i < COLUMN_GROUP || !words_fit("@(-|n/a|none)", cell)))
            record->cells[i] = words_shown(cell);
    }
    record->name = whole_name(record->cells);
    for (size_t i = 0; i < COUNT_OF(ids) && !*record->id; i++)
        record->id = record->cells[ids[i]];
    if (*damage && !*record->id && !*record->name) {
        sheet_error(columns->sheet, row, error, damage);
        return NULL;
    }
    if (*damage && roster->notes.count == 0)
        list_add(&roster->notes, keep_format("%s, row %zu: %s", words_shown(columns->sheet->path),
                                             row + 1, damage));
    return record;
}

/* Files the person under all that the record says, and fills in what they lacked. */
static void absorb(struct roster *roster, struct person *person, const struct person *record)
{
    for (enum person_column column = 0; column <= COLUMN_IDENTIFIER; column++) {
        const char *cell = record->cells[column];
        if (!*cell)
            continue;
        person->cells[column] = *person->cells[column] ? person->cells[column] : cell;
        roster_file(roster, column == COLUMN_REPOSITORY ? KEY_REPOSITORY : KEY_LOGIN, cell, person);
        roster_file(roster, KEY_BARE_NUMBER, cell, person);
        roster_file(roster, KEY_LETTERS, keep_part(cell, strcspn(cell, "@")), person);
    }
    roster_file(roster, KEY_NAME, record->name, person);
    roster_file(roster, KEY_NAME_LETTERS, record->name, person);
    if (*record->cells[COLUMN_SECTION])
        person->cells[COLUMN_SECTION] = record->cells[COLUMN_SECTION];
    if (*record->cells[COLUMN_HANDS_IN_AS])
        roster_remember(roster, person, record->cells[COLUMN_HANDS_IN_AS]);
}

void roster_remember(struct roster *roster, const struct person *person, const char *hands_in_as)
{
    struct text *csv = &roster->identities;
    bool has_participants = roster->gradebook && roster->gradebook->platform == PLATFORM_MOODLE;
    if (list_has(roster_find(roster, KEY_HANDS_IN_AS, hands_in_as), person))
        return;
    roster_file(roster, KEY_HANDS_IN_AS, hands_in_as, person);
    if (csv->length == 0)
        text_add(csv, "hands_in_as,name,id,number,sis_user_id,login,repository_login,email,"
                      "identifier\n");
    sheet_add_text(csv, hands_in_as, ",");
    sheet_add_text(csv, person->name, ",");
    for (enum person_column column = 0; column < COLUMN_IDENTIFIER; column++)
        sheet_add_text(csv, person->cells[column], ",");
    /* Moodle numbers its participants anew for each assignment. */
    sheet_add_text(csv, has_participants ? "" : person->cells[COLUMN_IDENTIFIER], "\n");
}

struct person *roster_add_guest(struct roster *roster, const char *name, const char *id)
{
    struct person *person = new_person();
    person->is_guest = true;
    person->name = name;
    person->id = person->cells[COLUMN_ID] = id;
    absorb(roster, person, person);
    return person;
}

struct group *roster_add_group(struct roster *roster, const char *name, const char *path)
{
    struct group *group = keep_new(1, sizeof *group);
    *group = (struct group){.name = name, .label = name, .roster = path};
    index_add(&roster->groups_by_letters, words_letters(name), group);
    return group;
}

/* Where one name is several groups, each is labelled with its first member. */
static struct group *join_group(struct roster *roster, struct person *person, const char *name,
                                const char *path, bool by_section)
{
    struct list namesakes = roster_find_groups(roster, name, true);
    FOR_EACH(struct group, group, namesakes) {
        const struct person *first = list_first(group->members);
        if (group->roster == path &&
            (!by_section ||
             strcasecmp(first->cells[COLUMN_SECTION], person->cells[COLUMN_SECTION]) == 0)) {
            list_add_once(&group->members, person);
            return group;
        }
    }
    struct group *own = roster_add_group(roster, name, path);
    list_add(&own->members, person);
    if (namesakes.count > 0)
        list_add(&namesakes, own);
    FOR_EACH(struct group, group, namesakes) {
        const struct person *first = list_first(group->members);
        group->label = keep_format("%s with %s", name, *first->id ? first->id : first->name);
        index_add(&roster->groups_by_letters, words_letters(group->label), group);
    }
    return own;
}

static bool append(struct roster *roster, struct person *person, const struct sheet *sheet,
                   struct error *error)
{
    list_add(&roster->people, person);
    absorb(roster, person, person);
    return roster->people.count <= ROSTER_ROW_LIMIT ||
           error_set(error, "%s is past the limit of %s people", sheet->path,
                     units_count(ROSTER_ROW_LIMIT).text);
}

static void note_file(struct roster *roster, const struct sheet *sheet)
{
    const char *both = keep_format("%s%s", roster->digest.hex, sheet->digest.hex);
    roster->digest = digest_of(both, strlen(both));
}

static bool add_gradebook_row(struct roster *roster, const struct columns *columns, size_t row,
                              struct error *error)
{
    const struct gradebook *gradebook = roster->gradebook;
    const char *id = words_shown(whole_number(gradebook_id(gradebook, row)));
    if (*sheet_id_damage(id))
        return sheet_error(columns->sheet, row, error, sheet_id_damage(id));
    struct person *person = *id ? roster_read_record(roster, columns, row, error) : NULL;
    if (!person)
        return !*id;
    person->id = id;
    person->row = row;
    roster->by_row[row] = person;
    if (gradebook->platform == PLATFORM_MOODLE) {
        person->cells[COLUMN_ID] = "";
        person->cells[COLUMN_IDENTIFIER] = id;
    }
    /* A student who is in two sections may have two rows. */
    FOR_EACH(struct person, earlier, roster_find(roster, KEY_LOGIN, id)) {
        if (strcmp(earlier->id, id) != 0 || strcmp(earlier->name, person->name) != 0)
            continue;
        roster->by_row[row] = earlier;
        earlier->cells[COLUMN_SECTION] =
            keep_join(earlier->cells[COLUMN_SECTION], ", ", person->cells[COLUMN_SECTION]);
        return true;
    }
    const char *group = gradebook_text(gradebook, row, WORKSHEET_GROUP);
    if (*group)
        person->moodle_group = join_group(roster, person, group, columns->sheet->path, false);
    return append(roster, person, columns->sheet, error);
}

bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook,
                          struct error *error)
{
    struct columns columns = columns_find(gradebook->sheet);
    if (gradebook->is_translated)
        columns.at[COLUMN_NAME] = gradebook->worksheet[WORKSHEET_NAME];
    roster->gradebook = gradebook;
    roster->by_row = keep_new(gradebook->sheet->row_count, sizeof(struct person *));
    note_file(roster, gradebook->sheet);
    for (size_t row = gradebook->sheet->header; sheet_next_row(gradebook->sheet, &row);)
        if (!add_gradebook_row(roster, &columns, row, error))
            return false;
    return true;
}

/* Words for the first id in which they differ, or "". A value that the person has under another
 * title is no difference: a roster's id may be the gradebook's SIS User ID. */
static const char *difference(const struct roster *roster, const struct person *person,
                              const struct person *record, enum person_column last)
{
    for (enum person_column column = 0; column <= last; column++) {
        struct person *one_id = new_person();
        const char *own = person->cells[column];
        const char *other = one_id->cells[column] = record->cells[column];
        if (*own && *other && !list_has(roster_find_record(roster, one_id), person))
            return keep_format("has %s where %s has %s", other,
                               person_label(person->name, person->id), own);
    }
    return "";
}

/* Those in the gradebook whom only a name ties to the record. A repository host's identifier may
 * be a name. */
static struct list find_by_name(struct roster *roster, const struct person *record,
                                const char *place)
{
    struct list same = {0};
    const char *name = *record->name ? record->name : record->cells[COLUMN_IDENTIFIER];
    FOR_EACH(struct person, person, roster_find(roster, KEY_NAME, name)) {
        const char *differs = difference(roster, person, record, COLUMN_EMAIL);
        if (*differs && !person->has_record)
            person->namesake = keep_format("%s has their name, but %s", place, differs);
        else if (!*differs && (person->row || *record->cells[COLUMN_HANDS_IN_AS]))
            list_add(&same, person);
    }
    return same;
}

/* Why a record that shares an id with someone cannot be theirs, or "". */
static const char *clash(const struct roster *roster, const struct person *person,
                         const struct person *record)
{
    const char *differs = difference(roster, person, record, COLUMN_LAST_ID);
    if (*differs)
        return keep_format("this row shares one id with them, but %s. If that is another kind of "
                           "id, give its column another title, such as \"student number\"",
                           differs);
    if (person_may_be_named(person, record->name) || person_may_be_named(record, person->name))
        return "";
    return keep_format("\"%s\" has the id or the login of \"%s\"", record->name, person->name);
}

static bool add_row(struct roster *roster, const struct columns *columns, size_t row,
                    struct error *error)
{
    const struct sheet *sheet = columns->sheet;
    struct person *record = roster_read_record(roster, columns, row, error);
    if (!record || (!*record->id && !*record->name))
        return record != NULL;
    struct list sharing = roster_find_record(roster, record), same = {0};
    FOR_EACH(struct person, person, sharing)
        if (!*clash(roster, person, record))
            list_add(&same, person);
    if (sharing.count > 0 && same.count == 0)
        return sheet_error(sheet, row, error, clash(roster, list_first(sharing), record));
    if (sharing.count == 0)
        same = find_by_name(roster, record,
                            keep_format("%s, row %zu", words_shown(sheet->path), row + 1));
    struct person *person = same.count > 0 ? list_first(same) : record;
    if (same.count > 1) {
        const struct person *other = same.items[1];
        return sheet_error(
            sheet, row, error,
            keep_format("this could be %s or %s; add a column with an id or an email "
                        "address that only one of them has",
                        person_label(person->name, person->id),
                        person_label(other->name, other->id)));
    }
    if (person != record)
        absorb(roster, person, record);
    else if (!append(roster, person, sheet, error))
        return false;
    if (sharing.count > 0 || person == record) {
        person->has_record = true;
        person->namesake = "";
    }
    /* A column that was copied from Moodle has a sentence for those who are in no group. */
    const char *group = record->cells[COLUMN_GROUP];
    if (!*group || words_fit("@(* * *.|*。)", group))
        return true;
    if (person->group && strcmp(words_exact(person->group->name), words_exact(group)) != 0)
        return sheet_error(sheet, row, error,
                           keep_format("%s is in the group \"%s\" already",
                                       person_label(person->name, person->id),
                                       person->group->name));
    if (list_has(roster_find_groups(roster, group, true), person->moodle_group))
        person->group = person->moodle_group;
    else if (!person->group)
        person->group =
            join_group(roster, person, group, sheet->path, !roster->groups_span_sections);
    return true;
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
    struct sheet_kind kind = {.encoding = roster->encoding,
                              .is_header = is_header,
                              .complaint = "no row has a title that says who a student is, such as "
                                           "name, id, login, email or repository_login"};
    const struct sheet *sheet = sheet_load(path, kind, error);
    if (!sheet)
        return false;
    struct columns columns = columns_find(sheet);
    bool ok = sheet_check_shape(sheet, columns.at, COLUMN_COUNT, error), lists_anyone = false;
    note_file(roster, sheet);
    for (size_t row = sheet->header; ok && sheet_next_row(sheet, &row); lists_anyone = true)
        ok = gradebook_is_points_row(sheet, row) || add_row(roster, &columns, row, error);
    return ok && (lists_anyone || error_set(error, "%s lists nobody", path));
}
