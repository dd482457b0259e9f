#include "grader/commands/analyst/ab/sides.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "harness/support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const ab_side_names[AB_SIDES] = {[AB_OLD] = "old", [AB_NEW] = "new"};

static const double short_command_ns = 5e6;

static void add_case(struct ab *ab, const char *name)
{
    for (enum ab_side_name side = 0; side < AB_SIDES; side++) {
        ab->cases = memory_grow(ab->cases, ab->case_count, sizeof *ab->cases);
        ab->cases[ab->case_count++] =
            (struct bl_case){.group = text_copy(name),
                             .name = text_format("%s/%s", name, ab_side_names[side]),
                             .context = &ab->sides[side]};
    }
}

static void set_command_line(struct ab_side *side, char *line)
{
    side->program = text_copy("/bin/sh");
    side->argv = memory_new(4, sizeof *side->argv);
    memcpy(side->argv, (char *[]){"sh", "-c", line}, 3 * sizeof *side->argv);
}

static struct bl_command command_of(const struct ab_side *side)
{
    return (struct bl_command){.program = side->program,
                               .argv = side->argv,
                               .environment = environ,
                               .output = BL_DISCARDED};
}

static bool set_program(struct ab_side *side, const char *path, char **arguments, size_t count,
                        uint64_t timeout_s, struct error *error)
{
    side->program = text_format("%s%s", !strchr(path, '/') && file_exists(path) ? "./" : "", path);
    side->argv = memory_new(count + 3, sizeof *side->argv);
    side->argv[0] = side->program;
    memcpy(side->argv + 1, arguments, count * sizeof *arguments);
    /* A harness that does not know the request then ends at once, and does not run its cases. */
    side->argv[count + 1] = "--list";
    const struct bl_command command = command_of(side);
    char *problem = bl_list_cases(&command, timeout_s, &side->contents);
    side->argv[count + 1] = NULL;
    if (!problem)
        return true;
    error_set(error, "%s: %s", side->given, problem);
    free(problem);
    return false;
}

static bool has_case(const struct ab_side *side, const char *name)
{
    for (size_t i = 0; i < side->contents.count; i++)
        if (strcmp(side->contents.names[i], name) == 0)
            return true;
    return false;
}

static void match_side(struct ab *ab, enum ab_side_name which, const regex_t *filter)
{
    struct ab_side *side = &ab->sides[which];
    side->unmatched = memory_new(side->contents.count + 1, sizeof *side->unmatched);
    for (size_t i = 0; i < side->contents.count; i++) {
        const char *name = side->contents.names[i];
        if (regexec(filter, name, 0, NULL, 0) != 0)
            continue;
        if (!has_case(&ab->sides[!which], name))
            side->unmatched[side->unmatched_count++] = name;
        else if (which == AB_OLD)
            add_case(ab, name);
    }
}

static bool match_cases(struct ab *ab, struct error *error)
{
    regex_t filter;
    char *problem = bl_compile_filter(&ab->options, &filter);
    if (problem) {
        error_set(error, "%s", problem);
        free(problem);
        return false;
    }
    match_side(ab, AB_OLD, &filter);
    match_side(ab, AB_NEW, &filter);
    regfree(&filter);
    if (ab->case_count > 0)
        return true;
    if (ab->options.filter)
        return error_set(error, "no case that both builds have matches \"%s\"", ab->options.filter);
    return error_set(error,
                     "the builds have no case name in common. The old one starts with \"%s\", and "
                     "the new one with \"%s\"",
                     ab->sides[AB_OLD].unmatched[0], ab->sides[AB_NEW].unmatched[0]);
}

bool ab_find_cases(struct ab *ab, char **operands, size_t operand_count, struct error *error)
{
    if (ab->commands && operand_count > AB_SIDES)
        return error_set(
            error, "--commands takes two command lines, each in quotes, and did not expect \"%s\"",
            operands[AB_SIDES]);
    if (ab->commands && ab->options.filter)
        return error_set(error, "--filter picks cases, and with --commands there is only one");
    for (enum ab_side_name side = 0; side < AB_SIDES; side++) {
        ab->sides[side].given = bl_printable(operands[side]);
        if (!operands[side][0])
            return error_set(error, "the %s %s is empty", ab_side_names[side],
                             ab->commands ? "command" : "program's name");
        if (ab->commands)
            set_command_line(&ab->sides[side], operands[side]);
        else if (!set_program(&ab->sides[side], operands[side], operands + AB_SIDES,
                              operand_count - AB_SIDES, ab->options.timeout_s, error))
            return false;
    }
    if (ab->commands)
        add_case(ab, "command");
    return ab->commands || match_cases(ab, error);
}

/* One run of a command line is a process with one sample, and its output is its answer. */
static struct bl_process run_command_line(struct bl_command command, bool answer_only,
                                          uint64_t timeout_s)
{
    command.output = answer_only ? BL_HASHED : BL_DISCARDED;
    command.errors = answer_only ? BL_SHOWN : BL_DISCARDED;
    struct bl_process process = {0};
    struct bl_ending ending = bl_run_child(&command, timeout_s, &process);
    if (process.status != BL_OK)
        return process;
    double wall_ns = (double)process.wall_ns;
    process = (struct bl_process){.answer = ending.output_hash,
                                  .answered = true,
                                  .settled = true,
                                  .cold_ns = process.wall_ns,
                                  .wall_ns = process.wall_ns,
                                  .loop_ns = process.wall_ns,
                                  .batch = 1,
                                  .call_wall_ns = wall_ns,
                                  .mean_ns = wall_ns,
                                  .cpu_ns = (double)ending.cpu_ns,
                                  .cpu_share = (double)ending.cpu_ns / wall_ns,
                                  .waiting_share = (double)ending.waiting_ns / wall_ns,
                                  .profile.warm_mean_ns = wall_ns,
                                  .sample_count = 1,
                                  .elapsed_ns = memory_new(1, sizeof(uint64_t))};
    process.elapsed_ns[0] = process.wall_ns;
    return process;
}

struct bl_process ab_launch(void *context, const struct bl_job *job)
{
    struct ab *ab = context;
    const struct bl_command command = command_of(job->benchmark->context);
    return ab->commands ? run_command_line(command, job->answer_only, ab->options.timeout_s)
                        : bl_launch(&command, job->benchmark->group, job, ab->options.timeout_s);
}

static void warn_of_difference(struct bl_study *study, const char *what, const char *old,
                               const char *new)
{
    if (old && new &&strcmp(old, new) != 0)
        bl_study_add_warning(
            study,
            text_format("the builds differ in their %s: \"%s\", then \"%s\".", what, old, new));
}

static void warn_of_commands(struct bl_study *study)
{
    struct bl_result *new = &study->results[AB_NEW];
    if (new->failure.status == BL_WRONG_ANSWER)
        snprintf(new->failure.reason, sizeof new->failure.reason,
                 "its output differs from the old command's, so it was not timed; if that is "
                 "meant, add --ignore-answers");
    if (new->comparison &&
        (new->median_ns < short_command_ns || new->baseline->median_ns < short_command_ns))
        bl_study_add_warning(study, text_copy("a command takes under 5 ms. Starting its shell is "
                                              "much of that, and pulls the ratio towards 1."));
}

void ab_warn(const struct ab *ab, struct bl_study *study)
{
    const struct bl_contents *old = &ab->sides[AB_OLD].contents, *new = &ab->sides[AB_NEW].contents;
    if (ab->commands) {
        warn_of_commands(study);
        return;
    }
    warn_of_difference(study, "compilers", old->compiler, new->compiler);
    warn_of_difference(study, "flags", old->flags, new->flags);
    for (enum ab_side_name side = 0; side < AB_SIDES; side++)
        if (!ab->sides[side].contents.optimised)
            bl_study_add_warning(
                study, text_format("the %s build was compiled without optimisation. Add -O2.",
                                   ab_side_names[side]));
}

void ab_free(struct ab *ab)
{
    for (size_t i = 0; i < ab->case_count; i++) {
        free(ab->cases[i].group);
        free(ab->cases[i].name);
    }
    free(ab->cases);
    for (struct ab_side *side = ab->sides; side < ab->sides + AB_SIDES; side++) {
        free(side->given);
        free(side->program);
        free(side->argv);
        free(side->unmatched);
        bl_contents_free(&side->contents);
    }
}
