/* hyperfine's --export-json: for each command, the seconds that each run took. Version 1 has
 * lists of times and exit codes, and version 2 a list of measurements. */
#include "grader/commands/analyst/compare/recording.h"
#include "harness/support.h"

#include <math.h>
#include <string.h>

enum {
    LATEST_SCHEMA = 2
};

/* A run that a signal ended has the code null. */
static void note_exit(struct bl_series *series, const cJSON *code)
{
    double status = cJSON_GetNumberValue(code);
    if (!code || status == 0)
        return;
    bool as_before = series->failed_count == 0 || series->exit_status == status;
    series->exit_status = as_before ? status : NAN;
    series->failed_count++;
    series->caveat = "Its runs ended with an exit status other than 0.";
}

static bool read_lists(const cJSON *result, struct bl_series *series, struct recording *recording,
                       struct error *error)
{
    const cJSON *times = field_of(result, "times"), *item;
    if (!cJSON_IsArray(times))
        series_reject(series, "it has no list of \"times\" or \"measurements\"");
    if (recording->statistic == BL_BY_CPU)
        series_reject(series, "only hyperfine 2 saves the CPU time of each run");
    cJSON_ArrayForEach(item, times)
        if (!recording_add_time(recording, series, cJSON_GetNumberValue(item), 1e9, error))
            return false;
    cJSON_ArrayForEach(item, field_of(result, "exit_codes"))
        note_exit(series, item);
    return true;
}

static bool read_measurements(const cJSON *runs, struct bl_series *series,
                              struct recording *recording, struct error *error)
{
    const char *metric = recording->statistic == BL_BY_CPU ? "time_cpu" : "time_wall_clock";
    const cJSON *run;
    cJSON_ArrayForEach(run, runs) {
        const cJSON *time = field_of(run, metric);
        const char *unit = json_string(time, "unit", "second");
        if (strcmp(unit, "second") != 0)
            series_reject(series, "its unit is \"%s\", not \"second\"", unit);
        if (!recording_add_time(recording, series, json_number(time, "value", NAN), 1e9, error))
            return false;
        note_exit(series, field_of(run, "exit_code"));
    }
    return true;
}

/* A parameter may change only the set-up, and leave the command as it is. So a case is its command
 * together with its parameters, which hyperfine writes in order of their names. */
static char *name_with_parameters(const char *command, const cJSON *parameters)
{
    struct text name = {0};
    text_add(&name, "%s", command);
    const cJSON *parameter;
    cJSON_ArrayForEach(parameter, parameters) {
        const char *string = json_string(parameter, "value", cJSON_GetStringValue(parameter));
        BL_TEMPORARY char *printed = string ? text_copy(string) : cJSON_PrintUnformatted(parameter);
        text_add(&name, "%s%s=%s%s", parameter == parameters->child ? " (" : ", ",
                 parameter->string ? parameter->string : "", printed, parameter->next ? "" : ")");
    }
    return text_take(&name);
}

static bool read_result(const cJSON *result, struct recording *recording, struct error *error)
{
    const char *command = json_string(result, "name", json_string(result, "command", NULL));
    if (!command)
        return error_set(error, "%s: result %zu has no \"command\"", recording->path,
                         recording->series_count + 1);
    BL_TEMPORARY char *name = name_with_parameters(command, field_of(result, "parameters"));
    struct bl_series *series = recording_series(recording, name, NAN, error);
    if (!series)
        return false;
    const cJSON *runs = field_of(result, "measurements");
    return runs ? read_measurements(runs, series, recording, error)
                : read_lists(result, series, recording, error);
}

bool recording_read_hyperfine(cJSON *json, struct recording *recording, struct error *error)
{
    recording->tool = "hyperfine";
    recording->single_calls = true;
    double schema = json_number(json, "schema_version", 1);
    if (schema > LATEST_SCHEMA)
        return error_set(
            error, "%s has hyperfine's schema %g, and this version of benchlings reads up to %d",
            recording->path, schema, LATEST_SCHEMA);
    const cJSON *result;
    cJSON_ArrayForEach(result, field_of(json, "results"))
        if (!read_result(result, recording, error))
            return false;
    return true;
}
