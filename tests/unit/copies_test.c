#include "grader/class/copies/copies.h"
#include "grader/class/handin/handin.h"
#include "harness/statistics/random.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static void load_catalog(void)
{
    struct error error = {0};
    ck_assert_msg(catalog_load(&error), "%s", error.message);
}

static const char *key_of(const char *source)
{
    return copies_key(catalog_by_number(2), source);
}

#define HELPER                                                                                     \
    "static int order(const void *l, const void *r)\n"                                             \
    "{ double a = *(const double *)l, b = *(const double *)r; return (a > b) - (a < b); }\n"
#define BODY(subtraction, clock)                                                                   \
    "#define SCALE 3\nstruct pair { int low, high; };\nenum { FIRST, SECOND };\n"                  \
    "double f(double *values, size_t n) { struct pair p = {.low = FIRST}; struct timespec t;\n"    \
    "clock_gettime(" clock ", &t); qsort(values, n, sizeof *values, order);\n"                     \
    "for (size_t i = 0; i < n; i++) values[i] *= SCALE;\n"                                         \
    "for (size_t i = 0; i < n; i++) p.high += " subtraction "; return p.high + t.tv_sec; }\n"

static const char original[] = HELPER BODY("n - i", "CLOCK_MONOTONIC");

START_TEST(a_disguise_changes_nothing)
{
    static const char disguised[] =
        "\xEF\xBB\xBF#include <math.h>\r\n/* mine */\r\n#define K 3\r\nenum { ONE, TWO };\r\n"
        "struct two { int lo, tv_nsec; };\r\nstatic int cmp(const void *, const void *);\r\n"
        "double f(double *xs, size_t tv_sec)\r\n{\r\n  struct two two = {.lo = ONE};\r\n"
        "  struct timespec now; // the time\r\n  clock_gettime(CLOCK_MONOTONIC, &now);\r\n"
        "  qsort(xs, tv_sec, sizeof *xs, cmp);\r\n"
        "  for (size_t j = 0; j < tv_sec; j++) { xs[j] *= K; }\r\n"
        "  for (size_t k = 0; k < tv_sec; k++) { two.tv_nsec += tv_sec - k; }\r\n"
        "  return two.tv_nsec + now.tv_sec;\r\n}\r\n"
        "static int cmp(const void *p, const void *q)\r\n"
        "{ double x = *(const double *)p, y = *(const double *)q; return (x > y) - (x < y); }";
    ck_assert_str_ne(key_of(original), COPIES_NO_KEY);
    ck_assert_str_eq(key_of(disguised), key_of(original));
}
END_TEST

START_TEST(another_program_is_no_copy)
{
    ck_assert_str_ne(key_of(HELPER BODY("i - n", "CLOCK_MONOTONIC")), key_of(original));
    ck_assert_str_ne(key_of(HELPER BODY("n - i", "CLOCK_REALTIME")), key_of(original));
}
END_TEST

START_TEST(a_short_repair_means_nothing)
{
    const char *starter = contents_of("grader/course/02_monotonic_clock/original/ex02.c");
    ck_assert_str_eq(key_of(starter), COPIES_NO_KEY);
    ck_assert_str_eq(key_of(kept(text_format("%s\nint added = 1;\n", starter))), COPIES_NO_KEY);
}
END_TEST

START_TEST(a_solution_is_known_however_it_is_saved)
{
    const struct exercise *exercise = catalog_by_number(_i ? 24 : 15);
    const char *saved = shell_ok(
        "cd \"$KIT\" && sed -E 's/\\<(sorted|left|i)\\>/my_\\1/g; s/$/\\r/' solutions/%s/%s",
        exercise->folder, exercise->source_name);
    ck_assert_str_ne(copies_key(exercise, handin_kit_files(exercise)->solution), COPIES_NO_KEY);
    ck_assert_str_eq(copies_key(exercise, saved),
                     copies_key(exercise, handin_kit_files(exercise)->solution));
}
END_TEST

/* The sanitized build watches the reader on text that is no program. */
START_TEST(comments_never_matter_even_in_nonsense)
{
    static const char *const words[] = {"(",   ")",   "{",     "}",   "[",      ";",    ",",
                                        "*",   "int", "x",     "y",   "struct", "enum", "\n#define",
                                        "\n#", "\n",  "\"s\"", "1e+", ".",      ":",    "="};
    struct bl_random random = {1};
    for (int round = 0; round < 300; round++) {
        struct text plain = {0}, commented = {0};
        for (uint64_t left = bl_random_below(&random, 120); left > 0; left--) {
            const char *word = words[bl_random_below(&random, COUNT_OF(words))];
            text_add(&plain, "%s ", word);
            text_add(&commented, "%s /* \" */\t", word);
        }
        ck_assert_str_eq(key_of(text_string(&plain)), key_of(text_string(&commented)));
        text_free(&plain);
        text_free(&commented);
    }
}
END_TEST

SUITE(copies)
{
    tcase_add_checked_fixture(tests, load_catalog, NULL);
    tcase_add_test(tests, a_disguise_changes_nothing);
    tcase_add_test(tests, another_program_is_no_copy);
    tcase_add_test(tests, a_short_repair_means_nothing);
    tcase_add_loop_test(tests, a_solution_is_known_however_it_is_saved, 0, 2);
    tcase_add_test(tests, comments_never_matter_even_in_nonsense);
}
