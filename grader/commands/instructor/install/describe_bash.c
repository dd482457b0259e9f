#include "grader/commands/cli/command.h"
#include "grader/commands/instructor/install/describe.h"

#include <string.h>

/* Where no word fits, `-o default` has bash offer file names. */
static const char closing[] =
    "    esac\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
    "    if ((COMP_CWORD == 1)); then\n"
    "        words=\"$commands --help --version\"\n"
    "    elif [[ \" $valued = \" == *\" $before \"* ]]; then\n"
    "        words=\n"
    "    elif [[ $word == -* ]]; then\n"
    "        words=\"$flags $valued --help\"\n"
    "    else\n"
    "        words=$operands\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
    "}\n"
    "complete -o default -F _benchlings benchlings\n";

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

void describe_for_bash(const struct catalog *catalog, FILE *out)
{
    size_t count;
    const struct command *const *commands = command_all(&count);
    fputs("# Written by `benchlings describe bash`.\n_benchlings() {\n    local commands='", out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %s", commands[i]->name);
    fputs("'\n    local exercises='", out);
    for (size_t i = 0; i < catalog->count; i++)
        fprintf(out, " %d %s", catalog->exercises[i].number, catalog->exercises[i].name);
    fputs("'\n    local flags= valued= operands=\n    case ${COMP_WORDS[1]} in\n", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "    %s)", commands[i]->name);
        write_options(commands[i], false, out);
        write_options(commands[i], true, out);
        write_operands(commands[i]->operands ? commands[i]->operands : "", out);
        fputs(" ;;\n", out);
    }
    fputs(closing, out);
}
