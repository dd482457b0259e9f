#include "grader/commands/student/layout.h"

#include "grader/base/file.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <limits.h>

#define OWN_FOLDER "grader/commands/student/"
#define RECORD WORKSPACE_STATE "/laid_out.txt"

enum {
    HASH_DIGITS = 16,
};

static bool append_file(struct text *contents, const char *folder, const char *name,
                        struct error *error)
{
    return file_read(LASTING("%s/%s", folder, name), WORKSPACE_COPY_LIMIT_BYTES, contents, error);
}

static bool add_surroundings(struct bundle *bundle, struct error *error)
{
    static const char *const copied[] = {".clangd", ".clang-format", ".gitignore"};
    struct text makefile = {0};
    bool ok = append_file(&makefile, kit_root(), OWN_FOLDER "workspace.mk", error) &&
              append_file(&makefile, kit_root(), OWN_FOLDER "targets.mk", error) &&
              append_file(&makefile, kit_root(), "grader/commands/analyst/audit/targets.mk", error);
    bundle_add_text(bundle, "Makefile", &makefile);
    for (size_t i = 0; ok && i < COUNT_OF(copied); i++)
        ok = handout_add_from_kit(bundle, copied[i], error);
    return ok && handout_add_book(bundle, error);
}

/* An exercise that comes from the workspace's own pack is there already. */
static bool add_to_own_pack(struct bundle *bundle, const struct exercise *exercise,
                            const char *root, struct error *error)
{
    const char *own = LASTING("%s/" PACK_IN_WORKSPACE, root);
    char real[PATH_MAX];
    if (realpath(own, real) &&
        strcmp(LASTING("%s/%s", real, exercise->folder), exercise->path) == 0)
        return true;
    return handout_add_exercise(bundle, exercise, PACK_IN_WORKSPACE, (struct handout_extras){0},
                                error) &&
           file_make_folders(own, error) && pack_trust(own, error);
}

static bool record_hashes(struct layout *layout, const char *root, struct error *error)
{
    const char *path = LASTING("%s/" RECORD, root);
    bool ok = file_exists(path)
                  ? append_file(&layout->hashes, root, RECORD, error)
                  : append_file(&layout->hashes, kit_root(), OWN_FOLDER "laid_out.txt", error);
    for (const struct bundle_file *file = layout->bundle.first; file; file = file->next)
        if (!layout_was_offered(layout, &file->contents))
            text_add(&layout->hashes, "%.*s\n", HASH_DIGITS,
                     digest_of(file->contents.data, file->contents.length).hex);
    return ok && file_write(path, layout->hashes.data, layout->hashes.length, error);
}

/* The workspace's Makefile finds us through this file, so we need not be on PATH. */
static bool leave_address(const char *root, struct error *error)
{
    const char *program = LASTING("%s/benchlings\n", kit_build_folder());
    return file_write(LASTING("%s/" WORKSPACE_STATE "/program", root), program, strlen(program),
                      error);
}

bool layout_offer(struct layout *layout, const char *root, struct error *error)
{
    *layout = (struct layout){0};
    bool ok = workspace_is_a_kit(root) ||
              (add_surroundings(&layout->bundle, error) && leave_address(root, error));
    for (size_t i = 0; ok && i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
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
