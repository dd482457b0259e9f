#include "grader/class/sheet/words.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

/* Latin letters whose stroke or ligature Unicode does not take apart. */
static const struct {
    ucs4_t letter;
    const char *plain;
} plain_letters[] = {
    {.letter = U'æ', .plain = "ae"}, {.letter = U'ð', .plain = "d"},
    {.letter = U'đ', .plain = "d"},  {.letter = U'ı', .plain = "i"},
    {.letter = U'ł', .plain = "l"},  {.letter = U'ø', .plain = "o"},
    {.letter = U'œ', .plain = "oe"}, {.letter = U'þ', .plain = "th"},
};

/* libunistring's results have a length and no final NUL. */
static char *terminated(uint8_t *bytes, size_t length)
{
    if (!bytes)
        abort();
    char *string = memory_resize(bytes, length + 1, 1);
    string[length] = '\0';
    return string;
}

/* Nearly every cell of an export is ASCII, which needs none of Unicode's tables. */
bool words_are_ascii(const char *string)
{
    while (*string && (unsigned char)*string < 0x80)
        string++;
    return !*string;
}

char *words_composed(const char *string)
{
    const uint8_t *bytes = (const uint8_t *)string;
    size_t length = strlen(string);
    if (words_are_ascii(string) || u8_check(bytes, length))
        return text_copy(string);
    uint8_t *composed = u8_normalize(UNINORM_NFC, bytes, length, NULL, &length);
    return terminated(composed, length);
}

static bool is_invisible(ucs4_t c)
{
    return c >= 0x80 && (c == 0x200b || c == 0xfeff || c == 0xad || uc_is_property_bidi_control(c));
}

static bool is_accent(ucs4_t c)
{
    return c >= 0x300 && c <= 0x36f;
}

static bool is_part_of_word(ucs4_t c)
{
    if (c < 0x80)
        return isalnum((int)c);
    return uc_is_general_category_withtable(c, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_N |
                                                   UC_CATEGORY_MASK_M);
}

static const char *plain_letter(ucs4_t c)
{
    for (size_t i = 0; i < COUNT_OF(plain_letters); i++)
        if (plain_letters[i].letter == c)
            return plain_letters[i].plain;
    return NULL;
}

/* Frees the string. */
static char *rejoined(char *string, bool folds)
{
    struct text words = {0};
    bool gap = false;
    const char *end = string + strlen(string);
    for (const char *at = string, *next; at < end; at = next) {
        ucs4_t c;
        next = at + u8_mbtouc(&c, (const uint8_t *)at, (size_t)(end - at));
        if (is_invisible(c) || (folds && is_accent(c)))
            continue;
        bool parts = folds ? !is_part_of_word(c) : uc_is_property_white_space(c);
        const char *plain = folds && c >= 0x80 ? plain_letter(c) : NULL;
        if (!parts) {
            text_add_bytes(&words, " ", gap && words.length > 0);
            text_add_bytes(&words, plain ? plain : at, plain ? strlen(plain) : (size_t)(next - at));
        }
        gap = parts;
    }
    free(string);
    return text_take(&words);
}

char *words_tidy(const char *string)
{
    return rejoined(words_composed(string), false);
}

char *words_folded(const char *string)
{
    size_t length = strlen(string);
    if (words_are_ascii(string)) {
        char *lower = memory_new(length + 1, 1);
        for (size_t i = 0; i < length; i++)
            lower[i] = (char)tolower((unsigned char)string[i]);
        return rejoined(lower, true);
    }
    uint8_t *folded =
        u8_casefold((const uint8_t *)string, length, NULL, UNINORM_NFKD, NULL, &length);
    return rejoined(terminated(folded, length), true);
}

char *words_key(const char *string)
{
    size_t digits = strspn(string, DIGITS), length = 0;
    char *key = words_folded(string);
    if (digits > 0 && (strcmp(string + digits, ".0") == 0 || strcmp(string + digits, ",0") == 0))
        key[digits] = '\0';
    bool is_number = words_all_digits(key);
    for (const char *at = key; *at; at++)
        if (*at != ' ' && !(is_number && length == 0 && *at == '0' && at[1]))
            key[length++] = *at;
    key[length] = '\0';
    return key;
}

bool words_same_key(const char *a, const char *b)
{
    char *a_key = words_key(a), *b_key = words_key(b);
    bool same = strcmp(a_key, b_key) == 0;
    free(a_key);
    free(b_key);
    return same;
}

bool words_listed(const char *list, char separator, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == separator) && (!at[length] || at[length] == separator))
            return true;
    return false;
}

bool words_all_digits(const char *string)
{
    return *string && !string[strspn(string, DIGITS)];
}

bool words_number(const char *string, double *value)
{
    bool typographic = text_starts_with(string, MINUS_SIGN);
    bool negative = typographic || *string == '-';
    string += typographic ? strlen(MINUS_SIGN) : (size_t)(negative || *string == '+');
    string += *string == ' ';
    size_t whole = strspn(string, DIGITS);
    bool has_mark = string[whole] == '.' || string[whole] == ',';
    size_t decimals = has_mark ? strspn(string + whole + 1, DIGITS) : 0;
    bool may_be_thousands = decimals == 3 && whole >= 1 && whole <= 3 && *string != '0';
    if (whole + decimals == 0 || whole > 9 || string[whole + has_mark + decimals] ||
        may_be_thousands)
        return false;
    char *plain = text_format("%s%.*s.%s", negative ? "-" : "", (int)whole, string,
                              string + whole + has_mark);
    *value = strtod(plain, NULL);
    free(plain);
    return true;
}
