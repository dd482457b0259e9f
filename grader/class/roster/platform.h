/* Reads whose work a file claims to be from the name that Canvas, Moodle or Blackboard gave it. */
#ifndef GRADER_CLASS_ROSTER_PLATFORM_H
#define GRADER_CLASS_ROSTER_PLATFORM_H

#include "grader/class/sheet/words.h"

enum platform {
    PLATFORM_FOLDER, /* none: a folder or an archive that a person named */
    PLATFORM_CANVAS,
    PLATFORM_MOODLE,
    PLATFORM_BLACKBOARD,
    PLATFORM_COUNT,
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

/* The origin of something that no platform named. */
struct origin *platform_plain_origin(const char *name, const char *original);

/* What Moodle expects feedback for a participant or a group to be called. */
const char *platform_moodle_upload_name(const char *name, const char *id);

const char *platform_name(enum platform platform);

#endif
