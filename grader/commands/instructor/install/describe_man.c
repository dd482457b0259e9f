#include "grader/base/text.h"
#include "grader/commands/cli/command.h"
#include "grader/commands/instructor/install/describe.h"
#include "grader/engine/kit.h"

static const char opening[] =
    ".TH BENCHLINGS 1 \"\" \"benchlings " KIT_VERSION "\" \"User Commands\"\n"
    ".SH NAME\n"
    "benchlings \\- learn, teach and grade honest benchmarking in C\n"
    ".SH SYNOPSIS\n"
    ".B benchlings\n"
    ".I COMMAND\n"
    ".RI [ ARGUMENTS ]\n"
    ".br\n"
    ".B benchlings\n"
    ".BR \\-\\-help \" | \" \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "Each exercise is a broken stopwatch to mend.\n"
    "It is graded in a sandbox against a simulated machine, so a grade never depends on load.\n"
    "To begin, run\n"
    ".BI \"benchlings init \" FOLDER\n"
    "and then\n"
    ".B make watch\n"
    "in that folder.\n"
    "An\n"
    ".I EXERCISE\n"
    "is a number, such as 7 or 07, or a name.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone; for a grade, full marks.\n"
    ".TP\n.B 1\nLess than full marks, or another honest no.\n"
    ".TP\n.B 2\nWrong usage, bad input or a fault of the grader.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B CC\nThe compiler for the code that is graded.\n"
    ".TP\n.B NO_COLOR\nIf set, no colour is used.\n"
    ".TP\n.B TMPDIR\nWhere temporary files go.\n"
    ".SH FILES\n"
    ".TP\n.I .benchlings/progress.json\nStored grades and the hints seen, beside\n.IR exercises/ "
    ".\n"
    ".TP\n.I .benchlings/saved/\nWhat\n.B reset\nreplaced.\n"
    ".SH SEE ALSO\n"
    "The book and the manual, in\n.I book/\nof any folder that\n.B benchlings init\nmade.\n";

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
    struct text term = {0};
    text_add(&term, "%s%s%s%s", dashes, name, value ? " " : "", value ? value : "");
    fputs(".TP\n.B ", out);
    write_text(term.data, out);
    text_free(&term);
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

void describe_for_man(FILE *out)
{
    static const char *const headings[] = {
        [FOR_STUDENTS] = "STUDENTS",
        [FOR_INSTRUCTORS] = "INSTRUCTORS",
        [FOR_EVERYONE] = "EVERYONE",
    };
    size_t count;
    const struct command *const *commands = command_all(&count);
    fputs(opening, out);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || commands[i]->audience != commands[i - 1]->audience)
            fprintf(out, ".SH COMMANDS FOR %s\n", headings[commands[i]->audience]);
        write_command(commands[i], out);
    }
    fputs(closing, out);
}
