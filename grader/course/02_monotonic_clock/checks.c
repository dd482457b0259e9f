/* Exercise 2. The same timer on a machine whose date stays put, and on ones where it is set. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"

enum {
    TOLERANCE_NS = 2 * MICROSECOND,
};

/* The first thing that is wrong with the times of the scenario's first count kernels. */
static struct finding try_scenario(struct judge *judge, const char *id, unsigned count,
                                   struct scenario scenario)
{
    scenario.seed = bl_random_next(judge_random(judge));
    const struct run *run = judge_run(judge, &(struct trial){.checks = id,
                                                             TRIAL_INPUT(count),
                                                             .scenario = scenario,
                                                             .name_step = finding_name_kernel});
    struct finding finding = NO_FINDING;
    for (unsigned i = 0; run && i < count; i++) {
        uint64_t answer_ns = RUN_OUTPUTS(run, uint64_t, KERNEL_LIMIT)[i];
        finding = finding_first(finding, stopwatch_miscalled(run, i));
        finding = finding_first(
            finding, stopwatch_wrong_wall(run, i, "your answer", answer_ns, TOLERANCE_NS));
    }
    return finding;
}

static struct kernel_model draw_kernel(struct bl_random *random)
{
    uint64_t cost_ns = drawing_size(random, 10 * MICROSECOND, UINT64_C(60) * SECOND);
    return (struct kernel_model){.cost_ns = cost_ns,
                                 .blocked_ns = drawing_size(random, 1, UINT64_C(60) * SECOND)};
}

/* A timer that is wrong in the same way without the jump has one fault, not two. */
static void judge_jump(struct judge *judge, struct finding unjumped, uint64_t cost_ns,
                       int64_t jump_ns)
{
    if (judge_has_failed(judge, "steps"))
        return;
    struct scenario scenario = {.kernels = {{.cost_ns = cost_ns}},
                                .clock = {.jump_at_ns = cost_ns / 2, .jump_ns = jump_ns}};
    struct finding finding = try_scenario(judge, "steps", 1, scenario);
    if (finding.mistake && unjumped.mistake && strcmp(finding.mistake, unjumped.mistake) == 0)
        judge_waits_on(judge, "steps", "elapsed");
    finding_judge(judge, "steps", finding);
}

static void judge_timer(struct judge *judge)
{
    struct bl_random *drawn = judge_source_random(judge);
    uint64_t odd_ns = bl_random_below(judge_random(judge), 100) * MICROSECOND;
    struct scenario still = {.kernels = {{.cost_ns = 30000 + odd_ns},
                                         {.cost_ns = 2000000, .blocked_ns = 48000000 + odd_ns},
                                         {.cost_ns = 7300000000 + odd_ns},
                                         {.cost_ns = STOPWATCH_BEYOND_FLOAT_NS}}};
    for (size_t i = 4; i < KERNEL_LIMIT; i++)
        still.kernels[i] = draw_kernel(drawn);
    struct finding unjumped = try_scenario(judge, "elapsed", KERNEL_LIMIT, still);
    finding_judge(judge, "elapsed", unjumped);

    static const int64_t jumps_ns[] = {-60000000, 60000000000, -3600000000000, 50000};
    for (size_t i = 0; i < COUNT_OF(jumps_ns); i++)
        judge_jump(judge, unjumped, 100000000 + odd_ns, jumps_ns[i]);
    /* This one always crosses the turn of a second, which the others do only on some seeds. */
    judge_jump(judge, unjumped, 1200 * MILLISECOND, jumps_ns[0]);
    if (unjumped.mistake)
        return; /* whether a drawn cost shows that mistake again would be luck */
    int64_t jump_ns = (int64_t)drawing_size(drawn, 50 * MICROSECOND, UINT64_C(86400) * SECOND);
    jump_ns *= bl_random_below(drawn, 2) ? 1 : -1;
    /* It never waits, so that a CPU clock costs only the check that is about waiting. */
    judge_jump(judge, unjumped, draw_kernel(drawn).cost_ns, jump_ns);
}

const struct grading grading = {
    .functions = {"time_once"},
    .checks = {{"elapsed", .points = 40,
                .pass = "right for short work, long work and work that waits"},
               {"steps", .points = 60, .pass = "right while the date was set back and forward"}},
    .judge = judge_timer,
};
