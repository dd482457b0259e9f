/* Who is in the class, what was handed in, and whose each hand-in is. */
#ifndef GRADER_CLASS_ROSTER_ROSTER_H
#define GRADER_CLASS_ROSTER_ROSTER_H

#include "grader/class/handin/handin.h"

/* Reads whose work a file claims to be from the name that Canvas, Moodle or Blackboard gave it. */

enum platform {
    PLATFORM_FOLDER, /* none: a folder or an archive that a person named */
    PLATFORM_CANVAS,
    PLATFORM_MOODLE,
    PLATFORM_BLACKBOARD,
};

/* One reading of a name. Strings are harmless and never NULL. */
struct origin {
    enum platform platform;
    const char *name, *id;
    const char *sent_as;  /* all that says who sent it; Blackboard's begins with the assignment */
    const char *original; /* the student's own name for the file; "" for a folder or a receipt */
    const char *upload_name; /* what the platform expects feedback on it to be called, or "" */
    uint64_t attempt;        /* higher is later */
    int64_t submitted_s;
    bool late;
};

/* The origins that one part of a path may have, the likeliest first. There are none if no platform
 * names things so. Canvas's may have several, as any two numbers may be its user and its file. */
struct list platform_readings(const char *name, bool is_folder);

struct origin *platform_origin(enum platform platform, const char *name, const char *id,
                               const char *original);

/* What Moodle expects feedback for a participant or a group to be called. */
const char *platform_moodle_upload_name(const char *name, const char *id);

extern const char *const platform_names[]; /* up to a NULL */

/* An instructor's own export from Canvas, Moodle or Blackboard: where the ids are, where the mark
 * goes, and what it says of each hand-in. results/ writes the filled copy. */

/* Those of Moodle's worksheet that have a part in a mark. */
enum worksheet_column {
    WORKSHEET_NAME,
    WORKSHEET_STATUS,
    WORKSHEET_GROUP,
    WORKSHEET_DUE,
    WORKSHEET_CHANGEABLE,
    WORKSHEET_SUBMITTED,
    WORKSHEET_COMMENT,
    WORKSHEET_GRADE, /* the one that every platform has */
    WORKSHEET_COLUMN_COUNT,
};

struct gradebook {
    const struct sheet *sheet;
    enum platform platform;
    size_t id_column, grade_column;
    size_t worksheet[WORKSHEET_COLUMN_COUNT]; /* SHEET_NO_COLUMN for those that it lacks */
    bool is_translated;                       /* a worksheet that is not in English */
    const char *title;                        /* the assignment's */
    const char *number;                       /* the platform's for the column, or "" */
    double points;                            /* for full marks */
    bool decimal_comma;
};

/* column, points and encoding are the instructor's choices, or NULL. Where the file leaves one in
 * doubt, the error says which to give. */
const struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                       const char *encoding, struct error *error);

const char *gradebook_text(const struct gradebook *gradebook, size_t row,
                           enum worksheet_column column);

/* Canvas's, which a roster that was made from an export has too. */
bool gradebook_is_points_row(const struct sheet *sheet, size_t row);

/* Who is in the class, from a gradebook's export and from plain rosters. Start with {0}. */

#define ROSTER_RETITLE "If that is another kind of id, title its column \"student number\""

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
    const char *label;         /* the name, and what tells it from others of that name */
    const char *section;       /* or "" if it may span several */
    const struct sheet *sheet; /* its roster */
    struct list members;
};

/* Strings are tidy and never NULL. */
struct person {
    const char *cells[COLUMN_COUNT];
    const char *id;   /* the platform's if they are in the gradebook, or else the first they have */
    const char *name; /* whole */
    const struct sheet *sheet; /* the first that has them, and their row in it */
    size_t row;
    bool in_gradebook;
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
    struct error *error;       /* for all that goes wrong with it */
    const char *encoding;      /* of files with no byte order mark, or NULL */
    bool groups_span_sections; /* the course file's word */
    const struct gradebook *gradebook;
    struct person **by_row; /* of the gradebook; NULL for a row that is nobody's */
    struct list people;
    GHashTable *keys[KEY_KIND_COUNT];
    GHashTable *groups_by_letters; /* of their names and labels */
    struct list notes;             /* on what could not be used */
    struct text identities;        /* see roster_remember */
    const char *digest;            /* of its files, or NULL */
};

/* The gradebook comes first. A plain roster then adds logins, groups and sections to the people
 * who are there already, and adds the others. */
bool roster_add_gradebook(struct roster *roster, const struct gradebook *gradebook);
bool roster_add_file(struct roster *roster, const char *path);

struct person *roster_add_guest(struct roster *roster, const char *name, const char *id);
struct group *roster_add_group(struct roster *roster, const char *name, const char *section,
                               const struct sheet *sheet);

/* Adds a row to identities, which is a roster that says what this person calls their work. */
void roster_remember(struct roster *roster, const struct person *person, const char *hands_in_as);

void roster_file(struct roster *roster, enum key_kind kind, const char *text,
                 const struct person *person);
struct list roster_find(const struct roster *roster, enum key_kind kind, const char *text);

/* The groups with just this name, or with one that is the same when run together. */
struct list roster_find_groups(const struct roster *roster, const char *name, bool exactly);

/* Whom a person means by these two cells, of which either may be "": nobody, one person, or each
 * member of a group. If it could be two, that is nobody, and *doubt says so. */
struct list roster_look_up(const struct roster *roster, const char *name, const char *id,
                           const char **doubt);

/* Loads a CSV that has people in it, and one of the titles also if that is not "". Returns a record
 * for each row, or none after an error. An id that a spreadsheet has damaged is left out and noted;
 * it is an error if the row has nothing else to go by. */
struct list roster_read_records(struct roster *roster, const char *path, const char *also);

/* Those who have one of the record's ids. */
struct list roster_find_record(const struct roster *roster, const struct person *record);

/* Whether a name, perhaps run together as Canvas writes it, is this person's whole name. */
bool person_is_named(const struct person *person, const char *name);

/* Whether it at least begins or ends with one of their names, or either of the two is empty. */
bool person_may_be_named(const struct person *person, const char *name);

/* "name (id)", or one of them if the other adds nothing. */
const char *person_label(const char *name, const char *id);

/* The first few labels, with "or" between them. */
const char *people_listed(struct list people);

/* What was handed in, under the names that it came with. Whose each hand-in really is gets decided
 * later, against the roster. The inputs are only ever read. */

struct submission {
    struct origin origin; /* of its latest file, but late if any file is */
    const char *input;    /* the label of the one that it came in */
    bool is_loose;        /* one file that lies in nobody's folder; its name is its path */
    bool has_twin;        /* another input has a folder of this name */
    struct handin handin;
    struct list decisions;        /* that say whose it is */
    const struct student *graded; /* only in merge, which has a shard's results and no files */
};

/* Reads several folders or archives as one class, into a list of submissions. The roster, which may
 * be empty, only settles how a name with several readings is read. */
bool download_read(struct list inputs, const struct roster *roster, struct list *submissions);

/* False for an empty folder, and for a loose file such as a read-me. */
bool submission_may_be_work(const struct submission *submission);

/* Of several readings of one name, the one that the roster bears out best, or else the first. */
const struct origin *download_best_reading(const struct roster *roster, struct list readings);

/* Whose a hand-in is. It joins a person by the platform's own id, or because its name, less a
 * prefix that all the hand-ins share, is exactly one of that person's ids, logins, addresses or
 * their whole name. Anything less is a doubt. Looser readings only say who should wait for the
 * answer, and what to suggest. */

struct match {
    struct submission *submission;
    struct person *sender; /* who has its id or its name, even if there is a doubt; or NULL */
    struct group *group;   /* the group that it is named for, or NULL */
    const char *doubt;     /* NULL if it is the group's, or else the sender's */
    struct list candidates;
    bool is_disputed;        /* set later, if two answers give it to different people */
    const char *hands_in_as; /* what an answer may be kept under for the term, or "" */
};

/* A match for each submission, in their order. */
struct list match_all(const struct roster *roster, struct list submissions);

#endif
