/* Finds links to files and headings that are not there. Links to the web are not followed. */
#include "book/tools/job.h"
#include "grader/base/file.h"

#include <ctype.h>

/* The anchor that GitHub and mdBook both give a heading. */
static char *anchor_of(const char *heading)
{
    struct text anchor = {0};
    for (const char *at = lines_unindented(heading + strspn(heading, "#")); *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (isalnum(byte) || byte >= 0x80 || strchr("-_ ", byte))
            text_add(&anchor, "%c", byte == ' ' ? '-' : tolower(byte));
    }
    return text_take(&anchor);
}

static bool has_anchor(const char *path, const char *wanted)
{
    struct lines page;
    lines_read(path, &page, &(struct error){0});
    bool found = false;
    for (size_t i = 0; i < page.count && !found; i++) {
        char *anchor = anchor_of(page.items[i].text);
        found = page.items[i].place == LINE_PROSE && page.items[i].text[0] == '#' &&
                strcmp(anchor, wanted) == 0;
        free(anchor);
    }
    lines_free(&page);
    return found;
}

static void check_link(struct job *job, const char *path, size_t index, const char *start)
{
    char *target = text_format("%.*s", (int)strcspn(start, ") "), start);
    char *anchor = strchr(target, '#');
    if (anchor)
        *anchor++ = '\0';
    bool in_book = text_starts_with(path, "book/");
    char *file = *target ? text_format("%s%s", in_book ? "book/" : "", target) : text_copy(path);
    if (strchr(target, ':')) {
        /* It has a scheme. */
    } else if (in_book && text_starts_with(target, "..")) {
        job_problem(job, path, index, "%s is not in the built site; name it without a link",
                    target);
    } else if (!file_exists(file)) {
        job_problem(job, path, index, "dead link: there is no %s", file);
    } else if (anchor && text_ends_with(file, ".md") && !has_anchor(file, anchor)) {
        job_problem(job, path, index, "dead link: %s has no heading #%s", file, anchor);
    }
    free(file);
    free(target);
}

void links_check(struct job *job, const char *path, const struct lines *page)
{
    bool in_code = false; /* a code span can run over lines, but not over paragraphs */
    for (size_t i = 0; i < page->count; i++) {
        const char *text = page->items[i].text;
        if (page->items[i].place != LINE_PROSE || !*text || text_starts_with(text, "<!--")) {
            in_code = false;
            continue;
        }
        for (const char *at = text; *at; at++) {
            in_code ^= *at == '`';
            if (!in_code && text_starts_with(at, "]("))
                check_link(job, path, i, at + strlen("]("));
            else if (!in_code && text[0] == '[' && at == strchr(text, ']') && at[1] == ':' &&
                     text[1] != '^')
                check_link(job, path, i, lines_unindented(at + strlen("]:")));
        }
    }
}
