/* Memory and errors. Text is in text.c. */
#include "grader/base/base.h"

#include <errno.h>

void memory_exhausted(void)
{
    fputs("benchlings: out of memory\n", stderr);
    _Exit(2);
}

static void *must_have(void *memory)
{
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_new(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    return must_have(reallocarray(items, count ? count : 1, size));
}

void *memory_grow(void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        items = memory_resize(items, count ? 2 * count : 1, size);
    memset((char *)items + count * size, 0, size);
    return items;
}

bool error_set(struct error *error, const char *format, ...)
{
    if (error->message[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool error_system(struct error *error, const char *format, ...)
{
    const char *cause = strerror(errno);
    char action[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", action, cause);
}
