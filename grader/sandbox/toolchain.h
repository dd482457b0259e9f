/* Where the compiler is, and which files it needs in order to work. */
#ifndef GRADER_SANDBOX_TOOLCHAIN_H
#define GRADER_SANDBOX_TOOLCHAIN_H

#include "grader/base/base.h"

struct toolchain {
    char *compiler;       /* an absolute path */
    char *path_setting;   /* "PATH=...", for the compiler's environment */
    struct text readable; /* files and folders, without links; each is followed by a NUL */
    /* From the answer to TOOLCHAIN_QUESTION: */
    bool is_gcc; /* or else clang */
    int major;
    char version[64];
    struct text link_command; /* with spaces between its words; empty if it could not be read */
};

/* The options of every link. The file `inputs` has the rest, so the linker's command is always the
 * same. The compiler is asked for it once, and need not be started again to link. */
#define TOOLCHAIN_LINK "-Wl,@inputs -lm"
#define TOOLCHAIN_QUESTION "-### -static -fno-use-linker-plugin " TOOLCHAIN_LINK

/* Nothing under private_folders is readable, even if the kit is installed beside the compiler.
 * Call toolchain_free whether or not this succeeds. */
bool toolchain_find(struct toolchain *toolchain, const char *compiler,
                    const char *const *private_folders, struct error *error);

bool toolchain_read_answer(struct toolchain *toolchain, const char *answer, struct error *error);

/* path is absolute and has no links. */
bool toolchain_may_read(const struct toolchain *toolchain, const char *path);
void toolchain_free(struct toolchain *toolchain);

#endif
