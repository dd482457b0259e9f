/* Exercise 26. A few sets have a known interval, and one is tried with many seeds. */
#include "checks.h"

enum {
    /* With 40 resamples of 17 processes, an end is that of endless resamples at most 48% of the
     * time, under any rounding. This many of the 128 is seven standard errors above that. */
    SETTLED_ENDS_LIMIT = 100,
};

/* What the many seeds gave, in counts of seeds. */
struct seeds {
    size_t repeated_wrongly, like_the_first, rising, falling;
    size_t only_the_median, only_the_first_resample, among_the_timings;
    size_t settled_ends; /* two for each seed */
};

static bool are_equal(struct interval a, struct interval b)
{
    return numbers_agree(a.low_ns, b.low_ns) && numbers_agree(a.high_ns, b.high_ns);
}

static bool is_among(const struct timings *timings, double value_ns)
{
    bool above = false, below = false;
    for (size_t i = 0; i < timings->processes * timings->iterations; i++) {
        double ns = timings->ns[i / timings->iterations][i % timings->iterations];
        above |= value_ns >= ns;
        below |= value_ns <= ns;
    }
    return above && below;
}

static struct seeds count_seeds(const struct question *question, const struct answer *answers)
{
    const struct timings *timings = &question->sets[SEEDS_SET];
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    double centre_ns = medians_ns[timings->processes / 2];
    struct interval settled = known_interval(timings);
    struct seeds seeds = {0};
    for (size_t i = SEEDS_SET; i < SEEDS_SET + SEED_COUNT; i++) {
        struct interval given = answers[i].interval;
        double first_ns = first_resample_ns(timings, question->calls[i].seed);
        seeds.repeated_wrongly +=
            i + SEED_COUNT < CALL_COUNT && !are_equal(given, answers[i + SEED_COUNT].interval);
        seeds.like_the_first += are_equal(given, answers[SEEDS_SET].interval);
        seeds.rising += given.low_ns < given.high_ns;
        seeds.falling += given.low_ns > given.high_ns;
        seeds.only_the_median += are_equal(given, (struct interval){centre_ns, centre_ns});
        seeds.only_the_first_resample += are_equal(given, (struct interval){first_ns, first_ns});
        seeds.among_the_timings +=
            is_among(timings, given.low_ns) && is_among(timings, given.high_ns);
        seeds.settled_ends += (size_t)numbers_agree(given.low_ns, settled.low_ns) +
                              numbers_agree(given.high_ns, settled.high_ns);
    }
    return seeds;
}

static bool is_a_median(const struct timings *timings, double value_ns)
{
    for (size_t p = 0; p < timings->processes; p++)
        if (numbers_agree(value_ns, bl_median(timings->ns[p], timings->iterations)))
            return true;
    return false;
}

static struct explained explain(const struct timings *timings, struct call call,
                                struct interval given, const struct seeds *seeds)
{
    bool are_medians = is_a_median(timings, given.low_ns) && is_a_median(timings, given.high_ns);
    if (are_medians && seeds->only_the_median == SEED_COUNT)
        return (struct explained){
            .id = "replacement",
            .mistake = "no_replacement",
            .explanation =
                "Under every seed, both ends are the median of all the processes. That is what "
                "resamples give when each holds every process once. Draw with replacement."};
    if (are_medians && seeds->only_the_first_resample == SEED_COUNT)
        return (struct explained){
            .id = "replacement",
            .mistake = "one_resample",
            .explanation =
                "Under every seed, both ends are the median of its first resample. Each resample "
                "needs new draws, so the generator's state must carry on from one to the next."};
    if (are_medians && seeds->rising > SEED_COUNT / 8 && seeds->falling > SEED_COUNT / 8)
        return (struct explained){.id = "tails",
                                  .mistake = "unsorted",
                                  .explanation = "Which end is the larger changes with the seed, "
                                                 "so they are not taken from sorted medians."};
    struct explained explained = explain_interval(timings, call, given);
    if (explained.id)
        return explained;
    if (!are_medians && timings->processes % 2 == 1)
        return (struct explained){
            .id = "processes",
            .mistake = "not_process_medians",
            .explanation = "With an odd count, each end is one of the processes' medians."};
    struct interval right = known_interval(timings);
    return (struct explained){
        .id = given.low_ns == given.high_ns ? "replacement" : "tails",
        .mistake = given.low_ns < right.low_ns && given.high_ns > right.high_ns ? "too_wide"
                                                                                : "wrong_interval",
        .explanation = ""};
}

static bool judge_known(struct judge *judge, const struct timings *timings, struct call call,
                        struct interval given, const struct seeds *seeds)
{
    struct interval right = known_interval(timings);
    if (are_equal(given, right))
        return true;
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    struct explained cause = explain(timings, call, given, seeds);
    judge_fail(judge, cause.id, cause.mistake,
               "For %zu process%s with medians from %.6g to %.6g ns, the interval is %.6g to %.6g; "
               "yours is %.6g to %.6g.%s%s",
               timings->processes, timings->processes == 1 ? "" : "es", medians_ns[0],
               medians_ns[timings->processes - 1], right.low_ns, right.high_ns, given.low_ns,
               given.high_ns, *cause.explanation ? " " : "", cause.explanation);
    return false;
}

/* 40 resamples leave the ends free to move, but one outside these ranks has no real chance. */
static struct finding wrong_largest(const struct timings *timings, struct interval given)
{
    double medians_ns[MAX_PROCESSES];
    sort_medians(timings, medians_ns);
    if (given.low_ns >= medians_ns[14] && given.low_ns <= medians_ns[54] &&
        given.high_ns >= medians_ns[45] && given.high_ns <= medians_ns[85])
        return NO_FINDING;
    return finding_of("wrong_interval",
                      "For %zu processes of %zu iterations, the interval is near %.6g to %.6g ns; "
                      "yours is %.6g to %.6g.",
                      timings->processes, timings->iterations, medians_ns[40], medians_ns[59],
                      given.low_ns, given.high_ns);
}

static struct finding wrong_seeding(const struct seeds *seeds)
{
    if (seeds->repeated_wrongly > 0)
        return finding_of(
            "not_repeatable",
            "The same timings and seed gave two different intervals, so nobody could check yours.");
    if (seeds->like_the_first == SEED_COUNT)
        return finding_of("one_interval",
                          "%d seeds all gave one interval. With only 40 resamples, other draws "
                          "would often give another.",
                          SEED_COUNT);
    if (seeds->settled_ends > SETTLED_ENDS_LIMIT)
        return finding_of("resamples_ignored",
                          "With resamples = 40, about half of the ends should differ from those "
                          "that endless resamples give. Over %d seeds, %zu of your %d did. That "
                          "takes far more resamples than were asked for.",
                          SEED_COUNT, (size_t)2 * SEED_COUNT - seeds->settled_ends, 2 * SEED_COUNT);
    return NO_FINDING;
}

static void judge_answers(struct judge *judge, const struct question *question,
                          const struct answer *answers)
{
    struct seeds seeds = count_seeds(question, answers);
    size_t passed = 0;
    while (passed < KNOWN_SETS &&
           judge_known(judge, &question->sets[passed], question->calls[passed],
                       answers[passed].interval, &seeds))
        passed++;
    if (passed == KNOWN_SETS)
        finding_judge(judge, "processes",
                      wrong_largest(&question->sets[LARGEST_SET], answers[LARGEST_SET].interval));
    /* These timings are drawn, so answers that fit only the fixed ones end here. */
    if (seeds.among_the_timings < SEED_COUNT)
        judge_fail(judge, "processes", "not_process_medians",
                   "For 17 processes and 40 resamples, an end of your interval lay outside all of "
                   "the timings.");
    /* A later step of a bootstrap shows only if the earlier ones are right. */
    judge_waits_on(judge, "replacement", "processes");
    if (!judge_waits_on(judge, "tails", "processes"))
        judge_waits_on(judge, "tails", "replacement");
    if (seeds.among_the_timings < SEED_COUNT)
        judge_waits_on(judge, "seeded", "processes");
    if (seeds.rising == 0)
        judge_waits_on(judge, "seeded", "replacement");
    finding_judge(judge, "seeded", wrong_seeding(&seeds));
    for (size_t i = 0; i < CALL_COUNT; i++)
        finding_judge(
            judge, "processes",
            finding_input_changed(answers[i].changed_input, "bootstrap()", "the timings"));
}

static struct long_phrase name_call(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    struct call call = question->calls[step % CALL_COUNT];
    const struct timings *timings = &question->sets[call.set];
    return finding_phrase("with processes = %zu, iterations = %zu and resamples = %zu",
                          timings->processes, timings->iterations, call.resamples);
}

static void judge_bootstrap(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_question(judge, question);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "bootstrap()",
                                         .checks = "processes replacement tails seeded",
                                         TRIAL_INPUT(*question),
                                         .name_step = name_call});
    if (run)
        judge_answers(judge, question, RUN_OUTPUTS(run, struct answer, CALL_COUNT));
    free(question);
    judge_pass(judge, "processes", "each process counted as one value");
    judge_pass(judge, "replacement", "resamples were drawn with replacement");
    judge_pass(judge, "tails", "2.5%% was left out at each end");
    judge_pass(judge, "seeded", "the seed alone decided the draws");
}

const struct grading grading = {
    .functions = {"bootstrap"},
    .checks = {{"processes", .points = 35},
               {"replacement", .points = 25},
               {"tails", .points = 25},
               {"seeded", .points = 15}},
    .judge = judge_bootstrap,
};
