#include "grader/engine/kit.h"

#include "grader/engine/pack.h"

#include <libgen.h>
#include <limits.h>
#include <unistd.h>

/* The build defines both; these serve tools that read this file alone. */
#ifndef KIT_COMPILER
#define KIT_COMPILER "cc"
#define KIT_ROOT_FROM_BUILD "../"
#endif

const char *kit_build_folder(void)
{
    static char program[PATH_MAX];
    static const char *folder;
    if (!folder)
        folder = realpath("/proc/self/exe", program) ? dirname(program) : "build";
    return folder;
}

bool kit_is_installed(void)
{
    SCOPED_STRING mark = text_format("%s/installed", kit_build_folder());
    return access(mark, F_OK) == 0;
}

const char *kit_root(void)
{
    static char root[PATH_MAX];
    if (root[0])
        return root;
    const char *way = kit_is_installed() ? ".." : KIT_ROOT_FROM_BUILD;
    return realpath(LASTING("%s/%s", kit_build_folder(), way), root) ? root : ".";
}

const char *kit_compiler(const char *chosen)
{
    const char *environment = getenv("CC");
    if (chosen)
        return chosen;
    return environment && *environment ? environment : KIT_COMPILER;
}

struct sandbox *kit_open_sandbox(const struct sandbox_options *options, struct error *error)
{
    struct sandbox_options chosen = *options;
    chosen.compiler = kit_compiler(options->compiler);
    return sandbox_open(&chosen, pack_private_folders(), error);
}
