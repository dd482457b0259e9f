/* Exercise 1. The input that goes wrong, and by how much, say which check pays for it. */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* No further off than rounding to a double would put it. 0 is no attempt at any other number. */
static bool is_near(uint64_t answer, uint64_t right)
{
    return answer > 0 && numbers_distance(answer, right) <= 2048;
}

static bool is_cut_from(uint64_t answer, double value)
{
    return value >= 0 && value < 0x1p64 && answer == (uint64_t)value;
}

/* elapsed_ns(), from nanoseconds to a century. */

static uint64_t ns_of(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static struct long_phrase describe_interval(struct question asked)
{
    return finding_phrase("{%ld s, %ld ns} to {%ld s, %ld ns}", (long)asked.start.tv_sec,
                          asked.start.tv_nsec, (long)asked.end.tv_sec, asked.end.tv_nsec);
}

static void weigh_interval(struct diagnosis *diagnosis, struct question asked, uint64_t answer)
{
    struct timespec start = asked.start, end = asked.end;
    uint64_t right = ns_of(end) - ns_of(start);
    int64_t seconds = end.tv_sec - start.tv_sec, ns = end.tv_nsec - start.tv_nsec;
    uint64_t whole_ns = (uint64_t)seconds * SECOND;
    double start_s = (double)start.tv_sec + (double)start.tv_nsec / 1e9;
    double end_s = (double)end.tv_sec + (double)end.tv_nsec / 1e9;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("seconds_ignored",
              "Only tv_nsec was subtracted, and it starts again from 0 every second.",
              answer == (uint64_t)ns),
        CAUSE("wraps_at_32_bits",
              "The low 32 bits are right, so a step was done in 32 bits. Those hold only about 4 "
              "seconds of nanoseconds.",
              (uint32_t)answer == (uint32_t)right && (answer == right || right > INT32_MAX)),
        CAUSE(
            "no_borrow",
            "Here the end's tv_nsec is the smaller, and no second was borrowed to make up for it.",
            answer == whole_ns + (uint64_t)llabs(ns), answer == right + (ns < 0 ? SECOND : 0)),
        CAUSE("double",
              "That is what doubles give. They hold about 16 digits, and these need more, so stay "
              "in whole numbers.",
              is_cut_from(answer, (double)ns_of(end) - (double)ns_of(start)),
              is_cut_from(answer, (double)seconds * 1e9 + (double)ns),
              is_cut_from(answer, (end_s - start_s) * 1e9)));
}

static void judge_interval(struct judge *judge, struct diagnosis diagnosis, struct question asked,
                           uint64_t answer)
{
    uint64_t right = ns_of(asked.end) - ns_of(asked.start);
    if (answer == right)
        return;
    diagnosis_wrong(&diagnosis, "wrong_value", "From %s is %s ns, but you gave %s.",
                    describe_interval(asked).text, AS_COUNT(right), AS_COUNT(answer));
    struct finding finding = diagnosis_finding(&diagnosis);
    bool borrows = asked.end.tv_nsec < asked.start.tv_nsec;
    /* A few nanoseconds may round to 0, for an answer that is already known to round. */
    if (is_near(answer, right) ||
        (is_near(answer + 1, right) && judge_has_failed(judge, "precision")))
        finding_judge(judge, "precision", finding);
    else if (right <= INT32_MAX)
        finding_judge(judge, "borrow", finding);
    else if (!borrows || !judge_has_failed(judge, "borrow"))
        finding_judge_after(judge, "long_times", finding, "borrow");
}

static void choose_intervals(struct judge *judge, struct question *cases)
{
    static const struct question chosen[] = {
        {.start = {.tv_sec = 5, .tv_nsec = 100}, .end = {.tv_sec = 5, .tv_nsec = 350}},
        {.start = {.tv_sec = 30437, .tv_nsec = 999896062},
         .end = {.tv_sec = 30438, .tv_nsec = 5551}},
        {.start = {.tv_sec = 7, .tv_nsec = 200}, .end = {.tv_sec = 8, .tv_nsec = 300}},
        {.start = {.tv_sec = 9, .tv_nsec = 500}, .end = {.tv_sec = 9, .tv_nsec = 500}},
        {.start = {.tv_sec = 0, .tv_nsec = 0}, .end = {.tv_sec = 3, .tv_nsec = 0}},
        {.start = {.tv_sec = 10, .tv_nsec = 0}, .end = {.tv_sec = 15, .tv_nsec = 1}},
        {.start = {.tv_sec = 1750000000, .tv_nsec = 123456789},
         .end = {.tv_sec = 1750000000, .tv_nsec = 123456999}},
        {.start = {.tv_sec = 0, .tv_nsec = 999999999}, .end = {.tv_sec = 4000000000, .tv_nsec = 0}},
    };
    memcpy(cases, chosen, sizeof chosen);
    struct bl_random *random = judge_source_random(judge);
    for (size_t i = COUNT_OF(chosen); i < CASE_COUNT; i++) {
        uint64_t start_ns = drawing_size(random, 1, UINT64_C(2000000000) * SECOND);
        uint64_t end_ns = start_ns + drawing_size(random, 1, UINT64_C(2000000000) * SECOND);
        cases[i].start = (struct timespec){(time_t)(start_ns / SECOND), (long)(start_ns % SECOND)};
        cases[i].end = (struct timespec){(time_t)(end_ns / SECOND), (long)(end_ns % SECOND)};
    }
}

/* ticks_to_ns(), up to the largest count and rate that the header allows. */

__extension__ typedef unsigned __int128 wide;

static const char product_overflows[] = "The answer fits in 64 bits, but ticks × 1,000,000,000 "
                                        "does not, so it wrapped round before the division.";

static struct long_phrase describe_conversion(struct question asked)
{
    return finding_phrase("%s at %s a second", AS_MANY(asked.ticks, "tick"),
                          AS_COUNT(asked.ticks_per_second));
}

static void weigh_conversion(struct diagnosis *diagnosis, struct question asked, uint64_t answer)
{
    uint64_t ticks = asked.ticks, rate = asked.ticks_per_second;
    uint64_t whole_ns = ticks / rate * SECOND;
    double real_ticks = (double)ticks, real_rate = (double)rate;
    DIAGNOSIS_WEIGH(
        diagnosis, CAUSE("product_overflows", product_overflows, answer == ticks * SECOND / rate),
        CAUSE("divided_first", "Dividing first threw away the part of a second that was left over.",
              answer == whole_ns),
        CAUSE("tick_rounded",
              "One tick is not a whole number of nanoseconds, and the rounding error was "
              "multiplied by every tick.",
              answer == ticks * (SECOND / rate)),
        CAUSE("rounded_to_nearest", "That is the nearest nanosecond. The rule is to round down.",
              answer == (uint64_t)(((wide)ticks * SECOND + rate / 2) / rate)),
        CAUSE("double",
              "That is what doubles give. They hold about 16 digits, so stay in whole numbers and "
              "round down once.",
              is_cut_from(answer, real_ticks * 1e9 / real_rate),
              is_cut_from(answer, real_ticks / real_rate * 1e9),
              is_cut_from(answer, real_ticks * (1e9 / real_rate)),
              is_cut_from(answer - whole_ns, (double)(ticks % rate) * 1e9 / real_rate),
              is_cut_from(answer - whole_ns, (double)(ticks % rate) / real_rate * 1e9)));
}

static void judge_conversion(struct judge *judge, struct diagnosis diagnosis, struct question asked,
                             uint64_t answer)
{
    uint64_t right = (uint64_t)((wide)asked.ticks * SECOND / asked.ticks_per_second);
    if (answer == right)
        return;
    diagnosis_wrong(&diagnosis, "wrong_value", "%s take %s ns, but you gave %s.",
                    describe_conversion(asked).text, AS_COUNT(right), AS_COUNT(answer));
    /* Every known cause but one is a way of rounding, however large the count. */
    const char *cause = diagnosis.cause.explanation;
    bool overflows = cause ? cause == product_overflows
                           : asked.ticks > UINT64_MAX / SECOND && !is_near(answer, right);
    diagnosis_judge(judge, overflows ? "overflow" : "precision", &diagnosis);
}

static void choose_conversions(struct judge *judge, struct question *cases)
{
    static const struct question chosen[] = {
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
    for (size_t i = COUNT_OF(chosen); i < CASE_COUNT; i++) {
        cases[i].ticks_per_second = drawing_size(judge_source_random(judge), 1, 5000000000);
        cases[i].ticks =
            drawing_size(judge_source_random(judge), 2, cases[i].ticks_per_second * 3000000000);
    }
}

static struct long_phrase name_case(const struct trial *trial, uint32_t step)
{
    struct question asked = TRIAL_CASE(trial, struct question, step);
    return trial->entry == ENTRY_ELAPSED ? finding_phrase("from %s", describe_interval(asked).text)
                                         : finding_phrase("on %s", describe_conversion(asked).text);
}

static void judge_both(struct judge *judge)
{
    struct question cases[CASE_COUNT] = {0};
    struct trial trial = {
        .checks = "borrow long_times precision", TRIAL_INPUT(cases), .name_step = name_case};
    struct diagnosis elapsed = {0}, ticks = {0};
    choose_intervals(judge, cases);
    const struct run *run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        weigh_interval(&elapsed, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        judge_interval(judge, elapsed, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);

    choose_conversions(judge, cases);
    trial.function = "ticks_to_ns()";
    trial.checks = "overflow precision";
    trial.entry = ENTRY_TICKS;
    run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        weigh_conversion(&ticks, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);
    for (size_t i = 0; run && i < CASE_COUNT; i++)
        judge_conversion(judge, ticks, cases[i], RUN_OUTPUTS(run, uint64_t, CASE_COUNT)[i]);
}

const struct grading grading = {
    .functions = {"elapsed_ns", "ticks_to_ns"},
    .checks = {{"borrow", .points = 30,
                .pass = "short intervals are right, across the turn of a second too"},
               {"long_times", .points = 20,
                .pass = "intervals from seconds to a century are right"},
               {"overflow", .points = 25,
                .pass = "counts of up to 2^64 - 1 ticks convert without wrapping"},
               {"precision", .points = 25, .pass = "no answer was rounded on the way"}},
    .judge = judge_both,
};
