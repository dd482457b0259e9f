#include "harness/running/environment.h"

#include "harness/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

/* Words for a file that holds a number, which is 0 or not. */
static char *read_switch(const char *root, const char *path, const char *zero, const char *other)
{
    char *value = read_value(root, path, ""), *word = NULL;
    if (value && strspn(value, "0123456789") == strlen(value))
        word = bl_format("%s", strcmp(value, "0") == 0 ? zero : other);
    free(value);
    return word;
}

static char *read_turbo(const char *root)
{
    char *intel = read_switch(root, CPUS "/intel_pstate/no_turbo", "on", "off");
    return intel ? intel : read_switch(root, CPUS "/cpufreq/boost", "off", "on");
}

/* Of the first CPU that the process may use, which is the only one if it is pinned. */
static char *read_governor(const char *root, const char *affinity)
{
    char *path = bl_format(CPUS "/cpu%ld/cpufreq/scaling_governor",
                           affinity ? strtol(affinity, NULL, 10) : 0);
    char *governor = read_value(root, path, "");
    free(path);
    return governor;
}

static char *read_load(const char *root)
{
    char *load = read_value(root, "/proc/loadavg", "");
    if (load)
        load[strcspn(load, " ")] = '\0';
    return load;
}

/* clang's version ends with a space. */
static char *trimmed(const char *string)
{
    int length = (int)strlen(string);
    while (length > 0 && string[length - 1] == ' ')
        length--;
    char *cut = bl_format("%.*s", length, string), *printable = bl_printable(cut);
    free(cut);
    return printable;
}

static char *date_now(void)
{
    char date[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return bl_format("%s", date);
}

struct bl_environment bl_environment_read(const char *root, const struct bl_build *build)
{
    char *affinity = read_value(root, "/proc/self/status", "Cpus_allowed_list");
    return (struct bl_environment){{
        [BL_FACT_DATE] = date_now(),
        [BL_FACT_CPU] = read_value(root, "/proc/cpuinfo", "model name"),
        [BL_FACT_KERNEL] = read_value(root, "/proc/sys/kernel/osrelease", ""),
        [BL_FACT_COMPILER] = build->compiler ? trimmed(build->compiler) : NULL,
        [BL_FACT_FLAGS] = build->flags ? trimmed(build->flags) : NULL,
        [BL_FACT_GOVERNOR] = read_governor(root, affinity),
        [BL_FACT_TURBO] = read_turbo(root),
        [BL_FACT_SMT] = read_switch(root, CPUS "/smt/active", "off", "on"),
        [BL_FACT_ASLR] = read_switch(root, "/proc/sys/kernel/randomize_va_space", "off", "on"),
        [BL_FACT_AFFINITY] = affinity,
        [BL_FACT_LOAD] = read_load(root),
    }};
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
