/* What the tests of `benchlings compare` share: small result files, and reading its JSON. */
#ifndef TESTS_COMPARE_RUNNING_H
#define TESTS_COMPARE_RUNNING_H

#include "tests/support/shell.h"

#define DATA "tests/compare/data/"
#define COMMAND_TIMES(command, times) "{\"command\": \"" command "\", \"times\": [" times "]}"
#define HYPERFINE(results) "{\"results\": [" results "]}"
#define TIMES(times) HYPERFINE(COMMAND_TIMES("a", times))
#define GOOGLE(fields) "{\"benchmarks\": [{\"name\": \"a\", " fields "}]}"
#define OURS(fields) "{\"format\": 1, \"cases\": [{\"name\": \"a\", " fields "}]}"

/* Runs it on two files with these contents. */
struct shell_result compare(const char *old, const char *new, const char *options);

/* A field of one comparison, as JSON text or as a number. */
const char *field(struct shell_result result, int index, const char *name);
double number(struct shell_result result, int index, const char *name);

#endif
