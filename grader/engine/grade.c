#include "grader/engine/grade.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/judge_state.h"
#include "grader/engine/kit.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each has a __wrap_ in grader/runtime/. Seccomp cannot do this job: it never sees the vDSO. */
static const char *const simulated[] = {
    "clock_gettime",
    "clock_getres",
    "clock_getcpuclockid",
    "timespec_get",
    "gettimeofday",
    "time",
    "clock",
    "times",
    "getrusage",
    "nanosleep",
    "clock_nanosleep",
    "thrd_sleep",
    "usleep",
    "sleep",
    "sched_yield",
    "pause",
    "poll",
    "ppoll",
    "__poll_chk",
    "select",
    "pselect",
    "sigtimedwait",
    "alarm",
    "ualarm",
    "setitimer",
    "fork",
    "wait",
    "waitpid",
    "waitid",
    "wait3",
    "wait4",
    "kill",
    "raise",
    "abort",
};

/* Something else on the machine may kill a job, or take the last free process, and be gone a moment
 * later. So what fails through no fault of the student's is tried again from its start. */
enum {
    ATTEMPT_LIMIT = 3,
    RETRY_PAUSE_US = 100000,
};

struct program {
    const struct exercise *exercise;
    const struct grading *grading;
    struct sandbox *sandbox;
    struct sandbox_outcome compiled;
    struct digest source_digest;
    bool built; /* the compiler gave its verdict, for or against */
    struct error fault;
};

/* Loaded for good: the process that grades a class needs the same few again and again. */
static bool load_checks(struct program *program)
{
    char *path = exercise_built_path(program->exercise, "checks.so");
    void *library = dlopen(path, RTLD_NOW);
    free(path);
    program->grading = library ? dlsym(library, "grading") : NULL;
    return program->grading ||
           error_set(&program->fault, "the checks are not built; run make (%s)", dlerror());
}

static bool compile(struct program *program, const struct text *source)
{
    const struct exercise *exercise = program->exercise;
    const char *wrapped[COUNT_OF(simulated) + COUNT_OF(program->grading->wrapped)];
    memcpy(wrapped, simulated, sizeof simulated);
    memcpy(wrapped + COUNT_OF(simulated), program->grading->wrapped,
           sizeof program->grading->wrapped);

    struct text header = {0};
    char *header_path = exercise_original_path(exercise, exercise->header_name);
    char *driver_path = exercise_built_path(exercise, "driver.o");
    struct sandbox_build build = {.source = {exercise->source_name, source},
                                  .header = {exercise->header_name, &header},
                                  .driver_path = driver_path,
                                  .functions = program->grading->functions,
                                  .wrapped = wrapped};
    bool ok = file_read(header_path, GRADE_SOURCE_LIMIT_BYTES, &header, &program->fault) &&
              sandbox_compile(program->sandbox, &build, &program->compiled, &program->fault);
    text_free(&header);
    free(header_path);
    free(driver_path);
    return ok;
}

static void pause_before(int attempt)
{
    if (attempt > 0)
        usleep((useconds_t)attempt * RETRY_PAUSE_US);
}

struct program *program_build(const struct exercise *exercise, const struct text *source,
                              const struct sandbox_options *options)
{
    struct program *program = memory_new(1, sizeof *program);
    program->exercise = exercise;
    program->source_digest = streams_digest_source(source);
    if (!load_checks(program))
        return program;
    for (int attempt = 0; !program->built && attempt < ATTEMPT_LIMIT; attempt++) {
        pause_before(attempt);
        program->fault = (struct error){0};
        if (!program->sandbox)
            program->sandbox = kit_open_sandbox(options, &program->fault);
        program->built = program->sandbox && compile(program, source);
    }
    return program;
}

void program_free(struct program *program)
{
    sandbox_close(program->sandbox);
    text_free(&program->compiled.output);
    free(program);
}

static void begin_report(const struct program *program, uint64_t seed, struct report *report)
{
    const struct exercise *exercise = program->exercise;
    *report = (struct report){
        .exercise = exercise->number,
        .title = text_copy(exercise->title),
        .seed = seed,
        .grader = text_copy(KIT_VERSION),
        .compiler = text_copy(program->sandbox ? sandbox_compiler_version(program->sandbox) : ""),
        .status = REPORT_FAILED,
        .max_score = 100,
        .message = text_copy(""),
        .output = text_copy(""),
        .checks = memory_new(CHECK_LIMIT, sizeof *report->checks),
    };
    const struct text *diagnostics = &program->compiled.output;
    judge_set_text(&report->diagnostics, text_string(diagnostics), diagnostics->length);
    const struct grading *rules = program->grading;
    for (size_t i = 0; rules && i < CHECK_LIMIT && rules->checks[i].id; i++)
        report->checks[report->check_count++] = (struct report_check){
            .id = text_copy(rules->checks[i].id),
            .max_points = rules->checks[i].points,
            .message = text_copy(""),
            .mistake = text_copy(""),
            .chapter =
                text_copy(rules->checks[i].chapter ? rules->checks[i].chapter : exercise->chapter),
        };
}

static void report_no_program(struct judge *judge, const struct sandbox_outcome *compiled)
{
    struct report *report = judge->report;
    bool refused = compiled->ending == SANDBOX_EXITED || compiled->ending == SANDBOX_CRASHED;
    report->status = refused ? REPORT_COMPILE_ERROR : judge_status_of(compiled);
    judge_set_text(&report->message, compiled->explanation, strlen(compiled->explanation));
    for (size_t i = 0; i < report->check_count; i++)
        judge_fail(judge, report->checks[i].id, "compile_error", "The file did not compile.");
}

static void add_up(struct judge *judge)
{
    struct report *report = judge->report;
    int offered = 0;
    for (size_t i = 0; i < report->check_count; i++) {
        struct report_check *check = &report->checks[i];
        if (!*check->message)
            judge_fault(judge, "the check called %s gave no verdict", check->id);
        if (check->passed)
            check->points = check->max_points;
        report->score += check->points;
        offered += check->max_points;
    }
    if (offered != report->max_score)
        judge_fault(judge, "the checks are worth %d points, not %d", offered, report->max_score);
    if (report->score == report->max_score)
        report->status = REPORT_PASSED;
}

static void report_fault(struct report *report, const struct error *fault)
{
    char *message = text_format("The grader could not do its job: %s. This is not your fault, and "
                                "it is not a zero. `benchlings doctor` may say more.",
                                fault->message);
    judge_set_text(&report->message, message, strlen(message));
    free(message);
    report->status = REPORT_GRADER_ERROR;
    report->score = 0;
    for (size_t i = 0; i < report->check_count; i++) {
        struct report_check *check = &report->checks[i];
        check->passed = false;
        check->points = 0;
        judge_set_text(&check->mistake, "", 0);
        judge_set_text(&check->message, "Not graded.", strlen("Not graded."));
    }
}

/* False if the report is one of a fault. */
static bool grade_once(struct program *program, uint64_t seed, struct report *report)
{
    begin_report(program, seed, report);
    struct judge judge = {.sandbox = program->sandbox,
                          .report = report,
                          .grading = program->grading,
                          .streams =
                              streams_open(seed, program->exercise->number, program->source_digest),
                          .faulted = !program->built,
                          .fault = program->fault};
    if (program->built) {
        if (program->compiled.ending == SANDBOX_EXITED && program->compiled.exit_status == 0)
            program->grading->judge(&judge);
        else
            report_no_program(&judge, &program->compiled);
        add_up(&judge);
    }
    judge_set_text(&report->output, text_string(&judge.output), judge.output.length);
    if (judge.faulted)
        report_fault(report, &judge.fault);
    judge_end_run(&judge);
    text_free(&judge.output);
    for (size_t i = 0; i < CHECK_LIMIT; i++)
        free(judge.accounts[i]);
    return !judge.faulted;
}

void program_grade(struct program *program, uint64_t seed, struct report *report)
{
    for (int attempt = 1;
         !grade_once(program, seed, report) && program->built && attempt < ATTEMPT_LIMIT;
         attempt++) {
        report_free(report);
        pause_before(attempt);
    }
}

void grade_source(const struct exercise *exercise, const struct text *source,
                  const struct sandbox_options *options, uint64_t seed, struct report *report)
{
    struct program *program = program_build(exercise, source, options);
    program_grade(program, seed, report);
    program_free(program);
}
