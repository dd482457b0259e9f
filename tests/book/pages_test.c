/* The real book and README agree with the code that they show. */
#include "grader/base/base.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <glob.h>
#include <math.h>

enum {
    PARTS = 4,
};

START_TEST(pages_are_current_and_links_are_alive)
{
    glob_t pages = {0};
    ck_assert_int_eq(glob("{book/,}*.md", GLOB_BRACE, NULL, &pages), 0);
    ck_assert_uint_ge(pages.gl_pathc, PARTS);
    struct text names = {0};
    for (size_t i = (size_t)suite_part(); i < pages.gl_pathc; i += PARTS)
        text_add(&names, " '%s'", pages.gl_pathv[i]);
    globfree(&pages);
    shell_ok("\"${BENCHLINGS%%/*}/book-tool\" check%s", kept(text_take(&names)));
}
END_TEST

START_TEST(every_prediction_has_an_answer_and_every_chapter_has_questions)
{
    static const char *const endings[] = {
        "\n## Predict, run, explain\n", "\n<details>\n<summary>Answer</summary>\n\n",
        "\n\n</details>\n", "\n## Questions to discuss\n\n1. ", "\n2. "};
    glob_t pages = {0};
    ck_assert_int_eq(glob("book/{[0-2][0-9],3[0-2]}_*.md", GLOB_BRACE, NULL, &pages), 0);
    ck_assert_uint_eq(pages.gl_pathc, 32);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *rest = contents_of(pages.gl_pathv[i]);
        for (size_t j = 0; j < COUNT_OF(endings); j++) {
            rest = strstr(rest, endings[j]);
            ck_assert_msg(rest, "%s lacks %s", pages.gl_pathv[i], endings[j]);
        }
    }
    globfree(&pages);
}
END_TEST

/* Load can only make work slower, so it is safe to ask that the hash takes some time. */
START_TEST(the_recipe_of_chapter_24_survives_an_optimiser_that_sees_everything)
{
    const char *out = shell_ok("timeout 60 \"${BENCHLINGS%%/*}/listings/24_yours\"");
    ck_assert(text_starts_with(out, "median "));
    double median_ns = strtod(out + strlen("median "), NULL);
    ck_assert_msg(isfinite(median_ns) && median_ns > 0.1, "%s", out);
}
END_TEST

SUITE(book_chapters)
{
    tcase_add_test(tests, every_prediction_has_an_answer_and_every_chapter_has_questions);
    tcase_add_test(tests, the_recipe_of_chapter_24_survives_an_optimiser_that_sees_everything);
}

SUITE_IN_PARTS(book_pages, PARTS)
{
    tcase_add_test(tests, pages_are_current_and_links_are_alive);
}
