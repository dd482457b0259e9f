/* benchlings autograde: what a platform's bundle runs for each submission. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/handin/handin.h"
#include "grader/class/handin/names.h"
#include "grader/commands/cli/pack_options.h"
#include "grader/commands/instructor/package/results.h"
#include "grader/engine/source.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef void results_fn(const struct assignment *assignment, const struct result *results,
                        struct text *out);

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

static bool count_points(const struct assignment *assignment, struct result *result,
                         struct error *error)
{
    if (result->report.status == REPORT_GRADER_ERROR)
        return error_set(error, "%s", result->report.message);
    struct report starter;
    bool ok = assignment_grade_starter(assignment, result->exercise, &starter, error);
    if (ok)
        result->points = round(scoring_score(&assignment->syllabus, &result->report, &starter) *
                               assignment_worth(assignment, result->exercise)) /
                         100;
    if (ok && !source_goes_beyond_starter(&result->report, &starter))
        result->rule = "Work that passes no check that the starter fails counts 0.";
    else if (assignment->syllabus.beyond_starter)
        result->rule = "Only the points beyond the starter's count.";
    report_free(&starter);
    return ok;
}

static bool grade_one(const struct assignment *assignment, const char *path, struct result *result,
                      struct error *error)
{
    struct handin_choice choice;
    struct text source = {0};
    bool ok = handin_pick(path, result->exercise, &choice, &source, error);
    result->found = ok && choice.verdict == HANDIN_FOUND;
    result->note = text_copy(ok ? choice.note : "");
    if (result->found) {
        grade_source(result->exercise, &source, &(struct sandbox_options){0},
                     assignment_seed(assignment, result->exercise), &result->report);
        if (result->exercise->contest) /* what an entry prints describes the hidden machines */
            *result->report.output = '\0';
        ok = count_points(assignment, result, error);
    }
    text_free(&source);
    return ok;
}

static void keep_the_best(const struct assignment *assignment, struct result *results)
{
    double points[EXERCISE_NUMBER_LIMIT] = {0};
    for (size_t i = 0; i < assignment->selection.count; i++)
        points[i] = results[i].points;
    for (size_t i = 0; i < assignment->selection.count; i++) {
        if (points[i] > 0 && !assignment_counts(assignment, points, i)) {
            results[i].points = 0;
            results[i].rule = "Only your best exercises count, and this is not among them.";
        }
    }
}

/* The results are written even after a fault, which the error then gives for the platform's log. */
static bool grade_all(const struct arguments *arguments, const struct assignment *assignment,
                      results_fn *write, struct error *error)
{
    size_t count = assignment->selection.count;
    struct result *results = memory_new(count, sizeof *results);
    char *path = narrowed(arguments->operands[1], count);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct error fault = {0};
        results[i].exercise = assignment->selection.exercises[i];
        if (grade_one(assignment, path, &results[i], &fault))
            continue;
        struct text clean = {0};
        text_add_clean(&clean, fault.message, strlen(fault.message));
        results[i].fault = text_take(&clean);
        ok = error_set(error, "exercise %d was not graded: %s", results[i].exercise->number,
                       fault.message);
    }
    keep_the_best(assignment, results);
    const char *out_path = arguments_value(arguments, "out");
    struct text out = {0};
    write(assignment, results, &out);
    if (out_path)
        ok &= file_write(out_path, out.data, out.length, error);
    else
        fputs(text_string(&out), stdout);
    for (size_t i = 0; i < count; i++) {
        report_free(&results[i].report);
        free(results[i].note);
        free(results[i].fault);
    }
    text_free(&out);
    free(path);
    free(results);
    return ok;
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
    results_fn *write = writer_for(arguments->operands[0], error);
    if (!write)
        return EXIT_TROUBLE;
    struct assignment assignment;
    bool ok = assignment_read(arguments, "24", &assignment, error) &&
              assignment_can_be_graded(&assignment, error) &&
              arguments_whole(arguments, "ranking-seed", &assignment.ranking_seed, error) &&
              (!assignment.leaderboard || assignment.ranking_seed != GRADE_DEFAULT_SEED ||
               error_set(error, "anyone can work out the default seed's machines, so --leaderboard "
                                "needs a --ranking-seed that students do not know")) &&
              grade_all(arguments, &assignment, write, error);
    assignment_free(&assignment);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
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
            {"ranking-seed", "S", "another seed for a contest"},
            PACK_OPTION,
            {"course", "FILE", "count as this course file says"},
            {"leaderboard", NULL, "enter the contest's score in the platform's ranking"},
            {"out", "PATH", "write the results here and not to standard output"},
        },
    .run = run,
};
