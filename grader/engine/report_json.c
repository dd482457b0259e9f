/* A report as JSON, and back. The book's page on formats describes the fields. */
#include "grader/base/units.h"
#include "grader/engine/report.h"

#include <inttypes.h>
#include <math.h>

static cJSON *check_to_json(const struct report_check *check)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", check->id);
    cJSON_AddBoolToObject(json, "passed", check->passed);
    cJSON_AddNumberToObject(json, "points", check->points);
    cJSON_AddNumberToObject(json, "max_points", check->max_points);
    cJSON_AddStringToObject(json, "message", check->message);
    cJSON_AddStringToObject(json, "mistake", check->mistake);
    cJSON_AddStringToObject(json, "chapter", check->chapter);
    return json;
}

cJSON *report_to_json(const struct report *report)
{
    SCOPED_STRING seed = text_format("%" PRIu64, report->seed);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", REPORT_FORMAT);
    cJSON_AddNumberToObject(json, "exercise", report->exercise);
    cJSON_AddStringToObject(json, "title", report->title);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddStringToObject(json, "grader_version", report->grader);
    cJSON_AddStringToObject(json, "compiler", report->compiler);
    cJSON_AddStringToObject(json, "status", report_status_name(report->status));
    if (!report_has_score(report))
        cJSON_AddNullToObject(json, "score");
    else
        cJSON_AddNumberToObject(json, "score", report->score);
    cJSON_AddNumberToObject(json, "max_score", report->max_score);
    if (report->contest.ranked && report_has_score(report))
        cJSON_AddNumberToObject(json, "contest_score", report->contest.score_percent);
    cJSON_AddStringToObject(json, "message", report->message);
    cJSON *checks = cJSON_AddArrayToObject(json, "checks");
    for (size_t i = 0; i < report->check_count; i++)
        cJSON_AddItemToArray(checks, check_to_json(&report->checks[i]));
    cJSON_AddStringToObject(json, "diagnostics", report->diagnostics);
    cJSON_AddStringToObject(json, "output", report->output);
    if (report->plot.count > 0) {
        cJSON *plot = cJSON_AddObjectToObject(json, "plot");
        cJSON_AddNumberToObject(plot, "true_ns", report->plot.true_ns);
        cJSON_AddItemToObject(
            plot, "measured_ns",
            cJSON_CreateDoubleArray(report->plot.measured_ns, (int)report->plot.count));
    }
    return json;
}

static char *string_field(const cJSON *json, const char *name)
{
    return text_clean(json_string(json, name, ""));
}

/* A whole number from 0 to 1000, or -1. */
static int small_field(const cJSON *json, const char *name)
{
    double value = json_number(json, name, -1);
    return value >= 0 && value <= 1000 && value == (int)value ? (int)value : -1;
}

static bool status_from_name(const char *name, enum report_status *status)
{
    for (*status = REPORT_PASSED; *status <= REPORT_GRADER_ERROR; ++*status)
        if (strcmp(name, report_status_name(*status)) == 0)
            return true;
    return false;
}

static bool checks_from_json(const cJSON *checks, struct report *report)
{
    bool ok = cJSON_IsArray(checks);
    for (const cJSON *json = ok ? checks->child : NULL; json; json = json->next) {
        report->checks = memory_grow(report->checks, report->check_count, sizeof *report->checks);
        struct report_check *check = &report->checks[report->check_count++];
        *check = (struct report_check){
            .id = string_field(json, "id"),
            .passed = json_flag(json, "passed"),
            .points = small_field(json, "points"),
            .max_points = small_field(json, "max_points"),
            .message = string_field(json, "message"),
            .mistake = string_field(json, "mistake"),
            .chapter = string_field(json, "chapter"),
        };
        ok &= check->points >= 0 && check->points <= check->max_points;
    }
    return ok;
}

static void plot_from_json(const cJSON *json, struct report_plot *plot)
{
    const cJSON *values = json_field(json, "measured_ns");
    plot->true_ns = json_number(json, "true_ns", 0);
    for (const cJSON *value = cJSON_IsArray(values) ? values->child : NULL;
         value && plot->count < REPORT_PLOT_LIMIT; value = value->next)
        plot->measured_ns[plot->count++] = value->valuedouble;
}

/* The field may be absent. Anything else but a possible score is damage. */
static bool contest_from_json(const cJSON *json, struct report_contest *contest)
{
    if (!json_field(json, "contest_score"))
        return true;
    *contest = (struct report_contest){.ranked = true,
                                       .score_percent = json_number(json, "contest_score", -1)};
    return isfinite(contest->score_percent) && contest->score_percent >= 0;
}

bool report_from_json(const cJSON *json, struct report *report, struct error *error)
{
    *report = (struct report){0};
    if (small_field(json, "format") != REPORT_FORMAT)
        return error_set(error, "the report is not in format %d", REPORT_FORMAT);
    *report = (struct report){
        .exercise = small_field(json, "exercise"),
        .title = string_field(json, "title"),
        .grader = string_field(json, "grader_version"),
        .compiler = string_field(json, "compiler"),
        .score = small_field(json, "score"),
        .max_score = small_field(json, "max_score"),
        .message = string_field(json, "message"),
        .diagnostics = string_field(json, "diagnostics"),
        .output = string_field(json, "output"),
    };
    plot_from_json(json_field(json, "plot"), &report->plot);
    bool ok = status_from_name(json_string(json, "status", ""), &report->status) &&
              units_parse_whole(json_string(json, "seed", ""), &report->seed) &&
              checks_from_json(json_field(json, "checks"), report) &&
              contest_from_json(json, &report->contest);
    if (!report_has_score(report))
        report->score = 0;
    if (ok && report->exercise > 0 && report->score >= 0 && report->score <= report->max_score)
        return true;
    report_free(report);
    return error_set(error, "the report is damaged");
}
