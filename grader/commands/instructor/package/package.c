/* benchlings package: the kit as an archive for a course platform, for students or for release. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/commands/instructor/package/assignment.h"
#include "grader/commands/instructor/package/bundle.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SCRIPTS "grader/commands/instructor/package/"

enum {
    COURSE_LIMIT_BYTES = 4 << 20,
};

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
    struct assignment assignment;
    const char *out;
    struct bundle bundle;
};

static bool add_edition(struct order *order, enum edition edition, const char *folder,
                        struct error *error)
{
    struct bundle *bundle = &order->bundle;
    bundle->folder = folder;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].first <= edition &&
            !bundle_add_from_kit(bundle, parts[i].path, parts[i].path, error))
            return false;
    /* An instructor's own exercise may be linked in from a folder that holds its answer too. */
    if (edition < EDITION_SOURCE) {
        bundle_remove(bundle, "grader/course/*/ex[0-9][0-9].c");
        bundle_remove(bundle, "grader/course/*/solution*");
    }
    return edition < EDITION_HANDOUT ||
           bundle_add_starters(bundle, &order->assignment.catalog, error);
}

/* Only the rules for counting go into a bundle, and nothing about any student. */
static bool add_course(struct order *order, struct error *error)
{
    static const char *const counting[] = {"format", "weights", "best", "checks", "beyond_starter"};
    const struct assignment *assignment = &order->assignment;
    for (size_t i = 0; i < assignment->selection.count; i++) {
        struct report starter;
        bool ok = assignment_grade_starter(assignment, assignment->selection.exercises[i], &starter,
                                           error);
        report_free(&starter);
        if (!ok)
            return false;
    }
    cJSON *course = json_load(assignment->syllabus.path, COURSE_LIMIT_BYTES, error);
    if (!course)
        return false;
    cJSON *kept = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(counting); i++)
        cJSON_AddItemToObject(kept, counting[i], cJSON_DetachItemFromObject(course, counting[i]));
    json_add_to_text(&bundle_add(&order->bundle, "course.json")->contents, kept);
    cJSON_Delete(kept);
    cJSON_Delete(course);
    return true;
}

/* What both platforms get: the grader's source, a script to build it, and what to grade. */
static bool add_grader(struct order *order, struct error *error)
{
    const struct assignment *assignment = &order->assignment;
    if (!add_edition(order, EDITION_GRADER, "kit/", error))
        return false;
    order->bundle.folder = NULL;
    struct text *settings = &bundle_add(&order->bundle, "settings.sh")->contents;
    text_add(settings, "# Format 1, written by benchlings " KIT_VERSION ".\nexercises=");
    for (size_t i = 0; i < assignment->selection.count; i++)
        text_add(settings, "%s%d", i ? "," : "", assignment->selection.exercises[i]->number);
    text_add(settings, "\nseed=%" PRIu64 "\nleaderboard=%s\n", assignment->seed,
             assignment->leaderboard ? "yes" : "");
    return bundle_add_from_kit(&order->bundle, "prepare.sh", SCRIPTS "prepare.sh", error) &&
           (!assignment->syllabus.path || add_course(order, error));
}

static bool pack_gradescope(struct order *order, struct error *error)
{
    if (!text_ends_with(order->out, ".zip"))
        return error_set(error, "Gradescope takes a zip, so --out must end in .zip");
    if (!bundle_add_from_kit(&order->bundle, "setup.sh", SCRIPTS "gradescope/setup.sh", error) ||
        !bundle_add_from_kit(&order->bundle, "run_autograder", SCRIPTS "gradescope/run_autograder",
                             error) ||
        !add_grader(order, error) || !bundle_save_archive(&order->bundle, order->out, error))
        return false;
    printf("Wrote %s. Upload it as the autograder of an assignment worth %g points.\n", order->out,
           assignment_total(&order->assignment));
    return true;
}

static bool pack_autolab(struct order *order, struct error *error)
{
    struct bundle rules = {0};
    char *tar = text_format("%s/autograde.tar", order->out);
    char *makefile = text_format("%s/autograde-Makefile", order->out);
    bool ok = bundle_add_from_kit(&rules, "", SCRIPTS "autolab/autograde-Makefile", error) &&
              bundle_add_from_kit(&order->bundle, "run.sh", SCRIPTS "autolab/run.sh", error) &&
              add_grader(order, error) && bundle_save_archive(&order->bundle, tar, error) &&
              file_write(makefile, rules.files->contents.data, rules.files->contents.length, error);
    if (ok)
        printf("Wrote %s and %s.\nUpload both, and add these problems:\n", tar, makefile);
    for (size_t i = 0; ok && i < order->assignment.selection.count; i++) {
        const struct exercise *exercise = order->assignment.selection.exercises[i];
        printf("  ex%02d, worth %g points\n", exercise->number,
               assignment_worth(&order->assignment, exercise));
    }
    free(makefile);
    free(tar);
    bundle_free(&rules);
    return ok;
}

/* An empty selection stands for all. */
static bool is_selected(const struct selection *selection, const struct exercise *exercise)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->exercises[i] == exercise)
            return true;
    return selection->count == 0;
}

static bool pack_handout(struct order *order, struct error *error)
{
    const struct catalog *catalog = &order->assignment.catalog;
    if (!add_edition(order, EDITION_HANDOUT, "benchlings/", error))
        return false;
    for (size_t i = 0; i < catalog->count; i++) {
        static const char *const places[] = {"exercises", "grader/course"};
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            char *pattern = text_format("%s/%02d_*", places[k], catalog->exercises[i].number);
            if (!is_selected(&order->assignment.selection, &catalog->exercises[i]))
                bundle_remove(&order->bundle, pattern);
            free(pattern);
        }
    }
    if (!bundle_save_archive(&order->bundle, order->out, error))
        return false;
    printf("Wrote %s: the kit without its solutions and tests.\n", order->out);
    return true;
}

static bool pack_base_code(struct order *order, struct error *error)
{
    const struct catalog *catalog = &order->assignment.catalog;
    bool ok = true;
    for (size_t i = 0; ok && i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        char *path =
            text_format("grader/course/%s/original/%s", exercise->folder, exercise->source_name);
        ok = !is_selected(&order->assignment.selection, exercise) ||
             bundle_add_from_kit(&order->bundle, exercise->source_name, path, error);
        free(path);
    }
    size_t written;
    if (!ok || !bundle_fill_folder(&order->bundle, order->out, &written, error))
        return false;
    printf("Wrote %s to %s. Give them to MOSS with -b, or the folder to JPlag with -bc.\n",
           units_of(written, "starter").text, order->out);
    if (written < order->bundle.count)
        printf("It had the other %zu already, and they were left as they were.\n",
               order->bundle.count - written);
    return true;
}

static bool pack_source(struct order *order, struct error *error)
{
    if (!add_edition(order, EDITION_SOURCE, "benchlings-" KIT_VERSION "/", error) ||
        !bundle_save_archive(&order->bundle, order->out, error))
        return false;
    printf("Wrote %s.\n", order->out);
    return true;
}

static const struct kind {
    const char *name, *default_out;
    const char *options; /* that it takes, each with a space on both sides */
    const char *default_list;
    bool (*pack)(struct order *order, struct error *error);
} kinds[] = {
    {.name = "gradescope",
     .default_out = "benchlings-gradescope.zip",
     .options = " out ex course seed leaderboard ",
     .default_list = "24",
     .pack = pack_gradescope},
    {.name = "autolab",
     .default_out = "benchlings-autolab",
     .options = " out ex course seed leaderboard ",
     .default_list = "24",
     .pack = pack_autolab},
    {.name = "handout",
     .default_out = "benchlings-handout.tar.gz",
     .options = " out ex course ",
     .pack = pack_handout},
    {.name = "base-code",
     .default_out = "benchlings-base-code",
     .options = " out ex course ",
     .pack = pack_base_code},
    {.name = "source",
     .default_out = "benchlings-" KIT_VERSION ".tar.gz",
     .options = " out ",
     .pack = pack_source},
};

static bool read_order(const struct arguments *arguments, const struct kind *kind,
                       struct order *order, struct error *error)
{
    for (size_t i = 0; i < arguments->given_count; i++) {
        char *word = text_format(" %s ", arguments->given[i].name);
        bool taken = strstr(kind->options, word);
        free(word);
        if (!taken)
            return error_set(error, "the %s package takes no --%s", kind->name,
                             arguments->given[i].name);
    }
    const char *out = arguments_value(arguments, "out");
    order->out = out ? out : kind->default_out;
    if (!*order->out)
        return error_set(error, "--out needs a path");
    return assignment_read(arguments, kind->default_list, &order->assignment, error);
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
    struct order order = {0};
    bool ok = read_order(arguments, kind, &order, error) && kind->pack(&order, error);
    bundle_free(&order.bundle);
    assignment_free(&order.assignment);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(package_command) = {
    .name = "package",
    .operands = "gradescope|autolab|handout|base-code|source",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Pack an autograder, the kit without solutions, the starters or the source.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            {"ex", "LIST",
             "the exercises, such as 1-10,24; by default 24 for an autograder, else all"},
            {"course", "FILE", "take the exercises, points and weights from a course file"},
            {"leaderboard", NULL, "enter the contest's score in the platform's ranking"},
            {"seed", "S", "the seed that an autograder uses; the default is 1"},
            {"out", "PATH", "the archive to write, or for Autolab and base code the folder"},
        },
    .run = run,
};
