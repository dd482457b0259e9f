/* Exercise 21. Each hazard has a run of its own, because most of them end in a deadlock. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "protocol.h"

#include <signal.h>

struct attempt {
    struct question question;
    struct trial trial;
    const struct run *run;
    const struct answer *answer;
};

static void try_collect(struct judge *judge, struct attempt *attempt, const char *checks,
                        struct kernel_model kernel)
{
    attempt->question.salt = bl_random_below(judge_random(judge), 1000000);
    attempt->trial = (struct trial){.function = "collect()",
                                    .checks = checks,
                                    TRIAL_INPUT(attempt->question),
                                    .scenario = {.kernels = {kernel}}};
    const struct run *run = attempt->run = judge_try(judge, &attempt->trial);
    attempt->answer = RUN_OUTPUT(run, struct answer);
    if (!run->delivered)
        return;
    if (run->calls[0] != 1 || run->processes[0].calls[0] > 0)
        judge_fail_all(judge, checks, "not_in_a_child",
                       "measure must be called exactly once, and in a child process.");
    finding_judge(judge, "tidy", isolation_escaped(run));
    finding_judge(judge, "tidy", isolation_unreaped(run));
    if (attempt->answer->descriptors_left > 0)
        judge_fail(judge, "tidy", "descriptor_leak",
                   "collect() left %s open%s. A suite of a few hundred cases would run out. The "
                   "parent has a copy of both ends, and must close both.",
                   units_of((uint64_t)attempt->answer->descriptors_left, "descriptor").text,
                   kernel.fate == FATE_RETURNS ? "" : " after its child died");
}

static struct finding samples_lost(const struct attempt *attempt)
{
    size_t count = attempt->question.count, arrived = 0;
    while (arrived < count &&
           attempt->answer->samples[arrived] == sample_at(&attempt->question, arrived))
        arrived++;
    if (arrived > 0 && arrived < count)
        return finding_of("short_read",
                          "Of %s, only the first part arrived. A read returns what is in the pipe "
                          "just then, which may be less than you asked for. Loop until you have it "
                          "all, moving along the array in bytes, with a char *.",
                          units_of(count, "sample").text);
    if (arrived == 0)
        return finding_of("nothing_arrived",
                          "Of %s, the first is wrong in the caller's array. What a child stores in "
                          "its own copy of the array dies with it.",
                          units_of(count, "sample").text);
    if (attempt->answer->returned != 0)
        return finding_of("false_alarm", "All %s arrived, but collect() returned %d.",
                          units_of(count, "sample").text, attempt->answer->returned);
    return NO_FINDING;
}

static void judge_size(struct judge *judge, const char *id, size_t count)
{
    struct attempt attempt = {.question = {.count = count}};
    try_collect(judge, &attempt, count == 1 ? "small tidy" : id,
                (struct kernel_model){.cost_ns = 300 * MILLISECOND});
    if (attempt.run->delivered)
        finding_judge(judge, id, samples_lost(&attempt));
    else if (!attempt.run->outcome.blocked || count < MAX_SAMPLES)
        judge_lose(judge, &attempt.trial, NULL);
    else if (!attempt.answer->parent_has_read)
        judge_fail(judge, id, "waits_before_reading",
                   "With 2 MB of samples, both processes stopped for good. The child cannot end "
                   "until the parent makes room in the pipe, and the parent is waiting for it to "
                   "end. Read first, and wait afterwards.");
    else
        judge_fail(judge, id, "short_read",
                   "With 2 MB of samples, both processes stopped for good. The parent read some "
                   "and then waited, while the child still had more to write. One read returns "
                   "only what the pipe holds, so loop until you have it all. Count in bytes, and "
                   "move along with a char *.");
}

static void judge_death(struct judge *judge, enum fate fate, int code, const char *how)
{
    struct attempt attempt = {.question = {.count = 30}};
    try_collect(judge, &attempt, "dead_child",
                (struct kernel_model){.fate = fate, .fate_code = code});
    if (attempt.run->outcome.blocked)
        judge_fail(judge, "dead_child", "write_end_open",
                   "The child %s, and the parent then waited for ever. A read sees the end of a "
                   "pipe only when every write end is closed, and the parent has one too.",
                   how);
    else if (!attempt.run->delivered)
        judge_lose(judge, &attempt.trial, "after its child died");
    else if (attempt.answer->returned != -1)
        judge_fail(judge, "dead_child", "death_ignored",
                   "The child %s, but collect() returned %d, not -1. Only the arrival of every "
                   "sample shows that measure finished.",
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
    try_collect(judge, &attempt, "printing", (struct kernel_model){0});
    if (!attempt.run->delivered) {
        judge_lose(judge, &attempt.trial, NULL);
        return;
    }
    size_t before = count_in(attempt.answer->printed, BEFORE_TEXT);
    if (before > 1)
        judge_fail(judge, "printing", "flushed_twice",
                   "Text that the caller had printed came out %zu times. It was still in stdio's "
                   "buffer, and fork copied that. Flush before you fork.",
                   before);
    else if (before == 0 || count_in(attempt.answer->printed, INSIDE_TEXT) != 1)
        judge_fail(judge, "printing", "text_lost",
                   "Text that %s had printed did not come out exactly once. _exit leaves stdio's "
                   "buffer unsent, so flush it in the child first.",
                   before == 0 ? "the caller" : "measure");
}

static void judge_collect(struct judge *judge)
{
    judge_size(judge, "small", 1);
    judge_size(judge, "small", 30);
    judge_size(judge, "large", MAX_SAMPLES);
    judge_death(judge, FATE_CRASHES, SIGSEGV, "crashed inside measure");
    judge_death(judge, FATE_EXITS, 0, "called exit(0) inside measure");
    judge_printing(judge);
    judge_pass(judge, "small", "a few samples came back from a child");
    judge_pass(judge, "large", "so did 250,000, far more than a pipe holds");
    judge_pass(judge, "dead_child", "a child that ended early was reported");
    judge_pass(judge, "printing", "buffered text came out exactly once");
    judge_pass(judge, "tidy", "no descriptor and no child was left behind");
}

const struct grading grading = {
    .functions = {"collect"},
    .wrapped = {"read"},
    .checks = {{"small", .points = 10},
               {"large", .points = 35},
               {"dead_child", .points = 25},
               {"printing", .points = 15},
               {"tidy", .points = 15}},
    .judge = judge_collect,
};
