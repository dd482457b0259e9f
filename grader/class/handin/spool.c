#include "grader/base/c_tokens.h"
#include "grader/class/handin/handin.h"

#include <unistd.h>

static FILE *spool;
static GHashTable *by_digest;

/* Frees the text. */
static uint64_t hash_of(struct text *text)
{
    struct digest digest = digest_of(text_string(text), text->length);
    text_free(text);
    digest.hex[2 * sizeof(uint64_t)] = '\0';
    return strtoull(digest.hex, NULL, 16);
}

/* Layout matters in two places: where a directive ends, and in `#define f(x)` against `f (x)`. */
static void spell_tokens(const char *source, struct text *spelling)
{
    struct c_tokens tokens = c_tokens_of(source);
    for (size_t i = 0; i < tokens.count; i++) {
        const struct c_token *token = &tokens.items[i], *next = token + 1;
        bool takes_arguments = i > 0 && token->directive && c_token_is(token - 1, "define") &&
                               token->start[token->length] == '(';
        const char *gap = token->directive == next->directive ? " " : "\n";
        text_add_bytes(spelling, token->start, token->length);
        text_add_bytes(spelling, takes_arguments ? "(" : gap, 1);
    }
    free(tokens.items);
}

struct version version_of(const char *bytes, size_t length)
{
    struct text tokens = {0}, letters = {0};
    if (memchr(bytes, '\0', length))
        text_add_bytes(&tokens, bytes, length);
    else
        spell_tokens(bytes, &tokens);
    size_t at = text_starts_with(bytes, SHEET_BYTE_ORDER_MARK) ? strlen(SHEET_BYTE_ORDER_MARK) : 0;
    for (; at < length; at++)
        if (!g_ascii_isspace(bytes[at]) && bytes[at] != '\v')
            text_add_bytes(&letters, bytes + at, 1);
    return (struct version){.tokens = hash_of(&tokens), .letters = hash_of(&letters)};
}

/* It lies where every other temporary file does, and loses its name as soon as it is open. */
static bool open_spool(struct error *error)
{
    char *folder = file_temporary_folder(error);
    if (!folder)
        return false;
    spool = fopen(keepf("%s/spool", folder), "w+bxe");
    bool ok = spool || error_system(error, "cannot write in %s", folder);
    file_remove_tree(keep_string(folder));
    return ok;
}

const struct spooled *spool_put(const struct text *contents, struct error *error)
{
    const char *bytes = text_string(contents);
    const char *digest = keepf("%s", digest_of(bytes, contents->length).hex);
    struct spooled *spooled = list_first(index_find(by_digest, digest));
    if (spooled) {
        spooled->copies++;
        return spooled;
    }
    if (!spool && !open_spool(error))
        return NULL;
    spooled = KEEP(struct spooled, ftello(spool), contents->length, digest,
                   version_of(bytes, contents->length), .copies = 1);
    if (fwrite(bytes, 1, contents->length, spool) != contents->length || fflush(spool) != 0) {
        error_system(error, "cannot keep the sources in a temporary file; set TMPDIR");
        return NULL;
    }
    index_add(&by_digest, digest, spooled);
    return spooled;
}

bool spool_get(const struct spooled *spooled, struct text *contents, struct error *error)
{
    SCOPED char *bytes = memory_new(spooled->length, 1);
    ssize_t got = pread(fileno(spool), bytes, spooled->length, spooled->offset);
    text_add_bytes(contents, bytes, spooled->length);
    return got == (ssize_t)spooled->length || error_system(error, "cannot read a source back");
}
