/* The list of commands, and the rooms that they come from.
 *
 * The program holds only the student's commands. For every other one, the build adds a stand-in
 * with its name, its summary and its room. Wanting that command loads build/ROOM.so, which make
 * builds first if need be, and the room's commands then take the places of their stand-ins. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The build defines this; the default serves tools that read this file alone. */
#ifndef KIT_BUILD
#define KIT_BUILD "build"
#endif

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

/* What make prints goes to standard error, since the command's own output may be JSON. */
static bool build_room(const char *room, struct error *error)
{
    char *target = text_format("for-%s", room);
    const char *arguments[] = {"make", "-s", "-C", kit_root(), "BUILD=" KIT_BUILD, target, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t make;
    int status = -1;
    if (posix_spawnp(&make, "make", &actions, NULL, (char *const *)arguments, environ) == 0)
        waitpid(make, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    free(target);
    return status == 0 ||
           error_set(error, "this command is not built yet, and `make for-%s` failed in %s", room,
                     kit_root());
}

static bool load_room(const char *room, struct error *error)
{
    char *path = text_format("%s/%s.so", kit_build_folder(), room);
    bool ok = (file_exists(path) || kit_is_installed() || build_room(room, error)) &&
              (dlopen(path, RTLD_NOW) || error_set(error, "%s", dlerror()));
    free(path);
    return ok;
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
