/* watch, on a terminal of its own. */
#include "grader/base/base.h"
#include "tests/student/small_kit.h"
#include "tests/support/suite.h"

#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static int terminal;
static pid_t watcher;

static const char *screen_until(const char *ending)
{
    struct text seen = {0};
    while (!strstr(text_string(&seen), ending)) {
        char byte;
        ck_assert_msg(read(terminal, &byte, 1) == 1, "no \"%s\" in:\n%s", ending,
                      text_string(&seen));
        text_add_bytes(&seen, &byte, 1);
    }
    return kept(text_take(&seen));
}

static const char *press(char key, const char *ending)
{
    ck_assert_int_eq(write(terminal, &key, 1), 1);
    return screen_until(ending);
}

#define PROMPT "q quit\r\n"

static const char *start_watching(void)
{
    const char *program = kept(text_format("%s/small kit/build/benchlings", scratch_folder()));
    ck_assert_int_eq(chdir(kept(text_format("%s/my work", scratch_folder()))), 0);
    watcher = forkpty(&terminal, NULL, NULL, NULL);
    ck_assert_int_ge(watcher, 0);
    if (watcher == 0) {
        execl(program, program, "watch", "24", (char *)NULL);
        _exit(2);
    }
    return screen_until(PROMPT);
}

static int ending_of_watcher(void)
{
    int status;
    ck_assert_int_eq(waitpid(watcher, &status, 0), watcher);
    struct termios left;
    ck_assert_int_eq(tcgetattr(terminal, &left), 0);
    ck_assert((left.c_lflag & ICANON) && (left.c_lflag & ECHO));
    return status;
}

static size_t times_in(const char *text, const char *words)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, words)); at++)
        count++;
    return count;
}

START_TEST(the_starters_report_fits_a_small_screen)
{
    const char *screen = start_watching();
    ck_assert_uint_le(times_in(screen, "\n"), 23);
    assert_contains(screen, "0/100");
    assert_contains(screen, "0 of 2 solved");
    ck_assert_uint_eq(times_in(screen, "points; read"), 1);
    ck_assert_uint_eq(times_in(press('f', PROMPT), "points; read"), times_in(screen, "✗"));
    kill(watcher, SIGTERM);
    ck_assert(WIFSIGNALED(ending_of_watcher()));
}
END_TEST

START_TEST(single_keys_need_no_enter)
{
    shell_ok(AT_WORK "echo '/* mine */' >>$ex24");
    start_watching();
    assert_contains(press('h', PROMPT), "Hint 1 of");
    assert_contains(press('l', PROMPT), "not started");
    press('x', "Press y");
    press('n', PROMPT);
    shell_ok(AT_WORK "grep mine $ex24");
    press('x', "Press y");
    press('y', "This is the starter");
    shell_ok(AT_WORK "grep mine .benchlings/saved/24_*/1/ex24.c");
    screen_until(PROMPT);
    ck_assert_int_eq(write(terminal, "q", 1), 1);
    ck_assert_int_eq(ending_of_watcher(), 0);
}
END_TEST

SUITE(student_terminal)
{
    tcase_add_checked_fixture(tests, small_kit_make, NULL);
    tcase_add_test(tests, the_starters_report_fits_a_small_screen);
    tcase_add_test(tests, single_keys_need_no_enter);
}
