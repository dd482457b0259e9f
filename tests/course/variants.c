#include "tests/course/variants.h"

#include "grader/base/memory.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <ctype.h>
#include <stdlib.h>

struct span {
    const char *start, *end;
};

struct parser {
    struct variants variants;
    const char *folder, *solution;
    char *function; /* the one that the added lines replace, or NULL */
    struct text removed, added;
};

/* A definition starts in the first column and ends at the next brace there. */
static struct span find_function(const char *source, const char *name, const char **name_at)
{
    size_t length = strlen(name);
    for (const char *at = source; (at = strstr(at, name)); at += length) {
        const char *line = at;
        while (line > source && line[-1] != '\n')
            line--;
        const char *end = strstr(at, "\n}\n");
        if (isalpha((unsigned char)*line) && at > line && strchr(" *", at[-1]) &&
            at[length] == '(' && *strpbrk(at, ";{") == '{' && end) {
            *name_at = at;
            return (struct span){line, end + strlen("\n}\n")};
        }
    }
    ck_abort_msg("no function called %s in:\n%.3000s", name, source);
    abort();
}

static void replace(char **source, struct span span, const char *with)
{
    char *edited = text_format("%.*s%s%s", (int)(span.start - *source), *source, with, span.end);
    free(*source);
    *source = edited;
}

char *variants_emptied(const char *source, const char *const *functions)
{
    char *emptied = text_copy(source);
    for (; *functions; functions++) {
        const char *name;
        struct span span = find_function(emptied, *functions, &name);
        int type_length = (int)(name - span.start);
        char *body = strncmp(span.start, "void ", (size_t)type_length) == 0
                         ? text_copy("{\n}\n")
                         : text_format("{\n    return (%.*s){0};\n}\n", type_length, span.start);
        span.start = strchr(name, '{');
        replace(&emptied, span, body);
        free(body);
    }
    return emptied;
}

static struct variant *current(struct parser *parser)
{
    ck_assert_msg(parser->variants.count > 0, "an edit comes before any right or wrong line");
    return &parser->variants.items[parser->variants.count - 1];
}

static struct span find_once(const struct variant *variant, const struct text *old)
{
    const char *at = strstr(variant->source, old->data);
    ck_assert_msg(at && !strstr(at + 1, old->data), "%s: this must occur exactly once:\n%s",
                  variant->name, old->data);
    return (struct span){at, at + old->length};
}

static void finish_edit(struct parser *parser)
{
    if (!parser->function && parser->removed.length == 0 && parser->added.length == 0)
        return;
    struct variant *variant = current(parser);
    const char *name;
    struct span span = {variant->source, variant->source};
    if (parser->function)
        span = find_function(variant->source, parser->function, &name);
    else if (parser->removed.length > 0)
        span = find_once(variant, &parser->removed);
    if (parser->removed.length == 0)
        text_add(&parser->added, "\n");
    replace(&variant->source, span, text_string(&parser->added));
    free(parser->function);
    parser->function = NULL;
    text_free(&parser->removed);
    text_free(&parser->added);
}

static void begin_variant(struct parser *parser, bool right, const char *rest)
{
    struct variants *variants = &parser->variants;
    size_t name_length = strcspn(rest, ":");
    variants->items = memory_grow(variants->items, variants->count, sizeof *variants->items);
    variants->items[variants->count++] = (struct variant){
        .name = text_format("%.*s", (int)name_length, rest),
        .right = right,
        .expected = text_copy(rest + name_length + (rest[name_length] == ':')),
        .source = text_copy(parser->solution),
    };
}

static void start_from(struct parser *parser, const char *base)
{
    const char *source = NULL;
    if (strchr(base, '/'))
        source = contents_of(kept(text_format("%s/%s", parser->folder, base)));
    for (size_t i = 0; i + 1 < parser->variants.count; i++)
        if (strcmp(parser->variants.items[i].name, base) == 0)
            source = parser->variants.items[i].source;
    ck_assert_msg(source, "no earlier submission is called %s", base);
    free(current(parser)->source);
    current(parser)->source = text_copy(source);
}

static void add_line(struct text *text, const char *line)
{
    text_add(text, "%s%s", text->length > 0 ? "\n" : "", line[1] ? line + 2 : "");
}

static void add_quote(struct variant *variant, const char *text, bool wanted)
{
    variant->quotes = memory_grow(variant->quotes, variant->quote_count, sizeof *variant->quotes);
    variant->quotes[variant->quote_count++] =
        (struct quote){.text = text_copy(text), .wanted = wanted};
}

static void parse_line(struct parser *parser, const char *line)
{
    if (*line == '+') {
        add_line(&parser->added, line);
        return;
    }
    if (*line != '-' || parser->added.length > 0 || parser->function)
        finish_edit(parser);
    if (*line == '-')
        add_line(&parser->removed, line);
    else if (text_starts_with(line, "@ "))
        parser->function = text_copy(line + 2);
    else if (text_starts_with(line, "< "))
        start_from(parser, line + 2);
    else if (text_starts_with(line, "says "))
        add_quote(current(parser), line + strlen("says "), true);
    else if (text_starts_with(line, "lacks "))
        add_quote(current(parser), line + strlen("lacks "), false);
    else if (text_starts_with(line, "right ") || text_starts_with(line, "wrong "))
        begin_variant(parser, *line == 'r', line + strlen("right "));
    else
        ck_assert_msg(*line == '\0' || *line == '#', "cannot read this line: %s", line);
}

struct variants variants_load(const struct exercise *exercise)
{
    struct parser parser = {.solution = contents_of(kept(exercise_solution_path(exercise)))};
    parser.folder = kept(text_format("grader/course/%s", exercise->folder));
    const char *path = kept(text_format("%s/submissions.txt", parser.folder));
    char *lines = text_copy(contents_of(path));
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));)
        parse_line(&parser, line);
    finish_edit(&parser);
    free(lines);
    return parser.variants;
}

void variants_free(struct variants *variants)
{
    for (size_t i = 0; i < variants->count; i++) {
        struct variant *variant = &variants->items[i];
        free(variant->name);
        free(variant->expected);
        for (size_t k = 0; k < variant->quote_count; k++)
            free(variant->quotes[k].text);
        free(variant->quotes);
        free(variant->source);
    }
    free(variants->items);
}
