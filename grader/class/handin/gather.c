/* Collects what may matter from a hand-in, within its limits. */
#include "grader/class/handin/handin.h"

#include "grader/base/file.h"
#include "grader/class/sheet/words.h"
#include "grader/engine/source.h"

#include <stdlib.h>

enum {
    SHOWN_REFUSALS = 3,
};

/* One level of archives within archives. Functions that take one fail only if the spool does. */
struct level {
    struct handin *handin;
    struct error *error;
    struct upload upload;
    const char *archive_path;
    int nesting;
    size_t held_bytes;
    bool failed;
};

static bool take_entry(const struct level *level, const struct walk_entry *entry, const char *path);

/* The number in the next #include "exNN.h", or 0 if there is none. Moves *at past it. */
static int next_header(const char **at)
{
    for (const char *found; (found = strstr(*at, "#include"));) {
        *at = found + strlen("#include");
        *at += strspn(*at, " \t");
        if (words_fit("\"ex[0-9][0-9].h\"", keep_part(*at, strlen("\"ex00.h\""))))
            return (int)strtol(*at + strlen("\"ex"), NULL, 10);
    }
    return 0;
}

/* 15 for ex15.docx, or for a text that includes ex15.h and no other exercise's header. A file like
 * main.c may be meant for any exercise, whichever header it includes. */
static int hinted_exercise(const char *path, const struct text *contents)
{
    int named = names_hinted_exercise(path);
    if (named || !contents || names_may_hold_work(path))
        return named;
    const char *at = text_string(contents);
    int first = next_header(&at), next = first;
    while (next && next == first)
        next = next_header(&at);
    return next ? 0 : first;
}

/* Whether it includes an exercise's header, or is an archive whose name has lost its ending. */
static bool shows_work(const char *path, const struct text *contents)
{
    static const char *const archives[] = {"PK\3\4", "\x1f\x8b", "7z\xbc\xaf", "\xfd\x37zXZ",
                                           "Rar!"};
    const char *at = text_string(contents);
    for (size_t i = 0; i < COUNT_OF(archives); i++)
        if (text_starts_with(at, archives[i]))
            return !strchr(names_last_part(path), '.');
    return next_header(&at) != 0;
}

/* contents is NULL for a file that is not kept. */
static bool add_file(const struct level *level, enum handin_kind kind, const char *path,
                     const char *refusal, const struct text *contents)
{
    struct handin *handin = level->handin;
    struct handin_file *file = keep_new(1, sizeof *file);
    *file = (struct handin_file){
        .kind = kind,
        .path = words_shown(path),
        .refusal = refusal ? words_shown(refusal) : NULL,
        .exercise =
            kind == HANDIN_UNPLACED ? hinted_exercise(path, contents) : names_exercise(path),
        .place = names_place(path),
        .upload = level->upload,
        .contents = contents ? spool_put(contents, level->error) : NULL,
    };
    file->version =
        file->contents ? file->contents->version : version_of(file->path, strlen(file->path));
    list_add(&handin->files, file);
    if (kind == HANDIN_SOURCE || kind == HANDIN_UNREAD)
        handin->source_count++;
    else
        handin->other_count++;
    if (contents && kind == HANDIN_SOURCE)
        handin->source_bytes += contents->length;
    else if (contents)
        handin->other_bytes += contents->length;
    return !contents || file->contents;
}

static bool take_source(const struct level *level, const struct walk_entry *entry, const char *path)
{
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
    if (!may_be_work && (!has_room || names_place(path) != PLACE_OWN))
        return true;
    struct text contents = {0};
    bool kept = has_room && walk_read(entry, HANDIN_OTHERS_LIMIT_BYTES - handin->other_bytes,
                                      &contents, &(struct error){0});
    may_be_work |= kept && shows_work(path, &contents);
    bool ok = add_file(level, may_be_work ? HANDIN_UNPLACED : HANDIN_OTHER, path, NULL,
                       kept ? &contents : NULL);
    text_free(&contents);
    return ok;
}

static enum walk_next visit_nested(const struct walk_entry *entry, void *context)
{
    struct level *level = context;
    level->handin->unpacked_bytes += MIN(entry->size_bytes, HANDIN_UNPACKED_LIMIT_BYTES + 1);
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
            handin->obstacle = keep_format("the hand-in is past the limit of %s %s",
                                           units_count(limits[i].limit).text, limits[i].what);
    return !handin->obstacle;
}

static bool take_entry(const struct level *level, const struct walk_entry *entry, const char *path)
{
    struct handin *handin = level->handin;
    if (level->nesting > 0 || !names_is_litter(path))
        handin->entry_count++;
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

enum walk_next handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                          struct upload upload, struct error *error)
{
    handin->last_attempt = MAX(handin->last_attempt, upload.attempt);
    struct level level = {.handin = handin, .error = error, .upload = upload};
    if (!take_entry(&level, entry, path))
        return WALK_STOP;
    return handin->obstacle || names_is_litter(path) ? WALK_SKIP : WALK_ON;
}

/* The likeliest first: by kind and place, then the latest, then the plainest name. */
static int by_likelihood(const void *left, const void *right)
{
    const struct handin_file *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->place != b->place)
        return (int)a->place - (int)b->place;
    if (a->upload.attempt != b->upload.attempt)
        return a->upload.attempt > b->upload.attempt ? -1 : 1;
    size_t a_length = strlen(a->path), b_length = strlen(b->path);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return strcmp(a->path, b->path);
}

static bool is_replaced(const struct handin *handin, const struct handin_file *file)
{
    if (handin->whole_attempts)
        return file->upload.attempt != handin->last_attempt;
    if (file->kind != HANDIN_SOURCE || !file->upload.name)
        return false;
    FOR_EACH(const struct handin_file, later, handin->files)
        if (later->kind == HANDIN_SOURCE && later->exercise == file->exercise &&
            later->place <= file->place && later->upload.attempt > file->upload.attempt &&
            g_strcmp0(later->upload.name, file->upload.name) == 0 &&
            later->upload.revision >= file->upload.revision)
            return true;
    return false;
}

void handin_finish(struct handin *handin)
{
    within_limits(handin);
    list_sort(handin->files, by_likelihood);
    FOR_EACH(struct handin_file, file, handin->files)
        file->is_replaced = is_replaced(handin, file);
}

struct version handin_version(struct list files)
{
    struct version sum = {0};
    FOR_EACH(const struct handin_file, file, files) {
        /* Version 1.1 knew the kit's own files by their names alone. */
        bool by_name = file->kind == HANDIN_SOURCE && names_has_kit_layout(file->path);
        sum.tokens += file->version.tokens;
        sum.letters +=
            (by_name ? version_of(file->path, strlen(file->path)) : file->version).letters;
    }
    return sum;
}

const char *handin_refusals(const struct handin *handin)
{
    struct text list = {0};
    size_t count = 0;
    FOR_EACH(const struct handin_file, file, handin->files)
        if (file->kind == HANDIN_UNREAD && !file->is_replaced && count++ < SHOWN_REFUSALS)
            text_add(&list, "%s%s %s", list.length ? ", " : "not read: ", file->path,
                     file->refusal);
    if (count > SHOWN_REFUSALS)
        text_add(&list, ", and %zu more", count - SHOWN_REFUSALS);
    return keep_text(&list);
}

static enum walk_next visit_alone(const struct walk_entry *entry, void *context)
{
    struct level *level = context;
    enum walk_next next =
        handin_add(level->handin, entry, entry->path, level->upload, level->error);
    level->failed = next == WALK_STOP;
    return next;
}

bool handin_pick(const char *path, const struct exercise *exercise, struct handin_choice *choice,
                 struct text *source, struct error *error)
{
    struct level level = {.handin = keep_new(1, sizeof(struct handin)), .error = error};
    const char *name = walk_archive_ending(path) ? names_last_part(path) : exercise->source_name;
    if (file_exists(path) && !file_is_folder(path))
        visit_alone(&(struct walk_entry){.path = name, .disk_path = path}, &level);
    else if (!walk_path(path, visit_alone, &level, error))
        return false;
    handin_finish(level.handin);
    struct list handins = {0};
    list_add(&handins, level.handin);
    *choice = handin_choose(handins, exercise);
    const struct handin_file *found = list_first(choice->files);
    return !level.failed &&
           (choice->verdict != HANDIN_FOUND || spool_get(found->contents, source, error));
}
