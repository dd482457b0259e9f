/* benchlings run: the student's own code on the real machine, with no sandbox and no grade. */
#include "grader/base/file.h"
#include "grader/commands/student/unconfined.h"
#include "grader/engine/kit.h"
#include "grader/live/expectations.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static int build(const struct unconfined *job, struct error *error)
{
    SCOPED_STRING live = text_format("%s/live.o", job->exercise->built);
    SCOPED_STRING harness = text_format("%s/libbenchlings.a", kit_build_folder());
    /* The harness gives no verdict on a small gap between rivals whose code is not aligned. */
    const char *options[] = {"-Dmain=students_own_main",
                             "-falign-functions=64",
                             "-falign-loops=64",
                             live,
                             harness,
                             "-lcjson",
                             "-lm",
                             NULL};
    if (file_exists(live) && file_exists(harness))
        return unconfined_compile(job, options, error);
    if (job->exercise->in_pack)
        error_set(error, "exercise %d has no live run", job->exercise->number);
    else
        error_set(error, "%s is not built; use make run EX=%d", live, job->exercise->number);
    return EXIT_TROUBLE;
}

static int build_and_run(const struct unconfined *job, struct error *error)
{
    if (!student_has_checks(job->exercise, error))
        return EXIT_TROUBLE;
    int built = build(job, error), status = 0;
    if (built != EXIT_DONE)
        return built;
    printf("Exercise %d: %s\nOn this machine and its real clock, outside the sandbox. Nothing "
           "here is graded.\n\n",
           job->exercise->number, job->exercise->title);
    SCOPED_STRING records = text_format("%s/expectations", job->folder);
    SCOPED_STRING variable = text_format("%d %s", (int)getpid(), records);
    bool ok = file_write(records, "", 0, error) &&
              (setenv(EXPECTATIONS_VARIABLE, variable, 1) == 0 ||
               error_system(error, "cannot set %s", EXPECTATIONS_VARIABLE)) &&
              unconfined_spawn((const char *[]){job->output, NULL}, &status, error);
    int ending_signal = ok && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (ending_signal != 0)
        printf("\nThe process that called your code was itself ended by signal %d (%s).\n",
               ending_signal, strsignal(ending_signal));
    if (ok && ending_signal != SIGINT)
        ok = run_ending_print(job, records, error);
    return !ok ? EXIT_TROUBLE : status == 0 ? EXIT_DONE : EXIT_SHORT;
}

static int run_live(const struct student_context *context, struct error *error)
{
    return unconfined_do(context, build_and_run, error);
}

COMMAND(run_command) = {
    .name = "run",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Run your own code on the real machine, unconfined and ungraded.",
    .audience = FOR_STUDENTS,
    .options = {{"file", "PATH", "run this file instead; it must be one that you trust"},
                STUDENT_COMPILER_OPTION,
                PACK_OPTION},
    STUDENT_WORK(run_live),
};
