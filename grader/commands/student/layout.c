#include "grader/commands/student/layout.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <stdlib.h>
#include <string.h>

#define OWN_FOLDER "grader/commands/student/"

enum {
    HASH_DIGITS = 16,
};

/* Frees the path. */
static bool read_into(struct text *contents, char *path, struct error *error)
{
    bool ok = file_read(path, BUNDLE_FILE_LIMIT_BYTES, contents, error);
    free(path);
    return ok;
}

static char *in_kit(const char *name)
{
    return text_format("%s/%s", kit_root(), name);
}

static bool add_surroundings(struct bundle *bundle, struct error *error)
{
    static const char *const copied[] = {".clangd", ".clang-format", ".gitignore"};
    struct text *makefile = bundle_add(bundle, "Makefile");
    bool ok = read_into(makefile, in_kit(OWN_FOLDER "workspace.mk"), error) &&
              read_into(makefile, in_kit(OWN_FOLDER "targets.mk"), error);
    for (size_t i = 0; ok && i < COUNT_OF(copied); i++)
        ok = bundle_add_file(bundle, "", kit_root(), copied[i], error);
    return ok && handout_add_book(bundle, error);
}

/* An exercise that comes from the workspace's own pack is there already. */
static bool add_to_own_pack(struct bundle *bundle, const struct exercise *exercise,
                            const char *root, struct error *error)
{
    char *own = text_format("%s/" PACK_IN_WORKSPACE, root), *real = realpath(own, NULL);
    bool is_there = real && strcmp(real, exercise->pack->folder) == 0;
    bool ok = is_there || (handout_add_exercise(bundle, exercise, PACK_IN_WORKSPACE,
                                                (struct handout_extras){0}, error) &&
                           file_make_folders(own, error) && pack_trust(own, error));
    free(real);
    free(own);
    return ok;
}

static bool record_hashes(struct layout *layout, const char *root, struct error *error)
{
    char *path = text_format("%s/" WORKSPACE_STATE "/laid_out.txt", root);
    char *earlier = file_exists(path) ? text_copy(path) : in_kit(OWN_FOLDER "laid_out.txt");
    bool ok = read_into(&layout->hashes, earlier, error);
    for (size_t i = 0; i < layout->bundle.count; i++) {
        const struct text *contents = &layout->bundle.files[i].contents;
        if (!layout_was_offered(layout, contents))
            text_add(&layout->hashes, "%.*s\n", HASH_DIGITS,
                     digest_of(text_string(contents), contents->length).hex);
    }
    ok = ok && file_write(path, layout->hashes.data, layout->hashes.length, error);
    free(path);
    return ok;
}

/* The workspace's Makefile finds us through this file, so we need not be on PATH. */
static bool leave_address(const char *root, struct error *error)
{
    char *path = text_format("%s/" WORKSPACE_STATE "/program", root);
    char *program = text_format("%s/benchlings\n", kit_build_folder());
    bool ok = file_write(path, program, strlen(program), error);
    free(program);
    free(path);
    return ok;
}

bool layout_offer(struct layout *layout, const struct catalog *catalog, const char *root,
                  struct error *error)
{
    *layout = (struct layout){0};
    bool ok = workspace_is_a_kit(root) ||
              (add_surroundings(&layout->bundle, error) && leave_address(root, error));
    for (size_t i = 0; ok && i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        ok = handout_add_starter(&layout->bundle, exercise, error) &&
             (!exercise->in_pack || add_to_own_pack(&layout->bundle, exercise, root, error));
    }
    return ok && record_hashes(layout, root, error);
}

bool layout_was_offered(const struct layout *layout, const struct text *contents)
{
    struct digest digest = digest_of(text_string(contents), contents->length);
    digest.hex[HASH_DIGITS] = '\0';
    return strstr(text_string(&layout->hashes), digest.hex) != NULL;
}

void layout_free(struct layout *layout)
{
    bundle_free(&layout->bundle);
    text_free(&layout->hashes);
}
