/* The contest is fair only if a better strategy scores better on any seed, and if a seed moves the
 * points little. SEEDS=200 tries that many seeds, and SHOW=1 prints each strategy's range. */
#include "grader/base/units.h"
#include "grader/engine/grade.h"
#include "tests/course/variants.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <math.h>

enum {
    CONTEST = 68,
    USUAL_SEEDS = 2,
    FIRST_SEED = 2, /* the course's own test tries seed 1 */
    LARGEST_POINT_SPREAD = 8,
    TIMEOUT_S = 3600,
};

/* From the worst to the best. */
static const struct strategy {
    const char *name; /* of a known submission; NULL for the solution */
    int least_points, most_points;
    bool close; /* to the one before, so that it need only beat that on average over the seeds */
} strategies[] = {
    {.name = "no_warm_up"},
    {.name = "one_process_each"},
    {.name = "best_guess_without_measuring"},
    {.name = "means", .least_points = 30, .most_points = 50},
    {.name = "by_the_book", .least_points = 65, .most_points = 79},
    {.name = "one_process_after_the_other", .least_points = 100, .most_points = 100},
    {.least_points = 100, .most_points = 100, .close = true},
};

static const struct exercise *contest(void)
{
    const struct exercise *exercise = catalog_by_number(CONTEST);
    ck_assert_ptr_nonnull(exercise);
    return exercise;
}

static struct program *build(const char *source)
{
    struct text text = {0};
    text_add(&text, "%s", source);
    struct program *program = program_build(contest(), &text, &(struct sandbox_options){0});
    text_free(&text);
    return program;
}

static const char *source_of(const char *name)
{
    const char *source = name ? NULL : contents_of(contest()->solution);
    struct variants variants = variants_load(contest());
    for (size_t i = 0; name && i < variants.count; i++)
        if (strcmp(variants.items[i].name, name) == 0)
            source = kept(text_copy(variants.items[i].source));
    ck_assert_msg(source, "no known submission is called %s", name);
    return source;
}

/* scores holds the last strategy's score on each seed, and is given this one's. */
static void try_strategy(const struct strategy *strategy, double *scores, uint64_t seeds)
{
    const char *name = strategy->name ? strategy->name : "the solution";
    struct program *program = build(source_of(strategy->name));
    int least = 100, most = 0;
    double best = INFINITY, worst = 0, gain = 0;
    for (uint64_t i = 0; i < seeds; i++) {
        struct report report;
        program_grade(program, FIRST_SEED + i, &report);
        ck_assert_msg(report.contest.ranked, "%s: %s", name, report.checks[0].message);
        double score = report.contest.score_percent;
        gain += scores[i] - score;
        ck_assert_msg(score < scores[i] || strategy->close,
                      "on seed %d, %s scored %g, and a worse strategy %g", (int)report.seed, name,
                      score, scores[i]);
        scores[i] = score;
        best = fmin(best, score);
        worst = fmax(worst, score);
        least = report.score < least ? report.score : least;
        most = report.score > most ? report.score : most;
        report_free(&report);
    }
    program_free(program);
    ck_assert_msg(gain > 0, "%s is no better on average than a worse strategy", name);
    if (getenv("SHOW"))
        fprintf(stderr, "%s: %.2f%% to %.2f%%, %d to %d points\n", name, best, worst, least, most);
    ck_assert_msg(least >= strategy->least_points && most <= strategy->most_points &&
                      most - least <= LARGEST_POINT_SPREAD,
                  "%s earned from %d to %d points", name, least, most);
}

START_TEST(strategies_keep_their_order_and_their_points)
{
    uint64_t seeds = USUAL_SEEDS;
    ck_assert(!getenv("SEEDS") || units_parse_whole(getenv("SEEDS"), &seeds));
    double *scores = memory_new(seeds, sizeof *scores);
    for (uint64_t i = 0; i < seeds; i++)
        scores[i] = INFINITY;
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        try_strategy(&strategies[i], scores, seeds);
    free(scores);
}
END_TEST

/* As a class's results hold it: printed, and read again. */
static struct report_contest stored_result(const char *source)
{
    struct program *program = build(source);
    struct report graded, read;
    program_grade(program, 1, &graded);
    cJSON *json = report_to_json(&graded);
    cJSON *parsed = cJSON_Parse(kept(cJSON_Print(json)));
    ck_assert(report_from_json(parsed, &read, &(struct error){0}));
    struct report_contest result = read.contest;
    ck_assert(result.ranked == graded.contest.ranked);
    ck_assert(result.ranked == (cJSON_HasObjectItem(parsed, "contest_score") != 0));
    ck_assert(result.score_percent == graded.contest.score_percent);
    report_free(&read);

    cJSON_DeleteItemFromObject(parsed, "contest_score");
    cJSON_AddNumberToObject(parsed, "contest_score", -1);
    ck_assert(!report_from_json(parsed, &read, &(struct error){0}));
    cJSON_Delete(parsed);
    cJSON_Delete(json);
    report_free(&graded);
    program_free(program);
    return result;
}

START_TEST(an_edit_that_changes_nothing_leaves_the_score_alone)
{
    const char *starter = contents_of(contest()->starter);
    struct report_contest plain = stored_result(starter);
    struct report_contest edited = stored_result(kept(text_format("%sint again;\n", starter)));
    ck_assert(plain.ranked && plain.score_percent > 0);
    ck_assert(plain.score_percent == edited.score_percent);
}
END_TEST

START_TEST(an_entry_that_knows_the_truths_has_no_rank)
{
    ck_assert(!stored_result(source_of("knows_the_seed")).ranked);
}
END_TEST

SUITE(contest)
{
    catalog_load(&(struct error){0});
    tcase_set_timeout(tests, TIMEOUT_S);
    tcase_add_test(tests, strategies_keep_their_order_and_their_points);
    tcase_add_test(tests, an_edit_that_changes_nothing_leaves_the_score_alone);
    tcase_add_test(tests, an_entry_that_knows_the_truths_has_no_rank);
}
