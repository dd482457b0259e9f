#include "grader/commands/student/display.h"

#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/student/workspace.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define GREEN "\033[32m"
#define RED "\033[31m"
#define PLAIN "\033[0m"

enum {
    BAR_WIDTH = 32,
    NAME_WIDTH = 30,
    SHORT_TRACK_EXERCISE = 24,
};

static const char *paint(const struct student_context *context, const char *code)
{
    return context->colour ? code : "";
}

void display_report(const struct student_context *context, const struct report *report)
{
    SCOPED_TEXT out = {0};
    report_write_text(report, context->colour, &out);
    fputs(text_string(&out), stdout);
}

void display_line(const char *format, ...)
{
    SCOPED_TEXT line = {0}, clean = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&line, format, arguments);
    va_end(arguments);
    text_add_clean(&clean, text_string(&line), line.length);
    puts(text_string(&clean));
}

static bool counts_nothing(const struct student_context *context, const struct exercise *exercise,
                           const struct report *report)
{
    SCOPED_REPORT starter = {0};
    return report->score != 0 && report->status != REPORT_PASSED &&
           source_grade_starter(exercise, &context->options, context->seed, &starter,
                                &(struct error){0}) &&
           !source_goes_beyond_starter(report, &starter);
}

void display_cautions(const struct student_context *context, const struct exercise *exercise,
                      const struct text *source, const struct report *report)
{
    bool own = !arguments_value(context->arguments, "file");
    if (own && workspace_header_is_stale(exercise))
        printf("\nYour %s is stale or edited: it is not the header that the grader uses.\n"
               "`make update` refreshes it, and keeps your work.\n",
               exercise->header_name);
    if (own && workspace_is_starter(exercise, source))
        printf("\nThis is the starter%s. Edit exercises/%s/%s.\n",
               report->score > 0 ? ", which counts 0 in a class" : "", exercise->folder,
               exercise->source_name);
    else if (counts_nothing(context, exercise, report))
        puts("\nIn a class this counts 0, because it passes no check that the starter fails.");
}

void display_introduction(const struct exercise *exercise)
{
    display_line("Exercise %d: %s\n  read %s\n  edit exercises/%s/%s", exercise->number,
                 exercise->title, exercise->chapter, exercise->folder, exercise->source_name);
}

static bool is_solved(const struct student_context *context, const struct exercise *exercise)
{
    return student_assess(context, exercise, REGRADE_NOTHING).stage == STAGE_SOLVED;
}

void display_debrief(const struct exercise *exercise)
{
    if (!*exercise->debrief)
        return;
    SCOPED_TEXT wrapped = {0};
    report_add_wrapped(&wrapped, exercise->debrief, 2);
    display_line("\nDebrief\n\n  %s", text_string(&wrapped));
}

const struct exercise *display_solved(const struct student_context *context,
                                      const struct exercise *exercise, enum regrading regrading)
{
    display_debrief(exercise);
    printf("\nSolved. See it on your own machine with `make run EX=%d`", exercise->number);
    if (file_exists(exercise->solution))
        printf(", or compare with\n`make solution EX=%d`", exercise->number);
    puts(".");
    const struct exercise *end = kit_catalog.exercises + kit_catalog.count;
    for (const struct exercise *lab = exercise + 1; lab < end && lab->lab; lab++)
        if (!is_solved(context, lab))
            display_line("Lab %d is there when you want it: %s", lab->number, lab->chapter);
    const struct exercise *first = student_next_unsolved(context, NULL, regrading);
    if (exercise->number != SHORT_TRACK_EXERCISE || !first || first->lab || first > exercise)
        return student_next_unsolved(context, exercise, regrading);
    puts("\nThe short track's exercise is done. To finish that track, audit a benchmark with\n"
         "book/your_own_benchmark.md. Or take the whole course from its beginning.");
    return first;
}

void display_all_solved(const struct student_context *context)
{
    size_t count = 0;
    for (size_t i = 0; i < kit_catalog.count; i++)
        count += is_solved(context, &kit_catalog.exercises[i]);
    printf("You have solved all %zu exercises. The harness is yours to keep: "
           "book/manual_harness.md\n",
           count);
}

void display_row(const struct student_context *context, const struct exercise *exercise,
                 const struct assessment *assessment)
{
    static const struct {
        const char *colour, *mark, *words; /* without words, the score is shown */
    } looks[] = {
        [STAGE_UNREADABLE] = {RED, "?", "cannot be read"},
        [STAGE_ABSENT] = {FAINT, "·", "not here; make reset adds it"},
        [STAGE_WITHHELD] = {FAINT, "·", "your instructor grades it"},
        [STAGE_UNTOUCHED] = {FAINT, "·", "not started"},
        [STAGE_UNGRADED] = {RED, "?", "not graded"},
        [STAGE_STARTED] = {RED, "✗", NULL},
        [STAGE_SOLVED] = {GREEN, "✓", NULL},
    };
    bool first = exercise == kit_catalog.exercises;
    if (first || strcmp(exercise->part, exercise[-1].part) != 0)
        printf("%s%s%s%s\n", first ? "" : "\n", paint(context, BOLD), exercise->part,
               paint(context, PLAIN));
    SCOPED_STRING name = text_format("%s%s", exercise->lab ? "lab: " : "", exercise->name);
    printf("  %s%s%s %2d  %-*s ", paint(context, looks[assessment->stage].colour),
           looks[assessment->stage].mark, paint(context, PLAIN), exercise->number, NAME_WIDTH,
           name);
    if (looks[assessment->stage].words)
        printf("%s%s%s\n", paint(context, FAINT), looks[assessment->stage].words,
               paint(context, PLAIN));
    else
        printf("%3d/%d%s\n", assessment->progress.score, assessment->progress.max_score,
               assessment->progress.compiled ? "" : "  does not compile");
    fflush(stdout);
}

void display_bar(const struct student_context *context, const struct course_progress *course)
{
    struct solved_count exercises = course->exercises, labs = course->labs;
    struct solved_count drawn = exercises.total > 0 ? exercises : labs;
    if (drawn.total == 0)
        return;
    printf("\n%s", paint(context, GREEN));
    for (size_t i = 0; i < BAR_WIDTH; i++)
        fputs((i + 1) * drawn.total <= drawn.solved * BAR_WIDTH ? "█" : "░", stdout);
    printf("%s  %zu of %zu solved", paint(context, PLAIN), drawn.solved, drawn.total);
    if (exercises.total > 0 && labs.total > 0)
        printf(", and %zu of %s", labs.solved, units_of(labs.total, "lab").text);
    putchar('\n');
}
