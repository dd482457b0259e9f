#include "harness/running/environment.h"

#include "harness/support.h"

#include <time.h>

#define CPUS "/sys/devices/system/cpu"

/* The first line that starts with the key, without the key and any colon; NULL if there is none. */
static char *read_value(const char *root, const char *path, const char *key)
{
    char *full_path = bl_format("%s%s", root, path), *line = NULL, *value = NULL;
    FILE *file = fopen(full_path, "re");
    for (size_t room = 0; file && !value && getline(&line, &room, file) > 0;) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *rest = line + strlen(key) + strspn(line + strlen(key), " \t:");
        int length = (int)strcspn(rest, "\n");
        value = length ? bl_format("%.*s", length, rest) : NULL;
    }
    if (file)
        fclose(file);
    free(line);
    free(full_path);
    return value;
}

/* Where the system states a fact. The first source that has it counts. */
static const struct source {
    enum bl_fact fact;
    const char *path, *key;
    const char *if_zero, *otherwise; /* words for a switch */
} sources[] = {
    {BL_FACT_CPU, "/proc/cpuinfo", "model name", NULL, NULL},
    {BL_FACT_KERNEL, "/proc/sys/kernel/osrelease", "", NULL, NULL},
    {BL_FACT_AFFINITY, "/proc/self/status", "Cpus_allowed_list", NULL, NULL},
    {BL_FACT_LOAD, "/proc/loadavg", "", NULL, NULL},
    {BL_FACT_TURBO, CPUS "/intel_pstate/no_turbo", "", "on", "off"},
    {BL_FACT_TURBO, CPUS "/cpufreq/boost", "", "off", "on"},
    {BL_FACT_SMT, CPUS "/smt/active", "", "off", "on"},
    {BL_FACT_ASLR, "/proc/sys/kernel/randomize_va_space", "", "off", "on"},
};

static char *read_source(const char *root, const struct source *source)
{
    char *value = read_value(root, source->path, source->key), *word = NULL;
    if (!value || !source->if_zero)
        return value;
    if (strspn(value, "0123456789") == strlen(value))
        word = strdup(strcmp(value, "0") == 0 ? source->if_zero : source->otherwise);
    free(value);
    return word;
}

/* clang's version ends with a space. */
static char *trimmed(const char *string)
{
    char *copy = string ? bl_printable(string) : NULL;
    for (size_t length = copy ? strlen(copy) : 0; length > 0 && copy[length - 1] == ' '; length--)
        copy[length - 1] = '\0';
    return copy;
}

struct bl_environment bl_environment_read(const char *root, const struct bl_build *build)
{
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    struct bl_environment environment = {{0}};
    char **facts = environment.facts;
    for (size_t i = 0; i < BL_COUNT_OF(sources); i++)
        if (!facts[sources[i].fact])
            facts[sources[i].fact] = read_source(root, &sources[i]);
    if (facts[BL_FACT_LOAD])
        facts[BL_FACT_LOAD][strcspn(facts[BL_FACT_LOAD], " ")] = '\0';
    /* Of the first CPU that the process may use, which is the only one if it is pinned. */
    long cpu = facts[BL_FACT_AFFINITY] ? strtol(facts[BL_FACT_AFFINITY], NULL, 10) : 0;
    char path[100];
    snprintf(path, sizeof path, CPUS "/cpu%ld/cpufreq/scaling_governor", cpu);
    facts[BL_FACT_GOVERNOR] = read_value(root, path, "");
    facts[BL_FACT_DATE] = strdup(date);
    facts[BL_FACT_COMPILER] = trimmed(build->compiler);
    facts[BL_FACT_FLAGS] = trimmed(build->flags);
    return environment;
}

void bl_environment_free(struct bl_environment *environment)
{
    for (int fact = 0; fact < BL_FACT_COUNT; fact++)
        free(environment->facts[fact]);
}

const char *bl_fact_id(enum bl_fact fact)
{
    static const char *const ids[BL_FACT_COUNT] = {
        [BL_FACT_DATE] = "date",         [BL_FACT_CPU] = "cpu",     [BL_FACT_KERNEL] = "kernel",
        [BL_FACT_COMPILER] = "compiler", [BL_FACT_FLAGS] = "flags", [BL_FACT_GOVERNOR] = "governor",
        [BL_FACT_TURBO] = "turbo",       [BL_FACT_SMT] = "smt",     [BL_FACT_ASLR] = "aslr",
        [BL_FACT_AFFINITY] = "affinity", [BL_FACT_LOAD] = "load",
    };
    return ids[fact];
}
