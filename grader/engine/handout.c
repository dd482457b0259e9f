#include "grader/engine/handout.h"

#include "grader/base/c_tokens.h"
#include "grader/base/file.h"
#include "grader/engine/kit.h"

#include <fnmatch.h>

#define PUBLIC_FIELDS "@(format|title|part|chapter|lab|contest|only_if_named)"
#define FIGURES "figures/*.@(svg|png|jpg)"
#define BOOK_FILES                                                                                 \
    "@(SUMMARY.md|book.toml|site.*|*.mk|@(figures|listings|tools)/*.@(c|h|txt|java|js)|" FIGURES ")"

bool handout_add_from_kit(struct bundle *bundle, const char *name, struct error *error)
{
    return bundle_add_file(bundle, name, LASTING("%s/%s", kit_root(), name), error);
}

bool handout_add_book(struct bundle *bundle, struct error *error)
{
    const char *book = LASTING("%s/book", kit_root());
    bool ok = bundle_add_matching(bundle, "book/", book, BOOK_FILES, error);
    const struct bundle_file *summary = bundle_find(bundle, "book/SUMMARY.md");
    for (const char *link = summary ? summary->contents.data : "";
         ok && (link = strstr(link, "]("));) {
        link += strlen("](");
        ok = handout_add_from_kit(bundle, LASTING("book/%.*s", (int)strcspn(link, ")"), link),
                                  error);
    }
    return ok;
}

static bool add_originals(struct bundle *bundle, const struct exercise *exercise,
                          const char *prefix, struct error *error)
{
    return bundle_add_file(bundle, LASTING("%s%s", prefix, exercise->source_name),
                           exercise->starter, error) &&
           bundle_add_file(bundle, LASTING("%s%s", prefix, exercise->header_name), exercise->header,
                           error);
}

bool handout_add_starter(struct bundle *bundle, const struct exercise *exercise,
                         struct error *error)
{
    if (!add_originals(bundle, exercise, LASTING("exercises/%s/", exercise->folder), error))
        return false;
    if (exercise->has_own_chapter)
        return bundle_add_file(bundle, exercise->chapter, LASTING("%s/chapter.md", exercise->path),
                               error) &&
               bundle_add_matching(bundle, "book/", exercise->path, FIGURES, error);
    return exercise->in_pack || !file_exists(LASTING("%s/%s", kit_root(), exercise->chapter)) ||
           handout_add_from_kit(bundle, exercise->chapter, error);
}

static struct text describe(const struct exercise *exercise, bool withheld, bool debrief)
{
    SCOPED_JSON json = cJSON_CreateObject();
    for (const cJSON *value = exercise->description->child; value; value = value->next) {
        const char *name = value->string;
        bool helps = strcmp(name, "hints") == 0 || (debrief && strcmp(name, "debrief") == 0);
        if ((helps && !withheld) || fnmatch(PUBLIC_FIELDS, name, FNM_EXTMATCH) == 0)
            cJSON_AddItemToObject(json, name, cJSON_Duplicate(value, true));
    }
    if (withheld)
        cJSON_AddTrueToObject(json, "withheld");
    struct text description = {0};
    json_add_to_text(&description, json);
    return description;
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

/* Adds the files of the exercise's folder that this one includes, and takes out its comments if it
 * is a lab's. */
static bool follow_code(struct bundle *bundle, struct bundle_file *file,
                        const struct exercise *exercise, const char *prefix, struct error *error)
{
    SCOPED_TEXT bare = {0};
    const char *gap = file->contents.data;
    struct c_tokens tokens = c_tokens_of(gap);
    bool ok = true;
    for (const struct c_token *token = tokens.items; ok && token->kind != C_TOKEN_END; token++) {
        add_without_comments(&bare, gap, token->start);
        text_add_bytes(&bare, token->start, token->length);
        gap = token->start + token->length;
        if (!c_token_is(token, "include") || token[1].kind != C_TOKEN_STRING)
            continue;
        const char *name = basename(LASTING("%.*s", (int)token[1].length - 2, token[1].start + 1));
        const char *path = LASTING("%s/%s", exercise->sources, name);
        if (strcmp(name, "solution.c") == 0)
            ok = error_set(error, "the code of %s includes its solution", exercise->path);
        else if (file_exists(path))
            ok = bundle_add_file(bundle, LASTING("%s%s", prefix, name), path, error);
    }
    if (exercise->lab)
        file->contents =
            (struct text){(char *)LASTING("%s\n", text_string(&bare)), bare.length + 1, 0};
    free(tokens.items);
    return ok;
}

bool handout_add_exercise(struct bundle *bundle, const struct exercise *exercise,
                          const char *parent, struct handout_extras extras, struct error *error)
{
    bool withheld = exercise->withheld || (exercise->is_private && !extras.private_checks);
    const char *prefix = LASTING("%s/%s/", parent, exercise->folder);
    struct text description = describe(exercise, withheld, extras.debrief);
    bundle_add_text(bundle, LASTING("%sexercise.json", prefix), &description);
    bool ok =
        add_originals(bundle, exercise, LASTING("%soriginal/", prefix), error) &&
        bundle_add_matching(bundle, prefix, exercise->path, "@(chapter.md|" FIGURES ")", error);
    struct bundle_file *before_code = bundle->last;
    ok = ok && (withheld || bundle_add_matching(bundle, prefix, exercise->sources,
                                                "@(checks|driver|live)*([!/]).c", error));
    for (struct bundle_file *file = before_code->next; ok && file; file = file->next)
        ok = follow_code(bundle, file, exercise, prefix, error);
    return ok;
}
