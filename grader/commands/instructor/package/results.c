#include "grader/commands/instructor/package/results.h"

#include <math.h>
#include <stdlib.h>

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
    char *name = text_format("%s: %s", exercise->title, test.name);
    char *number = text_format("%d.%zu", exercise->number, index + 1);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "number", number);
    cJSON_AddNumberToObject(json, "score", test.score);
    cJSON_AddNumberToObject(json, "max_score", test.max_score);
    cJSON_AddStringToObject(json, "status", test.passed ? "passed" : "failed");
    cJSON_AddStringToObject(json, "output", test.output);
    cJSON_AddStringToObject(json, "output_format", "text");
    cJSON_AddStringToObject(json, "visibility", "visible");
    cJSON_AddItemToArray(tests, json);
    free(number);
    free(name);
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
        char *output = check->passed ? text_copy(check->message)
                                     : text_format("%s\nRead %s", check->message, check->chapter);
        add_test(tests, result->exercise, i,
                 (struct test){.name = check->id,
                               .output = output,
                               .score = to_cents(score),
                               .max_score = to_cents(most),
                               .passed = check->passed});
        listed += to_cents(score);
        free(output);
    }
    if (result->rule && to_cents(result->points - listed) != 0)
        add_test(tests, result->exercise, report->check_count,
                 (struct test){.name = "the course's rules",
                               .output = result->rule,
                               .score = to_cents(result->points - listed)});
}

/* Gradescope's format has no way to leave a score open. After a fault, the exercise is a failed
 * test that is worth nothing, and there is no total of ours. */
void results_for_gradescope(const struct assignment *assignment, const struct result *results,
                            struct text *out)
{
    struct text feedback = {0};
    add_feedback(assignment, results, &feedback);
    cJSON *json = cJSON_CreateObject();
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
    cJSON_Delete(json);
    text_free(&feedback);
}

/* Autolab releases a 0 for every problem if the last line has no scores, and stores a null as a
 * problem that has none yet. */
void results_for_autolab(const struct assignment *assignment, const struct result *results,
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
