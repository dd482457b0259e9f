#include "book/tools/lines.h"

#include "grader/base/file.h"

const char *lines_unindented(const char *text)
{
    return text + strspn(text, " ");
}

/* fence is how many backticks opened the block that we are in, or 0. */
static enum line_place place_of(const char *text, size_t *fence)
{
    text = lines_unindented(text);
    size_t backticks = strspn(text, "`");
    if (*fence == 0) {
        *fence = backticks >= 3 && !strchr(text + backticks, '`') ? backticks : 0;
        return *fence ? LINE_OPENS_FENCE : LINE_PROSE;
    }
    if (backticks < *fence || *lines_unindented(text + backticks))
        return LINE_FENCED;
    *fence = 0;
    return LINE_CLOSES_FENCE;
}

bool lines_read(const char *path, struct lines *lines, struct error *error)
{
    struct text contents = {0};
    bool ok = file_read(path, LINES_FILE_LIMIT_BYTES, &contents, error);
    const char *rest = ok ? text_string(&contents) : "";
    if (text_starts_with(rest, "\xef\xbb\xbf"))
        rest += 3;
    *lines = (struct lines){0};
    for (size_t fence = 0; *rest;) {
        size_t length = strcspn(rest, "\n");
        int shown = (int)length - (length > 0 && rest[length - 1] == '\r');
        char *text = text_format("%.*s", shown, rest);
        lines->items = memory_grow(lines->items, lines->count, sizeof *lines->items);
        lines->items[lines->count++] = (struct line){text, place_of(text, &fence)};
        rest += length + (rest[length] == '\n');
    }
    text_free(&contents);
    return ok;
}

void lines_free(struct lines *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        free(lines->items[i].text);
    free(lines->items);
    *lines = (struct lines){0};
}
