/* Who is in a class's download, and what each of them handed in. The input is only ever read. */
#ifndef GRADER_CLASS_ROSTER_ROSTER_H
#define GRADER_CLASS_ROSTER_ROSTER_H

#include "grader/class/handin/handin.h"
#include "grader/class/roster/platform.h"

enum {
    ROSTER_STUDENT_LIMIT = 20000,
    ROSTER_STRAY_LIMIT = 20000,
};

struct enrolled {
    struct origin origin; /* of their latest file, but late if any file is */
    char *slug;           /* safe as a file name, and unique in any letter case */
    struct handin handin;
};

struct roster {
    struct enrolled *students; /* by slug */
    size_t count;
    char **strays; /* sorted sentences about entries that belong to nobody */
    size_t stray_count;
    char *wrapper;
    struct spool spool;
};

/* Free the roster whether or not this succeeds. */
bool roster_read(const char *input, struct roster *roster, struct error *error);
void roster_free(struct roster *roster);

/* The last step of roster_read: settles names and slugs, and sorts. */
void roster_name_students(struct roster *roster);

#endif
