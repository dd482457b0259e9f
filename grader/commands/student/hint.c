#include "grader/commands/student/hint.h"

#include "grader/commands/student/display.h"

static void show(const struct exercise *exercise, int index)
{
    const struct hint *hint = &exercise->hints[index];
    struct text wrapped = {0};
    report_add_wrapped(&wrapped, hint->text, 2);
    display_line("Hint %d of %d for exercise %d, about the check \"%s\":\n\n  %s", index + 1,
                 HINT_COUNT, exercise->number, hint->check, text_string(&wrapped));
    text_free(&wrapped);
}

static void show_all(const struct exercise *exercise)
{
    for (int i = 0; i < HINT_COUNT; i++)
        show(exercise, i);
    printf("Those are all the hints. Read %s again.\n"
           "If you are still stuck: make solution EX=%d REVEAL=1\n",
           exercise->chapter, exercise->number);
}

/* -1 if every hint has been seen. */
static int choose(const struct progress *progress)
{
    int chosen = -1;
    for (int i = 0; i < HINT_COUNT; i++) {
        if (progress->hint_seen[i])
            continue;
        if (progress->hint_applies[i])
            return i;
        if (chosen < 0)
            chosen = i;
    }
    return chosen;
}

bool hint_show_next(const struct student_context *context, const struct exercise *exercise,
                    struct error *error)
{
    struct assessment assessment = student_assess(context, exercise, REGRADE_UNKNOWN, error);
    struct progress *progress = &assessment.progress;
    if (error->message[0])
        return false;
    if (assessment.stage == STAGE_SOLVED) {
        printf("Exercise %d passes, so you need no hint. To read them anyway: "
               "make hint EX=%d ALL=1\n",
               exercise->number, exercise->number);
        return true;
    }
    if (!progress->compiled)
        printf("Your file does not compile yet. Start with the first error that "
               "`make check EX=%d` shows.\n\n",
               exercise->number);
    int chosen = choose(progress);
    if (chosen < 0) {
        show_all(exercise);
        return true;
    }
    show(exercise, chosen);
    progress->hint_seen[chosen] = true;
    progress_save(exercise, progress);
    printf(choose(progress) < 0 ? "That was the last hint. Ask again to see them all.\n"
                                : "Try it, and ask again if you need another.\n");
    return true;
}

static int hint(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    if (exercise && arguments_value(context->arguments, "all"))
        show_all(exercise);
    else if (exercise)
        hint_show_next(context, exercise, error);
    else if (!error->message[0])
        display_all_solved(context);
    return EXIT_DONE;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, hint, error);
}

COMMAND(hint_command) = {
    .name = "hint",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Give the next hint, starting with a check that is failing.",
    .audience = FOR_STUDENTS,
    .options = {{"all", NULL, "show all three hints at once"}},
    .run = run,
};
