#include "tests/compare/running.h"

#include "grader/base/json.h"
#include "tests/support/suite.h"

struct shell_result compare(const char *old, const char *new, const char *options)
{
    scratch_write("old.json", old);
    scratch_write("new.json", new);
    return shell("cd \"$SCRATCH\" && \"$BENCHLINGS\" compare old.json new.json %s", options);
}

const char *field(struct shell_result result, int index, const char *name)
{
    ck_assert_msg(result.status == 0, "%s", result.err);
    cJSON *json = cJSON_Parse(result.out);
    cJSON *comparison = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "comparisons"), index);
    char *printed = cJSON_PrintUnformatted(cJSON_GetObjectItem(comparison, name));
    cJSON_Delete(json);
    ck_assert_ptr_nonnull(printed);
    return kept(printed);
}

double number(struct shell_result result, int index, const char *name)
{
    return strtod(field(result, index, name), NULL);
}
