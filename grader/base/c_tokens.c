#include "grader/base/c_tokens.h"

#include "grader/base/base.h"

#include <ctype.h>

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* A backslash that ends its line joins the next line to it. 0 if none comes next. */
static size_t splice_length(const char *at)
{
    if (at[0] != '\\' || (at[1] != '\n' && at[1] != '\r'))
        return 0;
    return at[1] == '\r' && at[2] == '\n' ? 3 : 2;
}

static size_t line_length(const char *at)
{
    size_t length = 0;
    while (at[length] && at[length] != '\n' && at[length] != '\r')
        length += splice_length(at + length) > 0 ? splice_length(at + length) : 1;
    return length;
}

/* How many bytes of comment, spliced line or white space other than a newline come next. */
static size_t gap_length(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return line_length(at);
    if (at[0] == '/' && at[1] == '*') {
        const char *end = at + 2;
        while (*end && !(end[0] == '*' && end[1] == '/'))
            end++;
        return (size_t)(end - at) + (*end ? 2 : 0);
    }
    return *at == '\\' ? splice_length(at) : strspn(at, " \t\f\v");
}

static size_t quoted_length(const char *at)
{
    size_t length = 1;
    while (at[length] && at[length] != *at && at[length] != '\n')
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == *at);
}

static size_t number_length(const char *at)
{
    size_t length = 1;
    while (is_name_byte(at[length]) || at[length] == '.' ||
           ((at[length] == '+' || at[length] == '-') && strchr("eEpP", at[length - 1])))
        length++;
    return length;
}

static struct c_token token_at(const char *at)
{
    struct c_token token = {.kind = C_TOKEN_SYMBOL, .start = at, .length = 1};
    if (*at == '"' || *at == '\'') {
        token.kind = C_TOKEN_STRING;
        token.length = quoted_length(at);
    } else if (isdigit((unsigned char)at[*at == '.'])) {
        token.kind = C_TOKEN_NUMBER;
        token.length = number_length(at);
    } else if (is_name_byte(*at)) {
        token.kind = C_TOKEN_NAME;
        while (is_name_byte(at[token.length]))
            token.length++;
    } else {
        static const char longer[] =
            "<<= >>= ... -> ++ -- << >> <= >= == != && || += -= *= /= %= &= ^= |= ##";
        for (size_t length = 2; length <= 3 && at[length - 1]; length++)
            if (c_token_is_any(&(struct c_token){.start = at, .length = length}, longer))
                token.length = length;
    }
    return token;
}

struct c_tokens c_tokens_of(const char *source)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    struct c_tokens tokens = {0};
    unsigned directives = 0, directive = 0;
    const char *at = source + (text_starts_with(source, byte_order_mark) ? 3 : 0);
    for (;;) {
        size_t gap = gap_length(at);
        if (gap > 0 || *at == '\n' || *at == '\r') {
            directive = gap > 0 ? directive : 0;
            at += gap > 0 ? gap : 1;
            continue;
        }
        tokens.items = memory_grow(tokens.items, tokens.count, sizeof *tokens.items);
        if (!*at) {
            tokens.items[tokens.count] = (struct c_token){.kind = C_TOKEN_END, .start = at};
            return tokens;
        }
        if (*at == '#' && directive == 0)
            directive = ++directives;
        struct c_token token = token_at(at);
        token.directive = directive;
        tokens.items[tokens.count++] = token;
        at += token.length;
    }
}

bool c_token_is(const struct c_token *token, const char *spelling)
{
    return strlen(spelling) == token->length && memcmp(token->start, spelling, token->length) == 0;
}

bool c_token_is_any(const struct c_token *token, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == token->length && memcmp(token->start, words, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

const struct c_token *c_token_closing(const struct c_token *token)
{
    for (long depth = 0; token->kind != C_TOKEN_END; token++) {
        depth += c_token_is_any(token, "( [ {") - c_token_is_any(token, ") ] }");
        if (depth <= 0)
            break;
    }
    return token;
}
