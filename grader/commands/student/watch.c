/* benchlings watch: grade on every save, and move on after a pass.
 *
 * It reads the file by name several times a second. Change notifications do not cross a WSL or
 * Docker mount, follow the old file when an editor saves by renaming, and timestamps can be as
 * coarse as two seconds. The contents have none of those faults. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <poll.h>
#include <signal.h>
#include <termios.h>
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

/* What waiting can end with, besides a key. */
enum {
    EVENT_NONE = -1,
    EVENT_SAVED = '\n', /* Enter does what a save does */
    EVENT_QUIT = 'q',
};

/* The keys that run another command on the exercise. */
static const struct {
    char key;
    const char *command, *needs_built, *question;
} commands[] = {
    {'h', "hint", NULL, NULL},
    {'l', "list", NULL, NULL},
    {'r', "run", "for-run", NULL},
    {'x', "reset", NULL, "Go back to the starter? A copy of your file is kept. Press y to do it."},
};

/* Reads the file again, and tells whether it differs from the last look. */
static bool look_again(const struct exercise *exercise, struct look *last)
{
    struct look now = {0};
    now.readable = workspace_read_source(exercise, NULL, &now.source, &now.error);
    bool changed = strcmp(now.error.message, last->error.message) != 0 ||
                   !text_equals(&now.source, &last->source);
    text_free(&last->source);
    *last = now;
    return changed;
}

/* Reading the terminal from the background would stop the process. */
static bool has_keyboard(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/* Waits a moment for a key. The terminal hands over single keys only for that moment, and signals
 * wait until it is as it was. So however this process is ended or stopped, the shell gets its
 * terminal back. */
static int next_key(void)
{
    struct termios usual;
    if (!has_keyboard() || tcgetattr(STDIN_FILENO, &usual) != 0) {
        poll(NULL, 0, LOOK_EVERY_MS);
        return EVENT_NONE;
    }
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    struct termios single_keys = usual;
    single_keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    single_keys.c_cc[VMIN] = 1;
    single_keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
    int key = EVENT_NONE;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, LOOK_EVERY_MS) > 0) {
        unsigned char
            typed[256]; /* an arrow or a paste is several bytes, and only the first counts */
        bool ended = read(STDIN_FILENO, typed, sizeof typed) <= 0 || typed[0] == usual.c_cc[VEOF];
        key = ended ? EVENT_QUIT : typed[0];
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return key;
}

static int wait_for_event(const struct exercise *exercise, struct look *look)
{
    if (fflush(stdout) != 0)
        return EVENT_QUIT;
    while (!look_again(exercise, look)) {
        int key = next_key();
        if (key != EVENT_NONE)
            return key;
    }
    do
        poll(NULL, 0, look->source.length > 0 ? SETTLE_MS : ABSENT_SETTLE_MS);
    while (look_again(exercise, look));
    return EVENT_SAVED;
}

static void prompt(const struct student_context *context, const struct exercise *exercise)
{
    if (isatty(STDOUT_FILENO)) {
        struct course_progress course = {0};
        for (size_t i = 0; i < kit_catalog.count; i++) {
            const struct exercise *each = &kit_catalog.exercises[i];
            struct assessment assessment = student_assess(context, each, REGRADE_NOTHING);
            student_count(&course, each, &assessment);
        }
        display_bar(context, &course);
    } else {
        putchar('\n');
    }
    printf("Watching %s. %s\n", exercise->source_name,
           has_keyboard() ? "h hint, f full report, l list, r run, x reset, q quit"
                          : "Ctrl-C quits.");
}

static bool is_confirmed(const char *question)
{
    puts(question);
    fflush(stdout);
    int key = EVENT_NONE;
    while (key == EVENT_NONE)
        key = next_key();
    return key == 'y';
}

/* The command gets the options that watch got. False if the key means nothing. */
static bool run_command(const struct student_context *context, const struct exercise *exercise,
                        int key)
{
    size_t i = 0;
    while (i < COUNT_OF(commands) && commands[i].key != key)
        i++;
    if (i == COUNT_OF(commands))
        return false;
    putchar('\n');
    if (commands[i].question && !is_confirmed(commands[i].question))
        return true;
    struct error error = {0};
    struct arguments arguments = *context->arguments;
    arguments.command = command_find(commands[i].command, &error);
    arguments.operands = (char *[]){exercise->folder};
    arguments.operand_count = 1;
    const char *target = commands[i].needs_built;
    if ((target && !command_make(target, exercise->folder, &error)) ||
        arguments.command->run(&arguments, &error) == EXIT_TROUBLE)
        display_line("%s", error.message);
    return true;
}

/* Shows the grade, and tells whether it was a pass. */
static bool grade(const struct student_context *context, const struct exercise *exercise,
                  const struct look *look, bool in_full)
{
    fputs(context->colour ? "\033[H\033[2J" : "\n", stdout);
    if (!look->readable) {
        display_line("%s", look->error.message);
        return false;
    }
    SCOPED_REPORT report = {0};
    student_grade(context, exercise, &look->source, true, &report);
    if (in_full || !has_keyboard() || !isatty(STDOUT_FILENO)) {
        display_report(context, &report);
    } else {
        SCOPED_TEXT brief = {0};
        report_write_brief(&report, context->colour, &brief);
        fputs(text_string(&brief), stdout);
    }
    display_cautions(context, exercise, &look->source, &report);
    return report.status == REPORT_PASSED;
}

/* Returns when the exercise passes, or with false when the student quits. */
static bool watch_one(const struct student_context *context, const struct exercise *exercise,
                      bool grade_first)
{
    struct look look = {0};
    look_again(exercise, &look);
    if (!grade_first) {
        display_introduction(exercise);
        prompt(context, exercise);
    }
    bool passed = false;
    int event = grade_first ? EVENT_SAVED : wait_for_event(exercise, &look);
    while (event != EVENT_QUIT) {
        bool grades = event == EVENT_SAVED || event == 'f';
        passed = grades && grade(context, exercise, &look, event == 'f');
        if (passed)
            break;
        if (grades || run_command(context, exercise, event))
            prompt(context, exercise);
        event = wait_for_event(exercise, &look);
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
        exercise = display_solved(context, exercise, REGRADE_EDITED);
        putchar('\n');
    }
    display_all_solved(context);
    return EXIT_DONE;
}

COMMAND(watch_command) = {
    .name = "watch",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Grade on every save, and move on after a pass.",
    .audience = FOR_STUDENTS,
    .options = {STUDENT_SEED_OPTION, STUDENT_COMPILER_OPTION, PACK_OPTION},
    STUDENT_WORK(watch),
};
