#include "grader/base/file.h"
#include "grader/commands/analyst/compare/comparison.h"
#include "grader/commands/cli/command.h"
#include "harness/reporting/save.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static bool explain_nothing_compared(const struct file_comparison *compared, struct error *error)
{
    const struct recording *old = compared->files[OLD], *new = compared->files[NEW];
    if (compared->set_aside.count > 0)
        return error_set(error, "nothing could be compared. %s", compared->set_aside.lines[0]);
    if (old == new)
        return error_set(error, "%s holds one case; give a second file to compare it with",
                         old->path);
    return error_set(error,
                     "nothing could be compared: the files have no case name in common. %s starts "
                     "with \"%.200s\", and %s with \"%.200s\"",
                     old->path, old->series[0].name, new->path, new->series[0].name);
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool save_page(const struct file_comparison *compared, const struct arguments *arguments,
                      struct error *error)
{
    const char *path = arguments_value(arguments, "html");
    if (!path)
        return true;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (is_same_file(path, arguments->operands[i]))
            return error_set(error, "--html would overwrite the results in %s", path);
    struct text page = {0};
    comparison_write_html(compared, &page);
    /* What is already there may be a link, a pipe or a device, which must stay what it is. */
    bool exists = file_exists(path);
    char *problem = exists ? bl_save(path, text_string(&page)) : NULL;
    bool ok = exists ? !problem || error_set(error, "%s", problem)
                     : file_write(path, page.data, page.length, error);
    free(problem);
    text_free(&page);
    return ok;
}

static int gate(const struct file_comparison *compared, struct error *error)
{
    for (size_t i = 0; i < compared->count; i++)
        if (compared->comparisons[i].verdict == BL_SLOWER)
            return EXIT_SHORT;
    if (!compared->blind)
        return EXIT_DONE;
    error_set(error, "--fail-on-regression cannot vouch for a case that has too few samples, whose "
                     "runs failed, whose figures disagree, or that was set aside in NEW");
    return EXIT_TROUBLE;
}

static int report(const struct file_comparison *compared, const struct arguments *arguments,
                  struct error *error)
{
    if (compared->count == 0) {
        explain_nothing_compared(compared, error);
        return EXIT_TROUBLE;
    }
    if (!save_page(compared, arguments, error))
        return EXIT_TROUBLE;
    struct text out = {0};
    (arguments_value(arguments, "json") ? comparison_write_json : comparison_write_text)(compared,
                                                                                         &out);
    fputs(text_string(&out), stdout);
    text_free(&out);
    return arguments_value(arguments, "fail-on-regression") ? gate(compared, error) : EXIT_DONE;
}

static bool read_statistic(const char *name, enum statistic *statistic, struct error *error)
{
    for (enum statistic each = 0; name && each < STATISTIC_COUNT; each++) {
        if (strcasecmp(name, statistic_names[each]) == 0) {
            *statistic = each;
            return true;
        }
    }
    return !name || error_set(error, "--statistic takes median, mean or cpu, not \"%s\"", name);
}

static int run_compare(const struct arguments *arguments, struct error *error)
{
    const char *effect = arguments_value(arguments, "min-effect");
    double min_effect_percent = BL_MIN_EFFECT_PERCENT;
    if (effect && !bl_parse_percent(effect, &min_effect_percent)) {
        error_set(error, "--min-effect takes a percentage such as 2 or 0.5, not \"%s\"", effect);
        return EXIT_TROUBLE;
    }
    enum statistic statistic = STATISTIC_MEDIAN;
    if (!read_statistic(arguments_value(arguments, "statistic"), &statistic, error))
        return EXIT_TROUBLE;
    struct recording old = {.statistic = statistic}, new = old;
    bool two = arguments->operand_count == SIDES;
    int status = EXIT_TROUBLE;
    if (recording_load(arguments->operands[OLD], &old, error) &&
        (!two || recording_load(arguments->operands[NEW], &new, error))) {
        struct file_comparison compared =
            comparison_make(&old, two ? &new : &old, min_effect_percent);
        status = report(&compared, arguments, error);
        comparison_free(&compared);
    }
    recording_free(&old);
    recording_free(&new);
    return status;
}

COMMAND(compare) = {
    .name = "compare",
    .operands = "OLD [NEW]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Compare results from the harness, Google Benchmark or hyperfine.",
    .audience = FOR_EVERYONE,
    .options =
        {
            {"json", NULL, "write the comparison as JSON"},
            {"html", "FILE", "also save a page that plots every case"},
            {"statistic", "NAME", "compare the median (default), the mean or the cpu time"},
            {"min-effect", "PCT", "the least change that counts (default 2)"},
            {"fail-on-regression", NULL,
             "exit with 1 if any case is slower, 2 if one cannot be judged"},
        },
    .run = run_compare,
};
