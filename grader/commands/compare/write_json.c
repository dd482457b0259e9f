#include "grader/commands/compare/comparison.h"

#include "harness/output.h"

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

static cJSON *pairing_json(const struct pairing *pairing, const struct bl_comparison *comparison)
{
    cJSON *json = bl_comparison_json(pairing->name, comparison);
    cJSON_AddBoolToObject(json, "tail_worse", pairing->tail_worse);
    for (int side = OLD; side < SIDES; side++) {
        cJSON *series = cJSON_AddObjectToObject(json, side_names[side]);
        cJSON_AddStringToObject(series, "name", pairing->series[side]->name);
        cJSON_AddNumberToObject(series, "count", (double)pairing->series[side]->count);
        cJSON_AddNumberToObject(series, "median_ns", pairing->median_ns[side]);
    }
    return json;
}

void comparison_write_json(const struct file_comparison *compared, struct text *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", COMPARISON_FORMAT);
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
