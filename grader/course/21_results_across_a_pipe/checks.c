/* Exercise 21. Each hazard has a run of its own, because most of them end in a deadlock. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

#include <signal.h>

enum {
    PIPE_SAMPLES = 8192,  /* as many as a pipe holds */
    ATOMIC_SAMPLES = 512, /* as many as one write delivers whole */
};

struct attempt {
    struct question question;
    enum stage stage; /* which kernel the trial models */
    struct trial trial;
    const struct run *run;
    const struct answer *answer;
};

static struct finding not_in_a_child(const struct run *run)
{
    if (run->calls[STAGE_BEGUN] == 1 && run->processes[0].calls[STAGE_BEGUN] == 0)
        return NO_FINDING;
    if (run->calls[STAGE_BEGUN] == 0 && isolation_escaped(run).mistake)
        return isolation_escaped(run);
    return finding_of("not_in_a_child",
                      "measure was called %s, %s of them in the caller's process. It must be "
                      "called once, in a child.",
                      AS_MANY(run->calls[STAGE_BEGUN], "time"),
                      AS_COUNT(run->processes[0].calls[STAGE_BEGUN]));
}

static void judge_tidiness(struct judge *judge, const struct attempt *attempt)
{
    finding_judge(judge, "tidy", isolation_escaped(attempt->run));
    finding_judge(judge, "tidy", isolation_unreaped(attempt->run));
    bool has_died = attempt->run->scenario.kernels[attempt->stage].fate != FATE_RETURNS;
    if (attempt->answer->descriptors_left > 0)
        judge_fail(judge, "tidy", "descriptor_leak",
                   "collect() left %s open%s. A suite of a few hundred cases would run out.",
                   AS_MANY((uint64_t)attempt->answer->descriptors_left, "descriptor"),
                   has_died ? " after its child died" : "");
}

/* Returns false if the run did not deliver, and leaves that to the caller. */
static bool try_collect(struct judge *judge, struct attempt *attempt, const char *id,
                        struct kernel_model kernel)
{
    attempt->trial =
        (struct trial){.function = "collect()", .checks = id, TRIAL_INPUT(attempt->question)};
    attempt->trial.scenario.kernels[attempt->stage] = kernel;
    attempt->run = judge_try(judge, &attempt->trial);
    attempt->answer = RUN_OUTPUT(attempt->run, struct answer);
    if (!attempt->run->delivered)
        return false;
    finding_judge_after(judge, id, not_in_a_child(attempt->run), "small");
    if (not_in_a_child(attempt->run).mistake)
        judge_waits_on(judge, "tidy", id);
    judge_tidiness(judge, attempt);
    return true;
}

static struct finding short_read(const struct attempt *attempt, const char *what)
{
    return finding_of("short_read",
                      "With %s, %s The parent read only once, and a read returns what is in the "
                      "pipe just then. Loop until you have every byte.",
                      AS_MANY(attempt->question.count, "sample"), what);
}

/* How much of a long write has arrived depends on the scheduler, so no message says that. */
static struct finding samples_lost(const struct attempt *attempt)
{
    const struct answer *answer = attempt->answer;
    size_t count = attempt->question.count, i = 0;
    while (i < count && answer->samples[i] == sample_at(&attempt->question, i))
        i++;
    struct phrase samples = units_of(count, "sample");
    if (i == count && answer->returned == 0)
        return NO_FINDING;
    if (i == count)
        return finding_of("false_alarm",
                          "With %s everything arrived, but collect() returned %d, not 0.",
                          samples.text, answer->returned);
    double due = sample_at(&attempt->question, i), given = answer->samples[i];
    if (given == (float)due)
        return finding_of("precision_lost",
                          "measure stored %s, but %s arrived. That is the nearest float; send the "
                          "doubles as they are.",
                          AS_NUMBER(due), AS_NUMBER(given));
    if (answer->reads.first_asked_bytes == count && answer->reads.got_bytes == count)
        return finding_of(
            "count_as_size",
            "With %s the parent asked for %s, and read no more. Each sample takes %zu.",
            samples.text, AS_MANY(count, "byte"), sizeof(double));
    if (count > PIPE_SAMPLES && answer->reads.ended == 1 &&
        answer->reads.got_bytes <= PIPE_SAMPLES * sizeof(double) && i > 0)
        return short_read(attempt, "only the first part arrived.");
    if (i == 0 && given == 0)
        return finding_of("nothing_arrived",
                          "With %s, measure stored %s in samples[0] in the child, but the caller's "
                          "samples[0] was left as it was.",
                          samples.text, AS_NUMBER(due));
    if (count > ATOMIC_SAMPLES)
        return finding_of("wrong_sample",
                          "With %s, not all reached their places in the caller's array.",
                          samples.text);
    return finding_of("wrong_sample", "With %s, samples[%zu] should be %s, but is %s.",
                      samples.text, i, AS_NUMBER(due), AS_NUMBER(given));
}

/* Why both processes stopped for good, as far as the parent's reads show. uses_reads is whether the
 * driver saw them when there were few samples. */
static struct finding deadlock(const struct attempt *attempt, bool uses_reads)
{
    struct reads reads = attempt->answer->reads;
    size_t count = attempt->question.count;
    if (!attempt->run->outcome.blocked || count <= PIPE_SAMPLES || !uses_reads ||
        reads.begun != reads.ended)
        return NO_FINDING;
    if (reads.begun == 0)
        return finding_of("waits_before_reading",
                          "With %s, both processes stopped for good before the parent had read "
                          "anything. The child cannot end until the parent makes room in the pipe. "
                          "Read first, and wait afterwards.",
                          AS_MANY(count, "sample"));
    if (reads.begun == 1 && reads.got_bytes < count * sizeof(double))
        return short_read(attempt,
                          "both processes stopped for good while the child had more to write.");
    return NO_FINDING;
}

/* Returns what the parent read. */
static struct reads judge_size(struct judge *judge, struct bl_random *random, size_t count,
                               bool uses_reads)
{
    const char *id = count > PIPE_SAMPLES ? "large" : "small";
    struct attempt attempt = {
        .question = {.count = count, .salt = drawing_size(random, 1, 1000000000)}};
    if (judge_has_failed(judge, id))
        return (struct reads){0};
    if (try_collect(judge, &attempt, id, (struct kernel_model){.cost_ns = 300 * MILLISECOND})) {
        finding_judge_after(judge, id, samples_lost(&attempt), "small");
        if (attempt.answer->returned == -1 && count == 1)
            judge_waits_on(judge, "dead_child", "small"); /* its -1 would mean nothing */
    } else if (finding_judge(judge, id, deadlock(&attempt, uses_reads))) {
        attempt.trial.checks = count == 1 ? "small tidy" : id;
        judge_lose(judge, &attempt.trial, finding_phrase("with %s", AS_MANY(count, "sample")).text);
    }
    return attempt.answer->reads;
}

static void judge_death(struct judge *judge, enum stage stage, enum fate fate, int code,
                        const char *how)
{
    struct attempt attempt = {.question = {.count = 30}, .stage = stage};
    bool delivered = try_collect(judge, &attempt, "dead_child",
                                 (struct kernel_model){.fate = fate, .fate_code = code});
    struct reads reads = attempt.answer->reads;
    if (attempt.run->outcome.blocked && attempt.run->calls[stage] == 1 && reads.begun > reads.ended)
        judge_fail(judge, "dead_child", "write_end_open",
                   "The child %s, and the parent then stayed in a read for ever. A read sees the "
                   "end of a pipe only when every write end is closed, and the parent has one too.",
                   how);
    else if (!delivered && reads.ends_of_file > ENDLESS_READS)
        judge_fail(judge, "dead_child", "end_of_file_ignored",
                   "The child %s, and the parent then read 0 bytes again and again. A read of 0 "
                   "means that nothing more will ever come.",
                   how);
    else if (!delivered)
        judge_lose(judge, &attempt.trial, finding_phrase("when the child %s", how).text);
    else if (attempt.answer->returned != -1)
        judge_fail(judge, "dead_child", "death_ignored",
                   "The child %s, but collect() returned %d, not -1. Its caller would use samples "
                   "that were never taken.",
                   how, attempt.answer->returned);
}

static size_t count_in(const char *printed, const char *text)
{
    size_t count = 0, length = strlen(text);
    for (size_t i = 0; i + length <= PRINTED_LIMIT; i++)
        count += printed[i] == *text && memcmp(printed + i, text, length) == 0;
    return count;
}

static void judge_printing(struct judge *judge)
{
    struct attempt attempt = {.question = {.count = 30, .prints = true}};
    if (!try_collect(judge, &attempt, "printing", (struct kernel_model){0})) {
        judge_lose(judge, &attempt.trial, "with text in stdio's buffer");
        return;
    }
    size_t before = count_in(attempt.answer->printed, BEFORE_TEXT);
    size_t inside = count_in(attempt.answer->printed, INSIDE_TEXT);
    if (before > 1)
        judge_fail(judge, "printing", "flushed_twice",
                   "Text that the caller had printed came out %zu times. It was still in stdio's "
                   "buffer, and fork copied that. Flush before you fork.",
                   before);
    else if (before == 1 && inside == 0)
        judge_fail(judge, "printing", "text_lost",
                   "Text that measure had printed never came out. It was in the child's copy of "
                   "stdio's buffer, which must be flushed before the child ends.");
    else if (before != 1 || inside != 1)
        judge_fail(judge, "printing", "not_once",
                   "The caller's text came out %s, and measure's %s. Each must come out once.",
                   AS_MANY(before, "time"), AS_MANY(inside, "time"));
}

static void judge_collect(struct judge *judge)
{
    struct bl_random *fixed = judge_random(judge), *drawn = judge_source_random(judge);
    bool uses_reads = judge_size(judge, fixed, 1, false).begun > 0;
    judge_size(judge, fixed, 30, uses_reads);
    judge_size(judge, drawn, drawing_size(drawn, 2, ATOMIC_SAMPLES), uses_reads);
    judge_size(judge, fixed, MAX_SAMPLES, uses_reads);
    judge_size(judge, drawn, drawing_size(drawn, PIPE_SAMPLES + 1, MAX_SAMPLES / 2), uses_reads);
    judge_death(judge, STAGE_HALFWAY, FATE_CRASHES, SIGSEGV, "crashed inside measure");
    judge_death(judge, STAGE_HALFWAY, FATE_EXITS, 0, "called exit(0) inside measure");
    judge_death(judge, STAGE_ALL_STORED, FATE_EXITS, 0,
                "stored every sample and called exit(0) inside measure");
    judge_printing(judge);
    judge_pass(judge, "tidy", "no descriptor and no child was left behind");
}

const struct grading grading = {
    .functions = {"collect"},
    .checks = {{"small", .points = 10, .pass = "a few samples came back from a child"},
               {"large", .points = 35, .pass = "so did 250,000, far more than a pipe holds"},
               {"dead_child", .points = 25, .pass = "a child that ended early was reported"},
               {"printing", .points = 15, .pass = "buffered text came out exactly once"},
               {"tidy", .points = 15}},
    .judge = judge_collect,
};
