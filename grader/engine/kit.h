/* Where the kit's own files are. They are found from the running program, so a kit can be moved,
 * and an installed kit is the same tree: build/, grader/course/, solutions/ and book/. */
#ifndef GRADER_ENGINE_KIT_H
#define GRADER_ENGINE_KIT_H

#include "grader/base/arena.h"
#include "grader/sandbox/sandbox.h"

#define KIT_VERSION "1.2.0"

const char *kit_root(void);
const char *kit_build_folder(void);

/* An installed kit has no exercises/ of its own, and its build folder is always build/. */
bool kit_is_installed(void);

/* The compiler for students' code: chosen if that is not NULL, else $CC, else the kit's own. */
const char *kit_compiler(const char *chosen);

/* A sandbox with kit_compiler, which keeps the kit's own files from what it compiles. */
struct sandbox *kit_open_sandbox(const struct sandbox_options *options, struct error *error);

#endif
