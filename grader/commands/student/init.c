/* benchlings init: a folder of exercises and chapters that uses this program for its grading. */
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/layout.h"
#include "grader/commands/student/workspace.h"

/* A new folder will do, or an empty one, or a workspace, which gets back what it lacks. */
static bool check_folder(const char *folder, struct error *error)
{
    if (!*folder)
        return error_set(error, "init needs the name of a folder");
    return workspace_is_at(folder) || file_check_unused(folder, error);
}

static int init(const struct student_context *context, struct error *error)
{
    const char *folder = context->arguments->operands[0];
    struct layout layout = {0};
    bool ok = check_folder(folder, error) && layout_offer(&layout, folder, error) &&
              bundle_fill_folder(&layout.bundle, folder, error);
    if (ok && layout.bundle.written < layout.bundle.count)
        printf("Added %s and left the other %zu as they were.\n",
               units_of(layout.bundle.written, "missing file").text,
               layout.bundle.count - layout.bundle.written);
    if (ok)
        display_line("The exercises and the book are in %s.\n"
                     "Next: go there, read book/introduction.md, then make watch",
                     folder);
    text_free(&layout.hashes);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(init_command) = {
    .name = "init",
    .operands = "FOLDER",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Lay out the exercises and the book in a folder of your own.",
    .audience = FOR_STUDENTS,
    .options = {PACK_OPTION, PACK_COURSE_OPTION},
    STUDENT_WORK(init),
};
