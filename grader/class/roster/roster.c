#include "grader/class/roster/roster.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/class/handin/names.h"
#include "grader/class/roster/wrapper.h"

#include <stdlib.h>
#include <string.h>

struct reading {
    struct roster *roster;
    struct error *error;
};

static enum walk_next add_stray(const struct reading *reading, const struct walk_entry *entry)
{
    struct roster *roster = reading->roster;
    if (entry->is_folder && !entry->refusal)
        return WALK_ON;
    if (roster->stray_count == ROSTER_STRAY_LIMIT) {
        error_set(reading->error, "the input is past the limit of %s files that belong to nobody",
                  units_count(ROSTER_STRAY_LIMIT).text);
        return WALK_STOP;
    }
    char *shown = names_for_people(entry->path);
    roster->strays = memory_grow(roster->strays, roster->stray_count, sizeof *roster->strays);
    roster->strays[roster->stray_count++] =
        text_format("%s %s", shown, entry->refusal ? entry->refusal : "names no student");
    free(shown);
    return WALK_ON;
}

/* Without a platform, a folder or an archive is a student. So is a link, which is then refused. */
static bool identify(const char *name, bool is_folder, bool refused, struct origin *origin)
{
    if (platform_identify(name, is_folder, origin))
        return true;
    size_t ending = is_folder ? 0 : walk_archive_ending(name);
    if (strcmp(name, "..") == 0 || !(is_folder || ending || refused))
        return false;
    *origin = (struct origin){
        .platform = PLATFORM_FOLDER,
        .name = text_format("%.*s", (int)(strlen(name) - ending), name),
        .id = text_copy(""),
        .original = text_copy(is_folder ? "" : name),
        .upload_name = text_copy(""),
    };
    return true;
}

static bool is_same_student(const struct origin *a, const struct origin *b)
{
    return a->platform == b->platform && strcmp(a->id, b->id) == 0 &&
           (a->id[0] || strcmp(a->name, b->name) == 0);
}

/* Takes over the origin. The search runs backwards since a student's entries come together. */
static struct enrolled *enrol(struct roster *roster, struct origin *origin)
{
    for (size_t i = roster->count; i-- > 0;) {
        struct enrolled *student = &roster->students[i];
        if (!is_same_student(&student->origin, origin))
            continue;
        if (strcmp(student->origin.name, origin->name) != 0 && !student->handin.obstacle)
            student->handin.obstacle =
                text_copy("files with this id carry different names, so they may be two people's");
        bool late = student->origin.late || origin->late;
        bool later = origin->attempt > student->origin.attempt;
        origin_free(later ? &student->origin : origin);
        if (later)
            student->origin = *origin;
        student->origin.late = late;
        return student;
    }
    roster->students = memory_grow(roster->students, roster->count, sizeof *roster->students);
    roster->students[roster->count].origin = *origin;
    roster->students[roster->count].handin.whole_attempts = origin->platform == PLATFORM_BLACKBOARD;
    return &roster->students[roster->count++];
}

static enum walk_next add_to_student(const struct reading *reading, const struct walk_entry *entry,
                                     struct origin *origin, const char *name, const char *below)
{
    struct roster *roster = reading->roster;
    struct walk_entry own = *entry;
    /* A receipt only shows that there was an attempt, as an empty folder would. */
    own.is_folder |= !*below && !*origin->original;
    char *path = text_format("%s%s", origin->original, below + (*below && !*origin->original));
    uint64_t attempt = origin->attempt;
    enum walk_next next =
        handin_add(&enrol(roster, origin)->handin, &own, *path || !own.refusal ? path : name,
                   attempt, &roster->spool, reading->error);
    free(path);
    if (roster->count <= ROSTER_STUDENT_LIMIT)
        return next;
    error_set(reading->error, "the input is past the limit of %s students",
              units_count(ROSTER_STUDENT_LIMIT).text);
    return WALK_STOP;
}

static enum walk_next visit(const struct walk_entry *entry, void *context)
{
    const struct reading *reading = context;
    const char *wrapper = reading->roster->wrapper;
    if (!text_starts_with(entry->path, wrapper))
        return names_is_litter(entry->path) ? WALK_SKIP : add_stray(reading, entry);
    const char *path = entry->path + strlen(wrapper), *below = path + strcspn(path, "/");
    char *name = text_format("%.*s", (int)(below - path), path);
    struct origin origin;
    enum walk_next next = WALK_SKIP;
    if (!names_is_litter(name))
        next = identify(name, entry->is_folder || *below, entry->refusal != NULL, &origin)
                   ? add_to_student(reading, entry, &origin, name, below)
                   : add_stray(reading, entry);
    free(name);
    return next;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool roster_read(const char *input, struct roster *roster, struct error *error)
{
    *roster = (struct roster){.wrapper = wrapper_find(input, error)};
    if (!roster->wrapper || !walk_path(input, visit, &(struct reading){roster, error}, error) ||
        error->message[0])
        return false;
    if (roster->stray_count > 0)
        qsort(roster->strays, roster->stray_count, sizeof *roster->strays, by_text);
    if (roster->count == 0)
        return error_set(error,
                         "found no students in %s (%s); give a folder for each student, or a "
                         "download from Canvas, Moodle or Blackboard",
                         input, roster->stray_count ? roster->strays[0] : "it is empty");
    roster_name_students(roster);
    return true;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        origin_free(&roster->students[i].origin);
        handin_free(&roster->students[i].handin);
        free(roster->students[i].slug);
    }
    for (size_t i = 0; i < roster->stray_count; i++)
        free(roster->strays[i]);
    free(roster->students);
    free(roster->strays);
    free(roster->wrapper);
    spool_close(&roster->spool);
    *roster = (struct roster){0};
}
