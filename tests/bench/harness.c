/* The harness beside Google Benchmark, on the real clock. The tools take turns throughout. */
#include "grader/base/base.h"
#include "harness/statistics/summary.h"
#include "tests/bench/peer.h"
#include "tests/bench/trial.h"

#include <math.h>

enum {
    PADDINGS = 8,
    PADDING_STEP_BYTES = 16,
    SMALL_TRIALS = 20,
    OVERHEAD_ROUNDS = 16,
    MOST_ANSWERS = 40,
};

static const char *const kernels[] = {"count", "sum", "copy", "capitals", "checksum"};
static const char *const build_names[] = {
    [PEER_PLAIN] = "plain", [PEER_DOCUMENTED] = "documented", [PEER_LINKS] = "four links"};

struct tally {
    size_t count;
    int slower, faster, blamed;
    double widest; /* the greatest factor between the two sides */
    double half_widths[MOST_ANSWERS], rounds[MOST_ANSWERS], seconds[MOST_ANSWERS];
};

static void ask(struct tally *tally, struct peer_question question)
{
    struct peer_answer answer = peer_ask(question);
    tally->slower += answer.outcome == BL_OUTCOME_SLOWER;
    tally->faster += answer.outcome == BL_OUTCOME_FASTER;
    tally->blamed += answer.blames_address;
    tally->widest = fmax(tally->widest, fmax(answer.ratio, 1 / answer.ratio));
    tally->half_widths[tally->count] = answer.half_width;
    tally->rounds[tally->count] = answer.rounds;
    tally->seconds[tally->count++] = answer.seconds;
}

/* Asks about every kernel at every padding, and prints a line for each tool. Returns ours. */
static struct tally try_paddings(enum peer_build build, int more_per_mille, bool one_program)
{
    struct tally tallies[PEER_TOOL_COUNT] = {{0}};
    enum peer_tool end = build == PEER_LINKS ? PEER_GOOGLE : PEER_TOOL_COUNT;
    struct peer_question question = {.build = build,
                                     .more_per_mille = more_per_mille,
                                     .one_program = one_program,
                                     .seconds = 1,
                                     .min_effect_percent = BL_MIN_EFFECT_PERCENT};
    for (size_t i = 0; i < PADDINGS * COUNT_OF(kernels); i++) {
        question.kernel = kernels[i % COUNT_OF(kernels)];
        question.padding_bytes = PADDING_STEP_BYTES * (int)(1 + i / COUNT_OF(kernels));
        for (question.tool = 0; question.tool < end; question.tool++)
            ask(&tallies[question.tool], question);
    }
    for (enum peer_tool tool = 0; tool < end; tool++) {
        const struct tally *tally = &tallies[tool];
        printf("  %-10s %-8s %2d slower, %2d faster, %2d put down to the address, of %zu; up to "
               "%.2fx apart; %.2f s a run\n",
               build_names[build], peer_tool_names[tool], tally->slower, tally->faster,
               tally->blamed, tally->count, tally->widest, bl_median(tally->seconds, tally->count));
    }
    return tallies[PEER_OURS];
}

static void try_moved_code(bool one_program)
{
    struct tally documented = try_paddings(PEER_DOCUMENTED, 0, one_program);
    struct tally plain = try_paddings(PEER_PLAIN, 0, one_program);
    if (!one_program)
        try_paddings(PEER_LINKS, 0, false);
    printf("  the targets are at most 1 false verdict as documented: %s, and 2 plainly: %s\n",
           trial_verdict(documented.slower + documented.faster <= 1),
           trial_verdict(plain.slower + plain.faster <= 2));
    if (plain.blamed + plain.slower + plain.faster <= 2)
        puts("  this processor showed next to no effect of layout");
}

void bench_moved(void)
{
    puts("Two builds, and an edit that only moves the code:");
    try_moved_code(false);
}

void bench_twins(void)
{
    puts("Identical rivals at two addresses within one program:");
    try_moved_code(true);
}

void bench_slowed(void)
{
    puts("Two builds, and an edit that moves the code and adds 5% of work:");
    struct tally documented = try_paddings(PEER_DOCUMENTED, 50, false);
    try_paddings(PEER_PLAIN, 50, false);
    try_paddings(PEER_LINKS, 50, false);
    printf("  the target is at least 36 caught as documented: %s\n",
           trial_verdict(documented.slower >= 36));
}

/* Goes round these kernels, with 1% more work and with none. */
static void try_small_change(const char *title, const char *const *names, size_t name_count)
{
    struct tally changed[PEER_TOOL_COUNT] = {{0}}, unchanged[PEER_TOOL_COUNT] = {{0}};
    for (size_t trial = 0; trial < SMALL_TRIALS; trial++) {
        for (enum peer_tool tool = 0; tool < PEER_TOOL_COUNT; tool++) {
            struct peer_question question = {.tool = tool,
                                             .build = PEER_DOCUMENTED,
                                             .kernel = names[trial % name_count],
                                             .seconds = 1};
            ask(&unchanged[tool], question);
            question.more_per_mille = 10;
            ask(&changed[tool], question);
        }
    }
    printf("1%% more work in %s, in one second with no minimum effect:\n", title);
    for (enum peer_tool tool = 0; tool < PEER_TOOL_COUNT; tool++)
        printf("  %-8s found in %d of %d, with %d alarms in %d; typically %.0f rounds, ±%.2f%% and "
               "%.2f s\n",
               peer_tool_names[tool], changed[tool].slower, SMALL_TRIALS,
               unchanged[tool].slower + unchanged[tool].faster, SMALL_TRIALS,
               bl_median(changed[tool].rounds, SMALL_TRIALS),
               100 * bl_median(changed[tool].half_widths, SMALL_TRIALS),
               bl_median(changed[tool].seconds, SMALL_TRIALS));
    printf("  the targets are 9 in 10 found: %s, and at most 1 alarm in 20: %s\n",
           trial_verdict(changed[PEER_OURS].slower * 10 >= SMALL_TRIALS * 9),
           trial_verdict((unchanged[PEER_OURS].slower + unchanged[PEER_OURS].faster) * 20 <=
                         SMALL_TRIALS));
}

void bench_small_steady(void)
{
    try_small_change("the steady kernel", (const char *[]){"checksum"}, 1);
}

void bench_small_all(void)
{
    try_small_change("each of the five kernels in turn", kernels, COUNT_OF(kernels));
}

static void compare_overhead(const char *kernel)
{
    double times_ns[PEER_TOOL_COUNT][OVERHEAD_ROUNDS];
    for (int round = 0; round < OVERHEAD_ROUNDS; round++) {
        for (int place = 0; place < PEER_TOOL_COUNT; place++) {
            enum peer_tool tool = (enum peer_tool)((round + place) % PEER_TOOL_COUNT);
            times_ns[tool][round] = peer_time_ns(tool, kernel);
        }
    }
    const double *ours_ns = times_ns[PEER_OURS], *google_ns = times_ns[PEER_GOOGLE];
    struct bl_comparison ratio = trial_compare(ours_ns, google_ns, OVERHEAD_ROUNDS, true, 0);
    printf("  %-6s ours %.3f ns, Google's %.3f ns: %.2f (%.2f to %.2f); the target is 1.1: %s\n",
           kernel, bl_median(ours_ns, OVERHEAD_ROUNDS), bl_median(google_ns, OVERHEAD_ROUNDS),
           ratio.ratio, ratio.interval.low, ratio.interval.high, trial_verdict(ratio.ratio <= 1.1));
}

void bench_overhead(void)
{
    puts("The time for an iteration, beside Google Benchmark:");
    compare_overhead("empty");
    compare_overhead("call");
}
