/* benchlings init: a folder of exercises and chapters that uses this program for its grading. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/instructor/package/bundle.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int is_content(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* A new folder will do, or an empty one, or a workspace, which gets back what it lacks. */
static bool check_folder(const char *folder, struct error *error)
{
    if (!*folder)
        return error_set(error, "init needs the name of a folder");
    if (workspace_is_at(folder))
        return true;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_content, NULL);
    if (count < 0)
        return errno == ENOENT || error_system(error, "cannot use %s", folder);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count == 0 ||
           error_set(error, "%s has other files in it; choose a new or empty folder", folder);
}

static bool add_makefile(struct bundle *bundle, struct error *error)
{
    struct bundle pieces = {0};
    bool ok = bundle_add_from_kit(&pieces, "", "grader/commands/instructor/install/workspace.mk",
                                  error) &&
              bundle_add_from_kit(&pieces, "", "grader/commands/student/targets.mk", error);
    struct text *makefile = &bundle_add(bundle, "Makefile")->contents;
    for (size_t i = 0; i < pieces.count; i++)
        text_add(makefile, "%s%s", i ? "\n" : "", text_string(&pieces.files[i].contents));
    bundle_free(&pieces);
    return ok;
}

static bool add_workspace(struct bundle *bundle, const struct catalog *catalog, struct error *error)
{
    static const char *const copied[] = {"book", ".clangd", ".clang-format", ".gitignore"};
    bool ok = bundle_add_starters(bundle, catalog, error) && add_makefile(bundle, error);
    for (size_t i = 0; ok && i < COUNT_OF(copied); i++)
        ok = bundle_add_from_kit(bundle, copied[i], copied[i], error);
    return ok;
}

/* The Makefile finds us through this file, so we need not be on PATH. */
static bool leave_address(const char *folder, struct error *error)
{
    char *path = text_format("%s/" WORKSPACE_STATE "/program", folder);
    char *program = text_format("%s/benchlings\n", kit_build_folder());
    bool ok = file_write(path, program, strlen(program), error);
    free(program);
    free(path);
    return ok;
}

static int run(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments->operands[0];
    struct catalog catalog;
    if (!check_folder(folder, error) || !catalog_load(&catalog, error))
        return EXIT_TROUBLE;
    struct bundle bundle = {0};
    size_t written = 0;
    bool ok = add_workspace(&bundle, &catalog, error) && leave_address(folder, error) &&
              bundle_fill_folder(&bundle, folder, &written, error);
    if (ok) {
        if (written < bundle.count)
            printf("Added %s and left the other %zu as they were.\n",
                   units_of(written, "missing file").text, bundle.count - written);
        display_line("The exercises and the book are in %s.\n"
                     "Next: go there, read book/introduction.md, then make watch",
                     folder);
    }
    bundle_free(&bundle);
    catalog_free(&catalog);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(init_command) = {
    .name = "init",
    .operands = "FOLDER",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Lay out the exercises and the book in a folder of your own.",
    .audience = FOR_STUDENTS,
    .run = run,
};
