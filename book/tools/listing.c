/* Cuts a listing out of a source file. */
#include "book/tools/lines.h"
#include "book/tools/sources.h"

#include <ctype.h>

struct range {
    size_t first, end;
};

static bool is_marker(const char *text)
{
    text = lines_unindented(text);
    return text_starts_with(text, "// [") && text_ends_with(text, "]");
}

static size_t find_marker(const struct lines *file, const char *slash, const char *name)
{
    char *marker = text_format("// [%s%s]", slash, name);
    size_t i = 0;
    while (i < file->count && strcmp(lines_unindented(file->items[i].text), marker) != 0)
        i++;
    free(marker);
    return i;
}

static bool find_region(const struct lines *file, const char *name, struct range *range)
{
    *range = (struct range){find_marker(file, "", name), find_marker(file, "/", name)};
    return range->first < range->end && range->end < file->count;
}

/* True for "int name(", "struct name {" and the like, at the start of a line. */
static bool defines(const char *text, const char *name)
{
    if (!isalpha((unsigned char)text[0]) && text[0] != '_')
        return false;
    for (const char *at = text; (at = strstr(at + 1, name));) {
        const char *after = at + strlen(name);
        if (strchr(" *", at[-1]) && (*after == '(' || *after == '[' || strcmp(after, " {") == 0))
            return true;
    }
    return false;
}

static bool is_comment(const char *text)
{
    return text_starts_with(text, "/*") || text_starts_with(text, " *") ||
           text_starts_with(text, "//");
}

/* Takes the last match, which is the definition where there is also a prototype. */
static bool find_definition(const struct lines *file, const char *name, struct range *range)
{
    size_t after = file->count;
    while (after > 0 && !defines(file->items[after - 1].text, name))
        after--;
    if (after == 0)
        return false;
    *range = (struct range){after - 1, after - 1};
    while (range->first > 0 && is_comment(file->items[range->first - 1].text))
        range->first--;
    for (bool in_body = false; range->end < file->count;) {
        const char *text = file->items[range->end++].text;
        in_body = in_body || text_ends_with(text, "{");
        if (in_body ? text[0] == '}' : strchr(text, ';') != NULL)
            break;
    }
    return true;
}

static void add_range(const struct lines *file, struct range range, struct text *out)
{
    size_t indent = SIZE_MAX;
    for (size_t i = range.first; i < range.end; i++) {
        const char *text = file->items[i].text;
        if (*lines_unindented(text) && strspn(text, " ") < indent)
            indent = strspn(text, " ");
    }
    for (size_t i = range.first; i < range.end; i++) {
        const char *text = file->items[i].text;
        if (!is_marker(text))
            text_add(out, "%s\n", *lines_unindented(text) ? text + indent : "");
    }
}

bool source_listing(const char *argument, struct text *out, struct error *error)
{
    char *path = text_copy(argument), *part = strchr(path, '#');
    if (part)
        *part++ = '\0';
    struct lines file = {0};
    bool ok = text_starts_with(path, "exercises/")
                  ? error_set(error, "students edit %s; list its original in grader/course/", path)
                  : lines_read(path, &file, error);
    struct range range = {0, file.count};
    if (ok && part && !find_region(&file, part, &range) &&
        !(*part && find_definition(&file, part, &range)))
        ok = error_set(error, "%s has no region or definition named \"%s\"", path, part);
    if (ok)
        add_range(&file, range, out);
    lines_free(&file);
    free(path);
    return ok;
}
