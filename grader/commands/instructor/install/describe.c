#include "grader/commands/instructor/install/describe.h"

#include "grader/commands/cli/command.h"

#include <string.h>

static int run(const struct arguments *arguments, struct error *error)
{
    const char *format = arguments->operands[0];
    struct catalog catalog;
    size_t count;
    const struct command *const *commands = command_all(&count);
    for (size_t i = 0; i < count; i++)
        if (!command_find(commands[i]->name, error)) /* which loads its options */
            return EXIT_TROUBLE;
    if (strcmp(format, "man") == 0) {
        describe_for_man(stdout);
        return EXIT_DONE;
    }
    if (strcmp(format, "bash") != 0) {
        error_set(error, "describe writes man or bash, not \"%s\"", format);
        return EXIT_TROUBLE;
    }
    if (!catalog_load(&catalog, error))
        return EXIT_TROUBLE;
    describe_for_bash(&catalog, stdout);
    catalog_free(&catalog);
    return EXIT_DONE;
}

COMMAND(describe_command) = {
    .name = "describe",
    .operands = "man|bash",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write the man page, or the script that completes commands in bash.",
    .audience = FOR_EVERYONE,
    .run = run,
};
