#include "grader/course/68_contest/checks_account.h"

#include "grader/checks/exercise.h"

enum {
    KINDS_SHOWN = 3,
    WORST_MISSES = 10,
};

#define HONEST_MISS_SHARE 0.05

/* Sums over some machines. The charges are logs of ratios. */
struct tally {
    const char *name;
    size_t count, misses;
    double width, miss_charge;
};

/* Each holds over a quarter of the machines, whatever the seed. */
static const struct kind {
    const char *name;
    enum trait trait;
    double from, below;
} kinds[] = {
    {.name = "calls under 2 µs", .trait = TRAIT_COST, .below = 2e3},
    {.name = "calls over 50 µs", .trait = TRAIT_COST, .from = 50e3, .below = INFINITY},
    {.name = "no warm-up", .trait = TRAIT_WARMUP, .below = 1},
    {.name = "a warm-up under 30 ms", .trait = TRAIT_WARMUP, .from = 1, .below = 30e6},
    {.name = "a warm-up over 30 ms", .trait = TRAIT_WARMUP, .from = 30e6, .below = INFINITY},
    {.name = "process luck under 1%", .trait = TRAIT_LUCK, .below = 0.01},
    {.name = "process luck over 2%", .trait = TRAIT_LUCK, .from = 0.02, .below = INFINITY},
    {.name = "little drift", .trait = TRAIT_DRIFT, .below = 0.018},
    {.name = "much drift", .trait = TRAIT_DRIFT, .from = 0.033, .below = INFINITY},
    {.name = "under 1 stall a second", .trait = TRAIT_STALLS, .below = 1},
    {.name = "over 2 stalls a second", .trait = TRAIT_STALLS, .from = 2, .below = INFINITY},
};

bool attempt_has_interval(const struct attempt *attempt)
{
    const struct estimate *estimate = &attempt->estimate;
    return estimate->low > 0 && estimate->low <= estimate->high && isfinite(estimate->high);
}

static void tally_add(struct tally *tally, const struct attempt *attempt)
{
    bool given = attempt_has_interval(attempt);
    double low = log(given ? attempt->estimate.low : 0.1);
    double high = log(given ? attempt->estimate.high : 10);
    double truth = attempt->design.log_truth, distance = fmax(0, fmax(low - truth, truth - high));
    tally->count++;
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
    size_t absent = 0, guesses = 0, first_absent = 0;
    double errors[MACHINE_COUNT];
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        if (!attempt_has_interval(&attempts[i]) && absent++ == 0)
            first_absent = i;
        double error = fabs(log(attempts[i].estimate.ratio) - attempts[i].design.log_truth);
        if (isfinite(error))
            errors[guesses++] = error;
    }
    text_add(out, "\nWidth adds %.2f%%.", 100 * all.width / MACHINE_COUNT);
    if (guesses > 0)
        text_add(out, " Your ratio's median error was %.2f%%.", 100 * bl_median(errors, guesses));
    if (absent > 0)
        text_add(out,
                 " On %s you gave no interval, and were charged for 0.1 to 10. The first was "
                 "machine %zu, where low was %s and high was %s.",
                 units_of(absent, "machine").text, first_absent + 1,
                 numbers_show(attempts[first_absent].estimate.low).text,
                 numbers_show(attempts[first_absent].estimate.high).text);
    text_add(out, "\nMisses add %.2f%%. %zu of %d intervals missed; at 95%%, about %.0f would.",
             100 * all.miss_charge / MACHINE_COUNT, all.misses, MACHINE_COUNT,
             HONEST_MISS_SHARE * MACHINE_COUNT);
}

/* A few wild misses and many near ones can cost the same, and they call for different cures. */
static void describe_worst_misses(const struct attempt *attempts, struct text *out)
{
    struct tally all = tally_of(attempts, MACHINE_COUNT);
    if (all.miss_charge <= all.width || all.misses <= WORST_MISSES)
        return;
    double charges[MACHINE_COUNT], worst = 0;
    for (size_t i = 0; i < MACHINE_COUNT; i++)
        charges[i] = tally_of(&attempts[i], 1).miss_charge;
    bl_sort(charges, MACHINE_COUNT);
    for (size_t i = MACHINE_COUNT - WORST_MISSES; i < MACHINE_COUNT; i++)
        worst += charges[i];
    text_add(out, " The worst %d alone add %.2f%%.", WORST_MISSES, 100 * worst / MACHINE_COUNT);
}

static void describe_budget(const struct attempt *attempts, struct text *out)
{
    struct spending sum = {0};
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        sum.spent_ns += attempts[i].spending.spent_ns;
        sum.requests += attempts[i].spending.requests;
        sum.processes += attempts[i].spending.processes;
        sum.batches += attempts[i].spending.batches;
    }
    const uint64_t whole_ns = BUDGET_NS * MACHINE_COUNT;
    const double percent_ns = (double)whole_ns / 100;
    uint64_t requests_ns = sum.requests * REQUEST_COST_NS, batches_ns = sum.batches * BATCH_COST_NS,
             starts_ns = sum.processes * PROCESS_COST_NS;
    text_add(out,
             "\nBudget: %.0f%% was left unused. Calls took %.0f%%, and the fixed costs were %.0f%% "
             "for requests, %.0f%% for processes and %.0f%% for batches. On average you started "
             "%.0f processes on a machine.",
             (double)(whole_ns - sum.spent_ns) / percent_ns,
             (double)(sum.spent_ns - requests_ns - starts_ns - batches_ns) / percent_ns,
             (double)requests_ns / percent_ns, (double)starts_ns / percent_ns,
             (double)batches_ns / percent_ns, (double)sum.processes / MACHINE_COUNT);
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

void attempts_describe(const struct attempt attempts[MACHINE_COUNT], struct text *out)
{
    describe_intervals(attempts, out);
    describe_worst_misses(attempts, out);
    describe_budget(attempts, out);
    describe_worst_kinds(attempts, out);
}
