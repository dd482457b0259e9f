/* The kit checks itself: every exercise's starter, solution and known submissions, under each
 * compiler. EXERCISE=24 picks one exercise, SEEDS=200 tries every submission on that many seeds,
 * COMPILERS=gcc picks compilers, EVERY=4 tries only every fourth submission, and SHOW=1 prints each
 * wrong submission's report. */
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/engine/grade.h"
#include "grader/engine/judge.h"
#include "tests/course/variants.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PARTS = 4,
    THOROUGH_SEEDS = 10,    /* for the solution and the first other right submission */
    THOROUGH_LAB_SEEDS = 4, /* a lab tries many machines on each seed */
    COMPILER_LIMIT = 4,
    TIMEOUT_S = 3600,
};

static struct catalog catalog;
static const char *compilers[COMPILER_LIMIT];
static int compiler_count;

struct test_run {
    const struct exercise *exercise;
    const char *compiler;
    struct text complaints;
};

/* The word of expected that is about id, from just after the id; NULL if there is none. */
static const char *expectation(const char *expected, const char *id)
{
    size_t length = strlen(id);
    for (const char *at = expected; (at = strstr(at, id)); at += length)
        if (at > expected && at[-1] == ' ' && strchr("=? ", at[length]))
            return at + length;
    return NULL;
}

static bool names(const char *word, const char *value)
{
    return *word != '=' ||
           (text_starts_with(word + 1, value) && strchr(" ", word[1 + strlen(value)]));
}

static bool is_as_expected(const struct variant *variant, const struct report *report)
{
    if (variant->right)
        return report->status == REPORT_PASSED && report->score == 100;
    const char *status = expectation(variant->expected, "status");
    const char *score = expectation(variant->expected, "score");
    const char *others = expectation(variant->expected, "*");
    bool ok = status ? names(status, report_status_name(report->status)) &&
                           report->status != REPORT_PASSED && report->status != REPORT_GRADER_ERROR
                     : report->status == REPORT_FAILED;
    ok = ok && (!score || strtol(score + 1, NULL, 10) == report->score);
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        const char *word = expectation(variant->expected, check->id);
        word = word ? word : others;
        if (!word)
            ok = ok && check->passed;
        else if (*word != '?')
            ok = ok && !check->passed && names(word, check->mistake);
    }
    return ok;
}

static bool says(const struct report *report, const char *words)
{
    bool said = strstr(report->message, words) || strstr(report->output, words);
    for (size_t i = 0; !said && i < report->check_count; i++)
        said = strstr(report->checks[i].message, words);
    return said;
}

static bool says_what_it_should(const struct variant *variant, const struct report *report)
{
    for (size_t i = 0; i < variant->quote_count; i++)
        if (says(report, variant->quotes[i].text) != variant->quotes[i].wanted)
            return false;
    return true;
}

static void describe(const struct test_run *test_run, const struct variant *variant,
                     const struct report *report, struct text *out)
{
    text_add(out, "\n%s, %s, seed %s: expected%s; got status=%s", variant->name, test_run->compiler,
             units_count(report->seed).text, variant->right ? " a pass" : variant->expected,
             report_status_name(report->status));
    for (size_t i = 0; i < report->check_count; i++)
        if (!report->checks[i].passed)
            text_add(out, " %s=%s", report->checks[i].id, report->checks[i].mistake);
    text_add(out, "\n");
    report_write_text(report, false, out);
}

static void try_submission(struct test_run *test_run, const struct variant *variant, uint64_t seeds,
                           bool compiles_cleanly)
{
    if (getenv("SEEDS"))
        ck_assert(units_parse_whole(getenv("SEEDS"), &seeds));
    struct text source = {0};
    text_add(&source, "%s", variant->source);
    struct program *program = program_build(
        test_run->exercise, &source, &(struct sandbox_options){.compiler = test_run->compiler});
    bool ok = true;
    for (uint64_t seed = 1; seed <= seeds && ok; seed++) {
        struct report report;
        program_grade(program, seed, &report);
        ok = is_as_expected(variant, &report) && says_what_it_should(variant, &report) &&
             !(compiles_cleanly && *report.diagnostics);
        struct text account = {0};
        describe(test_run, variant, &report, &account);
        if (!ok || (getenv("SHOW") && seed == 1 && !variant->right))
            fputs(account.data, stderr);
        if (!ok)
            text_add(&test_run->complaints, " %s", variant->name);
        if (report.status == REPORT_TIMED_OUT || report.status == REPORT_LIMIT_EXCEEDED ||
            (report.contest.ranked && !getenv("SEEDS")))
            seeds = seed; /* these are slow */
        text_free(&account);
        report_free(&report);
    }
    program_free(program);
    text_free(&source);
}

static const struct grading *grading_of(const struct exercise *exercise)
{
    void *library = dlopen(kept(exercise_built_path(exercise, "checks.so")), RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    return dlsym(library, "grading");
}

static bool is_an_instructors(const struct exercise *exercise)
{
    return exercise->number > 32 && !exercise->lab;
}

static void assert_hints_and_chapters_exist(const struct exercise *exercise)
{
    const struct grading *rules = grading_of(exercise);
    size_t known = 0;
    for (size_t i = 0; i < CHECK_LIMIT && rules->checks[i].id; i++) {
        const char *chapter = rules->checks[i].chapter;
        ck_assert_str_ne(contents_of(chapter ? chapter : exercise->chapter), "");
        size_t before = known;
        for (size_t hint = 0; hint < exercise->hint_count; hint++)
            known += strcmp(exercise->hints[hint].check, rules->checks[i].id) == 0;
        ck_assert_msg(known > before || is_an_instructors(exercise), "%s has no hint for %s",
                      exercise->folder, rules->checks[i].id);
    }
    ck_assert_msg(known == exercise->hint_count, "a hint of %s names no check", exercise->folder);
}

static uint64_t thorough_seeds(const struct exercise *exercise)
{
    return exercise->lab ? THOROUGH_LAB_SEEDS : THOROUGH_SEEDS;
}

static void try_solution_starter_and_empty(struct test_run *test_run)
{
    const struct exercise *exercise = test_run->exercise;
    char *solution = (char *)contents_of(kept(exercise_solution_path(exercise)));
    char *starter =
        (char *)contents_of(kept(exercise_original_path(exercise, exercise->source_name)));
    char *empty = (char *)kept(variants_emptied(solution, grading_of(exercise)->functions));
    try_submission(
        test_run,
        &(struct variant){.name = "solution", .right = true, .expected = "", .source = solution},
        thorough_seeds(exercise), true);
    try_submission(
        test_run, &(struct variant){.name = "starter", .expected = " status *?", .source = starter},
        1, true);
    try_submission(
        test_run,
        &(struct variant){.name = "empty", .expected = " status score=0 *", .source = empty}, 1,
        false);
}

START_TEST(every_submission_gets_its_verdict)
{
    struct test_run test_run = {.exercise = &catalog.exercises[_i / compiler_count],
                                .compiler = compilers[_i % compiler_count]};
    try_solution_starter_and_empty(&test_run);
    struct variants variants = variants_load(test_run.exercise);
    uint64_t every = 1;
    ck_assert(!getenv("EVERY") || (units_parse_whole(getenv("EVERY"), &every) && every > 0));
    size_t rights = 0;
    for (size_t i = 0; i < variants.count; i++) {
        bool thorough = variants.items[i].right && rights++ == 0;
        if (thorough || i % every == 0)
            try_submission(&test_run, &variants.items[i],
                           thorough ? thorough_seeds(test_run.exercise) : 1, false);
    }
    ck_assert_msg(test_run.complaints.length == 0, "%s under %s, wrong verdicts for:%s",
                  test_run.exercise->folder, test_run.compiler, test_run.complaints.data);
    ck_assert_msg(rights > 0 && variants.count > rights, "%s needs right and wrong submissions",
                  test_run.exercise->folder);
    variants_free(&variants);
    assert_hints_and_chapters_exist(test_run.exercise);
}
END_TEST

START_TEST(the_course_loads)
{
    struct catalog loaded;
    struct error error = {0};
    ck_assert_msg(catalog_load(&loaded, &error), "%s", error.message);
    int last_number = 0;
    for (size_t i = 0; i < loaded.count; i++) {
        const struct exercise *exercise = &loaded.exercises[i];
        if (exercise->lab)
            ck_assert_str_eq(exercise->part, exercise[-1].part);
        else
            ck_assert_int_eq(exercise->number, ++last_number);
    }
    ck_assert_int_ge(last_number, 32);
    catalog_free(&loaded);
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
    if (!(only && *only) && suite_part() == 0)
        tcase_add_test(tests, the_course_loads);
    if (!catalog_load(&catalog, &error))
        return;
    const struct exercise *chosen = only && *only ? catalog_find(&catalog, only, &error) : NULL;
    for (int i = suite_part(); i < (int)catalog.count * compiler_count; i += PARTS)
        if (!(only && *only) || chosen == &catalog.exercises[i / compiler_count])
            tcase_add_loop_test(tests, every_submission_gets_its_verdict, i, i + 1);
}
