/* JSON as benchmark tools and shells really save it: with bare NaN and Infinity, which become null,
 * with a byte-order mark, or in UTF-16. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_RESULTS_FILE_H
#define GRADER_COMMANDS_ANALYST_COMPARE_RESULTS_FILE_H

#include "grader/base/json.h"

cJSON *results_file_load(const char *path, struct error *error);

#endif
