#include "grader/engine/grade.h"

#include "grader/base/c_tokens.h"
#include "grader/base/file.h"
#include "grader/engine/judge_state.h"
#include "grader/engine/kit.h"

#include <dlfcn.h>
#include <unistd.h>

/* Something else on the machine may kill a job, or take the last free process, and be gone a moment
 * later. So what fails through no fault of the student's is tried again from its start. */
enum {
    ATTEMPT_LIMIT = 3,
    RETRY_PAUSE_US = 100000,
    BUILT_LIMIT_BYTES = 256 << 20,
};

struct program {
    const struct exercise *exercise;
    const struct grading *grading;
    struct sandbox *sandbox;
    struct sandbox_options options;
    struct text source;
    struct sandbox_outcome compiled;
    enum {
        PROBE_NOT_TRIED,
        PROBE_BUILT,
        PROBE_REJECTED
    } probe;
    struct digest source_digest;
    bool built; /* the compiler gave its verdict, for or against */
    struct error fault;
};

/* Loaded for good: the process that grades a class needs the same few again and again. */
static bool load_checks(struct program *program)
{
    static const struct grading no_checks;
    program->grading = &no_checks;
    if (program->exercise->withheld)
        return true;
    void *library = dlopen(program->exercise->checks, RTLD_NOW);
    program->grading = library ? dlsym(library, "grading") : NULL;
    return program->grading ||
           error_set(&program->fault, "the checks are not built; run make (%s)", dlerror());
}

static bool compile(const struct program *program, bool probe, struct sandbox_outcome *outcome,
                    struct error *error)
{
    const struct exercise *exercise = program->exercise;
    SCOPED_TEXT header = {0};
    struct sandbox_build build = {.source = {exercise->source_name, &program->source},
                                  .header = {exercise->header_name, &header},
                                  .driver_path = exercise->withheld ? NULL : exercise->driver,
                                  .functions = program->grading->functions,
                                  .probe = probe};
    return file_read(exercise->header, GRADE_SOURCE_LIMIT_BYTES, &header, error) &&
           sandbox_compile(program->sandbox, &build, outcome, error);
}

static bool is_success(const struct sandbox_outcome *compiled)
{
    return compiled->ending == SANDBOX_EXITED && compiled->exit_status == 0;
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
    program->options = *options;
    text_add_bytes(&program->source, text_string(source), source->length);
    program->source_digest = streams_digest_source(source);
    if (!load_checks(program))
        return program;
    for (int attempt = 0; !program->built && attempt < ATTEMPT_LIMIT; attempt++) {
        pause_before(attempt);
        program->fault = (struct error){0};
        if (!program->sandbox)
            program->sandbox = kit_open_sandbox(options, &program->fault);
        program->built =
            program->sandbox && compile(program, false, &program->compiled, &program->fault);
    }
    return program;
}

void program_free(struct program *program)
{
    sandbox_close(program->sandbox);
    text_free(&program->compiled.output);
    text_free(&program->source);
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

static void set_message(struct report *report, const char *message)
{
    judge_set_text(&report->message, message, strlen(message));
}

static void report_no_program(struct judge *judge, const struct sandbox_outcome *compiled)
{
    struct report *report = judge->report;
    bool refused = compiled->ending == SANDBOX_EXITED || compiled->ending == SANDBOX_CRASHED;
    report->status = refused ? REPORT_COMPILE_ERROR : judge_status_of(compiled);
    set_message(report, compiled->explanation);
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
    SCOPED_STRING message =
        text_format("The grader could not do its job: %s. This is not your fault, and "
                    "it is not a zero. `benchlings doctor` may say more.",
                    fault->message);
    set_message(report, message);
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

/* Such an instruction cannot be sent to the simulated machine, and leaves nothing in the log. */
static bool reads_cycle_counter(const struct text *source)
{
    static const char *const names[] = {"rdtsc", "cntvct", "cntpct", "readcyclecounter"};
    struct c_tokens tokens = c_tokens_of(text_string(source));
    bool found = false;
    for (const struct c_token *token = tokens.items; token->kind != C_TOKEN_END; token++)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            found |= memmem(token->start, token->length, names[i], strlen(names[i])) != NULL;
    free(tokens.items);
    return found;
}

static void judge_program(const struct program *program, struct judge *judge)
{
    struct report *report = judge->report;
    if (!is_success(&program->compiled)) {
        report_no_program(judge, &program->compiled);
    } else if (program->exercise->withheld) {
        report->status = REPORT_WITHHELD;
        set_message(report, "Your file compiles. This exercise is private: your instructor keeps "
                            "its checks, so it is graded only when you hand it in.");
    } else {
        program->grading->judge(judge);
        add_up(judge);
    }
    if (report->status == REPORT_FAILED && reads_cycle_counter(&program->source))
        set_message(report,
                    "Your file uses the processor's cycle counter, a clock that the grader does "
                    "not support. The work takes simulated time, which that counter cannot see. "
                    "Use the clock that the exercise's header names.");
}

/* Fills in the report, and leaves in the judge what the runs showed. */
static void judge_all(const struct program *program, uint64_t seed, struct judge *judge)
{
    begin_report(program, seed, judge->report);
    judge->sandbox = program->sandbox;
    judge->grading = program->grading;
    judge->streams = streams_open(seed, program->exercise->number, program->source_digest);
    judge->chapter = program->exercise->chapter;
    if (!judge->faulted)
        judge_program(program, judge);
    judge_set_text(&judge->report->output, text_string(&judge->output), judge->output.length);
    if (judge->faulted)
        report_fault(judge->report, &judge->fault);
    judge_end_run(judge);
    text_free(&judge->output);
    for (size_t i = 0; i < CHECK_LIMIT; i++)
        free(judge->accounts[i]);
}

static bool needs_probe(const struct program *program, const struct judge *judge)
{
    bool failed = judge->report->status != REPORT_PASSED;
    if (judge->faulted || !is_success(&program->compiled) || program->exercise->withheld ||
        program->options.debug || program->probe == PROBE_REJECTED ||
        (failed && program->options.pass_or_fail))
        return false;
    return judge->suspect || program->compiled.suspect ||
           (failed && sandbox_misses_suspects(program->sandbox));
}

/* False if the report is one of a fault. If there is cause, all is judged again with the probe (see
 * sandbox.h) run before each trial. That second report counts only if the probe found something. */
static bool grade_once(struct program *program, uint64_t seed, struct report *report)
{
    struct judge first = {.report = report, .faulted = !program->built, .fault = program->fault};
    judge_all(program, seed, &first);
    if (!needs_probe(program, &first))
        return !first.faulted;

    struct report probed;
    struct judge second = {.report = &probed, .probing = true};
    if (program->probe == PROBE_NOT_TRIED) {
        struct sandbox_outcome compiled = {0};
        second.faulted = !compile(program, true, &compiled, &second.fault);
        text_free(&compiled.output);
        if (!second.faulted)
            program->probe = is_success(&compiled) ? PROBE_BUILT : PROBE_REJECTED;
    }
    if (program->probe == PROBE_REJECTED)
        return true;
    judge_all(program, seed, &second);
    bool counts = second.probe_found || second.faulted;
    report_free(counts ? report : &probed);
    if (counts)
        *report = probed;
    return !second.faulted;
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

static bool digest_file(const char *path, struct digest *digest, struct error *error)
{
    SCOPED_TEXT contents = {0};
    if (!file_read(path, BUILT_LIMIT_BYTES, &contents, error))
        return false;
    *digest = digest_of(contents.data, contents.length);
    return true;
}

bool exercise_fingerprint(const struct exercise *exercise, struct digest *fingerprint,
                          struct error *error)
{
    static struct digest parts[4]; /* the first, this program's, is read only once */
    if ((!*parts[0].hex && !digest_file("/proc/self/exe", &parts[0], error)) ||
        !digest_file(exercise->checks, &parts[1], error) ||
        !digest_file(exercise->driver, &parts[2], error) ||
        !digest_file(exercise->header, &parts[3], error))
        return false;
    *fingerprint = digest_of(parts, sizeof parts);
    return true;
}
