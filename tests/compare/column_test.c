/* A column of times, as a stopwatch of one's own prints it. */
#include "grader/base/base.h"
#include "tests/compare/running.h"
#include "tests/support/suite.h"

static const char plain[] = "1200 ms\n1250.5 ms\n1300 ms\n";

static const char *const spellings[] = {
    "1.2s\n1.2505s\n1.3s",
    "1.2 s\n1250.5 ms\n1.3e6 µs\n",
    "\xef\xbb\xbftime_ms\r\n1200\r\n\r\n1250.5\r\n1300\r\n",
    "Sorting 1000 items\nElapsed (Seconds)\n  1.2\n  1.2505\n  1.3\n",
    "# in ms\n1200\n# again\n1250.5\n1300\n",
    "run 1: 1200 ms\nrun 2: 1250.5 ms\nrun 3: 1300 ms\n",
    "run,ms\n0,1200\n1,1250.5\n2,1300\n",
    "\"run\";\"ms\"\n\"1\";\"1200\";;\n\"2\";\"1250.5\";;\n\"3\";\"1300\";;\n;;\n",
    "50 items: 1.2 s (best)\n50 items: 1.2505 s (best)\n50 items: 1.3 s (best)\n",
    "1200000000 ns\r1250500000 ns\r1300000000 ns\r",
};

START_TEST(every_spelling_gives_the_same_times)
{
    struct shell_result result = compare(plain, spellings[_i], "--json");
    assert_contains(field(result, 0, "new"), "\"count\":3,\"median_ns\":1250500000,");
    ck_assert_double_eq(number(result, 0, "total_ratio"), 1);
}
END_TEST

static const struct {
    const char *contents, *cause;
} doubtful[] = {
    {"12,5 ms\n12,7 ms\n12,6 ms\n", "line 1: \"12,5 ms\" holds more than one number"},
    {"run 1: 12,5 ms\nrun 2: 12,7 ms\n", "line 1"},
    {"1,200 ms\n1,250 ms\n1,300 ms\n", "line 2"},
    {"1 200 ms\n1 250 ms\n", "line 2"},
    {"1m2.5s\n1m2.7s\n", "line 2"},
    {"1 min 3 s\n1 min 4 s\n", "line 1"},
    {"5 ms\n6 ms\n7 ms\nmedian: 6 ms\n", "line 4: \"median: 6 ms\" is not like line 1"},
    {"5 ms\n6 ms\n7\n8 ms\n9 ms\n", "line 3"},
    {"5 ms\nnan ms\n7 ms\n", "line 2"},
    {"wall 5 ms cpu 4 ms\nwall 6 ms cpu 4 ms\n", "more than one number"},
    {"512 1000\n530 1000\n", "more than one number"},
    {"5 ms\n0 ms\n", "time 2 is zero"},
    {"5 ms\n-5 ms\n", "time 2 is negative"},
    {"5\n6\n", "holds numbers with no unit"},
    {"time\n", "holds no times"},
};

START_TEST(what_could_be_misread_is_refused)
{
    struct shell_result result = compare(plain, doubtful[_i].contents, "");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, doubtful[_i].cause);
}
END_TEST

START_TEST(bare_numbers_are_compared_and_given_no_unit)
{
    struct shell_result result =
        compare("n/a\n10\n11\n12\n13\n", "20\n22\n24\n26\n", "--fail-on-regression");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "11.5          23  4, 4  slower than old  0.500x");
    assert_contains(result.out, "line 1 of old.json was taken for a heading: n/a");
}
END_TEST

SUITE(compare_column)
{
    tcase_add_loop_test(tests, every_spelling_gives_the_same_times, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, what_could_be_misread_is_refused, 0, COUNT_OF(doubtful));
    tcase_add_test(tests, bare_numbers_are_compared_and_given_no_unit);
}
