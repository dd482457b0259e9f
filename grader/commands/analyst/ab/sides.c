#include "grader/commands/analyst/ab/sides.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "harness/support.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const ab_side_names[AB_SIDES] = {[AB_OLD] = "old", [AB_NEW] = "new"};

enum {
    FEWEST_LINKS = 4,
    COUNTED_ROUNDS = 3, /* a count varies only with the inputs */
};

static const double short_command_ns = 5e6;

static void add_case(struct ab *ab, const char *name)
{
    for (enum ab_side_name side = 0; side < AB_SIDES; side++) {
        ab->cases = memory_grow(ab->cases, ab->case_count, sizeof *ab->cases);
        ab->cases[ab->case_count++] = (struct bl_case){
            .group = text_copy(name), .name = text_format("%s/%s", name, ab_side_names[side])};
    }
}

static void add_link(struct ab_side *side, char *program)
{
    side->links = memory_grow(side->links, side->link_count, sizeof *side->links);
    side->links[side->link_count++] = program;
}

static void set_command_line(struct ab_side *side, char *line)
{
    add_link(side, text_copy("/bin/sh"));
    side->argv = memory_new(4, sizeof *side->argv);
    side->argv[1] = "-c";
    side->argv[2] = line;
}

static struct bl_command command_of(const struct ab_side *side, size_t link)
{
    side->argv[0] = side->links[link];
    return (struct bl_command){.program = side->links[link],
                               .argv = side->argv,
                               .environment = environ,
                               .output = BL_DISCARDED};
}

static bool add_folder(struct ab_side *side, const char *folder, struct error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, versionsort);
    if (count < 0)
        return error_system(error, "cannot read %s", side->given);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        if (!file_is_folder(path) && access(path, X_OK) == 0)
            add_link(side, path);
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
    if (side->link_count >= FEWEST_LINKS && side->link_count <= BL_LINK_LIMIT)
        return true;
    return error_set(error,
                     "a folder must hold %d to %d links of one program, and %s holds %zu. "
                     "`benchlings links` makes them",
                     FEWEST_LINKS, BL_LINK_LIMIT, side->given, side->link_count);
}

static bool have_same_cases(const struct bl_contents *first, const struct bl_contents *other)
{
    bool same = first->count == other->count;
    for (size_t i = 0; same && i < first->count; i++)
        same = strcmp(first->names[i], other->names[i]) == 0;
    return same;
}

static bool list_link(struct ab_side *side, size_t link, uint64_t timeout_s, struct error *error)
{
    const struct bl_command command = command_of(side, link);
    struct bl_contents contents = {0};
    char *problem = bl_list_cases(&command, timeout_s, link == 0 ? &side->contents : &contents);
    if (!problem && link > 0 && !have_same_cases(&side->contents, &contents))
        problem = text_copy("has other cases than the first program in its folder");
    bool ok = !problem || error_set(error, "%s: %s", command.program, problem);
    bl_contents_free(&contents);
    free(problem);
    return ok;
}

static bool set_program(struct ab_side *side, const char *path, char **arguments, size_t count,
                        uint64_t timeout_s, struct error *error)
{
    side->argv = memory_new(count + 2, sizeof *side->argv);
    memcpy(side->argv + 1, arguments, count * sizeof *arguments);
    bool ok = true;
    if (file_is_folder(path))
        ok = add_folder(side, path, error);
    else
        add_link(side,
                 text_format("%s%s", !strchr(path, '/') && file_exists(path) ? "./" : "", path));
    for (size_t link = 0; ok && link < side->link_count; link++)
        ok = list_link(side, link, timeout_s, error);
    return ok;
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
        if (!has_case(&ab->sides[which == AB_OLD ? AB_NEW : AB_OLD], name))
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

static bool plan_links(struct ab *ab, struct error *error)
{
    const struct ab_side *old = &ab->sides[AB_OLD], *new = &ab->sides[AB_NEW];
    if (old->link_count != new->link_count)
        return error_set(error,
                         "both sides need the same number of links, but %s has %zu and %s has %zu",
                         old->given, old->link_count, new->given, new->link_count);
    if (ab->options.processes < old->link_count)
        return error_set(error, "--processes must allow a round for each of the %zu links",
                         old->link_count);
    ab->options.links = old->link_count;
    return true;
}

/* A count is the same at every address and on every run, so it needs no links and no budget. */
static bool plan_counts(struct ab *ab, struct error *error)
{
    ab->options.budget_s = 0;
    ab->options.samples = 1;
    if (ab->options.processes == BL_ROUND_LIMIT)
        ab->options.processes = COUNTED_ROUNDS;
    ab->iterations = memory_new(ab->case_count / AB_SIDES, sizeof *ab->iterations);
    return counter_open(&ab->counter, ab->options.timeout_s, error);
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
    else if (!match_cases(ab, error))
        return false;
    return ab->options.instructions ? plan_counts(ab, error) : plan_links(ab, error);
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
    double own_ns = fmax(1, wall_ns - (double)ending.waiting_ns);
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
                                  .profile.warm_mean_ns = own_ns,
                                  .sample_count = 1,
                                  .elapsed_ns = memory_new(1, sizeof(uint64_t))};
    process.elapsed_ns[0] = process.wall_ns;
    return process;
}

static struct bl_process run_side(struct ab *ab, const struct bl_job *job)
{
    size_t index = (size_t)(job->benchmark - ab->cases);
    struct ab_side *side = &ab->sides[index % AB_SIDES];
    const struct bl_command command = command_of(side, job->link);
    const char *name = job->benchmark->group;
    if (ab->options.instructions && !job->answer_only)
        return ab->commands ? count_command(&ab->counter, &command)
                            : count_case(&ab->counter, &command, name, job->seed,
                                         &ab->iterations[index / AB_SIDES]);
    if (!ab->commands)
        return bl_launch(&command, name, job, ab->options.timeout_s);
    struct bl_process process = run_command_line(command, job->answer_only, ab->options.timeout_s);
    if (side->first_run_ns == 0)
        side->first_run_ns = (uint64_t)process.profile.warm_mean_ns;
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
    if (old && new &&strcmp(old, new) != 0)
        bl_note(&study->report.warnings, NULL,
                "the builds differ in their %s: \"%s\", then \"%s\".", what, old, new);
}

/* Such as make, which finds everything up to date on its second run. */
static void warn_of_idle_runs(const struct ab *ab, enum ab_side_name side, struct bl_study *study)
{
    const struct bl_result *result = &study->results[side];
    if (ab->prepare || ab->options.instructions || !bl_succeeded(result))
        return;
    double first_ns = (double)ab->sides[side].first_run_ns, later_ns = INFINITY;
    for (size_t i = 0; i < result->round_count; i++)
        later_ns = fmin(later_ns, result->rounds[i].process.profile.warm_mean_ns);
    if (first_ns > 3 * later_ns + 2 * short_command_ns)
        bl_note(&study->report.warnings, NULL,
                "the %s command's first run took %.0f times as long as a later one. "
                "If later runs find the work already done, undo it with --prepare, "
                "as in --prepare 'make clean'.",
                ab_side_names[side], first_ns / later_ns);
}

static void warn_of_commands(const struct ab *ab, struct bl_study *study)
{
    warn_of_idle_runs(ab, AB_OLD, study);
    warn_of_idle_runs(ab, AB_NEW, study);
    const struct bl_result *new = &study->results[AB_NEW];
    if (new->comparison && !ab->options.instructions &&
        (new->median_ns < short_command_ns || new->baseline->median_ns < short_command_ns))
        bl_note(&study->report.warnings, NULL,
                "a command takes under 5 ms. Starting its shell is "
                "much of that, and pulls the ratio towards 1. If it "
                "has nothing left to do, see --prepare.");
}

void ab_reword_failure(const struct ab *ab, struct bl_study *study)
{
    struct bl_process *failure = &study->results[AB_NEW].failure;
    if (ab->commands && failure->status == BL_WRONG_ANSWER)
        snprintf(failure->reason, sizeof failure->reason,
                 "its output differs from the old command's, so it was not timed; if that is "
                 "meant, add --ignore-answers");
}

void ab_warn(const struct ab *ab, struct bl_study *study)
{
    const struct bl_contents *old = &ab->sides[AB_OLD].contents, *new = &ab->sides[AB_NEW].contents;
    if (ab->commands) {
        warn_of_commands(ab, study);
        return;
    }
    warn_of_difference(study, "compilers", old->compiler, new->compiler);
    warn_of_difference(study, "flags", old->flags, new->flags);
    for (enum ab_side_name side = 0; side < AB_SIDES; side++)
        if (!ab->sides[side].contents.optimised)
            bl_note(&study->report.warnings, NULL,
                    "the %s build was compiled without optimisation. Add -O2.",
                    ab_side_names[side]);
}

void ab_free(struct ab *ab)
{
    for (size_t i = 0; i < ab->case_count; i++) {
        free(ab->cases[i].group);
        free(ab->cases[i].name);
    }
    free(ab->cases);
    free(ab->iterations);
    counter_close(&ab->counter);
    for (struct ab_side *side = ab->sides; side < ab->sides + AB_SIDES; side++) {
        free(side->given);
        for (size_t i = 0; i < side->link_count; i++)
            free(side->links[i]);
        free(side->links);
        free(side->argv);
        free(side->unmatched);
        bl_contents_free(&side->contents);
    }
}
