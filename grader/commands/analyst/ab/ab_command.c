#include "grader/base/memory.h"
#include "grader/commands/analyst/ab/reports.h"
#include "grader/commands/cli/command.h"
#include "harness/findings/gate.h"
#include "harness/reporting/save.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Takes over a problem from the harness, which may be NULL. */
static bool no_problem(char *problem, struct error *error)
{
    bool ok = !problem || error_set(error, "%s", problem);
    free(problem);
    return ok;
}

static bool read_options(const struct arguments *arguments, struct ab *ab, struct error *error)
{
    /* The harness reads these, so that they mean the same and have the same limits in both. */
    static const char *const shared[] = {"--budget-s",  "--min-effect",    "--filter",
                                         "--timeout-s", "--seed",          "--pin",
                                         "--warmup-ms", "--warmup-cap-ms", "--processes"};
    struct bl_options *options = &ab->options;
    *options = bl_budget_options(BL_DEFAULT_BUDGET_S);
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        const char *value = arguments_value(arguments, shared[i] + 2);
        if (value && !no_problem(bl_set_option(shared[i], value, options), error))
            return false;
    }
    options->two_builds = true;
    options->details = arguments_value(arguments, "details");
    options->ignore_answers = arguments_value(arguments, "ignore-answers");
    options->fail_on_regression = arguments_value(arguments, "fail-on-regression");
    options->fail_on_undecided = arguments_value(arguments, "fail-on-undecided");
    options->ignore_layout = arguments_value(arguments, "ignore-layout");
    options->instructions = arguments_value(arguments, "instructions");
    ab->prepare = arguments_value(arguments, "prepare");
    ab->commands = arguments_value(arguments, "commands");
    return true;
}

static bool check_page_path(const struct arguments *arguments, struct error *error)
{
    const char *path = arguments_value(arguments, "html");
    struct stat page, operand;
    for (size_t i = 0; path && i < arguments->operand_count; i++)
        if (stat(path, &page) == 0 && stat(arguments->operands[i], &operand) == 0 &&
            page.st_dev == operand.st_dev && page.st_ino == operand.st_ino)
            return error_set(error, "--html would overwrite %s", arguments->operands[i]);
    return no_problem(bl_check_writable(path), error);
}

static bool save_page(const struct ab_report *report, const char *path, struct error *error)
{
    if (!path)
        return true;
    struct text page = {0};
    ab_write_page(report, &page);
    bool ok = no_problem(bl_save(path, text_string(&page)), error);
    text_free(&page);
    return ok;
}

static int status_of(const struct ab_report *report, struct error *error)
{
    const struct bl_study *study = report->study;
    const char *why = "nothing could be compared";
    enum bl_exit_status status = study->comparison_count ? BL_EXIT_DONE : BL_EXIT_TROUBLE;
    if (study->interrupted)
        return EXIT_DONE; /* the signal decides */
    if (study->options.fail_on_regression || study->options.fail_on_undecided)
        status = bl_gate(study, report->ab->sides[AB_OLD].unmatched_count, &why);
    fflush(stdout);
    if (status == BL_EXIT_NO)
        fprintf(stderr, "benchlings: %s\n", why);
    if (status == BL_EXIT_TROUBLE)
        error_set(error, "%s", why);
    return (int)status;
}

static int measure(struct ab *ab, const struct arguments *arguments, struct error *error)
{
    const struct bl_contents *new = &ab->sides[AB_NEW].contents;
    /* ab_warn says which build lacks optimisation. */
    const struct bl_build build = {
        .compiler = new->compiler, .flags = new->flags, .optimised = true};
    struct bl_environment environment = bl_environment_read("", &build);
    const struct bl_launcher launcher = {.launch = ab_launch, .context = ab, .notices = stderr};
    struct bl_study study = bl_study_run(ab->cases, ab->case_count, &ab->options, &launcher);
    bl_study_analyse(&study);
    ab_warn(ab, &study);
    bl_study_warn(&study, &build);
    const struct ab_report report = {.ab = ab, .study = &study, .environment = &environment};
    bool saved = save_page(&report, arguments_value(arguments, "html"), error);
    (arguments_value(arguments, "json") ? ab_write_json : ab_write_text)(&report, stdout);
    int status = saved ? status_of(&report, error) : EXIT_TROUBLE;
    bl_study_free(&study);
    bl_environment_free(&environment);
    return status;
}

static int run_ab(const struct arguments *arguments, struct error *error)
{
    struct ab ab = {0};
    if (!read_options(arguments, &ab, error) || !check_page_path(arguments, error) ||
        !no_problem(bl_pin(&ab.options), error))
        return EXIT_TROUBLE;
    bl_catch_signals();
    int status = ab_find_cases(&ab, arguments->operands, arguments->operand_count, error)
                     ? measure(&ab, arguments, error)
                     : EXIT_TROUBLE;
    int signal_number = bl_release_signals();
    ab_free(&ab);
    return signal_number && status != EXIT_TROUBLE ? BL_EXIT_SIGNAL + signal_number : status;
}

COMMAND(ab) = {
    .name = "ab",
    .operands = "OLD NEW",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX, /* any more are arguments for both programs */
    .summary = "Run two builds of a harness program, or two commands, against each other",
    .audience = FOR_EVERYONE,
    .options =
        {
            {"commands", NULL, "OLD and NEW are command lines for sh"},
            {"prepare", "COMMAND", "run this before every process, untimed"},
            {"instructions", NULL, "count instructions, and do not time"},
            {"budget-s", "N", "the seconds for each case, for both sides together (default 2)"},
            {"min-effect", "PCT", "the least change that counts (default 2)"},
            {"filter", "REGEX", "only the cases whose names match"},
            {"json", NULL, "write every sample and outcome as JSON"},
            {"html", "FILE", "also save a page that plots every case"},
            {"details", NULL, "print every figure and warning"},
            {"fail-on-regression", NULL,
             "exit with 1 if a case is slower, or 2 if one failed or vanished"},
            {"fail-on-undecided", NULL, "and with 1 if one is undecided"},
            {"ignore-answers", NULL, "time the two even if their answers or outputs differ"},
            {"ignore-layout", NULL, "judge the code where it happens to lie"},
            {"warmup-ms", "N", "warm up each process for at least this long"},
            {"warmup-cap-ms", "N", "and for at most this long (default 2000)"},
            {"processes", "N", "run at most this many rounds (default 1000)"},
            {"timeout-s", "N", "the deadline for each process (default 60)"},
            {"seed", "N", "fixes the order and the inputs (default 1)"},
            {"pin", "CPU", "keep every process on this CPU"},
        },
    .run = run_ab,
};
