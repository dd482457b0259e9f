#include "grader/commands/analyst/compare/remarks.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"

#include <stdlib.h>
#include <string.h>

char *remark_copy(const char *string)
{
    struct text clean = {0};
    text_add_clean(&clean, string, strlen(string));
    char *line = text_take(&clean);
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return line;
}

char *remark_format(const char *format, va_list arguments)
{
    struct text raw = {0};
    text_add_list(&raw, format, arguments);
    char *line = remark_copy(text_string(&raw));
    text_free(&raw);
    return line;
}

void remarks_add(struct remarks *remarks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remarks->lines = memory_grow(remarks->lines, remarks->count, sizeof *remarks->lines);
    remarks->lines[remarks->count++] = remark_format(format, arguments);
    va_end(arguments);
}

void remarks_free(struct remarks *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        free(remarks->lines[i]);
    free(remarks->lines);
    *remarks = (struct remarks){0};
}
