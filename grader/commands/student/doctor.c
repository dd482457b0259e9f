/* benchlings doctor: what this machine offers, and what to do about what it lacks. */
#include "grader/base/file.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

static void say(bool good, const char *subject, const char *detail)
{
    SCOPED_TEXT line = {0};
    text_add(&line, "  %s %-14s", good ? "✓" : "✗", subject);
    report_add_wrapped(&line, detail, 18);
    fputs(line.data, stdout);
}

static bool check_machine(struct sandbox_protections protections)
{
    struct error cause = {0};
    SCOPED char *folder = NULL;
    bool fit = sandbox_check_host(&cause) && (folder = file_temporary_folder(&cause));
    if (folder)
        file_remove_tree(folder);
    say(fit, "machine", fit ? "it has what the sandbox needs" : cause.message);
    if (fit && protections.seccomp)
        return true;
    printf("  The compiler and grading cannot be tried until the sandbox can start.\n");
    return false;
}

/* Opening a sandbox also runs the compiler. A failure may be either's, and the error says whose. */
static bool check_compiler(const struct sandbox_options *options)
{
    struct error cause = {0};
    struct sandbox *sandbox = kit_open_sandbox(options, &cause);
    bool works = sandbox != NULL;
    say(works, "compiler", works ? sandbox_compiler_version(sandbox) : cause.message);
    sandbox_close(sandbox);
    return works;
}

/* Only a real grading shows that the compiler, the static library and the sandbox work together.
 * Exercise 24 uses the most of them, but a handout need not have it. */
static bool grade_a_starter(const struct sandbox_options *options, struct error *error)
{
    if (!catalog_load(error))
        return false;
    const struct exercise *exercise = catalog_by_number(24);
    exercise = exercise ? exercise : &kit_catalog.exercises[0];
    SCOPED_TEXT source = {0};
    if (!file_read(exercise->starter, GRADE_SOURCE_LIMIT_BYTES, &source, error))
        return false;
    SCOPED_REPORT report = {0};
    grade_source(exercise, &source, options, GRADE_DEFAULT_SEED, &report);
    return report.status == REPORT_FAILED || error_set(error, "%s", report.message);
}

static bool check_grading(const struct sandbox_options *options)
{
    struct error cause = {0};
    bool works = grade_a_starter(options, &cause);
    say(works, "grading", works ? "a starter was compiled, run and judged" : cause.message);
    return works;
}

static void say_protections(struct sandbox_protections protections)
{
    say(protections.seccomp, "seccomp",
        protections.seccomp ? "a submission can make only the system calls on the list"
                            : "Not available, so nothing will be run. Use a Linux or a container "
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
    SCOPED_STRING solutions = text_format("%s/solutions", kit_root());
    if (protections.landlock)
        printf("\nReady for your own work, and for grading other people's.\n");
    else if (!protections.separate_user)
        printf("\nReady for your own work. `benchlings grade` will refuse without --unconfined.\n");
    else if (sandbox_strangers_can_reach(solutions))
        printf("\nReady for your own work. Before you grade other people's, close the solutions,\n"
               "their files and your own with chmod o-rwx.\n");
    else
        printf("\nReady. The compiler can read any file that is open to every user.\n");
}

static int run(const struct arguments *arguments, struct error *error)
{
    (void)error; /* whatever is wrong is a line of the report */
    printf("benchlings " KIT_VERSION "\n\n");
    struct sandbox_protections protections = sandbox_protections();
    struct sandbox_options options = {.compiler = arguments_value(arguments, "cc")};
    bool works = check_machine(protections) && check_compiler(&options) && check_grading(&options);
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
