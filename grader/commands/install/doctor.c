/* benchlings doctor: what this machine offers, and what to do about what it lacks. */
#include "grader/base/file.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <stdlib.h>

static void say(bool good, const char *subject, const char *finding)
{
    struct text line = {0};
    text_add(&line, "  %s %-14s", good ? "✓" : "✗", subject);
    report_add_wrapped(&line, finding, 18);
    fputs(line.data, stdout);
    text_free(&line);
}

/* Only a real grading shows that the compiler, the static library and the sandbox work together. */
static bool try_grading(const struct sandbox_options *options, struct error *error)
{
    struct catalog catalog;
    if (!catalog_load(&catalog, error))
        return false;
    const struct exercise *exercise = catalog_find(&catalog, "24", error);
    char *path = exercise ? exercise_original_path(exercise, exercise->source_name) : NULL;
    struct text source = {0};
    bool works = path && file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, error);
    if (works) {
        struct report report;
        grade_source(exercise, &source, options, GRADE_DEFAULT_SEED, &report);
        works = report.status == REPORT_FAILED;
        say(*report.compiler, "compiler",
            *report.compiler ? report.compiler : "None works. Run `make setup`, or set CC.");
        say(works, "grading", works ? "a starter was compiled, run and judged" : report.message);
        report_free(&report);
    }
    text_free(&source);
    free(path);
    catalog_free(&catalog);
    return works;
}

static void say_protections(struct sandbox_protections protections)
{
    say(protections.seccomp, "seccomp",
        protections.seccomp ? "a submission can make only the system calls on the list"
                            : "Not available, so nothing will be run. Use a kernel or a container "
                              "that allows seccomp filters; emulators often do not.");
    say(protections.landlock, "Landlock",
        protections.landlock ? "the compiler can read only its own files and the submission"
                             : "Not available. It needs Linux 5.13 or later, with landlock in the "
                               "lsm= boot option, and a container that passes its calls on.");
    say(protections.separate_user, "separate user",
        protections.separate_user ? "each job runs under a user id of its own"
        : protections.landlock ? "Jobs run as you. That needs no action: run as root only if you "
                                 "want this further layer."
                               : "Jobs run as you. Run as root, so that file modes can stand in "
                                 "for Landlock.");
}

static void say_conclusion(struct sandbox_protections protections)
{
    char *solutions = text_format("%s/solutions", kit_root());
    if (protections.landlock)
        printf("\nReady for your own work, and for grading other people's.\n");
    else if (!protections.separate_user)
        printf("\nReady for your own work. `benchlings grade` will refuse without --unconfined.\n");
    else if (sandbox_strangers_can_reach(solutions))
        printf("\nReady for your own work. Before you grade other people's, close the solutions,\n"
               "their files and your own with chmod o-rwx.\n");
    else
        printf("\nReady. The compiler can read any file that is open to every user.\n");
    free(solutions);
}

static int run(const struct arguments *arguments, struct error *error)
{
    printf("benchlings " KIT_VERSION "\n\n");
    struct sandbox_protections protections = sandbox_protections();
    bool works =
        try_grading(&(struct sandbox_options){.compiler = arguments_value(arguments, "cc")}, error);
    say_protections(protections);
    if (works)
        say_conclusion(protections);
    return works ? EXIT_DONE : EXIT_SHORT;
}

COMMAND(doctor_command) = {
    .name = "doctor",
    .operands = "",
    .summary = "Report the compiler and the sandbox's protections on this machine.",
    .audience = FOR_EVERYONE,
    .options = {{"cc", "CC", "the compiler; the default is $CC, else the one that built the kit"}},
    .run = run,
};
