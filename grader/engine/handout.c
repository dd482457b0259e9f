#include "grader/engine/handout.h"

#include "grader/base/c_tokens.h"
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/kit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIGURES "figures/*.@(svg|png|jpg)"

bool handout_add_book(struct bundle *bundle, struct error *error)
{
    char book[PATH_MAX], page[NAME_MAX + 1];
    snprintf(book, sizeof book, "%s/book", kit_root());
    size_t summary = bundle->count;
    if (!bundle_add_matching(bundle, "book/", book, "SUMMARY.md", error))
        return false;
    const char *link = summary < bundle->count ? text_string(&bundle->files[summary].contents) : "";
    for (; (link = strstr(link, "](")); link++)
        if (sscanf(link, "](%255[^)]", page) == 1 &&
            !bundle_add_file(bundle, "book/", book, page, error))
            return false;
    return bundle_add_matching(
        bundle, "book/", book,
        "@(book.toml|site.*|*.mk|@(figures|listings|tools)/*.@(c|h|txt|java|js)|" FIGURES ")",
        error);
}

static bool add_originals(struct bundle *bundle, const struct exercise *exercise,
                          const char *prefix, struct error *error)
{
    char *folder = exercise_original_path(exercise, ".");
    bool ok = bundle_add_file(bundle, prefix, folder, exercise->source_name, error) &&
              bundle_add_file(bundle, prefix, folder, exercise->header_name, error);
    free(folder);
    return ok;
}

bool handout_add_starter(struct bundle *bundle, const struct exercise *exercise,
                         struct error *error)
{
    char prefix[PATH_MAX], path[PATH_MAX];
    snprintf(prefix, sizeof prefix, "exercises/%s/", exercise->folder);
    if (!add_originals(bundle, exercise, prefix, error))
        return false;
    snprintf(path, sizeof path, "%s/%s", kit_root(), exercise->chapter);
    if (!exercise->has_own_chapter)
        return exercise->in_pack || !file_exists(path) ||
               bundle_add_file(bundle, "", kit_root(), exercise->chapter, error);
    snprintf(path, sizeof path, "%s/chapter.md", exercise->path);
    return file_read(path, BUNDLE_FILE_LIMIT_BYTES, bundle_add(bundle, exercise->chapter), error) &&
           bundle_add_matching(bundle, "book/", exercise->path, FIGURES, error);
}

static void add_description(struct text *file, const struct exercise *exercise, bool withheld,
                            bool debrief)
{
    const struct {
        const char *name;
        bool wanted;
    } fields[] = {{"format", true},        {"title", true},      {"part", true},
                  {"chapter", true},       {"lab", true},        {"contest", true},
                  {"only_if_named", true}, {"hints", !withheld}, {"debrief", debrief && !withheld}};
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const cJSON *value =
            cJSON_GetObjectItemCaseSensitive(exercise->description, fields[i].name);
        if (value && fields[i].wanted)
            cJSON_AddItemToObject(json, fields[i].name, cJSON_Duplicate(value, true));
    }
    if (withheld)
        cJSON_AddTrueToObject(json, "withheld");
    json_add_to_text(file, json);
    cJSON_Delete(json);
}

/* Between two tokens there are only comments and white space. */
static void add_without_comments(struct text *out, const char *gap, const char *end)
{
    while (gap < end) {
        const char *closing = text_starts_with(gap, "/*") ? strstr(gap + 2, "*/") : NULL;
        if (closing) {
            text_add(out, " ");
            gap = closing + 2;
        } else if (text_starts_with(gap, "//")) {
            gap += strcspn(gap, "\n");
        } else {
            text_add_bytes(out, gap++, 1);
        }
    }
}

/* Adds the files of the exercise's folder that file number index includes, and takes out its
 * comments if it is a lab's. */
static bool follow_code(struct bundle *bundle, size_t index, const struct exercise *exercise,
                        const char *prefix, struct error *error)
{
    struct text source = bundle->files[index].contents, bare = {0};
    const char *gap = text_string(&source);
    struct c_tokens tokens = c_tokens_of(gap);
    bool ok = true;
    for (const struct c_token *token = tokens.items; ok && token->kind != C_TOKEN_END; token++) {
        add_without_comments(&bare, gap, token->start);
        text_add_bytes(&bare, token->start, token->length);
        gap = token->start + token->length;
        if (!c_token_is(token, "include") || token[1].kind != C_TOKEN_STRING)
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s", (int)token[1].length - 2, token[1].start + 1);
        char *name = text_copy(basename(path));
        snprintf(path, sizeof path, "%s/%s", exercise->sources, name);
        if (strcmp(name, "solution.c") == 0)
            ok = error_set(error, "the code of %s includes its solution", exercise->path);
        else if (file_exists(path))
            ok = bundle_add_file(bundle, prefix, exercise->sources, name, error);
        free(name);
    }
    free(tokens.items);
    text_add(&bare, "\n");
    bundle->files[index].contents = exercise->lab ? bare : source;
    text_free(exercise->lab ? &source : &bare);
    return ok;
}

bool handout_add_exercise(struct bundle *bundle, const struct exercise *exercise,
                          const char *parent, struct handout_extras extras, struct error *error)
{
    bool withheld = exercise->withheld || (exercise->is_private && !extras.private_checks);
    char prefix[PATH_MAX], inner[PATH_MAX];
    snprintf(prefix, sizeof prefix, "%s/%s/", parent, exercise->folder);
    snprintf(inner, sizeof inner, "%s/%s/exercise.json", parent, exercise->folder);
    add_description(bundle_add(bundle, inner), exercise, withheld, extras.debrief);
    snprintf(inner, sizeof inner, "%s/%s/original/", parent, exercise->folder);
    bool ok =
        add_originals(bundle, exercise, inner, error) &&
        bundle_add_matching(bundle, prefix, exercise->path, "@(chapter.md|" FIGURES ")", error);
    size_t first_code = bundle->count;
    ok = ok && (withheld || bundle_add_matching(bundle, prefix, exercise->sources,
                                                "@(checks|driver|live)*([!/]).c", error));
    for (size_t i = first_code; ok && i < bundle->count; i++)
        ok = follow_code(bundle, i, exercise, prefix, error);
    return ok;
}
