/* `make margins`: a mark must not be a lottery. The solution, the starter and every known
 * submission of an exercise are each compiled once and graded on 100 seeds, and must keep one score
 * on 98 of them. A contest is left out, since its score is meant to vary. It is too slow for CI.
 *
 * EX=1-5 picks exercises, ONLY=text the submissions with that in their name, and SEEDS=20 fewer
 * seeds. A submission that hangs takes seconds on each seed, and HANGING_SEEDS=3 cuts those short.
 */
#include "grader/base/units.h"
#include "grader/engine/catalog.h"
#include "grader/engine/grade.h"
#include "tests/course/variants.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

enum {
    PARTS = 2,
    USUAL_SEEDS = 100,
    STEADY_PERCENT = 98,
    SCORE_COUNT = 101,
    TIMEOUT_S = 24 * 3600,
};

static struct selection selection;

/* The seeds that gave each score. */
struct tally {
    uint64_t seeds;
    uint64_t counts[SCORE_COUNT], first_seeds[SCORE_COUNT];
    bool is_contest;
};

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static uint64_t number_setting(const char *name, uint64_t fallback)
{
    uint64_t number = fallback;
    ck_assert_msg(!*setting(name) || (units_parse_whole(setting(name), &number) && number > 0),
                  "%s must be a whole number above 0", name);
    return number;
}

static struct tally grade_on_seeds(const struct exercise *exercise, const char *source)
{
    uint64_t seeds = number_setting("SEEDS", USUAL_SEEDS);
    struct text text = {0};
    text_add(&text, "%s", source);
    struct program *program = program_build(exercise, &text, &(struct sandbox_options){0});
    struct tally tally = {0};
    while (tally.seeds < seeds && !tally.is_contest) {
        struct report report;
        program_grade(program, ++tally.seeds, &report);
        ck_assert_msg(report.status != REPORT_GRADER_ERROR, "%s", report.message);
        if (tally.counts[report.score]++ == 0)
            tally.first_seeds[report.score] = tally.seeds;
        tally.is_contest = report.contest.ranked;
        if (report.status == REPORT_TIMED_OUT || report.status == REPORT_LIMIT_EXCEEDED)
            seeds = number_setting("HANGING_SEEDS", seeds);
        report_free(&report);
    }
    program_free(program);
    text_free(&text);
    return tally;
}

/* Prints the scores of any submission that had more than one. */
static bool is_steady(const char *name, const struct exercise *exercise, const struct tally *tally)
{
    uint64_t commonest = 0;
    struct text scores = {0};
    for (int score = 0; score < SCORE_COUNT; score++) {
        uint64_t count = tally->counts[score];
        if (count > commonest)
            commonest = count;
        if (count > 0)
            text_add(&scores, "  %d on %s, such as %s;", score, units_of(count, "seed").text,
                     units_count(tally->first_seeds[score]).text);
    }
    bool steady = commonest * 100 >= tally->seeds * STEADY_PERCENT;
    if (commonest < tally->seeds)
        fprintf(stderr, "%s %s %s:%s\n", steady ? "varies" : "LOTTERY", exercise->folder, name,
                text_string(&scores));
    text_free(&scores);
    return steady;
}

struct totals {
    size_t submissions, unsteady;
    bool is_contest;
};

static void try_submission(const struct exercise *exercise, const char *name, const char *source,
                           struct totals *totals)
{
    if (totals->is_contest || !strstr(name, setting("ONLY")))
        return;
    struct tally tally = grade_on_seeds(exercise, source);
    totals->is_contest = tally.is_contest;
    totals->submissions++;
    if (!is_steady(name, exercise, &tally))
        totals->unsteady++;
}

START_TEST(every_submission_keeps_one_score)
{
    const struct exercise *exercise = selection.exercises[_i];
    struct totals totals = {0};
    try_submission(exercise, "solution", contents_of(exercise->solution), &totals);
    try_submission(exercise, "starter", contents_of(exercise->starter), &totals);
    struct variants variants = variants_load(exercise);
    for (size_t i = 0; i < variants.count; i++)
        try_submission(exercise, variants.items[i].name, variants.items[i].source, &totals);
    if (totals.is_contest)
        fprintf(stderr, "%s: a contest, so not tried\n", exercise->folder);
    else
        fprintf(stderr, "%s: %zu of %zu submissions keep one score\n", exercise->folder,
                totals.submissions - totals.unsteady, totals.submissions);
    ck_assert_msg(totals.unsteady == 0, "a mark in %s depends on the seed", exercise->folder);
}
END_TEST

SUITE_IN_PARTS(margins, PARTS)
{
    struct error error = {0};
    const char *list = setting("EXERCISES");
    if (!catalog_load(&error) || (*list && !selection_parse(list, &selection, &error))) {
        fprintf(stderr, "margins: %s\n", error.message);
        return; /* a suite with no tests fails */
    }
    for (size_t i = 0; !*list && i < kit_catalog.count; i++)
        selection.exercises[selection.count++] = &kit_catalog.exercises[i];
    tcase_set_timeout(tests, TIMEOUT_S);
    for (int i = suite_part(); i < (int)selection.count; i += PARTS)
        tcase_add_loop_test(tests, every_submission_keeps_one_score, i, i + 1);
}
