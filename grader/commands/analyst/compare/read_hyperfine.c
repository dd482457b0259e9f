/* hyperfine's --export-json: for each command, the seconds that each run took. Version 1 has
 * lists of times and exit codes, and version 2 a list of measurements. */
#include "grader/commands/analyst/compare/recording.h"

#include <math.h>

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

static void read_lists(const cJSON *result, struct bl_series *series, struct recording *recording)
{
    const cJSON *times = field_of(result, "times"), *item;
    if (!cJSON_IsArray(times))
        series_reject(series, "it has no list of \"times\" or \"measurements\"");
    if (recording->statistic == BL_BY_CPU)
        series_reject(series, "only hyperfine 2 saves the CPU time of each run");
    cJSON_ArrayForEach(item, times)
        recording_add_time(recording, series, cJSON_GetNumberValue(item), 1e9);
    cJSON_ArrayForEach(item, field_of(result, "exit_codes"))
        note_exit(series, item);
}

static void read_measurements(const cJSON *runs, struct bl_series *series,
                              struct recording *recording)
{
    const char *metric = recording->statistic == BL_BY_CPU ? "time_cpu" : "time_wall_clock";
    const cJSON *run;
    cJSON_ArrayForEach(run, runs) {
        const cJSON *time = field_of(run, metric);
        const char *unit = json_string(time, "unit", "second");
        if (strcmp(unit, "second") != 0)
            series_reject(series, "its unit is \"%s\", not \"second\"", unit);
        recording_add_time(recording, series, json_number(time, "value", NAN), 1e9);
        note_exit(series, field_of(run, "exit_code"));
    }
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
        SCOPED_STRING printed = string ? text_copy(string) : cJSON_PrintUnformatted(parameter);
        text_add(&name, "%s%s=%s%s", parameter == parameters->child ? " (" : ", ",
                 parameter->string ? parameter->string : "", printed, parameter->next ? "" : ")");
    }
    return text_take(&name);
}

static void read_result(const cJSON *result, struct recording *recording)
{
    const char *command = json_string(result, "name", json_string(result, "command", NULL));
    if (!command) {
        error_set(recording->error, "%s: result %zu has no \"command\"", recording->path,
                  recording->series_count + 1);
        return;
    }
    SCOPED_STRING name = name_with_parameters(command, field_of(result, "parameters"));
    struct bl_series *series = recording_series(recording, name, NAN);
    const cJSON *runs = field_of(result, "measurements");
    if (series && runs)
        read_measurements(runs, series, recording);
    else if (series)
        read_lists(result, series, recording);
}

void recording_read_hyperfine(cJSON *json, struct recording *recording)
{
    recording->tool = "hyperfine";
    recording->single_calls = true;
    double schema = json_number(json, "schema_version", 1);
    if (schema > LATEST_SCHEMA)
        error_set(recording->error,
                  "%s has hyperfine's schema %g, and this version of benchlings reads up to %d",
                  recording->path, schema, LATEST_SCHEMA);
    const cJSON *result;
    cJSON_ArrayForEach(result, field_of(json, "results"))
        read_result(result, recording);
}
