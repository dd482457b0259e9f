#include "grader/class/roster/platform.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "grader/class/sheet/timestamp.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUP_LIMIT = 8,
};

struct match {
    const char *name;
    regmatch_t groups[GROUP_LIMIT];
};

static char *group(const struct match *match, int number)
{
    regmatch_t span = match->groups[number];
    if (span.rm_so < 0)
        return text_copy("");
    return text_format("%.*s", (int)(span.rm_eo - span.rm_so), match->name + span.rm_so);
}

static void read_moodle(const struct match *match, struct origin *origin)
{
    origin->name = group(match, 1);
    origin->id = group(match, 2);
    origin->original = group(match, 4);
    origin->upload_name =
        text_format("%s_%s_assignsubmission_file_/feedback.html", origin->name, origin->id);
}

static void read_blackboard(const struct match *match, struct origin *origin)
{
    char *stamp = group(match, 2);
    origin->name = group(match, 1);
    origin->id = group(match, 1);
    origin->original = group(match, 5);
    origin->upload_name = text_copy("");
    origin->submitted_s = timestamp_parse(stamp);
    origin->attempt = (uint64_t)origin->submitted_s;
    free(stamp);
}

/* file_id points at the digits of Canvas's number for the file, which grows with time. */
static void read_canvas_file(const char *name, const char *file_id, struct origin *origin)
{
    char *end;
    origin->attempt = strtoull(file_id, &end, 10);
    bool is_upload = end > file_id;
    origin->original = text_copy(end + is_upload);
    origin->upload_name =
        is_upload ? text_format("%.*s_feedback.html", (int)(end - name), name) : text_copy("");
}

static void read_canvas_anonymous(const struct match *match, struct origin *origin)
{
    origin->late = match->groups[1].rm_so >= 0;
    origin->id = group(match, 2);
    origin->name = text_format("anon_%s", origin->id);
    read_canvas_file(match->name, match->name + match->groups[3].rm_so, origin);
}

/* The leftmost two numbers count, as they do when Canvas reads such a name itself. */
static void read_canvas(const struct match *match, struct origin *origin)
{
    origin->name = text_format("%.*s", (int)match->groups[0].rm_so, match->name);
    origin->late = match->groups[1].rm_so >= 0;
    origin->id = group(match, 2);
    read_canvas_file(match->name, match->name + match->groups[3].rm_so, origin);
}

static const struct {
    enum platform platform;
    bool names_folders;
    const char *pattern;
    void (*read)(const struct match *match, struct origin *origin);
} forms[] = {
    {PLATFORM_MOODLE, true, "^(.*)_([0-9]+)_assignsubmission_[a-z]+(_(.*))?$", read_moodle},
    {PLATFORM_BLACKBOARD, true, "^(.+)_attempt_([0-9]{4}(-[0-9]{2}){5})(_(.*)|\\.txt)?$",
     read_blackboard},
    {PLATFORM_CANVAS, false, "^(LATE_)?anon_([A-Za-z0-9]+)_([0-9]+_|(text|link)\\.html$)",
     read_canvas_anonymous},
    {PLATFORM_CANVAS, false, "_(LATE_|late_)?([0-9]+)_([0-9]+_|(text|link)\\.html$)", read_canvas},
};

bool platform_identify(const char *name, bool is_folder, struct origin *origin)
{
    static regex_t compiled[COUNT_OF(forms)];
    static size_t compiled_count;
    for (; compiled_count < COUNT_OF(forms); compiled_count++)
        if (regcomp(&compiled[compiled_count], forms[compiled_count].pattern, REG_EXTENDED) != 0)
            abort();
    struct match match = {.name = name};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if ((is_folder && !forms[i].names_folders) ||
            regexec(&compiled[i], name, GROUP_LIMIT, match.groups, 0) != 0)
            continue;
        *origin = (struct origin){.platform = forms[i].platform};
        forms[i].read(&match, origin);
        return true;
    }
    return false;
}

void origin_free(struct origin *origin)
{
    free(origin->name);
    free(origin->id);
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
