/* benchlings solution: print the model answer, once it is earned or asked for outright. */
#include "grader/base/file.h"
#include "grader/commands/student/student.h"

static bool is_earned(const struct student_context *context, const struct exercise *exercise)
{
    /* An earlier pass counts, whatever has become of the file. */
    return progress_of(exercise).ever_passed ||
           student_assess(context, exercise, REGRADE_EDITED).stage == STAGE_SOLVED;
}

static int solution(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    if (!exercise)
        return EXIT_TROUBLE;
    if (!file_exists(exercise->solution)) {
        fputs("This copy of the kit came without solutions.\n", stderr);
        return EXIT_SHORT;
    }
    if (!arguments_value(context->arguments, "reveal") && !is_earned(context, exercise)) {
        fprintf(stderr,
                "You have not passed exercise %d yet. Try a hint first: make hint EX=%d\n"
                "To see the solution anyway: make solution EX=%d REVEAL=1\n",
                exercise->number, exercise->number, exercise->number);
        return EXIT_SHORT;
    }
    SCOPED_TEXT source = {0};
    if (!file_read(exercise->solution, GRADE_SOURCE_LIMIT_BYTES, &source, error))
        return EXIT_TROUBLE;
    fputs(text_string(&source), stdout);
    return EXIT_DONE;
}

COMMAND(solution_command) = {
    .name = "solution",
    .operands = "EXERCISE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Show the solution of an exercise that you have passed.",
    .audience = FOR_STUDENTS,
    .options = {{"reveal", NULL, "show it although you have not passed"}, PACK_OPTION},
    STUDENT_WORK(solution),
};
