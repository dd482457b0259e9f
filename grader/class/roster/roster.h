/* Who is in the class, from a gradebook's export and from plain rosters. Start with {0}. */
#ifndef GRADER_CLASS_ROSTER_ROSTER_H
#define GRADER_CLASS_ROSTER_ROSTER_H

#include "grader/base/arena.h"
#include "grader/class/roster/gradebook.h"

enum {
    ROSTER_CLASS_LIMIT = 20000, /* a longer roster is only searched, not listed */
    ROSTER_ROW_LIMIT = 1000000,
};

/* Strings are tidy, harmless and never NULL. */
struct person {
    const char *id; /* the platform's if they are in the gradebook */
    const char *name;
    const char *logins; /* whatever else they go by, one to a line: numbers, logins, addresses */
    const char *group, *section;
    const char *submitted, *status; /* as Moodle's worksheet has them */
    bool has_submitted;             /* by the gradebook's own word */
    bool in_gradebook;
    bool is_repeat; /* of an earlier row, and so to be passed over */
};

struct roster {
    struct person *people;
    size_t count;
    enum platform platform; /* whose ids the gradebook holds */
    uint64_t *index;        /* see roster_index.c */
    size_t index_count;
    struct digest digest;
    struct arena arena;
};

/* Positions in a roster or a cohort, each once. Start with {0}, and free the items. */
struct positions {
    size_t *items;
    size_t count;
};

void positions_add(struct positions *positions, size_t position);

/* The gradebook comes first. A plain roster then adds logins, groups and sections to the people
 * who are there already, and adds the others. */
bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook,
                          struct error *error);
bool roster_add_file(struct roster *roster, const char *path, struct error *error);
void roster_free(struct roster *roster);

/* What a key stands for. Each is made by words_key. */
enum key_kind {
    KEY_LOGIN = 'l', /* an id, a number, a login or an address */
    KEY_NAME = 'n',  /* the whole name, beginning at any of its words */
    KEY_GROUP = 'g',
};

/* Adds everyone who has the key. */
void roster_find(const struct roster *roster, enum key_kind kind, const char *key,
                 struct positions *found);

/* All of a person's keys, one to a line, each after its kind. The caller frees them. */
char *person_keys(const struct person *person);
bool person_has_key(const struct person *person, enum key_kind kind, const char *key);

/* Whether a name, perhaps run together as Canvas writes it, holds nothing but this person's own
 * words. True if either has no name. */
bool person_may_be_named(const struct person *person, const char *name);

/* For roster.c, after people were added or changed. */
void roster_index(struct roster *roster);

#endif
