/* Single lines that quote what was found in a file, made safe for a terminal and for JSON. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_REMARKS_H
#define GRADER_COMMANDS_ANALYST_COMPARE_REMARKS_H

#include <stdarg.h>
#include <stddef.h>

struct remarks {
    char **lines;
    size_t count;
};

__attribute__((format(printf, 2, 3))) void remarks_add(struct remarks *remarks, const char *format,
                                                       ...);
void remarks_free(struct remarks *remarks);

/* New strings, which the caller frees. */
char *remark_copy(const char *string);
__attribute__((format(printf, 1, 0))) char *remark_format(const char *format, va_list arguments);

#endif
