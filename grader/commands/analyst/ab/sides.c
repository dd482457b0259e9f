#include "grader/commands/analyst/ab/sides.h"

#include "grader/base/file.h"
#include "grader/commands/analyst/report/publish.h"

#include <dirent.h>
#include <unistd.h>

const char *const ab_side_names[AB_SIDES] = {[AB_OLD] = "old", [AB_NEW] = "new"};

enum {
    FEWEST_LINKS = 4,
    COUNTED_ROUNDS = 3, /* a count varies only with the inputs */
};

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

struct bl_command ab_command_of(const struct ab_side *side, size_t link)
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

static bool set_program(struct ab_side *side, const char *path, char **arguments, size_t count,
                        uint64_t timeout_s, struct error *error)
{
    side->argv = memory_new(count + 2, sizeof *side->argv);
    memcpy(side->argv + 1, arguments, count * sizeof *arguments);
    if (!file_is_folder(path))
        add_link(side,
                 text_format("%s%s", !strchr(path, '/') && file_exists(path) ? "./" : "", path));
    else if (!add_folder(side, path, error))
        return false;
    const struct bl_command command = ab_command_of(side, 0);
    struct bl_process outcome = {0};
    side->listing = bl_list_cases(&command, timeout_s, &outcome);
    if (!side->listing)
        return error_set(error, "%s: %s", side->given, outcome.reason);
    side->compiler = side->listing->compiler;
    side->flags = side->listing->flags[0] ? side->listing->flags : NULL;
    return true;
}

static bool has_case(const struct ab_side *side, const char *name)
{
    for (size_t i = 0; i < side->listing->count; i++)
        if (strcmp(side->listing->names[i], name) == 0)
            return true;
    return false;
}

static void match_side(struct ab *ab, enum ab_side_name which, const regex_t *filter)
{
    struct ab_side *side = &ab->sides[which];
    side->unmatched = memory_new(side->listing->count + 1, sizeof *side->unmatched);
    for (size_t i = 0; i < side->listing->count; i++) {
        const char *name = side->listing->names[i];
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
    if (!analyst_accept(bl_compile_filter(&ab->options, &filter), error))
        return false;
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
