#include "grader/class/sheet/words.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

enum {
    SHOWN_LIMIT_BYTES = 300,
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
};

static const char *normalised(const char *string, GNormalizeMode mode)
{
    return g_str_is_ascii(string) ? string : keep_string(g_utf8_normalize(string, -1, mode));
}

const char *words_shown(const char *raw)
{
    struct text shown = {0};
    size_t length = strlen(raw);
    text_add_clean(&shown, raw, MIN(length, SHOWN_LIMIT_BYTES));
    text_add(&shown, "%s", length > SHOWN_LIMIT_BYTES ? "..." : "");
    g_strdelimit(shown.data, "\n\t", ' ');
    return normalised(keep_text(&shown), G_NORMALIZE_NFC);
}

static void add_gap(GString *words)
{
    if (words->len > 0 && words->str[words->len - 1] != ' ')
        g_string_append_c(words, ' ');
}

static const char *keep_words(GString *words)
{
    return keep_string(g_strchomp(g_string_free(words, false)));
}

const char *words_tidy(const char *string)
{
    GString *words = g_string_new("");
    for (const char *at = normalised(string, G_NORMALIZE_NFC); *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        /* The joiners cannot be seen either, but some scripts spell with them. */
        bool is_joiner = c == ZERO_WIDTH_JOINER || c == ZERO_WIDTH_NON_JOINER;
        if (g_unichar_isspace(c) || g_unichar_iscntrl(c))
            add_gap(words);
        else if (g_unichar_type(c) != G_UNICODE_FORMAT || is_joiner)
            g_string_append_unichar(words, c);
    }
    return keep_words(words);
}

const char *words_exact(const char *string)
{
    return words_tidy(keep_string(g_utf8_casefold(string, -1)));
}

/* Unicode does not take ł or æ apart, but GLib knows their nearest ASCII. */
static void add_plain_letter(GString *words, const char *letter)
{
    const char *own = keep_part(letter, (size_t)(g_utf8_next_char(letter) - letter));
    const char *plain = keep_string(g_str_to_ascii(own, "C"));
    g_string_append(words, g_ascii_isalnum(*plain) ? plain : own);
}

const char *words_folded(const char *string)
{
    GString *words = g_string_new("");
    const char *lower = keep_string(g_utf8_casefold(normalised(string, G_NORMALIZE_NFKD), -1));
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_accent = c >= 0x300 && c <= 0x36f;
        if (g_ascii_isalnum(*at))
            g_string_append_c(words, *at);
        else if (!g_unichar_isalnum(c) && !g_unichar_ismark(c))
            add_gap(words);
        else if (!is_accent)
            add_plain_letter(words, at);
    }
    return keep_words(words);
}

const char *words_letters(const char *string)
{
    GString *letters = g_string_new(words_folded(string));
    g_string_replace(letters, " ", "", 0);
    return keep_words(letters);
}

bool words_listed(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == '|') && (!at[length] || at[length] == '|'))
            return true;
    return false;
}

bool words_all_digits(const char *string)
{
    return *string && !string[strspn(string, DIGITS)];
}

bool words_fit(const char *pattern, const char *string)
{
    return fnmatch(pattern, string, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool words_number(const char *string, double most, double *value)
{
    double sign = 1;
    if (*string == '-' || text_starts_with(string, MINUS_SIGN))
        sign = -1;
    if (sign < 0 || *string == '+')
        string = g_utf8_next_char(string);
    string += strspn(string, " ");
    size_t whole = strspn(string, DIGITS);
    const char *fraction = string + whole + (string[whole] == '.' || string[whole] == ',');
    size_t decimals = strspn(fraction, DIGITS);
    if (whole + decimals == 0 || whole > 9 || fraction[decimals])
        return false;
    double size = g_ascii_strtod(keep_format("%.*s.%s", (int)whole, string, fraction), NULL);
    *value = sign * size;
    bool may_be_thousands = decimals == 3 && size >= 1 && size < 1000 && size * 1000 <= most;
    return !may_be_thousands;
}

struct phrase score_text(double score)
{
    struct phrase phrase = {""};
    /* Adding 0 turns -0 into 0. */
    if (!isnan(score))
        snprintf(phrase.text, sizeof phrase.text, "%.12g", round(score * 100) / 100 + 0.0);
    return phrase;
}
