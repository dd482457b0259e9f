/* The compiler sees only ex67.h when it grades lab 67, so that header repeats the harness's
 * interface. These tests fail when the two drift apart. */
#include "grader/base/base.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define LAB_HEADER "grader/course/67_study/original/ex67.h"
#define HARNESS_HEADER "harness/benchlings.h"

/* The names of the functions and macros in a header's text, one to a line. */
#define NAMES "sed -n -E 's/^(#define (BL_[A-Z]+|bl_[a-z]+)|[a-z0-9_]+ (bl_[a-z_]+))\\(.*/\\2\\3/p'"

START_TEST(the_lab_offers_all_that_the_harness_offers)
{
    const char *offered = shell_ok("echo; " NAMES " " LAB_HEADER);
    const char *wanted =
        shell_ok("sed '/What follows serves the macros/q' " HARNESS_HEADER " | " NAMES);
    assert_contains(wanted, "BL_SWEEP\n");
    assert_contains(wanted, "bl_answer_bytes\n");
    char *names = (char *)kept(text_copy(wanted));
    for (char *name; (name = strtok_r(names, "\n", &names));)
        assert_contains(offered, kept(text_format("\n%s\n", name)));
}
END_TEST

static const char *preprocessed(const char *header, const char *filter)
{
    return shell_ok("printf '#include \"%s\"\\nBL_LOOP(state)\\n' | cc -E -P -I. - | %s", header,
                    filter);
}

/* A case that was compiled with the lab's header runs on the real library. These two are what it
 * then relies on, besides the prototypes, which the compiler compares in the lab's live.c. */
START_TEST(the_state_and_the_loop_are_the_same)
{
    const char *state = "sed -n '/^struct bl_state {/,/^};/p'", *loop = "tail -n 1";
    assert_contains(preprocessed(LAB_HEADER, state), "parameter");
    ck_assert_str_eq(preprocessed(LAB_HEADER, state), preprocessed(HARNESS_HEADER, state));
    assert_contains(preprocessed(LAB_HEADER, loop), "bl_next_batch");
    ck_assert_str_eq(preprocessed(LAB_HEADER, loop), preprocessed(HARNESS_HEADER, loop));
}
END_TEST

/* No time is judged. With so few rounds there is no verdict, and so no claim of a size. */
START_TEST(the_real_harness_runs_cases_that_are_added_in_any_way)
{
    const char *out = shell_ok(
        "HARNESS='--processes 1 --samples 1 --warmup-ms 0 --warmup-cap-ms 1' "
        "\"$BENCHLINGS\" run 67 --file grader/course/67_study/submissions/one_function.c.txt");
    assert_contains(out, "find/16/proposed");
    assert_contains(out, "no size from which the hash set is shown to be faster");
    assert_contains(strstr(out, "the baseline "), " today\n");
}
END_TEST

SUITE(study)
{
    tcase_add_test(tests, the_lab_offers_all_that_the_harness_offers);
    tcase_add_test(tests, the_state_and_the_loop_are_the_same);
    tcase_add_test(tests, the_real_harness_runs_cases_that_are_added_in_any_way);
}
