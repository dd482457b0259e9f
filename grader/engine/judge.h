/* What an exercise's checks.c sees. It defines `grading`, asks for runs, and gives each check a
 * verdict. Checks do no I/O, and use no randomness but the seed's. */
#ifndef GRADER_ENGINE_JUDGE_H
#define GRADER_ENGINE_JUDGE_H

#include "grader/base/units.h"
#include "grader/engine/run.h"
#include "harness/statistics/random.h"

enum {
    CHECK_LIMIT = 12,
    FUNCTION_LIMIT = 12,
};

struct judge;

struct grading {
    const char *functions[FUNCTION_LIMIT + 1]; /* what the student must define */
    struct {
        const char *id;
        int points;          /* together 100 */
        const char *chapter; /* NULL for the exercise's own */
        /* What a pass says. A check that has this passes once a trial that names it has been run,
         * unless something fails it. One without it needs judge_pass. */
        const char *pass;
    } checks[CHECK_LIMIT];
    void (*judge)(struct judge *judge);
};

extern const struct grading grading;

struct trial {
    /* For judge_run these two may be NULL, which means the first function and every check. */
    const char *function; /* as messages name it: "bench()" */
    const char *checks;   /* the ids that need this run, with spaces between */
    unsigned entry;       /* for driver_run, with the input */
    const void *input;
    size_t input_size; /* at most EXCHANGE_DATA_LIMIT, like the output */
    struct scenario scenario;
    /* Names the input or kernel that the driver was at, should the run end there: "on {2, 1}". step
     * is its last runtime_progress, which is untrusted. May be NULL. */
    struct long_phrase (*name_step)(const struct trial *trial, uint32_t step);
    const char *when; /* the same for a run that has only one input: "with n = 3" */
    /* Answers each runtime_ask_grader, in the grader's process. output is the run's live output:
     * untrusted, and free to change meanwhile, so copy a request before checking it. Its time is
     * not the student's, so it must bound its own work. May be NULL. */
    void (*serve)(void *context, void *output);
    void *serve_context;
    uint32_t cpu_ms; /* for a run that needs more than the usual 3 s, which 0 stands for */
};

#define TRIAL_INPUT(object) .input = &(object), .input_size = sizeof(object)
#define TRIAL_INPUTS(first, count) .input = (first), .input_size = (count) * sizeof *(first)

/* For a name_step whose input is an array of that type: the case that the driver was at. */
#define TRIAL_CASE(trial, type, step)                                                              \
    ((const type *)(trial)->input)[(step) % ((trial)->input_size / sizeof(type))]

/* Runs the student's program once. If it does not deliver, the trial's checks fail, the report
 * explains why once, and the result is NULL. A run is valid until the next one starts. */
const struct run *judge_run(struct judge *judge, const struct trial *trial);

/* The two halves of judge_run, for checks that can say more about a run that did not deliver.
 * judge_try never returns NULL and fails nothing. when is NULL or a phrase: "on 0 values". */
const struct run *judge_try(struct judge *judge, const struct trial *trial);
void judge_lose(struct judge *judge, const struct trial *trial, const char *when);

/* The same numbers for the same seed. bl_random_next makes a seed for a scenario. */
struct bl_random *judge_random(struct judge *judge);

/* Numbers that also depend on the source, apart from its comments and layout. Once the fixed inputs
 * have passed, try more that are drawn from these: the same file always meets the same ones, and an
 * answer cannot be tailored to them, because every edit of the code draws others. */
struct bl_random *judge_source_random(struct judge *judge);

/* A failure beats any pass, and the first failure is kept, so try the simplest input first. mistake
 * is a stable name in snake_case. judge_fail returns false. judge_pass is for a pass that quotes
 * figures. A failure is whole sentences; a pass is a phrase in lower case. */
__attribute__((format(printf, 4, 5))) bool judge_fail(struct judge *judge, const char *id,
                                                      const char *mistake, const char *format, ...);
__attribute__((format(printf, 3, 4))) void judge_pass(struct judge *judge, const char *id,
                                                      const char *format, ...);

/* Fails each of several checks, with spaces between their ids, for one reason. */
bool judge_fail_all(struct judge *judge, const char *ids, const char *mistake, const char *message);

bool judge_has_failed(struct judge *judge, const char *id);

/* For checks that mean nothing until earlier ones hold. Both lists have spaces between their ids.
 * If an earlier one has failed, each of ids fails as "not_yet", with a pointer to the first such
 * check in place of a second account, and the result is true. */
bool judge_waits_on(struct judge *judge, const char *ids, const char *earlier_ids);

/* Partial credit, should the check fail. Always less than its full points. */
void judge_award(struct judge *judge, const char *id, int points);

/* The student's times for one call, in the order taken, for the instructor's report. */
void judge_plot(struct judge *judge, const double *measured_ns, size_t count, double true_ns);

#endif
