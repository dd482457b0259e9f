/* benchlings autograde: what a platform's bundle runs for each submission. It grades one student,
 * and writes the grades in the form that the platform reads. An exercise that met a fault of the
 * grader's is given no score, in whatever way the platform allows, and the others keep theirs. */
#include "grader/base/arena.h"
#include "grader/base/file.h"
#include "grader/class/handin/handin.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/instructor/package/assignment.h"
#include "grader/engine/grade.h"

#include <glib.h>
#include <math.h>

/* There is one for each exercise of the assignment, in its order. */
struct result {
    const struct exercise *exercise;
    bool found;           /* whether there was one file to grade */
    const char *note;     /* why there was not, or what was unusual about it, or "" */
    struct report report; /* all zeros unless it was found */
    const char *fault;    /* why it has no score, or NULL */
    double points;        /* as the course counts it */
    const char *rule;     /* why that is not what its checks add up to, or NULL */
};

/* Autolab renames every hand-in, to handin.c by default. Where one exercise is set, a folder with
 * one such file in it leaves no doubt. */
static const char *narrowed(const char *path, size_t exercise_count)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    const char *file = path;
    size_t count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        count += *name != '.';
        if (*name != '.' && text_ends_with(name, ".c") && names_exercise(name) == 0)
            file = LASTING("%s/%s", path, name);
    }
    return count == 1 && exercise_count == 1 && !g_file_test(file, G_FILE_TEST_IS_SYMLINK) ? file
                                                                                           : path;
}

static bool count_points(const struct assignment *assignment, struct result *result,
                         struct error *error)
{
    if (result->report.status == REPORT_GRADER_ERROR)
        return error_set(error, "%s", result->report.message);
    SCOPED_REPORT starter = {0};
    if (!assignment_grade_starter(assignment, result->exercise, &starter, error))
        return false;
    result->points = round(scoring_score(&assignment->syllabus, &result->report, &starter) *
                           assignment_worth(assignment, result->exercise)) /
                     100;
    if (!source_goes_beyond_starter(&result->report, &starter))
        result->rule = "Work that passes no check that the starter fails counts 0.";
    else if (assignment->syllabus.beyond_starter)
        result->rule = "Only the points beyond the starter's count.";
    return true;
}

static bool grade_one(const struct assignment *assignment, const char *path, struct result *result,
                      struct error *error)
{
    struct sandbox_protections protections = sandbox_protections();
    if (result->exercise->is_private && !protections.landlock && !protections.separate_user)
        return error_set(error, "This exercise is private, and here a submission could read its "
                                "checks. It needs Landlock, or a grader that runs as root.");
    struct handin_choice choice;
    SCOPED_TEXT source = {0};
    bool ok = handin_pick(path, result->exercise, &choice, &source, error);
    result->found = ok && choice.verdict == HANDIN_FOUND;
    result->note = LASTING("%s", ok ? choice.note : "");
    if (!result->found)
        return ok;
    grade_source(result->exercise, &source, &(struct sandbox_options){0},
                 assignment_seed(assignment, result->exercise), &result->report);
    if (result->exercise->contest) /* what an entry prints describes the hidden machines */
        *result->report.output = '\0';
    return count_points(assignment, result, error);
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

/* A row of Gradescope's list of tests. */
struct test {
    const char *name, *output;
    double score, max_score;
    bool passed;
};

static double to_cents(double points)
{
    return round(points * 100) / 100;
}

static bool has_fault(const struct assignment *assignment, const struct result *results)
{
    for (size_t i = 0; i < assignment->selection.count; i++)
        if (results[i].fault)
            return true;
    return false;
}

/* NULL unless a leaderboard is wanted and the student has a place on it. */
static const struct report *contest_entry(const struct assignment *assignment,
                                          const struct result *results)
{
    for (size_t i = 0; assignment->leaderboard && i < assignment->selection.count; i++)
        if (!results[i].fault && results[i].report.contest.ranked)
            return &results[i].report;
    return NULL;
}

static void add_feedback(const struct assignment *assignment, const struct result *results,
                         struct text *out)
{
    if (has_fault(assignment, results))
        text_add(out, "The grader failed, so this is not a grade. Submit again, and tell your "
                      "instructor if it fails again.\n\n");
    for (const struct result *result = results; result < results + assignment->selection.count;
         result++) {
        const struct exercise *exercise = result->exercise;
        double worth = assignment_worth(assignment, exercise);
        if (result->found && !result->fault)
            report_write_text(&result->report, false, out);
        else
            text_add(out, "Exercise %d: %s\n\n  Nothing was graded. ", exercise->number,
                     exercise->title);
        if (result->fault)
            text_add(out, "%s\n", result->fault);
        else if (!result->found)
            text_add(out, "Hand in one file named %s.\n", exercise->source_name);
        else if (result->points != result->report.score || worth != result->report.max_score)
            text_add(out, "  This course counts it as %g of %g points. %s\n", result->points, worth,
                     result->rule ? result->rule : "");
        if (*result->note)
            text_add(out, "  Note: %s\n", result->note);
        text_add(out, "\n");
    }
}

static void add_test(cJSON *tests, const struct exercise *exercise, size_t index, struct test test)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", LASTING("%s: %s", exercise->title, test.name));
    cJSON_AddStringToObject(json, "number", LASTING("%d.%zu", exercise->number, index + 1));
    cJSON_AddNumberToObject(json, "score", test.score);
    cJSON_AddNumberToObject(json, "max_score", test.max_score);
    cJSON_AddStringToObject(json, "status", test.passed ? "passed" : "failed");
    cJSON_AddStringToObject(json, "output", test.output);
    cJSON_AddStringToObject(json, "output_format", "text");
    cJSON_AddStringToObject(json, "visibility", "visible");
    cJSON_AddItemToArray(tests, json);
}

/* A test for each check, scaled to the exercise's worth, and one more for any rule of the course,
 * so that the list adds up to the score. */
static void add_checks(cJSON *tests, const struct assignment *assignment,
                       const struct result *result)
{
    const struct report *report = &result->report;
    double offered = 0, listed = 0, worth = assignment_worth(assignment, result->exercise);
    for (size_t i = 0; i < report->check_count; i++)
        offered += scoring_check_worth(&assignment->syllabus, report->exercise, &report->checks[i]);
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        double most =
            worth * scoring_check_worth(&assignment->syllabus, report->exercise, check) / offered;
        double score = check->passed ? most : most * check->points / fmax(1, check->max_points);
        const char *output =
            check->passed ? check->message : LASTING("%s\nRead %s", check->message, check->chapter);
        add_test(tests, result->exercise, i,
                 (struct test){.name = check->id,
                               .output = output,
                               .score = to_cents(score),
                               .max_score = to_cents(most),
                               .passed = check->passed});
        listed += to_cents(score);
    }
    if (result->rule && to_cents(result->points - listed) != 0)
        add_test(tests, result->exercise, report->check_count,
                 (struct test){.name = "the course's rules",
                               .output = result->rule,
                               .score = to_cents(result->points - listed)});
}

/* Gradescope's format has no way to leave a score open. After a fault, the exercise is a failed
 * test that is worth nothing, and there is no total of ours. */
static void write_for_gradescope(const struct assignment *assignment, const struct result *results,
                                 struct text *out)
{
    SCOPED_TEXT feedback = {0};
    add_feedback(assignment, results, &feedback);
    SCOPED_JSON json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "output", text_string(&feedback));
    cJSON_AddStringToObject(json, "output_format", "text");
    cJSON *tests = cJSON_AddArrayToObject(json, "tests");
    double score = 0;
    for (const struct result *result = results; result < results + assignment->selection.count;
         result++) {
        score += result->points;
        if (result->fault)
            add_test(tests, result->exercise, 0,
                     (struct test){.name = "NOT GRADED", .output = result->fault});
        else if (result->found)
            add_checks(tests, assignment, result);
        else
            add_test(tests, result->exercise, 0,
                     (struct test){.name = result->exercise->source_name,
                                   .output = result->note,
                                   .max_score = assignment_worth(assignment, result->exercise)});
    }
    if (!has_fault(assignment, results))
        cJSON_AddNumberToObject(json, "score", to_cents(score));
    const struct report *entry = contest_entry(assignment, results);
    if (entry) {
        cJSON *column = cJSON_CreateObject();
        cJSON_AddStringToObject(column, "name", "Interval score (%)");
        cJSON_AddNumberToObject(column, "value", entry->contest.score_percent);
        cJSON_AddStringToObject(column, "order", "asc");
        cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "leaderboard"), column);
    }
    json_add_to_text(out, json);
}

/* Autolab releases a 0 for every problem if the last line has no scores, and stores a null as a
 * problem that has none yet. */
static void write_for_autolab(const struct assignment *assignment, const struct result *results,
                              struct text *out)
{
    add_feedback(assignment, results, out);
    text_add(out, "{\"scores\": {");
    for (size_t i = 0; i < assignment->selection.count; i++) {
        text_add(out, "%s\"ex%02d\": ", i ? ", " : "", results[i].exercise->number);
        if (results[i].fault)
            text_add(out, "null");
        else
            text_add(out, "%.10g", results[i].points);
    }
    const struct report *entry = contest_entry(assignment, results);
    if (entry)
        text_add(out, "}, \"scoreboard\": [%.10g]}\n", entry->contest.score_percent);
    else
        text_add(out, "}}\n");
}

/* The results are written even after a fault, which the error then gives for the platform's log. */
static bool grade_all(const struct arguments *arguments, const struct assignment *assignment,
                      struct error *error)
{
    size_t count = assignment->selection.count;
    struct result results[EXERCISE_NUMBER_LIMIT] = {0};
    const char *path = narrowed(arguments->operands[1], count);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct error fault = {0};
        results[i] = (struct result){.exercise = assignment->selection.exercises[i], .note = ""};
        if (grade_one(assignment, path, &results[i], &fault))
            continue;
        results[i].fault = arena_take(&lasting_arena, text_clean(fault.message));
        ok = error_set(error, "exercise %d was not graded: %s", results[i].exercise->number,
                       fault.message);
    }
    keep_the_best(assignment, results);
    const char *out_path = arguments_value(arguments, "out");
    SCOPED_TEXT out = {0};
    if (strcmp(arguments->operands[0], "gradescope") == 0)
        write_for_gradescope(assignment, results, &out);
    else
        write_for_autolab(assignment, results, &out);
    if (out_path)
        ok &= file_write(out_path, out.data, out.length, error);
    else
        fputs(text_string(&out), stdout);
    for (size_t i = 0; i < count; i++)
        report_free(&results[i].report);
    return ok;
}

static int run(const struct arguments *arguments, struct error *error)
{
    const char *platform = arguments->operands[0];
    struct assignment assignment;
    bool ok = (strcmp(platform, "gradescope") == 0 || strcmp(platform, "autolab") == 0 ||
               error_set(error, "autograde knows gradescope and autolab, not \"%s\"", platform)) &&
              assignment_read(arguments, true, &assignment, error) &&
              arguments_whole(arguments, "ranking-seed", &assignment.ranking_seed, error) &&
              (!assignment.leaderboard || assignment.ranking_seed != GRADE_DEFAULT_SEED ||
               error_set(error, "anyone can work out the default seed's machines, so --leaderboard "
                                "needs a --ranking-seed that students do not know")) &&
              grade_all(arguments, &assignment, error);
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
