/* Exercise 23. The figures are worked out again from the iterations that each process really ran.
 */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

static_assert(2 * MAX_PROCESSES < PROCESS_LIMIT, "each process may have a supervisor");

struct figures {
    double all_ns[MAX_PROCESSES * MAX_ITERATIONS];
    double medians_ns[MAX_PROCESSES], means_ns[MAX_PROCESSES]; /* the smallest first */
    double by_difference_ns[MAX_PROCESSES]; /* the medians, with the wrong comparator throughout */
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
    if (hosts == 1 && asked.processes > 1)
        return finding_of("one_process",
                          "The iterations ran in 1 process; %zu were asked for. Iterations of one "
                          "process share its luck, so more of them cannot average it out.",
                          asked.processes);
    if (hosts != asked.processes)
        return finding_of("process_count",
                          "The iterations ran in %zu processes; %zu were asked for.", hosts,
                          asked.processes);
    for (size_t i = 1; i < run->process_count; i++) {
        const struct process_facts *process = &run->processes[i];
        if (process->calls[0] > 0 &&
            (process->calls[0] != asked.iterations || process->inherited[0]))
            return finding_of(
                "iteration_count", "A process saw %s; each starts fresh and runs exactly %zu.",
                AS_MANY(process->calls[0] + process->inherited[0], "iteration"), asked.iterations);
    }
    return NO_FINDING;
}

/* Needs the right processes, so that each one's iterations come together in the replay. */
static void read_figures(const struct run *run, struct question asked, struct figures *figures)
{
    *figures =
        (struct figures){.processes = asked.processes, .count = asked.processes * asked.iterations};
    size_t read = 0;
    FOR_EACH_EVENT(event, run)
        if (event->kind == EVENT_MARK && read < figures->count)
            figures->all_ns[read++] = (double)event->value / CALLS_PER_ITERATION;
    for (size_t i = 0; i < asked.processes; i++) {
        double *own_ns = figures->all_ns + i * asked.iterations;
        figures->medians_ns[i] = bl_median(own_ns, asked.iterations);
        figures->means_ns[i] = bl_mean(own_ns, asked.iterations);
        numbers_sort_by_difference(own_ns, asked.iterations);
        figures->by_difference_ns[i] = numbers_middle(own_ns, asked.iterations);
    }
    bl_sort(figures->all_ns, figures->count);
    bl_sort(figures->medians_ns, asked.processes);
    bl_sort(figures->means_ns, asked.processes);
    numbers_sort_by_difference(figures->by_difference_ns, asked.processes);
}

static void weigh_typical(struct diagnosis *diagnosis, const struct figures *figures,
                          double given_ns)
{
    size_t n = figures->processes;
    DIAGNOSIS_WEIGH(diagnosis,
                    CAUSE("pooled",
                          "That is the median of all the iterations, pooled as if they were "
                          "independent. Each process is one sample.",
                          numbers_agree(given_ns, numbers_middle(figures->all_ns, figures->count))),
                    CAUSE("best_process",
                          "That is the luckiest process. Your users will not get to pick theirs.",
                          given_ns == figures->medians_ns[0]),
                    CAUSE("mean", "That uses a mean, which one slow value drags along.",
                          numbers_agree(given_ns, bl_mean(figures->medians_ns, n)),
                          numbers_agree(given_ns, bl_mean(figures->means_ns, n)),
                          numbers_agree(given_ns, numbers_middle(figures->means_ns, n))),
                    CAUSE("comparator", COMPARATOR_EXPLANATION,
                          numbers_agree(given_ns, numbers_middle(figures->by_difference_ns, n))));
    double right_ns = numbers_middle(figures->medians_ns, n);
    if (!numbers_agree(given_ns, right_ns))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "The processes' medians were %s, so typical_ns is %s, but you gave %s.",
                        AS_LIST(figures->medians_ns, n), AS_NUMBER(right_ns), AS_NUMBER(given_ns));
}

static bool spans(struct estimate given, const double *values_ns, size_t first, size_t last)
{
    return numbers_agree(given.low_ns, values_ns[first]) &&
           numbers_agree(given.high_ns, values_ns[last]);
}

static void weigh_range(struct diagnosis *diagnosis, const struct figures *figures,
                        struct estimate given)
{
    size_t last = figures->processes - 1, count = figures->count;
    DIAGNOSIS_WEIGH(diagnosis, CAUSE("pooled",
                                     "Those are single iterations. The range must show how far "
                                     "another process could land, so take it from their medians.",
                                     spans(given, figures->all_ns, 0, count - 1),
                                     spans(given, figures->all_ns, count / 4, count * 3 / 4)));
    if (!spans(given, figures->medians_ns, 0, last))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "The processes' medians ran from %s to %s, but you reported %s to %s.",
                        AS_NUMBER(figures->medians_ns[0]), AS_NUMBER(figures->medians_ns[last]),
                        AS_NUMBER(given.low_ns), AS_NUMBER(given.high_ns));
}

static void try_shape(struct judge *judge, struct diagnosis *typical, struct diagnosis *range,
                      struct question asked, uint64_t seed, uint64_t cost_ns)
{
    struct kernel_model kernel = {
        .cost_ns = cost_ns, .jitter = 0.02, .bias = 0.1, .pause_every = 4, .pause_ns = 2 * cost_ns};
    struct long_phrase when = finding_phrase("with processes = %zu and iterations = %zu",
                                             asked.processes, asked.iterations);
    struct trial trial = {TRIAL_INPUT(asked), .when = when.text,
                          .scenario = {.seed = seed, .kernels = {kernel}}};
    const struct run *run = judge_run(judge, &trial);
    if (!run ||
        !finding_judge_before(judge, "processes", wrong_processes(run, asked), "typical range"))
        return;
    finding_judge(judge, "processes", isolation_escaped(run));
    finding_judge(judge, "processes", isolation_overlapped(run));
    finding_judge(judge, "processes", isolation_unreaped(run));
    struct figures figures;
    read_figures(run, asked, &figures);
    struct estimate estimate = *RUN_OUTPUT(run, struct estimate);
    weigh_typical(typical, &figures, estimate.typical_ns);
    weigh_range(range, &figures, estimate);
}

static void judge_estimate(struct judge *judge)
{
    static const struct question shapes[] = {
        {.processes = 4, .iterations = 6},
        {.processes = 3, .iterations = 5},
        {.processes = 1, .iterations = 1},
        {.processes = MAX_PROCESSES, .iterations = MAX_ITERATIONS}};
    struct diagnosis typical = {0}, range = {0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        try_shape(judge, &typical, &range, shapes[i], bl_random_next(judge_random(judge)),
                  5 * MILLISECOND);
    struct bl_random *random = judge_source_random(judge);
    struct question drawn = {.processes = drawing_whole(random, 2, MAX_PROCESSES)};
    drawn.iterations = drawing_size(random, 2, MAX_ITERATIONS);
    uint64_t cost_ns = drawing_size(random, 100 * MICROSECOND, UINT64_C(1000) * SECOND);
    try_shape(judge, &typical, &range, drawn, bl_random_next(random), cost_ns);

    diagnosis_judge(judge, "typical", &typical);
    /* Both figures come from the processes' medians, so a wrong range may be no second mistake. */
    diagnosis_judge_after(judge, "range", &range, "typical");
}

const struct grading grading = {
    .functions = {"estimate_cost"},
    .checks = {{"processes", .points = 35,
                .pass = "each process was fresh, and ran its own iterations alone"},
               {"typical", .points = 35,
                .pass = "typical_ns is the median of the processes' medians"},
               {"range", .points = 30, .pass = "the range is that of the processes"}},
    .judge = judge_estimate,
};
