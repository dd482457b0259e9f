/* How this process began. A main may take options of its own off argv, change folder or read its
 * input before it calls bl_main, and each fresh process must find what the first one did. */
#ifndef HARNESS_RUNNING_ORIGIN_H
#define HARNESS_RUNNING_ORIGIN_H

#include <stdbool.h>

struct bl_origin {
    char **argv, **environment;
    char *folder; /* NULL if it has no name */
};

const struct bl_origin *bl_origin(void);

/* If standard input is a file, goes back to where it stood at first. False if it is anything else,
 * which could not give every process the same bytes. */
bool bl_rewind_input(void);

#endif
