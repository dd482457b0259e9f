/* Reads whose work a file is from the name that Canvas, Moodle or Blackboard gave it. */
#ifndef GRADER_CLASS_ROSTER_PLATFORM_H
#define GRADER_CLASS_ROSTER_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

enum platform {
    PLATFORM_FOLDER, /* none: a folder or an archive named after the student */
    PLATFORM_CANVAS,
    PLATFORM_MOODLE,
    PLATFORM_BLACKBOARD,
    PLATFORM_COUNT,
};

/* All strings are raw bytes, and never NULL. */
struct origin {
    enum platform platform;
    char *name; /* for Blackboard, still with the assignment's name in front */
    char *id;
    char *original;    /* the student's own name for the file; "" for a folder or a receipt */
    char *upload_name; /* what the platform expects their feedback to be called, or "" */
    uint64_t attempt;  /* higher is later */
    int64_t submitted_s;
    bool late;
};

/* name is one part of a path. False, with nothing to free, if no platform names things so. */
bool platform_identify(const char *name, bool is_folder, struct origin *origin);
void origin_free(struct origin *origin);

const char *platform_name(enum platform platform);

#endif
