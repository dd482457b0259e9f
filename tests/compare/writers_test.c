/* Markdown keeps users' text as text, and no plot contradicts its outcome. */
#include "grader/base/base.h"
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"
#include "tests/compare/running.h"
#include "tests/harness/programs.h"
#include "tests/support/suite.h"

#include <math.h>

START_TEST(markdown_quotes_what_users_wrote)
{
    const char *named = HYPERFINE(
        COMMAND_TIMES("a | ``b`` @c <d>\\n# e", "1, 2, 3, 4") "," COMMAND_TIMES("f", "1, 0"));
    const char *out = compare(named, named, "--markdown").out;
    assert_contains(out, "\n\n| case | old median |");
    assert_contains(out, "|\n|---|--:|");
    assert_contains(out, "\n| ``` a \\| ``b`` @c <d>\\x0a# e ``` | 2.50 s |");
    assert_contains(out, "| not judged |  |  | `new: time 2 is zero");
    assert_contains(compare(named, named, "--markdown --json").err, "choose one");
}
END_TEST

START_TEST(a_program_and_ab_write_markdown_too)
{
    assert_contains(shell_ok(SUBJECT "--filter 'sum/100/(loop|formula)' --markdown"),
                    "| undecided against `loop` |");
    assert_contains(shell_ok("\"$BENCHLINGS\" ab --commands : ': @me' --processes 2 --markdown"),
                    "- new: `: @me`\n");
}
END_TEST

static const char *column_of(struct bl_random *random, const char *first, double ms, double spread,
                             size_t count)
{
    struct text text = {0};
    text_add(&text, "ms\n%s", first);
    for (size_t i = 0; i < count; i++)
        text_add(&text, "%f\n", ms * exp(spread * bl_random_normal(random)));
    return kept(text_take(&text));
}

/* The median of the numbers that follow a marker, in the first of a side's shapes that has any. */
static double median_after(const char *page, int side, const char *start, const char *marker)
{
    const char *at = strstr(page, kept(text_format("<g class=\"plot-%d\">\n%s", side, start)));
    ck_assert_ptr_nonnull(at);
    const char *end = strstr(at, "</g>");
    double values[1000];
    size_t count = 0;
    while ((at = strstr(at + 1, marker)) && at < end && count < COUNT_OF(values))
        values[count++] = strtod(at + strlen(marker), NULL);
    return bl_median(values, count);
}

static const struct {
    const char *cold; /* the first run of the old side */
    double old_ms, new_ms, spread;
    size_t old_count, new_count;
    const char *counts;
} drawn[] = {
    {"", 10, 9.5, 0.08, 670, 1450, "1,450 runs of new"},
    {"", 9.5, 10, 0.08, 1450, 670, "670 runs of new"},
    {"400\n", 20, 26, 0.01, 199, 200, "drawn at its edge: 1 run"},
};

START_TEST(both_plots_set_the_slower_side_clearly_apart)
{
    struct bl_random random = {1};
    const char *old =
        column_of(&random, drawn[_i].cold, drawn[_i].old_ms, drawn[_i].spread, drawn[_i].old_count);
    const char *new =
        column_of(&random, "", drawn[_i].new_ms, drawn[_i].spread, drawn[_i].new_count);
    bool slower = drawn[_i].new_ms > drawn[_i].old_ms;
    assert_contains(compare(old, new, "--html page.html").out,
                    slower ? "slower than old" : "faster than old");
    const char *page = shell_ok("cat \"$SCRATCH/page.html\"");
    assert_contains(page, drawn[_i].counts);
    double further_right =
        median_after(page, 1, "<path", "L") - median_after(page, 0, "<path", "L");
    double higher =
        median_after(page, 0, "<circle", "cy=\"") - median_after(page, 1, "<circle", "cy=\"");
    ck_assert_double_gt(slower ? further_right : -further_right, 15);
    ck_assert_double_gt(slower ? higher : -higher, 8);
}
END_TEST

SUITE(compare_writers)
{
    tcase_add_test(tests, markdown_quotes_what_users_wrote);
    tcase_add_test(tests, a_program_and_ab_write_markdown_too);
    tcase_add_loop_test(tests, both_plots_set_the_slower_side_clearly_apart, 0, COUNT_OF(drawn));
}
