/* A text file as lines, with each line's place among Markdown's fenced blocks. */
#ifndef BOOK_TOOLS_LINES_H
#define BOOK_TOOLS_LINES_H

#include "grader/base/base.h"

enum {
    LINES_FILE_LIMIT_BYTES = 4 << 20,
};

enum line_place {
    LINE_PROSE,
    LINE_OPENS_FENCE,
    LINE_FENCED,
    LINE_CLOSES_FENCE,
};

struct line {
    char *text; /* without its line ending */
    enum line_place place;
};

struct lines {
    struct line *items;
    size_t count;
};

/* Accepts a byte order mark and CRLF. */
bool lines_read(const char *path, struct lines *lines, struct error *error);
void lines_free(struct lines *lines);

/* The text after its leading spaces. */
const char *lines_unindented(const char *text);

#endif
