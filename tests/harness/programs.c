#include "tests/harness/programs.h"

#include "tests/support/shell.h"
#include "tests/support/suite.h"

void build_program(const char *name, const char *compiler, const char *source)
{
    shell_ok("%s -O2 -I. tests/harness/data/%s " BUILD
             "/libbenchlings.a -lcjson -lm -o \"$SCRATCH/%s\"",
             compiler, source, name);
}

cJSON *load_results(const char *name)
{
    cJSON *json = cJSON_Parse(shell_ok("cat \"$SCRATCH/%s\"", name));
    ck_assert_ptr_nonnull(json);
    return json;
}

const cJSON *item_of(const cJSON *json, const char *list, int index)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(json, list), index);
}
