/* The parts of `run` and `asm`: the student's own file, handed to the compiler with no sandbox. */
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

/* run_ending.c: how `run` ends, with what to expect, whether the run showed it, and why not. */

/* Call it as soon as the run is over, since it measures how busy the machine is. records_path is
 * the file of grader/live/expectations.h. A run that expected nothing gets no ending. */
bool run_ending_print(const struct unconfined *job, const char *records_path, struct error *error);

/* assembly.c: a compiler's assembly code, cut down for someone who has never read any. */

/* Adds the instructions and the labels that matter to out, with a note beside each call and each
 * jump to an earlier line. It knows what GCC and Clang write for x86-64 and for 64-bit ARM. */
void assembly_add_readable(struct text *out, const char *assembly);

#endif
