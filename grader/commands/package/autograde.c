/* benchlings autograde: what a platform's bundle runs for each submission. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/handin/handin.h"
#include "grader/class/handin/names.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/package/results.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"
#include "grader/engine/selection.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

typedef void results_fn(const struct result *results, size_t count, struct text *out);

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Autolab renames every hand-in, to handin.c by default. Where one exercise is set, a folder with
 * one such file in it leaves no doubt. The caller frees the path. */
static char *narrowed(const char *path, size_t exercise_count)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, NULL);
    const char *name = count == 1 && entries[0]->d_type != DT_LNK ? entries[0]->d_name : "";
    bool lone = exercise_count == 1 && text_ends_with(name, ".c") && names_exercise(name) == 0;
    char *result = lone ? text_format("%s/%s", path, name) : text_copy(path);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return result;
}

static bool grade_one(const char *path, uint64_t seed, struct result *result, struct error *error)
{
    struct sandbox_options options = {.compiler = kit_compiler(NULL)};
    struct handin_choice choice;
    struct text source = {0};
    bool ok = handin_pick(path, result->exercise->number, &choice, &source, error);
    result->found = ok && choice.verdict == HANDIN_FOUND;
    result->note = text_copy(ok ? choice.note : "");
    if (result->found)
        grade_source(result->exercise, &source, &options, seed, &result->report);
    handin_choice_free(&choice);
    text_free(&source);
    return ok;
}

static int grade_all(const struct arguments *arguments, const struct selection *selection,
                     uint64_t seed, results_fn *write, struct error *error)
{
    struct result *results = memory_new(selection->count, sizeof *results);
    char *path = narrowed(arguments->operands[1], selection->count);
    bool ok = true;
    for (size_t i = 0; ok && i < selection->count; i++) {
        results[i].exercise = selection->exercises[i];
        ok = grade_one(path, seed, &results[i], error);
    }
    const char *out_path = arguments_value(arguments, "out");
    struct text out = {0};
    if (ok)
        write(results, selection->count, &out);
    if (ok && out_path)
        file_write(out_path, out.data, out.length, error);
    else
        fputs(text_string(&out), stdout);
    bool fault = results_have_fault(results, selection->count);
    for (size_t i = 0; i < selection->count; i++) {
        report_free(&results[i].report);
        free(results[i].note);
    }
    text_free(&out);
    free(path);
    free(results);
    return fault ? EXIT_TROUBLE : EXIT_DONE;
}

static results_fn *writer_for(const char *platform, struct error *error)
{
    if (strcmp(platform, "gradescope") == 0)
        return results_for_gradescope;
    if (strcmp(platform, "autolab") == 0)
        return results_for_autolab;
    error_set(error, "autograde knows gradescope and autolab, not \"%s\"", platform);
    return NULL;
}

static int run(const struct arguments *arguments, struct error *error)
{
    const char *list = arguments_value(arguments, "ex");
    results_fn *write = writer_for(arguments->operands[0], error);
    uint64_t seed = GRADE_DEFAULT_SEED;
    struct catalog catalog;
    if (!write || !arguments_whole(arguments, "seed", &seed, error) ||
        !catalog_load(&catalog, error))
        return EXIT_TROUBLE;
    struct selection selection = {0};
    int status = selection_parse(list ? list : "24", &catalog, &selection, error)
                     ? grade_all(arguments, &selection, seed, write, error)
                     : EXIT_TROUBLE;
    catalog_free(&catalog);
    return status;
}

COMMAND(autograde_command) = {
    .name = "autograde",
    .operands = "gradescope|autolab SUBMISSION",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "Grade one submission in a platform's format, as its package does.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            {"ex", "LIST", "the exercises, such as 1-10,24; the default is 24"},
            {"seed", "S", "the simulated machine; the default is 1"},
            {"out", "PATH", "write the results here and not to standard output"},
        },
    .run = run,
};
