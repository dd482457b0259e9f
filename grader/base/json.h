/* Strict reading and plain writing on top of cJSON. */
#ifndef GRADER_BASE_JSON_H
#define GRADER_BASE_JSON_H

#include "grader/base/base.h"

#include <cjson/cJSON.h>

/* A value that is deleted when its block is left. */
#define SCOPED_JSON __attribute__((cleanup(json_release))) cJSON *const
void json_release(cJSON *const *json);

/* NULL unless all of the text is one JSON value. The error gives name and the line. */
cJSON *json_parse(const struct text *text, const char *name, struct error *error);
cJSON *json_load(const char *path, size_t limit, struct error *error);

void json_add_to_text(struct text *text, const cJSON *json);
bool json_save(const char *path, const cJSON *json, struct error *error);

/* A field by its exact name, or NULL. */
cJSON *json_field(const cJSON *object, const char *name);

/* Its value, or false or the fallback if it is absent or of another type. */
bool json_flag(const cJSON *object, const char *name);
const char *json_string(const cJSON *object, const char *name, const char *fallback);
double json_number(const cJSON *object, const char *name, double fallback);

#endif
