#include "grader/commands/analyst/ab/reports.h"

#include "grader/base/json.h"
#include "harness/reporting/output.h"

void ab_write_text(const struct ab_report *report, FILE *out)
{
    const struct ab_side *sides = report->ab->sides;
    for (enum ab_side_name side = 0; side < AB_SIDES; side++)
        fprintf(out, "%s: %s\n", ab_side_names[side], sides[side].given);
    bl_write_table(report->study, report->environment, out);
    if (sides[AB_OLD].unmatched_count + sides[AB_NEW].unmatched_count > 0)
        fputc('\n', out);
    for (enum ab_side_name side = 0; side < AB_SIDES; side++)
        for (size_t i = 0; i < sides[side].unmatched_count; i++)
            fprintf(out, "only in %s: %s\n", ab_side_names[side], sides[side].unmatched[i]);
}

static void add_if_known(cJSON *json, const char *name, const char *value)
{
    cJSON_AddItemToObject(json, name, value ? cJSON_CreateString(value) : cJSON_CreateNull());
}

void ab_write_json(const struct ab_report *report, FILE *out)
{
    cJSON *json = bl_study_json(report->study, report->environment);
    cJSON *unmatched = cJSON_AddObjectToObject(json, "unmatched");
    for (enum ab_side_name which = 0; which < AB_SIDES; which++) {
        const struct ab_side *side = &report->ab->sides[which];
        cJSON_AddItemToObject(unmatched, ab_side_names[which],
                              cJSON_CreateStringArray(side->unmatched, (int)side->unmatched_count));
        cJSON *described = cJSON_AddObjectToObject(json, ab_side_names[which]);
        cJSON_AddStringToObject(described, report->ab->commands ? "command" : "program",
                                side->given);
        add_if_known(described, "compiler", side->contents.compiler);
        add_if_known(described, "flags", side->contents.flags);
    }
    struct text printed = {0};
    json_add_to_text(&printed, json);
    fputs(text_string(&printed), out);
    text_free(&printed);
    cJSON_Delete(json);
}
