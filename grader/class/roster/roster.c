/* Reads people from rows, and puts together what several files say of one person. Two records are
 * one person if they share an id and differ in none. A name alone joins them only where they have
 * no kind of id in common. */
#include "grader/class/roster/roster.h"

static const char *const titles[COLUMN_COUNT] = {
    [COLUMN_ID] = "id|canvasuserid|canvasid",
    [COLUMN_NUMBER] = "number|studentid|studentnumber|studentno|idnumber|sid|matriculationnumber",
    [COLUMN_SIS_ID] = "sisuserid|userid",
    [COLUMN_LOGIN] = "login|username|sisloginid|loginid|netid|user",
    [COLUMN_REPOSITORY] =
        "repositorylogin|githubusername|github|githublogin|githubuser|githubhandle",
    [COLUMN_EMAIL] = "email|emailaddress|emailadresse|mail",
    [COLUMN_IDENTIFIER] = "identifier",
    [COLUMN_HANDS_IN_AS] = "handsinas",
    [COLUMN_NAME] = "student|fullname|name|studentname",
    [COLUMN_FIRST_NAME] = "firstname|first|givenname|forename",
    [COLUMN_LAST_NAME] = "lastname|last|surname|familyname",
    [COLUMN_GROUP] = "group|team|groupname|teamname",
    [COLUMN_SECTION] = "section|sections|sectionname",
};

static struct person *new_person(void)
{
    struct person *person = KEEP(struct person, .id = "", .name = "", .namesake = "");
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        person->cells[i] = "";
    return person;
}

static void find_columns(struct roster *roster, const struct sheet *sheet, size_t *at)
{
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        at[i] = sheet_column(sheet, titles[i]);
    /* Beside a repository host's own number, the name is whatever a student's profile says. */
    if (sheet_has(sheet, "githubid"))
        at[COLUMN_NAME] = SHEET_NO_COLUMN;
    roster->digest =
        keep_digest(keep_join(roster->digest ? roster->digest : "", "", sheet->digest));
}

/* NULL after an error. An id that is damaged in the column needed is one. */
static struct person *read_record(struct roster *roster, const struct sheet *sheet,
                                  const size_t *at, size_t row, size_t needed)
{
    static const enum person_column ids[] = {COLUMN_ID,        COLUMN_IDENTIFIER, COLUMN_NUMBER,
                                             COLUMN_SIS_ID,    COLUMN_LOGIN,      COLUMN_EMAIL,
                                             COLUMN_REPOSITORY};
    struct person *record = new_person();
    const char **cells = record->cells, *damage = "";
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const char *cell = sheet_text(sheet, row, at[i]);
        if (*sheet_id_damage(cell))
            damage = sheet_id_damage(cell);
        else if (strpbrk(cell, ".,") && words_fit("\\d+[.,]0+", cell)) /* a spreadsheet's 17.0 */
            cells[i] = keep_part(cell, strcspn(cell, ".,"));
        else if (*cell && (i < COLUMN_GROUP || !words_fit("-|n/a|none", cell)))
            cells[i] = words_shown(cell);
    }
    /* Beside a first name, a column called "name" may hold the whole or the last. */
    const char *whole = cells[COLUMN_NAME], *first = cells[COLUMN_FIRST_NAME];
    const char *last = *cells[COLUMN_LAST_NAME] ? cells[COLUMN_LAST_NAME] : whole;
    record->name = *whole && strstr(whole, first) ? whole : keep_join(last, ", ", first);
    record->sheet = sheet;
    record->row = row;
    for (size_t i = 0; i < COUNT_OF(ids) && !*record->id; i++)
        record->id = cells[ids[i]];
    if (*damage && roster->notes.count == 0)
        list_add(&roster->notes,
                 keepf("%s, row %zu: %s", words_shown(sheet->path), row + 1, damage));
    bool is_lost =
        (!*record->id && !*record->name) || *sheet_id_damage(sheet_text(sheet, row, needed));
    return !*damage || !is_lost || sheet_error(sheet, row, damage) ? record : NULL;
}

struct list roster_read_records(struct roster *roster, const char *path, const char *also)
{
    const char *anyone = "";
    for (size_t i = 0; i <= COLUMN_LAST_NAME; i++)
        anyone = keep_join(anyone, "|", titles[i]);
    const char *complaint =
        keepf("no row has a title that says who a student is, such as name, id, login or email%s",
              *also ? ", and one such as submitted" : "");
    const struct sheet *sheet =
        sheet_load(path, roster->encoding, keep_join(anyone, "&", also), complaint, roster->error);
    struct list records = {0}, none = {0};
    size_t at[COLUMN_COUNT + 1];
    if (!sheet)
        return none;
    find_columns(roster, sheet, at);
    at[COLUMN_COUNT] = sheet_column(sheet, also);
    for (size_t row = sheet->header; sheet_next_row(sheet, &row);) {
        const struct person *record = read_record(roster, sheet, at, row, SHEET_NO_COLUMN);
        if (!record)
            return none;
        if ((*record->id || *record->name) && !gradebook_is_points_row(sheet, row))
            list_add(&records, record);
    }
    bool ok = records.count > 0 || error_set(roster->error, "%s lists nobody", path);
    return ok && sheet_check_shape(sheet, at, COUNT_OF(at)) ? records : none;
}

/* Files the person under all that the record says, and fills in what they lacked. */
static void absorb(struct roster *roster, struct person *person, const struct person *record)
{
    for (enum person_column column = 0; column <= COLUMN_IDENTIFIER; column++) {
        const char *cell = record->cells[column];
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
    const char *const *ids = person->cells;
    if (list_has(roster_find(roster, KEY_HANDS_IN_AS, hands_in_as), person))
        return;
    roster_file(roster, KEY_HANDS_IN_AS, hands_in_as, person);
    if (roster->identities.length == 0)
        text_add(&roster->identities,
                 "hands_in_as,name,id,number,login,repository_login,email,identifier\n");
    /* Moodle numbers its participants anew for each assignment. */
    bool is_participant = person->in_gradebook && roster->gradebook->platform == PLATFORM_MOODLE;
    SHEET_ADD_ROW(&roster->identities, hands_in_as, person->name, ids[COLUMN_ID],
                  ids[COLUMN_NUMBER], ids[COLUMN_LOGIN], ids[COLUMN_REPOSITORY], ids[COLUMN_EMAIL],
                  is_participant ? "" : ids[COLUMN_IDENTIFIER]);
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

struct group *roster_add_group(struct roster *roster, const char *name, const char *section,
                               const struct sheet *sheet)
{
    struct group *group = KEEP(struct group, .name = name, .label = name, section, sheet);
    index_add(&roster->groups_by_letters, words_letters(name), group);
    return group;
}

/* Where one name is several groups, each is labelled with its first member. */
static struct group *join_group(struct roster *roster, struct person *person, const char *name,
                                const char *section, const struct sheet *sheet)
{
    struct list namesakes = roster_find_groups(roster, name, true);
    struct group *own = NULL;
    FOR_EACH(struct group, group, namesakes)
        own = group->sheet == sheet && strcasecmp(group->section, section) == 0 ? group : own;
    bool needs_labels = !own && namesakes.count > 0;
    own = own ? own : list_add(&namesakes, roster_add_group(roster, name, section, sheet));
    list_add(&own->members, person);
    FOR_EACH(struct group, group, needs_labels ? namesakes : (struct list){0}) {
        const struct person *first = list_first(group->members);
        group->label = keepf("%s with %s", name, *first->id ? first->id : first->name);
        index_add(&roster->groups_by_letters, words_letters(group->label), group);
    }
    return own;
}

static bool append(struct roster *roster, struct person *person)
{
    absorb(roster, list_add(&roster->people, person), person);
    return roster->people.count <= ROSTER_ROW_LIMIT ||
           sheet_error(person->sheet, person->row, "it is past the limit of 1,000,000 people");
}

static bool add_gradebook_row(struct roster *roster, struct person *person)
{
    const struct gradebook *gradebook = roster->gradebook;
    const char **cells = person->cells;
    person->id = cells[gradebook->platform == PLATFORM_BLACKBOARD ? COLUMN_LOGIN : COLUMN_ID];
    person->in_gradebook = true;
    if (gradebook->platform == PLATFORM_MOODLE) { /* "Participant 17" is 17 */
        person->id = cells[COLUMN_IDENTIFIER] = person->id + strcspn(person->id, "0123456789");
        cells[COLUMN_ID] = "";
    }
    if (!*person->id)
        return true;
    /* A student who is in two sections may have two rows. */
    FOR_EACH(struct person, earlier, roster_find(roster, KEY_LOGIN, person->id)) {
        if (strcmp(earlier->id, person->id) != 0 || strcmp(earlier->name, person->name) != 0)
            continue;
        const char **sections = &earlier->cells[COLUMN_SECTION];
        *sections = keep_join(*sections, ", ", cells[COLUMN_SECTION]);
        roster->by_row[person->row] = earlier;
        return true;
    }
    const char *group = gradebook_text(gradebook, person->row, WORKSHEET_GROUP);
    person->moodle_group = *group ? join_group(roster, person, group, "", person->sheet) : NULL;
    roster->by_row[person->row] = person;
    return append(roster, person);
}

bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook)
{
    const struct sheet *sheet = gradebook->sheet;
    size_t at[COLUMN_COUNT];
    find_columns(roster, sheet, at);
    if (gradebook->platform == PLATFORM_MOODLE)
        at[COLUMN_ID] = gradebook->id_column;
    if (gradebook->is_translated)
        at[COLUMN_NAME] = gradebook->worksheet[WORKSHEET_NAME];
    roster->gradebook = gradebook;
    roster->by_row = keep_new(sheet->row_count, sizeof(struct person *));
    for (size_t row = sheet->header; sheet_next_row(sheet, &row);) {
        struct person *person = read_record(roster, sheet, at, row, gradebook->id_column);
        if (!person || !add_gradebook_row(roster, person))
            return false;
    }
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
            return keepf("has %s where %s has %s", other, person_label(person->name, person->id),
                         own);
    }
    return "";
}

/* Those in the gradebook whom only a name ties to the record. A repository host's identifier may
 * be a name. */
static struct list find_by_name(struct roster *roster, const struct person *record)
{
    struct list same = {0};
    const char *name = *record->name ? record->name : record->cells[COLUMN_IDENTIFIER];
    const char *place = keepf("%s, row %zu", words_shown(record->sheet->path), record->row + 1);
    FOR_EACH(struct person, person, roster_find(roster, KEY_NAME, name)) {
        const char *differs = difference(roster, person, record, COLUMN_EMAIL);
        if (*differs && !person->has_record)
            person->namesake =
                keepf("%s has their name, but %s, so it is taken for someone else. " ROSTER_RETITLE,
                      place, differs);
        else if (!*differs && (person->in_gradebook || *record->cells[COLUMN_HANDS_IN_AS]))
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
        return keepf("this row shares one id with them, but %s. " ROSTER_RETITLE, differs);
    if (person_may_be_named(person, record->name) || person_may_be_named(record, person->name))
        return "";
    return keepf("\"%s\" has the id or the login of \"%s\"", record->name, person->name);
}

static bool set_group(struct roster *roster, struct person *person, const struct person *record)
{
    const char *name = record->cells[COLUMN_GROUP];
    const char *section = roster->groups_span_sections ? "" : person->cells[COLUMN_SECTION];
    /* A column that was copied from Moodle has a sentence for those who are in no group. */
    if (words_fit("|.* .* .*\\.|.*。", name))
        return true;
    if (!person->group && list_has(roster_find_groups(roster, name, true), person->moodle_group))
        person->group = person->moodle_group;
    else if (!person->group)
        person->group = join_group(roster, person, name, section, record->sheet);
    const char *other = person->group->name;
    return words_exact(other) == words_exact(name) ||
           sheet_error(record->sheet, record->row, keepf("they are in \"%s\" already", other));
}

static bool add_record(struct roster *roster, struct person *record)
{
    struct list sharing = roster_find_record(roster, record), same = {0};
    FOR_EACH(struct person, person, sharing)
        if (!*clash(roster, person, record))
            list_add(&same, person);
    if (sharing.count > 0 && same.count == 0)
        return sheet_error(record->sheet, record->row, clash(roster, list_first(sharing), record));
    same = sharing.count > 0 ? same : find_by_name(roster, record);
    const char *advice = "add a column with an id or an address that only one of them has";
    if (same.count > 1)
        return sheet_error(record->sheet, record->row,
                           keepf("it could be %s; %s", people_listed(same), advice));
    struct person *person = same.count > 0 ? list_first(same) : record;
    if (person != record)
        absorb(roster, person, record);
    if (sharing.count > 0 || person == record) {
        person->has_record = true;
        person->namesake = "";
    }
    return (person != record || append(roster, person)) && set_group(roster, person, record);
}

bool roster_add_file(struct roster *roster, const char *path)
{
    struct list records = roster_read_records(roster, path, "");
    FOR_EACH(struct person, record, records)
        if (!add_record(roster, record))
            return false;
    return records.count > 0;
}
