#include "grader/checks/rounds.h"

#include "grader/checks/exercise.h"

struct rounds rounds_read(const struct run *run, unsigned series)
{
    struct rounds rounds = {0};
    bool previous = false;
    FOR_EACH_EVENT(event, run) {
        if (event->kind != EVENT_MARK || event->which != series)
            continue;
        bool side = event->value != 0;
        uint64_t before = rounds.measured[0] + rounds.measured[1];
        rounds.opening_run += rounds.measured[!side] == 0;
        rounds.measured[side]++;
        if (before % 2 == 0)
            rounds.old_first += !side;
        else if (side == previous && rounds.first_unpaired == 0)
            rounds.first_unpaired = before / 2 + 1;
        previous = side;
    }
    return rounds;
}

struct finding rounds_miscounted(struct rounds rounds, uint64_t planned)
{
    if (rounds.measured[0] == planned && rounds.measured[1] == planned)
        return NO_FINDING;
    bool extra = rounds.measured[0] > planned || rounds.measured[1] > planned;
    return finding_of(extra ? "extra_rounds" : "too_few_rounds",
                      "With %s planned, you measured the old version %s and the new one %s.",
                      AS_MANY(planned, "round"), AS_MANY(rounds.measured[0], "time"),
                      AS_MANY(rounds.measured[1], "time"));
}

struct finding rounds_unpaired(struct rounds rounds)
{
    if (rounds.first_unpaired == 0)
        return NO_FINDING;
    if (rounds.opening_run > 2)
        return finding_of("blocks",
                          "One version was measured %s before the other had a turn. If the machine "
                          "drifts meanwhile, the drift is reported as a difference between them.",
                          AS_MANY(rounds.opening_run, "time"));
    return finding_of("unpaired",
                      "Round %s measured the same version twice. A round has one of each.",
                      AS_COUNT(rounds.first_unpaired));
}

struct finding rounds_lopsided(struct rounds rounds)
{
    uint64_t count = rounds.measured[0];
    if (rounds.old_first == count / 2 || rounds.old_first == (count + 1) / 2)
        return NO_FINDING;
    return finding_of(rounds.old_first == 0 || rounds.old_first == count ? "always_first"
                                                                         : "lopsided",
                      "The old version went first in %s of %s. Whatever going second costs or "
                      "saves, one version then gets more of it. Each must lead half the time.",
                      AS_COUNT(rounds.old_first), AS_MANY(count, "round"));
}

unsigned rounds_verdict(bool significant, double speedup, double least_win, double least_loss)
{
    if (significant && speedup >= least_win)
        return 1;
    return significant && 1 / speedup >= least_loss ? 2 : 0;
}

const char *rounds_verdict_name(unsigned verdict)
{
    static const char *const names[] = {"NOT_SHOWN", "FASTER", "SLOWER"};
    return verdict <= 2 ? names[verdict] : "no verdict";
}

void rounds_weigh_speedup(struct diagnosis *diagnosis, const double *old_ns, const double *new_ns,
                          size_t n, double answer)
{
    SCOPED double *ratios = memory_new(2 * n, sizeof *ratios);
    double *inverses = ratios + n;
    for (size_t i = 0; i < n; i++) {
        ratios[i] = old_ns[i] / new_ns[i];
        inverses[i] = new_ns[i] / old_ns[i];
    }
    /* The nearest rank of 50% is the lower middle, and the same of the inverses the upper. */
    double lower = bl_percentile(ratios, n, 50), upper = 1 / bl_percentile(inverses, n, 50);
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("unpaired",
              "You summarised each version and then divided, which compares different moments. "
              "Divide within each round.",
              numbers_agree(answer, bl_median(old_ns, n) / bl_median(new_ns, n)),
              numbers_agree(answer, bl_mean(old_ns, n) / bl_mean(new_ns, n))),
        CAUSE("mean", "That is the mean ratio, which one disturbed round can move.",
              numbers_agree(answer, bl_mean(ratios, n))),
        CAUSE("upside_down", "That is new / old. Above 1 must mean faster.",
              numbers_agree(answer, bl_median(inverses, n))),
        CAUSE("one_middle", "That is one of the two middle ratios. Take their mean.",
              numbers_agree(answer, lower), numbers_agree(answer, upper)),
        CAUSE("unsorted",
              "That is the middle of the ratios in the order given, so they were not sorted.",
              numbers_agree(answer, numbers_middle(ratios, n))));
}
