#include "grader/commands/package/results.h"

#include <stdlib.h>

enum {
    EXERCISE_POINTS = 100,
};

bool results_have_fault(const struct result *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (results[i].found && results[i].report.status == REPORT_GRADER_ERROR)
            return true;
    return false;
}

static void add_feedback(const struct result *results, size_t count, struct text *out)
{
    if (results_have_fault(results, count))
        text_add(out,
                 "The grader failed, so this is not a grade. Please tell your instructor.\n\n");
    for (const struct result *result = results; result < results + count; result++) {
        if (result->found)
            report_write_text(&result->report, false, out);
        else
            text_add(out, "Exercise %d: %s\n\n  Nothing was graded. Hand in one file named %s.\n",
                     result->exercise->number, result->exercise->title,
                     result->exercise->source_name);
        if (*result->note)
            text_add(out, "  Note: %s\n", result->note);
        text_add(out, "\n");
    }
}

static void add_test(cJSON *tests, const struct exercise *exercise, size_t index,
                     const struct report_check *check)
{
    cJSON *test = cJSON_CreateObject();
    char *name = text_format("%s: %s", exercise->title, check->id);
    char *number = text_format("%d.%zu", exercise->number, index + 1);
    char *output = check->passed || !check->chapter
                       ? text_copy(check->message)
                       : text_format("%s\nRead %s", check->message, check->chapter);
    cJSON_AddStringToObject(test, "name", name);
    cJSON_AddStringToObject(test, "number", number);
    cJSON_AddNumberToObject(test, "score", check->points);
    cJSON_AddNumberToObject(test, "max_score", check->max_points);
    cJSON_AddStringToObject(test, "status", check->passed ? "passed" : "failed");
    cJSON_AddStringToObject(test, "output", output);
    cJSON_AddStringToObject(test, "output_format", "text");
    cJSON_AddStringToObject(test, "visibility", "visible");
    cJSON_AddItemToArray(tests, test);
    free(output);
    free(number);
    free(name);
}

static void add_tests(cJSON *tests, const struct result *result)
{
    const struct report *report = &result->report;
    for (size_t i = 0; i < report->check_count; i++)
        add_test(tests, result->exercise, i, &report->checks[i]);
    if (report->check_count > 0)
        return;
    struct report_check whole = {
        .id = result->exercise->source_name,
        .max_points = EXERCISE_POINTS,
        .message = result->found ? report->message : result->note,
    };
    add_test(tests, result->exercise, 0, &whole);
}

void results_for_gradescope(const struct result *results, size_t count, struct text *out)
{
    struct text feedback = {0};
    add_feedback(results, count, &feedback);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "output", text_string(&feedback));
    cJSON_AddStringToObject(json, "output_format", "text");
    if (!results_have_fault(results, count)) {
        int score = 0;
        cJSON *tests = cJSON_AddArrayToObject(json, "tests");
        for (size_t i = 0; i < count; i++) {
            score += results[i].report.score;
            add_tests(tests, &results[i]);
        }
        cJSON_AddNumberToObject(json, "score", score);
    }
    json_add_to_text(out, json);
    cJSON_Delete(json);
    text_free(&feedback);
}

void results_for_autolab(const struct result *results, size_t count, struct text *out)
{
    add_feedback(results, count, out);
    if (results_have_fault(results, count)) {
        /* Autolab reads the last line, so it must be ours and not something a student printed. */
        text_add(out, "No score was recorded.\n");
        return;
    }
    text_add(out, "{\"scores\": {");
    for (size_t i = 0; i < count; i++)
        text_add(out, "%s\"ex%02d\": %d", i ? ", " : "", results[i].exercise->number,
                 results[i].report.score);
    text_add(out, "}}\n");
}
