#include "grader/commands/student/hint.h"

#include "grader/commands/student/display.h"

/* Which of an exercise's hints are on offer, and so are counted in "Hint 2 of 5". */
struct offer {
    size_t indexes[HINT_LIMIT];
    size_t count;
};

/* All of them if applies is NULL. */
static struct offer offer_of(const struct exercise *exercise, const bool *applies)
{
    struct offer offer = {0};
    for (size_t i = 0; i < exercise->hint_count; i++)
        if (!applies || applies[i])
            offer.indexes[offer.count++] = i;
    return offer;
}

static void show(const struct exercise *exercise, const struct offer *offer, size_t place)
{
    const struct hint *hint = &exercise->hints[offer->indexes[place]];
    struct text wrapped = {0};
    report_add_wrapped(&wrapped, hint->text, 2);
    display_line("Hint %zu of %zu for exercise %d, about the check \"%s\":\n\n  %s", place + 1,
                 offer->count, exercise->number, hint->check, text_string(&wrapped));
    text_free(&wrapped);
}

static void show_all(const struct exercise *exercise, const struct offer *offer)
{
    for (size_t i = 0; i < offer->count; i++)
        show(exercise, offer, i);
    const char *scope = offer->count < exercise->hint_count ? " for the checks that fail" : "";
    display_line("%s hints%s. Read %s again.", offer->count ? "Those are all the" : "There are no",
                 scope, exercise->chapter);
    if (exercise_has_solution(exercise))
        printf("If you are still stuck: make solution EX=%d REVEAL=1\n", exercise->number);
}

/* The offer's count if every hint in it has been seen. */
static size_t first_unseen(const struct offer *offer, const struct progress *progress)
{
    size_t place = 0;
    while (place < offer->count && progress->hint_seen[offer->indexes[place]])
        place++;
    return place;
}

bool hint_show_next(const struct student_context *context, const struct exercise *exercise,
                    struct error *error)
{
    struct assessment assessment = student_assess(context, exercise, REGRADE_UNKNOWN);
    struct progress *progress = &assessment.progress;
    if (assessment.troubled)
        return error_set(error, "%s", assessment.trouble.message);
    if (assessment.stage == STAGE_ABSENT)
        return error_set(error, "this folder does not have lab %d yet; make reset EX=%d adds it",
                         exercise->number, exercise->number);
    if (assessment.stage == STAGE_SOLVED) {
        printf("Exercise %d passes, so you need no hint. To read them anyway: "
               "make hint EX=%d ALL=1\n",
               exercise->number, exercise->number);
        return true;
    }
    if (!progress->compiled) {
        printf("Your file does not compile yet, so it is not known which checks it would fail.\n"
               "Start with the first error that `make check EX=%d` shows.\n"
               "To read every hint anyway: make hint EX=%d ALL=1\n",
               exercise->number, exercise->number);
        return true;
    }
    struct offer offer = offer_of(exercise, progress->hint_applies);
    size_t place = first_unseen(&offer, progress);
    if (place == offer.count) {
        show_all(exercise, &offer);
        return true;
    }
    show(exercise, &offer, place);
    progress->hint_seen[offer.indexes[place]] = true;
    progress_save(exercise, progress);
    puts(first_unseen(&offer, progress) == offer.count
             ? "That was the last hint. Ask again to see them all."
             : "Try it, and ask again if you need another.");
    return true;
}

static int hint(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise;
    if (!student_exercise_if_any(context, &exercise, error))
        return EXIT_TROUBLE;
    if (!exercise) {
        display_all_solved(context);
        return EXIT_DONE;
    }
    if (!arguments_value(context->arguments, "all"))
        return hint_show_next(context, exercise, error) ? EXIT_DONE : EXIT_TROUBLE;
    struct offer all = offer_of(exercise, NULL);
    show_all(exercise, &all);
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
    .summary = "Give the next hint about a check that is failing.",
    .audience = FOR_STUDENTS,
    .options = {{"all", NULL, "show every hint at once, whatever passes"}},
    .run = run,
};
