#include "tests/bench/trial.h"

#include "grader/base/file.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"
#include "harness/running/measure.h"

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ARGUMENT_LIMIT = 24,
};

static char *scratch;

static pid_t fork_quietly(void)
{
    fflush(NULL);
    pid_t child = fork();
    if (child < 0 || (child == 0 && dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO) < 0))
        err(EXIT_FAILURE, "cannot start a process");
    return child;
}

static void await_success(pid_t child, const char *name)
{
    int status;
    if (waitpid(child, &status, 0) != child || status != 0)
        errx(EXIT_FAILURE, "%s failed", name);
}

double trial_time(const char *program, ...)
{
    const char *arguments[ARGUMENT_LIMIT] = {program};
    va_list rest;
    va_start(rest, program);
    for (size_t i = 1; i < ARGUMENT_LIMIT - 1 && (arguments[i] = va_arg(rest, const char *)); i++)
        continue;
    va_end(rest);
    uint64_t start_ns = bl_monotonic_ns(NULL);
    pid_t child = fork_quietly();
    if (child == 0) {
        execvp(program, (char *const *)arguments);
        _exit(127);
    }
    await_success(child, program);
    return (double)(bl_monotonic_ns(NULL) - start_ns) / 1e9;
}

static int run_command(char **words)
{
    size_t count;
    int word_count = 1;
    while (words[word_count])
        word_count++;
    const struct command *const *commands = command_all(&count);
    struct arguments arguments;
    struct error error = {0};
    for (size_t i = 0; i < count; i++)
        if (strcmp(commands[i]->name, words[0]) == 0 &&
            command_parse(commands[i], word_count, words, &arguments, &error))
            return commands[i]->run(&arguments, &error);
    return EXIT_TROUBLE;
}

double trial_peak_mb(char **arguments)
{
    struct rusage *usage =
        mmap(NULL, sizeof *usage, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (usage == MAP_FAILED)
        err(EXIT_FAILURE, "cannot map memory");
    pid_t child = fork_quietly();
    if (child == 0)
        _exit(run_command(arguments) != EXIT_DONE || getrusage(RUSAGE_SELF, usage) != 0);
    await_success(child, arguments[0]);
    double peak_mb = (double)usage->ru_maxrss * 1024 / 1e6;
    munmap(usage, sizeof *usage);
    return peak_mb;
}

const char *trial_benchlings(void)
{
    static char *path;
    if (!path)
        path = text_format("%s/benchlings", kit_build_folder());
    return path;
}

static void remove_scratch(void)
{
    file_remove_tree(scratch);
}

void trial_enter_scratch(void)
{
    struct error error = {0};
    scratch = file_temporary_folder(&error);
    if (!scratch || chdir(scratch) != 0)
        errx(EXIT_FAILURE, "no scratch folder. %s", error.message);
    atexit(remove_scratch);
}

struct bl_comparison trial_compare(const double *old, const double *new, size_t count, bool paired,
                                   double min_effect_percent)
{
    struct bl_series sides[2] = {{0}};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++) {
            double time = side == 0 ? old[i] : new[i];
            bl_series_add(&sides[side], (struct bl_run){time, time, time, 1, 0});
        }
        bl_series_close(&sides[side]);
    }
    struct bl_report report = {.min_effect_percent = min_effect_percent, .two_sides = true};
    bl_add_row(&report, "", &sides[0], &sides[1])->paired = paired;
    bl_judge(&report);
    struct bl_comparison row = *report.rows[0];
    bl_report_free(&report);
    bl_series_free(&sides[0]);
    bl_series_free(&sides[1]);
    return row;
}

const char *trial_verdict(bool met)
{
    return met ? "met" : "MISSED";
}
