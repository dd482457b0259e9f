/* A benchmark program's command line. */
#ifndef HARNESS_RUNNING_OPTIONS_H
#define HARNESS_RUNNING_OPTIONS_H

#include "harness/support.h"

#include <regex.h>

#define BL_UNPINNED UINT64_MAX
#define BL_MIN_EFFECT_PERCENT 2.0

enum {
    BL_ROUND_LIMIT = 1000,
    BL_SAMPLE_LIMIT = 100000,
    BL_LINK_LIMIT = 64,
    BL_DEFAULT_BUDGET_S = 2,
};

struct bl_options {
    bool help, list;
    const char *filter, *json, *google_json; /* NULL if not given */
    uint64_t processes, samples, sample_us, warmup_ms, warmup_cap_ms, timeout_s, seed, pin;
    double min_effect_percent;
    double budget_s;     /* for each case, or 0 for a fixed number of rounds */
    uint64_t iterations; /* 0 unless one case is to run in this process */
    bool details, markdown, fail_on_regression, fail_on_undecided, ignore_layout;
    /* For `benchlings ab`: each group is one case, with its old and its new build as rivals. */
    bool two_builds, ignore_answers;
    bool instructions; /* are counted, and take the place of nanoseconds in every figure */
    size_t links;      /* how many programs each side has, from 1 */
};

/* The plan that --processes or --samples starts from. */
struct bl_options bl_fixed_options(void);

/* With a budget, processes is the most rounds, warmup_ms the least warm-up, and 0 samples leaves
 * their number to the plan. */
struct bl_options bl_budget_options(double budget_s);

/* Sets an option that exists, such as "--seed". Returns NULL, or a message to free. */
char *bl_set_option(const char *name, const char *value, struct bl_options *options);

/* Returns NULL, or a message that the caller frees. */
char *bl_parse_options(int argc, char **argv, struct bl_options *options);

/* These two carry out --filter and --pin, and return NULL or a message too. Unless the first fails,
 * the caller passes the pattern to regfree. */
char *bl_compile_filter(const struct bl_options *options, regex_t *pattern);
char *bl_pin(uint64_t cpu);

void bl_write_help(const char *program, FILE *out);

#endif
