/* benchlings list and check-all: the whole course as a table. The first trusts stored grades of
 * unchanged files, and the second grades everything afresh. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

struct tally {
    size_t solved, troubled;
    const struct exercise *next;
    struct text troubles;
};

typedef struct assessment assess_fn(const struct student_context *, const struct exercise *,
                                    struct error *);

static struct tally show_table(const struct student_context *context, assess_fn *assess)
{
    struct tally tally = {0};
    for (size_t i = 0; i < context->catalog.count; i++) {
        const struct exercise *exercise = &context->catalog.exercises[i];
        struct error trouble = {0};
        struct assessment assessment = assess(context, exercise, &trouble);
        display_row(context, exercise, &assessment);
        if (assessment.stage == STAGE_SOLVED)
            tally.solved++;
        else if (!tally.next)
            tally.next = exercise;
        if (trouble.message[0]) {
            tally.troubled++;
            text_add(&tally.troubles, "\n%s", trouble.message);
        }
    }
    if (tally.troubled > 0)
        display_line("%s", text_string(&tally.troubles));
    text_free(&tally.troubles);
    display_bar(context, tally.solved);
    if (tally.next)
        printf("Next: make check EX=%d\n", tally.next->number);
    else
        display_all_solved(context);
    return tally;
}

static struct assessment as_stored(const struct student_context *context,
                                   const struct exercise *exercise, struct error *error)
{
    return student_assess(context, exercise, REGRADE_EDITED, error);
}

static struct assessment afresh(const struct student_context *context,
                                const struct exercise *exercise, struct error *error)
{
    struct assessment assessment = student_assess(context, exercise, REGRADE_EVERYTHING, error);
    if (assessment.stage == STAGE_UNTOUCHED)
        assessment.stage = error->message[0] ? STAGE_UNGRADED : STAGE_STARTED;
    return assessment;
}

static int list(const struct student_context *context, struct error *error)
{
    if (workspace_root(error))
        show_table(context, as_stored);
    return EXIT_DONE;
}

static int check_all(const struct student_context *context, struct error *error)
{
    if (!workspace_root(error))
        return EXIT_TROUBLE;
    struct tally tally = show_table(context, afresh);
    if (tally.troubled > 0)
        return EXIT_TROUBLE;
    return tally.next ? EXIT_SHORT : EXIT_DONE;
}

static int run_list(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, list, error);
}

static int run_check_all(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, check_all, error);
}

COMMAND(list_command) = {
    .name = "list",
    .summary = "Show your progress through the course, part by part.",
    .audience = FOR_STUDENTS,
    .run = run_list,
};

COMMAND(check_all_command) = {
    .name = "check-all",
    .summary = "Grade every exercise afresh and show a line for each.",
    .audience = FOR_STUDENTS,
    .options = {STUDENT_SEED_OPTION, STUDENT_COMPILER_OPTION},
    .run = run_check_all,
};
