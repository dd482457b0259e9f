#include "grader/class/sheet/sheet.h"

enum {
    SHOWN_LIMIT_BYTES = 300,
    GROUP_LIMIT = 8,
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

const char *words_folded(const char *string)
{
    GString *words = g_string_new("");
    const char *lower = keep_string(g_utf8_casefold(normalised(string, G_NORMALIZE_NFKD), -1));
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_accent = c >= 0x300 && c <= 0x36f;
        /* Unicode does not take ł or æ apart, but GLib knows their nearest ASCII. */
        char own[8] = "";
        g_unichar_to_utf8(c, own);
        const char *plain = c < 0x80 ? own : keep_string(g_str_to_ascii(own, "C"));
        if (!g_unichar_isalnum(c) && !g_unichar_ismark(c))
            add_gap(words);
        else if (!is_accent)
            g_string_append(words, g_ascii_isalnum(*plain) ? plain : own);
    }
    return keep_words(words);
}

const char *words_letters(const char *string)
{
    GString *letters = g_string_new(words_folded(string));
    g_string_replace(letters, " ", "", 0);
    return keep_words(letters);
}

static GRegex *compiled(const char *pattern)
{
    static GHashTable *known;
    GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL;
    if (index_find(known, pattern).count == 0)
        index_add(&known, pattern, g_regex_new(keepf("\\A(?:%s)\\z", pattern), flags, 0, NULL));
    return list_first(index_find(known, pattern));
}

bool words_fit(const char *pattern, const char *string)
{
    return g_regex_match(compiled(pattern), string, 0, NULL);
}

const char *const *words_match(const char *pattern, const char *string)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(compiled(pattern), string, 0, &match))
        return NULL;
    const char **groups = keep_new(GROUP_LIMIT, sizeof *groups);
    for (int i = 1; i < GROUP_LIMIT; i++)
        groups[i] = i < g_match_info_get_match_count(match)
                        ? keep_string(g_match_info_fetch(match, i))
                        : "";
    return groups;
}

bool words_number(const char *string, double most, double *value)
{
    const char *const *parts =
        words_match("(?:\\+|(-|\u2212))? *(\\d{0,9})(?:[.,](\\d*))?", string);
    if (!parts || (!*parts[2] && !*parts[3]))
        return false;
    double size = g_ascii_strtod(keepf("%s.%s", parts[2], parts[3]), NULL);
    *value = *parts[1] ? -size : size;
    bool may_be_thousands = strlen(parts[3]) == 3 && size >= 1 && size < 1000;
    return !may_be_thousands || size * 1000 > most;
}

const char *score_text(double score)
{
    /* Adding 0 turns -0 into 0. */
    return isnan(score) ? "" : keepf("%.12g", round(score * 100) / 100 + 0.0);
}
