/* Pieces of command lines, for the tests that run benchmark programs. */
#ifndef TESTS_HARNESS_PROGRAMS_H
#define TESTS_HARNESS_PROGRAMS_H

#include <cjson/cJSON.h>

#define BUILD "\"$(dirname \"$BENCHLINGS\")\""
#define QUICK " --warmup-ms 0 --warmup-cap-ms 0 --samples 3 --sample-us 50 --processes 2 "
#define IN_SCRATCH "cd \"$SCRATCH\" && "
#define SUBJECT IN_SCRATCH BUILD "/harness-subject" QUICK

/* Builds a program in the scratch folder from a file in tests/harness/data. */
void build_program(const char *name, const char *compiler, const char *source);

/* A JSON file in the scratch folder. The caller deletes it. */
cJSON *load_results(const char *name);

const cJSON *item_of(const cJSON *json, const char *list, int index);

#endif
