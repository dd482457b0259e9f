#include "grader/checks/rounds.h"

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
                      units_of(planned, "round").text, units_of(rounds.measured[0], "time").text,
                      units_of(rounds.measured[1], "time").text);
}

struct finding rounds_unpaired(struct rounds rounds)
{
    if (rounds.first_unpaired == 0)
        return NO_FINDING;
    if (rounds.opening_run > 2)
        return finding_of("blocks",
                          "One version was measured %s before the other had a turn. If the machine "
                          "drifts meanwhile, the drift is reported as a difference between them.",
                          units_of(rounds.opening_run, "time").text);
    return finding_of("unpaired",
                      "Round %s measured the same version twice. A round has one of each.",
                      units_count(rounds.first_unpaired).text);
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
                      units_count(rounds.old_first).text, units_of(count, "round").text);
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
