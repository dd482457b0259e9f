/* benchlings describe: the man page and bash's completion, from the commands' own descriptions. */
#include "grader/base/embed.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/catalog.h"
#include "grader/engine/kit.h"

EMBED(man_page, "grader/commands/instructor/install/man_page.txt");
EMBED(completion_ending, "grader/commands/instructor/install/completion.txt");

/* Ends with a newline. \& keeps a leading dot or quote from being a request. */
static void write_text(const char *text, FILE *out)
{
    fputs("\\&", out);
    for (; *text; text++) {
        if (*text == '\\' || *text == '-')
            fputs(*text == '-' ? "\\-" : "\\e", out);
        else
            fputc(*text, out);
    }
    fputc('\n', out);
}

static void write_term(const char *dashes, const char *name, const char *value, FILE *out)
{
    SCOPED_STRING term =
        text_format("%s%s%s%s", dashes, name, value ? " " : "", value ? value : "");
    fputs(".TP\n.B ", out);
    write_text(term, out);
}

static void write_command(const struct command *command, FILE *out)
{
    write_term("", command->name, command->operands, out);
    write_text(command->summary, out);
    fputs(".RS\n", out);
    for (size_t i = 0; i < COMMAND_OPTION_LIMIT && command->options[i].name; i++) {
        write_term("--", command->options[i].name, command->options[i].value, out);
        write_text(command->options[i].help, out);
    }
    fputs(".RE\n", out);
}

static void describe_for_man(const struct command *const *commands, size_t count, FILE *out)
{
    static const char *const headings[] = {
        [FOR_STUDENTS] = "STUDENTS",
        [FOR_INSTRUCTORS] = "INSTRUCTORS",
        [FOR_EVERYONE] = "EVERYONE",
    };
    const char *closing = strstr(man_page, ".\\\" COMMANDS");
    fputs(".TH BENCHLINGS 1 \"\" \"benchlings " KIT_VERSION "\" \"User Commands\"\n", out);
    fwrite(man_page, 1, (size_t)(closing - man_page), out);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || commands[i]->audience != commands[i - 1]->audience)
            fprintf(out, ".SH COMMANDS FOR %s\n", headings[commands[i]->audience]);
        write_command(commands[i], out);
    }
    fputs(closing, out);
}

static void write_options(const struct command *command, bool valued, FILE *out)
{
    fputs(valued ? " valued='" : " flags='", out);
    for (size_t i = 0; i < COMMAND_OPTION_LIMIT && command->options[i].name; i++)
        if ((command->options[i].value != NULL) == valued)
            fprintf(out, " --%s", command->options[i].name);
    fputc('\'', out);
}

/* An exercise, or one of the words of a first operand such as "man|bash". */
static void write_operands(const char *operands, FILE *out)
{
    size_t length = strcspn(operands, " ");
    if (strstr(operands, "EXERCISE")) {
        fputs(" operands=$exercises", out);
    } else if (memchr(operands, '|', length)) {
        fputs(" operands='", out);
        for (size_t i = 0; i < length; i++)
            fputc(strchr("|[]", operands[i]) ? ' ' : operands[i], out);
        fputc('\'', out);
    }
}

static void describe_for_bash(const struct command *const *commands, size_t count, FILE *out)
{
    fputs("# Written by `benchlings describe bash`.\n_benchlings() {\n    local commands='", out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %s", commands[i]->name);
    fputs("'\n    local exercises='", out);
    for (size_t i = 0; i < kit_catalog.count; i++)
        fprintf(out, " %d %s", kit_catalog.exercises[i].number, kit_catalog.exercises[i].name);
    fputs("'\n    local flags= valued= operands=\n    case ${COMP_WORDS[1]} in\n", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "    %s)", commands[i]->name);
        write_options(commands[i], false, out);
        write_options(commands[i], true, out);
        write_operands(commands[i]->operands ? commands[i]->operands : "", out);
        fputs(" ;;\n", out);
    }
    fputs(completion_ending, out);
}

static int run(const struct arguments *arguments, struct error *error)
{
    const char *format = arguments->operands[0];
    size_t count;
    const struct command *const *commands = command_all(&count);
    for (size_t i = 0; i < count; i++)
        if (!command_find(commands[i]->name, error)) /* which loads its options */
            return EXIT_TROUBLE;
    if (strcmp(format, "man") == 0) {
        describe_for_man(commands, count, stdout);
        return EXIT_DONE;
    }
    if (strcmp(format, "bash") != 0) {
        error_set(error, "describe writes man or bash, not \"%s\"", format);
        return EXIT_TROUBLE;
    }
    if (!catalog_load(error))
        return EXIT_TROUBLE;
    describe_for_bash(commands, count, stdout);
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
