/* Reads whose work a file claims to be from the name that Canvas, Moodle or Blackboard gave it. */
#include "grader/class/roster/roster.h"

/* What follows the user in both of Canvas's forms: the file's number and name, or a typed answer.
 */
#define CANVAS_FILE "(?:([1-9]\\d*)_(.*)|((?:text|link)\\.html))"

const char *const platform_names[] = {"folder", "canvas", "moodle", "blackboard", NULL};

struct origin *platform_origin(enum platform platform, const char *name, const char *id,
                               const char *original)
{
    return KEEP(struct origin, platform, name, id, .sent_as = name, original, .upload_name = "");
}

const char *platform_moodle_upload_name(const char *name, const char *id)
{
    const char *plain = keep_string(g_strdelimit(g_strdup(name), "/\\", ' '));
    return keepf("%s_%s_assignsubmission_file_/feedback.html", plain, id);
}

static struct origin *read_moodle(const char *const *parts)
{
    struct origin *origin = platform_origin(PLATFORM_MOODLE, parts[1], parts[2], parts[3]);
    origin->upload_name = platform_moodle_upload_name(parts[1], parts[2]);
    return origin;
}

/* Blackboard writes assignment_username, and both may hold underscores. For a label, the
 * assignment is the first part and any numbers after it. Matching goes by sent_as. */
static struct origin *read_blackboard(const char *const *parts)
{
    const char *username = words_match("(?:[^_]*_(?:\\d+_)*)?(.+)", parts[1])[1];
    struct origin *origin = platform_origin(PLATFORM_BLACKBOARD, username, username, parts[3]);
    origin->sent_as = parts[1];
    origin->submitted_s = timestamp_parse(parts[2]);
    origin->attempt = (uint64_t)origin->submitted_s;
    return origin;
}

/* Canvas's number for a file grows with time. */
static struct origin *read_canvas(const char *whole, const char *name, const char *const *parts)
{
    struct origin *origin =
        platform_origin(PLATFORM_CANVAS, name, parts[2], keep_join(parts[4], "", parts[5]));
    origin->sent_as = whole;
    origin->upload_name = *parts[3] ? whole : "";
    origin->attempt = strtoull(parts[3], NULL, 10);
    origin->late = *parts[1] != '\0';
    return origin;
}

/* LATE stands right before the user's number, and a small number may end a group's name. */
static int unlikelihood(const struct origin *origin)
{
    return origin->late ? 0 : words_fit("\\d\\d?", origin->id) ? 2 : 1;
}

static int likeliest_first(const void *left, const void *right)
{
    return unlikelihood(left) - unlikelihood(right);
}

struct list platform_readings(const char *name, bool is_folder)
{
    const char *const *parts = words_match("(.*)_(\\d+)_assignsubmission_[a-z]+(?:_(.*))?", name);
    if (parts)
        return list_of(read_moodle(parts));
    if ((parts = words_match("(.+)_attempt_(\\d{4}(?:-\\d\\d){5})(?:_(.*)|\\.txt)?", name)))
        return list_of(read_blackboard(parts));
    if (!is_folder && (parts = words_match("(LATE_)?anon_([a-z0-9]+)_" CANVAS_FILE, name)))
        return list_of(read_canvas(name, keepf("anon_%s", parts[2]), parts));
    struct list readings = {0};
    for (const char *at = name; !is_folder && (at = strchr(at, '_')); at++) {
        if (!(parts = words_match("_(LATE_)?([1-9]\\d*)_" CANVAS_FILE, at)))
            continue;
        list_add(&readings, read_canvas(name, keep_part(name, (size_t)(at - name)), parts));
        at += strlen(parts[1]);
    }
    list_sort(readings, likeliest_first);
    return readings;
}
