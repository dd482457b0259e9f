/* benchlings new: a pack with one working exercise in it, which is a copy of example/. */
#include "grader/base/file.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/bundle.h"
#include "grader/engine/kit.h"

static int run(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments->operands[0];
    const char *example = LASTING("%s/grader/commands/instructor/packs/example", kit_root());
    struct bundle bundle = {0};
    bool ok =
        (*folder || error_set(error, "new needs the name of a folder")) &&
        file_check_unused(folder, error) && bundle_add_matching(&bundle, "", example, "*", error) &&
        (bundle.count > 0 || error_set(error, "this is a students' kit, which has no example")) &&
        bundle_fill_folder(&bundle, folder, error);
    if (ok)
        printf("Wrote a pack with one exercise, 33_one_call. The page that explains it is\n"
               "%s/book/manual_adding_an_exercise.md\nNext: benchlings verify %s\n",
               kit_root(), folder);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(new_command) = {
    .name = "new",
    .operands = "PACK",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Start a pack: a folder for exercises of your own, with one working example.",
    .audience = FOR_INSTRUCTORS,
    .run = run,
};
