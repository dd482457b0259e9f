/* An input is walked three times. The first two walks read only names: they find the folders that
 * merely wrap the class, as submissions/ does in a zip made by hand. The third gathers the files.
 */
#include "grader/class/roster/roster.h"

/* These belong inside one hand-in. */
#define KIT_FOLDERS "exercises|solutions|grader|ex\\d\\d?|\\d\\d_[a-z].*_.*"

struct reading {
    const struct roster *roster;
    struct list *submissions;
    GHashTable **by_sender;
    const char *label;    /* the input's name and a slash if there are several, else "" */
    const char *wrapper;  /* the folders that all work lies in, with a final slash */
    struct list senders;  /* the first two names in there that hold work */
    struct list archives; /* those in there that have Canvas's shape */
    bool has_other_platform_names, is_one_handin, has_students, failed;
    size_t loose_count;
};

static const char *first_part(const char *path)
{
    return words_shown(keep_part(path, strcspn(path, "/")));
}

static bool is_platform_name(const char *path)
{
    return platform_readings(first_part(path), strchr(path, '/') != NULL).count > 0;
}

static enum walk_next narrow_wrapper(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;
    const char *path = entry->path;
    if (names_is_litter(path))
        return WALK_SKIP;
    /* A read-me beside the wrapper is nobody's work, and nor is a path that starts outside. */
    bool is_work = strchr(path, '/') || names_exercise(path) || walk_archive_ending(path) ||
                   is_platform_name(path);
    if (entry->is_folder || !is_work || text_starts_with(path, "../"))
        return WALK_ON;
    size_t length = 0;
    for (const char *slash; (slash = strchr(path + length, '/'));) {
        size_t longer = (size_t)(slash + 1 - path);
        if (reading->wrapper ? strncmp(reading->wrapper, path, longer) != 0
                             : is_platform_name(path + length))
            break;
        length = longer;
    }
    reading->wrapper = keep_part(path, length);
    return length > 0 ? WALK_ON : WALK_STOP;
}

static enum walk_next inspect(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;

    if (names_is_litter(entry->path) || (entry->is_folder && !*reading->wrapper))
        return WALK_SKIP;
    if (entry->is_folder || !text_starts_with(entry->path, reading->wrapper))
        return WALK_ON;
    const char *path = entry->path + strlen(reading->wrapper), *name = first_part(path);
    bool is_folder = strchr(path, '/') != NULL;
    const struct origin *origin = list_first(platform_readings(name, is_folder));

    reading->is_one_handin |= is_folder ? words_fit(KIT_FOLDERS, name) : names_exercise(name) != 0;
    if ((names_exercise(path) || walk_archive_ending(path)) && reading->senders.count < 2)
        list_add_once(&reading->senders, name);
    if (origin && origin->platform == PLATFORM_CANVAS && walk_archive_ending(name))
        list_add(&reading->archives, name);
    else if (origin)
        reading->has_other_platform_names = true;
    return reading->has_other_platform_names ? WALK_STOP : WALK_ON;
}

/* A lone folder may as well be a lone student's. It is a wrapper if a platform named what is in it,
 * or, in an archive only, if it holds two or more hand-ins and no source of its own. */
static bool find_layout(struct reading *reading, const char *input)
{
    if (!walk_path(input, narrow_wrapper, reading, reading->roster->error))
        return false;
    reading->wrapper = reading->wrapper ? reading->wrapper : "";
    bool ok = walk_path(input, inspect, reading, reading->roster->error);
    if (!reading->has_other_platform_names && reading->archives.count == 0 &&
        (file_is_folder(input) || reading->senders.count < 2 || reading->is_one_handin))
        reading->wrapper = "";
    return ok;
}

/* 2 if someone has this id and this very name or group, 1 if they have the id, and else 0. */
static int support_for(const struct roster *roster, const struct origin *origin)
{
    int support = 0;
    FOR_EACH(const struct person, person, roster_find(roster, KEY_LOGIN, origin->id)) {
        bool is_named = person_is_named(person, origin->name) ||
                        list_has(roster_find_groups(roster, origin->name, false), person->group);
        support = MAX(support, is_named ? 2 : 1);
    }
    return support;
}

const struct origin *download_best_reading(const struct roster *roster, struct list readings)
{
    const struct origin *best = list_first(readings);
    FOR_EACH(const struct origin, origin, readings)
        if (origin != best && support_for(roster, origin) > support_for(roster, best))
            best = origin;
    return best;
}

/* lab_2_20261234_ann.zip has Canvas's shape. But if the whole input is such archives, and each
 * would be from the user 2 called lab, then that is a prefix which the class was told to use. */
static bool is_named_by_hand(const struct reading *reading, const char *name)
{
    if (reading->has_other_platform_names || reading->archives.count < 2)
        return false;
    FOR_EACH(const struct origin, origin, platform_readings(name, false)) {
        if (support_for(reading->roster, origin) == 2)
            return false;
        const char *prefix = keepf("%s_%s_", origin->name, origin->id);
        bool is_shared = true;
        for (size_t i = 0; is_shared && i < reading->archives.count; i++)
            is_shared = text_starts_with(reading->archives.items[i], prefix);
        if (is_shared)
            return true;
    }
    return false;
}

/* Without a platform, a folder or an archive is a student. So is a link, which is then refused.
 * NULL for a loose file. */
static const struct origin *origin_of(const struct reading *reading, const char *name,
                                      bool is_folder, bool is_refused)
{
    struct list readings = platform_readings(name, is_folder);
    if (readings.count > 0 && (is_folder || !is_named_by_hand(reading, name)))
        return download_best_reading(reading->roster, readings);
    size_t ending = is_folder ? 0 : walk_archive_ending(name);
    if (strcmp(name, "..") == 0 || !(is_folder || ending || is_refused))
        return NULL;
    const char *stem = keep_part(name, strlen(name) - ending);
    return platform_origin(PLATFORM_FOLDER, stem, "", is_folder ? "" : name);
}

static struct submission *add_submission(struct reading *reading, const struct origin *origin)
{
    struct handin handin = {.whole_attempts = origin->platform == PLATFORM_BLACKBOARD};
    return list_add(reading->submissions,
                    KEEP(struct submission, *origin, reading->label, .handin = handin));
}

static bool is_source_or_archive(const char *name)
{
    return text_ends_with(name, ".c") || walk_archive_ending(name);
}

/* Canvas shows feedback under the name of the file that it answers, so a source serves best. */
static bool is_better_origin(const struct origin *origin, const struct origin *best)
{
    bool suits = is_source_or_archive(origin->original);
    if (origin->platform == PLATFORM_CANVAS && suits != is_source_or_archive(best->original))
        return suits;
    return origin->attempt > best->attempt;
}

/* A platform's id holds across inputs. A folder's name does not. */
static struct submission *submission_of(struct reading *reading, const struct origin *origin)
{
    const char *sender = origin->platform == PLATFORM_CANVAS ? origin->name : origin->sent_as;
    const char *key = keepf("%d/%s/%s", origin->platform, origin->id, sender);
    struct list namesakes = index_find(*reading->by_sender, key);
    FOR_EACH(struct submission, submission, namesakes) {
        if (origin->platform == PLATFORM_FOLDER && submission->input != reading->label)
            continue;
        bool late = submission->origin.late || origin->late;
        if (is_better_origin(origin, &submission->origin))
            submission->origin = *origin;
        submission->origin.late = late;
        return submission;
    }
    struct submission *added = add_submission(reading, origin);
    FOR_EACH(struct submission, twin, namesakes)
        twin->has_twin = added->has_twin = true;
    index_add(reading->by_sender, key, added);
    return added;
}

static enum walk_next add_loose(struct reading *reading, const struct walk_entry *entry)
{
    if (entry->is_folder && !entry->refusal)
        return WALK_ON;
    const char *path = words_shown(keepf("%s%s", reading->label, entry->path));
    struct submission *submission =
        add_submission(reading, platform_origin(PLATFORM_FOLDER, path, "", path));
    const char *name = names_last_part(path);
    submission->origin.sent_as = keep_part(name, strcspn(name, "."));
    submission->is_loose = true;
    reading->loose_count++;
    return handin_add(&submission->handin, entry, entry->path, (struct upload){0},
                      reading->roster->error);
}

static enum walk_next add_owned(struct reading *reading, const struct walk_entry *entry,
                                const struct origin *origin, const char *name, const char *below)
{
    struct walk_entry own = *entry;
    const char *path = keep_join(origin->original, "/", *below ? below + 1 : "");
    /* A receipt only shows that there was an attempt, as an empty folder would. */
    own.is_folder |= !*path;
    struct upload upload = {.attempt = origin->attempt};
    if (origin->platform == PLATFORM_CANVAS)
        upload.name = names_without_revision(origin->original, &upload.revision);
    return handin_add(&submission_of(reading, origin)->handin, &own,
                      !*path && own.refusal ? name : path, upload, reading->roster->error);
}

static enum walk_next visit(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;
    const char *wrapper = reading->wrapper;
    bool is_inside = text_starts_with(entry->path, wrapper);
    const char *path = is_inside ? entry->path + strlen(wrapper) : entry->path;
    const char *name = first_part(path), *below = path + strcspn(path, "/");
    if (names_is_litter(is_inside ? name : path))
        return WALK_SKIP;
    const struct origin *origin =
        is_inside ? origin_of(reading, name, entry->is_folder || *below, entry->refusal) : NULL;
    enum walk_next next =
        origin ? add_owned(reading, entry, origin, name, below) : add_loose(reading, entry);
    size_t students = reading->submissions->count - reading->loose_count;
    reading->failed = next == WALK_STOP || MAX(students, reading->loose_count) > ROSTER_CLASS_LIMIT;
    reading->has_students |= origin != NULL;
    return reading->failed ? WALK_STOP : next;
}

static bool read_input(struct reading *reading, const char *input)
{
    struct error *error = reading->roster->error;
    if (!find_layout(reading, input) || !walk_path(input, visit, reading, error) || reading->failed)
        return error_set(error, "the input is past the limit of 20,000 students or loose files");
    /* A roster may yet know whose the loose files are. */
    return reading->has_students || (reading->loose_count && reading->roster->people.count) ||
           error_set(error,
                     "found no students in %s; give a folder for each student, or a download from "
                     "Canvas, Moodle or Blackboard",
                     input);
}

/* An input's own name, or its whole path if another has that name too. */
static const char *label_of(struct list inputs, const char *input)
{
    const char *name = keep_string(g_path_get_basename(input));
    FOR_EACH(const char, other, inputs)
        if (other != input && keep_string(g_path_get_basename(other)) == name)
            return keep_string(g_build_filename(input, "/", NULL));
    return inputs.count > 1 ? keepf("%s/", name) : "";
}

static int by_sender(const void *left, const void *right)
{
    const struct origin *a = &((const struct submission *)left)->origin;
    const struct origin *b = &((const struct submission *)right)->origin;
    int order =
        a->platform != b->platform ? (int)a->platform - (int)b->platform : strcmp(a->id, b->id);
    return order ? order : strcmp(a->name, b->name);
}

bool download_read(struct list inputs, const struct roster *roster, struct list *submissions)
{
    GHashTable *senders = NULL;
    FOR_EACH(const char, input, inputs) {
        struct reading reading = {roster, submissions, &senders, .label = label_of(inputs, input)};
        if (!read_input(&reading, input))
            return false;
    }
    FOR_EACH(struct submission, submission, *submissions) {
        struct origin *origin = &submission->origin;
        handin_finish(&submission->handin);
        if (submission->has_twin)
            origin->name = words_shown(keep_join(submission->input, "", origin->name));
    }
    list_sort(*submissions, by_sender);
    return true;
}

bool submission_may_be_work(const struct submission *submission)
{
    const struct handin_file *first = list_first(submission->handin.files);
    if (submission->is_loose)
        return first && first->kind != HANDIN_OTHER;
    return first || submission->graded || submission->handin.whole_attempts;
}
