#include "grader/commands/cli/command.h"

#include "grader/base/units.h"

#include <getopt.h>
#include <unistd.h>

static size_t option_count(const struct command *command)
{
    size_t count = 0;
    while (count < COMMAND_OPTION_LIMIT && command->options[count].name)
        count++;
    return count;
}

static bool check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (arguments->operand_count < command->fewest_operands)
        return error_set(error, "%s needs %s; see `benchlings %s --help`", command->name,
                         command->operands, command->name);
    if (arguments->operand_count > command->most_operands)
        return error_set(error, "%s did not expect \"%s\"; see `benchlings %s --help`",
                         command->name, arguments->operands[command->most_operands], command->name);
    return true;
}

bool command_parse(const struct command *command, int argc, char **argv,
                   struct arguments *arguments, struct error *error)
{
    enum {
        FIRST_OPTION = 256
    };
    struct option table[COMMAND_OPTION_LIMIT + 2] = {{"help", no_argument, NULL, 'h'}};
    for (size_t i = 0; i < option_count(command); i++)
        table[i + 1] = (struct option){command->options[i].name,
                                       command->options[i].value ? required_argument : no_argument,
                                       NULL, FIRST_OPTION + (int)i};
    *arguments = (struct arguments){.command = command};
    int own_count = 0;
    while (own_count < argc && !(command->passes_on && strcmp(argv[own_count], "--") == 0))
        own_count++;
    arguments->passed_on = argv + (own_count < argc ? own_count + 1 : argc);
    argc = own_count;
    optind = 0;
    for (int found; (found = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (found == 'h')
            return arguments->wants_help = true;
        if (found == ':')
            return error_set(error, "%s needs a value", argv[optind - 1]);
        if (found < FIRST_OPTION) {
            const char letter[] = {'-', (char)optopt, '\0'};
            return error_set(
                error, "%s has no option %s; see `benchlings %s --help`", command->name,
                optopt && optopt < FIRST_OPTION ? letter : argv[optind - 1], command->name);
        }
        if (arguments->given_count == COMMAND_GIVEN_LIMIT)
            return error_set(error, "%s takes at most %d options", command->name,
                             COMMAND_GIVEN_LIMIT);
        arguments->given[arguments->given_count].name = command->options[found - FIRST_OPTION].name;
        arguments->given[arguments->given_count++].value = optarg ? optarg : "";
    }
    arguments->operands = argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    return check_operands(arguments, error);
}

void command_write_help(const struct command *command, FILE *out)
{
    size_t count = option_count(command);
    fprintf(out, "Usage: benchlings %s%s%s%s\n\n%s\n%s", command->name,
            command->operands ? " " : "", command->operands ? command->operands : "",
            count ? " [OPTIONS]" : "", command->summary, count ? "\n" : "");
    for (size_t i = 0; i < count; i++) {
        const struct command_option *option = &command->options[i];
        int width = fprintf(out, "  --%s %s", option->name, option->value ? option->value : "");
        fprintf(out, "%*s %s\n", width < 24 ? 24 - width : 0, "", option->help);
    }
}

const char *arguments_value(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->given_count; i-- > 0;)
        if (strcmp(arguments->given[i].name, name) == 0)
            return arguments->given[i].value;
    return NULL;
}

const char *arguments_nth(const struct arguments *arguments, const char *name, size_t index)
{
    for (size_t i = 0; i < arguments->given_count; i++)
        if (strcmp(arguments->given[i].name, name) == 0 && index-- == 0)
            return arguments->given[i].value;
    return NULL;
}

bool arguments_whole(const struct arguments *arguments, const char *name, uint64_t *value,
                     struct error *error)
{
    const char *given = arguments_value(arguments, name);
    if (given && !units_parse_whole(given, value))
        return error_set(error, "--%s takes a whole number from 0 to %s, not \"%s\"", name,
                         units_count(UINT64_MAX).text, given);
    return true;
}

bool command_wants_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
