/* How a command is told which packs to use. */
#include "grader/base/json.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/pack.h"

enum {
    COURSE_LIMIT_BYTES = 4 << 20,
};

/* A path in the course file starts from the folder that the file is in. */
static bool add_packs_of(const char *path, struct error *error)
{
    SCOPED_JSON course = json_load(path, COURSE_LIMIT_BYTES, error);
    const cJSON *list = json_field(course, "packs"), *item;
    bool ok = course && (!list || cJSON_IsArray(list));
    cJSON_ArrayForEach(item, list) {
        ok = ok && cJSON_IsString(item);
        if (!ok)
            break;
        int start_length = *item->valuestring == '/' ? 0 : (int)(basename(path) - path);
        SCOPED_STRING folder = text_format("%.*s%s", start_length, path, item->valuestring);
        ok = pack_add(folder, error);
    }
    return ok || error_set(error, "%s: \"packs\" must be a list such as [\"my_pack\"]", path);
}

static bool takes_packs(const struct command *command)
{
    for (size_t i = 0; i < COMMAND_OPTION_LIMIT && command->options[i].name; i++)
        if (strcmp(command->options[i].name, "pack") == 0)
            return true;
    return false;
}

bool pack_options_apply(const struct arguments *arguments, struct error *error)
{
    if (!takes_packs(arguments->command))
        return true;
    const char *course = arguments_value(arguments, "course"), *folder;
    bool ok = !course || add_packs_of(course, error);
    for (size_t i = 0; ok && (folder = arguments_nth(arguments, "pack", i)); i++)
        ok = pack_add(folder, error);
    folder = getenv("BENCHLINGS_PACK");
    return ok && (pack_any_added() || !folder || !*folder || pack_add(folder, error));
}
