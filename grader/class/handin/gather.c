/* Collects what may matter from a hand-in, within its limits. */
#include "grader/class/handin/handin.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/class/handin/names.h"
#include "grader/engine/grade.h"

#include <stdlib.h>
#include <string.h>

/* One level of archives within archives. */
struct level {
    struct handin *handin;
    struct spool *spool;
    struct error *error;
    uint64_t attempt;
    const char *archive_path;
    int nesting;
    size_t held_bytes;
};

static enum walk_next take_entry(const struct level *level, const struct walk_entry *entry,
                                 const char *path);

static struct handin_file *add_file(const struct level *level, const char *path,
                                    const char *refusal)
{
    struct handin *handin = level->handin;
    handin->files = memory_grow(handin->files, handin->file_count, sizeof *handin->files);
    handin->files[handin->file_count] = (struct handin_file){
        .path = names_for_people(path),
        .refusal = refusal ? names_for_people(refusal) : NULL,
        .exercise = names_exercise(path),
        .standing = (int)names_standing(path),
        .attempt = level->attempt,
    };
    return &handin->files[handin->file_count++];
}

static void take_source(const struct level *level, const struct walk_entry *entry, const char *path)
{
    struct text source = {0};
    struct error refusal = {0};
    if (names_standing(path) == STANDING_KIT)
        add_file(level, path, NULL);
    else if (walk_read(entry, GRADE_SOURCE_LIMIT_BYTES, &source, &refusal))
        spool_put(level->spool, &source, &add_file(level, path, NULL)->source, level->error);
    else
        add_file(level, path, refusal.message);
    level->handin->source_bytes += source.length;
    text_free(&source);
}

static enum walk_next visit_nested(const struct walk_entry *entry, void *context)
{
    const struct level *level = context;
    uint64_t *unpacked = &level->handin->unpacked_bytes;
    *unpacked += entry->size_bytes > HANDIN_UNPACKED_LIMIT_BYTES ? HANDIN_UNPACKED_LIMIT_BYTES + 1
                                                                 : entry->size_bytes;
    char *path = text_format("%s/%s", level->archive_path, entry->path);
    take_entry(level, entry, path);
    free(path);
    return level->handin->obstacle || level->error->message[0] ? WALK_STOP : WALK_ON;
}

static void take_archive(const struct level *level, const struct walk_entry *entry,
                         const char *path)
{
    struct text bytes = {0};
    struct error refusal = {0};
    if (level->nesting == HANDIN_NESTING_LIMIT) {
        error_set(&refusal, "is past the limit of %d archives within one another",
                  HANDIN_NESTING_LIMIT);
    } else if (walk_read(entry, HANDIN_ARCHIVE_LIMIT_BYTES - level->held_bytes, &bytes, &refusal)) {
        struct level inner = *level;
        inner.archive_path = path;
        inner.nesting++;
        inner.held_bytes += bytes.length;
        level->handin->unpacked_bytes += bytes.length;
        walk_bytes(&bytes, visit_nested, &inner, &refusal);
    }
    if (refusal.message[0])
        add_file(level, path, refusal.message);
    text_free(&bytes);
}

static bool within_limits(struct handin *handin)
{
    const struct {
        uint64_t used, limit;
        const char *what;
    } limits[] = {
        {handin->entry_count, HANDIN_ENTRY_LIMIT, "files and folders"},
        {handin->file_count, HANDIN_SOURCE_LIMIT, "sources and refused entries"},
        {handin->unpacked_bytes, HANDIN_UNPACKED_LIMIT_BYTES, "bytes in archives"},
        {handin->source_bytes, HANDIN_SOURCES_LIMIT_BYTES, "bytes of source"},
    };
    for (size_t i = 0; i < COUNT_OF(limits) && !handin->obstacle; i++)
        if (limits[i].used > limits[i].limit)
            handin->obstacle = text_format("the hand-in is past the limit of %s %s",
                                           units_count(limits[i].limit).text, limits[i].what);
    return !handin->obstacle;
}

/* The first by name, so that the order of an archive makes no difference. */
static void keep_first(char **kept, const char *path)
{
    char *shown = names_for_people(path);
    bool earlier = !*kept || strcmp(shown, *kept) < 0;
    free(earlier ? *kept : shown);
    if (earlier)
        *kept = shown;
}

static enum walk_next take_entry(const struct level *level, const struct walk_entry *entry,
                                 const char *path)
{
    struct handin *handin = level->handin;
    handin->entry_count += level->nesting > 0 || !names_is_litter(path);
    if (!within_limits(handin) || names_is_litter(path))
        return WALK_SKIP;
    if (entry->refusal)
        add_file(level, path, entry->refusal);
    else if (entry->is_folder)
        return WALK_ON;
    else if (names_exercise(path))
        take_source(level, entry, path);
    else if (walk_archive_ending(path))
        take_archive(level, entry, path);
    else
        keep_first(names_may_hold_work(path) ? &handin->unplaced : &handin->other, path);
    return WALK_ON;
}

enum walk_next handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                          uint64_t attempt, struct spool *spool, struct error *error)
{
    if (attempt > handin->last_attempt)
        handin->last_attempt = attempt;
    struct level level = {.handin = handin, .spool = spool, .error = error, .attempt = attempt};
    enum walk_next next = take_entry(&level, entry, path);
    return error->message[0] ? WALK_STOP : next;
}

void handin_free(struct handin *handin)
{
    for (size_t i = 0; i < handin->file_count; i++) {
        free(handin->files[i].path);
        free(handin->files[i].refusal);
    }
    free(handin->files);
    free(handin->obstacle);
    free(handin->unplaced);
    free(handin->other);
    *handin = (struct handin){0};
}

static enum walk_next visit_alone(const struct walk_entry *entry, void *context)
{
    const struct level *level = context;
    return handin_add(level->handin, entry, entry->path, 0, level->spool, level->error);
}

bool handin_pick(const char *path, int exercise, struct handin_choice *choice, struct text *source,
                 struct error *error)
{
    struct handin handin = {0};
    struct spool spool = {0};
    struct level level = {.handin = &handin, .spool = &spool, .error = error};
    struct walk_entry whole = {.path = names_last_part(path), .disk_path = path};
    char *name = text_format("ex%02d.c", exercise);
    if (file_is_folder(path) || !file_exists(path))
        walk_path(path, visit_alone, &level, error);
    else
        take_entry(&level, &whole, walk_archive_ending(path) ? whole.path : name);
    handin_choose(&handin, exercise, choice);
    if (choice->verdict == HANDIN_FOUND && !error->message[0])
        spool_get(&spool, &choice->source, source, error);
    free(name);
    handin_free(&handin);
    spool_close(&spool);
    return !error->message[0];
}
