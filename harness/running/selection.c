#include "harness/running/selection.h"

#include "harness/support.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <string.h>

char *bl_compile_filter(const struct bl_options *options, regex_t *pattern)
{
    int code = regcomp(pattern, options->filter ? options->filter : "^", REG_EXTENDED | REG_NOSUB);
    if (code == 0)
        return NULL;
    char reason[100];
    regerror(code, pattern, reason, sizeof reason);
    return bl_format("--filter \"%s\" is not a regular expression: %s", options->filter, reason);
}

char *bl_pin(const struct bl_options *options)
{
    if (options->pin == BL_UNPINNED)
        return NULL;
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(options->pin, &set);
    if (sched_setaffinity(0, sizeof set, &set) == 0)
        return NULL;
    return bl_format("cannot pin to CPU %" PRIu64 ": %s", options->pin,
                     errno == EINVAL ? "it does not exist or is not allowed" : strerror(errno));
}
