/* A source that was pasted from a page, or saved in the wrong way, is told what and where. */
#include "grader/sandbox/characters.h"
#include "grader/sandbox/declarations.h"
#include "harness/statistics/random.h"
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

static const struct {
    const char *source, *sentences;
} pastes[] = {
    {"int\u00a0x;",
     " On line 1, column 4 is a no-break space (U+00A0); type an ordinary space in its place."},
    {"\xef\xbb\xbf/* \u2212 */\r\nx = \u22121;",
     " On line 2, column 5 is a typographic minus sign (U+2212); type - in its place."},
    {"f(\"µs\", \"a\u201d);",
     " On line 1, column 11 is a curly double quote (U+201D); type \" in its place."},
    {"x = a \x96 b;", " On line 1, column 7 is a character that is not ASCII (U+0096)."},
    {"ma\u200bin",
     " On line 1, column 3 is a zero-width character, which is invisible (U+200B); delete it."},
    {"x = €", " On line 1, column 5 is a character that is not ASCII (U+20AC)."},
    {"// \u201cfine\u201d\nputs(\"\\\"\u2212\"); /* \xe2", ""},
};

static const char *described(const char *code, const char *diagnostics)
{
    struct text source = {0}, sentences = {0};
    text_add(&source, "%s", code);
    characters_describe(&source, "a.c", diagnostics, &sentences);
    text_free(&source);
    return kept(text_take(&sentences));
}

START_TEST(each_is_named_with_its_place)
{
    ck_assert_str_eq(described(pastes[_i].source, NULL), pastes[_i].sentences);
}
END_TEST

START_TEST(only_a_few_and_only_where_the_compiler_objects)
{
    const char *said = described("int µ;\n× × × × ×\n", "a.c:2:1: error: stray");
    assert_lacks(said, "line 1");
    assert_contains(
        said, "column 5 is a multiplication sign (U+00D7); type * in its place. There are more");
}
END_TEST

START_TEST(the_report_says_so)
{
    assert_contains(probe_check("", "int x = \u22121;").out,
                    "line 10, column 9 is a typographic minus");
}
END_TEST

START_TEST(utf16_is_known_with_or_without_its_mark)
{
    ck_assert(characters_are_utf16(&(struct text){.data = "\xff\xfei\0", .length = 4}));
    ck_assert(characters_are_utf16(&(struct text){.data = "\0i\0n", .length = 4}));
    ck_assert(!characters_are_utf16(&(struct text){.data = "int x;", .length = 6}));
}
END_TEST

static size_t lines_in(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Any jumble of tokens may be marked, and no line moves. */
START_TEST(marking_declarations_keeps_every_line)
{
    static const char *const pieces[] = {"int ", "x ", "struct ", "for ", "{", "}", "(", ")",  "[",
                                         "]",    ";",  ",",       "*",    "=", ".", "&", "\n", "#"};
    struct bl_random dice = {1};
    for (int round = 0; round < 5000; round++) {
        struct text source = {0};
        static const char *const openings[] = {"", "enum { A };", "struct s { int a; };"};
        text_add(&source, "%s int f() { int y;", openings[round % 3]);
        for (uint64_t count = bl_random_below(&dice, 30); count > 0; count--)
            text_add(&source, "%s", pieces[bl_random_below(&dice, COUNT_OF(pieces))]);
        struct declarations found = declarations_mark(source.data);
        ck_assert_uint_eq(lines_in(strstr(found.marked.data, "int f()")), lines_in(source.data));
        assert_contains(found.marked.data, "sizeof y");
        text_free(&found.marked);
        text_free(&source);
    }
}
END_TEST

SUITE(sandbox_characters)
{
    tcase_add_test(tests, marking_declarations_keeps_every_line);
    tcase_add_loop_test(tests, each_is_named_with_its_place, 0, COUNT_OF(pastes));
    tcase_add_test(tests, only_a_few_and_only_where_the_compiler_objects);
    tcase_add_test(tests, the_report_says_so);
    tcase_add_test(tests, utf16_is_known_with_or_without_its_mark);
}
