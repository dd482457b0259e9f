#include "grader/commands/analyst/ab/runs.h"
#include "grader/commands/analyst/report/publish.h"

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
        if (value && !analyst_accept(bl_set_option(shared[i], value, options), error))
            return false;
    }
    options->two_builds = true;
    options->details = arguments_value(arguments, "details");
    options->ignore_answers = arguments_value(arguments, "ignore-answers");
    options->ignore_layout = arguments_value(arguments, "ignore-layout");
    options->instructions = arguments_value(arguments, "instructions");
    ab->prepare = arguments_value(arguments, "prepare");
    ab->commands = arguments_value(arguments, "commands");
    return true;
}

static cJSON *string_or_null(const char *value)
{
    return value ? cJSON_CreateString(value) : cJSON_CreateNull();
}

static cJSON *results_json(const struct ab *ab, const struct bl_study *study,
                           const struct bl_environment *environment)
{
    cJSON *json = bl_study_json(study, environment);
    for (enum ab_side_name which = 0; which < AB_SIDES; which++) {
        const struct ab_side *side = &ab->sides[which];
        cJSON *described = cJSON_AddObjectToObject(json, ab_side_names[which]);
        cJSON_AddStringToObject(described, ab->commands ? "command" : "program", side->given);
        cJSON_AddItemToObject(described, "compiler", string_or_null(side->compiler));
        cJSON_AddItemToObject(described, "flags", string_or_null(side->flags));
    }
    return json;
}

/* Names the sides, and gives a row to each case that only one of them has. */
static void add_sides(const struct ab *ab, struct bl_report *report)
{
    for (enum ab_side_name which = 0; which < AB_SIDES; which++) {
        const struct ab_side *side = &ab->sides[which];
        bl_note(&report->heading, which == AB_OLD ? "old: " : "new: ", "%s", side->given);
        for (size_t i = 0; i < side->unmatched_count; i++)
            bl_add_row(report, side->unmatched[i], NULL, NULL)->rung =
                which == AB_OLD ? BL_ONLY_IN_OLD : BL_ONLY_IN_NEW;
    }
}

static int measure(struct ab *ab, const struct arguments *arguments, struct error *error)
{
    const struct ab_side *new = &ab->sides[AB_NEW];
    /* ab_warn says which build lacks optimisation. */
    const struct bl_build build = {
        .compiler = new->compiler, .flags = new->flags, .optimised = true};
    struct bl_environment environment = bl_environment_read("", &build);
    const struct bl_launcher launcher = {.launch = ab_launch, .context = ab, .notices = stderr};
    struct bl_study study = bl_study_run(ab->cases, ab->case_count, &ab->options, &launcher);
    ab_reword_failure(ab, &study);
    bl_study_analyse(&study);
    ab_warn(ab, &study);
    bl_study_warn(&study, &build);
    add_sides(ab, &study.report);
    bl_study_describe(&study, &environment);
    cJSON *json =
        arguments_value(arguments, "json") ? results_json(ab, &study, &environment) : NULL;
    int status = EXIT_TROUBLE;
    /* After Ctrl-C, the signal decides the status. */
    if (analyst_publish(&study.report, json, arguments, error))
        status = study.interrupted ? EXIT_DONE : analyst_status(&study.report, arguments, error);
    bl_study_free(&study);
    bl_environment_free(&environment);
    return status;
}

static int run_ab(const struct arguments *arguments, struct error *error)
{
    static struct ab ab;
    if (!read_options(arguments, &ab, error) || !analyst_check_output(arguments, error) ||
        !analyst_accept(bl_pin(ab.options.pin), error))
        return EXIT_TROUBLE;
    bl_catch_signals();
    int status = ab_find_cases(&ab, arguments->operands, arguments->operand_count, error)
                     ? measure(&ab, arguments, error)
                     : EXIT_TROUBLE;
    int signal_number = bl_release_signals();
    counter_close(&ab.counter);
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
            {"markdown", NULL, "write the report as Markdown, for a pull request"},
            {"html", "FILE", "also save a page that plots every case"},
            {"details", NULL, "print every figure and warning"},
            {"fail-on-regression", NULL,
             "exit with 1 if a case is slower, or 2 if one cannot be vouched for"},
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
