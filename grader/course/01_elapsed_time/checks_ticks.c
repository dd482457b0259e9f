/* ticks_to_ns(), up to the largest count and rate that the header allows. */
#include "checks.h"

__extension__ typedef unsigned __int128 wide;

static const char in_doubles[] = "That is what doubles give. They hold about 16 digits, so stay in "
                                 "whole numbers and round down once.";
static const char product_overflows[] =
    "The answer fits in 64 bits, but ticks × 1,000,000,000 does not, so it wrapped round before "
    "the division.";

static struct long_phrase describe(struct conversion asked)
{
    return finding_phrase("%s at %s a second", units_of(asked.ticks, "tick").text,
                          units_count(asked.ticks_per_second).text);
}

static struct long_phrase name_case(const struct trial *trial, uint32_t step)
{
    const struct conversion *cases = trial->input;
    return finding_phrase("on %s", describe(cases[step % CASE_COUNT]).text);
}

static void weigh(struct diagnosis *diagnosis, struct conversion asked, uint64_t answer)
{
    uint64_t ticks = asked.ticks, rate = asked.ticks_per_second;
    uint64_t whole_ns = ticks / rate * SECOND;
    double real_ticks = (double)ticks, real_rate = (double)rate;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "product_overflows",
         .fits = answer == ticks * SECOND / rate,
         .explanation = product_overflows},
        {.mistake = "divided_first",
         .fits = answer == whole_ns,
         .explanation = "Dividing first threw away the part of a second that was left over."},
        {.mistake = "tick_rounded",
         .fits = answer == ticks * (SECOND / rate),
         .explanation = "One tick is not a whole number of nanoseconds, and the rounding error was "
                        "multiplied by every tick."},
        {.mistake = "rounded_to_nearest",
         .fits = answer == (uint64_t)(((wide)ticks * SECOND + rate / 2) / rate),
         .explanation = "That is the nearest nanosecond. The rule is to round down."},
        {.mistake = "double",
         .fits = is_cut_from(answer, real_ticks * 1e9 / real_rate),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer, real_ticks / real_rate * 1e9),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer, real_ticks * (1e9 / real_rate)),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer - whole_ns, (double)(ticks % rate) * 1e9 / real_rate),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer - whole_ns, (double)(ticks % rate) / real_rate * 1e9),
         .explanation = in_doubles});
}

static void judge_conversion(struct judge *judge, struct diagnosis diagnosis,
                             struct conversion asked, uint64_t answer)
{
    uint64_t right = (uint64_t)((wide)asked.ticks * SECOND / asked.ticks_per_second);
    if (answer == right)
        return;
    diagnosis_note(&diagnosis, finding_of("wrong_value", "%s take %s ns, but you gave %s.",
                                          describe(asked).text, units_count(right).text,
                                          units_count(answer).text));
    /* Every known cause but one is a way of rounding, however large the count. */
    const char *cause = diagnosis.cause.explanation;
    bool overflows = cause ? cause == product_overflows
                           : asked.ticks > UINT64_MAX / SECOND && !is_near(answer, right);
    finding_judge(judge, overflows ? "overflow" : "precision", diagnosis_finding(&diagnosis));
}

static void choose_cases(struct judge *judge, struct conversion *cases)
{
    static const struct conversion chosen[] = {
        {.ticks = 15, .ticks_per_second = 10},
        {.ticks = 4000000, .ticks_per_second = 3579545},
        {.ticks = 1, .ticks_per_second = 3},
        {.ticks = 0, .ticks_per_second = 1000},
        {.ticks = 10000000000, .ticks_per_second = 10000000},
        {.ticks = 100000000000, .ticks_per_second = 10000000},
        {.ticks = UINT64_MAX, .ticks_per_second = 5000000000},
        {.ticks = 9000000000, .ticks_per_second = 1},
        {.ticks = 4999999999, .ticks_per_second = 5000000000},
        {.ticks = UINT64_MAX - 4000000000, .ticks_per_second = 5000000000},
        /* Even with the whole seconds split off, doubles land under one and over the other. */
        {.ticks = 65, .ticks_per_second = 1000000},
        {.ticks = 2999999996, .ticks_per_second = 2999999999},
    };
    memcpy(cases, chosen, sizeof chosen);
    struct bl_random *random = judge_random(judge);
    for (size_t i = COUNT_OF(chosen); i < FIXED_CASES; i++) {
        uint64_t rate = 1 + bl_random_below(random, 5000000000);
        cases[i] = (struct conversion){bl_random_below(random, rate * 3000000000), rate};
    }
    random = judge_source_random(judge);
    for (size_t i = FIXED_CASES; i < CASE_COUNT; i++) {
        uint64_t rate = drawing_size(random, 1, 5000000000);
        cases[i] = (struct conversion){.ticks = drawing_size(random, 2, rate * 3000000000),
                                       .ticks_per_second = rate};
    }
}

void judge_ticks(struct judge *judge)
{
    struct conversion cases[CASE_COUNT];
    choose_cases(judge, cases);
    const struct run *run = judge_run(judge, &(struct trial){.function = "ticks_to_ns()",
                                                             .checks = "overflow precision",
                                                             .entry = ENTRY_TICKS,
                                                             TRIAL_INPUT(cases),
                                                             .name_step = name_case});
    if (!run)
        return;
    const uint64_t *answers = RUN_OUTPUTS(run, uint64_t, CASE_COUNT);
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; i < CASE_COUNT; i++)
        weigh(&diagnosis, cases[i], answers[i]);
    for (size_t i = 0; i < CASE_COUNT; i++)
        judge_conversion(judge, diagnosis, cases[i], answers[i]);
}
