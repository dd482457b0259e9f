/* benchlings package: the kit as an archive for a course platform, for students or for release. */
#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/instructor/package/assignment.h"
#include "grader/engine/contest.h"
#include "grader/engine/grade.h"
#include "grader/engine/handout.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <libgen.h>
#include <sys/stat.h>

#define SCRIPTS "grader/commands/instructor/package"
#define GRADER_OPTIONS " out ex course pack seed leaderboard "
#define CODE "!(*/example/*).@(c|h|mk|sh|awk|css|js|html|txt|in|cmake)"

enum {
    JSON_LIMIT_BYTES = 4 << 20,
};

/* Each edition holds all that the one before it does. */
enum edition {
    EDITION_GRADER,
    EDITION_HANDOUT,
    EDITION_SOURCE,
};

/* The kit's files, apart from its exercises and its book. A pattern is for a folder. */
static const struct {
    enum edition first;
    const char *path, *pattern;
} parts[] = {
    {EDITION_GRADER, "Makefile", NULL},
    {EDITION_GRADER, "grader", "@(build.mk|exercise.mk|setup.sh)"},
    {EDITION_GRADER, "grader",
     "@(base|checks|class|commands|engine|live|machine|runtime|sandbox)/" CODE},
    {EDITION_GRADER, "harness", CODE},
    {EDITION_HANDOUT, "grader/commands", "@(*/autolab/*|*/gradescope/*)"},
    {EDITION_HANDOUT, "README.md", NULL},
    {EDITION_HANDOUT, ".clangd", NULL},
    {EDITION_HANDOUT, ".clang-format", NULL},
    {EDITION_HANDOUT, ".devcontainer", "devcontainer.json"},
    {EDITION_HANDOUT, ".gitattributes", NULL},
    {EDITION_HANDOUT, ".gitignore", NULL},
    {EDITION_SOURCE, "book", "*"},
    {EDITION_SOURCE, "grader", "*"},
    {EDITION_SOURCE, "harness", "*"},
    {EDITION_SOURCE, "solutions", "*"},
    {EDITION_SOURCE, "tests", "*"},
    {EDITION_SOURCE, ".ci", "*"},
    {EDITION_SOURCE, ".clang-tidy", NULL},
};

struct order {
    const struct arguments *arguments;
    struct assignment assignment;
    const char *out;
    struct bundle bundle;
};

static bool add_edition(struct bundle *bundle, enum edition edition, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parts) && parts[i].first <= edition; i++) {
        const char *name = parts[i].path, *path = LASTING("%s/%s", kit_root(), name);
        ok = parts[i].pattern
                 ? bundle_add_matching(bundle, LASTING("%s/", name), path, parts[i].pattern, error)
                 : bundle_add_file(bundle, name, path, error);
    }
    return ok;
}

static void move_into_folder(struct bundle *bundle, const char *folder)
{
    for (struct bundle_file *file = bundle->first; file; file = file->next)
        file->name = LASTING("%s/%s", folder, file->name);
}

/* Writes a zip, tar or tar.gz, as the path's ending says. Modes cannot be trusted, since on a
 * Windows drive every file is executable. */
static bool save_archive(const struct bundle *bundle, const char *path, struct error *error)
{
    struct packer *packer = packer_open(path, error);
    for (const struct bundle_file *file = bundle->first; file; file = file->next)
        packer_add(packer, file->name, file->contents.data, file->contents.length,
                   text_starts_with(file->contents.data, "#!"));
    return packer_close(packer);
}

static bool add_script(struct bundle *bundle, const char *script, struct error *error)
{
    const char *path = LASTING("%s/" SCRIPTS "/%s", kit_root(), script);
    return bundle_add_file(bundle, strrchr(path, '/') + 1, path, error);
}

/* A drawn seed is kept beside the bundle, so that one packed again ranks on the same machines. */
static bool choose_ranking_seed(struct order *order, struct error *error)
{
    struct assignment *assignment = &order->assignment;
    if (!assignment->has_contest || assignment->ranking_seed != GRADE_DEFAULT_SEED)
        return true;
    const char *path =
        LASTING("%s/benchlings-ranking-seed.json", dirname((char *)LASTING("%s", order->out)));
    if (!file_exists(path)) {
        if (!contest_ranking_seed(assignment->seed, &assignment->ranking_seed, error))
            return false;
        const char *drawn =
            LASTING("{\"format\": 1, \"seed\": \"%" PRIu64 "\"}\n", assignment->ranking_seed);
        if (!file_write(path, drawn, strlen(drawn), error))
            return false;
        chmod(path, S_IRUSR | S_IWUSR);
    }
    SCOPED_JSON kept = json_load(path, JSON_LIMIT_BYTES, error);
    bool ok = json_number(kept, "format", 0) == 1 &&
              units_parse_whole(json_string(kept, "seed", ""), &assignment->ranking_seed);
    if (ok)
        printf("The contest is ranked on the private seed in %s.\n", path);
    return ok || error_set(error, "%s holds no seed in format 1; delete it to draw another", path);
}

/* Only the rules for counting go into a bundle, and nothing about any student. */
static bool add_course(struct order *order, struct error *error)
{
    static const char *const counting[] = {"format", "weights", "best", "checks", "beyond_starter"};
    const struct assignment *assignment = &order->assignment;
    for (size_t i = 0; i < assignment->selection.count; i++) {
        SCOPED_REPORT starter = {0};
        if (!assignment_grade_starter(assignment, assignment->selection.exercises[i], &starter,
                                      error))
            return false;
    }
    SCOPED_JSON course = json_load(assignment->syllabus.path, JSON_LIMIT_BYTES, error);
    if (!course)
        return false;
    SCOPED_JSON kept = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(counting); i++)
        cJSON_AddItemToObject(kept, counting[i], cJSON_DetachItemFromObject(course, counting[i]));
    struct text text = {0};
    json_add_to_text(&text, kept);
    bundle_add_text(&order->bundle, "course.json", &text);
    return true;
}

/* What both platforms get: the grader's source, a script to build it, and what to grade. Every
 * exercise goes in, since the course file may name any. */
static bool add_grader(struct order *order, struct error *error)
{
    const struct assignment *assignment = &order->assignment;
    for (size_t i = 0; i < kit_catalog.count; i++)
        if (!handout_add_exercise(&order->bundle, &kit_catalog.exercises[i], "grader/course",
                                  (struct handout_extras){.private_checks = true}, error))
            return false;
    if (!add_edition(&order->bundle, EDITION_GRADER, error) || !choose_ranking_seed(order, error))
        return false;
    move_into_folder(&order->bundle, "kit");
    struct text settings = {0};
    text_add(&settings, "# Format 1, written by benchlings " KIT_VERSION ".\nexercises=");
    for (size_t i = 0; i < assignment->selection.count; i++)
        text_add(&settings, "%s%d", i ? "," : "", assignment->selection.exercises[i]->number);
    text_add(&settings, "\nseed=%" PRIu64 "\nranking_seed=%" PRIu64 "\nleaderboard=%s\n",
             assignment->seed, assignment->ranking_seed, assignment->leaderboard ? "yes" : "");
    bundle_add_text(&order->bundle, "settings.sh", &settings);
    return add_script(&order->bundle, "prepare.sh", error) &&
           (!assignment->syllabus.path || add_course(order, error));
}

static bool pack_gradescope(struct order *order, struct error *error)
{
    if (!text_ends_with(order->out, ".zip"))
        return error_set(error, "Gradescope takes a zip, so --out must end in .zip");
    if (!add_grader(order, error) || !add_script(&order->bundle, "gradescope/setup.sh", error) ||
        !add_script(&order->bundle, "gradescope/run_autograder", error) ||
        !save_archive(&order->bundle, order->out, error))
        return false;
    printf("Wrote %s. Upload it as the autograder of an assignment worth %g points.\n", order->out,
           assignment_total(&order->assignment));
    return true;
}

static bool pack_autolab(struct order *order, struct error *error)
{
    struct bundle rules = {0};
    const char *tar = LASTING("%s/autograde.tar", order->out);
    const char *makefile = LASTING("%s/autograde-Makefile", order->out);
    bool ok = add_script(&rules, "autolab/autograde-Makefile", error) && add_grader(order, error) &&
              add_script(&order->bundle, "autolab/run.sh", error) &&
              save_archive(&order->bundle, tar, error) &&
              file_write(makefile, rules.first->contents.data, rules.first->contents.length, error);
    if (ok)
        printf("Wrote %s and %s.\nUpload both, and add these problems:\n", tar, makefile);
    for (size_t i = 0; ok && i < order->assignment.selection.count; i++) {
        const struct exercise *exercise = order->assignment.selection.exercises[i];
        printf("  ex%02d, worth %g points\n", exercise->number,
               assignment_worth(&order->assignment, exercise));
    }
    return ok;
}

static bool pack_handout(struct order *order, struct error *error)
{
    struct bundle *bundle = &order->bundle;
    const struct selection *selection = &order->assignment.selection;
    struct handout_extras extras = {.debrief = arguments_value(order->arguments, "debriefs")};
    bool ok = add_edition(bundle, EDITION_HANDOUT, error) && handout_add_book(bundle, error);
    for (size_t i = 0; ok && i < selection->count; i++)
        ok = handout_add_starter(bundle, selection->exercises[i], error) &&
             handout_add_exercise(bundle, selection->exercises[i], "grader/course", extras, error);
    move_into_folder(bundle, "benchlings");
    if (!ok || !save_archive(bundle, order->out, error))
        return false;
    printf("Wrote %s: the kit without its solutions and tests.\n", order->out);
    return true;
}

static bool pack_base_code(struct order *order, struct error *error)
{
    struct bundle *bundle = &order->bundle;
    const struct selection *selection = &order->assignment.selection;
    bool ok = true;
    for (size_t i = 0; ok && i < selection->count; i++)
        ok = bundle_add_file(bundle, selection->exercises[i]->source_name,
                             selection->exercises[i]->starter, error);
    if (!ok || !bundle_fill_folder(bundle, order->out, error))
        return false;
    printf("Wrote %s to %s. Give them to MOSS with -b, or the folder to JPlag with -bc.\n",
           units_of(bundle->written, "starter").text, order->out);
    if (bundle->written < bundle->count)
        printf("It had the other %zu already, and they were left as they were.\n",
               bundle->count - bundle->written);
    return true;
}

static bool pack_source(struct order *order, struct error *error)
{
    bool ok = add_edition(&order->bundle, EDITION_SOURCE, error);
    for (size_t i = 0; ok && i < kit_catalog.count; i++)
        ok = kit_catalog.exercises[i].in_pack ||
             handout_add_starter(&order->bundle, &kit_catalog.exercises[i], error);
    move_into_folder(&order->bundle, "benchlings-" KIT_VERSION);
    if (!ok || !save_archive(&order->bundle, order->out, error))
        return false;
    printf("Wrote %s.\n", order->out);
    return true;
}

static const struct kind {
    const char *name, *default_out;
    bool grades;
    const char *options; /* that it takes, each with a space on both sides */
    bool (*pack)(struct order *order, struct error *error);
} kinds[] = {
    {"gradescope", "benchlings-gradescope.zip", true, GRADER_OPTIONS, pack_gradescope},
    {"autolab", "benchlings-autolab", true, GRADER_OPTIONS, pack_autolab},
    {"handout", "benchlings-handout.tar.gz", false, " out ex course pack debriefs ", pack_handout},
    {"base-code", "benchlings-base-code", false, " out ex course pack ", pack_base_code},
    {"source", "benchlings-" KIT_VERSION ".tar.gz", false, " out ", pack_source},
};

static bool read_order(const struct arguments *arguments, const struct kind *kind,
                       struct order *order, struct error *error)
{
    for (size_t i = 0; i < arguments->given_count; i++)
        if (!strstr(kind->options, LASTING(" %s ", arguments->given[i].name)))
            return error_set(error, "the %s package takes no --%s", kind->name,
                             arguments->given[i].name);
    const char *out = arguments_value(arguments, "out");
    order->out = out ? out : kind->default_out;
    if (!*order->out)
        return error_set(error, "--out needs a path");
    return assignment_read(arguments, kind->grades, &order->assignment, error);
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
    struct order order = {.arguments = arguments};
    bool ok = read_order(arguments, kind, &order, error) && kind->pack(&order, error);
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
            PACK_OPTION,
            {"debriefs", NULL, "let a handout show each lab's debrief after a pass"},
            {"leaderboard", NULL, "enter the contest's score in the platform's ranking"},
            {"seed", "S",
             "the seed that an autograder uses; the default is 1, and a private one for a contest"},
            {"out", "PATH", "the archive to write, or for Autolab and base code the folder"},
        },
    .run = run,
};
