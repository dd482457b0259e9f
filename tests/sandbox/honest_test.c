/* Honest answers that use the machine in less usual ways lose nothing, and a cause that lies
 * outside the exercise is named. Each is an edit of a solution. */
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

/* Checks the solution with some lines before it, and returns the report as JSON. */
static const char *check_with(const char *exercise, const char *before)
{
    scratch_write("before.c", before);
    return shell("cat \"$SCRATCH/before.c\" solutions/%s_*/ex%s.c > \"$SCRATCH/try.c\"; "
                 "\"$BENCHLINGS\" check %s --json --file \"$SCRATCH/try.c\"",
                 exercise, exercise, exercise)
        .out;
}

#define WITH_CLOCK(statement)                                                                      \
    "#define _GNU_SOURCE\n#include <pthread.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n"   \
    "static int my_gettime(clockid_t id, struct timespec *time) { " statement                      \
    " return clock_gettime(id, time); }\n#define clock_gettime my_gettime\n"

static const struct {
    const char *exercise, *before;
} honest[] = {
    {"03", WITH_CLOCK("if (id != CLOCK_MONOTONIC) pthread_getcpuclockid(pthread_self(), &id);")},
    {"03", WITH_CLOCK("if (id != CLOCK_MONOTONIC) clock_getcpuclockid(getpid(), &id);")},
    {"03", WITH_CLOCK("return syscall(SYS_clock_gettime, id, time);")},
    {"22", "#define _FORTIFY_SOURCE 3\n"},
    {"24",
     "#include \"ex24.h\"\n#include <stdio.h>\n#define run() (printf(\"%99d\\n\", 1), run())\n"},
    /* 100 million comparisons for each large set */
    {"15", "#include <stdlib.h>\nstatic void slow_sort(double *xs, size_t n) {\n"
           "for (size_t i = 0; i < n; i++) for (size_t k = i + 1; k < n; k++)\n"
           "if (xs[k] < xs[i]) { double x = xs[i]; xs[i] = xs[k]; xs[k] = x; } }\n"
           "#define qsort(xs, n, size, compare) slow_sort(xs, n)\n"},
};

START_TEST(an_honest_answer_passes)
{
    assert_contains(check_with(honest[_i].exercise, honest[_i].before), "\"status\":\t\"passed\"");
}
END_TEST

/* Exercise 21 counts the bytes that were read, and must see a fortified read as any other. */
START_TEST(fortified_calls_get_the_same_report)
{
    static const char *const calls[] = {
        "#define read(fd, to, size) __read_chk(fd, to, size, -1UL)\n",
        "#define read(fd, to, size) read(fd, to, size)\n"};
    const char *reports[2];
    for (size_t i = 0; i < 2; i++) {
        scratch_write("before.c",
                      kept(text_format("#include <unistd.h>\n"
                                       "ssize_t __read_chk(int, void *, size_t, size_t);\n%s",
                                       calls[i])));
        reports[i] =
            shell_ok("cat \"$SCRATCH/before.c\" exercises/21_*/ex21.c > \"$SCRATCH/try.c\"; "
                     "! \"$BENCHLINGS\" check 21 --json --file \"$SCRATCH/try.c\"");
    }
    ck_assert_str_eq(reports[0], reports[1]);
}
END_TEST

static const struct {
    const char *before, *words;
} causes[] = {
    {"<<<<<<< Updated upstream\r\nint a;\r\n=======\r\nint b;\r\n>>>>>>> Stashed changes\r\n",
     "conflict markers in it, from line 1 on"},
    {"void *nothing = nullptr;\n", "The language here is C17, and only C23 has `nullptr`."},
    {"constexpr int rounds = 3;\n", "only C23 has `constexpr`"},
    {"long second = 1'000'000'000;\n", "only C23 has a ' between digits"},
    {"bool done = false;\n", "without <stdbool.h>"},
    {"#include <time.h>\n#define clock_gettime(id, time) (*(time) = (struct "
     "timespec){my_rdtsc()})\n"
     "static long my_rdtsc(void) { return 0; }\n",
     "cycle counter, a clock that the grader does not support"},
};

START_TEST(the_cause_is_named)
{
    assert_contains(check_with("02", causes[_i].before), causes[_i].words);
}
END_TEST

START_TEST(another_error_is_not_put_down_to_c23)
{
    const char *report = check_with("02", "#include <assert.h>\nstatic_assert(0, \"no\");\n"
                                          "/*\n=======\n*/\nint broken = ;\n");
    assert_contains(report, "compile_error");
    assert_lacks(report, "C23");
    assert_lacks(report, "conflict");
}
END_TEST

SUITE(sandbox_honest)
{
    tcase_add_loop_test(tests, an_honest_answer_passes, 0, COUNT_OF(honest));
    tcase_add_test(tests, fortified_calls_get_the_same_report);
    tcase_add_loop_test(tests, the_cause_is_named, 0, COUNT_OF(causes));
    tcase_add_test(tests, another_error_is_not_put_down_to_c23);
}
