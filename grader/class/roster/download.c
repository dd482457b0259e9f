/* An input is walked three times. The first two walks read only names: they find the folders that
 * merely wrap the class, as submissions/ does in a zip made by hand. The third gathers the files.
 */
#include "grader/class/roster/download.h"

#include "grader/base/file.h"

struct layout {
    const char *wrapper; /* the folders that all work lies in, with a final slash */
    bool has_platform_names, is_one_handin;
    struct list senders; /* the first two names that hold work */
};

struct reading {
    const struct roster *roster;
    struct list *submissions;
    struct index by_sender;
    size_t loose_count, input;
    const char *label; /* the input's name and a slash if there are several, else "" */
    struct layout layout;
    bool has_students;
    /* See is_named_by_hand. */
    struct list archives;
    bool has_other_platform_names;
    struct error *error;
    bool failed;
};

static const char *first_part(const char *path)
{
    return words_shown(keep_part(path, strcspn(path, "/")));
}

static bool is_platform_name(const char *path)
{
    return platform_readings(first_part(path), strchr(path, '/') != NULL).count > 0;
}

/* A read-me beside the wrapper is nobody's work, and nor is a path that starts outside. */
static bool says_nothing(const char *path)
{
    return text_starts_with(path, "../") || (!strchr(path, '/') && !names_exercise(path) &&
                                             !walk_archive_ending(path) && !is_platform_name(path));
}

static enum walk_next narrow_wrapper(const struct walk_entry *entry, void *context)
{
    struct layout *layout = context;
    const char *path = entry->path;
    if (names_is_litter(path))
        return WALK_SKIP;
    if (entry->is_folder || says_nothing(path))
        return WALK_ON;
    size_t length = 0;
    for (const char *slash; (slash = strchr(path + length, '/'));) {
        size_t longer = (size_t)(slash + 1 - path);
        if (layout->wrapper ? strncmp(layout->wrapper, path, longer) != 0
                            : is_platform_name(path + length))
            break;
        length = longer;
    }
    layout->wrapper = keep_part(path, length);
    return length > 0 ? WALK_ON : WALK_STOP;
}

static enum walk_next inspect(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;
    struct layout *layout = &reading->layout;
    if (names_is_litter(entry->path) || (entry->is_folder && !*layout->wrapper))
        return WALK_SKIP;
    if (entry->is_folder || !text_starts_with(entry->path, layout->wrapper))
        return WALK_ON;
    const char *path = entry->path + strlen(layout->wrapper), *name = first_part(path);
    bool is_folder = strchr(path, '/') != NULL;
    const struct origin *origin = list_first(platform_readings(name, is_folder));
    layout->has_platform_names |= origin != NULL;
    layout->is_one_handin |= is_folder ? names_is_kit_folder(name) : names_exercise(name) != 0;
    if ((names_exercise(path) || walk_archive_ending(path)) && layout->senders.count < 2)
        list_add_once(&layout->senders, name);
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
    struct layout *layout = &reading->layout;
    if (!walk_path(input, narrow_wrapper, layout, reading->error))
        return false;
    layout->wrapper = layout->wrapper ? layout->wrapper : "";
    bool ok = walk_path(input, inspect, reading, reading->error);
    if (!layout->has_platform_names &&
        (file_is_folder(input) || layout->senders.count < 2 || layout->is_one_handin))
        layout->wrapper = "";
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
        const char *prefix = keep_format("%s_%s_", origin->name, origin->id);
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
    return platform_plain_origin(keep_part(name, strlen(name) - ending), is_folder ? "" : name);
}

static struct submission *add_submission(struct reading *reading, const struct origin *origin)
{
    struct submission *submission = keep_new(1, sizeof *submission);
    submission->origin = *origin;
    submission->input = reading->input;
    submission->handin.whole_attempts = origin->platform == PLATFORM_BLACKBOARD;
    list_add(reading->submissions, submission);
    return submission;
}

/* Canvas shows feedback under the name of the file that it answers, so a source serves best. */
static bool is_better_origin(const struct origin *new, const struct origin *old)
{
    bool new_suits = text_ends_with(new->original, ".c") || walk_archive_ending(new->original);
    bool old_suits = text_ends_with(old->original, ".c") || walk_archive_ending(old->original);
    return new->platform == PLATFORM_CANVAS &&new_suits != old_suits ? new_suits
                                                                     : new->attempt > old->attempt;
}

/* A platform's id holds across inputs. A folder's name does not. */
static struct submission *submission_of(struct reading *reading, const struct origin *origin)
{
    const char *key =
        keep_format("%d/%s/%s", origin->platform, origin->id,
                    origin->platform == PLATFORM_CANVAS ? origin->name : origin->sent_as);
    struct list namesakes = index_find(reading->by_sender, key);
    FOR_EACH(struct submission, submission, namesakes) {
        if (origin->platform == PLATFORM_FOLDER && submission->input != reading->input)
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
    index_add(&reading->by_sender, key, added);
    return added;
}

static enum walk_next add_loose(struct reading *reading, const struct walk_entry *entry)
{
    if (entry->is_folder && !entry->refusal)
        return WALK_ON;
    const char *path = words_shown(keep_format("%s%s", reading->label, entry->path));
    struct submission *submission = add_submission(reading, platform_plain_origin(path, path));
    const char *name = names_last_part(path);
    submission->origin.sent_as = keep_part(name, strcspn(name, "."));
    submission->is_loose = true;
    reading->loose_count++;
    return handin_add(&submission->handin, entry, entry->path, (struct upload){0}, reading->error);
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
                      !*path && own.refusal ? name : path, upload, reading->error);
}

static enum walk_next visit(const struct walk_entry *entry, void *context)
{
    struct reading *reading = context;
    const char *wrapper = reading->layout.wrapper;
    bool is_inside = text_starts_with(entry->path, wrapper);
    const char *path = is_inside ? entry->path + strlen(wrapper) : entry->path;
    const char *name = first_part(path), *below = path + strcspn(path, "/");
    if (names_is_litter(is_inside ? name : path))
        return WALK_SKIP;
    const struct origin *origin =
        is_inside ? origin_of(reading, name, entry->is_folder || *below, entry->refusal) : NULL;
    enum walk_next next =
        origin ? add_owned(reading, entry, origin, name, below) : add_loose(reading, entry);
    if (reading->loose_count > DOWNLOAD_LOOSE_LIMIT ||
        reading->submissions->count - reading->loose_count > ROSTER_CLASS_LIMIT) {
        error_set(reading->error,
                  "the input is past the limit of %s students, or of as many files "
                  "that belong to nobody",
                  units_count(ROSTER_CLASS_LIMIT).text);
        next = WALK_STOP;
    }
    reading->failed = next == WALK_STOP;
    reading->has_students |= origin != NULL;
    return next;
}

static bool read_input(struct reading *reading, const char *input)
{
    size_t before = reading->submissions->count;
    if (!find_layout(reading, input) || !walk_path(input, visit, reading, reading->error) ||
        reading->failed)
        return false;
    bool has_files = reading->submissions->count > before;
    /* A roster may yet know whose the loose files are. */
    if (reading->has_students || (has_files && reading->roster->people.count > 0))
        return true;
    const struct submission *loose = has_files ? reading->submissions->items[before] : NULL;
    return error_set(
        reading->error,
        "found no students in %s (%s); give a folder for each student, or a download "
        "from Canvas, Moodle or Blackboard",
        input, loose ? keep_format("%s names no student", loose->origin.name) : "it is empty");
}

/* An input's own name, or its whole path if another has that name too. */
static const char *label_of(char *const *inputs, size_t count, size_t index)
{
    const char *name = keep_string(g_path_get_basename(inputs[index]));
    for (size_t i = 0; i < count; i++)
        if (i != index && strcmp(name, keep_string(g_path_get_basename(inputs[i]))) == 0)
            return keep_string(g_build_filename(inputs[index], "/", NULL));
    return count > 1 ? keep_format("%s/", name) : "";
}

static int by_sender(const void *left, const void *right)
{
    const struct origin *a = &((const struct submission *)left)->origin;
    const struct origin *b = &((const struct submission *)right)->origin;
    if (a->platform != b->platform)
        return (int)a->platform - (int)b->platform;
    return strcmp(a->id, b->id) != 0 ? strcmp(a->id, b->id) : strcmp(a->name, b->name);
}

bool download_read(char *const *inputs, size_t input_count, const struct roster *roster,
                   struct list *submissions, struct error *error)
{
    struct reading reading = {0};
    for (size_t i = 0; i < input_count; i++) {
        reading = (struct reading){.roster = roster,
                                   .submissions = submissions,
                                   .by_sender = reading.by_sender,
                                   .loose_count = reading.loose_count,
                                   .input = i,
                                   .label = label_of(inputs, input_count, i),
                                   .error = error};
        if (!read_input(&reading, inputs[i]))
            return false;
    }
    FOR_EACH(struct submission, submission, *submissions) {
        handin_finish(&submission->handin);
        if (submission->has_twin)
            submission->origin.name = words_shown(keep_format(
                "%s%s", label_of(inputs, input_count, submission->input), submission->origin.name));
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
