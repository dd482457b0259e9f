#include "grader/commands/analyst/ab/runs.h"

#include <unistd.h>

static const double short_command_ns = 5e6;

/* One run of a command line is a process with one sample, and its output is its answer. */
static struct bl_process run_command_line(struct bl_command command, bool answer_only,
                                          uint64_t timeout_s)
{
    command.output = answer_only ? BL_HASHED : BL_DISCARDED;
    command.errors = answer_only ? BL_SHOWN : BL_DISCARDED;
    struct bl_process process = {0};
    struct bl_ending ending = bl_run_child(&command, timeout_s, &process);
    bl_set_only_sample(&process, process.wall_ns, 1);
    process.answer = ending.output_hash;
    process.answered = true;
    process.cold_ns = process.wall_ns;
    process.loop_ns = process.wall_ns;
    process.cpu_ns = (double)ending.cpu_ns;
    process.cpu_share = process.cpu_ns / process.mean_ns;
    process.waiting_share = (double)ending.waiting_ns / process.mean_ns;
    process.profile.warm_mean_ns = fmax(1, process.mean_ns - (double)ending.waiting_ns);
    return process;
}

static struct bl_process run_side(struct ab *ab, const struct bl_job *job)
{
    size_t index = (size_t)(job->benchmark - ab->cases);
    struct ab_side *side = &ab->sides[index % AB_SIDES];
    const struct bl_command command = ab_command_of(side, job->link);
    const char *name = job->benchmark->group;
    if (ab->options.instructions && !job->answer_only)
        return ab->commands ? count_command(&ab->counter, &command)
                            : count_case(&ab->counter, &command, name, job->seed,
                                         &ab->iterations[index / AB_SIDES]);
    if (!ab->commands)
        return bl_launch(&command, name, job, ab->options.timeout_s);
    struct bl_process process = run_command_line(command, job->answer_only, ab->options.timeout_s);
    double own_ns = process.profile.warm_mean_ns;
    if (side->first_run_ns == 0)
        side->first_run_ns = own_ns;
    if (side->shortest_run_ns == 0 || own_ns < side->shortest_run_ns)
        side->shortest_run_ns = own_ns;
    return process;
}

struct bl_process ab_launch(void *context, const struct bl_job *job)
{
    struct ab *ab = context;
    struct bl_process prepared = {0}, process = {0};
    const struct bl_command prepare = {.program = "/bin/sh",
                                       .argv = (char *[]){"sh", "-c", (char *)ab->prepare, NULL},
                                       .environment = environ,
                                       .output = BL_DISCARDED,
                                       .errors = job->answer_only ? BL_SHOWN : BL_DISCARDED};
    if (ab->prepare)
        bl_run_child(&prepare, ab->options.timeout_s, &prepared);
    if (prepared.status == BL_OK)
        process = run_side(ab, job);
    else
        bl_process_fail(&process, prepared.status, "--prepare: %s", prepared.reason);
    process.wall_ns += prepared.wall_ns; /* which the budget pays for, and no sample holds */
    return process;
}

static void warn_of_difference(struct bl_study *study, const char *what, const char *old,
                               const char *new)
{
    if (old != NULL && new != NULL && strcmp(old, new) != 0)
        bl_note(&study->report.warnings, NULL,
                "the builds differ in their %s: \"%s\", then \"%s\".", what, old, new);
}

/* A build tool finds everything up to date on its second run, and perhaps on its first. */
static void warn_of_idle_runs(const struct ab *ab, enum ab_side_name which, struct bl_study *study)
{
    const struct ab_side *side = &ab->sides[which];
    if (ab->prepare || !bl_succeeded(&study->results[which]))
        return;
    bool first_was_long = side->first_run_ns > 3 * side->shortest_run_ns + 2 * short_command_ns;
    SCOPED_STRING words = text_format(" %s ", side->given);
    if (first_was_long || strstr(words, " make ") || strstr(words, " ninja "))
        bl_note(&study->report.warnings, NULL,
                "the %s command %s. If it finds its work already done, undo that work with "
                "--prepare, as in --prepare 'make clean'.",
                ab_side_names[which],
                first_was_long ? "took far longer on its first run" : "runs a build tool");
}

static void warn_of_commands(const struct ab *ab, struct bl_study *study)
{
    warn_of_idle_runs(ab, AB_OLD, study);
    warn_of_idle_runs(ab, AB_NEW, study);
    const struct bl_result *new = &study->results[AB_NEW];
    if (new->comparison && !ab->options.instructions &&
        (new->median_ns < short_command_ns || new->baseline->median_ns < short_command_ns))
        bl_note(&study->report.warnings, NULL,
                "a command takes under 5 ms. Starting its shell is much of that, and pulls the "
                "ratio towards 1.");
}

void ab_reword_failure(const struct ab *ab, struct bl_study *study)
{
    struct bl_process *failure = &study->results[AB_NEW].failure;
    if (ab->commands && failure->status == BL_WRONG_ANSWER)
        snprintf(failure->reason, sizeof failure->reason,
                 "its output differs from the old command's, so it was not timed; if that is "
                 "meant, add --ignore-answers, and if one run changes the next, add --prepare");
}

void ab_warn(const struct ab *ab, struct bl_study *study)
{
    const struct ab_side *old = &ab->sides[AB_OLD], *new = &ab->sides[AB_NEW];
    if (ab->commands) {
        warn_of_commands(ab, study);
        return;
    }
    warn_of_difference(study, "compilers", old->compiler, new->compiler);
    warn_of_difference(study, "flags", old->flags, new->flags);
    for (enum ab_side_name side = 0; side < AB_SIDES; side++)
        if (!ab->sides[side].listing->optimised)
            bl_note(&study->report.warnings, NULL,
                    "the %s build was compiled without optimisation. Add -O2.",
                    ab_side_names[side]);
}
