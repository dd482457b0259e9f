/* benchlings package: the kit as an archive for a course platform, for students or for release. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/package/bundle.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"
#include "grader/engine/selection.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each edition holds all that the one before it does. */
enum edition {
    EDITION_GRADER,
    EDITION_HANDOUT,
    EDITION_SOURCE,
};

static const struct {
    const char *path;
    enum edition first;
} parts[] = {
    {"Makefile", EDITION_GRADER},
    {"grader", EDITION_GRADER},
    {"harness", EDITION_GRADER},
    {"README.md", EDITION_HANDOUT},
    {"book", EDITION_HANDOUT},
    {".clangd", EDITION_HANDOUT},
    {".clang-format", EDITION_HANDOUT},
    {".devcontainer", EDITION_HANDOUT},
    {".gitattributes", EDITION_HANDOUT},
    {".gitignore", EDITION_HANDOUT},
    {"solutions", EDITION_SOURCE},
    {"tests", EDITION_SOURCE},
    {".ci", EDITION_SOURCE},
    {".clang-tidy", EDITION_SOURCE},
};

struct order {
    struct catalog catalog;
    struct selection selection;
    uint64_t seed;
    const char *out;
};

static void add_edition(struct bundle *bundle, const struct order *order, enum edition edition,
                        const char *folder)
{
    bundle->folder = folder;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].first <= edition)
            bundle_add_from_kit(bundle, parts[i].path, parts[i].path);
    if (edition >= EDITION_HANDOUT)
        bundle_add_starters(bundle, &order->catalog);
    bundle->folder = NULL;
}

/* What both platforms get: the grader's source, a script to build it, and what to grade. */
static void add_grader(struct bundle *bundle, const struct order *order)
{
    add_edition(bundle, order, EDITION_GRADER, "kit/");
    bundle_add_from_kit(bundle, "prepare.sh", "grader/commands/package/prepare.sh");
    struct text *settings = &bundle_add(bundle, "settings.sh")->contents;
    text_add(settings, "# Format 1, written by benchlings " KIT_VERSION ".\nexercises=");
    for (size_t i = 0; i < order->selection.count; i++)
        text_add(settings, "%s%d", i ? "," : "", order->selection.exercises[i]->number);
    text_add(settings, "\nseed=%" PRIu64 "\n", order->seed);
}

static void pack_gradescope(struct bundle *bundle, const struct order *order)
{
    bundle_add_from_kit(bundle, "setup.sh", "grader/commands/package/gradescope/setup.sh");
    bundle_add_from_kit(bundle, "run_autograder",
                        "grader/commands/package/gradescope/run_autograder");
    add_grader(bundle, order);
    if (!text_ends_with(order->out, ".zip"))
        error_set(bundle->error, "Gradescope takes a zip, so --out must end in .zip");
    else if (bundle_save_archive(bundle, order->out))
        printf("Wrote %s. Upload it as the autograder of an assignment worth %zu points.\n",
               order->out, 100 * order->selection.count);
}

static void pack_autolab(struct bundle *bundle, const struct order *order)
{
    struct bundle rules = {.error = bundle->error};
    bundle_add_from_kit(&rules, "autograde-Makefile",
                        "grader/commands/package/autolab/autograde-Makefile");
    bundle_add_from_kit(bundle, "run.sh", "grader/commands/package/autolab/run.sh");
    add_grader(bundle, order);
    char *tar = text_format("%s/autograde.tar", order->out);
    char *makefile = text_format("%s/autograde-Makefile", order->out);
    if (bundle_save_archive(bundle, tar) && rules.count == 1 &&
        file_write(makefile, rules.files->contents.data, rules.files->contents.length,
                   bundle->error)) {
        printf("Wrote %s and %s.\nUpload both, and add these problems, worth 100 points each:", tar,
               makefile);
        for (size_t i = 0; i < order->selection.count; i++)
            printf(" ex%02d", order->selection.exercises[i]->number);
        putchar('\n');
    }
    free(makefile);
    free(tar);
    bundle_free(&rules);
}

static void pack_handout(struct bundle *bundle, const struct order *order)
{
    add_edition(bundle, order, EDITION_HANDOUT, "benchlings/");
    if (bundle_save_archive(bundle, order->out))
        printf("Wrote %s: the kit without its solutions and tests.\n", order->out);
}

static void pack_source(struct bundle *bundle, const struct order *order)
{
    add_edition(bundle, order, EDITION_SOURCE, "benchlings-" KIT_VERSION "/");
    if (bundle_save_archive(bundle, order->out))
        printf("Wrote %s.\n", order->out);
}

static const struct kind {
    const char *name, *default_out;
    bool grades;
    void (*pack)(struct bundle *bundle, const struct order *order);
} kinds[] = {
    {"gradescope", "benchlings-gradescope.zip", true, pack_gradescope},
    {"autolab", "benchlings-autolab", true, pack_autolab},
    {"handout", "benchlings-handout.tar.gz", false, pack_handout},
    {"source", "benchlings-" KIT_VERSION ".tar.gz", false, pack_source},
};

static bool read_order(const struct arguments *arguments, const struct kind *kind,
                       struct order *order, struct error *error)
{
    const char *list = arguments_value(arguments, "ex"), *out = arguments_value(arguments, "out");
    order->out = out ? out : kind->default_out;
    if (!*order->out)
        return error_set(error, "--out needs a path");
    if (!kind->grades)
        return (!list && !arguments_value(arguments, "seed")) ||
               error_set(error, "the %s holds the whole course, so it takes no --ex or --seed",
                         kind->name);
    return arguments_whole(arguments, "seed", &order->seed, error) &&
           selection_parse(list ? list : "24", &order->catalog, &order->selection, error);
}

static int run(const struct arguments *arguments, struct error *error)
{
    const struct kind *kind = kinds;
    while (kind < kinds + COUNT_OF(kinds) && strcmp(kind->name, arguments->operands[0]) != 0)
        kind++;
    if (kind == kinds + COUNT_OF(kinds)) {
        error_set(error, "there is no package \"%s\"; choose from %s", arguments->operands[0],
                  arguments->command->operands);
        return EXIT_TROUBLE;
    }
    struct order order = {.seed = GRADE_DEFAULT_SEED};
    struct bundle bundle = {.error = error};
    if (catalog_load(&order.catalog, error) && read_order(arguments, kind, &order, error))
        kind->pack(&bundle, &order);
    bundle_free(&bundle);
    catalog_free(&order.catalog);
    return EXIT_DONE;
}

COMMAND(package_command) = {
    .name = "package",
    .operands = "gradescope|autolab|handout|source",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Pack an autograder, the students' kit without solutions, or the source.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            {"ex", "LIST", "what an autograder grades, such as 1-10,24; the default is 24"},
            {"seed", "S", "the seed that an autograder uses; the default is 1"},
            {"out", "PATH", "the archive to write, or for Autolab the folder"},
        },
    .run = run,
};
