/* Tallies what shuffle() does over many seeds, and records what compare() gives each candidate. */
#include "grader/checks/driver.h"
#include "protocol.h"

/* The tallies use the same seeds in every grading, so a slight bias gets one verdict always. */
static uint64_t next_tally_seed(void)
{
    static uint64_t state;
    return random_below(&state, UINT64_MAX);
}

/* Shuffles n keys where they lie, by way of a block that has no room to spare. */
static void shuffle_loan(uint32_t *keys, size_t n, uint64_t seed)
{
    struct loan loan = LOAN(keys, n);
    runtime_progress((uint32_t)n);
    shuffle(loan.data, n, seed);
    loan_take_back(loan, keys);
}

static void run_shuffles(const struct question *question, struct shuffles *out)
{
    for (size_t i = 0; i < SIZE_COUNT; i++)
        shuffle_loan(memcpy(out->sized[i], question->keys, sizeof question->keys),
                     question->sizes[i], question->seeds[0]);
    for (size_t i = 0; i < SEED_COUNT; i++)
        shuffle_loan(memcpy(out->seeded[i], question->keys, sizeof question->keys), KEY_COUNT,
                     question->seeds[i]);
    runtime_progress(FEW_KEYS);
    for (size_t i = 0; i < FEW_SHUFFLES; i++) {
        uint32_t keys[FEW_KEYS + 1] = {0, 1, 2, 3};
        shuffle(keys, FEW_KEYS, next_tally_seed());
        out->orders[(keys[0] * 64 + keys[1] * 16 + keys[2] * 4 + keys[3]) % ORDER_CODES]++;
    }

    static uint32_t keys[KEY_COUNT];
    for (size_t i = 0; i < FULL_SHUFFLES; i++) {
        for (uint32_t at = 0; at < KEY_COUNT; at++)
            keys[at] = at;
        shuffle_loan(keys, KEY_COUNT, next_tally_seed());
        for (size_t at = 0; at < KEY_COUNT; at++)
            out->moves[keys[at] % KEY_COUNT * QUARTERS / KEY_COUNT][at * QUARTERS / KEY_COUNT]++;
    }
}

static struct receipt *receipts;

static void receive(struct receipt *receipt, const uint32_t *keys, size_t n)
{
    if (receipt->calls++ > 0)
        return;
    receipt->n = n;
    for (size_t i = 0; i < n && i < KEY_COUNT; i++)
        receipt->keys[i] = keys[i];
}

#define CANDIDATE(i)                                                                               \
    static void candidate_##i(const uint32_t *keys, size_t n)                                      \
    {                                                                                              \
        receive(&receipts[i], keys, n);                                                            \
    }
EIGHT_TIMES(CANDIDATE)

static void run_comparisons(const struct question *question, struct receipt *out)
{
    static const candidate_fn candidates[CANDIDATE_LIMIT] = {EIGHT_NAMES(candidate_)};
    for (uint32_t i = 0; i < COMPARISON_COUNT; i++) {
        runtime_progress((uint32_t)question->candidate_counts[i]);
        receipts = out + (size_t)i * CANDIDATE_LIMIT;

        compare(candidates, question->candidate_counts[i], question->seeds[i]);
        runtime_stop_escapee();
    }
}

void driver_run(unsigned entry, const void *input, void *output)
{
    if (entry == ENTRY_SHUFFLE)
        run_shuffles(input, output);
    else
        run_comparisons(input, output);
}
