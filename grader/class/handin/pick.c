/* One hand-in on its own, as a platform's bundle gets it. */
#include "grader/base/file.h"
#include "grader/class/handin/handin.h"
#include "grader/class/handin/starter.h"

#include <stdlib.h>

struct picking {
    struct handin handin;
    struct spool spool;
    struct error *error;
    bool failed;
};

static enum walk_next visit(const struct walk_entry *entry, void *context)
{
    struct picking *picking = context;
    picking->failed = !handin_add(&picking->handin, entry, entry->path, (struct upload){0},
                                  &picking->spool, picking->error);
    if (picking->failed)
        return WALK_STOP;
    return handin_wants(&picking->handin, entry->path) ? WALK_ON : WALK_SKIP;
}

static bool gather(struct picking *picking, const char *path, const struct exercise *exercise)
{
    if (file_is_folder(path) || !file_exists(path))
        return walk_path(path, visit, picking, picking->error) && !picking->failed;
    const char *name = walk_archive_ending(path) ? names_last_part(path) : exercise->source_name;
    return visit(&(struct walk_entry){.path = name, .disk_path = path}, picking) != WALK_STOP;
}

bool handin_pick(const char *path, int number, struct handin_choice *choice, struct text *source,
                 struct error *error)
{
    struct picking picking = {.error = error};
    struct catalog catalog;
    *choice = (struct handin_choice){0};
    if (!catalog_load(&catalog, error))
        return false;
    const struct exercise *exercise = catalog_by_number(&catalog, number);
    bool ok = exercise ? gather(&picking, path, exercise)
                       : error_set(error, "there is no exercise %d", number);
    if (ok) {
        handin_finish(&picking.handin);
        handin_choose(&picking.handin, number, starter_hash(exercise), choice);
        ok = choice->verdict != HANDIN_FOUND ||
             spool_get(&picking.spool, &choice->files[0]->contents, source, error);
    }
    choice->file_count = 0;
    handin_free(&picking.handin);
    spool_close(&picking.spool);
    catalog_free(&catalog);
    return ok;
}
