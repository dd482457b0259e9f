/* Links one program several times, with its code at other addresses, for `benchlings ab`.
 *
 * Compilers start a function at a multiple of 16 bytes, so it can lie in four ways within one of
 * the processor's 64-byte lines. Padding of 0, 16, 32 and 48 bytes before all the code gives every
 * function each of them once. */
#include "grader/base/file.h"
#include "grader/base/spawn.h"
#include "grader/commands/cli/command.h"
#include "harness/running/hot_code.h"

#include <unistd.h>

enum {
    SHIFT_BYTES = 16,
};

/* GNU ld puts this section before all other code, and lld keeps the order of the files. The flag R
 * keeps it from --gc-sections, and the last line says that the stack need not be executable. */
#define PADDING_SOURCE                                                                             \
    ".section .text.unlikely,\"axR\",%%progbits\n"                                                 \
    ".fill %d\n"                                                                                   \
    ".section .note.GNU-stack,\"\",%%progbits\n"

/* The padding goes after the compiler's name, which may follow a launcher such as ccache. */
static char **command_for(char **words, char *padding, char *program)
{
    size_t count = 0, names = 1;
    while (words[count])
        count++;
    while (names < count && words[names][0] != '-' && !strpbrk(words[names], ".@"))
        names++;
    char **command = memory_new(count + 4, sizeof *command);
    memcpy(command, words, names * sizeof *words);
    command[names] = padding;
    memcpy(command + names + 1, words + names, (count - names) * sizeof *words);
    command[count + 1] = "-o";
    command[count + 2] = program;
    return command;
}

static bool make_link(const char *folder, const char *scratch, int shift, char **words,
                      struct error *error)
{
    SCOPED_STRING padding = text_format("%s/padding.s", scratch);
    SCOPED_STRING program = text_format("%s/shifted-%02d", folder, shift);
    SCOPED_STRING source = text_format(PADDING_SOURCE, shift);
    SCOPED char **argv = command_for(words, padding, program);
    bool ok = file_write(padding, source, strlen(source), error);
    if (ok && !spawn_succeeds((struct spawn){.arguments = (const char *const *)argv}))
        ok = error_set(error, "%s failed, or could not be started", argv[0]);
    else if (ok && access(program, X_OK) != 0)
        ok = error_set(error, "%s made no program; give the command that links one", argv[0]);
    return ok;
}

/* If a build fails, ab must not find a mixture of new links and old ones. */
static void remove_links(const char *folder)
{
    for (int shift = 0; shift < BL_LINE_BYTES; shift += SHIFT_BYTES) {
        SCOPED_STRING program = text_format("%s/shifted-%02d", folder, shift);
        unlink(program);
    }
}

static int run_links(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments->operands[0];
    char **words = arguments->passed_on;
    bool ok =
        words[0] || error_set(error, "give the command that links the program after --, as in: "
                                     "benchlings links new -- cc -O2 bench.c ...");
    for (size_t i = 0; ok && words[i]; i++)
        if (strcmp(words[i], "-o") == 0)
            ok = error_set(error, "leave out -o: the programs go into %s", folder);
    SCOPED_STRING scratch =
        ok && file_make_folders(folder, error) ? file_temporary_folder(error) : NULL;
    if (!scratch)
        return EXIT_TROUBLE;
    remove_links(folder);
    for (int shift = 0; ok && shift < BL_LINE_BYTES; shift += SHIFT_BYTES)
        ok = make_link(folder, scratch, shift, words, error);
    file_remove_tree(scratch);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(links) = {
    .name = "links",
    .operands = "FOLDER -- COMPILER ARGUMENTS...",
    .fewest_operands = 1,
    .most_operands = 1,
    .passes_on = true,
    .summary = "Link a harness program four times, at different addresses, for ab",
    .audience = FOR_EVERYONE,
    .run = run_links,
};
