#include "grader/base/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

bool spawn_succeeds(struct spawn spawn)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    fflush(stdout);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, spawn.output ? ends[1] : STDERR_FILENO,
                                     STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, spawn.detached ? POSIX_SPAWN_SETSID : 0);
    pid_t child;
    bool started = posix_spawnp(&child, spawn.arguments[0], &actions, &attributes,
                                (char *const *)spawn.arguments, environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char block[4096];
    for (ssize_t got; spawn.output && (got = read(ends[0], block, sizeof block)) > 0;)
        text_add_bytes(spawn.output, block, (size_t)got);
    close(ends[0]);
    int status;
    return started && waitpid(child, &status, 0) == child && status == 0;
}
