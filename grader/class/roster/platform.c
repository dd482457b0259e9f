#include "grader/class/roster/platform.h"

#include "grader/class/sheet/timestamp.h"

#include <regex.h>
#include <stdlib.h>

enum {
    GROUP_LIMIT = 8,
    SMALL_NUMBER_DIGITS = 2, /* as in team_12 */
};

enum form {
    FORM_MOODLE,
    FORM_BLACKBOARD,
    FORM_CANVAS_ANONYMOUS,
    FORM_CANVAS,
    FORM_COUNT,
};

struct parts {
    const char *name;
    regmatch_t groups[GROUP_LIMIT];
};

static bool has_form(enum form form, const char *name, struct parts *parts)
{
    static const char *const patterns[FORM_COUNT] = {
        [FORM_MOODLE] = "^(.*)_([0-9]+)_assignsubmission_[a-z]+(_(.*))?$",
        [FORM_BLACKBOARD] = "^(.+)_attempt_([0-9]{4}(-[0-9]{2}){5})(_(.*)|\\.txt)?$",
        [FORM_CANVAS_ANONYMOUS] = "^(LATE_)?anon_([A-Za-z0-9]+)_([0-9]+_|(text|link)\\.html$)",
        [FORM_CANVAS] = "^_(LATE_|late_)?([1-9][0-9]*)_([1-9][0-9]*_|(text|link)\\.html$)",
    };
    static regex_t compiled[FORM_COUNT];
    static size_t compiled_count;
    for (; compiled_count < FORM_COUNT; compiled_count++)
        if (regcomp(&compiled[compiled_count], patterns[compiled_count], REG_EXTENDED) != 0)
            memory_exhausted();
    parts->name = name;
    return regexec(&compiled[form], name, GROUP_LIMIT, parts->groups, 0) == 0;
}

static const char *group(const struct parts *parts, int number)
{
    regmatch_t span = parts->groups[number];
    return span.rm_so < 0 ? ""
                          : keep_part(parts->name + span.rm_so, (size_t)(span.rm_eo - span.rm_so));
}

struct origin *platform_plain_origin(const char *name, const char *original)
{
    struct origin *origin = keep_new(1, sizeof *origin);
    *origin = (struct origin){
        .name = name, .id = "", .sent_as = name, .original = original, .upload_name = ""};
    return origin;
}

const char *platform_moodle_upload_name(const char *name, const char *id)
{
    char *plain = g_strdelimit(g_strdup(name), "/\\", ' ');
    return keep_format("%s_%s_assignsubmission_file_/feedback.html", keep_string(plain), id);
}

static struct origin *read_moodle(const struct parts *parts)
{
    struct origin *origin = platform_plain_origin(group(parts, 1), group(parts, 4));
    origin->platform = PLATFORM_MOODLE;
    origin->id = group(parts, 2);
    origin->upload_name = platform_moodle_upload_name(origin->name, origin->id);
    return origin;
}

/* Blackboard writes assignment_username, and both may hold underscores. For a label, the
 * assignment is the first part and any numbers after it. Matching goes by sent_as. */
static struct origin *read_blackboard(const struct parts *parts)
{
    struct origin *origin = platform_plain_origin(group(parts, 1), group(parts, 5));
    const char *end = strchr(origin->name, '_');
    while (end && words_fit("_+([0-9])_?*", end))
        end = strchr(end + 1, '_');
    origin->platform = PLATFORM_BLACKBOARD;
    origin->name = origin->id = end ? end + 1 : origin->name;
    origin->submitted_s = timestamp_parse(group(parts, 2));
    origin->attempt = (uint64_t)origin->submitted_s;
    return origin;
}

/* Both of Canvas's forms have the same groups. Its number for a file grows with time. */
static struct origin *read_canvas(const char *whole, const char *name, const struct parts *parts)
{
    const char *file = parts->name + parts->groups[3].rm_so;
    bool has_number = g_ascii_isdigit(*file);
    struct origin *origin = platform_plain_origin(name, has_number ? strchr(file, '_') + 1 : file);
    origin->platform = PLATFORM_CANVAS;
    origin->id = group(parts, 2);
    origin->sent_as = whole;
    origin->upload_name = has_number ? whole : "";
    origin->attempt = strtoull(file, NULL, 10);
    origin->late = parts->groups[1].rm_so >= 0;
    return origin;
}

/* LATE stands right before the user's number, and a small number may end a group's name. */
static int likeliest_first(const void *left, const void *right)
{
    const struct origin *a = left, *b = right;
    if (a->late != b->late)
        return a->late ? -1 : 1;
    bool a_is_small = strlen(a->id) <= SMALL_NUMBER_DIGITS;
    bool b_is_small = strlen(b->id) <= SMALL_NUMBER_DIGITS;
    return a_is_small == b_is_small ? 0 : a_is_small ? 1 : -1;
}

struct list platform_readings(const char *name, bool is_folder)
{
    struct list readings = {0};
    struct parts parts;
    if (has_form(FORM_MOODLE, name, &parts))
        list_add(&readings, read_moodle(&parts));
    else if (has_form(FORM_BLACKBOARD, name, &parts))
        list_add(&readings, read_blackboard(&parts));
    else if (!is_folder && has_form(FORM_CANVAS_ANONYMOUS, name, &parts))
        list_add(&readings, read_canvas(name, keep_format("anon_%s", group(&parts, 2)), &parts));
    if (is_folder || readings.count > 0)
        return readings;
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        if (!has_form(FORM_CANVAS, at, &parts))
            continue;
        list_add(&readings, read_canvas(name, keep_part(name, (size_t)(at - name)), &parts));
        at += parts.groups[2].rm_so - 1;
    }
    list_sort(readings, likeliest_first);
    return readings;
}

const char *platform_name(enum platform platform)
{
    static const char *const names[PLATFORM_COUNT] = {
        [PLATFORM_FOLDER] = "folder",
        [PLATFORM_CANVAS] = "canvas",
        [PLATFORM_MOODLE] = "moodle",
        [PLATFORM_BLACKBOARD] = "blackboard",
    };
    return names[platform];
}
