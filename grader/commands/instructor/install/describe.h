/* The command table, written out for other programs. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_INSTALL_DESCRIBE_H
#define GRADER_COMMANDS_INSTRUCTOR_INSTALL_DESCRIBE_H

#include "grader/engine/catalog.h"

#include <stdio.h>

void describe_for_man(FILE *out);
void describe_for_bash(const struct catalog *catalog, FILE *out);

#endif
