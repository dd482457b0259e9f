/* The book's tool notices each way in which a page can go wrong, on small books made here. */
#include "grader/base/base.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static const char program[] = "int twice(int x);\n"
                              "\n"
                              "struct pair {\n"
                              "    int a, b;\n"
                              "};\n"
                              "\n"
                              "/* Doubles. */\n"
                              "int twice(int x)\n"
                              "{\n"
                              "    // [sum]\n"
                              "    return x + x;\n"
                              "    // [/sum]\n"
                              "}\n";

static struct shell_result tool(const char *mode)
{
    return shell("cd \"$SCRATCH\" && \"${BENCHLINGS%%/*}/book-tool\" %s page", mode);
}

static const char *updated(const char *page)
{
    const char *path = scratch_write("book/page.md", page);
    struct shell_result result = tool("update");
    ck_assert_msg(result.status == 0, "%s", result.err);
    ck_assert_int_eq(tool("check").status, 0);
    return contents_of(path);
}

static void assert_check_fails(const char *expected)
{
    struct shell_result result = tool("check");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, expected);
}

START_TEST(listings_take_regions_and_definitions)
{
    scratch_write("a.c", program);
    assert_contains(updated("<!-- listing: a.c#sum -->\n```c\n```\n"), "c\nreturn x + x;\n```");
    assert_contains(updated("<!-- listing: a.c#pair -->\n```c\nold\n```\n"),
                    "c\nstruct pair {\n    int a, b;\n};\n```");
    assert_contains(updated("<!-- listing: a.c#twice -->\r\n```c\r\n```\r\n"),
                    "c\n/* Doubles. */\nint twice(int x)\n{\n    return x + x;\n}\n```");
}
END_TEST

START_TEST(a_changed_source_makes_its_listing_and_quote_stale)
{
    scratch_write("a.c", "int a;\nint b;\n");
    const char *page =
        updated("<!-- listing: a.c -->\n```c\n```\n<!-- quote: cat a.c -->\n```text\n```\n");
    scratch_write("a.c", "int a;\nint c;\n");
    assert_check_fails("book/page.md:4: this block is out of date");
    assert_check_fails("book/page.md:9: this block is out of date");
    ck_assert_str_eq(shell_ok("cat \"$SCRATCH/book/page.md\""), page);
}
END_TEST

START_TEST(measurements_change_only_when_asked_to)
{
    scratch_write("reading", "first\n");
    const char *page = updated("<!-- measured: cat reading -->\n```text\n```\n"
                               "<!-- data: curve cat reading -->\n");
    assert_contains(page, "first");
    scratch_write("reading", "second\n");
    ck_assert_str_eq(updated(page), page);
    ck_assert_str_eq(shell_ok("cat \"$SCRATCH/book/figures/curve.txt\""), "first\n");
    ck_assert_int_eq(tool("measure").status, 0);
    assert_contains(shell_ok("cat \"$SCRATCH/book/page.md\""), "second");
    ck_assert_str_eq(shell_ok("cat \"$SCRATCH/book/figures/curve.txt\""), "second\n");
}
END_TEST

START_TEST(a_failing_command_leaves_the_old_text)
{
    static const char page[] = "<!-- measured: echo no; exit 3 -->\n```text\nold\n```\n";
    const char *path = scratch_write("book/page.md", page);
    ck_assert_int_eq(tool("measure").status, 1);
    ck_assert_str_eq(contents_of(path), page);
}
END_TEST

START_TEST(an_edited_figure_is_stale)
{
    updated("![A figure](figures/introduction_amdahl.svg)\n");
    scratch_write("book/figures/introduction_amdahl.svg", "<svg/>");
    assert_check_fails("introduction_amdahl.svg:1: this file is out of date");
}
END_TEST

START_TEST(live_links_and_lookalikes_pass)
{
    scratch_write("book/other.md", "# Other\n\n## Predict, run, `explain`\n");
    updated("# Top\n[a](other.md#predict-run-explain) [b](#top) [c](https://example.org/x)\n"
            "`cases[i](void)`\n```text\ncases[i](void)\n```\n<!-- sketch -->\n```c\nx;\n```\n");
}
END_TEST

static const struct {
    const char *page, *complaint;
} faults[] = {
    {"\n[a](gone.md)\n", "page.md:2: dead link: there is no book/gone.md"},
    {"[a]: gone.md\n", "there is no book/gone.md"},
    {"```\n# x\n```\n[a](#x)\n", "has no heading #x"},
    {"[a](../a.c)\n", "not in the built site"},
    {"```c\nint a;\n```\n", "C needs <!-- listing"},
    {"<!-- lsiting: a.c -->\n", "expected listing:"},
    {"<!-- listing: a.c -->\n\n", "must open a fence"},
    {"<!-- listing: a.c -->\n```c\n", "never closed"},
    {"<!-- listing: a.c#thrice -->\n```c\n```\n", "no region or definition named \"thrice\""},
    {"<!-- listing: exercises/a.c -->\n```c\n```\n", "students edit"},
    {"<!-- quote: true -->\n```\n```\n", "printed nothing"},
    {"<!-- measured: date -->\n```\n```\n", "never recorded"},
};

START_TEST(each_fault_is_named)
{
    scratch_write("a.c", program);
    scratch_write("book/page.md", faults[_i].page);
    assert_check_fails(faults[_i].complaint);
}
END_TEST

SUITE(book_tool)
{
    tcase_add_test(tests, listings_take_regions_and_definitions);
    tcase_add_test(tests, a_changed_source_makes_its_listing_and_quote_stale);
    tcase_add_test(tests, measurements_change_only_when_asked_to);
    tcase_add_test(tests, a_failing_command_leaves_the_old_text);
    tcase_add_test(tests, an_edited_figure_is_stale);
    tcase_add_test(tests, live_links_and_lookalikes_pass);
    tcase_add_loop_test(tests, each_fault_is_named, 0, (int)COUNT_OF(faults));
}
