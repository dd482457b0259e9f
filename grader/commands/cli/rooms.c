/* The list of commands, and the rooms that they come from.
 *
 * The program holds only the student's commands. For every other one, the build adds a stand-in
 * with its name, its summary and its room. Wanting that command loads build/ROOM.so, which make
 * builds first if need be, and the room's commands then take the places of their stand-ins. */
#include "grader/base/file.h"
#include "grader/base/spawn.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"

#include <dlfcn.h>

/* The build defines this; the default serves tools that read this file alone. */
#ifndef KIT_BUILD
#define KIT_BUILD "build"
#endif

static const char build_variable[] = "BUILD=" KIT_BUILD;
static const struct command **commands;
static size_t command_count;

/* command_count if there is none. */
static size_t index_of(const char *name)
{
    size_t index = 0;
    while (index < command_count && strcmp(commands[index]->name, name) != 0)
        index++;
    return index;
}

void command_add(const struct command *command)
{
    size_t index = index_of(command->name);
    if (index == command_count)
        commands = memory_grow(commands, command_count++, sizeof(const struct command *));
    commands[index] = command;
}

static int by_audience_and_name(const void *left, const void *right)
{
    const struct command *a = *(const struct command *const *)left;
    const struct command *b = *(const struct command *const *)right;
    return a->audience != b->audience ? (int)a->audience - (int)b->audience
                                      : strcmp(a->name, b->name);
}

const struct command *const *command_all(size_t *count)
{
    qsort(commands, command_count, sizeof(const struct command *), by_audience_and_name);
    *count = command_count;
    return commands;
}

bool command_make(const char *target, const char *exercise, struct error *error)
{
    SCOPED_STRING choice = text_format("EX=%s", exercise);
    const char *arguments[] = {"make", "-sC", kit_root(), build_variable, target, choice, NULL};
    return kit_is_installed() || spawn_succeeds((struct spawn){.arguments = arguments}) ||
           error_set(error, "`make %s` failed in %s", target, kit_root());
}

static bool load_room(const char *room, struct error *error)
{
    SCOPED_STRING path = text_format("%s/%s.so", kit_build_folder(), room);
    SCOPED_STRING target = text_format("for-%s", room);
    return (file_exists(path) || command_make(target, "", error)) &&
           (dlopen(path, RTLD_NOW) || error_set(error, "%s", dlerror()));
}

const struct command *command_find(const char *name, struct error *error)
{
    size_t index = index_of(name);
    if (index == command_count) {
        error_set(error, "there is no command \"%s\"; see `benchlings --help`", name);
        return NULL;
    }
    if (commands[index]->room && !load_room(commands[index]->room, error))
        return NULL;
    return commands[index];
}
