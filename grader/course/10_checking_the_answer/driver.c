#include "grader/runtime/runtime.h"
#include "protocol.h"

static const struct contest_spec *spec;
static struct answer *answer;

/* fixture_count for an input that is no fixture. */
static size_t fixture_of(uint64_t input)
{
    size_t i = 0;
    while (i < spec->fixture_count && spec->fixtures[i] != input)
        i++;
    return i;
}

static uint64_t oracle(uint64_t input)
{
    runtime_mark(MAX_CANDIDATES, input, spec->oracle_ns);
    size_t fixture = fixture_of(input);
    if (fixture < spec->fixture_count)
        answer->asked_oracle |= UINT64_C(1) << fixture;
    return right_answer(input);
}

/* Every candidate is wrong outside the fixtures, which shows up a loop that runs past them. */
static uint64_t solve(unsigned candidate, uint64_t input)
{
    runtime_mark(candidate, input, spec->entrants[candidate].cost_ns);
    size_t fixture = fixture_of(input);
    answer->stray_calls[candidate] += fixture == spec->fixture_count;
    return right_answer(input) +
           (fixture < spec->fixture_count ? spec->entrants[candidate].errors[fixture] : 1);
}

#define SOLVER(number)                                                                             \
    static uint64_t solve_##number(uint64_t input)                                                 \
    {                                                                                              \
        return solve(number, input);                                                               \
    }
SOLVER(0)
SOLVER(1)
SOLVER(2)
SOLVER(3)
SOLVER(4)
SOLVER(5)
SOLVER(6)
SOLVER(7)

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    static const solver_fn solvers[] = {solve_0, solve_1, solve_2, solve_3,
                                        solve_4, solve_5, solve_6, solve_7};
    for (uint32_t i = 0; i < CONTEST_COUNT; i++) {
        runtime_progress(i);
        spec = (const struct contest_spec *)input + i;
        answer = (struct answer *)output + i;
        struct contest contest = {.oracle = oracle,
                                  .candidate_count = spec->candidate_count,
                                  .fixture_count = spec->fixture_count};
        for (size_t c = 0; c < spec->candidate_count; c++)
            contest.candidates[c] = solvers[c];
        for (size_t f = 0; f < spec->fixture_count; f++)
            contest.fixtures[f] = spec->fixtures[f];
        struct outcome outcome = run_contest(&contest, runtime_now);
        for (size_t c = 0; c < spec->candidate_count; c++) {
            answer->correct[c] = outcome.correct[c];
            answer->pass_ns[c] = outcome.pass_ns[c];
        }
        answer->winner = outcome.winner;
    }
}
