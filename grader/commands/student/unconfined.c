#include "grader/commands/student/unconfined.h"

#include "grader/base/file.h"
#include "grader/base/spawn.h"
#include "grader/commands/student/workspace.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ARGUMENT_LIMIT = 64,
};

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

/* The options with which the grader has this compiler accept what older ones do, or NULL. The
 * preprocessor says which compiler it is, since a run must work where no sandbox can be opened. */
static const char *lenient_options(const char *compiler, struct error *error)
{
    static const char label[] = "#define __GNUC__ ";
    SCOPED_TEXT macros = {0};
    const char *question[] = {compiler, "-dM", "-E", "-xc", "/dev/null", NULL};
    spawn_succeeds((struct spawn){.arguments = question, .output = &macros});
    const char *major = strstr(text_string(&macros), label);
    if (major)
        return sandbox_lenient_options(!strstr(macros.data, "__clang__"),
                                       strtol(major + strlen(label), NULL, 10));
    error_set(error, "%s does not work as a C compiler", compiler);
    return NULL;
}

int unconfined_compile(const struct unconfined *job, const char *const *options,
                       struct error *error)
{
    const char *compiler = job->context->options.compiler;
    const char *lenient = lenient_options(compiler, error);
    if (!lenient)
        return EXIT_TROUBLE;
    SCOPED_STRING words = text_copy(lenient);
    SCOPED_STRING path = text_format("%s/%s", job->folder, job->exercise->source_name);
    const char *arguments[ARGUMENT_LIMIT + 1] = {
        compiler, "-std=gnu17", "-O2", "-I", job->exercise->original, "-o", job->output, path};
    size_t count = 1;
    while (arguments[count])
        count++;
    for (char *rest = words, *word; (word = strtok_r(rest, " ", &rest));)
        arguments[count++] = word;
    while (*options && count < ARGUMENT_LIMIT)
        arguments[count++] = *options++;

    int status = 0;
    if (!file_write(path, text_string(&job->source), job->source.length, error) ||
        !unconfined_spawn(arguments, &status, error))
        return EXIT_TROUBLE;
    if (status == 0)
        return EXIT_DONE;
    printf("\nYour file did not compile. `make check EX=%d` says more.\n", job->exercise->number);
    return EXIT_SHORT;
}

int unconfined_do(const struct student_context *context,
                  int (*work)(const struct unconfined *, struct error *), struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    const char *file = arguments_value(context->arguments, "file");
    SCOPED_TEXT source = {0};
    if (!exercise || !workspace_read_source(exercise, file, &source, error))
        return EXIT_TROUBLE;
    SCOPED_STRING folder = file_temporary_folder(error);
    if (!folder)
        return EXIT_TROUBLE;
    SCOPED_STRING output = text_format("%s/output", folder);
    int status = work(&(struct unconfined){context, exercise, source, folder, output}, error);
    file_remove_tree(folder);
    return status;
}
