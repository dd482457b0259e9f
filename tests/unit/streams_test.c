/* What a grading draws depends on the seed, the exercise and the code, and on nothing else. */
#include "grader/engine/contest.h"
#include "grader/engine/grade.h"
#include "grader/engine/streams.h"
#include "tests/support/suite.h"

#define DIGEST(literal) digest_of_bytes(literal, sizeof(literal) - 1)

static struct digest digest_of_bytes(const char *bytes, size_t length)
{
    struct text source = {0};
    text_add_bytes(&source, bytes, length);
    struct digest digest = streams_digest_source(&source);
    text_free(&source);
    return digest;
}

START_TEST(comments_and_layout_change_nothing)
{
    const struct digest plain = DIGEST("int a = 1;\n");
    const struct digest others[] = {
        DIGEST("\xEF\xBB\xBF"
               "int a = 1;\r\n"),
        DIGEST("int\ta=1 ;"),
        DIGEST("/* one */ int a /* two */ = 1; // three\n"),
        DIGEST("// a comment that goes on \\\n int b;\nint a = 1;"),
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        ck_assert_str_eq(others[i].hex, plain.hex);
}
END_TEST

START_TEST(every_change_of_code_counts)
{
    ck_assert_str_ne(DIGEST("int a = 1;").hex, DIGEST("int a = 2;").hex);
    ck_assert_str_ne(DIGEST("a + ++b").hex, DIGEST("a++ + b").hex);
    ck_assert_str_ne(DIGEST("\"/* 1 */\"").hex, DIGEST("\"/* 2 */\"").hex);
    ck_assert_str_ne(DIGEST("/* \0 */ int a;").hex, DIGEST("/* \0 */ int b;").hex);
}
END_TEST

/* The states are the first 16 digits of what sha256sum gives for "7 62 0 " and "7 62 1 ". */
START_TEST(each_stream_starts_from_a_hash_of_its_own)
{
    struct streams streams = streams_open(7, 62, DIGEST("one"));
    struct streams edited = streams_open(7, 62, DIGEST("two"));
    ck_assert_uint_eq(streams.seen.state, 0xc86dae46c6575be4);
    ck_assert_uint_eq(edited.seen.state, streams.seen.state);
    ck_assert_uint_ne(edited.seen_from_source.state, streams.seen_from_source.state);
    ck_assert_uint_ne(streams_open(7, 68, DIGEST("one")).seen.state, streams.seen.state);

    uint64_t hidden = streams_next_hidden(&streams, false).state;
    ck_assert_uint_eq(hidden, 0x22149b059f982b4a);
    ck_assert_uint_eq(streams_next_hidden(&edited, false).state, hidden);
    ck_assert_uint_ne(streams_next_hidden(&streams, true).state,
                      streams_next_hidden(&edited, true).state);
}
END_TEST

START_TEST(a_ranking_never_uses_the_public_seed)
{
    uint64_t first, second, given;
    struct error error = {0};
    ck_assert(contest_ranking_seed(GRADE_DEFAULT_SEED, &first, &error));
    ck_assert(contest_ranking_seed(GRADE_DEFAULT_SEED, &second, &error));
    ck_assert(first != GRADE_DEFAULT_SEED && first != second);
    ck_assert(contest_ranking_seed(2024, &given, &error));
    ck_assert_uint_eq(given, 2024);
}
END_TEST

SUITE(streams)
{
    tcase_add_test(tests, comments_and_layout_change_nothing);
    tcase_add_test(tests, every_change_of_code_counts);
    tcase_add_test(tests, each_stream_starts_from_a_hash_of_its_own);
    tcase_add_test(tests, a_ranking_never_uses_the_public_seed);
}
