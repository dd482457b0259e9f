/* The kit checks itself: every exercise's starter, solution and known submissions, under each
 * compiler. EXERCISE=24 picks one exercise, SEEDS=200 tries every submission on that many seeds,
 * COMPILERS=gcc picks compilers, EVERY=4 tries only every fourth submission, and SHOW=1 prints each
 * wrong submission's report. */
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/instructor/packs/verify.h"
#include "grader/engine/catalog.h"
#include "grader/engine/judge.h"
#include "tests/course/variants.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <dlfcn.h>

enum {
    PARTS = 4,
    COMPILER_LIMIT = 4,
    TIMEOUT_S = 3600,
};

static const char *compilers[COMPILER_LIMIT];
static int compiler_count;

static uint64_t number_setting(const char *name)
{
    uint64_t number = 0;
    ck_assert(!getenv(name) || (units_parse_whole(getenv(name), &number) && number > 0));
    return number;
}

static void assert_every_check_has_a_hint(const struct exercise *exercise)
{
    void *library = dlopen(exercise->checks, RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    const struct grading *rules = dlsym(library, "grading");
    for (size_t i = 0; i < CHECK_LIMIT && rules->checks[i].id; i++) {
        size_t hints = 0;
        for (size_t k = 0; k < exercise->hint_count; k++)
            hints += strcmp(exercise->hints[k].check, rules->checks[i].id) == 0;
        ck_assert_msg(hints > 0, "%s has no hint for %s", exercise->folder, rules->checks[i].id);
    }
}

static void assert_right_and_wrong_are_listed(const struct exercise *exercise)
{
    struct variants variants = variants_load(exercise);
    size_t rights = 0;
    for (size_t i = 0; i < variants.count; i++)
        rights += variants.items[i].right;
    ck_assert_msg(rights > 0 && variants.count > rights, "%s needs right and wrong submissions",
                  exercise->folder);
}

START_TEST(every_submission_gets_its_verdict)
{
    const struct exercise *exercise = &kit_catalog.exercises[_i / compiler_count];
    struct verify_options options = {.compiler = compilers[_i % compiler_count],
                                     .seeds = number_setting("SEEDS"),
                                     .every = number_setting("EVERY"),
                                     .show = getenv("SHOW"),
                                     .quiet = true,
                                     .out = stderr};
    struct error error = {0};
    ck_assert_msg(verify_exercise(exercise, &options, &error), "%s under %s: %s", exercise->folder,
                  options.compiler, error.message);
    assert_right_and_wrong_are_listed(exercise);
    if (exercise->number <= 32 || exercise->lab)
        assert_every_check_has_a_hint(exercise);
}
END_TEST

START_TEST(the_course_loads)
{
    struct error error = {0};
    ck_assert_msg(catalog_load(&error), "%s", error.message);
    int last_number = 0;
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        if (exercise->lab)
            ck_assert_str_eq(exercise->part, exercise[-1].part);
        else
            ck_assert_int_eq(exercise->number, ++last_number);
    }
    ck_assert_int_ge(last_number, 32);
}
END_TEST

START_TEST(a_list_written_before_lab_69_does_not_take_it_in)
{
    struct selection selection;
    ck_assert(selection_parse("1-68", &selection, &(struct error){0}));
    ck_assert_int_eq(selection.exercises[selection.count - 1]->number, 68);
    ck_assert(catalog_by_number(69)->only_if_named);
}
END_TEST

SUITE_IN_PARTS(course, PARTS)
{
    static char wanted[256] = "gcc clang";
    if (getenv("COMPILERS")) {
        snprintf(wanted, sizeof wanted, "%s", getenv("COMPILERS"));
    } else if (!file_exists("/usr/bin/clang")) {
        wanted[strlen("gcc")] = '\0';
        if (suite_part() == 0)
            puts("note: clang is not installed, so the exercises are tried with gcc alone");
    }
    for (char *rest = wanted, *name;
         compiler_count < COMPILER_LIMIT && (name = strtok_r(rest, " ", &rest));)
        compilers[compiler_count++] = name;

    struct error error = {0};
    const char *only = getenv("EXERCISE");
    tcase_set_timeout(tests, TIMEOUT_S);
    if (!(only && *only) && suite_part() == 0) {
        tcase_add_test(tests, the_course_loads);
        tcase_add_test(tests, a_list_written_before_lab_69_does_not_take_it_in);
    }
    if (!catalog_load(&error))
        return;
    const struct exercise *chosen = only && *only ? catalog_find(only, &error) : NULL;
    for (int i = suite_part(); i < (int)kit_catalog.count * compiler_count; i += PARTS)
        if (!(only && *only) || chosen == &kit_catalog.exercises[i / compiler_count])
            tcase_add_loop_test(tests, every_submission_gets_its_verdict, i, i + 1);
}
