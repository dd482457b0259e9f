/* Exercise 10. Contests in which the wrong candidates are the quick ones, each wrong more subtly
 * than the last. */
#include "grader/checks/exercise.h"
#include "protocol.h"

static void draw_contests(struct bl_random *random, struct contest_spec *specs)
{
    static const struct {
        size_t candidates, fixtures;
    } sizes[CONTEST_COUNT] = {{.candidates = 3, .fixtures = 4},
                              {.candidates = 4, .fixtures = 10},
                              {.candidates = 3, .fixtures = 12},
                              {.candidates = 2, .fixtures = 5},
                              {.candidates = 1, .fixtures = 1},
                              {.candidates = MAX_CANDIDATES, .fixtures = MAX_FIXTURES}};
    for (size_t i = 0; i < CONTEST_COUNT; i++) {
        struct contest_spec *spec = &specs[i];
        *spec = (struct contest_spec){.candidate_count = sizes[i].candidates,
                                      .fixture_count = sizes[i].fixtures,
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

static struct finding wrong_verdict(const struct contest_spec *spec, const struct answer *answer,
                                    size_t candidate)
{
    struct faults faults = faults_of(spec, candidate);
    if ((faults.fixtures == 0) == (answer->correct[candidate] != 0))
        return NO_FINDING;
    if (faults.fixtures == 0)
        return finding_of("right_one_rejected",
                          "candidates[%zu] agrees with the oracle on all %zu fixtures, but you "
                          "marked it wrong. Try those inputs, and no others.",
                          candidate, spec->fixture_count);
    char seen[160];
    snprintf(seen, sizeof seen,
             "You marked candidates[%zu] correct, but it gets fixtures[%zu] wrong.", candidate,
             faults.first);
    if (answer->asked_oracle == 0)
        return finding_of("unchecked", "%s The oracle was never asked.", seen);
    if (!(answer->asked_oracle & faults.fixtures))
        return finding_of("some_fixtures",
                          "%s You checked only some of the %zu, and bugs live in the others.", seen,
                          spec->fixture_count);
    if (faults.sum == 0)
        return finding_of("compared_sums",
                          "%s Its two mistakes cancel out in a sum. Compare answer by answer.",
                          seen);
    return finding_of("mismatch_missed",
                      "%s One wrong bit in one answer is enough, whatever the later answers are.",
                      seen);
}

static struct finding wrong_time(const struct contest_spec *spec, size_t candidate, double pass_ns)
{
    double true_ns = (double)(spec->fixture_count * spec->entrants[candidate].cost_ns);
    if (numbers_within(pass_ns, true_ns, 0.02))
        return NO_FINDING;
    bool with_oracle =
        numbers_within(pass_ns, true_ns + (double)(spec->fixture_count * spec->oracle_ns), 0.02);
    return finding_of(with_oracle ? "check_timed" : "wrong_time",
                      "One pass of candidates[%zu] takes %s, but you reported %s. %s", candidate,
                      units_time(true_ns).text, units_time(pass_ns).text,
                      with_oracle ? "The rest is the oracle's time, which buries the differences "
                                    "between candidates. Check first, then time."
                                  : "Time one call for each fixture, and nothing else.");
}

static struct finding wrong_winner(const struct contest_spec *spec, int winner, int best)
{
    if (winner == best)
        return NO_FINDING;
    if (winner >= 0 && (size_t)winner < spec->candidate_count &&
        faults_of(spec, (size_t)winner).fixtures != 0)
        return finding_of("wrong_one_won",
                          "candidates[%d] won although it gives wrong answers. Skipping the work "
                          "is the easiest way to be quick, so speed counts only after the check.",
                          winner);
    return finding_of("not_the_fastest",
                      "winner is %d, but it should be %d: the correct candidate "
                      "with the least time, or -1 if none is correct.",
                      winner, best);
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
            judge_fail(judge, "check_untimed", "not_yet",
                       "This is tried once the right candidates are marked correct.");
        finding_judge(judge, "check_untimed", wrong_time(spec, c, answer->pass_ns[c]));
        if (best == NO_WINNER || spec->entrants[c].cost_ns < spec->entrants[best].cost_ns)
            best = (int)c;
    }
    finding_judge(judge, "winner", wrong_winner(spec, answer->winner, best));
}

static void judge_contests(struct judge *judge)
{
    struct contest_spec specs[CONTEST_COUNT];
    draw_contests(judge_random(judge), specs);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "run_contest()",
                                         .checks = "verdicts check_untimed winner",
                                         TRIAL_INPUT(specs)});
    for (size_t i = 0; run && i < CONTEST_COUNT; i++)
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
