/* benchlings watch: grade on every save, and move on after a pass.
 *
 * It reads the file by name several times a second. Change notifications do not cross a WSL or
 * Docker mount, follow the old file when an editor saves by renaming, and timestamps can be as
 * coarse as two seconds. The contents have none of those faults. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/hint.h"
#include "grader/commands/student/workspace.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    LOOK_EVERY_MS = 100,
    SETTLE_MS = 25,         /* a save may take several writes */
    ABSENT_SETTLE_MS = 500, /* between an editor's two steps, the file is missing or empty */
};

/* The file as it was when last read. */
struct look {
    struct text source;
    bool readable;
    struct error error;
};

enum event {
    EVENT_SAVED,
    EVENT_HINT,
    EVENT_QUIT,
};

/* Reads the file again, and tells whether it differs from the last look. */
static bool look_again(const struct exercise *exercise, struct look *last)
{
    struct look now = {0};
    now.readable = workspace_read_source(exercise, NULL, &now.source, &now.error);
    bool changed =
        strcmp(now.error.message, last->error.message) != 0 ||
        now.source.length != last->source.length ||
        memcmp(text_string(&now.source), text_string(&last->source), now.source.length) != 0;
    text_free(&last->source);
    *last = now;
    return changed;
}

/* Reading the terminal from the background would stop the process. */
static bool has_keyboard(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static enum event read_key(void)
{
    char line[256];
    if (read(STDIN_FILENO, line, sizeof line) <= 0 || line[0] == 'q')
        return EVENT_QUIT;
    return line[0] == 'h' ? EVENT_HINT : EVENT_SAVED;
}

static enum event wait_for_event(const struct exercise *exercise, struct look *look)
{
    printf("\nWatching %s. %s\n", exercise->source_name,
           has_keyboard() ? "Enter grades it, h and Enter gives a hint, q and Enter quits."
                          : "Ctrl-C quits.");
    if (fflush(stdout) != 0)
        return EVENT_QUIT;
    while (!look_again(exercise, look)) {
        struct pollfd keyboard = {.fd = has_keyboard() ? STDIN_FILENO : -1, .events = POLLIN};
        if (poll(&keyboard, 1, LOOK_EVERY_MS) > 0)
            return read_key();
    }
    do
        poll(NULL, 0, look->source.length > 0 ? SETTLE_MS : ABSENT_SETTLE_MS);
    while (look_again(exercise, look));
    return EVENT_SAVED;
}

/* Shows the grade, and tells whether it was a pass. */
static bool grade(const struct student_context *context, const struct exercise *exercise,
                  const struct look *look)
{
    fputs(context->colour ? "\033[H\033[2J" : "\n", stdout);
    if (!look->readable) {
        display_line("%s", look->error.message);
        return false;
    }
    struct report report;
    student_grade(context, exercise, &look->source, &report);
    display_report(context, &report);
    bool passed = report.status == REPORT_PASSED;
    report_free(&report);
    return passed;
}

/* Returns when the exercise passes, or with false when the student quits. */
static bool watch_one(const struct student_context *context, const struct exercise *exercise,
                      bool grade_first)
{
    struct look look = {0};
    look_again(exercise, &look);
    if (!grade_first)
        display_introduction(exercise);
    bool passed = grade_first && grade(context, exercise, &look);
    for (enum event event; !passed && (event = wait_for_event(exercise, &look)) != EVENT_QUIT;) {
        struct error trouble = {0};
        if (event == EVENT_SAVED)
            passed = grade(context, exercise, &look);
        else if (!hint_show_next(context, exercise, &trouble))
            display_line("%s", trouble.message);
    }
    text_free(&look.source);
    return passed;
}

static int watch(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise;
    if (!workspace_root(error) || !student_exercise_if_any(context, &exercise, error))
        return EXIT_TROUBLE;
    /* After a pass the next starter is not graded at once: its report would push the pass off the
     * screen. */
    for (bool first = true; exercise; first = false) {
        if (!watch_one(context, exercise, first))
            return EXIT_DONE;
        display_solved(context, exercise);
        putchar('\n');
        exercise = student_next_unsolved(context, exercise, REGRADE_EDITED);
    }
    display_all_solved(context);
    return EXIT_DONE;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, watch, error);
}

COMMAND(watch_command) = {
    .name = "watch",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Grade on every save, and move on after a pass.",
    .audience = FOR_STUDENTS,
    .options = {STUDENT_SEED_OPTION, STUDENT_COMPILER_OPTION},
    .run = run,
};
