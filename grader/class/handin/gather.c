/* Collects what may matter from a hand-in, within its limits. */
#include "grader/class/handin/handin.h"
#include "grader/engine/grade.h"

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

/* The exercise whose header a text includes: 0 for none, and -1 for two. */
static int included_exercise(const char *text)
{
    int found = 0;
    for (const char *at = text; found >= 0 && (at = strstr(at, "#include")); at++) {
        const char *const *parts =
            words_match("#include[ \t]*\"ex(\\d\\d)\\.h\".*", keep_part(at, 40));
        if (parts)
            found = found == 0 || found == atoi(parts[1]) ? atoi(parts[1]) : -1;
    }
    return found;
}

/* contents is NULL for a file that is not kept. */
static struct handin_file *add_file(const struct level *level, enum handin_kind kind,
                                    const char *path, const char *refusal,
                                    const struct text *contents)
{
    struct handin *handin = level->handin;
    struct handin_file *file =
        KEEP(struct handin_file, kind, words_shown(path), .upload = level->upload);
    list_add(&handin->files, file);
    file->refusal = refusal ? words_shown(refusal) : NULL;
    file->exercise = names_exercise(path);
    file->place = names_place(path);
    file->contents = contents ? spool_put(contents, level->error) : NULL;
    file->version =
        file->contents ? file->contents->version : version_of(file->path, strlen(file->path));
    handin->counts[kind]++;
    handin->bytes[kind] += contents ? contents->length : 0;
    return !contents || file->contents ? file : NULL;
}

/* What is left for files that are no source. */
static size_t room_for_others(const struct handin *handin)
{
    const uint64_t *bytes = handin->bytes;
    return HANDIN_OTHERS_LIMIT_BYTES - bytes[HANDIN_UNREAD] - bytes[HANDIN_UNPLACED] -
           bytes[HANDIN_OTHER];
}

static bool take_source(const struct level *level, const struct walk_entry *entry, const char *path)
{
    SCOPED_TEXT source = {0};
    struct error refusal = {0};
    bool was_read = walk_read(entry, GRADE_SOURCE_LIMIT_BYTES, &source, &refusal);
    const char *why = was_read ? source_refusal(&source) : refusal.message;
    return add_file(level, HANDIN_SOURCE, path, why, was_read ? &source : NULL);
}

/* It may be work by its name, because it includes an exercise's header, or because it is an archive
 * whose name has lost its ending. A file like main.c may be meant for any exercise. */
static bool take_other(const struct level *level, const struct walk_entry *entry, const char *path)
{
    static const char archives[] = "PK\3\4.*|\x1f\x8b.*|7z\xbc\xaf.*|\xfd\x37zXZ.*|Rar!.*";
    const struct handin *handin = level->handin;
    int exercise = names_hinted_exercise(path);
    bool may_be_work = exercise || names_may_hold_work(path);
    bool has_room =
        handin->counts[HANDIN_UNPLACED] + handin->counts[HANDIN_OTHER] < HANDIN_OTHER_LIMIT;
    if (!may_be_work && (!has_room || names_place(path) != PLACE_OWN))
        return true;
    SCOPED_TEXT contents = {0};
    bool kept =
        has_room && walk_read(entry, room_for_others(handin), &contents, &(struct error){0});
    const char *text = kept && !may_be_work ? text_string(&contents) : "";
    int included = included_exercise(text);
    may_be_work |= included || (!strchr(names_last_part(path), '.') && words_fit(archives, text));
    enum handin_kind kind = may_be_work ? HANDIN_UNPLACED : HANDIN_OTHER;
    struct handin_file *file = add_file(level, kind, path, NULL, kept ? &contents : NULL);
    if (file)
        file->exercise = MAX(exercise, included);
    return file;
}

static enum walk_next visit_nested(const struct walk_entry *entry, void *context)
{
    struct level *level = context;
    level->handin->unpacked_bytes += MIN(entry->size_bytes, HANDIN_UNPACKED_LIMIT_BYTES + 1);
    SCOPED char *path = text_format("%s/%s", level->archive_path, entry->path);
    level->failed = !take_entry(level, entry, path);

    return level->handin->obstacle || level->failed ? WALK_STOP : WALK_ON;
}

static bool take_archive(const struct level *level, const struct walk_entry *entry,
                         const char *path)
{
    SCOPED_TEXT bytes = {0};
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
    bool kept = was_read && bytes.length <= room_for_others(level->handin);
    return !inner.failed &&
           (opened || add_file(level, HANDIN_UNREAD, path, refusal.message, kept ? &bytes : NULL));
}

static bool within_limits(struct handin *handin)
{
    const uint64_t *counts = handin->counts;
    const struct {
        uint64_t used, limit;
        const char *what;
    } limits[] = {
        {handin->entry_count, HANDIN_ENTRY_LIMIT, "files and folders"},
        {counts[HANDIN_SOURCE] + counts[HANDIN_UNREAD], HANDIN_SOURCE_LIMIT, "sources"},
        {handin->unpacked_bytes, HANDIN_UNPACKED_LIMIT_BYTES, "bytes in archives"},
        {handin->bytes[HANDIN_SOURCE], HANDIN_SOURCES_LIMIT_BYTES, "bytes of source"},
    };
    for (size_t i = 0; i < COUNT_OF(limits) && !handin->obstacle; i++)
        if (limits[i].used > limits[i].limit)
            handin->obstacle = keepf("the hand-in is past the limit of %s %s",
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
    if (a->kind != b->kind || a->place != b->place)
        return a->kind != b->kind ? (int)a->kind - (int)b->kind : (int)a->place - (int)b->place;
    if (a->upload.attempt != b->upload.attempt)
        return a->upload.attempt > b->upload.attempt ? -1 : 1;
    int longer = (int)strlen(a->path) - (int)strlen(b->path);
    return longer ? longer : strcmp(a->path, b->path);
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
            later->upload.name == file->upload.name &&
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
    const char *list = "";
    size_t count = 0;
    FOR_EACH(const struct handin_file, file, handin->files)
        if (file->kind == HANDIN_UNREAD && !file->is_replaced && count++ < SHOWN_REFUSALS)
            list = keepf("%s%s %s %s", list, *list ? "," : "not read:", file->path, file->refusal);
    return count > SHOWN_REFUSALS ? keepf("%s, and %zu more", list, count - SHOWN_REFUSALS) : list;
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
    *choice = handin_choose(list_of(level.handin), exercise);
    const struct handin_file *found = list_first(choice->files);
    return !level.failed &&
           (choice->verdict != HANDIN_FOUND || spool_get(found->contents, source, error));
}
