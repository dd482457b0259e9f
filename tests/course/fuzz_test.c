/* Every exercise's checks, on a solution's real log and results after they have been damaged. The
 * sanitized build watches the readers. FUZZ_ROUNDS=1000 makes it a long run. */
#include "grader/base/units.h"
#include "grader/engine/grade.h"
#include "grader/engine/judge.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <math.h>

enum {
    PARTS = 2,
    USUAL_ROUNDS = 6,
};

static struct error load_error;
static struct bl_random dice;
static enum {
    UNTOUCHED,
    SCRAMBLED,
    LOG_BROKEN
} treatment;

bool __real_sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory,
                        uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error);

static void scramble(uint8_t *bytes, size_t size, uint64_t changes)
{
    static const double reals[] = {NAN, INFINITY, -INFINITY, -1e300, 1e300, 5e-324};
    while (changes-- > 0) {
        uint8_t *at = bytes + bl_random_below(&dice, 1 + bl_random_below(&dice, size - 8));
        uint64_t words[] = {0, UINT64_MAX, bl_random_next(&dice), bl_random_below(&dice, 300)};
        uint64_t kind = bl_random_below(&dice, 4);
        if (kind == 0)
            *at = (uint8_t)bl_random_below(&dice, LOG_CODE_COUNT + 2);
        else
            memcpy(at - (at - bytes) % 8,
                   kind == 1 ? (const void *)&reals[bl_random_below(&dice, 6)]
                             : &words[bl_random_below(&dice, 4)],
                   8);
    }
}

/* The tests are linked with --wrap=sandbox_run, so this stands where a hostile program would. */
bool __wrap_sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory,
                        uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error)
{
    bool ok = __real_sandbox_run(sandbox, memory, cpu_ms, outcome, error);
    struct exchange *exchange = memory->data;
    if (treatment == LOG_BROKEN)
        exchange->log[0][0] = UINT8_MAX;
    if (treatment != SCRAMBLED)
        return ok;
    uint64_t target = bl_random_below(&dice, 4);
    if (target <= 1)
        scramble(exchange->output, target ? 64 : 8192, 1 + bl_random_below(&dice, 200));
    if (target == 2)
        scramble(exchange->log[bl_random_below(&dice, 1 + exchange->last_chunk % 3)],
                 bl_random_below(&dice, 2) ? 64 : LOG_CHUNK_SIZE, 1 + bl_random_below(&dice, 3));
    if (target == 3) {
        exchange->progress = (uint32_t)bl_random_next(&dice);
        exchange->delivered = bl_random_below(&dice, 4) > 0;
    }
    return ok;
}

START_TEST(damage_never_becomes_a_fault_of_the_grader)
{
    const struct exercise *exercise = &kit_catalog.exercises[_i];
    uint64_t rounds = USUAL_ROUNDS;
    ck_assert(!getenv("FUZZ_ROUNDS") || units_parse_whole(getenv("FUZZ_ROUNDS"), &rounds));
    struct text source = {0};
    text_add(&source, "%s", contents_of(exercise->solution));
    struct program *program = program_build(exercise, &source, &(struct sandbox_options){0});
    for (uint64_t round = 0; round <= rounds; round++) {
        treatment = round == 0 ? LOG_BROKEN : SCRAMBLED;
        dice = (struct bl_random){round * 100 + (uint64_t)_i};
        struct report report;
        program_grade(program, round, &report);
        ck_assert_msg(report.status != REPORT_GRADER_ERROR, "%s: %s", exercise->folder,
                      report.message);
        ck_assert_msg(round > 0 || report.score == 0, "%s: a broken log earned points",
                      exercise->folder);
        ck_assert(report.score >= 0 && report.score <= report.max_score);
        report_free(&report);
    }
    program_free(program);
    text_free(&source);
}
END_TEST

START_TEST(the_course_could_not_be_read)
{
    ck_abort_msg("%s", load_error.message);
}
END_TEST

SUITE_IN_PARTS(fuzz, PARTS)
{
    if (!catalog_load(&load_error))
        tcase_add_test(tests, the_course_could_not_be_read);
    for (int i = suite_part(); i < (int)kit_catalog.count; i += PARTS)
        tcase_add_loop_test(tests, damage_never_becomes_a_fault_of_the_grader, i, i + 1);
}
