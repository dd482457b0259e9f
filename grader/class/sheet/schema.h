/* JSON to and from structures, by a table of their fields. The course file and all that a results
 * folder stores go this way. Reading is strict, since a slip in either changes marks. */
#ifndef GRADER_CLASS_SHEET_SCHEMA_H
#define GRADER_CLASS_SHEET_SCHEMA_H

#include "grader/base/json.h"
#include "grader/class/sheet/sheet.h"

enum field_kind {
    FIELD_STRING, /* const char *; a number or a list of these is taken as its text */
    FIELD_NUMBER, /* double; NAN if it is absent or null */
    FIELD_COUNT,  /* int */
    FIELD_FLAG,   /* bool */
    FIELD_SEED,   /* uint64_t, as a string since cJSON keeps only 15 digits */
    FIELD_TIME,   /* int64_t; see timestamp_parse */
    FIELD_NAME,   /* an enum, as one of names */
    FIELD_OBJECT, /* a structure with these fields */
    FIELD_LIST,   /* a struct list of such structures, or without fields, of strings */
    FIELD_OTHER,  /* allowed, and left to the caller */
};

/* A table of these ends in one with no name. */
struct field {
    const char *name;
    enum field_kind kind;
    size_t offset;
    bool is_required;
    double most;         /* if not 0, a number lies from 0 to this */
    const char *pattern; /* that a string must fit, or NULL */
    const char *const *names;
    const struct field *fields;
    size_t size; /* of a list's structures */
};

/* The start of a row: {FIELD("due", TIME, ruling, time_s), .is_required = true}. */
#define FIELD(name, kind, type, member) name, FIELD_##kind, .offset = offsetof(struct type, member)
#define FIELD_ITEMS(table, type) .fields = (table), .size = sizeof(struct type)

/* Makes each string "" and each number NAN. Returns the structure. */
void *schema_clear(const struct field *fields, void *structure);

/* what names the object in an error. */
bool schema_read(const cJSON *json, const char *what, const struct field *fields, void *structure,
                 struct error *error);

/* The caller deletes it. */
cJSON *schema_write(const struct field *fields, const void *structure);

#endif
