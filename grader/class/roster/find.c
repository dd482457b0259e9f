/* Filing people under what they are called, and finding them again. */
#include "grader/class/roster/roster.h"

enum {
    ROTATION_LIMIT = 6,
    TELLING_NAME_BYTES = 3,
};

static const char *key_of(enum key_kind kind, const char *text)
{
    const char *comma = strchr(text, ',');
    if (kind == KEY_NAME && comma)
        return words_exact(keepf("%s %.*s", comma + 1, (int)(comma - text), text));
    if (kind == KEY_BARE_NUMBER)
        return words_fit("\\d+", text) ? text + strspn(text, "0") : "";
    return kind >= KEY_NAME_LETTERS ? words_letters(text) : words_exact(text);
}

/* "Lee, Ann Marie" is leeannmarie, annmarielee and marieleeann. */
static struct list rotations_of(const char *name)
{
    struct list rotations = {0};
    const char *words = words_folded(name), *at = words;
    for (int i = 0; i < ROTATION_LIMIT && at && *at; i++, at = strchr(at + 1, ' '))
        list_add(&rotations, words_letters(keepf("%s %.*s", at, (int)(at - words), words)));
    return rotations;
}

void roster_file(struct roster *roster, enum key_kind kind, const char *text,
                 const struct person *person)
{
    if (!*text || (kind == KEY_BARE_NUMBER && *text != '0'))
        return;
    bool is_name = kind == KEY_NAME_LETTERS;
    FOR_EACH(const char, key, is_name ? rotations_of(text) : list_of(key_of(kind, text)))
        index_add(&roster->keys[kind], key, person);
}

struct list roster_find(const struct roster *roster, enum key_kind kind, const char *text)
{
    struct list found = {0}, filed = index_find(roster->keys[kind], key_of(kind, text));
    for (size_t i = 0; i < filed.count && i < ROSTER_CLASS_LIMIT; i++)
        list_add_once(&found, filed.items[i]);
    return found;
}

/* For a cell of a spreadsheet, where 00123 and 123 may have been one number. */
static struct list find_login(const struct roster *roster, const char *cell)
{
    struct list found = roster_find(roster, KEY_LOGIN, cell);
    if (found.count > 0)
        return found;
    found = roster_find(roster, KEY_BARE_NUMBER, cell);
    list_add_all(&found, roster_find(roster, KEY_LOGIN, key_of(KEY_BARE_NUMBER, cell)));
    return found;
}

struct list roster_find_record(const struct roster *roster, const struct person *record)
{
    struct list found = roster_find(roster, KEY_REPOSITORY, record->cells[COLUMN_REPOSITORY]);
    for (enum person_column column = 0; column <= COLUMN_IDENTIFIER; column++)
        if (column != COLUMN_REPOSITORY)
            list_add_all(&found, find_login(roster, record->cells[column]));
    return found;
}

struct list roster_find_groups(const struct roster *roster, const char *name, bool exactly)
{
    struct list found = {0};
    const char *wanted = words_exact(name);
    FOR_EACH(struct group, group, index_find(roster->groups_by_letters, words_letters(name)))
        if (!exactly || words_exact(group->name) == wanted || words_exact(group->label) == wanted)
            list_add_once(&found, group);
    return found;
}

bool person_is_named(const struct person *person, const char *name)
{
    /* Some platforms leave out each letter that is not ASCII. */
    struct text ascii = {0};
    for (const char *at = person->name; *at; at++)
        if ((unsigned char)*at < 0x80)
            text_add_bytes(&ascii, at, 1);
    struct list spellings = rotations_of(person->name);
    list_add_all(&spellings, rotations_of(keep_text(&ascii)));
    return list_has(spellings, words_letters(name));
}

bool person_may_be_named(const struct person *person, const char *name)
{
    const char *letters = words_letters(name);
    FOR_EACH(const char, word, list_split(words_folded(person->name), " "))
        if (strlen(word) >= MIN(TELLING_NAME_BYTES, strlen(letters)) &&
            (text_starts_with(letters, word) || text_ends_with(letters, word)))
            return true;
    return !*person->name || !*name || person_is_named(person, name);
}

const char *person_label(const char *name, const char *id)
{
    return *id && *name && strcmp(id, name) != 0 ? keepf("%s (%s)", name, id) : *name ? name : id;
}

/* Those whom one cell names in any way. */
static struct list find_anyhow(const struct roster *roster, const char *cell)
{
    struct list found = find_login(roster, cell);
    for (enum key_kind kind = KEY_REPOSITORY; kind <= KEY_ALSO; kind++)
        list_add_all(&found, roster_find(roster, kind, cell));
    return found;
}

/* Someone on the roster comes before a guest, and then one whose own id it is. */
static int closeness(const struct person *person, const char *id)
{
    return (person->is_guest ? 0 : 2) + (strcmp(person->id, id) == 0 ? 1 : 0);
}

struct list roster_look_up(const struct roster *roster, const char *name, const char *id,
                           const char **doubt)
{
    bool is_group_row = strcmp(id, "group") == 0;
    struct list named = find_anyhow(roster, name), found = {0};
    struct list groups = roster_find_groups(roster, name, true);
    *doubt = NULL;
    if (is_group_row || (!*id && named.count == 0 && groups.count > 0)) {
        const struct group *group = list_first(groups);
        if (groups.count > 1)
            *doubt = keepf("\"%s\" could be two groups; write it as in \"%s\"", name, group->label);
        list_add_all(&found, groups.count == 1 ? group->members : found);
        return found;
    }
    if (named.count == 0)
        named = roster_find(roster, KEY_NAME_LETTERS, name);
    int best = -1;
    FOR_EACH(struct person, person, *id ? find_anyhow(roster, id) : named) {
        int own = closeness(person, *id ? id : name);
        if (own < best || (!list_has(named, person) && !person_may_be_named(person, name)))
            continue;
        found = own > best ? (struct list){0} : found;
        best = own;
        list_add(&found, person);
    }
    if (found.count > 1)
        *doubt = keepf("\"%s\" could be two students; give the id, or their page's name",
                       person_label(name, id));
    return *doubt ? (struct list){0} : found;
}
