/* `benchlings asm`, and what chapters 6 to 8 say of its output. Their listings differ from one
 * compiler to the next, so it is the calls and the loops that are compared here. */
#include "grader/commands/student/unconfined.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static const char *readable(const char *assembly)
{
    struct text out = {0};
    assembly_add_readable(&out, assembly);
    return kept(text_take(&out));
}

START_TEST(directives_comments_and_idle_labels_go)
{
    ck_assert_str_eq(readable("\t.text\nf:    # @f\n.LFB0:\n# %bb.0:\n#APP\n\tcall\t*%rdx\n"
                              "\tje\t.L31\n.L3:\n\tcall\tg@PLT\n\tjne\t.L3\n.L31:\n\tret\n"
                              ".LC0:\n\t.string \"a: # b\"\nsink:\n\t.zero 8\n"),
                     "\nf:\n"
                     "    call    *%rdx                        <- call through a pointer\n"
                     "    je      .L31\n"
                     ".L3:\n"
                     "    call    g@PLT                        <- call\n"
                     "    jne     .L3                          <- jump back\n"
                     ".L31:\n"
                     "    ret\n");
}
END_TEST

START_TEST(arm_keeps_its_numbers)
{
    ck_assert_str_eq(readable("f:  // @f\n\tblr\tx2\n.LBB0_1:\n\tbl\tg\n\tsub\tx1, x1, #1 // =1\n"
                              "\tcbnz\tx1, .LBB0_1\n"),
                     "\nf:\n"
                     "    blr     x2                           <- call through a pointer\n"
                     ".LBB0_1:\n"
                     "    bl      g                            <- call\n"
                     "    sub     x1, x1, #1\n"
                     "    cbnz    x1, .LBB0_1                  <- jump back\n");
}
END_TEST

enum place {
    NOWHERE,
    OUTSIDE_LOOPS,
    IN_A_LOOP,
};

/* A call is in a loop if the first jump back after it goes to a label before it. */
static enum place place_of_call(const char *listing, const char *kernel)
{
    const char *call = strstr(listing, kernel);
    if (!call)
        return NOWHERE;
    const char *end = strstr(call, "<- jump back");
    if (!end)
        return OUTSIDE_LOOPS;
    const char *target = end;
    while (!text_starts_with(target, ".L"))
        target--;
    const char *label = kept(text_format("\n%.*s:", (int)strcspn(target, " "), target));
    assert_contains(listing, label);
    return strstr(listing, label) < call ? IN_A_LOOP : OUTSIDE_LOOPS;
}

static const struct {
    int exercise;
    const char *kernel;
    enum place before, after;
} chapters[] = {
    {.exercise = 6, .kernel = "hash_key", .before = NOWHERE, .after = IN_A_LOOP},
    {.exercise = 7, .kernel = "sum_buckets", .before = NOWHERE, .after = OUTSIDE_LOOPS},
    {.exercise = 8, .kernel = "collatz_steps", .before = OUTSIDE_LOOPS, .after = IN_A_LOOP},
};

static enum place place_in(int chapter, const char *pattern)
{
    int number = chapters[chapter].exercise;
    return place_of_call(shell_ok("n=%d; \"$BENCHLINGS\" asm $n --file %s", number, pattern),
                         chapters[chapter].kernel);
}

START_TEST(the_call_is_where_the_chapter_says)
{
    ck_assert_int_eq(place_in(_i, "grader/course/0$n*/original/ex0$n.c"), chapters[_i].before);
    ck_assert_int_eq(place_in(_i, "solutions/0$n*/ex0$n.c"), chapters[_i].after);
}
END_TEST

START_TEST(a_file_that_does_not_compile_is_said_not_to)
{
    struct shell_result result =
        shell("\"$BENCHLINGS\" asm 6 --file %s", scratch_write("broken.c", "int f(void) {\n"));
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "Your file did not compile.");
    assert_contains(result.err, "error");
}
END_TEST

/* The newest compilers refuse this unless they are told otherwise, and the grader tells them. */
START_TEST(what_the_grader_only_warns_of_compiles)
{
    const char *path = scratch_write("old.c", "int f(void) { return undeclared(); }\n");
    assert_contains(shell_ok("\"$BENCHLINGS\" asm 6 --file %s", path), "undeclared");
}
END_TEST

SUITE(book_assembly)
{
    tcase_add_test(tests, directives_comments_and_idle_labels_go);
    tcase_add_test(tests, arm_keeps_its_numbers);
    tcase_add_loop_test(tests, the_call_is_where_the_chapter_says, 0, 3);
    tcase_add_test(tests, what_the_grader_only_warns_of_compiles);
    tcase_add_test(tests, a_file_that_does_not_compile_is_said_not_to);
}
