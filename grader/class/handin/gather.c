/* Collects what may matter from a hand-in, within its limits. */
#include "grader/class/handin/handin.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/class/handin/clues.h"
#include "grader/class/handin/starter.h"
#include "grader/engine/grade.h"
#include "grader/engine/source.h"

#include <stdlib.h>
#include <string.h>

/* One level of archives within archives. Functions that take one fail only if the spool does. */
struct level {
    struct handin *handin;
    struct spool *spool;
    struct error *error;
    struct upload upload;
    const char *archive_path;
    int nesting;
    size_t held_bytes;
    bool failed;
};

static bool take_entry(const struct level *level, const struct walk_entry *entry, const char *path);

/* A file like main.c may be meant for any exercise, whichever header it includes. */
static int hinted_exercise(const char *path, const struct text *contents)
{
    int named = names_hinted_exercise(path);
    return named || !contents || names_may_hold_work(path) ? named : clues_exercise(contents);
}

/* contents is NULL for a file that is not kept. */
static bool add_file(const struct level *level, enum handin_kind kind, const char *path,
                     const char *refusal, const struct text *contents)
{
    struct handin *handin = level->handin;
    handin->files = memory_grow(handin->files, handin->file_count, sizeof *handin->files);
    struct handin_file *file = &handin->files[handin->file_count++];
    *file = (struct handin_file){
        .kind = kind,
        .path = names_for_people(path),
        .refusal = refusal ? names_for_people(refusal) : NULL,
        .exercise =
            kind == HANDIN_UNPLACED ? hinted_exercise(path, contents) : names_exercise(path),
        .standing = names_standing(path),
        .upload = level->upload,
        .text_hash = contents ? starter_hash_of(contents) : 0,
    };
    *(kind <= HANDIN_UNREAD ? &handin->source_count : &handin->other_count) += 1;
    if (contents)
        *(kind == HANDIN_SOURCE ? &handin->source_bytes : &handin->other_bytes) += contents->length;
    return !contents || spool_put(level->spool, contents, &file->contents, level->error);
}

static bool take_source(const struct level *level, const struct walk_entry *entry, const char *path)
{
    if (names_standing(path) == STANDING_KIT && names_has_kit_layout(path))
        return add_file(level, HANDIN_SOURCE, path, NULL, NULL);
    struct text source = {0};
    struct error refusal = {0};
    bool ok = walk_read(entry, GRADE_SOURCE_LIMIT_BYTES, &source, &refusal)
                  ? add_file(level, HANDIN_SOURCE, path, source_refusal(&source), &source)
                  : add_file(level, HANDIN_SOURCE, path, refusal.message, NULL);
    text_free(&source);
    return ok;
}

static bool take_other(const struct level *level, const struct walk_entry *entry, const char *path)
{
    const struct handin *handin = level->handin;
    bool may_be_work = names_may_hold_work(path) || names_hinted_exercise(path);
    bool has_room = handin->other_count < HANDIN_OTHER_LIMIT;
    if (!may_be_work && (!has_room || names_standing(path) != STANDING_OWN))
        return true;
    struct text contents = {0};
    bool kept = has_room && walk_read(entry, HANDIN_OTHERS_LIMIT_BYTES - handin->other_bytes,
                                      &contents, &(struct error){0});
    may_be_work |= kept && clues_show_work(path, &contents);
    bool ok = add_file(level, may_be_work ? HANDIN_UNPLACED : HANDIN_OTHER, path, NULL,
                       kept ? &contents : NULL);
    text_free(&contents);
    return ok;
}

static enum walk_next visit_nested(const struct walk_entry *entry, void *context)
{
    struct level *level = context;
    uint64_t *unpacked = &level->handin->unpacked_bytes;
    *unpacked += entry->size_bytes > HANDIN_UNPACKED_LIMIT_BYTES ? HANDIN_UNPACKED_LIMIT_BYTES + 1
                                                                 : entry->size_bytes;
    char *path = text_format("%s/%s", level->archive_path, entry->path);
    level->failed = !take_entry(level, entry, path);
    free(path);
    return level->handin->obstacle || level->failed ? WALK_STOP : WALK_ON;
}

static bool take_archive(const struct level *level, const struct walk_entry *entry,
                         const char *path)
{
    struct text bytes = {0};
    struct error refusal = {0};
    struct level inner = *level;
    bool was_read =
        level->nesting < HANDIN_NESTING_LIMIT
            ? walk_read(entry, HANDIN_ARCHIVE_LIMIT_BYTES - level->held_bytes, &bytes, &refusal)
            : error_set(&refusal, "is past the limit of %d archives within one another",
                        HANDIN_NESTING_LIMIT);
    inner.archive_path = path;
    inner.nesting++;
    inner.held_bytes += bytes.length;
    level->handin->unpacked_bytes += bytes.length;
    bool opened = was_read && walk_bytes(&bytes, visit_nested, &inner, &refusal);
    bool kept = was_read && bytes.length <= HANDIN_OTHERS_LIMIT_BYTES - level->handin->other_bytes;
    bool ok = !inner.failed && (opened || add_file(level, HANDIN_UNREAD, path, refusal.message,
                                                   kept ? &bytes : NULL));
    text_free(&bytes);
    return ok;
}

static bool within_limits(struct handin *handin)
{
    const struct {
        uint64_t used, limit;
        const char *what;
    } limits[] = {
        {.used = handin->entry_count, .limit = HANDIN_ENTRY_LIMIT, .what = "files and folders"},
        {.used = handin->source_count,
         .limit = HANDIN_SOURCE_LIMIT,
         .what = "sources and refused entries"},
        {.used = handin->unpacked_bytes,
         .limit = HANDIN_UNPACKED_LIMIT_BYTES,
         .what = "bytes in archives"},
        {.used = handin->source_bytes,
         .limit = HANDIN_SOURCES_LIMIT_BYTES,
         .what = "bytes of source"},
    };
    for (size_t i = 0; i < COUNT_OF(limits) && !handin->obstacle; i++)
        if (limits[i].used > limits[i].limit)
            handin->obstacle = text_format("the hand-in is past the limit of %s %s",
                                           units_count(limits[i].limit).text, limits[i].what);
    return !handin->obstacle;
}

static bool take_entry(const struct level *level, const struct walk_entry *entry, const char *path)
{
    struct handin *handin = level->handin;
    handin->entry_count += level->nesting > 0 || !names_is_litter(path);
    if (!within_limits(handin) || names_is_litter(path))
        return true;
    if (entry->refusal)
        return add_file(level, names_exercise(path) ? HANDIN_SOURCE : HANDIN_UNREAD, path,
                        entry->refusal, NULL);
    if (entry->is_folder)
        return true;
    if (names_exercise(path))
        return take_source(level, entry, path);
    return walk_archive_ending(path) ? take_archive(level, entry, path)
                                     : take_other(level, entry, path);
}

bool handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                struct upload upload, struct spool *spool, struct error *error)
{
    if (upload.attempt > handin->last_attempt)
        handin->last_attempt = upload.attempt;
    struct level level = {.handin = handin, .spool = spool, .error = error, .upload = upload};
    return take_entry(&level, entry, path);
}

bool handin_wants(const struct handin *handin, const char *path)
{
    return !handin->obstacle && !names_is_litter(path);
}

/* The likeliest first: by kind and standing, then the latest, then the plainest name. */
static int by_likelihood(const void *left, const void *right)
{
    const struct handin_file *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->standing != b->standing)
        return (int)a->standing - (int)b->standing;
    if (a->upload.attempt != b->upload.attempt)
        return a->upload.attempt > b->upload.attempt ? -1 : 1;
    size_t a_length = strlen(a->path), b_length = strlen(b->path);
    return a_length != b_length ? (a_length < b_length ? -1 : 1) : strcmp(a->path, b->path);
}

void handin_finish(struct handin *handin)
{
    within_limits(handin);
    if (handin->file_count > 1)
        qsort(handin->files, handin->file_count, sizeof *handin->files, by_likelihood);
}

void handin_free(struct handin *handin)
{
    for (size_t i = 0; i < handin->file_count; i++) {
        free(handin->files[i].path);
        free(handin->files[i].refusal);
    }
    free(handin->files);
    free(handin->obstacle);
    *handin = (struct handin){0};
}
