/* The place where one submission's jobs run: a private folder, a user, and a keeper. The keeper
 * is a process that does nothing unless the grader dies. Linux then signals it, and it kills the
 * job and removes the folder. That covers SIGKILL as well as Ctrl-C, and leaves the grader's signal
 * handling alone. */
#ifndef GRADER_SANDBOX_CELL_H
#define GRADER_SANDBOX_CELL_H

#include "grader/base/base.h"

#include <limits.h>
#include <stdatomic.h>
#include <sys/types.h>

struct cell_record {
    atomic_int job_group; /* the process group to kill, or 0 */
    char folder[PATH_MAX];
};

struct cell {
    struct cell_record *record; /* shared with the keeper */
    const char *folder;
    int folder_fd;
    uid_t user; /* also the group; 0 if jobs run as the grader's own user */
    pid_t keeper;
};

/* Call cell_close whether or not this succeeds. */
bool cell_open(struct cell *cell, bool separate_user, struct error *error);
void cell_close(struct cell *cell);

/* Files in the folder. A job may have replaced them, so links are never followed. */
bool cell_write(const struct cell *cell, const char *name, const struct text *contents,
                struct error *error);
bool cell_read(const struct cell *cell, const char *name, struct text *contents,
               struct error *error);

/* A user id that nobody else is likely to have, or 0 if this process cannot switch to one. */
uid_t cell_spare_user(void);

#endif
