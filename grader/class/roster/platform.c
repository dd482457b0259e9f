#include "grader/class/roster/platform.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "grader/class/sheet/timestamp.h"
#include "grader/class/sheet/words.h"

#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GROUP_WORD "@(team|group|grp|pair|gruppe|groupe|grupo|gruppo|groep|grupa|grupp|equipe)"

enum {
    GROUP_LIMIT = 8,
    SMALL_NUMBER_DIGITS = 2, /* as in lab_2 or team_12 */
    LONG_NUMBER_DIGITS = 6,  /* as in a student's number */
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
            abort();
    parts->name = name;
    return regexec(&compiled[form], name, GROUP_LIMIT, parts->groups, 0) == 0;
}

static char *group(const struct parts *parts, int number)
{
    regmatch_t span = parts->groups[number];
    if (span.rm_so < 0)
        return text_copy("");
    return text_format("%.*s", (int)(span.rm_eo - span.rm_so), parts->name + span.rm_so);
}

bool platform_is_course_code(const char *word)
{
    return fnmatch("@(cs|csc|cse|csci|cis|comp|cmpt|cmsc|ece|eecs)*([0-9])", word,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool platform_is_task_word(const char *word)
{
    return fnmatch("@(lab|labs|hw|homework|assignment|assign|ex|exercise|exercises|project|week|"
                   "pset|task|sheet|part|submission|handin|final|benchlings)*([0-9])",
                   word, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static struct origin read_moodle(const struct parts *parts)
{
    struct origin origin = {.platform = PLATFORM_MOODLE,
                            .name = group(parts, 1),
                            .id = group(parts, 2),
                            .assignment = text_copy(""),
                            .original = group(parts, 4)};
    origin.upload_name =
        text_format("%s_%s_assignsubmission_file_/feedback.html", origin.name, origin.id);
    return origin;
}

/* Blackboard writes assignment_username, and both may hold underscores. The assignment is the first
 * part, and then each part that is a number, a task's word or has a space, except the last. */
static const char *username_in(const char *both)
{
    const char *start = strchr(both, '_');
    if (!start)
        return both;
    for (const char *end; (end = strchr(start + 1, '_')); start = end) {
        char *part = text_format("%.*s", (int)(end - start - 1), start + 1);
        bool is_title = words_all_digits(part) || platform_is_task_word(part) || strchr(part, ' ');
        free(part);
        if (!is_title)
            break;
    }
    return start + 1;
}

static struct origin read_blackboard(const struct parts *parts)
{
    char *both = group(parts, 1), *stamp = group(parts, 2);
    const char *username = username_in(both);
    struct origin origin = {.platform = PLATFORM_BLACKBOARD,
                            .name = text_copy(username),
                            .id = text_copy(username),
                            .assignment = text_format("%.*s", (int)(username - both), both),
                            .original = group(parts, 5),
                            .upload_name = text_copy(""),
                            .submitted_s = timestamp_parse(stamp)};
    origin.attempt = (uint64_t)origin.submitted_s;
    free(stamp);
    free(both);
    return origin;
}

/* Both of Canvas's forms have the same groups. Its number for a file grows with time. */
static struct origin read_canvas(const char *whole, const struct parts *parts)
{
    const char *file_id = parts->name + parts->groups[3].rm_so;
    char *end;
    struct origin origin = {.platform = PLATFORM_CANVAS,
                            .id = group(parts, 2),
                            .assignment = text_copy(""),
                            .attempt = strtoull(file_id, &end, 10),
                            .late = parts->groups[1].rm_so >= 0};
    origin.name = *parts->name == '_' ? text_format("%.*s", (int)(parts->name - whole), whole)
                                      : text_format("anon_%s", origin.id);
    origin.original = text_copy(end + (end > file_id));
    origin.upload_name = text_copy(end > file_id ? whole : "");
    return origin;
}

bool platform_canvas_reading(const char *name, size_t index, struct origin *origin)
{
    struct parts parts;
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        if (!has_form(FORM_CANVAS, at, &parts))
            continue;
        if (index-- == 0) {
            *origin = read_canvas(name, &parts);
            return true;
        }
        at += parts.groups[2].rm_so - 1;
    }
    return false;
}

static bool ends_in_group_word(const char *name)
{
    return fnmatch("?(*[_ -])" GROUP_WORD, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool platform_has_group_word(const char *name)
{
    return fnmatch("?(*[_ -])" GROUP_WORD "?([-_ 0-9]*)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* The leftmost two numbers count, unless the first belongs to a group's name, as in
 * team_1_105_9006_ex24.c. LATE stands right before the user's number, so it settles that. */
static bool likeliest_canvas_reading(const char *name, struct origin *origin)
{
    if (!platform_canvas_reading(name, 0, origin))
        return false;
    struct origin next;
    for (size_t i = 1; !origin->late && platform_canvas_reading(name, i, &next); i++) {
        bool only_first_is_small =
            strlen(origin->id) <= SMALL_NUMBER_DIGITS && strlen(next.id) > SMALL_NUMBER_DIGITS;
        bool moves = next.late || only_first_is_small || ends_in_group_word(origin->name);
        struct origin rejected = moves ? *origin : next;
        if (moves)
            *origin = next;
        origin_free(&rejected);
    }
    return true;
}

/* lab_2_20261234_ann.zip has Canvas's shape, but a student named it. */
static bool is_named_by_hand(const struct origin *origin)
{
    int file_digits = snprintf(NULL, 0, "%llu", (unsigned long long)origin->attempt);
    bool small_id = strlen(origin->id) <= SMALL_NUMBER_DIGITS;
    return !origin->late &&
           (platform_is_task_word(origin->name) || platform_is_course_code(origin->name) ||
            (small_id && file_digits > LONG_NUMBER_DIGITS));
}

bool platform_identify(const char *name, bool is_folder, struct origin *origin)
{
    struct parts parts;
    if (has_form(FORM_MOODLE, name, &parts)) {
        *origin = read_moodle(&parts);
    } else if (has_form(FORM_BLACKBOARD, name, &parts)) {
        *origin = read_blackboard(&parts);
    } else if (!is_folder && has_form(FORM_CANVAS_ANONYMOUS, name, &parts)) {
        *origin = read_canvas(name, &parts);
    } else if (is_folder || !likeliest_canvas_reading(name, origin)) {
        return false;
    } else if (is_named_by_hand(origin)) {
        origin_free(origin);
        return false;
    }
    return true;
}

struct origin platform_plain_origin(const char *name, size_t length, const char *original)
{
    return (struct origin){
        .platform = PLATFORM_FOLDER,
        .name = text_format("%.*s", (int)length, name),
        .id = text_copy(""),
        .assignment = text_copy(""),
        .original = text_copy(original),
        .upload_name = text_copy(""),
    };
}

void origin_free(struct origin *origin)
{
    free(origin->name);
    free(origin->id);
    free(origin->assignment);
    free(origin->original);
    free(origin->upload_name);
    *origin = (struct origin){0};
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
