#include "grader/class/batch/remembered.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/sheet/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FORMAT = 1,
    LIMIT_BYTES = 64 << 20,
};

static cJSON *sources_of(const struct remembered *remembered)
{
    return cJSON_GetObjectItemCaseSensitive(remembered->json, "sources");
}

bool remembered_load(const char *out, struct remembered *remembered, struct error *error)
{
    char *path = text_format("%s/state/decisions.json", out);
    remembered->json = file_exists(path) ? json_load(path, LIMIT_BYTES, error)
                                         : cJSON_Parse("{\"format\": 1, \"sources\": {}}");
    bool ok = (json_number(remembered->json, "format", 0) == FORMAT &&
               cJSON_IsObject(sources_of(remembered))) ||
              error_set(error, "%s is damaged, or not in format %d", path, FORMAT);
    free(path);
    return ok;
}

bool remembered_save(const char *out, const struct remembered *remembered, struct error *error)
{
    char *path = text_format("%s/state/decisions.json", out);
    bool ok = !sources_of(remembered)->child || json_save(path, remembered->json, error);
    free(path);
    return ok;
}

void remembered_free(struct remembered *remembered)
{
    cJSON_Delete(remembered->json);
    remembered->json = NULL;
}

/* The same however a spreadsheet saved the row again, and wherever it was moved. */
static struct digest key_of(const struct decision *decision)
{
    static const enum decision_column worded[] = {DECISION_STUDENT, DECISION_ID, DECISION_USE_FILE,
                                                  DECISION_BELONGS_TO, DECISION_COMMENT};
    struct text all = {0};
    text_add(&all, "%d %g %g %d %" PRId64, decision->exercise, decision->mark, decision->adjust,
             decision->excused, decision->submitted.latest_s);
    for (size_t i = 0; i < COUNT_OF(worded); i++) {
        char *key = words_key(decision->cells[worded[i]]);
        text_add(&all, "|%s", key);
        free(key);
    }
    struct digest key = digest_of(all.data, all.length);
    text_free(&all);
    return key;
}

uint64_t remembered_version(struct remembered *remembered, const struct decision *decision,
                            uint64_t version)
{
    if (*decision->cells[DECISION_SOURCE])
        return decision->version;
    struct digest key = key_of(decision);
    const char *stored = json_string(sources_of(remembered), key.hex, NULL);
    if (stored)
        return strtoull(stored, NULL, 16);
    char digits[24];
    snprintf(digits, sizeof digits, "%016" PRIx64, version);
    cJSON_AddStringToObject(sources_of(remembered), key.hex, digits);
    return version;
}
