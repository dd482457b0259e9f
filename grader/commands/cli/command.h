/* A subcommand describes itself with COMMAND in a file of its own. Parsing, --help, the man page
 * and completion all come from that description. */
#ifndef GRADER_COMMANDS_CLI_COMMAND_H
#define GRADER_COMMANDS_CLI_COMMAND_H

#include "grader/base/base.h"

enum {
    EXIT_DONE = 0,    /* for grading: full marks */
    EXIT_SHORT = 1,   /* less than full marks, or another honest "no" */
    EXIT_TROUBLE = 2, /* wrong usage, bad input or a fault of ours */
    COMMAND_OPTION_LIMIT = 24,
    COMMAND_GIVEN_LIMIT = 256, /* options on one command line, counting repeats */
};

enum audience {
    FOR_STUDENTS,
    FOR_INSTRUCTORS,
    FOR_EVERYONE,
};

struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value; NULL for a plain flag */
    const char *help;
};

struct arguments {
    const struct command *command;
    char **operands;
    size_t operand_count;
    bool wants_help;
    char **passed_on; /* what follows --, up to a NULL, for a command that passes it on */
    struct {
        const char *name, *value;
    } given[COMMAND_GIVEN_LIMIT];
    size_t given_count;
};

struct student_context;

struct command {
    const char *name;
    const char *operands; /* as --help shows them: "[EXERCISE]" */
    size_t fewest_operands, most_operands;
    bool passes_on; /* what follows -- is not among the operands */
    const char *summary;
    enum audience audience;
    const char *room; /* set only while this stands in for a command whose room is not loaded */
    struct command_option options[COMMAND_OPTION_LIMIT];
    /* Returns the exit status. With EXIT_TROUBLE, and only then, main prints the error. */
    int (*run)(const struct arguments *arguments, struct error *error);
    /* What a student's command does once run has loaded the course; see student.h. */
    int (*work)(const struct student_context *context, struct error *error);
};

/* Defines a command, and adds it to the list when its program or its room is loaded. The build
 * reads .name, .summary and .audience from the source, so give each a line of its own. */
#define COMMAND(identifier)                                                                        \
    static const struct command identifier;                                                        \
    __attribute__((constructor)) static void add_##identifier(void)                                \
    {                                                                                              \
        command_add(&(identifier));                                                                \
    }                                                                                              \
    static const struct command identifier

/* A command takes the place of an earlier one of its name. */
void command_add(const struct command *command);

/* All commands, by audience and then by name. */
const struct command *const *command_all(size_t *count);

/* The command of that name, once its room has been built and loaded. */
const struct command *command_find(const char *name, struct error *error);

/* Builds one of the Makefile's for-... targets, for one exercise or, with "", for all. An installed
 * kit has them all already. */
bool command_make(const char *target, const char *exercise, struct error *error);

/* argv[0] is the command's name. Sets wants_help instead of checking anything if --help is there.
 */
bool command_parse(const struct command *command, int argc, char **argv,
                   struct arguments *arguments, struct error *error);
void command_write_help(const struct command *command, FILE *out);

/* An option's last value: NULL if it was not given, and "" for a plain flag that was. */
const char *arguments_value(const struct arguments *arguments, const char *name);

/* For an option that may be repeated: its value number index, from 0, or NULL past the last. */
const char *arguments_nth(const struct arguments *arguments, const char *name, size_t index);

/* Leaves *value as it is if the option was not given. */
bool arguments_whole(const struct arguments *arguments, const char *name, uint64_t *value,
                     struct error *error);

/* True on a terminal, unless NO_COLOR is set or the terminal is dumb. */
bool command_wants_colour(FILE *stream);

/* pack_options.c: how a command is told which packs to use. */

// clang-format off
#define PACK_OPTION {"pack", "DIR", "add the exercises of this pack; may be repeated"}
#define PACK_COURSE_OPTION {"course", "FILE", "add the packs that this course file names"}
// clang-format on

/* For a command that has PACK_OPTION, adds each --pack and the "packs" of any --course. If there
 * are none, it adds $BENCHLINGS_PACK, which make sets from PACK=. */
bool pack_options_apply(const struct arguments *arguments, struct error *error);

#endif
