/* What compare() handed to its candidates. */
#include "grader/base/units.h"
#include "grader/course/14_realistic_inputs/checks.h"

#include <assert.h>
#include <string.h>

enum {
    ENOUGH_TO_JUDGE_ORDER = 1000
};

static_assert((int)KEY_COUNT >= ENOUGH_TO_JUDGE_ORDER, "so few keys would not show a shuffle");
static_assert(DENSE_KEYS <= CLUSTER_STRIDE && CLUSTER_KEYS <= CLUSTER_STRIDE &&
                  (CLUSTERS + 1) * (uint64_t)CLUSTER_STRIDE <= UINT32_MAX,
              "the keys must be distinct, and fit in 32 bits");

static size_t kept(const struct receipt *receipt)
{
    return receipt->n < KEY_COUNT ? receipt->n : KEY_COUNT;
}

/* The key at a place in the sorted mix. */
static uint32_t due_key(uint32_t place)
{
    if (place < DENSE_KEYS)
        return place;
    place -= DENSE_KEYS;
    return (place / CLUSTER_KEYS + 1) * CLUSTER_STRIDE + place % CLUSTER_KEYS;
}

static struct finding wrong_mix(const struct receipt *receipt, const uint32_t *sorted)
{
    size_t n = kept(receipt);
    if (n > 0 && sorted[n - 1] < CLUSTER_STRIDE)
        return finding_of("dense_only",
                          "The %s ran from %u to %u, and none was clustered. Small neighbouring "
                          "keys are the best case for a table that uses key %% size, and hide its "
                          "worst.",
                          units_of(receipt->n, "key").text, sorted[0], sorted[n - 1]);
    if (n > 0 && sorted[0] >= DENSE_KEYS)
        return finding_of("no_dense_keys",
                          "The smallest key was %u, so none was dense. An input made only of hard "
                          "cases misleads as much as a friendly one.",
                          sorted[0]);
    if (receipt->n != KEY_COUNT)
        return finding_of("wrong_count", "A candidate got %s; the mix has %s.",
                          units_of(receipt->n, "key").text, units_count(KEY_COUNT).text);
    for (uint32_t place = 0; place < KEY_COUNT; place++) {
        if (sorted[place] > due_key(place))
            return finding_of("wrong_keys", "The key %u was missing.", due_key(place));
        if (sorted[place] < due_key(place))
            return finding_of("wrong_keys", "The key %u %s.", sorted[place],
                              place > 0 && sorted[place] == sorted[place - 1]
                                  ? "came twice"
                                  : "is not in the mix");
    }
    return NO_FINDING;
}

/* Speaks of the smaller and the larger half of whatever keys came, so that a wrong mix can still
 * be well shuffled. The limits are wide: a slight bias is for the check of shuffle() to find. */
static bool judge_shuffled(struct judge *judge, const struct receipt *receipt,
                           const uint32_t *sorted)
{
    size_t n = kept(receipt), in_sequence = 0, switches = 0;
    if (n < ENOUGH_TO_JUDGE_ORDER)
        return !judge_waits_on(judge, "shuffled", "mix");
    const uint32_t *keys = receipt->keys;
    for (size_t i = 1; i < n; i++) {
        in_sequence += keys[i] - keys[i - 1] == 1 || keys[i - 1] - keys[i] == 1;
        switches += (keys[i] < sorted[n / 2]) != (keys[i - 1] < sorted[n / 2]);
    }
    if (in_sequence * 20 > n)
        return judge_fail(judge, "shuffled", "in_sequence",
                          "%s of the %s keys came straight after the key next to them in value; a "
                          "shuffle leaves about 2. Keys in sequence let the caches and the branch "
                          "predictor guess what comes next.",
                          units_count(in_sequence).text, units_count(n).text);
    if (switches * 100 < n * 35 || switches * 100 > n * 65)
        return judge_fail(
            judge, "shuffled", "kinds_not_mixed",
            "The order switched between small and large keys %s in %s keys; a shuffle "
            "does so about every second key. The kind of the next key should be a surprise.",
            units_of(switches, "time").text, units_count(n).text);
    return true;
}

static bool judge_same_order(struct judge *judge, const struct receipt *receipts, size_t count)
{
    for (size_t i = 0; i < CANDIDATE_LIMIT; i++)
        if (receipts[i].calls != (i < count))
            return judge_fail(judge, "same_order", "not_called_once",
                              "With a count of %zu, candidates[%zu] was called %s. Call each "
                              "candidate once.",
                              count, i, units_of(receipts[i].calls, "time").text);
    if (receipts[0].n == 0)
        return !judge_waits_on(judge, "same_order", "mix");
    for (size_t i = 1; i < count; i++) {
        if (receipts[i].n != receipts[0].n)
            return judge_fail(judge, "same_order", "another_count",
                              "candidates[0] got %s, but candidates[%zu] got %s.",
                              units_of(receipts[0].n, "key").text, i,
                              units_count(receipts[i].n).text);
        for (size_t at = 0; at < kept(receipts); at++)
            if (receipts[i].keys[at] != receipts[0].keys[at])
                return judge_fail(judge, "same_order", "another_order",
                                  "keys[%zu] was %u for candidates[0] but %u for candidates[%zu]. "
                                  "When the input changes with the candidate, a difference in time "
                                  "may come from either.",
                                  at, receipts[0].keys[at], receipts[i].keys[at], i);
    }
    return true;
}

static bool was_called(struct judge *judge, const struct receipt *receipts, size_t count)
{
    if (receipts[0].calls > 0)
        return true;
    judge_fail(judge, "same_order", "never_called", "Given %s, compare() never called the first.",
               units_of(count, "candidate").text);
    judge_waits_on(judge, "mix", "same_order");
    judge_waits_on(judge, "shuffled", "same_order");
    judge_waits_on(judge, "seeded", "same_order");
    return false;
}

static struct long_phrase name_count(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    size_t count = question->candidate_counts[step % COMPARISON_COUNT];
    return finding_phrase("with %s", units_of(count, "candidate").text);
}

void judge_compare(struct judge *judge, const struct question *question, bool shuffle_keeps_keys)
{
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "compare()",
                                         .checks = "mix shuffled same_order seeded",
                                         .entry = ENTRY_COMPARE,
                                         .input = question,
                                         .input_size = sizeof *question,
                                         .name_step = name_count});
    if (!run)
        return;
    const struct receipt *first =
        RUN_OUTPUTS(run, struct receipt, COMPARISON_COUNT * CANDIDATE_LIMIT);
    const uint32_t *orders[COMPARISON_COUNT];
    for (size_t i = 0; i < COMPARISON_COUNT; i++) {
        const struct receipt *receipts = first + i * CANDIDATE_LIMIT;
        if (!was_called(judge, receipts, question->candidate_counts[i]))
            return;
        uint32_t sorted[KEY_COUNT];
        sort_keys(receipts->keys, kept(receipts), sorted);
        struct finding mix = wrong_mix(receipts, sorted);
        if (mix.mistake && !shuffle_keeps_keys) {
            judge_waits_on(judge, "mix", "fair");
            judge_waits_on(judge, "shuffled", "fair");
        }
        finding_judge(judge, "mix", mix);
        judge_shuffled(judge, receipts, sorted);
        judge_same_order(judge, receipts, question->candidate_counts[i]);
        orders[i] = receipts->keys;
    }
    /* Keys that were never shuffled ignore the seed too, and that is one mistake. */
    if (!judge_has_failed(judge, "shuffled"))
        judge_seeding(judge, "compare()", orders, kept(first));

    judge_pass(judge, "mix", "%s dense and %s clustered keys, once each",
               units_count(DENSE_KEYS).text, units_count(KEY_COUNT - DENSE_KEYS).text);
    judge_pass(judge, "shuffled", "the keys came in no sequence");
    judge_pass(judge, "same_order", "every candidate got the same keys in the same order");
}
