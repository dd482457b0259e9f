#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(CONTEST_COUNT, struct contest_spec, struct answer)

/* fixture_count for an input that is no fixture. */
static size_t fixture_of(uint64_t input)
{
    size_t i = 0;
    while (i < asked->fixture_count && asked->fixtures[i] != input)
        i++;
    return i;
}

static uint64_t oracle(uint64_t input)
{
    runtime_mark(ORACLE_TAG, input, asked->oracle_ns);
    size_t fixture = fixture_of(input);
    if (fixture < asked->fixture_count)
        answer->asked_oracle |= UINT64_C(1) << fixture;
    return right_answer(input);
}

/* Every candidate is wrong outside the fixtures, which shows up a loop that runs past them. */
static uint64_t solve(unsigned candidate, uint64_t input)
{
    runtime_mark(asked_index * MAX_CANDIDATES + candidate, input,
                 asked->entrants[candidate].cost_ns);
    size_t fixture = fixture_of(input);
    answer->stray_calls[candidate] += fixture == asked->fixture_count;
    return right_answer(input) +
           (fixture < asked->fixture_count ? asked->entrants[candidate].errors[fixture] : 1);
}

#define SOLVER(number)                                                                             \
    static uint64_t solve_##number(uint64_t input)                                                 \
    {                                                                                              \
        return solve(number, input);                                                               \
    }
EIGHT_TIMES(SOLVER)

static void ask(void)
{
    static const solver_fn solvers[] = {EIGHT_NAMES(solve_)};
    struct contest contest = {.oracle = oracle,
                              .candidate_count = asked->candidate_count,
                              .fixture_count = asked->fixture_count};
    memcpy(contest.candidates, solvers, contest.candidate_count * sizeof *solvers);
    memcpy(contest.fixtures, asked->fixtures, sizeof contest.fixtures);
    struct outcome outcome = run_contest(&contest, runtime_now);
    memcpy(answer->correct, outcome.correct, sizeof answer->correct);
    memcpy(answer->pass_ns, outcome.pass_ns, sizeof answer->pass_ns);
    answer->winner = outcome.winner;
}
