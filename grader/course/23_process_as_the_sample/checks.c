/* Exercise 23. The figures are worked out again from the iterations that each process really ran.
 */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

static_assert(2 * MAX_PROCESSES < PROCESS_LIMIT, "each process may have a supervisor");

struct figures {
    double all_ns[MAX_PROCESSES * MAX_ITERATIONS];
    double medians_ns[MAX_PROCESSES], means_ns[MAX_PROCESSES];
    size_t processes, count;
};

static struct finding wrong_processes(const struct run *run, struct question asked)
{
    if (run->processes[0].calls[0] > 0)
        return finding_of("in_the_caller",
                          "iterate was called in the caller's process. That is one draw of the "
                          "luck, and every child then inherits its state.");
    size_t hosts = 0;
    for (size_t i = 1; i < run->process_count; i++)
        hosts += run->processes[i].calls[0] > 0;
    if (hosts != asked.processes)
        return finding_of(hosts == 1 ? "one_process" : "process_count",
                          "The iterations ran in %zu process%s; %zu were asked for. Iterations of "
                          "one process share its luck, so more of them cannot average it out.",
                          hosts, hosts == 1 ? "" : "es", asked.processes);
    for (size_t i = 1; i < run->process_count; i++) {
        const struct process_facts *process = &run->processes[i];
        if (process->calls[0] > 0 &&
            (process->calls[0] != asked.iterations || process->inherited[0]))
            return finding_of("iteration_count",
                              "A process saw %s; each starts fresh and runs exactly %zu.",
                              units_of(process->calls[0] + process->inherited[0], "iteration").text,
                              asked.iterations);
    }
    return NO_FINDING;
}

/* Needs the right processes, so that each one's iterations come together in the replay. */
static void read_figures(const struct run *run, struct question asked, struct figures *figures)
{
    *figures = (struct figures){.processes = asked.processes};
    FOR_EACH_EVENT(event, run)
        if (event->kind == EVENT_MARK && figures->count < COUNT_OF(figures->all_ns))
            figures->all_ns[figures->count++] = (double)event->value / CALLS_PER_ITERATION;
    for (size_t i = 0; i < asked.processes; i++) {
        const double *own_ns = figures->all_ns + i * asked.iterations;
        figures->medians_ns[i] = bl_median(own_ns, asked.iterations);
        figures->means_ns[i] = bl_mean(own_ns, asked.iterations);
    }
    bl_sort(figures->medians_ns, asked.processes);
}

static struct finding wrong_typical(const struct figures *figures, double typical_ns)
{
    double right_ns = bl_median(figures->medians_ns, figures->processes);
    if (numbers_agree(typical_ns, right_ns))
        return NO_FINDING;
    struct finding cause = finding_of("wrong_value", "Take each process's median, then theirs.");
    if (numbers_agree(typical_ns, bl_median(figures->all_ns, figures->count)))
        cause = finding_of("pooled", "That is the median of all the iterations, pooled as if they "
                                     "were independent. Each process is one sample.");
    else if (numbers_agree(typical_ns, figures->medians_ns[0]))
        cause = finding_of("best_process", "That is the luckiest process. Your users will not get "
                                           "to pick theirs.");
    else if (numbers_agree(typical_ns, bl_mean(figures->medians_ns, figures->processes)) ||
             numbers_agree(typical_ns, bl_mean(figures->means_ns, figures->processes)) ||
             numbers_agree(typical_ns, bl_median(figures->means_ns, figures->processes)))
        cause = finding_of("mean", "That uses a mean, which one slow value drags along.");
    return finding_of(cause.mistake,
                      "The processes' medians were %s, so typical_ns is %s, but you gave %s. %s",
                      numbers_list(figures->medians_ns, figures->processes).text,
                      numbers_show(right_ns).text, numbers_show(typical_ns).text, cause.message);
}

static struct finding wrong_range(const struct figures *figures, struct estimate estimate)
{
    double low_ns = figures->medians_ns[0], high_ns = figures->medians_ns[figures->processes - 1];
    if (numbers_agree(estimate.low_ns, low_ns) && numbers_agree(estimate.high_ns, high_ns))
        return NO_FINDING;
    bool pooled = false;
    for (size_t i = 0; i < figures->count; i++)
        pooled |= estimate.high_ns != high_ns && estimate.high_ns == figures->all_ns[i];
    return finding_of(pooled ? "pooled" : "wrong_value",
                      "The processes' medians ran from %s to %s, but you reported %s to %s. The "
                      "range must show how far another process could land, so take it from their "
                      "medians, not from single iterations.",
                      numbers_show(low_ns).text, numbers_show(high_ns).text,
                      numbers_show(estimate.low_ns).text, numbers_show(estimate.high_ns).text);
}

static void judge_shape(struct judge *judge, struct question asked)
{
    struct trial trial = {.function = "estimate_cost()",
                          .checks = "processes typical range",
                          TRIAL_INPUT(asked),
                          .scenario = {.seed = bl_random_next(judge_random(judge)),
                                       .kernels = {{.cost_ns = 5 * MILLISECOND,
                                                    .jitter = 0.02,
                                                    .bias = 0.1,
                                                    .pause_every = 4,
                                                    .pause_ns = 9 * MILLISECOND}}}};
    const struct run *run = judge_run(judge, &trial);
    if (!run)
        return;
    if (!finding_judge(judge, "processes", wrong_processes(run, asked))) {
        judge_fail_all(judge, "typical range", "not_yet",
                       "This is tried once the processes are right.");
        return;
    }
    finding_judge(judge, "processes", isolation_escaped(run));
    finding_judge(judge, "processes", isolation_overlapped(run));
    finding_judge(judge, "processes", isolation_unreaped(run));
    struct figures figures;
    read_figures(run, asked, &figures);
    struct estimate estimate = *RUN_OUTPUT(run, struct estimate);
    finding_judge(judge, "typical", wrong_typical(&figures, estimate.typical_ns));
    finding_judge(judge, "range", wrong_range(&figures, estimate));
}

static void judge_estimate(struct judge *judge)
{
    static const struct question shapes[] = {
        {.processes = 4, .iterations = 6},
        {.processes = 3, .iterations = 5},
        {.processes = 1, .iterations = 1},
        {.processes = MAX_PROCESSES, .iterations = MAX_ITERATIONS}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        judge_shape(judge, shapes[i]);
    judge_pass(judge, "processes", "each process was fresh, and ran its own iterations alone");
    judge_pass(judge, "typical", "typical_ns is the median of the processes' medians");
    judge_pass(judge, "range", "the range is that of the processes");
}

const struct grading grading = {
    .functions = {"estimate_cost"},
    .checks = {{"processes", .points = 35}, {"typical", .points = 35}, {"range", .points = 30}},
    .judge = judge_estimate,
};
