#include "grader/commands/student/layout.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define OWN_FOLDER "grader/commands/student/"

enum {
    FILE_LIMIT_BYTES = 16 << 20,
    HASH_DIGITS = 16,
};

/* The layout takes the name. */
static struct layout_file *add(struct layout *layout, char *name)
{
    layout->files = memory_grow(layout->files, layout->count, sizeof *layout->files);
    layout->files[layout->count].name = name;
    return &layout->files[layout->count++];
}

/* Frees the path. */
static bool read_into(struct text *contents, char *path, struct error *error)
{
    bool ok = file_read(path, FILE_LIMIT_BYTES, contents, error);
    free(path);
    return ok;
}

static char *in_kit(const char *name)
{
    return text_format("%s/%s", kit_root(), name);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* A file, or a folder and all that is visible in it. */
static bool add_from_kit(struct layout *layout, const char *name, struct error *error)
{
    char *path = in_kit(name);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0)
        return read_into(&add(layout, text_copy(name))->contents, path, error);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *inner = text_format("%s/%s", name, entries[i]->d_name);
        ok = ok && add_from_kit(layout, inner, error);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    free(path);
    return ok;
}

static bool add_original(struct layout *layout, const struct exercise *exercise, const char *name,
                         struct error *error)
{
    struct layout_file *file = add(layout, text_format("exercises/%s/%s", exercise->folder, name));
    if (name == exercise->header_name)
        file->header_of = exercise;
    return read_into(&file->contents, exercise_original_path(exercise, name), error);
}

static bool add_surroundings(struct layout *layout, struct error *error)
{
    static const char *const copied[] = {"book", ".clangd", ".clang-format", ".gitignore"};
    struct text *makefile = &add(layout, text_copy("Makefile"))->contents;
    bool ok = read_into(makefile, in_kit(OWN_FOLDER "workspace.mk"), error) &&
              read_into(makefile, in_kit(OWN_FOLDER "targets.mk"), error);
    for (size_t i = 0; ok && i < COUNT_OF(copied); i++)
        ok = add_from_kit(layout, copied[i], error);
    return ok;
}

static bool record_hashes(struct layout *layout, const char *root, struct error *error)
{
    char *path = text_format("%s/" WORKSPACE_STATE "/laid_out.txt", root);
    char *earlier = file_exists(path) ? text_copy(path) : in_kit(OWN_FOLDER "laid_out.txt");
    bool ok = read_into(&layout->hashes, earlier, error);
    for (size_t i = 0; i < layout->count; i++) {
        const struct text *contents = &layout->files[i].contents;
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
    bool ok =
        workspace_is_a_kit(root) || (add_surroundings(layout, error) && leave_address(root, error));
    for (size_t i = 0; ok && i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        ok = add_original(layout, exercise, exercise->source_name, error) &&
             add_original(layout, exercise, exercise->header_name, error);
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
    for (size_t i = 0; i < layout->count; i++) {
        free(layout->files[i].name);
        text_free(&layout->files[i].contents);
    }
    free(layout->files);
    text_free(&layout->hashes);
}
