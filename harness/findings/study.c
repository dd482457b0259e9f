/* The order of events: answers are checked first, then come rounds in which rivals run back to
 * back. */
#include "harness/findings/study.h"

#include "harness/running/budget.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    FORECAST_ROUNDS = 2, /* by then the plan is about as it will stay */
    /* Drawing the progress for every short process would make the terminal a busy neighbour. */
    REDRAW_NS = 500000000,
};

static const double answers_budget_share = 0.1;

struct group {
    struct bl_result *rivals;
    size_t count;
    size_t *order;          /* indexes of rivals */
    struct bl_needs *needs; /* one for each rival */
    bool finished, forecast_given;
};

struct schedule {
    struct bl_study *study;
    const struct bl_launcher *launcher;
    struct bl_random random;
    struct group *groups;
    size_t group_count, position;
    size_t fewest_rounds; /* that a budget runs, whatever they take */
    uint64_t spent_ns, next_redraw_ns;
};

static bool shows_progress(const struct schedule *schedule)
{
    return schedule->launcher->notices && isatty(fileno(schedule->launcher->notices));
}

/* The cursor goes back to the start, so that whatever is printed next covers the line. */
static void show_progress(struct schedule *schedule, const struct bl_job *job)
{
    const struct bl_study *study = schedule->study;
    FILE *terminal = schedule->launcher->notices;
    if (schedule->spent_ns < schedule->next_redraw_ns || !shows_progress(schedule))
        return;
    schedule->next_redraw_ns = schedule->spent_ns + REDRAW_NS;
    if (job->answer_only)
        fputs("\033[Kchecking answers\r", terminal);
    else if (study->options.budget_s > 0)
        fprintf(terminal, "\033[K%.0f of about %.0f s\r", (double)schedule->spent_ns / 1e9,
                (double)study->result_count * bl_rival_budget_ns(&study->options) / 1e9);
    else
        fprintf(terminal, "\033[Kprocess %zu of %" PRIu64 "\r", schedule->position + 1,
                study->result_count * study->options.processes);
}

/* False, with any failure recorded, unless the process delivered. */
static bool launch(struct schedule *schedule, struct bl_result *result, struct bl_job job,
                   struct bl_process *process)
{
    if (!bl_succeeded(result) || schedule->study->interrupted)
        return false;
    job.benchmark = result->benchmark;
    show_progress(schedule, &job);
    *process = schedule->launcher->launch(schedule->launcher->context, &job);
    result->spent_ns += process->wall_ns;
    schedule->spent_ns += process->wall_ns;
    if (job.answer_only || process->status != BL_OK) {
        free(process->elapsed_ns);
        process->elapsed_ns = NULL;
    }
    if (process->status == BL_NOT_RUN)
        schedule->study->interrupted = true;
    else if (process->status != BL_OK)
        result->failure = *process;
    return process->status == BL_OK;
}

/* The rivals that are still running pool their budgets, since they must have the same rounds. */
static double time_left_ns(const struct bl_options *options, const struct group *group,
                           double share)
{
    double left_ns = 0;
    for (size_t i = 0; i < group->count; i++)
        if (bl_succeeded(&group->rivals[i]))
            left_ns += share * bl_rival_budget_ns(options) - (double)group->rivals[i].spent_ns;
    return left_ns;
}

/* Takes one process of each on this seed, and fails the rival if their answers do not match. */
static void judge_answer(const struct bl_options *options, struct bl_result *rival,
                         const struct bl_process *given, const struct bl_process *expected,
                         uint64_t seed)
{
    const char *baseline = bl_candidate_of(rival->baseline->benchmark);
    rival->answered = given->answered && expected->answered && !options->ignore_answers;
    /* Between two builds, bl_answer may be the very thing that was added. */
    if (given->answered != expected->answered && !options->two_builds)
        bl_process_fail(&rival->failure, BL_WRONG_ANSWER,
                        "only one of this and %s calls bl_answer, so they cannot be matched",
                        baseline);
    else if (rival->answered && given->answer != expected->answer)
        bl_process_fail(&rival->failure, BL_WRONG_ANSWER,
                        "it answered %" PRIu64 " where %s answered %" PRIu64
                        " (state->seed was %" PRIu64 "), so it was not timed%s",
                        given->answer, baseline, expected->answer, seed,
                        options->two_builds ? "; if that is meant, add --ignore-answers" : "");
}

static void check_answers(struct schedule *schedule, const struct group *group, uint64_t seed)
{
    const struct bl_options *options = &schedule->study->options;
    const struct bl_job job = {.seed = seed, .answer_only = true};
    struct bl_process expected, given;
    if (options->budget_s > 0 && time_left_ns(options, group, answers_budget_share) <= 0)
        return;
    if (group->count < 2 || !launch(schedule, &group->rivals[0], job, &expected))
        return;
    for (size_t i = 1; i < group->count; i++)
        if (launch(schedule, &group->rivals[i], job, &given))
            judge_answer(options, &group->rivals[i], &given, &expected, seed);
}

static size_t planned_comparisons(const struct schedule *schedule)
{
    return schedule->study->result_count - schedule->group_count;
}

/* Says early if the rounds that a verdict needs will take much longer than the budget. */
static void forecast(const struct schedule *schedule, struct group *group, size_t done,
                     double round_ns)
{
    const struct bl_options *options = &schedule->study->options;
    double budget_ns = (double)group->count * bl_rival_budget_ns(options);
    double needed_ns = (double)(schedule->fewest_rounds - done) * round_ns;
    if (!schedule->launcher->notices || group->forecast_given ||
        needed_ns <= time_left_ns(options, group, 1) + fmax(budget_ns / 4, 1e9))
        return;
    group->forecast_given = true;
    fprintf(schedule->launcher->notices,
            "note: %s: the budget is too short for the %zu rounds that a verdict needs. They will "
            "take about %.0f s more.\n",
            group->rivals->benchmark->group, schedule->fewest_rounds, needed_ns / 1e9);
}

static bool goes_on(const struct schedule *schedule, struct group *group,
                    const struct bl_timing *timing, size_t round)
{
    const struct bl_options *options = &schedule->study->options;
    if (options->budget_s == 0 || round == 0)
        return true;
    size_t running = 0;
    for (size_t i = 0; i < group->count; i++)
        running += bl_succeeded(&group->rivals[i]);
    if (running < (options->two_builds ? 2 : 1))
        return false;
    double round_ns = bl_round_cost_ns(timing, group->needs, group->count);
    if (round >= schedule->fewest_rounds) {
        bool within_cycle = round % options->links != 0;
        double cycle_ns = (double)options->links * round_ns;
        return within_cycle || time_left_ns(options, group, 1) >= cycle_ns / 2;
    }
    /* What the first round alone suggests may be noise, so only the least possible cost counts. */
    const struct bl_timing least = {.samples = 1};
    if (round == 1)
        round_ns = bl_round_cost_ns(&least, group->needs, group->count);
    if (round <= FORECAST_ROUNDS)
        forecast(schedule, group, round, round_ns);
    return true;
}

static void keep_rounds(struct bl_result *result, size_t count)
{
    while (result->round_count > count)
        free(result->rounds[--result->round_count].process.elapsed_ns);
}

/* A shuffled order is rotated for as many rounds as there are rivals, so that each takes every
 * place once. Then it is shuffled again. */
static void run_group(struct schedule *schedule, struct group *group, size_t round, uint64_t seed)
{
    const struct bl_options *options = &schedule->study->options;
    struct bl_job job = {.seed = seed,
                         .timing = bl_timing_for(options, group->needs, group->count, round),
                         .link = round % options->links};
    group->finished = group->finished || !goes_on(schedule, group, &job.timing, round);
    if (group->finished)
        return;
    if (round % group->count == 0)
        bl_random_shuffle(&schedule->random, group->order, group->count, sizeof *group->order);
    for (size_t place = 0; place < group->count; place++) {
        size_t rival = group->order[(place + round) % group->count];
        struct bl_result *result = &group->rivals[rival];
        struct bl_process process;
        if (!launch(schedule, result, job, &process))
            continue;
        job.has_cpu = true;
        job.cpu = process.cpu;
        bl_needs_learn(&group->needs[rival], &process, round);
        result->rounds[result->round_count++] = (struct bl_round){
            .process = process, .position = schedule->position++, .link = job.link};
    }
    for (size_t i = 0; i < group->count && schedule->study->interrupted; i++)
        keep_rounds(&group->rivals[i], round);
}

static void enrol(struct schedule *schedule, const struct bl_case *cases, size_t *orders,
                  struct bl_needs *needs)
{
    struct bl_study *study = schedule->study;
    for (size_t i = 0; i < study->result_count; i++) {
        if (i == 0 || strcmp(cases[i].group, cases[i - 1].group) != 0)
            schedule->groups[schedule->group_count++] = (struct group){
                .rivals = &study->results[i], .order = &orders[i], .needs = &needs[i]};
        struct group *group = &schedule->groups[schedule->group_count - 1];
        group->order[group->count] = group->count;
        group->count++;
        study->results[i] = (struct bl_result){
            .benchmark = &cases[i],
            .baseline = group->rivals,
            .rounds = bl_allocate(study->options.processes, sizeof(struct bl_round))};
    }
}

static void run_rounds(struct schedule *schedule, struct bl_random *inputs)
{
    const struct bl_study *study = schedule->study;
    if (schedule->launcher->notices && !study->options.instructions &&
        study->options.processes < bl_rounds_needed(planned_comparisons(schedule))) {
        BL_TEMPORARY char *notice =
            bl_say_too_few(planned_comparisons(schedule), study->options.processes);
        fprintf(schedule->launcher->notices, "warning: %s\n", notice);
    }
    for (int check = 0; check < BL_ANSWER_CHECKS; check++) {
        uint64_t seed = bl_random_next(inputs);
        for (size_t i = 0; i < schedule->group_count; i++)
            check_answers(schedule, &schedule->groups[i], seed);
    }
    uint64_t seed = 0;
    for (size_t round = 0; round < study->options.processes; round++) {
        /* Any two links may come to be paired, so a whole cycle of them has the same inputs. */
        if (round % study->options.links == 0)
            seed = bl_random_next(inputs);
        bl_random_shuffle(&schedule->random, schedule->groups, schedule->group_count,
                          sizeof *schedule->groups);
        for (size_t i = 0; i < schedule->group_count && !study->interrupted; i++)
            run_group(schedule, &schedule->groups[i], round, seed);
    }
    if (shows_progress(schedule))
        fputs("\033[K", schedule->launcher->notices);
}

static void close_result(struct bl_result *result, const struct bl_options *options, bool unsettled)
{
    keep_rounds(result, result->round_count - result->round_count % options->links);
    if (result->round_count == 0)
        bl_process_fail(&result->failure, BL_NOT_RUN,
                        "the run was interrupted before its first round ended");
    for (size_t i = 0; i < result->round_count && unsettled; i++)
        result->rounds[i].process.settled = false;
    if (bl_succeeded(result) && !options->ignore_layout && !options->instructions)
        bl_find_layout(result, options->links);
}

struct bl_study bl_study_run(const struct bl_case *cases, size_t count,
                             const struct bl_options *options, const struct bl_launcher *launcher)
{
    struct bl_study study = {.options = *options,
                             .results = bl_allocate(count, sizeof *study.results),
                             .result_count = count};
    /* Inputs have a generator of their own, so that a filter does not change them. */
    struct bl_random inputs = {options->seed};
    struct schedule schedule = {.study = &study,
                                .launcher = launcher,
                                .random = {bl_random_next(&inputs)},
                                .groups = bl_allocate(count, sizeof *schedule.groups)};
    BL_TEMPORARY size_t *orders = bl_allocate(count, sizeof *orders);
    BL_TEMPORARY struct bl_needs *needs = bl_allocate(count, sizeof *needs);
    enrol(&schedule, cases, orders, needs);
    /* A case with no rival may yet be compared with a saved run. */
    size_t comparisons = planned_comparisons(&schedule);
    schedule.fewest_rounds = bl_rounds_needed(comparisons ? comparisons : 1);
    run_rounds(&schedule, &inputs);
    for (size_t i = 0; i < count; i++)
        close_result(&study.results[i], options, options->budget_s > 0 && needs[i].unsettled);
    free(schedule.groups);
    return study;
}

void bl_study_free(struct bl_study *study)
{
    for (size_t i = 0; i < study->result_count; i++) {
        keep_rounds(&study->results[i], 0);
        free(study->results[i].rounds);
        if (study->series)
            bl_series_free(&study->series[i]);
    }
    bl_report_free(&study->report);
    free(study->series);
    free(study->results);
    *study = (struct bl_study){0};
}
