#include "grader/sandbox/characters.h"

#include "grader/base/c_tokens.h"
#include "grader/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DESCRIBED_LIMIT = 3,
};

static const struct lookalike {
    uint32_t first, last; /* last is 0 for a single character */
    const char *name;
    const char *instead; /* NULL if it should just go */
} lookalikes[] = {
    {.first = 0x00A0, .name = "a no-break space", .instead = "an ordinary space"},
    {.first = 0x202F, .name = "a narrow no-break space", .instead = "an ordinary space"},
    {.first = 0x2000,
     .last = 0x200A,
     .name = "a typographic space",
     .instead = "an ordinary space"},
    {.first = 0x3000, .name = "a full-width space", .instead = "an ordinary space"},
    {.first = 0x00AD, .name = "a soft hyphen, which is invisible"},
    {.first = 0x200B, .last = 0x200F, .name = "a zero-width character, which is invisible"},
    {.first = 0x2060, .last = 0x2064, .name = "a zero-width character, which is invisible"},
    {.first = 0xFEFF, .name = "a byte order mark, which is invisible"},
    {.first = 0x2028,
     .last = 0x2029,
     .name = "a typographic line break",
     .instead = "an ordinary one"},
    {.first = 0x2212, .name = "a typographic minus sign", .instead = "-"},
    {.first = 0x2010, .last = 0x2011, .name = "a typographic hyphen", .instead = "-"},
    {.first = 0x2012, .last = 0x2015, .name = "a typographic dash", .instead = "-"},
    {.first = 0x2018, .last = 0x201B, .name = "a curly single quote", .instead = "'"},
    {.first = 0x201C, .last = 0x201F, .name = "a curly double quote", .instead = "\""},
    {.first = 0x2032, .name = "a prime", .instead = "'"},
    {.first = 0x00B4, .name = "an acute accent", .instead = "'"},
    {.first = 0x00D7, .name = "a multiplication sign", .instead = "*"},
    {.first = 0x2217, .name = "a typographic asterisk", .instead = "*"},
    {.first = 0x00F7, .name = "a division sign", .instead = "/"},
    {.first = 0x2026, .name = "an ellipsis", .instead = "..."},
    {.first = 0x2192, .name = "an arrow", .instead = "->"},
    {.first = 0x2260, .name = "a not-equal sign", .instead = "!="},
    {.first = 0x2264, .name = "a less-or-equal sign", .instead = "<="},
    {.first = 0x2265, .name = "a greater-or-equal sign", .instead = ">="},
    {.first = 0x037E, .name = "a Greek question mark", .instead = ";"},
    {.first = 0xFB00, .last = 0xFB04, .name = "a ligature", .instead = "separate letters"},
    {.first = 0xFF01,
     .last = 0xFF5E,
     .name = "a full-width character",
     .instead = "the ordinary one"},
};

/* Where a file that is not UTF-8 has its punctuation. Its bytes from 0xA0 up are as in Unicode. */
static const uint16_t windows_1252[0xA0] = {
    [0x85] = 0x2026, [0x91] = 0x2018, [0x92] = 0x2019, [0x93] = 0x201C,
    [0x94] = 0x201D, [0x96] = 0x2013, [0x97] = 0x2014,
};

const char *characters_encoding_problem(const struct text *source)
{
    const char *bytes = text_string(source);
    bool marked = text_starts_with(bytes, "\xFF\xFE") || text_starts_with(bytes, "\xFE\xFF");
    bool alternates = source->length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
                      !bytes[1] == !bytes[3];
    if (marked || alternates)
        return "The file is saved as UTF-16, which a C compiler cannot read. Save it as UTF-8.";
    if (text_starts_with(bytes, "{\\rtf"))
        return "The file is saved as rich text (RTF), which a C compiler cannot read. Save it as "
               "plain text.";
    return NULL;
}

/* Returns the character at *at, and moves past it. */
static uint32_t take_character(const char **at)
{
    const unsigned char *bytes = (const unsigned char *)*at;
    int length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC2 ? 2 : 1, taken = 1;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (; taken < length && (bytes[taken] & 0xC0) == 0x80; taken++)
        code = code << 6 | (bytes[taken] & 0x3FU);
    bool is_utf8 = length > 1 && taken == length;
    *at += is_utf8 ? length : 1;
    if (is_utf8)
        return code;
    return bytes[0] < COUNT_OF(windows_1252) && windows_1252[bytes[0]] ? windows_1252[bytes[0]]
                                                                       : bytes[0];
}

/* A quotation that is not closed counts as code, since it may end with a curly quote. */
static bool is_code(const struct c_token *token, const char *at)
{
    if (token->kind == C_TOKEN_END || at < token->start)
        return false;
    return token->kind != C_TOKEN_STRING || token->start[token->length - 1] != token->start[0];
}

static bool is_named(const char *diagnostics, const char *source_name, size_t line)
{
    char *place = text_format("%s:%zu:", source_name, line);
    bool named = !diagnostics || strstr(diagnostics, place);
    free(place);
    return named;
}

static void describe(uint32_t code, size_t line, size_t column, struct text *sentences)
{
    const struct lookalike *known = NULL;
    for (const struct lookalike *row = lookalikes; row < lookalikes + COUNT_OF(lookalikes); row++)
        if (code == row->first || (code > row->first && code <= row->last))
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
            if (!is_named(diagnostics, source_name, line))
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
