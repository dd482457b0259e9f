/* Which names are the author's own is decided without a parser, from what stands before a name: a
 * type, as in `double *sorted`, or a comma in such a declaration. Other names come from a header
 * and keep their spelling, so that calling time() is not taken for calling clock(). */
#include "grader/class/copies/outline.h"

#include "grader/base/c_tokens.h"
#include "grader/base/memory.h"
#include "harness/statistics/random.h"

#include <stdlib.h>
#include <string.h>

#define TYPE_WORDS                                                                                 \
    "void char short int long float double signed unsigned bool _Bool const volatile FILE "        \
    "__int128"
#define STATEMENT_WORDS "return else goto case sizeof do"
#define TAG_WORDS "struct union enum"
#define OTHER_WORDS                                                                                \
    "static inline extern register restrict typedef if for while switch __attribute__ __asm__ asm"

enum {
    DEPTH_LIMIT = 256, /* brackets that are deeper count as being at this depth */
};

/* A name that the source declares, and its number in the piece that last met it. */
struct name {
    uint64_t hash;
    size_t piece, number;
};

struct reader {
    struct c_tokens tokens;
    bool *declares; /* for each token */
    uint64_t *keys; /* for each token: a hash, in which members and tags differ from other names */
    struct name *names;
    size_t name_count;
};

uint64_t outline_mix(uint64_t hash, uint64_t value)
{
    return bl_random_next(&(struct bl_random){hash ^ value});
}

static uint64_t hash_of(const struct c_token *token)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < token->length; i++)
        hash = outline_mix(hash, (unsigned char)token->start[i]);
    return hash;
}

/* The token some places before number i; before the start, the end mark. */
static const struct c_token *before(const struct reader *reader, size_t i, size_t places)
{
    return &reader->tokens.items[i >= places ? i - places : reader->tokens.count];
}

static bool follows_a_type(const struct reader *reader, size_t i)
{
    size_t places = 1;
    while (c_token_is(before(reader, i, places), "*"))
        places++;
    const struct c_token *type = before(reader, i, places),
                         *earlier = before(reader, i, places + 1);
    if (c_token_is(type, "(")) /* a pointer to a function */
        return places > 1 && c_token_is(reader->tokens.items + i + 1, ")") &&
               c_token_is(reader->tokens.items + i + 2, "(");
    if (type->kind != C_TOKEN_NAME || type->directive != reader->tokens.items[i].directive ||
        c_token_is_any(type, STATEMENT_WORDS))
        return false;
    if (c_token_is(earlier, "#"))
        return c_token_is(type, "define");
    if (c_token_is_any(type, TAG_WORDS))
        return c_token_is(reader->tokens.items + i + 1, "{");
    /* After a star, only a name that is surely a type tells a declaration from a product. */
    return places == 1 || c_token_is_any(type, TYPE_WORDS) ||
           c_token_is_any(earlier, TAG_WORDS " const static ; { }") ||
           (type->length > 2 && memcmp(type->start + type->length - 2, "_t", 2) == 0);
}

/* What is known of the code within one pair of brackets. */
struct scope {
    bool members, enumerators;
    bool listing; /* in a declaration, where a comma brings another name */
};

static bool follows_a_comma(const struct reader *reader, size_t i)
{
    size_t places = 1;
    while (c_token_is(before(reader, i, places), "*"))
        places++;
    return c_token_is(before(reader, i, places), ",");
}

static bool is_declared_here(const struct reader *reader, size_t i, const struct scope *scope)
{
    const struct c_token *token = &reader->tokens.items[i], *previous = before(reader, i, 1);
    if (token->kind != C_TOKEN_NAME ||
        c_token_is_any(token, TYPE_WORDS " " STATEMENT_WORDS " " TAG_WORDS " " OTHER_WORDS))
        return false;
    if (scope->enumerators)
        return c_token_is_any(previous, "{ ,");
    if (c_token_is(token + 1, ":") && c_token_is_any(previous, "; { }"))
        return !c_token_is(token, "default");
    if (!c_token_is(previous, "define") &&
        (token[1].kind == C_TOKEN_NAME || c_token_is(token + 1, "*")))
        return false; /* it is a type itself */
    return follows_a_type(reader, i) || (scope->listing && follows_a_comma(reader, i)) ||
           (c_token_is(previous, "}") && c_token_is(token + 1, ";"));
}

static bool opens(const struct reader *reader, size_t i, const char *tags)
{
    return c_token_is(&reader->tokens.items[i], "{") &&
           (c_token_is_any(before(reader, i, 1), tags) ||
            c_token_is_any(before(reader, i, 2), tags));
}

static void find_declarations(struct reader *reader)
{
    struct scope scopes[DEPTH_LIMIT] = {0}, *scope = scopes;
    for (size_t i = 0; i < reader->tokens.count; i++) {
        const struct c_token *token = &reader->tokens.items[i], *previous = before(reader, i, 1);
        bool declares = reader->declares[i] = is_declared_here(reader, i, scope);
        bool member = c_token_is_any(previous, ". ->") || (declares && scope->members);
        reader->keys[i] =
            outline_mix(hash_of(token), c_token_is_any(previous, TAG_WORDS) ? 2 : member);
        if (declares)
            reader->names[reader->name_count++] = (struct name){.hash = reader->keys[i]};
        scope->listing =
            (scope->listing || (declares && !token->directive)) && !c_token_is_any(token, "; {");
        if (c_token_is_any(token, "( [ {") && scope < scopes + DEPTH_LIMIT - 1)
            *++scope = (struct scope){.members = opens(reader, i, "struct union"),
                                      .enumerators = opens(reader, i, "enum")};
        else if (c_token_is_any(token, ") ] }") && scope > scopes)
            scope--;
    }
}

static int by_hash(const void *left, const void *right)
{
    const struct name *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

/* The last token of the piece that starts with this one. */
static const struct c_token *end_of_piece(const struct c_token *token)
{
    if (token->directive) {
        while (token[1].directive == token->directive)
            token++;
        return token;
    }
    for (bool after_parameters = false;; token++) {
        bool body = after_parameters && c_token_is(token, "{");
        token = c_token_closing(token);
        after_parameters = c_token_is(token, ")");
        if (token->kind == C_TOKEN_END)
            return token - 1;
        if (body || c_token_is(token, ";"))
            return token;
    }
}

static bool says_nothing(const struct c_token *first, const struct c_token *last)
{
    if (first->directive)
        return c_token_is(first + 1, "include");
    for (const struct c_token *token = first; token < last; token++)
        if (c_token_is_any(token, "= { typedef"))
            return false;
    return last == first || (c_token_is(last, ";") && c_token_is(last - 1, ")"));
}

static void add_piece(struct reader *reader, size_t first, size_t last, struct outline *outline)
{
    size_t numbers = 0, start = outline->count;
    for (size_t i = first; i <= last; i++) {
        if (c_token_is_any(&reader->tokens.items[i], "{ }"))
            continue;
        struct name *name = bsearch(&(struct name){.hash = reader->keys[i]}, reader->names,
                                    reader->name_count, sizeof *name, by_hash);
        if (name && (reader->declares[i] || name->piece != first + 1)) {
            name->piece = first + 1;
            name->number = ++numbers;
        }
        outline->words[outline->count++] = name ? (struct outline_word){.variable = name->number}
                                                : (struct outline_word){.hash = reader->keys[i]};
    }
    if (outline->count > start)
        outline->words[outline->count - 1].ends_piece = true;
}

struct outline outline_of(const char *source)
{
    struct reader reader = {.tokens = c_tokens_of(source)};
    size_t room = reader.tokens.count + 1;
    reader.declares = memory_new(room, sizeof *reader.declares);
    reader.keys = memory_new(room, sizeof *reader.keys);
    reader.names = memory_new(room, sizeof *reader.names);
    find_declarations(&reader);
    qsort(reader.names, reader.name_count, sizeof *reader.names, by_hash);

    struct outline outline = {.words = memory_new(room, sizeof *outline.words)};
    const struct c_token *all = reader.tokens.items;
    for (size_t first = 0, last; first < reader.tokens.count; first = last + 1) {
        last = (size_t)(end_of_piece(all + first) - all);
        if (!says_nothing(all + first, all + last))
            add_piece(&reader, first, last, &outline);
    }
    free(reader.tokens.items);
    free(reader.declares);
    free(reader.keys);
    free(reader.names);
    return outline;
}
