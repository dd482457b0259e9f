/* benchlings update: bring a workspace up to date, and keep every edited file to the byte.
 *
 * Each file is replaced in one step, and only if it is one of ours or has first been copied. So the
 * command can be killed anywhere, and running it again finishes the work. */
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/layout.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <unistd.h>

struct tally {
    size_t changed, pages, kept;
};

/* The exercise whose header this file is, or NULL. */
static const struct exercise *owner_of_header(const char *name)
{
    for (size_t i = 0; text_starts_with(name, "exercises/") && i < kit_catalog.count; i++)
        if (strcmp(basename(name), kit_catalog.exercises[i].header_name) == 0)
            return &kit_catalog.exercises[i];
    return NULL;
}

/* An edited header is replaced too, after a copy is saved, since it is never the one that counts.
 */
static bool refresh_file(const struct layout *layout, const struct bundle_file *file,
                         const struct exercise *header_of, struct tally *tally, struct error *error)
{
    SCOPED_TEXT present = {0};
    bool missing = !file_exists(file->name);
    bool ok = missing || file_read(file->name, WORKSPACE_COPY_LIMIT_BYTES, &present, error);
    bool current = !missing && text_equals(&present, &file->contents);
    bool edited = !missing && !layout_was_offered(layout, &present);
    if (ok && edited && !header_of) {
        tally->kept++;
    } else if (ok && !current) {
        ok = (!edited || workspace_save_copy(header_of, header_of->header_name, &present, error)) &&
             file_write(file->name, file->contents.data, file->contents.length, error);
        tally->changed++;
        if (text_starts_with(file->name, "book/"))
            tally->pages++;
        else if (ok)
            display_line("%s %s", missing ? "Added" : "Refreshed", file->name);
    }
    return ok;
}

/* Removes the files in a folder that were laid out and no longer are, such as the hints that
 * earlier versions put in exercises/. */
static void remove_leftovers(const struct layout *layout, const char *folder, const char *pattern)
{
    struct bundle present = {0};
    bundle_add_matching(&present, LASTING("%s/", folder), folder, pattern, &(struct error){0});
    for (const struct bundle_file *file = present.first; file; file = file->next)
        if (!bundle_find(&layout->bundle, file->name) &&
            layout_was_offered(layout, &file->contents))
            unlink(file->name);
}

static bool refresh(const struct student_context *context, const struct layout *layout,
                    struct error *error)
{
    struct tally tally = {0};
    for (const struct bundle_file *file = layout->bundle.first; file; file = file->next)
        if (!refresh_file(layout, file, owner_of_header(file->name), &tally, error))
            return false;
    remove_leftovers(layout, "exercises", "*/exercise.json");
    if (tally.pages > 0)
        printf("Refreshed %s in book/\n", units_of(tally.pages, "file").text);
    printf("%s to date with benchlings " KIT_VERSION ". Kept %s that you edited.\n",
           tally.changed > 0 ? "Now up" : "Up", units_of(tally.kept, "file").text);
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        const char *copy = LASTING(PACK_IN_WORKSPACE "/%s", exercise->folder);
        if (bundle_find(&layout->bundle, LASTING("%s/exercise.json", copy)))
            remove_leftovers(layout, copy, "*.[ch]");
        struct assessment now = student_assess(context, exercise, REGRADE_EDITED);
        if (now.troubled)
            display_line("%s", now.trouble.message);
        else if (now.stage == STAGE_STARTED && now.progress.ever_passed)
            printf("Exercise %d passed before, and now scores %d: make check EX=%d\n",
                   exercise->number, now.progress.score, exercise->number);
    }
    return true;
}

/* Only the new program knows the new exercises, so it does the rest. */
static bool hand_over(struct error *error)
{
    if (!command_make("for-exercise", "", error))
        return false;
    const char *program = LASTING("%s/benchlings", kit_build_folder());
    execl(program, program, "update", "--offline", (char *)NULL);
    return error_system(error, "cannot start %s", program);
}

static int update(const struct student_context *context, struct error *error)
{
    const char *root = workspace_root(error);
    if (!root || (chdir(root) != 0 && !error_system(error, "cannot enter %s", root)))
        return EXIT_TROUBLE;
    bool own_kit = strcmp(root, kit_root()) == 0;
    if (!own_kit && workspace_is_a_kit(root)) {
        error_set(error, "this folder has a kit of its own, so run `make update` in it");
        return EXIT_TROUBLE;
    }
    bool pulls = own_kit && file_exists(".git") && !arguments_value(context->arguments, "offline");
    bool moved = false;
    struct layout layout;
    bool ok = layout_offer(&layout, ".", error) && (!pulls || pull_kit(&moved, error)) &&
              (moved ? hand_over(error) : refresh(context, &layout, error));
    text_free(&layout.hashes);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(update_command) = {
    .name = "update",
    .summary = "Bring your folder up to date, and keep every file that you edited.",
    .audience = FOR_STUDENTS,
    .options = {{"offline", NULL, "in a clone, fetch nothing, and use the kit that is here"},
                PACK_OPTION,
                PACK_COURSE_OPTION},
    STUDENT_WORK(update),
};
