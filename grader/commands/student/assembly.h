/* A compiler's assembly code, cut down for someone who has never read any. */
#ifndef GRADER_COMMANDS_STUDENT_ASSEMBLY_H
#define GRADER_COMMANDS_STUDENT_ASSEMBLY_H

#include "grader/base/base.h"

/* Adds the instructions and the labels that matter to out, with a note beside each call and each
 * jump to an earlier line. It knows what GCC and Clang write for x86-64 and for 64-bit ARM. */
void assembly_add_readable(struct text *out, const char *assembly);

#endif
