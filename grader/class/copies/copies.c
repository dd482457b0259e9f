/* A source is first made an outline, with its author's choices of name and layout taken out.
 *
 * Which names are the author's own is decided without a parser, from what stands before a name: a
 * type, as in `double *sorted`, or a comma in such a declaration. Other names come from a header
 * and keep their spelling, so that calling time() is not taken for calling clock(). */
#include "grader/class/copies/copies.h"
#include "grader/base/c_tokens.h"
#include "grader/class/handin/handin.h"
#include "harness/statistics/random.h"

#define TYPE_WORDS                                                                                 \
    "void char short int long float double signed unsigned bool _Bool const volatile FILE "        \
    "__int128"
#define STATEMENT_WORDS "return else goto case sizeof do"
#define TAG_WORDS "struct union enum"
#define OTHER_WORDS                                                                                \
    "static inline extern register restrict typedef if for while switch __attribute__ __asm__ asm"

enum {
    DEPTH_LIMIT = 256, /* brackets that are deeper count as being at this depth */
    RUN_WORDS = 12,    /* so many in a row that the starter has too are taken to come from it */
};

struct outline_word {
    uint64_t hash; /* of its spelling; every name that the source declares has the same one */
    size_t
        variable; /* which of those names it is, from 1, in the order that its piece meets them */
    bool ends_piece; /* a piece is a function, a declaration outside any, or a #define */
};

struct outline {
    struct outline_word *words; /* the caller frees them */
    size_t count;
};

/* A name that the source declares, and its number in the piece that last met it. */
struct name {
    size_t piece, number;
};

struct reader {
    struct c_tokens tokens;
    bool *declares; /* for each token */
    uint64_t *keys; /* for each token: a hash, in which members and tags differ from other names */
    struct name *names; /* room for one for each token */
    GHashTable *by_key;
};

static uint64_t mix(uint64_t hash, uint64_t value)
{
    return bl_random_next(&(struct bl_random){hash ^ value});
}

static uint64_t hash_of(const struct c_token *token)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < token->length; i++)
        hash = mix(hash, (unsigned char)token->start[i]);
    return hash;
}

/* The token some places before number i; before the start, the end mark. */
static const struct c_token *before(const struct reader *reader, size_t i, size_t places)
{
    return &reader->tokens.items[i >= places ? i - places : reader->tokens.count];
}

/* How many places before number i the nearest token that is no star lies. */
static size_t past_stars(const struct reader *reader, size_t i)
{
    size_t places = 1;
    while (c_token_is(before(reader, i, places), "*"))
        places++;
    return places;
}

static bool follows_a_type(const struct reader *reader, size_t i)
{
    size_t places = past_stars(reader, i);
    const struct c_token *type = before(reader, i, places);
    const struct c_token *earlier = before(reader, i, places + 1);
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
    return follows_a_type(reader, i) ||
           (scope->listing && c_token_is(before(reader, i, past_stars(reader, i)), ",")) ||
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
        reader->keys[i] = mix(hash_of(token), c_token_is_any(previous, TAG_WORDS) ? 2 : member);
        if (declares)
            g_hash_table_insert(reader->by_key, &reader->keys[i], &reader->names[i]);
        scope->listing =
            (scope->listing || (declares && !token->directive)) && !c_token_is_any(token, "; {");
        if (c_token_is_any(token, "( [ {") && scope < scopes + DEPTH_LIMIT - 1)
            *++scope = (struct scope){.members = opens(reader, i, "struct union"),
                                      .enumerators = opens(reader, i, "enum")};
        else if (c_token_is_any(token, ") ] }") && scope > scopes)
            scope--;
    }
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
        struct name *name = g_hash_table_lookup(reader->by_key, &reader->keys[i]);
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

/* Leaves out comments, braces, #include lines and prototypes. */
static struct outline outline_of(const char *source)
{
    struct c_tokens tokens = c_tokens_of(source);
    size_t room = tokens.count + 1;
    SCOPED bool *declares = memory_new(room, sizeof(bool));
    SCOPED uint64_t *keys = memory_new(room, sizeof(uint64_t));
    SCOPED struct name *names = memory_new(room, sizeof(struct name));
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    struct reader reader = {tokens, declares, keys, names, by_key};
    find_declarations(&reader);
    struct outline outline = {.words = memory_new(room, sizeof *outline.words)};
    const struct c_token *all = reader.tokens.items;
    for (size_t first = 0, last; first < reader.tokens.count; first = last + 1) {
        last = (size_t)(end_of_piece(all + first) - all);
        if (!says_nothing(all + first, all + last))
            add_piece(&reader, first, last, &outline);
    }
    free(reader.tokens.items);
    return outline;
}

static void *hash_of_run(const struct outline_word *words)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < RUN_WORDS; i++)
        hash = mix(hash, words[i].hash);
    return GSIZE_TO_POINTER(hash);
}

static size_t words_added(const struct outline *source, const struct outline *starter)
{
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    size_t added = 0, known_until = 0;
    for (size_t i = 0; i + RUN_WORDS <= starter->count; i++)
        g_hash_table_add(runs, hash_of_run(starter->words + i));
    for (size_t i = 0; i < source->count; i++) {
        if (i + RUN_WORDS <= source->count &&
            g_hash_table_contains(runs, hash_of_run(source->words + i)))
            known_until = i + RUN_WORDS;
        if (i >= known_until)
            added++;
    }
    return added;
}

/* A sum of the pieces' hashes, so that their order does not matter. */
static uint64_t hash_of_pieces(const struct outline *outline)
{
    uint64_t sum = 0, piece = 0;
    for (size_t i = 0; i < outline->count; i++) {
        piece = mix(mix(piece, outline->words[i].hash), outline->words[i].variable);
        if (outline->words[i].ends_piece) {
            sum += piece;
            piece = 0;
        }
    }
    return sum;
}

const char *copies_key(const struct exercise *exercise, const char *source)
{
    struct outline outline = outline_of(source);
    struct outline starter = outline_of(handin_kit_files(exercise)->starter);
    bool adds_enough = words_added(&outline, &starter) >= COPIES_FEWEST_ADDED_TOKENS;
    const char *key = adds_enough ? keepf("%016" PRIx64, hash_of_pieces(&outline)) : COPIES_NO_KEY;
    free(outline.words);
    free(starter.words);
    return key;
}
