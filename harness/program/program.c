/* A benchmark program from start to end: options, selection, the study, its reports. */
#include "harness/reporting/output.h"
#include "harness/reporting/save.h"
#include "harness/running/exchange.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <unistd.h>

struct program {
    const char *name;
    struct bl_options options;
    struct bl_case *cases; /* those that pass the filter */
    size_t case_count;
    const struct bl_build *build;
    locale_t own_locale; /* the one that main chose */
};

/* A main may take options of its own off argv, or change folder, before it calls bl_main. Each
 * fresh process must find what the first one did. */
static struct bl_command self;

static char **copy_of(char **strings)
{
    size_t count = 0;
    while (strings[count])
        count++;
    char **copy = bl_allocate(count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = strdup(strings[i]);
    return copy;
}

/* glibc gives a constructor main's arguments. */
__attribute__((constructor(101))) static void note_origin(int argc, char **argv, char **environment)
{
    (void)argc;
    self = (struct bl_command){
        .argv = copy_of(argv), .environment = copy_of(environment), .folder = getcwd(NULL, 0)};
}

/* Each step that can go wrong returns NULL, or a message that the caller frees. */

static char *select_cases(struct program *program)
{
    regex_t pattern;
    char *problem = bl_cases_problem() ? bl_format("%s", bl_cases_problem())
                                       : bl_compile_filter(&program->options, &pattern);
    if (problem)
        return problem;
    size_t count;
    const struct bl_case *all = bl_cases(&count);
    program->cases = bl_allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        if (regexec(&pattern, all[i].name, 0, NULL, 0) == 0)
            program->cases[program->case_count++] = all[i];
    regfree(&pattern);
    if (program->case_count == 0)
        return bl_format("no case matches \"%s\"; see --list", program->options.filter);
    if (program->options.iterations && program->case_count > 1 && !program->options.list)
        return bl_format(
            "--iterations runs one case, and %zu are selected. Pick one, as in --filter '^%s$'",
            program->case_count, program->cases[0].name);
    return NULL;
}

static char *save(const char *path, cJSON *json)
{
    char *printed = cJSON_Print(json);
    char *problem =
        printed ? bl_save(path, printed) : bl_format("cannot write %s: out of memory", path);
    cJSON_free(printed);
    cJSON_Delete(json);
    return problem;
}

static bool complain(const struct program *program, char *problem)
{
    if (!problem)
        return false;
    BL_TEMPORARY char *printable = bl_printable(problem);
    fprintf(stderr, "%s: %s\n", program->name, printable);
    free(problem);
    return true;
}

static struct bl_process launch_fresh(void *context, const struct bl_job *job)
{
    const struct program *program = context;
    /* Under Valgrind the link leads to the tool, but reading it gives the program. If the program
     * has been rebuilt meanwhile, only the link still leads to it. */
    static const char link[] = "/proc/self/exe";
    char path[PATH_MAX] = "";
    bool in_place = readlink(link, path, sizeof path - 1) > 0 && access(path, X_OK) == 0;
    struct bl_command command = self;
    command.program = in_place ? path : link;
    return bl_launch(&command, job->benchmark->name, job, program->options.timeout_s);
}

static struct bl_process launch_here(void *context, const struct bl_job *job)
{
    const struct program *program = context;
    struct bl_job counted = *job;
    counted.iterations = program->options.iterations;
    locale_t plain = uselocale(program->own_locale);
    struct bl_process process = bl_sample_here(&counted, program->build);
    uselocale(plain);
    return process;
}

static int status_of(const struct program *program, const struct bl_study *study)
{
    if (program->options.fail_on_regression || program->options.fail_on_undecided) {
        char *why;
        enum bl_exit_status status =
            bl_gate(&study->report, program->options.fail_on_undecided, &why);
        fflush(stdout);
        complain(program, why);
        return (int)status;
    }
    for (size_t i = 0; i < study->result_count; i++)
        if (!bl_succeeded(&study->results[i]))
            return BL_EXIT_NO;
    return BL_EXIT_DONE;
}

static void warn_of_valgrind(struct bl_study *study)
{
    const char *preloaded = getenv("LD_PRELOAD");
    if (preloaded && strstr(preloaded, "vgpreload") && !study->options.iterations)
        bl_note(&study->report.warnings, NULL,
                "the cases ran in fresh processes, which Valgrind follows only with "
                "--trace-children=yes. --iterations runs one case in this process.");
}

static int measure(struct program *program)
{
    const struct bl_build *build = program->build;
    const struct bl_options *options = &program->options;
    struct bl_environment environment = bl_environment_read("", build);
    const struct bl_launcher launcher = {.launch = options->iterations ? launch_here : launch_fresh,
                                         .context = program,
                                         .notices = stderr};
    struct bl_study study = bl_study_run(program->cases, program->case_count, options, &launcher);
    bl_study_analyse(&study);
    warn_of_valgrind(&study);
    bl_study_warn(&study, build);
    bool unsaved = false;
    if (options->json &&
        complain(program, save(options->json, bl_study_json(&study, &environment))))
        unsaved = true;
    if (options->google_json &&
        complain(program, save(options->google_json, bl_google_json(&study, &environment))))
        unsaved = true;
    bl_study_describe(&study, &environment);
    if (options->markdown)
        bl_write_markdown(&study.report, stdout);
    else
        bl_write_text(&study.report, stdout);
    int status = unsaved ? BL_EXIT_TROUBLE : status_of(program, &study);
    bl_study_free(&study);
    bl_environment_free(&environment);
    return status;
}

static int run(struct program *program)
{
    struct bl_options *options = &program->options;
    if (complain(program, bl_pin(options->pin)) ||
        complain(program, bl_check_writable(options->json)) ||
        complain(program, bl_check_writable(options->google_json)))
        return BL_EXIT_TROUBLE;
    if (options->iterations) {
        options->processes = 1;
        options->samples = 1;
        options->budget_s = 0;
        return measure(program);
    }
    bl_catch_signals();
    int status = measure(program);
    int signal_number = bl_release_signals();
    return signal_number ? BL_EXIT_SIGNAL + signal_number : status;
}

static int obey(struct program *program, int argc, char **argv)
{
    if (complain(program, bl_parse_options(argc, argv, &program->options)))
        return BL_EXIT_TROUBLE;
    if (program->options.help) {
        bl_write_help(argv[0], stdout);
        return BL_EXIT_DONE;
    }
    if (complain(program, select_cases(program)))
        return BL_EXIT_TROUBLE;
    if (!program->options.list)
        return run(program);
    for (size_t i = 0; i < program->case_count; i++)
        puts(program->cases[i].name);
    return BL_EXIT_DONE;
}

int bl_run_program(int argc, char **argv, const struct bl_build *build)
{
    bl_serve(build);
    /* Numbers are read and written with a point, whatever locale main chose. */
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", duplocale(uselocale(NULL)));
    struct program program = {.name = argv[0], .build = build, .own_locale = uselocale(plain)};
    int status = obey(&program, argc, argv);
    free(program.cases);
    if (fflush(stdout) != 0 &&
        complain(&program, bl_format("cannot write the report: %s", strerror(errno))))
        status = BL_EXIT_TROUBLE;
    uselocale(program.own_locale);
    freelocale(plain);
    return status;
}
