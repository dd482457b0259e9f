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

/* The options with which the grader has this compiler accept what older ones do, or NULL. The
 * preprocessor says which compiler it is, since a run must work where no sandbox can be opened. */
static char *lenient_options(const struct unconfined *job, struct error *error)
{
    static const char question[] = "#ifdef __clang__\nclang\n#else\ngcc __GNUC__\n#endif\n";
    const char *compiler = job->context->options.compiler;
    char *path = text_format("%s/version.c", job->folder), *options = NULL;
    struct text answer = {0};
    int status = 0;
    if (file_write(path, question, strlen(question), error) &&
        unconfined_spawn((const char *[]){compiler, "-E", "-P", path, "-o", job->output, NULL},
                         &status, error) &&
        (status == 0 || error_set(error, "%s does not work as a C compiler", compiler)) &&
        file_read(job->output, sizeof question, &answer, error)) {
        const char *version = text_string(&answer);
        options = text_copy(sandbox_lenient_options(version + strspn(version, " \n")));
    }
    text_free(&answer);
    free(path);
    return options;
}

static bool compile(const struct unconfined *job, char *lenient, const char *const *options,
                    int *status, struct error *error)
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
    size_t option_count = 0, count = COUNT_OF(common);
    while (options[option_count])
        option_count++;
    const char **arguments =
        memory_new(count + strlen(lenient) + option_count + 1, sizeof *arguments);
    memcpy(arguments, common, sizeof common);
    for (char *word; (word = strtok_r(lenient, " ", &lenient));)
        arguments[count++] = word;
    memcpy(arguments + count, options, (option_count + 1) * sizeof *options);
    bool ok = file_write(path, text_string(&job->source), job->source.length, error) &&
              unconfined_spawn(arguments, status, error);
    free(arguments);
    free(path);
    free(headers);
    return ok;
}

int unconfined_compile(const struct unconfined *job, const char *const *options,
                       struct error *error)
{
    char *lenient = lenient_options(job, error);
    int status = 0;
    bool ok = lenient && compile(job, lenient, options, &status, error);
    if (ok && status != 0)
        printf("\nYour file did not compile. `make check EX=%d` says more.\n",
               job->exercise->number);
    free(lenient);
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
