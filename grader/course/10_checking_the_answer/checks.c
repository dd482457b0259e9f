/* Exercise 10. The verdicts, the times and the winner of each contest. */
#include "contests.h"
#include "grader/checks/exercise.h"
#include "grader/checks/other_clock.h"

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
    return finding_phrase("a contest of %s and %s",
                          units_of(spec->candidate_count, "candidate").text,
                          units_of(spec->fixture_count, "fixture").text);
}

static struct long_phrase name_step(const struct trial *trial, uint32_t step)
{
    const struct contest_spec *specs = trial->input;
    return finding_phrase("in %s", name_contest(&specs[step % CONTEST_COUNT]).text);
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
    char seen[512];
    snprintf(seen, sizeof seen,
             "In %s, you marked candidates[%zu] correct, but it gets fixtures[%zu] wrong.",
             name_contest(spec).text, candidate, faults.first);
    if (answer->asked_oracle == 0)
        return finding_of("unchecked", "%s The oracle was never asked about any fixture.", seen);
    if (!(answer->asked_oracle & faults.fixtures))
        return finding_of("some_fixtures",
                          "%s The oracle was never asked about that one, and bugs live in the "
                          "fixtures that go unchecked.",
                          seen);
    if (faults.sum == 0)
        return finding_of("compared_sums",
                          "%s Its two mistakes cancel out in a sum. Compare answer by answer.",
                          seen);
    uint64_t right = right_answer(spec->fixtures[faults.first]);
    return finding_of("mismatch_missed",
                      "%s It answers 0x%016" PRIx64 ", and the oracle 0x%016" PRIx64 ".", seen,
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
        candidate, units_of(spec->fixture_count, "call").text, units_time(cost_ns).text,
        units_time(fixtures * cost_ns).text, units_time(pass_ns).text);
    if (numbers_within(pass_ns, fixtures * (cost_ns + (double)spec->oracle_ns), 0.02))
        return finding_of("check_timed",
                          "%s The rest is the oracle's time, which buries the differences between "
                          "candidates. Check first, then time.",
                          seen.message);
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
            "candidates[%d] won although it gives wrong answers. Skipping the work "
            "is the easiest way to be quick, so speed counts only after the check.%s",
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
    if (answer->winner != best && answer->winner == own_winner(spec, answer) &&
        !judge_waits_on(judge, "winner", "verdicts"))
        judge_waits_on(judge, "winner", "check_untimed");
    finding_judge(judge, "winner", wrong_winner(spec, answer->winner, best));
}

static void judge_contests(struct judge *judge)
{
    struct contest_spec specs[CONTEST_COUNT];
    contests_choose(judge, specs);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "run_contest()",
                                         .checks = "verdicts check_untimed winner",
                                         TRIAL_INPUT(specs),
                                         .name_step = name_step});
    if (!run)
        return;
    finding_judge(judge, "check_untimed", other_clock_throughout(run));
    for (size_t i = 0; i < CONTEST_COUNT; i++)
        judge_contest(judge, &specs[i], RUN_OUTPUTS(run, struct answer, CONTEST_COUNT) + i);
    judge_pass(judge, "verdicts", "every wrong candidate was caught, and no right one");
    judge_pass(judge, "check_untimed", "each time is that of the candidate alone");
    judge_pass(judge, "winner", "the fastest correct candidate won each contest");
}

const struct grading grading = {
    .functions = {"run_contest"},
    .checks = {{"verdicts", .points = 45},
               {"check_untimed", .points = 25},
               {"winner", .points = 30}},
    .judge = judge_contests,
};
