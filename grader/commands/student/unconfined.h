/* What `run` and `asm` share: the student's own file, handed to the compiler with no sandbox. */
#ifndef GRADER_COMMANDS_STUDENT_UNCONFINED_H
#define GRADER_COMMANDS_STUDENT_UNCONFINED_H

#include "grader/commands/student/student.h"

struct unconfined {
    const struct student_context *context;
    const struct exercise *exercise;
    struct text source;
    char *folder; /* temporary, and holds a copy of the source */
    char *output; /* the path in it to which the compiler writes */
};

/* Takes the exercise and --file from the command line, does the work and returns its exit status.
 * The folder is gone by then. */
int unconfined_do(const struct student_context *context,
                  int (*work)(const struct unconfined *, struct error *), struct error *error);

/* Compiles as the grader does, with more options up to a NULL, and returns an exit status.
 * EXIT_SHORT means that the file did not compile, and that the student has been told. */
int unconfined_compile(const struct unconfined *job, const char *const *options,
                       struct error *error);

/* Runs a program to its end. Ctrl-C reaches it alone, so that this process can tidy up after it. */
bool unconfined_spawn(const char *const *arguments, int *status, struct error *error);

#endif
