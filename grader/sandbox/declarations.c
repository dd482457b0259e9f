#include "grader/sandbox/declarations.h"

#include "grader/base/c_tokens.h"

#include <sys/param.h>

enum {
    TOKEN_LIMIT = 20000, /* some 2,500 lines; brackets can make the search take quadratic time */
};

struct marking {
    struct declarations found;
    const char *copied; /* the source has been copied up to here */
};

/* The next of these tokens that is not inside further brackets, or the C_TOKEN_END. */
static const struct c_token *next_of(const struct c_token *token, const char *ends)
{
    while (token->kind != C_TOKEN_END && !c_token_is_any(token, ends)) {
        token = c_token_closing(token);
        token += token->kind != C_TOKEN_END;
    }
    return token;
}

/* The name that these tokens declare, if they are only names and stars and then array sizes. */
static const struct c_token *declared_name(const struct c_token *token, const struct c_token *end)
{
    while (token < end && (token->kind == C_TOKEN_NAME || c_token_is(token, "*"))) {
        if (c_token_is_any(token, "return goto else do static extern typedef register"))
            return NULL;
        token++;
    }
    const struct c_token *name = token - 1;
    while (token < end && c_token_is(token, "["))
        token = c_token_closing(token) + 1;
    bool is_tag = c_token_is_any(name - 1, "struct union enum");
    return token == end && name->kind == C_TOKEN_NAME && !is_tag ? name : NULL;
}

static void add_mark(struct marking *marking, const struct c_token *name, const char *place)
{
    /* Passes over each `name.member =`, to the first use that may read. */
    const struct c_token *use = name + 1;
    while (use->kind != C_TOKEN_END &&
           (use->length != name->length || memcmp(use->start, name->start, name->length) != 0 ||
            (c_token_is(use + 1, ".") && use[2].kind != C_TOKEN_END && c_token_is(use + 3, "="))))
        use++;
    marking->found.has_unset_struct |= use->kind == C_TOKEN_NAME && c_token_is(use + 1, ".");
    marking->found.has_unset_variable |= !c_token_is(use - 1, "&");

    int length = (int)name->length;
    text_add_bytes(&marking->found.marked, marking->copied, (size_t)(place - marking->copied));
    marking->copied = place;
    text_add(&marking->found.marked,
             ", *unset_%zu = __declared_unset((void *)&%.*s, sizeof %.*s, \"%.*s\")",
             marking->found.marked.length, length, name->start, length, name->start, length,
             name->start);
}

/* Does nothing unless a declaration begins here. */
static void mark_statement(struct marking *marking, const struct c_token *first)
{
    if (first->kind != C_TOKEN_NAME)
        return;
    const struct c_token *name = declared_name(first, next_of(first, "= , ; { } ( )"));
    if (!name || name == first)
        return;
    const struct c_token *last = next_of(first, "; } )");
    if (!c_token_is(last, ";"))
        return; /* such as a * b, among the values of an array */
    for (const struct c_token *end; first < last; first = end + 1) {
        end = next_of(first, ", ;");
        name = declared_name(first, end);
        if (name && end->start > marking->copied)
            add_mark(marking, name, end->start);
    }
}

/* Returns the closing brace of a struct or a union. */
static const struct c_token *pass_members(struct marking *marking, const struct c_token *brace)
{
    const struct c_token *closing = c_token_closing(brace);
    for (const struct c_token *token = brace; token < closing; token++)
        marking->found.has_bit_field |= c_token_is(token, ":");
    return closing;
}

/* Drops the preprocessor's lines. */
static struct c_tokens code_of(const char *source)
{
    struct c_tokens tokens = c_tokens_of(source);
    size_t kept = 0;
    for (size_t i = 0; i <= tokens.count; i++)
        if (tokens.items[i].directive == 0)
            tokens.items[kept++] = tokens.items[i];
    return (struct c_tokens){.items = tokens.items, .count = kept - 1};
}

struct declarations declarations_mark(const char *source)
{
    source += text_starts_with(source, "\xEF\xBB\xBF") ? 3 : 0; /* a byte order mark */
    struct marking marking = {.copied = source};
    text_add(&marking.found.marked,
             "void *__declared_unset(void *, __SIZE_TYPE__, const char *);\n#line 1\n");
    struct c_tokens code = code_of(source);
    int depth = 0;
    for (size_t i = 0; i < code.count && code.count <= TOKEN_LIMIT; i++) {
        const struct c_token *token = &code.items[i];
        bool opens = c_token_is(token, "{");
        if (opens && (c_token_is_any(token - MIN(i, 1), "struct union") ||
                      c_token_is_any(token - MIN(i, 2), "struct union"))) {
            i = (size_t)(pass_members(&marking, token) - code.items);
            continue;
        }
        if (opens)
            depth++;
        if (c_token_is(token, "}"))
            depth--;
        if (depth > 0 && (c_token_is_any(token, "; { }") || c_token_is(token - MIN(i, 1), "for")))
            mark_statement(&marking, token + 1);
    }
    text_add(&marking.found.marked, "%s", marking.copied);
    free(code.items);
    return marking.found;
}
