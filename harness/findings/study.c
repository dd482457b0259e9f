/* The order of events: the oracle first, then rounds in which rivals run back to back. */
#include "harness/findings/study.h"

#include "harness/findings/finding.h"
#include "harness/findings/oracle.h"
#include "harness/running/budget.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORECAST_ROUNDS = 2, /* by then the plan is about as it will stay */
};

static const double oracle_budget_share = 0.1;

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
};

/* False, with any failure recorded, unless the process delivered. */
static bool launch(const struct schedule *schedule, struct bl_result *result, struct bl_job job,
                   struct bl_process *process)
{
    if (!bl_succeeded(result) || schedule->study->interrupted)
        return false;
    job.benchmark = result->benchmark;
    *process = schedule->launcher->launch(schedule->launcher->context, &job);
    result->spent_ns += process->wall_ns;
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

static void check_answers(const struct schedule *schedule, const struct group *group, uint64_t seed)
{
    const struct bl_options *options = &schedule->study->options;
    const struct bl_job job = {.seed = seed, .answer_only = true};
    struct bl_process expected, given;
    if (options->budget_s > 0 && time_left_ns(options, group, oracle_budget_share) <= 0)
        return;
    if (group->count < 2 || !launch(schedule, &group->rivals[0], job, &expected))
        return;
    for (size_t i = 1; i < group->count; i++)
        if (launch(schedule, &group->rivals[i], job, &given))
            bl_judge_answer(options, &group->rivals[i], &given, &expected, seed);
}

static size_t planned_comparisons(const struct schedule *schedule)
{
    return schedule->study->result_count - schedule->group_count;
}

/* Says early if the budget will run out before a verdict is possible. */
static void forecast(const struct schedule *schedule, struct group *group, size_t done,
                     double round_ns)
{
    const struct bl_options *options = &schedule->study->options;
    double rounds = (double)done + round(fmax(0, time_left_ns(options, group, 1)) / round_ns);
    size_t needed = bl_rounds_needed(planned_comparisons(schedule));
    if (!schedule->launcher->notices || group->count < 2 || group->forecast_given ||
        rounds >= (double)needed)
        return;
    group->forecast_given = true;
    fprintf(schedule->launcher->notices,
            "warning: %s: at this pace the budget allows about %.0f round%s, and a verdict needs "
            "%zu. Raise --budget-s.\n",
            group->rivals->benchmark->group, rounds, rounds == 1 ? "" : "s", needed);
}

static bool can_afford(const struct schedule *schedule, struct group *group,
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
    bool affordable = time_left_ns(options, group, 1) >= round_ns / 2;
    /* What the first round alone suggests may be noise, so only the least possible cost counts. */
    const struct bl_timing least = {.samples = 1};
    if (round <= FORECAST_ROUNDS)
        forecast(schedule, group, round,
                 round == 1 && affordable ? bl_round_cost_ns(&least, group->needs, group->count)
                                          : round_ns);
    return affordable;
}

static void drop_round(const struct group *group, size_t round)
{
    for (struct bl_result *result = group->rivals; result < group->rivals + group->count; result++)
        if (result->round_count > round)
            free(result->rounds[--result->round_count].process.elapsed_ns);
}

/* A shuffled order is rotated for as many rounds as there are rivals, so that each takes every
 * place once. Then it is shuffled again. */
static void run_group(struct schedule *schedule, struct group *group, size_t round, uint64_t seed)
{
    const struct bl_job job = {
        .seed = seed,
        .timing = bl_timing_for(&schedule->study->options, group->needs, group->count, round)};
    group->finished = group->finished || !can_afford(schedule, group, &job.timing, round);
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
        bl_needs_learn(&group->needs[rival], &process, round);
        result->rounds[result->round_count++] =
            (struct bl_round){.process = process, .position = schedule->position++};
    }
    if (schedule->study->interrupted)
        drop_round(group, round);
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
        orders[i] = group->count++;
        study->results[i] = (struct bl_result){
            .benchmark = &cases[i],
            .baseline = group->rivals,
            .rounds = bl_allocate(study->options.processes, sizeof(struct bl_round))};
    }
}

static void run_rounds(struct schedule *schedule, struct bl_random *inputs)
{
    const struct bl_study *study = schedule->study;
    if (schedule->launcher->notices &&
        study->options.processes < bl_rounds_needed(planned_comparisons(schedule))) {
        char *notice = bl_say_too_few(planned_comparisons(schedule), study->options.processes);
        fprintf(schedule->launcher->notices, "warning: %s\n", notice);
        free(notice);
    }
    for (int check = 0; check < BL_ANSWER_CHECKS; check++) {
        uint64_t seed = bl_random_next(inputs);
        for (size_t i = 0; i < schedule->group_count; i++)
            check_answers(schedule, &schedule->groups[i], seed);
    }
    for (size_t round = 0; round < study->options.processes; round++) {
        uint64_t seed = bl_random_next(inputs);
        bl_random_shuffle(&schedule->random, schedule->groups, schedule->group_count,
                          sizeof *schedule->groups);
        for (size_t i = 0; i < schedule->group_count && !study->interrupted; i++)
            run_group(schedule, &schedule->groups[i], round, seed);
    }
}

static void close_result(struct bl_result *result, bool unsettled)
{
    if (result->round_count == 0)
        bl_process_fail(&result->failure, BL_NOT_RUN,
                        "the run was interrupted before its first round ended");
    for (size_t i = 0; i < result->round_count && unsettled; i++)
        result->rounds[i].process.settled = false;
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
    size_t *orders = bl_allocate(count, sizeof *orders);
    struct bl_needs *needs = bl_allocate(count, sizeof *needs);
    enrol(&schedule, cases, orders, needs);
    run_rounds(&schedule, &inputs);
    for (size_t i = 0; i < count; i++)
        close_result(&study.results[i], options->budget_s > 0 && needs[i].unsettled);
    free(needs);
    free(orders);
    free(schedule.groups);
    return study;
}

void bl_study_free(struct bl_study *study)
{
    for (size_t i = 0; i < study->result_count; i++) {
        for (size_t round = 0; round < study->results[i].round_count; round++)
            free(study->results[i].rounds[round].process.elapsed_ns);
        free(study->results[i].rounds);
        free(study->results[i].finding.reason);
    }
    for (size_t i = 0; i < study->warning_count; i++)
        free(study->warnings[i]);
    free(study->warnings);
    free(study->warning_kinds);
    free(study->comparisons);
    free(study->results);
    *study = (struct bl_study){0};
}
