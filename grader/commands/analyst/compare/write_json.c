#include "grader/commands/analyst/compare/comparison.h"

#include "harness/reporting/output.h"
#include "harness/statistics/summary.h"

#include <string.h>

enum {
    COMPARISON_FORMAT = 1
};

static const char *const side_names[SIDES] = {"old", "new"};

static void add_remarks(cJSON *json, const char *name, const struct remarks *remarks)
{
    cJSON *list = cJSON_AddArrayToObject(json, name);
    for (size_t i = 0; i < remarks->count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(remarks->lines[i]));
}

static void add_series(cJSON *json, const struct series *series, double centre_ns)
{
    static const char *const rates[WORK_COUNT] = {"bytes_per_second", "items_per_second"};
    cJSON_AddStringToObject(json, "name", series->name);
    cJSON_AddNumberToObject(json, "count", (double)series->count);
    cJSON_AddNumberToObject(json, "median_ns", bl_median(series->times_ns, series->count));
    cJSON_AddNumberToObject(json, "mean_ns", series_mean_ns(series));
    for (int work = 0; work < WORK_COUNT; work++)
        if (series->work_per_call[work] > 0)
            cJSON_AddNumberToObject(json, rates[work],
                                    series->work_per_call[work] * 1e9 / centre_ns);
}

static cJSON *pairing_json(const struct pairing *pairing, const struct bl_comparison *comparison)
{
    cJSON *json = bl_comparison_json(pairing->name, comparison);
    const struct outcome_words *words = &outcome_words[pairing->outcome];
    cJSON_AddStringToObject(json, "outcome", words->id);
    if (strcmp(words->id, "undecided") == 0)
        cJSON_AddStringToObject(json, "reason", words->meaning);
    cJSON_AddBoolToObject(json, "tail_worse", pairing->tail_worse);
    for (int side = OLD; side < SIDES; side++)
        add_series(cJSON_AddObjectToObject(json, side_names[side]), pairing->series[side],
                   pairing->centre_ns[side]);
    return json;
}

void comparison_write_json(const struct file_comparison *compared, struct text *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", COMPARISON_FORMAT);
    cJSON_AddStringToObject(json, "statistic", statistic_names[compared->statistic]);
    cJSON_AddNumberToObject(json, "min_effect_percent", compared->min_effect_percent);
    cJSON *comparisons = cJSON_AddArrayToObject(json, "comparisons");
    for (size_t i = 0; i < compared->count; i++)
        cJSON_AddItemToArray(comparisons,
                             pairing_json(&compared->pairings[i], &compared->comparisons[i]));
    cJSON_AddNumberToObject(json, "geometric_mean", compared->geometric_mean);
    cJSON *unmatched = cJSON_AddObjectToObject(json, "unmatched");
    for (int side = OLD; side < SIDES; side++)
        add_remarks(unmatched, side_names[side], &compared->unmatched[side]);
    add_remarks(json, "set_aside", &compared->set_aside);
    add_remarks(json, "warnings", &compared->warnings);
    json_add_to_text(out, json);
    cJSON_Delete(json);
}
