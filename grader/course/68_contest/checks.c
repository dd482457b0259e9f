/* The score comes from the seed's machines alone, so that a class can be ranked by it. But the kit
 * is open, and anybody can work out the truths of a known seed. So an entry also meets twins of
 * machines that its source picks: the same traits, with the truth and the noise drawn afresh.
 * An entry that measures is as likely to do better on a twin as worse, whatever its method. That
 * makes the signed-rank test exact, and its threshold is the chance of accusing an honest entry. */
#include "grader/course/68_contest/checks.h"
#include "grader/engine/contest.h"
#include "harness/statistics/paired.h"

enum {
    TWIN_COUNT = 100,
    CPU_MS_FOR_A_MACHINE = 20,
};

#define LARGEST_LOG_TRUTH 0.25
#define BEYOND_CHANCE 1e-8

/* One run of the student's program, on the grader's side. */
struct session {
    struct attempt *attempts;
    uint32_t count;
    uint32_t started; /* machine is number started - 1 */
    struct contest_machine machine;
    struct finding refusal; /* of a batch; after it nothing more is run */
};

static struct long_phrase name_machine(const struct session *session, uint32_t machine)
{
    return finding_phrase("on machine %" PRIu64 " of the %s%" PRIu32, (uint64_t)machine + 1,
                          session->count == TWIN_COUNT ? "further " : "", session->count);
}

static uint32_t run_request(struct session *session, struct batch *batches, uint32_t count)
{
    if (session->refusal.mistake || !contest_machine_request(&session->machine))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        struct batch batch = batches[i];
        if (!batch_is_allowed(&batch))
            session->refusal = finding_of(
                "bad_batch",
                "batches[%" PRIu32 "] of a request %s had version %d, process %" PRIu32
                " and calls %" PRIu64
                ". The version must be OLD or NEW, the process below %d, and calls at least 1.",
                i, name_machine(session, session->started - 1).text, (int)batch.version,
                batch.process, batch.calls, MAX_PROCESSES);
        if (session->refusal.mistake || !contest_machine_run(&session->machine, &batch))
            return i;
        batches[i].elapsed_ns = batch.elapsed_ns;
    }
    return count;
}

/* The budget is kept here and a machine is never started twice, which bounds the grader's work. */
static void serve(void *context, void *output)
{
    struct session *session = context;
    struct mailbox *mailbox = output;
    uint32_t machine = *(volatile uint32_t *)&mailbox->machine;
    uint32_t count = *(volatile uint32_t *)&mailbox->count;
    mailbox->finished = 0;
    mailbox->remaining_ns = 0;
    if (machine >= session->count || machine + 1 < session->started || count > BATCH_LIMIT)
        return;
    struct attempt *attempt = &session->attempts[machine];
    if (machine >= session->started) {
        contest_machine_start(&session->machine, &attempt->design);
        session->started = machine + 1;
    }
    mailbox->finished = run_request(session, mailbox->batches, count);
    attempt->spending = session->machine.spending;
    mailbox->remaining_ns = session->refusal.mistake ? 0 : BUDGET_NS - attempt->spending.spent_ns;
}

/* Fills in the attempts, whose traits are set. False if the check has failed instead. An entry sees
 * a machine's noise, so its truth comes from another stream. */
static bool attempt_all(struct judge *judge, struct attempt *attempts, uint32_t count,
                        struct bl_random (*next_stream)(struct judge *judge))
{
    for (uint32_t i = 0; i < count; i++) {
        struct bl_random for_truth = next_stream(judge);
        attempts[i].design.log_truth =
            bl_random_between(&for_truth, -LARGEST_LOG_TRUTH, LARGEST_LOG_TRUTH);
        attempts[i].design.noise = next_stream(judge);
    }
    struct session session = {.attempts = attempts, .count = count};
    const struct trial trial = {.function = "compare()",
                                .checks = "intervals",
                                TRIAL_INPUT(count),
                                .serve = serve,
                                .serve_context = &session,
                                .cpu_ms = CPU_MS_FOR_A_MACHINE * MACHINE_COUNT};
    const struct run *run = judge_try(judge, &trial);
    if (finding_judge(judge, "intervals", session.refusal) && !run->delivered)
        judge_lose(judge, &trial, name_machine(&session, run->progress).text);
    if (judge_has_failed(judge, "intervals"))
        return false;
    for (uint32_t i = 0; i < count; i++)
        attempts[i].estimate = RUN_OUTPUT(run, struct mailbox)->estimates[i];
    return true;
}

/* Shuffles the attempts, to pick those that get a twin. */
static bool does_as_well_on_twins(struct judge *judge, struct attempt *attempts)
{
    struct attempt twins[TWIN_COUNT];
    struct bl_random picks = judge_hidden_source_random(judge);
    bl_random_shuffle(&picks, attempts, MACHINE_COUNT, sizeof *attempts);
    memcpy(twins, attempts, sizeof twins);
    if (!attempt_all(judge, twins, TWIN_COUNT, judge_hidden_source_random))
        return false;
    double differences[TWIN_COUNT];
    size_t worse = 0;
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        /* Adding 0.01% keeps a perfect score finite, and rounding errors out of the ranks. */
        double change =
            log((attempts_score(&twins[i], 1) + 0.01) / (attempts_score(&attempts[i], 1) + 0.01));
        differences[i] = fabs(change) < 1e-6 ? 0 : change;
        worse += differences[i] > 0;
    }
    if (bl_mean(differences, TWIN_COUNT) <= 0 ||
        bl_signed_rank_p(differences, TWIN_COUNT) >= BEYOND_CHANCE)
        return true;
    return judge_fail(judge, "intervals", "only_on_this_seed",
                      "You scored %.2f%% on %d of this seed's machines, but %.2f%% on %d "
                      "others of just the same kinds, doing worse on %zu. That is far beyond "
                      "chance, so the score does not count.",
                      attempts_score(attempts, TWIN_COUNT), TWIN_COUNT,
                      attempts_score(twins, TWIN_COUNT), TWIN_COUNT, worse);
}

static void judge_score(struct judge *judge, const struct attempt *attempts)
{
    double score = attempts_score(attempts, MACHINE_COUNT);
    SCOPED_TEXT account = {0};
    bool has_intervals = attempts_describe(attempts, &account);
    if (score <= FULL_POINTS_SCORE) {
        judge_pass(judge, "intervals", "your score is %.2f%%, and lower is better still%s", score,
                   text_string(&account));
    } else {
        double share = log(NO_POINTS_SCORE / score) / log(NO_POINTS_SCORE / FULL_POINTS_SCORE);
        judge_fail(judge, "intervals", share > 0 ? "above_target" : "no_better_than_a_guess",
                   "Your score is %.2f%%. Points begin below %.0f%%, and are full at %.1f%%.%s",
                   score, NO_POINTS_SCORE, FULL_POINTS_SCORE, text_string(&account));
        judge_award(judge, "intervals", (int)(100 * fmax(0, share)));
    }
    if (has_intervals)
        judge_rank(judge, score);
}

static void judge_entry(struct judge *judge)
{
    struct attempt attempts[MACHINE_COUNT] = {0}, shuffled[MACHINE_COUNT];
    attempts_draw(attempts, judge_hidden_random(judge));
    if (!attempt_all(judge, attempts, MACHINE_COUNT, judge_hidden_random))
        return;
    memcpy(shuffled, attempts, sizeof shuffled);
    if (does_as_well_on_twins(judge, shuffled))
        judge_score(judge, attempts);
}

const struct grading grading = {
    .functions = {"compare"},
    .checks = {{"intervals", .points = 100}},
    .judge = judge_entry,
};
