#include "harness/running/cases.h"

#include "harness/support.h"

#include <inttypes.h>

/* BL_CASE adds to this before main starts. */
static struct {
    struct bl_case *cases;
    size_t count;
    char *problem;
} added;

static char *problem_with(const char *name)
{
    if (added.count == BL_CASE_LIMIT)
        return bl_format("there are more cases than the limit of %d", BL_CASE_LIMIT);
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            return bl_format("the case name that starts \"%.*s\" has a control character",
                             (int)(at - name), name);
    if (strlen(name) > BL_NAME_LIMIT_BYTES)
        return bl_format("the case name \"%.40s...\" is over %d bytes", name, BL_NAME_LIMIT_BYTES);
    return NULL;
}

static void make_printable(char **string)
{
    BL_TEMPORARY char *given = *string;
    *string = bl_printable(given);
}

static void insert(struct bl_case item)
{
    if (!added.problem)
        added.problem = problem_with(item.name);
    make_printable(&item.group);
    make_printable(&item.name);
    for (size_t i = 0; !added.problem && i < added.count; i++)
        if (strcmp(added.cases[i].name, item.name) == 0)
            added.problem = bl_format("two cases are named %s", item.name);
    if (added.problem) {
        free(item.group);
        free(item.name);
        return;
    }
    size_t at = added.count;
    for (size_t i = 0; i < added.count; i++)
        if (strcmp(added.cases[i].group, item.group) == 0)
            at = i + 1;
    added.cases = bl_resize(added.cases, added.count + 1, sizeof item);
    memmove(added.cases + at + 1, added.cases + at, (added.count - at) * sizeof item);
    added.cases[at] = item;
    added.count++;
}

void bl_add(const char *group, const char *candidate, void (*run)(struct bl_state *state),
            const void *context, const int64_t *parameters, size_t parameter_count)
{
    size_t case_count = parameter_count ? parameter_count : 1;
    for (size_t i = 0; i < case_count; i++) {
        struct bl_case item = {.run = run, .context = context};
        item.parameter = parameter_count ? parameters[i] : 0;
        item.group = parameter_count ? bl_format("%s/%" PRId64, group, item.parameter)
                                     : bl_format("%s", group);
        item.name = bl_format("%s/%s", item.group, candidate);
        insert(item);
    }
}

const struct bl_case *bl_cases(size_t *count)
{
    *count = added.count;
    return added.cases;
}

const char *bl_cases_problem(void)
{
    if (added.problem)
        return added.problem;
    return added.count ? NULL : "this program has no cases; define one with BL_CASE";
}

const char *bl_candidate_of(const struct bl_case *benchmark)
{
    return benchmark->name + strlen(benchmark->group) + 1;
}
