#include "grader/live/live.h"

#include "ex10.h"

static uint64_t has_no_divisor(uint64_t n, uint64_t first, uint64_t step, uint64_t last)
{
    for (uint64_t divisor = first; divisor <= last && divisor < n; divisor += step)
        if (n % divisor == 0)
            return 0;
    return n > 1;
}

static uint64_t root_of(uint64_t n)
{
    uint64_t root = 0;
    while ((root + 1) * (root + 1) <= n)
        root++;
    return root;
}

static uint64_t every_divisor(uint64_t n)
{
    return has_no_divisor(n, 2, 1, n);
}

static uint64_t up_to_the_root(uint64_t n)
{
    return has_no_divisor(n, 2, 1, root_of(n));
}

static uint64_t odd_divisors(uint64_t n)
{
    return n == 2 || (n % 2 == 1 && has_no_divisor(n, 3, 2, root_of(n)));
}

static uint64_t below_the_root(uint64_t n)
{
    return n % 2 == 1 && has_no_divisor(n, 3, 2, root_of(n) - 1);
}

static uint64_t fermat(uint64_t n)
{
    uint64_t power = 1;
    for (uint64_t base = 2, exponent = n - 1; exponent > 0; exponent /= 2, base = base * base % n)
        power = exponent % 2 ? power * base % n : power;
    return n == 2 || power == 1;
}

static uint64_t is_odd(uint64_t n)
{
    return n % 2;
}

/* True if the first right_count candidates were found correct, no other was, and one of them won.
 */
static bool hold(const char *title, const struct contest *contest, int right_count)
{
    static const char *const names[] = {"up to the root", "odd divisors only", "below the root",
                                        "Fermat's test", "is it odd?"};
    struct outcome outcome = run_contest(contest, live_now);
    printf("%s\n", title);
    bool as_expected = outcome.winner >= 0 && outcome.winner < right_count;
    for (int i = 0; i < (int)contest->candidate_count; i++) {
        as_expected &= outcome.correct[i] == (i < right_count);
        live_row(names[i], "%s%s",
                 outcome.correct[i] ? units_time(outcome.pass_ns[i]).text : "wrong",
                 outcome.winner == i ? ", the winner" : "");
    }
    return as_expected;
}

int main(void)
{
    struct contest contest = {
        .oracle = every_divisor,
        .candidates = {up_to_the_root, odd_divisors, below_the_root, fermat, is_odd},
        .candidate_count = 5,
        .fixtures = {1000003, 1000005, 1000033, 999999, 7919, 1000000, 104729, 561, 994009},
        .fixture_count = 7,
    };
    live_expect(hold("Is it prime? Everyday fixtures:", &contest, 4),
                "The everyday fixtures catch only the last candidate.");
    contest.fixture_count = 9;
    live_expect(hold("\nThe same, with 561 and the square of a prime:", &contest, 2),
                "The awkward fixtures catch two more, and one of the first two wins.");
}
