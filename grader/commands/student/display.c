#include "grader/commands/student/display.h"

#include <string.h>

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define GREEN "\033[32m"
#define RED "\033[31m"
#define PLAIN "\033[0m"

enum {
    BAR_WIDTH = 32,
    NAME_WIDTH = 30,
};

static const char *paint(const struct student_context *context, const char *code)
{
    return context->colour ? code : "";
}

void display_report(const struct student_context *context, const struct report *report)
{
    struct text out = {0};
    report_write_text(report, context->colour, &out);
    fputs(text_string(&out), stdout);
    text_free(&out);
}

void display_line(const char *format, ...)
{
    struct text line = {0}, clean = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&line, format, arguments);
    va_end(arguments);
    text_add_clean(&clean, text_string(&line), line.length);
    puts(text_string(&clean));
    text_free(&line);
    text_free(&clean);
}

void display_introduction(const struct exercise *exercise)
{
    display_line("Exercise %d: %s\n  read %s\n  edit exercises/%s/%s", exercise->number,
                 exercise->title, exercise->chapter, exercise->folder, exercise->source_name);
}

void display_all_solved(const struct student_context *context)
{
    printf("You have solved all %zu exercises. The harness is yours to keep: "
           "book/manual_harness.md\n",
           context->catalog.count);
}

void display_row(const struct student_context *context, const struct exercise *exercise,
                 const struct assessment *assessment)
{
    static const struct {
        const char *colour, *mark, *words; /* without words, the score is shown */
    } looks[] = {
        [STAGE_UNREADABLE] = {RED, "?", "cannot be read"},
        [STAGE_UNTOUCHED] = {FAINT, "·", "not started"},
        [STAGE_UNGRADED] = {RED, "?", "not graded"},
        [STAGE_STARTED] = {RED, "✗", NULL},
        [STAGE_SOLVED] = {GREEN, "✓", NULL},
    };
    bool first = exercise == context->catalog.exercises;
    if (first || strcmp(exercise->part, exercise[-1].part) != 0)
        printf("%s%s%s%s\n", first ? "" : "\n", paint(context, BOLD), exercise->part,
               paint(context, PLAIN));
    printf("  %s%s%s %2d  %-*s ", paint(context, looks[assessment->stage].colour),
           looks[assessment->stage].mark, paint(context, PLAIN), exercise->number, NAME_WIDTH,
           exercise->name);
    if (looks[assessment->stage].words)
        printf("%s%s%s\n", paint(context, FAINT), looks[assessment->stage].words,
               paint(context, PLAIN));
    else
        printf("%3d/%d%s\n", assessment->progress.score, assessment->progress.max_score,
               assessment->progress.compiled ? "" : "  does not compile");
    fflush(stdout);
}

void display_bar(const struct student_context *context, size_t solved)
{
    size_t total = context->catalog.count;
    printf("\n%s", paint(context, GREEN));
    for (size_t i = 0; i < BAR_WIDTH; i++)
        fputs((i + 1) * total <= solved * BAR_WIDTH ? "█" : "░", stdout);
    printf("%s  %zu of %zu solved\n", paint(context, PLAIN), solved, total);
}
