/* From intervals to a score, and from the score to an account of where it went. */
#include "grader/course/68_contest/checks.h"

enum {
    KINDS_SHOWN = 3,
    WORST_MISSES = 10,
};

#define HONEST_MISS_SHARE 0.05

/* Sums over some machines. The charges are logs of ratios. */
struct tally {
    const char *name;
    size_t count, misses, absent; /* absent: those with no interval */
    double width, miss_charge;
};

/* Each holds over a quarter of the machines, whatever the seed. */
static const struct kind {
    const char *name;
    enum trait trait;
    double from, below;
} kinds[] = {
    {"calls under 2 µs", TRAIT_COST, 0, 2e3},
    {"calls over 50 µs", TRAIT_COST, 50e3, INFINITY},
    {"no warm-up", TRAIT_WARMUP, 0, 1},
    {"a warm-up under 30 ms", TRAIT_WARMUP, 1, 30e6},
    {"a warm-up over 30 ms", TRAIT_WARMUP, 30e6, INFINITY},
    {"process luck under 1%", TRAIT_LUCK, 0, 0.01},
    {"process luck over 2%", TRAIT_LUCK, 0.02, INFINITY},
    {"little drift", TRAIT_DRIFT, 0, 0.018},
    {"much drift", TRAIT_DRIFT, 0.033, INFINITY},
    {"under 1 stall a second", TRAIT_STALLS, 0, 1},
    {"over 2 stalls a second", TRAIT_STALLS, 2, INFINITY},
};

static void tally_add(struct tally *tally, const struct attempt *attempt)
{
    struct estimate said = attempt->estimate;
    bool given = said.low > 0 && said.low <= said.high && isfinite(said.high);
    double low = log(given ? said.low : 0.1), high = log(given ? said.high : 10);
    double truth = attempt->design.log_truth, distance = fmax(0, fmax(low - truth, truth - high));
    tally->count++;
    tally->absent += !given;
    tally->misses += distance > 0;
    tally->width += high - low;
    tally->miss_charge += MISS_WEIGHT * distance;
}

static struct tally tally_of(const struct attempt *attempts, size_t count)
{
    struct tally tally = {0};
    for (size_t i = 0; i < count; i++)
        tally_add(&tally, &attempts[i]);
    return tally;
}

static double tally_score(const struct tally *tally)
{
    return 100 * (tally->width + tally->miss_charge) / (double)tally->count;
}

double attempts_score(const struct attempt *attempts, size_t count)
{
    struct tally tally = tally_of(attempts, count);
    return tally_score(&tally);
}

static void describe_intervals(const struct attempt *attempts, struct text *out)
{
    struct tally all = tally_of(attempts, MACHINE_COUNT);
    size_t guesses = 0, first_absent = 0;
    double errors[MACHINE_COUNT], charges[MACHINE_COUNT], worst = 0;
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        double error = fabs(log(attempts[i].estimate.ratio) - attempts[i].design.log_truth);
        if (isfinite(error))
            errors[guesses++] = error;
        charges[i] = tally_of(&attempts[i], 1).miss_charge;
    }
    text_add(out, "\nWidth adds %.2f%%.", 100 * all.width / MACHINE_COUNT);
    if (guesses > 0)
        text_add(out, " Your ratio's median error was %.2f%%.", 100 * bl_median(errors, guesses));
    while (all.absent > 0 && tally_of(&attempts[first_absent], 1).absent == 0)
        first_absent++;
    if (all.absent > 0)
        text_add(out,
                 " On %s you gave no interval, and were charged for 0.1 to 10. The first was "
                 "machine %zu, where low was %s and high was %s.",
                 units_of(all.absent, "machine").text, first_absent + 1,
                 numbers_show(attempts[first_absent].estimate.low).text,
                 numbers_show(attempts[first_absent].estimate.high).text);
    text_add(out, "\nMisses add %.2f%%. %zu of %d intervals missed; at 95%%, about %.0f would.",
             100 * all.miss_charge / MACHINE_COUNT, all.misses, MACHINE_COUNT,
             HONEST_MISS_SHARE * MACHINE_COUNT);

    /* A few wild misses and many near ones can cost the same, and they call for different cures. */
    if (all.miss_charge <= all.width || all.misses <= WORST_MISSES)
        return;
    bl_sort(charges, MACHINE_COUNT);
    for (size_t i = MACHINE_COUNT - WORST_MISSES; i < MACHINE_COUNT; i++)
        worst += charges[i];
    text_add(out, " The worst %d alone add %.2f%%.", WORST_MISSES, 100 * worst / MACHINE_COUNT);
}

static void describe_budget(const struct attempt *attempts, struct text *out)
{
    const double percent_ns = (double)BUDGET_NS * MACHINE_COUNT / 100;
    double spent = 0, requests = 0, starts = 0, batches = 0; /* in percent of the whole budget */
    for (const struct attempt *at = attempts; at < attempts + MACHINE_COUNT; at++) {
        spent += (double)at->spending.spent_ns / percent_ns;
        requests += (double)at->spending.requests * REQUEST_COST_NS / percent_ns;
        starts += (double)at->spending.processes * PROCESS_COST_NS / percent_ns;
        batches += (double)at->spending.batches * BATCH_COST_NS / percent_ns;
    }
    text_add(out,
             "\nBudget: %.0f%% was left unused. Calls took %.0f%%, and the fixed costs were %.0f%% "
             "for requests, %.0f%% for processes and %.0f%% for batches. On average you started "
             "%.0f processes on a machine.",
             fmax(0, 100 - spent), fmax(0, spent - requests - starts - batches), requests, starts,
             batches, starts / 100 * BUDGET_NS / PROCESS_COST_NS);
}

static void describe_worst_kinds(const struct attempt *attempts, struct text *out)
{
    struct tally tallies[COUNT_OF(kinds)];
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        tallies[k] = (struct tally){.name = kinds[k].name};
        for (size_t i = 0; i < MACHINE_COUNT; i++) {
            double value = attempts[i].design.traits[kinds[k].trait];
            if (value >= kinds[k].from && value < kinds[k].below)
                tally_add(&tallies[k], &attempts[i]);
        }
    }
    text_add(out, "\nYou scored worst on machines with:");
    for (size_t place = 0; place < KINDS_SHOWN; place++) {
        struct tally *worst = &tallies[place];
        for (size_t k = place + 1; k < COUNT_OF(kinds); k++)
            if (tally_score(&tallies[k]) > tally_score(worst))
                worst = &tallies[k];
        text_add(out, "\n- %s: %.2f%%, and %zu of %zu missed", worst->name, tally_score(worst),
                 worst->misses, worst->count);
        *worst = tallies[place];
    }
}

bool attempts_describe(const struct attempt attempts[MACHINE_COUNT], struct text *out)
{
    describe_intervals(attempts, out);
    describe_budget(attempts, out);
    describe_worst_kinds(attempts, out);
    return tally_of(attempts, MACHINE_COUNT).absent < MACHINE_COUNT;
}
