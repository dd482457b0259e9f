#include "harness/support.h"

#include <stdarg.h>

enum {
    SPELLED_BYTES = sizeof "\\xNN" - 1
};

static void *required(void *memory)
{
    if (!memory) {
        fputs("benchlings: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *bl_allocate(size_t count, size_t size)
{
    return required(calloc(count ? count : 1, size));
}

void bl_free_pointer(void *address_of_pointer)
{
    free(*(void **)address_of_pointer);
}

void *bl_resize(void *items, size_t count, size_t size)
{
    return required(reallocarray(items, count ? count : 1, size));
}

char *bl_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string;
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return required(length < 0 ? NULL : string);
}

/* The bytes of the printable character that starts here, or 0 if none does. */
static size_t printable_length(const unsigned char *at)
{
    static const uint32_t least_for_length[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    if (*at < 0xc0 || *at >= 0xf8)
        return *at >= ' ' && *at < 0x7f ? 1 : 0;
    size_t length = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : 2;
    uint32_t code = *at & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    bool valid =
        code >= least_for_length[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return valid && !reorders ? length : 0;
}

void bl_copy_printable(char *copy, size_t room, const char *string)
{
    char *end = copy;
    for (const unsigned char *at = (const unsigned char *)string; *at;) {
        size_t length = printable_length(at);
        if ((size_t)(end - copy) + (length ? length : SPELLED_BYTES) >= room)
            break;
        if (length) {
            end = mempcpy(end, at, length);
            at += length;
        } else {
            end += sprintf(end, "\\x%02x", *at++);
        }
    }
    *end = '\0';
}

char *bl_printable(const char *string)
{
    size_t room = SPELLED_BYTES * strlen(string) + 1;
    char *copy = bl_allocate(room, 1);
    bl_copy_printable(copy, room, string);
    return copy;
}
