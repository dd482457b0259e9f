/* elapsed_ns(), from nanoseconds to a century. */
#include "checks.h"

static const char in_doubles[] = "That is what doubles give. They hold about 16 digits, and these "
                                 "need more, so stay in whole numbers.";
static const char unborrowed[] =
    "Here the end's tv_nsec is the smaller, and no second was borrowed "
    "to make up for it.";

static uint64_t ns_of(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static struct long_phrase describe(struct interval asked)
{
    return finding_phrase("{%ld s, %ld ns} to {%ld s, %ld ns}", (long)asked.start.tv_sec,
                          asked.start.tv_nsec, (long)asked.end.tv_sec, asked.end.tv_nsec);
}

static struct long_phrase name_case(const struct trial *trial, uint32_t step)
{
    const struct interval *cases = trial->input;
    return finding_phrase("from %s", describe(cases[step % CASE_COUNT]).text);
}

static void weigh(struct diagnosis *diagnosis, struct interval asked, uint64_t answer)
{
    struct timespec start = asked.start, end = asked.end;
    uint64_t right = ns_of(end) - ns_of(start);
    int64_t seconds = end.tv_sec - start.tv_sec, ns = end.tv_nsec - start.tv_nsec;
    uint64_t whole_ns = (uint64_t)seconds * SECOND;
    double start_s = (double)start.tv_sec + (double)start.tv_nsec / 1e9;
    double end_s = (double)end.tv_sec + (double)end.tv_nsec / 1e9;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "seconds_ignored",
         .fits = answer == (uint64_t)ns,
         .explanation = "Only tv_nsec was subtracted, and it starts again from 0 every second."},
        {.mistake = "wraps_at_32_bits",
         .fits = (uint32_t)answer == (uint32_t)right && (answer == right || right > INT32_MAX),
         .explanation = "The low 32 bits are right, so a step was done in 32 bits. Those hold only "
                        "about 4 seconds of nanoseconds."},
        {.mistake = "no_borrow",
         .fits = answer == whole_ns + (uint64_t)llabs(ns),
         .explanation = unborrowed},
        {.mistake = "no_borrow",
         .fits = answer == right + (ns < 0 ? SECOND : 0),
         .explanation = unborrowed},
        {.mistake = "double",
         .fits = is_cut_from(answer, (double)ns_of(end) - (double)ns_of(start)),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer, (double)seconds * 1e9 + (double)ns),
         .explanation = in_doubles},
        {.mistake = "double",
         .fits = is_cut_from(answer, (end_s - start_s) * 1e9),
         .explanation = in_doubles});
}

static void judge_interval(struct judge *judge, struct diagnosis diagnosis, struct interval asked,
                           uint64_t answer)
{
    uint64_t right = ns_of(asked.end) - ns_of(asked.start);
    if (answer == right)
        return;
    diagnosis_note(&diagnosis, finding_of("wrong_value", "From %s is %s ns, but you gave %s.",
                                          describe(asked).text, units_count(right).text,
                                          units_count(answer).text));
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

static void choose_cases(struct judge *judge, struct interval *cases)
{
    static const struct interval chosen[] = {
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
    struct bl_random *random = judge_random(judge);
    for (size_t i = COUNT_OF(chosen); i < FIXED_CASES; i++) {
        time_t start = (time_t)bl_random_below(random, 2000000000);
        time_t length = 1 + (time_t)bl_random_below(random, i % 2 ? 1 : 2000000000);
        cases[i] = (struct interval){{start, (long)bl_random_below(random, SECOND)},
                                     {start + length, (long)bl_random_below(random, SECOND)}};
    }
    random = judge_source_random(judge);
    for (size_t i = FIXED_CASES; i < CASE_COUNT; i++) {
        uint64_t start_ns = drawing_size(random, 1, UINT64_C(2000000000) * SECOND);
        uint64_t end_ns = start_ns + drawing_size(random, 1, UINT64_C(2000000000) * SECOND);
        cases[i] = (struct interval){
            .start = {.tv_sec = (time_t)(start_ns / SECOND), .tv_nsec = (long)(start_ns % SECOND)},
            .end = {.tv_sec = (time_t)(end_ns / SECOND), .tv_nsec = (long)(end_ns % SECOND)}};
    }
}

void judge_elapsed(struct judge *judge)
{
    struct interval cases[CASE_COUNT];
    choose_cases(judge, cases);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "elapsed_ns()",
                                         .checks = "borrow long_times precision",
                                         .entry = ENTRY_ELAPSED,
                                         TRIAL_INPUT(cases),
                                         .name_step = name_case});
    if (!run)
        return;
    const uint64_t *answers = RUN_OUTPUTS(run, uint64_t, CASE_COUNT);
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; i < CASE_COUNT; i++)
        weigh(&diagnosis, cases[i], answers[i]);
    for (size_t i = 0; i < CASE_COUNT; i++)
        judge_interval(judge, diagnosis, cases[i], answers[i]);
}
