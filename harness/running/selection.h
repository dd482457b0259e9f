/* The two options that narrow a run: --filter and --pin. Each function returns NULL, or a message
 * that the caller frees. */
#ifndef HARNESS_RUNNING_SELECTION_H
#define HARNESS_RUNNING_SELECTION_H

#include "harness/running/options.h"

#include <regex.h>

/* Unless it fails, the caller passes the pattern to regfree. */
char *bl_compile_filter(const struct bl_options *options, regex_t *pattern);

char *bl_pin(const struct bl_options *options);

#endif
