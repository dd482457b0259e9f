#include "grader/sandbox/characters.h"

#include "grader/base/c_tokens.h"

enum {
    DESCRIBED_LIMIT = 3,
};

static const struct lookalike {
    uint32_t first, last;
    const char *name;
    const char *instead; /* NULL if it should just go */
} lookalikes[] = {
    {0x00A0, 0x00A0, "a no-break space", "an ordinary space"},
    {0x202F, 0x202F, "a narrow no-break space", "an ordinary space"},
    {0x2000, 0x200A, "a typographic space", "an ordinary space"},
    {0x3000, 0x3000, "a full-width space", "an ordinary space"},
    {0x00AD, 0x00AD, "a soft hyphen, which is invisible", NULL},
    {0x200B, 0x200F, "a zero-width character, which is invisible", NULL},
    {0x2060, 0x2064, "a zero-width character, which is invisible", NULL},
    {0xFEFF, 0xFEFF, "a byte order mark, which is invisible", NULL},
    {0x2028, 0x2029, "a typographic line break", "an ordinary one"},
    {0x2212, 0x2212, "a typographic minus sign", "-"},
    {0x2010, 0x2011, "a typographic hyphen", "-"},
    {0x2012, 0x2015, "a typographic dash", "-"},
    {0x2018, 0x201B, "a curly single quote", "'"},
    {0x201C, 0x201F, "a curly double quote", "\""},
    {0x2032, 0x2032, "a prime", "'"},
    {0x00B4, 0x00B4, "an acute accent", "'"},
    {0x00D7, 0x00D7, "a multiplication sign", "*"},
    {0x2217, 0x2217, "a typographic asterisk", "*"},
    {0x00F7, 0x00F7, "a division sign", "/"},
    {0x2026, 0x2026, "an ellipsis", "..."},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x2260, 0x2260, "a not-equal sign", "!="},
    {0x2264, 0x2264, "a less-or-equal sign", "<="},
    {0x2265, 0x2265, "a greater-or-equal sign", ">="},
    {0x037E, 0x037E, "a Greek question mark", ";"},
    {0xFB00, 0xFB04, "a ligature", "separate letters"},
    {0xFF01, 0xFF5E, "a full-width character", "the ordinary one"},
};

bool characters_are_utf16(const struct text *source)
{
    const char *bytes = text_string(source);
    bool marked = text_starts_with(bytes, "\xFF\xFE") || text_starts_with(bytes, "\xFE\xFF");
    bool alternates = source->length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
                      !bytes[1] == !bytes[3];
    return marked || alternates;
}

/* Returns the character at *at, and moves past it. A byte that is not UTF-8 stands for itself. */
static uint32_t take_character(const char **at)
{
    const unsigned char *bytes = (const unsigned char *)*at;
    int length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC2 ? 2 : 1, taken = 1;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (; taken < length && (bytes[taken] & 0xC0) == 0x80; taken++)
        code = code << 6 | (bytes[taken] & 0x3FU);
    bool is_utf8 = length > 1 && taken == length;
    *at += is_utf8 ? length : 1;
    return is_utf8 ? code : bytes[0];
}

/* A quotation that is not closed counts as code, since it may end with a curly quote. */
static bool is_code(const struct c_token *token, const char *at)
{
    if (token->kind == C_TOKEN_END || at < token->start)
        return false;
    return token->kind != C_TOKEN_STRING || token->start[token->length - 1] != token->start[0];
}

static void describe(uint32_t code, size_t line, size_t column, struct text *sentences)
{
    const struct lookalike *known = NULL;
    for (const struct lookalike *row = lookalikes; row < lookalikes + COUNT_OF(lookalikes); row++)
        if (code >= row->first && code <= row->last)
            known = row;
    text_add(sentences, " On line %zu, column %zu is %s (U+%04X)", line, column,
             known ? known->name : "a character that is not ASCII", code);
    if (known && known->instead)
        text_add(sentences, "; type %s in its place.", known->instead);
    else
        text_add(sentences, "%s.", known ? "; delete it" : "");
}

void characters_describe(const struct text *source, const char *source_name,
                         const char *diagnostics, struct text *sentences)
{
    const char *at = text_string(source);
    at += text_starts_with(at, "\xEF\xBB\xBF") ? 3 : 0;
    struct c_tokens tokens = c_tokens_of(at);
    const struct c_token *token = tokens.items;
    size_t line = 1, column = 1, passed_line = 0, found = 0;
    while (*at && found <= DESCRIBED_LIMIT) {
        while (token->kind != C_TOKEN_END && at >= token->start + token->length)
            token++;
        bool in_code = is_code(token, at);
        uint32_t code = take_character(&at);
        if (in_code && code >= 0x80 && line != passed_line) {
            SCOPED_STRING place = text_format("%s:%zu:", source_name, line);
            if (diagnostics && !strstr(diagnostics, place))
                passed_line = line;
            else if (++found <= DESCRIBED_LIMIT)
                describe(code, line, column, sentences);
        }
        line += code == '\n';
        column = code == '\n' ? 1 : column + 1;
    }
    free(tokens.items);
    if (found > DESCRIBED_LIMIT)
        text_add(sentences, " There are more after these.");
}
