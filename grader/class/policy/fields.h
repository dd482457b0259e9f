/* The kinds of value in a course file. Each error names the field and says what it must be. */
#ifndef GRADER_CLASS_POLICY_FIELDS_H
#define GRADER_CLASS_POLICY_FIELDS_H

#include "grader/base/json.h"

#include <stdint.h>

const cJSON *fields_get(const cJSON *object, const char *name);

/* Fails unless this is an object whose fields are among known ("student, due"), each once. */
bool fields_expect(const cJSON *object, const char *what, const char *known, struct error *error);

bool fields_number(const cJSON *object, const char *name, double most, double *value,
                   struct error *error);
bool fields_time(const cJSON *object, const char *name, int64_t *time_s, struct error *error);

/* An absent flag is false. */
bool fields_flag(const cJSON *object, const char *name, bool *value, struct error *error);

/* A string, a whole number or a list of those, as text. The caller frees it. */
char *fields_words(const cJSON *json);

#endif
