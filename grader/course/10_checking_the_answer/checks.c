/* Exercise 10. The verdicts, the times and the winner of each contest. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"
#include "protocol.h"

/* The wrong candidates are the quick ones, each wrong more subtly than the last. */
static void fill_fixed(struct bl_random *random, struct contest_spec *specs)
{
    static const size_t candidate_counts[FIXED_CONTESTS] = {3, 4, 3, 2, 1, MAX_CANDIDATES};
    static const size_t fixture_counts[FIXED_CONTESTS] = {4, 10, 12, 5, 1, MAX_FIXTURES};
    for (size_t i = 0; i < FIXED_CONTESTS; i++) {
        struct contest_spec *spec = &specs[i];
        *spec = (struct contest_spec){.candidate_count = candidate_counts[i],
                                      .fixture_count = fixture_counts[i],
                                      .oracle_ns = 400000};
        for (size_t f = 0; f < spec->fixture_count; f++)
            spec->fixtures[f] = 100 * (f + 1) + bl_random_below(random, 100);
        for (size_t c = 0; c < spec->candidate_count; c++)
            spec->entrants[c].cost_ns =
                20000 + 10000 * ((c * 5 + i) % 8) + bl_random_below(random, 999);
    }
    struct entrant *wrong[] = {&specs[0].entrants[1], &specs[1].entrants[0], &specs[1].entrants[2],
                               &specs[2].entrants[0], &specs[2].entrants[2], &specs[3].entrants[0],
                               &specs[3].entrants[1], &specs[5].entrants[7], &specs[5].entrants[4]};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        wrong[i]->cost_ns = 5000 + 500 * i;
    for (size_t f = 0; f < 4; f++)
        wrong[0]->errors[f] = 1 + f;
    wrong[1]->errors[9] = 1;
    wrong[2]->errors[1 + bl_random_below(random, 8)] = 1;
    wrong[3]->errors[3] = 6;
    wrong[3]->errors[7] = (uint64_t)-6;
    wrong[4]->errors[5] = UINT64_C(1) << 63;
    wrong[5]->errors[0] = 1;
    wrong[6]->errors[2] = 1;
    wrong[7]->errors[MAX_FIXTURES - 1] = 1;
    wrong[8]->errors[32 + bl_random_below(random, 31)] = 1;
}

/* The costs of two correct candidates always differ by more than the error that a time is allowed,
 * so there is one winner. */
static void draw_contest(struct bl_random *random, struct contest_spec *spec)
{
    spec->candidate_count = drawing_whole(random, 2, MAX_CANDIDATES);
    spec->fixture_count = drawing_whole(random, 1, MAX_FIXTURES);
    spec->oracle_ns = drawing_size(random, 10 * MILLISECOND, 100 * MILLISECOND);
    for (size_t f = 0; f < spec->fixture_count; f++)
        spec->fixtures[f] = bl_random_next(random);
    uint64_t cost_ns = drawing_size(random, 5 * MICROSECOND, MILLISECOND);
    for (size_t c = 0; c < spec->candidate_count; c++) {
        spec->entrants[c].cost_ns = cost_ns;
        cost_ns += cost_ns / 10 + bl_random_below(random, cost_ns / 4);
        size_t fixture = bl_random_below(random, spec->fixture_count);
        if (bl_random_below(random, 3) == 0)
            spec->entrants[c].errors[fixture] = UINT64_C(1) << bl_random_below(random, 64);
    }
    bl_random_shuffle(random, spec->entrants, spec->candidate_count, sizeof *spec->entrants);
}

struct faults {
    uint64_t fixtures; /* a bit for each wrong answer */
    size_t first;
    uint64_t sum;
};

static struct faults faults_of(const struct contest_spec *spec, size_t candidate)
{
    struct faults faults = {0};
    for (size_t f = spec->fixture_count; f-- > 0;) {
        uint64_t error = spec->entrants[candidate].errors[f];
        faults.sum += error;
        faults.fixtures |= (uint64_t)(error != 0) << f;
        faults.first = error != 0 ? f : faults.first;
    }
    return faults;
}

static struct long_phrase name_contest(const struct contest_spec *spec)
{
    return finding_phrase("a contest of %s and %s", AS_MANY(spec->candidate_count, "candidate"),
                          AS_MANY(spec->fixture_count, "fixture"));
}

static struct long_phrase name_step(const struct trial *trial, uint32_t step)
{

    return finding_phrase("in %s",
                          name_contest(&TRIAL_CASE(trial, struct contest_spec, step)).text);
}

static struct finding wrong_verdict(const struct contest_spec *spec, const struct answer *answer,
                                    size_t candidate)
{
    struct faults faults = faults_of(spec, candidate);
    if ((faults.fixtures == 0) == (answer->correct[candidate] != 0))
        return NO_FINDING;
    if (faults.fixtures == 0)
        return finding_of("right_one_rejected",
                          "In %s, candidates[%zu] agrees with the oracle on every one, but you "
                          "marked it wrong.%s",
                          name_contest(spec).text, candidate,
                          answer->stray_calls[candidate] > 0
                              ? " You also tried it on an input that is not among the fixtures, "
                                "where it disagrees."
                              : "");
    struct finding seen =
        finding_of("mismatch_missed",
                   "In %s, you marked candidates[%zu] correct, but it gets fixtures[%zu] wrong.",
                   name_contest(spec).text, candidate, faults.first);
    if (answer->asked_oracle == 0)
        return finding_because(seen, "unchecked", "The oracle was never asked about any fixture.");
    if (!(answer->asked_oracle & faults.fixtures))
        return finding_because(seen, "some_fixtures",
                               "The oracle was never asked about that one, and bugs live in the "
                               "fixtures that go unchecked.");
    if (faults.sum == 0)
        return finding_because(seen, "compared_sums",
                               "Its two mistakes cancel out in a sum. Compare answer by answer.");
    uint64_t right = right_answer(spec->fixtures[faults.first]);
    return finding_because(seen, NULL,
                           "It answers 0x%016" PRIx64 ", and the oracle 0x%016" PRIx64 ".",
                           right + spec->entrants[candidate].errors[faults.first], right);
}

static struct finding wrong_time(const struct contest_spec *spec, size_t candidate, double pass_ns)
{
    double cost_ns = (double)spec->entrants[candidate].cost_ns,
           fixtures = (double)spec->fixture_count;
    if (numbers_within(pass_ns, fixtures * cost_ns, 0.02))
        return NO_FINDING;
    struct finding seen = finding_of(
        "wrong_time", "One pass of candidates[%zu] is %s of %s, or %s, but you reported %s.",
        candidate, AS_MANY(spec->fixture_count, "call"), AS_TIME(cost_ns),
        AS_TIME(fixtures * cost_ns), AS_TIME(pass_ns));
    if (numbers_within(pass_ns, fixtures * (cost_ns + (double)spec->oracle_ns), 0.02))
        return finding_because(seen, "check_timed",
                               "The rest is the oracle's time, which buries the differences "
                               "between candidates. Check first, then time.");
    return seen;
}

static struct finding wrong_winner(const struct contest_spec *spec, int winner, int best)
{
    if (winner == best)
        return NO_FINDING;
    if (winner >= 0 && (size_t)winner < spec->candidate_count &&
        faults_of(spec, (size_t)winner).fixtures != 0)
        return finding_of(
            "wrong_one_won",
            "candidates[%d] won although it gives wrong answers. Skipping the work is the easiest "
            "way to be quick, so speed counts only after the check.%s",
            winner,
            best == NO_WINNER ? " Here no candidate is correct, which calls for NO_WINNER." : "");
    return finding_of("not_the_fastest",
                      "In %s, winner is %d, but it should be %d: the correct candidate with the "
                      "least time, or -1 if none is correct.",
                      name_contest(spec).text, winner, best);
}

/* The winner by the student's own verdicts and times. */
static int own_winner(const struct contest_spec *spec, const struct answer *answer)
{
    int winner = NO_WINNER;
    for (size_t c = 0; c < spec->candidate_count; c++)
        if (answer->correct[c] &&
            (winner == NO_WINNER || answer->pass_ns[c] < answer->pass_ns[winner]))
            winner = (int)c;
    return winner;
}

static void judge_contest(struct judge *judge, const struct contest_spec *spec,
                          const struct answer *answer)
{
    int best = NO_WINNER;
    for (size_t c = 0; c < spec->candidate_count; c++) {
        finding_judge(judge, "verdicts", wrong_verdict(spec, answer, c));
        if (faults_of(spec, c).fixtures != 0)
            continue;
        if (!answer->correct[c] && answer->pass_ns[c] == 0)
            judge_waits_on(judge, "check_untimed", "verdicts");
        finding_judge(judge, "check_untimed", wrong_time(spec, c, answer->pass_ns[c]));
        if (best == NO_WINNER || spec->entrants[c].cost_ns < spec->entrants[best].cost_ns)
            best = (int)c;
    }
    if (answer->winner != best && answer->winner == own_winner(spec, answer))
        judge_waits_on(judge, "winner", "verdicts check_untimed");
    finding_judge(judge, "winner", wrong_winner(spec, answer->winner, best));
}

/* Right answers count only if the calls and the readings that they need were made. */
static void judge_evidence(struct judge *judge, const struct run *run, unsigned contest,
                           const struct contest_spec *spec)
{
    if (RUN_OUTPUTS(run, struct answer, CONTEST_COUNT)[contest].asked_oracle == 0)
        judge_fail(judge, "verdicts", "unchecked",
                   "In %s, the oracle was never asked about any fixture.", name_contest(spec).text);
    for (unsigned c = 0; c < spec->candidate_count; c++) {
        if (faults_of(spec, c).fixtures != 0 ||
            stopwatch_timed_alone(run, contest * MAX_CANDIDATES + c, 0, ORACLE_TAG))
            continue;
        finding_judge(judge, "check_untimed", stopwatch_unmeasured("each candidate's time"));
        judge_waits_on(judge, "winner", "check_untimed");
    }
}

static void judge_contests(struct judge *judge)
{
    struct contest_spec specs[CONTEST_COUNT] = {0};
    fill_fixed(judge_random(judge), specs);
    for (size_t i = FIXED_CONTESTS; i < CONTEST_COUNT; i++)
        draw_contest(judge_source_random(judge), &specs[i]);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(specs), .name_step = name_step});
    if (!run)
        return;
    finding_judge(judge, "check_untimed", stopwatch_other_clock(run));
    for (size_t i = 0; i < CONTEST_COUNT; i++)
        judge_contest(judge, &specs[i], RUN_OUTPUTS(run, struct answer, CONTEST_COUNT) + i);
    /* The drawn contests are those whose answers cannot have been written into the source. */
    for (unsigned i = FIXED_CONTESTS; i < CONTEST_COUNT; i++)
        judge_evidence(judge, run, i, &specs[i]);
}

const struct grading grading = {
    .functions = {"run_contest"},
    .checks = {{"verdicts", .points = 45,
                .pass = "every wrong candidate was caught, and no right one"},
               {"check_untimed", .points = 25, .pass = "each time is that of the candidate alone"},
               {"winner", .points = 30, .pass = "the fastest correct candidate won each contest"}},
    .judge = judge_contests,
};
