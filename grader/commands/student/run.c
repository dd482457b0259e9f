/* benchlings run: the student's own code on the real machine, with no sandbox and no grade. */
#include "grader/base/file.h"
#include "grader/commands/student/run_ending.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"
#include "grader/live/expectations.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Ctrl-C reaches the child alone, so that this process can tidy up after it. */
static bool spawn_and_wait(const char *const *arguments, int *status, struct error *error)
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

static bool build(const struct student_context *context, const struct exercise *exercise,
                  const char *source_path, const char *program, int *status, struct error *error)
{
    char *headers = exercise_original_path(exercise, "");
    char *live = exercise_built_path(exercise, "live.o");
    char *harness = text_format("%s/libbenchlings.a", kit_build_folder());
    const char *arguments[] = {context->options.compiler,
                               "-std=gnu17",
                               "-O2",
                               "-Dmain=students_own_main",
                               "-I",
                               headers,
                               source_path,
                               live,
                               harness,
                               "-lm",
                               "-o",
                               program,
                               NULL};
    bool ok = (file_exists(live) && file_exists(harness)) ||
              error_set(error, "%s is not built; use make run EX=%d", live, exercise->number);
    ok = ok && spawn_and_wait(arguments, status, error);
    free(headers);
    free(live);
    free(harness);
    return ok;
}

static bool run_program(const struct student_context *context, const struct exercise *exercise,
                        const struct text *source, const char *program, int *status,
                        struct error *error)
{
    printf("Exercise %d: %s\nOn this machine and its real clock, outside the sandbox. Nothing "
           "here is graded.\n\n",
           exercise->number, exercise->title);
    char *records = text_format("%s.expectations", program);
    bool ok = file_write(records, "", 0, error) &&
              (setenv(EXPECTATIONS_VARIABLE, records, 1) == 0 ||
               error_system(error, "cannot set %s", EXPECTATIONS_VARIABLE)) &&
              spawn_and_wait((const char *[]){program, NULL}, status, error);
    int ending_signal = ok && WIFSIGNALED(*status) ? WTERMSIG(*status) : 0;
    if (ending_signal != 0)
        printf("\nThe process that called your code was itself ended by signal %d (%s).\n",
               ending_signal, strsignal(ending_signal));
    if (ok && ending_signal != SIGINT)
        ok = run_ending_print(context, exercise, source, records, error);
    free(records);
    return ok;
}

static int build_and_run(const struct student_context *context, const struct exercise *exercise,
                         const struct text *source, const char *folder, struct error *error)
{
    char *source_path = text_format("%s/%s", folder, exercise->source_name);
    char *program = text_format("%s/live", folder);
    int status = 0;
    bool ok = file_write(source_path, text_string(source), source->length, error) &&
              build(context, exercise, source_path, program, &status, error);
    if (ok && status != 0)
        printf("\nYour file did not compile. `make check EX=%d` says more.\n", exercise->number);
    else if (ok)
        ok = run_program(context, exercise, source, program, &status, error);
    free(source_path);
    free(program);
    return !ok ? EXIT_TROUBLE : status == 0 ? EXIT_DONE : EXIT_SHORT;
}

static int run_live(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    if (!exercise) {
        error_set(error, "every exercise is solved; name the one to run");
        return EXIT_TROUBLE;
    }
    struct text source = {0};
    char *folder = NULL;
    int status = EXIT_TROUBLE;
    if (workspace_read_source(exercise, arguments_value(context->arguments, "file"), &source,
                              error) &&
        (folder = file_temporary_folder(error))) {
        status = build_and_run(context, exercise, &source, folder, error);
        file_remove_tree(folder);
    }
    free(folder);
    text_free(&source);
    return status;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, run_live, error);
}

COMMAND(run_command) = {
    .name = "run",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Run your own code on the real machine, unconfined and ungraded.",
    .audience = FOR_STUDENTS,
    .options = {{"file", "PATH", "run this file instead; it must be one that you trust"},
                STUDENT_COMPILER_OPTION},
    .run = run,
};
