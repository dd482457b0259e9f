#include "grader/class/roster/download.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/class/handin/starter.h"
#include "grader/class/roster/match.h"
#include "grader/class/roster/wrapper.h"
#include "grader/class/sheet/words.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

struct reading {
    struct download *download;
    const struct roster *roster;
    char *wrapper;
    const char *label; /* the input's name if there are several, else NULL */
    size_t owned_entries;
    struct error *error;
    bool failed;
};

static struct submission *add_submission(struct download *download, struct origin origin)
{
    download->submissions =
        memory_grow(download->submissions, download->count, sizeof *download->submissions);
    struct submission *submission = &download->submissions[download->count++];
    submission->origin = origin;
    submission->handin.whole_attempts = origin.platform == PLATFORM_BLACKBOARD;
    return submission;
}

static enum walk_next add_loose(struct reading *reading, const struct walk_entry *entry)
{
    struct download *download = reading->download;
    if (entry->is_folder && !entry->refusal)
        return WALK_ON;
    char *path = text_format("%s%s%s", reading->label ? reading->label : "",
                             reading->label ? "/" : "", entry->path);
    struct submission *submission =
        add_submission(download, platform_plain_origin(path, strlen(path), path));
    submission->is_loose = true;
    free(path);
    reading->failed =
        ++download->loose_count > DOWNLOAD_LOOSE_LIMIT
            ? !error_set(reading->error,
                         "the input is past the limit of %s files that belong to nobody",
                         units_count(DOWNLOAD_LOOSE_LIMIT).text)
            : !handin_add(&submission->handin, entry, entry->path, (struct upload){0},
                          &download->spool, reading->error);
    return reading->failed ? WALK_STOP : WALK_ON;
}

static bool confirmed_canvas_reading(const struct roster *roster, const char *name,
                                     struct origin *origin)
{
    for (size_t i = 0; roster->count > 0 && platform_canvas_reading(name, i, origin); i++) {
        if (match_confirms(roster, origin->id, origin->name))
            return true;
        origin_free(origin);
    }
    return false;
}

/* Without a platform, a folder or an archive is a student. So is a link, which is then refused. */
static bool identify(const struct roster *roster, const char *name, bool is_folder, bool refused,
                     struct origin *origin)
{
    bool known = platform_identify(name, is_folder, origin);
    struct origin confirmed;
    if (!is_folder && (!known || origin->platform == PLATFORM_CANVAS) &&
        confirmed_canvas_reading(roster, name, &confirmed)) {
        if (known)
            origin_free(origin);
        *origin = confirmed;
        return true;
    }
    /* In median_101_20261234_ann.zip, what would be Canvas's number for the file is Ann's own. */
    if (known && origin->platform == PLATFORM_CANVAS && !origin->late &&
        match_is_student_number(roster, origin->attempt, origin->original)) {
        origin_free(origin);
        known = false;
    }
    size_t ending = is_folder ? 0 : walk_archive_ending(name);
    if (known || strcmp(name, "..") == 0 || !(is_folder || ending || refused))
        return known;
    *origin = platform_plain_origin(name, strlen(name) - ending, is_folder ? "" : name);
    return true;
}

static bool is_same_sender(const struct origin *a, const struct origin *b)
{
    return a->platform == b->platform && strcmp(a->name, b->name) == 0 &&
           strcmp(a->id, b->id) == 0 && strcmp(a->assignment, b->assignment) == 0;
}

/* Canvas shows feedback under the name of the file that it answers, so a source serves best. */
static bool suits_feedback(const char *original)
{
    return text_ends_with(original, ".c") || walk_archive_ending(original);
}

static bool is_better_origin(const struct origin *new, const struct origin *old)
{
    if (new->platform == PLATFORM_CANVAS &&
        suits_feedback(new->original) != suits_feedback(old->original))
        return suits_feedback(new->original);
    return new->attempt > old->attempt;
}

/* Takes over the origin. The search runs backwards since a student's entries come together. */
static struct submission *submission_of(struct download *download, struct origin *origin)
{
    for (size_t i = download->count; i-- > 0;) {
        struct submission *submission = &download->submissions[i];
        if (submission->is_loose || !is_same_sender(&submission->origin, origin))
            continue;
        bool late = submission->origin.late || origin->late;
        bool better = is_better_origin(origin, &submission->origin);
        origin_free(better ? &submission->origin : origin);
        if (better)
            submission->origin = *origin;
        submission->origin.late = late;
        return submission;
    }
    return add_submission(download, *origin);
}

static struct upload upload_of(const struct origin *origin)
{
    struct upload upload = {.attempt = origin->attempt};
    if (origin->platform != PLATFORM_CANVAS)
        return upload;
    char *plain = names_without_revision(origin->original, &upload.revision);
    upload.name_hash = starter_hash_of(&(struct text){.data = plain, .length = strlen(plain)});
    free(plain);
    return upload;
}

static enum walk_next add_owned(struct reading *reading, const struct walk_entry *entry,
                                struct origin *origin, const char *name, const char *below)
{
    struct download *download = reading->download;
    struct walk_entry own = *entry;
    /* A receipt only shows that there was an attempt, as an empty folder would. */
    own.is_folder |= !*below && !*origin->original;
    char *path = text_format("%s%s", origin->original, below + (*below && !*origin->original));
    struct upload upload = upload_of(origin);
    struct handin *handin = &submission_of(download, origin)->handin;
    reading->owned_entries++;
    reading->failed = download->count - download->loose_count > ROSTER_CLASS_LIMIT
                          ? !error_set(reading->error, "the input is past the limit of %s students",
                                       units_count(ROSTER_CLASS_LIMIT).text)
                          : !handin_add(handin, &own, *path || !own.refusal ? path : name, upload,
                                        &download->spool, reading->error);
    enum walk_next next = handin_wants(handin, path) ? WALK_ON : WALK_SKIP;
    free(path);
    return reading->failed ? WALK_STOP : next;
}

static enum walk_next visit(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;
    if (!text_starts_with(entry->path, reading->wrapper))
        return names_is_litter(entry->path) ? WALK_SKIP : add_loose(reading, entry);
    const char *path = entry->path + strlen(reading->wrapper), *below = path + strcspn(path, "/");
    char *raw = text_format("%.*s", (int)(below - path), path), *name = words_composed(raw);
    struct origin origin;
    enum walk_next next = WALK_SKIP;
    if (!names_is_litter(name))
        next = identify(reading->roster, name, entry->is_folder || *below, entry->refusal != NULL,
                        &origin)
                   ? add_owned(reading, entry, &origin, name, below)
                   : add_loose(reading, entry);
    free(name);
    free(raw);
    return next;
}

static bool read_input(struct reading *reading, const char *input)
{
    size_t before = reading->download->count;
    reading->wrapper = wrapper_find(input, reading->error);
    bool ok =
        reading->wrapper && walk_path(input, visit, reading, reading->error) && !reading->failed;
    free(reading->wrapper);
    bool has_files = reading->download->count > before;
    /* A roster may yet know whose the loose files are. */
    if (!ok || reading->owned_entries > 0 || (has_files && reading->roster->count > 0))
        return ok;
    char *shown =
        names_for_people(has_files ? reading->download->submissions[before].origin.name : "");
    error_set(reading->error,
              "found no students in %s (%s%s); give a folder for each student, or a download from "
              "Canvas, Moodle or Blackboard",
              input, shown, has_files ? " names no student" : "it is empty");
    free(shown);
    return false;
}

static int by_sender(const void *left, const void *right)
{
    const struct origin *a = &((const struct submission *)left)->origin;
    const struct origin *b = &((const struct submission *)right)->origin;
    int order =
        a->platform != b->platform ? (int)a->platform - (int)b->platform : strcmp(a->id, b->id);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->assignment, b->assignment);
}

bool download_read(char *const *inputs, size_t input_count, const struct roster *roster,
                   struct download *download, struct error *error)
{
    for (size_t i = 0; i < input_count; i++) {
        char *label = text_copy(inputs[i]);
        struct reading reading = {.download = download,
                                  .roster = roster,
                                  .label = input_count > 1 ? basename(label) : NULL,
                                  .error = error};
        bool ok = read_input(&reading, inputs[i]);
        free(label);
        if (!ok)
            return false;
    }
    for (size_t i = 0; i < download->count; i++)
        handin_finish(&download->submissions[i].handin);
    qsort(download->submissions, download->count, sizeof *download->submissions, by_sender);
    return true;
}

void download_free(struct download *download)
{
    for (size_t i = 0; i < download->count; i++) {
        origin_free(&download->submissions[i].origin);
        handin_free(&download->submissions[i].handin);
    }
    free(download->submissions);
    spool_close(&download->spool);
    *download = (struct download){0};
}
