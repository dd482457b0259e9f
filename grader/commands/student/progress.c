#include "grader/commands/student/progress.h"

#include "grader/base/file.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define PROGRESS_FILE WORKSPACE_STATE "/progress.json"

enum {
    PROGRESS_FORMAT = 1,
    PROGRESS_LIMIT_BYTES = 1 << 20,
    SCORE_LIMIT = 1000,
};

static void mention(bool *said, const char *cause, const char *consequence)
{
    if (*said)
        return;
    *said = true;
    SCOPED_STRING clean = text_clean(cause);
    fprintf(stderr, "benchlings: %s; %s\n", clean, consequence);
}

static cJSON *empty_file(void)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", PROGRESS_FORMAT);
    cJSON_AddObjectToObject(json, "exercises");
    return json;
}

/* NULL if a later version wrote the file, which is then left alone. */
static cJSON *load(const char *path)
{
    static bool said;
    if (!file_exists(path))
        return empty_file();
    struct error error = {0};
    cJSON *json = json_load(path, PROGRESS_LIMIT_BYTES, &error);
    double format = json_number(json, "format", 0);
    if (format == PROGRESS_FORMAT && cJSON_IsObject(json_field(json, "exercises")))
        return json;
    cJSON_Delete(json);
    if (format > PROGRESS_FORMAT) {
        mention(&said, PROGRESS_FILE " is from a later version", "it is neither used nor changed");
        return NULL;
    }
    mention(&said, PROGRESS_FILE " is damaged", "rebuilding it from your files");
    return empty_file();
}

static struct progress from_entry(const cJSON *entry)
{
    struct progress progress = {.ever_passed = json_flag(entry, "ever_passed")};
    const cJSON *seen = json_field(entry, "hint_seen");
    for (int i = 0; i < HINT_LIMIT; i++)
        progress.hint_seen[i] = cJSON_IsTrue(cJSON_GetArrayItem(seen, i));
    double score = json_number(entry, "score", -1), most = json_number(entry, "max_score", -1);
    if (!(score >= 0 && score <= most && most > 0 && most <= SCORE_LIMIT) ||
        json_flag(entry, "passed") != (score == most))
        return progress;
    snprintf(progress.source.hex, sizeof progress.source.hex, "%s",
             json_string(entry, "source_sha256", ""));
    snprintf(progress.checks.hex, sizeof progress.checks.hex, "%s",
             json_string(entry, "checks_sha256", ""));
    progress.score = (int)score;
    progress.max_score = (int)most;
    progress.passed = json_flag(entry, "passed");
    progress.compiled = json_flag(entry, "compiled");
    return progress;
}

static cJSON *to_entry(const struct exercise *exercise, const struct progress *progress)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "grader_version", KIT_VERSION);
    cJSON_AddStringToObject(entry, "source_sha256", progress->source.hex);
    cJSON_AddStringToObject(entry, "checks_sha256", progress->checks.hex);
    cJSON_AddNumberToObject(entry, "score", progress->score);
    cJSON_AddNumberToObject(entry, "max_score", progress->max_score);
    cJSON_AddBoolToObject(entry, "passed", progress->passed);
    cJSON_AddBoolToObject(entry, "compiled", progress->compiled);
    cJSON_AddBoolToObject(entry, "ever_passed", progress->ever_passed);
    cJSON *seen = cJSON_AddArrayToObject(entry, "hint_seen");
    for (size_t i = 0; i < exercise->hint_count; i++)
        cJSON_AddItemToArray(seen, cJSON_CreateBool(progress->hint_seen[i]));
    return entry;
}

/* NULL if there is no workspace, or if a later version wrote the file. */
static cJSON *load_own(void)
{
    SCOPED_STRING path = workspace_path(PROGRESS_FILE, &(struct error){0});
    return path ? load(path) : NULL;
}

struct progress progress_of(const struct exercise *exercise)
{
    SCOPED_JSON json = load_own();
    return from_entry(json_field(json_field(json, "exercises"), exercise->folder));
}

void progress_note(struct progress *progress, const struct exercise *exercise,
                   const struct text *source, const struct report *report)
{
    if (!report_has_score(report) || exercise->withheld ||
        !exercise_fingerprint(exercise, &progress->checks, &(struct error){0}))
        return;
    progress->source = digest_of(text_string(source), source->length);
    progress->score = report->score;
    progress->max_score = report->max_score;
    progress->passed = report->status == REPORT_PASSED;
    progress->compiled = report->status != REPORT_COMPILE_ERROR;
    progress->ever_passed |= progress->passed;
}

const struct exercise *progress_last_checked(void)
{
    SCOPED_JSON json = load_own();
    return catalog_find(json_string(json, "last_checked", ""), &(struct error){0});
}

static void replace_field(cJSON *object, const char *name, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    cJSON_AddItemToObject(object, name, value);
}

static bool replace_entry(const char *path, const struct exercise *exercise,
                          const struct progress *progress, struct error *error)
{
    SCOPED_JSON json = load(path);
    if (!json)
        return true;
    replace_field(json_field(json, "exercises"), exercise->folder, to_entry(exercise, progress));
    if (progress->becomes_last_checked)
        replace_field(json, "last_checked", cJSON_CreateString(exercise->folder));
    return json_save(path, json, error);
}

void progress_save(const struct exercise *exercise, const struct progress *progress)
{
    static bool said;
    struct error error = {0};
    SCOPED_STRING folder = workspace_path(WORKSPACE_STATE, &error);
    SCOPED_STRING path = workspace_path(PROGRESS_FILE, &error);
    bool saved = folder && file_make_folders(folder, &error);
    if (saved) {
        /* Where locks do not work, the worst that happens is one lost entry. */
        int lock = open(folder, O_RDONLY | O_CLOEXEC);
        flock(lock, LOCK_EX);
        saved = replace_entry(path, exercise, progress, &error);
        close(lock);
    }
    if (!saved)
        mention(&said, error.message, "your progress was not saved");
}
