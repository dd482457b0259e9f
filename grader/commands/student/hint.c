/* benchlings hint: the next hint about a failing check, in the order of the report. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

/* Which of an exercise's hints are on offer, and so are counted in "Hint 2 of 5". */
struct offer {
    size_t indexes[HINT_LIMIT];
    size_t count;
};

static struct offer offer_of(const struct exercise *exercise, const struct report *report, bool all)
{
    struct offer offer = {0};
    for (size_t k = 0; k < report->check_count; k++) {
        const struct report_check *check = &report->checks[k];
        for (size_t i = 0; i < exercise->hint_count && offer.count < HINT_LIMIT; i++)
            if (strcmp(exercise->hints[i].check, check->id) == 0 &&
                (all || report_needs_mending(check)))
                offer.indexes[offer.count++] = i;
    }
    return offer;
}

static void show(const struct exercise *exercise, const struct offer *offer, size_t place)
{
    const struct hint *hint = &exercise->hints[offer->indexes[place]];
    SCOPED_TEXT wrapped = {0};
    report_add_wrapped(&wrapped, hint->text, 2);
    display_line("Hint %zu of %zu for exercise %d, about the check \"%s\":\n\n  %s", place + 1,
                 offer->count, exercise->number, hint->check, text_string(&wrapped));
}

static void show_all(const struct exercise *exercise, const struct offer *offer)
{
    for (size_t i = 0; i < offer->count; i++)
        show(exercise, offer, i);
    const char *scope = offer->count < exercise->hint_count ? " for the checks that fail" : "";
    display_line("%s hints%s. Read %s again.", offer->count ? "Those are all the" : "There are no",
                 scope, exercise->chapter);
    if (file_exists(exercise->solution))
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

static void show_next(const struct exercise *exercise, const struct offer *offer)
{
    struct progress progress = progress_of(exercise);
    size_t place = first_unseen(offer, &progress);
    if (place == offer->count) {
        show_all(exercise, offer);
        return;
    }
    show(exercise, offer, place);
    progress.hint_seen[offer->indexes[place]] = true;
    progress_save(exercise, &progress);
    puts(first_unseen(offer, &progress) == offer->count
             ? "That was the last hint. Ask again to see them all."
             : "Try it, and ask again if you need another.");
}

static void advise(const struct exercise *exercise, const struct report *report, bool all)
{
    struct offer offer = offer_of(exercise, report, all);
    if (all)
        show_all(exercise, &offer);
    else if (report->status == REPORT_PASSED)
        printf("Exercise %d passes, so you need no hint. To read them anyway: "
               "make hint EX=%d ALL=1\n",
               exercise->number, exercise->number);
    else if (report->status == REPORT_COMPILE_ERROR)
        printf("Your file does not compile yet, so it is not known which checks it would fail.\n"
               "Start with the first error that `make check EX=%d` shows.\n"
               "To read every hint anyway: make hint EX=%d ALL=1\n",
               exercise->number, exercise->number);
    else
        show_next(exercise, &offer);
}

/* The list of all hints needs a report only for its order, so the starter's will do. */
static bool grade(const struct student_context *context, const struct exercise *exercise, bool all,
                  struct report *report, struct error *error)
{
    if (all)
        return source_grade_starter(exercise, &context->options, context->seed, report, error);
    SCOPED_TEXT source = {0};
    const char *file = arguments_value(context->arguments, "file");
    if (!workspace_read_source(exercise, file, &source, error))
        return false;
    student_grade(context, exercise, &source, false, report);
    return student_was_graded(report, error);
}

static int hint(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = NULL;
    if (context->arguments->operand_count == 0 && !arguments_value(context->arguments, "file"))
        exercise = progress_last_checked();
    if (!exercise && !student_exercise_if_any(context, &exercise, error))
        return EXIT_TROUBLE;
    if (!exercise) {
        display_all_solved(context);
        return EXIT_DONE;
    }
    bool all = arguments_value(context->arguments, "all") != NULL;
    SCOPED_REPORT report = {0};
    if (!student_has_checks(exercise, error) || !grade(context, exercise, all, &report, error))
        return EXIT_TROUBLE;
    advise(exercise, &report, all);
    return EXIT_DONE;
}

COMMAND(hint_command) = {
    .name = "hint",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Give the next hint about a check that is failing.",
    .audience = FOR_STUDENTS,
    .options = {{"all", NULL, "show every hint at once, whatever passes"},
                {"file", "PATH", "give a hint about this file instead"},
                STUDENT_SEED_OPTION,
                STUDENT_COMPILER_OPTION,
                PACK_OPTION},
    STUDENT_WORK(hint),
};
