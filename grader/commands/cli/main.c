/* Finds the subcommand, runs it, and prints its error if it has one. */
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"

#include <signal.h>

static void write_overview(FILE *out)
{
    static const char *const headings[] = {
        [FOR_STUDENTS] = "For students",
        [FOR_INSTRUCTORS] = "For instructors",
        [FOR_EVERYONE] = "For everyone",
    };
    fputs("Usage: benchlings COMMAND [ARGUMENTS]\n", out);
    size_t count;
    const struct command *const *commands = command_all(&count);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || commands[i]->audience != commands[i - 1]->audience)
            fprintf(out, "\n%s:\n", headings[commands[i]->audience]);
        fprintf(out, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n`benchlings COMMAND --help` lists its options; `benchlings --version` the version.\n",
          out);
}

static int run_command(int argc, char **argv, struct error *error)
{
    const struct command *command = command_find(argv[0], error);
    struct arguments arguments;
    if (!command || !command_parse(command, argc, argv, &arguments, error))
        return EXIT_TROUBLE;
    if (!arguments.wants_help)
        return pack_options_apply(&arguments, error) ? command->run(&arguments, error)
                                                     : EXIT_TROUBLE;
    command_write_help(command, stdout);
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    struct error error = {0};
    int status = EXIT_DONE;
    signal(SIGXFSZ, SIG_IGN); /* so that a file past `ulimit -f` is an error with a message */
    if (argc < 2) {
        write_overview(stderr);
        return EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--version") == 0)
        puts("benchlings " KIT_VERSION);
    else if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
        write_overview(stdout);
    else
        status = run_command(argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_system(&error, "cannot write the output");
        status = EXIT_TROUBLE;
    }
    /* There are no words if the command's own output gives the cause, as a report of a fault does.
     */
    SCOPED_STRING message = text_clean(error.message);
    if (status == EXIT_TROUBLE && *message)
        fprintf(stderr, "benchlings: %s\n", message);
    return status;
}
