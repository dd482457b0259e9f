/* Reads whose work a file claims to be from the name that Canvas, Moodle or Blackboard gave it. The
 * reading depends on that name alone, never on who else is in the class. */
#ifndef GRADER_CLASS_ROSTER_PLATFORM_H
#define GRADER_CLASS_ROSTER_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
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
    char *name, *id;
    char *assignment;  /* Blackboard's name for it, or "" */
    char *original;    /* the student's own name for the file; "" for a folder or a receipt */
    char *upload_name; /* what the platform expects their feedback to be called, or "" */
    uint64_t attempt;  /* higher is later */
    int64_t submitted_s;
    bool late;
};

/* name is one part of a path. False, with nothing to free, if no platform names things so. */
bool platform_identify(const char *name, bool is_folder, struct origin *origin);

/* Any two numbers side by side may be Canvas's user and file. This gives the reading with that
 * index, from the left, for a roster to confirm. False once there are no more. */
bool platform_canvas_reading(const char *name, size_t index, struct origin *origin);

/* The origin of something that no platform named. */
struct origin platform_plain_origin(const char *name, size_t length, const char *original);
void origin_free(struct origin *origin);

/* A folded word that names a task or a file and never a person: "lab", "hw2", "final". */
bool platform_is_task_word(const char *word);

/* "cs" or "comp2310". Unlike a task's word, it may also be somebody's initials or login. */
bool platform_is_course_code(const char *word);

/* As "Team A" and "lab_group_2" have. */
bool platform_has_group_word(const char *name);

const char *platform_name(enum platform platform);

#endif
