/* How a command is told which packs to use. */
#ifndef GRADER_COMMANDS_CLI_PACK_OPTIONS_H
#define GRADER_COMMANDS_CLI_PACK_OPTIONS_H

#include "grader/commands/cli/command.h"

// clang-format off
#define PACK_OPTION {"pack", "DIR", "add the exercises of this pack; may be repeated"}
#define PACK_COURSE_OPTION {"course", "FILE", "add the packs that this course file names"}
// clang-format on

/* For a command that has PACK_OPTION, adds each --pack and the "packs" of any --course. If there
 * are none, it adds $BENCHLINGS_PACK, which make sets from PACK=. */
bool pack_options_apply(const struct arguments *arguments, struct error *error);

#endif
