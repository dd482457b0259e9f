#include "grader/commands/student/unconfined.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/student/workspace.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool unconfined_spawn(const char *const *arguments, int *status, struct error *error)
{
    fflush(stdout);
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &interrupt);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    signal(SIGINT, SIG_IGN);
    pid_t child;
    errno =
        posix_spawnp(&child, arguments[0], NULL, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return (errno == 0 && waitpid(child, status, 0) == child) ||
           error_system(error, "cannot run %s", arguments[0]);
}

int unconfined_compile(const struct unconfined *job, const char *const *options,
                       struct error *error)
{
    char *headers = exercise_original_path(job->exercise, "");
    char *path = text_format("%s/%s", job->folder, job->exercise->source_name);
    const char *common[] = {job->context->options.compiler,
                            "-std=gnu17",
                            "-O2",
                            "-I",
                            headers,
                            "-o",
                            job->output,
                            path};
    size_t count = 0;
    while (options[count])
        count++;
    const char **arguments = memory_new(COUNT_OF(common) + count + 1, sizeof *arguments);
    memcpy(arguments, common, sizeof common);
    memcpy(arguments + COUNT_OF(common), options, (count + 1) * sizeof *options);
    int status = 0;
    bool ok = file_write(path, text_string(&job->source), job->source.length, error) &&
              unconfined_spawn(arguments, &status, error);
    if (ok && status != 0)
        printf("\nYour file did not compile. `make check EX=%d` says more.\n",
               job->exercise->number);
    free(arguments);
    free(path);
    free(headers);
    return !ok ? EXIT_TROUBLE : status == 0 ? EXIT_DONE : EXIT_SHORT;
}

int unconfined_do(const struct student_context *context,
                  int (*work)(const struct unconfined *, struct error *), struct error *error)
{
    struct unconfined job = {.context = context, .exercise = student_exercise(context, error)};
    int status = EXIT_TROUBLE;
    if (job.exercise &&
        workspace_read_source(job.exercise, arguments_value(context->arguments, "file"),
                              &job.source, error) &&
        (job.folder = file_temporary_folder(error))) {
        job.output = text_format("%s/output", job.folder);
        status = work(&job, error);
        file_remove_tree(job.folder);
    }
    free(job.output);
    free(job.folder);
    text_free(&job.source);
    return status;
}
