/* benchlings asm: what the optimiser made of the student's own file. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/unconfined.h"

enum {
    ASSEMBLY_LIMIT_BYTES = 1 << 19, /* some 20,000 lines, which is more than anyone reads */
};

static int compile_and_show(const struct unconfined *job, struct error *error)
{
    int status = unconfined_compile(job, (const char *[]){"-S", NULL}, error);
    if (status != EXIT_DONE)
        return status;
    SCOPED_TEXT assembly = {0}, readable = {0};
    if (!file_read(job->output, ASSEMBLY_LIMIT_BYTES, &assembly, error))
        return EXIT_TROUBLE;
    assembly_add_readable(&readable, text_string(&assembly));
    display_line("Exercise %d, as %s compiles it with -O2:\n%s\n"
                 "A loop ends with a jump back to a label. book/06_dead_code.md says more.",
                 job->exercise->number, job->context->options.compiler, text_string(&readable));
    return EXIT_DONE;
}

static int show(const struct student_context *context, struct error *error)
{
    return unconfined_do(context, compile_and_show, error);
}

COMMAND(asm_command) = {
    .name = "asm",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Show the assembly code that the optimiser makes of your file.",
    .audience = FOR_STUDENTS,
    .options = {{"file", "PATH", "compile this file instead; it must be one that you trust"},
                STUDENT_COMPILER_OPTION,
                PACK_OPTION},
    STUDENT_WORK(show),
};
