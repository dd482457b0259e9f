#include "tests/mutants/mutate.h"

#include "grader/base/base.h"
#include "grader/base/c_tokens.h"

/* Operators, bounds and types. Those changes that make no sense in their place fail to compile. */
static const struct {
    const char *from, *to;
} swaps[] = {
    {"+", "-"},
    {"-", "+"},
    {"*", "/"},
    {"/", "*"},
    {"%", "/"},
    {"+=", "-="},
    {"+=", "="},
    {"-=", "+="},
    {"*=", "+="},
    {"^=", "="},
    {"|=", "="},
    {"&=", "="},
    {"==", "!="},
    {"!=", "=="},
    {"&&", "||"},
    {"||", "&&"},
    {"!", ""},
    {"<", "<="},
    {"<=", "<"},
    {">", ">="},
    {">=", ">"},
    {"<", ">"},
    {">", "<"},
    {"true", "false"},
    {"false", "true"},
    {"break", "continue"},
    {"continue", "break"},
    {"double", "float"},
    {"uint64_t", "uint32_t"},
    {"int64_t", "int32_t"},
    {"size_t", "unsigned char"},
    {"volatile", ""},
};

struct site {
    const char *source;
    const struct c_token *function;
    struct mutants *mutants;
};

static size_t count_named(const struct mutants *mutants, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < mutants->count; i++)
        count += text_starts_with(mutants->items[i].name, name);
    return count;
}

/* Replaces the tokens from first to last. */
static void add(const struct site *site, const struct c_token *first, const struct c_token *last,
                const char *with)
{
    const char *start = first->start, *end = last->start + last->length, *line = start;
    while (line > site->source && line[-1] != '\n')
        line--;
    line += strspn(line, " ");
    size_t first_line = strcspn(start, "\n"), removed = (size_t)(end - start);
    struct text name = {0};
    text_add(&name, "%.*s: %.*s[%.*s → %s]%.*s", (int)site->function->length, site->function->start,
             (int)(start - line), line, (int)(removed < first_line ? removed : first_line), start,
             with, (int)strcspn(end, "\n"), end);
    size_t earlier = count_named(site->mutants, name.data);
    if (earlier > 0)
        text_add(&name, " #%zu", earlier + 1);
    struct mutants *mutants = site->mutants;
    mutants->items = memory_grow(mutants->items, mutants->count, sizeof *mutants->items);
    mutants->items[mutants->count++] = (struct mutant){
        .name = text_take(&name),
        .source = text_format("%.*s%s%s", (int)(start - site->source), site->source, with, end),
    };
}

static bool ends_an_operand(const struct c_token *token)
{
    return c_token_is_any(token, ") ]") || token->kind == C_TOKEN_NUMBER ||
           (token->kind == C_TOKEN_NAME && !c_token_is_any(token, "return sizeof"));
}

/* A literal, or a name in capitals that is used as a value. */
static void change_constant(const struct site *site, const struct c_token *token)
{
    bool named = token->kind == C_TOKEN_NAME && token->length > 1 &&
                 strspn(token->start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == token->length &&
                 !c_token_is(token + 1, "(") && !c_token_is_any(token, "NULL NAN INFINITY EINTR");
    if (!named && token->kind != C_TOKEN_NUMBER)
        return;
    bool fraction = !named && memchr(token->start, '.', token->length);
    const char *changes[] = {fraction ? "* 2" : "+ 1", named || fraction ? "/ 2" : "- 1"};
    for (size_t i = 0; i < (c_token_is(token, "0") ? 1 : COUNT_OF(changes)); i++) {
        char *with = text_format("(%.*s %s)", (int)token->length, token->start, changes[i]);
        add(site, token, token, with);
        free(with);
    }
}

static bool is_declaration(const struct c_token *token)
{
    const struct c_token *next = token + 1;
    while (c_token_is(next, "*"))
        next++;
    return token->kind == C_TOKEN_NAME && next->kind == C_TOKEN_NAME &&
           !c_token_is(token, "return");
}

/* Deletes the simple statement that starts here, and returns where the next statement starts. */
static const struct c_token *delete_statement(const struct site *site, const struct c_token *token)
{
    if (c_token_is_any(token, "{ } else do ;"))
        return token + 1;
    if (c_token_is_any(token, "if for while switch BL_LOOP"))
        return c_token_closing(token + 1) + 1;
    bool label = c_token_is_any(token, "case default") || c_token_is(token + 1, ":");
    const struct c_token *last = token;
    while (last->kind != C_TOKEN_END && !c_token_is(last, label ? ":" : ";"))
        last = c_token_closing(last) + 1;
    bool final_return = c_token_is(token, "return") && last[1].start[-1] == '\n';
    if (!label && !final_return && !is_declaration(token))
        add(site, token, last, ";");
    return last + 1;
}

static void mutate_body(const struct site *site, const struct c_token *open)
{
    const struct c_token *close = c_token_closing(open);
    for (const struct c_token *token = open + 1; token < close; token++) {
        if (token->directive ||
            (c_token_is(token, "*") && (!ends_an_operand(token - 1) || token->start[1] != ' ')))
            continue;
        for (size_t i = 0; i < COUNT_OF(swaps); i++)
            if (c_token_is(token, swaps[i].from))
                add(site, token, token, swaps[i].to);
        change_constant(site, token);
    }
    for (const struct c_token *token = open + 1; token < close;)
        token = delete_statement(site, token);
}

struct mutants mutants_of(const char *source)
{
    struct mutants mutants = {0};
    struct c_tokens tokens = c_tokens_of(source);
    for (size_t i = 0; i < tokens.count; i++) {
        const struct c_token *token = &tokens.items[i];
        if (token->directive || token->kind != C_TOKEN_NAME || !c_token_is(token + 1, "("))
            continue;
        const struct c_token *open = c_token_closing(token + 1) + 1;
        if (!c_token_is(open, "{"))
            continue;
        mutate_body(&(struct site){source, token, &mutants}, open);
        i = (size_t)(c_token_closing(open) - tokens.items);
    }
    free(tokens.items);
    return mutants;
}

void mutants_free(struct mutants *mutants)
{
    for (size_t i = 0; i < mutants->count; i++) {
        free(mutants->items[i].name);
        free(mutants->items[i].source);
    }
    free(mutants->items);
}
