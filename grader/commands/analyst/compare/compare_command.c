/* Sets the cases of saved files against each other. Every case of either file becomes a row of the
 * report, whether or not it can be compared, so the gate sees them all. */
#include "grader/commands/analyst/compare/recording.h"
#include "grader/commands/analyst/report/publish.h"

#include <math.h>

enum {
    COMPARISON_FORMAT = 1
};

static void warn_of_settings(struct bl_report *report, const cJSON *old, const cJSON *new)
{
    /* These differ between any two runs, or say nothing about the machine. */
    static const char passing[] = " date load load_avg seed executable mhz_per_cpu export_format ";
    const cJSON *fact;
    cJSON_ArrayForEach(fact, old) {
        const cJSON *other = fact->string ? field_of(new, fact->string) : NULL;
        if (!other || strstr(passing, bl_say(" %s ", fact->string).text) || cJSON_IsNull(fact) ||
            cJSON_IsNull(other) || cJSON_Compare(fact, other, true))
            continue;
        SCOPED_STRING before = cJSON_PrintUnformatted(fact);
        SCOPED_STRING after = cJSON_PrintUnformatted(other);
        bl_note(&report->warnings, NULL, "%.200s differs between the files: %.200s, then %.200s.",
                fact->string, before, after);
    }
}

static void warn_of_files(struct bl_report *report, const struct recording *old,
                          const struct recording *new)
{
    bl_note(&report->warnings, NULL,
            "the %s were recorded separately, so they are not paired: a change in the machine "
            "between them looks like a change in the code.",
            old == new ? "cases" : "files");
    if (strcmp(old->tool, new->tool) != 0)
        bl_note(&report->warnings, NULL, "%s and %s do not time in the same way.", old->tool,
                new->tool);
    if (old->caution || new->caution)
        bl_note(&report->warnings, NULL, "%s", new->caution ? new->caution : old->caution);
    warn_of_settings(report, old->setting, new->setting);
}

static void pair_by_name(struct bl_report *report, const struct recording *old,
                         const struct recording *new)
{
    if (old->series_count == 1 && new->series_count == 1 &&
        !recording_find(new, old->series->name)) {
        SCOPED_STRING name = text_format("%s vs %s", old->series->name, new->series->name);
        bl_add_row(report, name, old->series, new->series)->caveat =
            "The two have different names, so they may not be one case. Give them the same name.";
        return;
    }
    for (size_t i = 0; i < old->series_count; i++) {
        const struct bl_series *series = &old->series[i];
        struct bl_comparison *row =
            bl_add_row(report, series->name, series, recording_find(new, series->name));
        SCOPED_STRING second = text_format("%s #2", series->name);
        if (recording_find(old, second) || recording_find(new, second))
            row->caveat = "Several cases have this name, so they were paired by their order. Give "
                          "each its own.";
    }
    for (size_t i = 0; i < new->series_count; i++)
        if (!recording_find(old, new->series[i].name))
            bl_add_row(report, new->series[i].name, NULL, &new->series[i]);
}

static bool has_rivals(const struct recording *file)
{
    for (size_t i = 1; i < file->series_count && file->series->group; i++)
        if (strcmp(file->series[i].group, file->series[i - 1].group) == 0)
            return true;
    return false;
}

/* Rivals that took turns are paired as their own run paired them. */
static void pair_within(struct bl_report *report, const struct recording *file)
{
    if (!has_rivals(file)) {
        for (size_t i = 0; i < file->series_count; i++)
            bl_add_row(report, file->series[i].name, i > 0 ? file->series : NULL, &file->series[i]);
        warn_of_files(report, file, file);
        return;
    }
    report->two_sides = file->two_sides;
    bl_add_rivals(report, file->series, file->series_count);
    const cJSON *name;
    cJSON_ArrayForEach(name, field_of(file->unmatched, "old"))
        bl_add_row(report, cJSON_IsString(name) ? name->valuestring : "", NULL, NULL);
}

static bool explain_nothing_compared(const struct bl_report *report, const struct recording *old,
                                     const struct recording *new, struct error *error)
{
    for (size_t i = 0; i < report->row_count; i++)
        if (report->rows[i]->rung == BL_NOT_JUDGED)
            return error_set(error, "nothing could be compared. %.200s: %s", report->rows[i]->name,
                             report->rows[i]->detail);
    if (old == new)
        return error_set(error, "%s holds one case; give a second file to compare it with",
                         old->path);
    return error_set(error,
                     "nothing could be compared: the files have no case name in common. %s starts "
                     "with \"%.200s\", and %s with \"%.200s\"",
                     old->path, old->series->name, new->path, new->series->name);
}

/* With one file, old and new are the same. */
static bool judge(struct bl_report *report, const struct recording *old,
                  const struct recording *new, struct error *error)
{
    if (old->unit != new->unit)
        return error_set(error,
                         "%s holds %s, and %s holds %s. A column can name its unit on each line or "
                         "in its heading",
                         old->path, bl_units[old->unit].figures, new->path,
                         bl_units[new->unit].figures);
    report->unit = old->unit;
    if (isnan(report->min_effect_percent)) {
        bool as_saved = old == new && old->min_effect_percent >= 0;
        report->min_effect_percent = as_saved ? old->min_effect_percent : BL_MIN_EFFECT_PERCENT;
    }
    bl_note(&report->heading, old == new ? "file: " : "old: ", "%s (%s)", old->path, old->tool);
    if (old == new) {
        pair_within(report, old);
    } else {
        bl_note(&report->heading, "new: ", "%s (%s)", new->path, new->tool);
        report->two_sides = true;
        pair_by_name(report, old, new);
        warn_of_files(report, old, new);
    }
    bl_judge(report);
    return bl_count_compared(report) > 0 || explain_nothing_compared(report, old, new, error);
}

static bool read_options(const struct arguments *arguments, struct bl_report *report,
                         struct error *error)
{
    const char *effect = arguments_value(arguments, "min-effect");
    struct bl_options options = {.min_effect_percent = NAN};
    if (effect && !analyst_accept(bl_set_option("--min-effect", effect, &options), error))
        return false;
    report->min_effect_percent = options.min_effect_percent;
    const char *name = arguments_value(arguments, "statistic");
    for (; name && report->statistic < BL_STATISTIC_COUNT; report->statistic++)
        if (strcasecmp(name, bl_statistic_names[report->statistic]) == 0)
            return true;
    return !name || error_set(error, "--statistic takes median, mean or cpu, not \"%s\"", name);
}

static cJSON *comparison_json(const struct bl_report *report)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", COMPARISON_FORMAT);
    cJSON_AddStringToObject(json, "statistic", bl_statistic_names[report->statistic]);
    cJSON_AddNumberToObject(json, "min_effect_percent", report->min_effect_percent);
    bl_add_report_json(json, report);
    return json;
}

static int run_compare(const struct arguments *arguments, struct error *error)
{
    struct bl_report report = {.every_warning = true};
    struct recording files[2] = {{0}};
    bool ok = read_options(arguments, &report, error) && analyst_check_output(arguments, error);
    size_t count = arguments->operand_count > 1 ? 2 : 1;
    for (size_t i = 0; ok && i < count; i++) {
        files[i] = (struct recording){.path = arguments->operands[i],
                                      .statistic = report.statistic,
                                      .ignore_layout = arguments_value(arguments, "ignore-layout"),
                                      .warnings = &report.warnings,
                                      .error = error};
        ok = recording_load(&files[i]);
    }
    int status = EXIT_TROUBLE;
    if (ok && judge(&report, &files[0], &files[count - 1], error)) {
        cJSON *json = arguments_value(arguments, "json") ? comparison_json(&report) : NULL;
        if (analyst_publish(&report, json, arguments, error))
            status = analyst_status(&report, arguments, error);
    }
    bl_report_free(&report);
    recording_free(&files[0]);
    recording_free(&files[1]);
    return status;
}

COMMAND(compare) = {
    .name = "compare",
    .operands = "OLD [NEW]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Compare results from the harness, Google Benchmark, hyperfine or a stopwatch.",
    .audience = FOR_EVERYONE,
    .options =
        {
            {"json", NULL, "write the comparison as JSON"},
            {"markdown", NULL, "write it as Markdown, for a pull request"},
            {"html", "FILE", "also save a page that plots every case"},
            {"statistic", "NAME", "compare the median (default), the mean or the cpu time"},
            {"min-effect", "PCT", "the least change that counts (default 2)"},
            {"ignore-layout", NULL, "give verdicts that the code's address could explain"},
            {"fail-on-regression", NULL,
             "exit with 1 if any case is slower, 2 if one cannot be judged"},
            {"fail-on-undecided", NULL, "and with 1 if one is undecided"},
        },
    .run = run_compare,
};
