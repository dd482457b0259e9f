#include "harness/running/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>

enum kind {
    FLAG,
    STRING,
    WHOLE,
    PERCENT,
    SECONDS
};

struct option_row {
    const char *name, *value, *help;
    enum kind kind;
    size_t offset;
    uint64_t least, most;
};

#define AT(field) offsetof(struct bl_options, field)
static const struct option_row rows[] = {
    {"--help", "", "show this", FLAG, AT(help), 0, 0},
    {"--list", "", "name the cases and run nothing", FLAG, AT(list), 0, 0},
    {"--filter", "REGEX", "only the cases whose names match", STRING, AT(filter), 0, 0},
    {"--json", "FILE", "save every sample and the environment", STRING, AT(json), 0, 0},
    {"--google-json", "FILE", "export in Google Benchmark's format", STRING, AT(google_json), 0, 0},
    {"--markdown", "", "print the report as Markdown", FLAG, AT(markdown), 0, 0},
    {"--details", "", "print every figure and warning", FLAG, AT(details), 0, 0},
    {"--budget-s", "N", "the seconds for each case (2)", SECONDS, AT(budget_s), 0, 0},
    {"--processes", "N", "fix the number of rounds", WHOLE, AT(processes), 1, BL_ROUND_LIMIT},
    {"--samples", "N", "fix the samples in each process", WHOLE, AT(samples), 1, BL_SAMPLE_LIMIT},
    {"--sample-us", "N", "a sample's length; 0 is one call", WHOLE, AT(sample_us), 0, 10000000},
    {"--warmup-ms", "N", "the shortest warm-up", WHOLE, AT(warmup_ms), 0, 600000},
    {"--warmup-cap-ms", "N", "stop waiting for steady times (2000)", WHOLE, AT(warmup_cap_ms), 0,
     600000},
    {"--timeout-s", "N", "the deadline for each process (60)", WHOLE, AT(timeout_s), 1, 86400},
    {"--seed", "N", "fixes the order and the inputs (1)", WHOLE, AT(seed), 0, UINT64_MAX},
    {"--pin", "CPU", "keep every process on this CPU", WHOLE, AT(pin), 0, CPU_SETSIZE - 1},
    {"--min-effect", "PCT", "the least change that counts (2)", PERCENT, AT(min_effect_percent), 0,
     0},
    {"--ignore-layout", "", "judge the code where it happens to lie", FLAG, AT(ignore_layout), 0,
     0},
    {"--fail-on-regression", "", "exit with 1 if a rival is slower", FLAG, AT(fail_on_regression),
     0, 0},
    {"--fail-on-undecided", "", "and also if one is undecided", FLAG, AT(fail_on_undecided), 0, 0},
    {"--iterations", "N", "run one case N times in this process", WHOLE, AT(iterations), 1,
     UINT64_MAX},
};

struct bl_options bl_fixed_options(void)
{
    return (struct bl_options){.processes = 10,
                               .samples = 50,
                               .sample_us = 1000,
                               .warmup_ms = 300,
                               .warmup_cap_ms = 2000,
                               .timeout_s = 60,
                               .seed = 1,
                               .pin = BL_UNPINNED,
                               .links = 1,
                               .min_effect_percent = BL_MIN_EFFECT_PERCENT};
}

struct bl_options bl_budget_options(double budget_s)
{
    struct bl_options options = bl_fixed_options();
    options.budget_s = budget_s;
    options.processes = BL_ROUND_LIMIT;
    options.samples = 0;
    options.sample_us = 100;
    options.warmup_ms = 0;
    return options;
}

static char *store_whole(const struct option_row *row, const char *value, uint64_t *field)
{
    char *end;
    errno = 0;
    *field = strtoull(value, &end, 10);
    if (isdigit((unsigned char)*value) && !*end && !errno && *field >= row->least &&
        *field <= row->most)
        return NULL;
    return bl_format("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                     row->name, row->least, row->most, value);
}

/* Accepts "2" and "0.5", and for a percentage "2%". */
static char *store_decimal(const struct option_row *row, const char *value, double *field)
{
    char *end;
    *field = strtod(value, &end);
    bool plain = end > value && end == value + strspn(value, "0123456789.") && isfinite(*field);
    if (row->kind == PERCENT && !(plain && (!*end || strcmp(end, "%") == 0)))
        return bl_format("%s takes a percentage such as 2 or 0.5, not \"%s\"", row->name, value);
    if (row->kind == SECONDS && !(plain && !*end && *field >= 0.01 && *field <= 86400))
        return bl_format("%s takes seconds from 0.01 to 86400, such as 2 or 0.5, not \"%s\"",
                         row->name, value);
    return NULL;
}

static char *store(const struct option_row *row, const char *value, struct bl_options *options)
{
    void *field = (char *)options + row->offset;
    if (row->kind == FLAG) {
        *(bool *)field = true;
        return value ? bl_format("%s takes no value", row->name) : NULL;
    }
    if (!value)
        return bl_format("%s needs a value: %s %s", row->name, row->name, row->value);
    if (row->kind == WHOLE)
        return store_whole(row, value, field);
    if (row->kind != STRING)
        return store_decimal(row, value, field);
    *(const char **)field = value;
    return NULL;
}

static const struct option_row *find_row(const char *word)
{
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < BL_COUNT_OF(rows); i++)
        if (strlen(rows[i].name) == length && strncmp(rows[i].name, word, length) == 0)
            return &rows[i];
    return NULL;
}

char *bl_set_option(const char *name, const char *value, struct bl_options *options)
{
    char *problem = store(find_row(name), value, options);
    if (options->warmup_cap_ms < options->warmup_ms)
        options->warmup_cap_ms = options->warmup_ms;
    return problem;
}

static char *store_all(int argc, char **argv, struct bl_options *options)
{
    for (int i = 1; i < argc; i++) {
        const struct option_row *row = find_row(argv[i]);
        if (!row)
            return bl_format("there is no option \"%s\"; see --help", argv[i]);
        const char *value = strchr(argv[i], '=');
        if (value)
            value++;
        else if (row->kind != FLAG && i + 1 < argc && !find_row(argv[i + 1]))
            value = argv[++i];
        char *problem = bl_set_option(row->name, value, options);
        if (problem)
            return problem;
    }
    return NULL;
}

char *bl_parse_options(int argc, char **argv, struct bl_options *options)
{
    /* A fixed plan and a budget have different defaults, so first see which was asked for. */
    struct bl_options given = {0};
    free(store_all(argc, argv, &given));
    bool fixed = given.budget_s == 0 && (given.processes || given.samples || given.iterations);
    *options = fixed ? bl_fixed_options() : bl_budget_options(BL_DEFAULT_BUDGET_S);
    return store_all(argc, argv, options);
}

char *bl_compile_filter(const struct bl_options *options, regex_t *pattern)
{
    int code = regcomp(pattern, options->filter ? options->filter : "^", REG_EXTENDED | REG_NOSUB);
    if (code == 0)
        return NULL;
    char reason[100];
    regerror(code, pattern, reason, sizeof reason);
    return bl_format("--filter \"%s\" is not a regular expression: %s", options->filter, reason);
}

char *bl_pin(uint64_t cpu)
{
    if (cpu == BL_UNPINNED)
        return NULL;
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    if (sched_setaffinity(0, sizeof set, &set) == 0)
        return NULL;
    return bl_format("cannot pin to CPU %" PRIu64 ": %s", cpu,
                     errno == EINVAL ? "it does not exist or is not allowed" : strerror(errno));
}

void bl_write_help(const char *program, FILE *out)
{
    fprintf(out, "Usage: %s [OPTIONS]\n\n", program);
    for (const struct option_row *row = rows; row < rows + BL_COUNT_OF(rows); row++)
        fprintf(out, "  %s %-*s%s\n", row->name, 21 - (int)strlen(row->name), row->value,
                row->help);
}
