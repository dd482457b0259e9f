/* Who is in the class, from a gradebook's export and from plain rosters. Start with {0}. */
#ifndef GRADER_CLASS_ROSTER_ROSTER_H
#define GRADER_CLASS_ROSTER_ROSTER_H

#include "grader/class/roster/gradebook.h"

enum {
    ROSTER_CLASS_LIMIT = 20000, /* a longer roster is only searched, not listed */
    ROSTER_ROW_LIMIT = 1000000,
};

/* The columns that say who someone is. Two records that differ in one of the ids are two people. */
enum person_column {
    COLUMN_ID,
    COLUMN_NUMBER,
    COLUMN_SIS_ID,
    COLUMN_LOGIN,
    COLUMN_REPOSITORY,
    COLUMN_LAST_ID = COLUMN_REPOSITORY,
    COLUMN_EMAIL,
    COLUMN_IDENTIFIER, /* Moodle's participant, or whatever a repository host calls them */
    COLUMN_HANDS_IN_AS,
    COLUMN_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_GROUP,
    COLUMN_SECTION,
    COLUMN_COUNT,
};

/* People who may hand in together. One name in two rosters or two sections is two groups. */
struct group {
    const char *name;
    const char *label;  /* the name, and what tells it from others of that name */
    const char *roster; /* the path of its file */
    struct list members;
};

/* Strings are tidy and never NULL. */
struct person {
    const char *cells[COLUMN_COUNT];
    const char *id;   /* the platform's if they are in the gradebook, or else the first they have */
    const char *name; /* whole */
    size_t row;       /* in the gradebook, or 0 */
    struct group *group, *moodle_group;
    const char *namesake; /* where a record has their name but is not theirs, or "" */
    bool has_record;      /* a roster has a record with one of their ids */
    bool is_guest;        /* on no roster: they stand for a hand-in */
    struct student *student;
};

/* How people are filed. All are exact but for letter case and Unicode form, except the last two. */
enum key_kind {
    KEY_LOGIN,        /* an id, a number, a login or an address */
    KEY_REPOSITORY,   /* the login at the host of their repository */
    KEY_NAME,         /* "Lee, Ann" is filed as "Ann Lee" */
    KEY_HANDS_IN_AS,  /* what an earlier answer said that they call their work */
    KEY_ALSO,         /* their folder in the results, and what their hand-ins are called */
    KEY_BARE_NUMBER,  /* a number without the zeros in front, which a spreadsheet drops */
    KEY_NAME_LETTERS, /* the name run together, beginning at any of its words */
    KEY_LETTERS,      /* any other key run together; these only ever suggest */
    KEY_KIND_COUNT,
};

struct roster {
    const char *encoding;      /* of files with no byte order mark, or NULL */
    bool groups_span_sections; /* the course file's word */
    const struct gradebook *gradebook;
    struct person **by_row; /* of the gradebook; NULL for a row that is nobody's */
    struct list people;
    struct index keys[KEY_KIND_COUNT];
    struct index groups_by_letters; /* of their names and labels */
    struct list notes;              /* on what could not be used */
    struct text identities;         /* see roster_remember */
    struct digest digest;
};

/* The gradebook comes first. A plain roster then adds logins, groups and sections to the people
 * who are there already, and adds the others. */
bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook,
                          struct error *error);
bool roster_add_file(struct roster *roster, const char *path, struct error *error);

struct person *roster_add_guest(struct roster *roster, const char *name, const char *id);
struct group *roster_add_group(struct roster *roster, const char *name, const char *path);

/* Adds a row to identities, which is a roster that says what this person calls their work. */
void roster_remember(struct roster *roster, const struct person *person, const char *hands_in_as);

void roster_file(struct roster *roster, enum key_kind kind, const char *text,
                 const struct person *person);
struct list roster_find(const struct roster *roster, enum key_kind kind, const char *text);

/* The groups with just this name, or with one that is the same when run together. */
struct list roster_find_groups(const struct roster *roster, const char *name, bool exactly);

/* Whom a person means by these two cells, of which either may be "": nobody, one person, or each
 * member of a group. False if it could be two. */
bool roster_look_up(const struct roster *roster, const char *name, const char *id,
                    struct list *people, struct error *error);

/* For any CSV that has people in it. */
struct columns {
    const struct sheet *sheet;
    size_t at[COLUMN_COUNT];
};

struct columns columns_find(const struct sheet *sheet);
bool columns_name_anyone(const struct columns *columns);

/* The record in a row. An id that a spreadsheet has damaged is left out and noted; it is an error
 * if the row has nothing else to go by. */
struct person *roster_read_record(struct roster *roster, const struct columns *columns, size_t row,
                                  struct error *error);

/* Those who have one of the record's ids. */
struct list roster_find_record(const struct roster *roster, const struct person *record);

/* Whether a name, perhaps run together as Canvas writes it, is this person's whole name. */
bool person_is_named(const struct person *person, const char *name);

/* Whether it at least begins or ends with one of their names, or either of the two is empty. */
bool person_may_be_named(const struct person *person, const char *name);

/* "name (id)", or one of them if the other adds nothing. */
const char *person_label(const char *name, const char *id);

#endif
