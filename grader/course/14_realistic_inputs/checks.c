/* Exercise 14: one run for shuffle() and one for compare(). */
#include "grader/checks/exercise.h"
#include "protocol.h"

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* A sorted copy of up to KEY_COUNT keys. */
static void sort_keys(const uint32_t *keys, size_t n, uint32_t *sorted)
{
    memcpy(sorted, keys, n * sizeof *keys);
    qsort(sorted, n, sizeof *sorted, ascending);
}

/* Judges the n keys that a function produced for each of the first three seeds. */
static void judge_seeding(struct judge *judge, const char *function,
                          const uint32_t *const orders[SEED_COUNT], size_t n)
{
    if (memcmp(orders[0], orders[2], n * sizeof(uint32_t)) != 0)
        judge_fail(judge, "seeded", "not_repeatable",
                   "%s gave two different orders for the same seed, so nobody could repeat a "
                   "surprising result. The order must depend on the seed alone.",
                   function);
    else if (memcmp(orders[0], orders[1], n * sizeof(uint32_t)) == 0)
        judge_fail(judge, "seeded", "seed_ignored",
                   "%s gave the same order for two different seeds. With only one order, you "
                   "cannot find out whether a result depends on it.",
                   function);
}

/* Whether shuffle() keeps its keys and favours no order. */

enum {
    ORDER_COUNT = 24,
    /* Chi-squared with 23 degrees of freedom. A fair shuffle passes it all but once in 10^12. */
    CHI_SQUARED_LIMIT = 110,
    /* A count of moves has a standard deviation of 0.6%. */
    MOVES_TOLERANCE_PERCENT = 6,
    /* A fair shuffle leaves one key in place on average, and more than this once in 10^20. */
    UNMOVED_LIMIT = 20,
    ENOUGH_TO_JUDGE_ORDER = 1000,
};

static_assert(KEY_COUNT >= 4096 && KEY_COUNT % QUARTERS == 0,
              "the tolerance on moves is sized for equal quarters of this many keys");

static bool judge_keys_kept(struct judge *judge, const uint32_t *before, const uint32_t *after,
                            size_t n)
{
    uint32_t given[KEY_COUNT], left[KEY_COUNT];
    sort_keys(before, n, given);
    sort_keys(after, n, left);
    if (memcmp(given, left, n * sizeof *given) != 0)
        return judge_fail(judge, "fair", "keys_lost",
                          "After shuffling %s, the array no longer held each of them once. A "
                          "shuffle only exchanges keys.",
                          AS_MANY(n, "key"));
    return true;
}

static void judge_keys_moved(struct judge *judge, const uint32_t *before, const uint32_t *after,
                             size_t n)
{
    size_t unmoved = 0;
    for (size_t i = 0; i < n; i++)
        unmoved += before[i] == after[i];
    if (unmoved > UNMOVED_LIMIT)
        judge_fail(judge, "fair", "keys_unmoved",
                   "A shuffle of %s left %s of them where they were. A fair one leaves about 1.",
                   AS_MANY(n, "key"), AS_COUNT(unmoved));
}

static struct phrase order_name(unsigned code)
{
    struct phrase name = {0};
    for (unsigned place = 0; place < FEW_KEYS; place++)
        name.text[FEW_KEYS - 1 - place] = (char)('A' + (code >> 2 * place & 3));
    return name;
}

static void judge_orders(struct judge *judge, const uint32_t counts[ORDER_CODES])
{
    const unsigned unshuffled = 0 * 64 + 1 * 16 + 2 * 4 + 3, expected = FEW_SHUFFLES / ORDER_COUNT;
    unsigned rarest = unshuffled, commonest = unshuffled, seen = 0;
    double chi_squared = 0;
    bool ever_in_place = false;
    for (unsigned code = 0; code < ORDER_CODES; code++) {
        struct phrase name = order_name(code);
        if (strspn("ABCD", name.text) < FEW_KEYS)
            continue; /* a key is missing, so it is no order */
        seen += counts[code] > 0;
        for (unsigned place = 0; place < FEW_KEYS; place++)
            ever_in_place |= counts[code] > 0 && name.text[place] == (char)('A' + place);
        rarest = counts[code] < counts[rarest] ? code : rarest;
        commonest = counts[code] > counts[commonest] ? code : commonest;
        chi_squared += pow((double)counts[code] - expected, 2) / expected;
    }
    if (seen == 1 && judge_waits_on(judge, "fair", "seeded"))
        return;
    if (seen < ORDER_COUNT)
        judge_fail(judge, "fair", "orders_missing",
                   "Over %s seeds, the keys ABCD came out in only %u of their %d orders, and never "
                   "as %s.%s",
                   AS_COUNT(FEW_SHUFFLES), seen, ORDER_COUNT, order_name(rarest).text,
                   ever_in_place ? ""
                                 : " No key ever stayed where it was, and each must be able to.");
    else if (chi_squared > CHI_SQUARED_LIMIT)
        judge_fail(judge, "fair", "biased",
                   "Over %s seeds, each order of the keys ABCD should come up about %s times. %s "
                   "came up %s times and %s only %s. That is far beyond chance: the shuffle has "
                   "favourites, so some of the original order survives it.",
                   AS_COUNT(FEW_SHUFFLES), AS_COUNT(expected), order_name(commonest).text,
                   AS_COUNT(counts[commonest]), order_name(rarest).text, AS_COUNT(counts[rarest]));
}

static void judge_moves(struct judge *judge, const uint32_t moves[QUARTERS][QUARTERS])
{
    static const char *const names[QUARTERS] = {"first", "second", "third", "last"};
    const double from_each = (double)FULL_SHUFFLES * KEY_COUNT / QUARTERS;
    for (size_t from = 0; from < QUARTERS; from++) {
        for (size_t to = 0; to < QUARTERS; to++) {
            double share = moves[from][to] / from_each;
            if (fabs(share * QUARTERS - 1) * 100 > MOVES_TOLERANCE_PERCENT)
                judge_fail(
                    judge, "fair", "biased_when_long",
                    "Over %d shuffles of %s keys, %.0f%% of the %s quarter's keys ended in the %s "
                    "quarter. A fair shuffle sends 25%% there, however long the array.",
                    FULL_SHUFFLES, AS_COUNT(KEY_COUNT), share * 100, names[from], names[to]);
        }
    }
}

/* The driver's progress is the number of keys, or of candidates. */
static struct long_phrase name_step(const struct trial *trial, uint32_t step)
{
    return trial->entry == ENTRY_SHUFFLE ? finding_phrase("on %s", AS_MANY(step, "key"))
                                         : finding_phrase("with %s", AS_MANY(step, "candidate"));
}

/* True if shuffle() returned, with every key that it was given. */
static bool judge_shuffle(struct judge *judge, const struct question *question)
{
    const struct run *run = judge_run(
        judge, &(struct trial){.checks = "fair", TRIAL_INPUT(*question), .name_step = name_step});
    if (!run)
        return false;
    const struct shuffles *shuffles = RUN_OUTPUT(run, struct shuffles);
    bool keeps_keys = true;
    for (size_t i = 0; i < SIZE_COUNT; i++)
        keeps_keys &=
            judge_keys_kept(judge, question->keys, shuffles->sized[i], question->sizes[i]);
    const uint32_t *orders[] = {shuffles->seeded[0], shuffles->seeded[1], shuffles->seeded[2]};
    judge_seeding(judge, "shuffle()", orders, KEY_COUNT);
    judge_orders(judge, shuffles->orders);
    judge_moves(judge, shuffles->moves);
    for (size_t i = 0; i < SIZE_COUNT; i++)
        judge_keys_moved(judge, question->keys, shuffles->sized[i], question->sizes[i]);
    judge_pass(judge, "fair", "all %d orders of %d keys were equally likely over %s seeds",
               ORDER_COUNT, FEW_KEYS, AS_COUNT(FEW_SHUFFLES));
    return keeps_keys;
}

/* What compare() handed to its candidates. */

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
        return finding_of(
            "dense_only",
            "The %s ran from %u to %u, and none was clustered. Small neighbouring keys are the "
            "best case for a table that uses key %% size, and hide its worst.",
            AS_MANY(receipt->n, "key"), sorted[0], sorted[n - 1]);
    if (n > 0 && sorted[0] >= DENSE_KEYS)
        return finding_of("no_dense_keys",
                          "The smallest key was %u, so none was dense. An input made only of hard "
                          "cases misleads as much as a friendly one.",
                          sorted[0]);
    if (receipt->n != KEY_COUNT)
        return finding_of("wrong_count", "A candidate got %s; the mix has %s.",
                          AS_MANY(receipt->n, "key"), AS_COUNT(KEY_COUNT));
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
static void judge_shuffled(struct judge *judge, const struct receipt *receipt,
                           const uint32_t *sorted)
{
    size_t n = kept(receipt), in_sequence = 0, switches = 0;
    if (n < ENOUGH_TO_JUDGE_ORDER) {
        judge_waits_on(judge, "shuffled", "mix");
        return;
    }
    const uint32_t *keys = receipt->keys;
    for (size_t i = 1; i < n; i++) {
        in_sequence += keys[i] - keys[i - 1] == 1 || keys[i - 1] - keys[i] == 1;
        switches += (keys[i] < sorted[n / 2]) != (keys[i - 1] < sorted[n / 2]);
    }
    if (in_sequence * 20 > n)
        judge_fail(judge, "shuffled", "in_sequence",
                   "%s of the %s keys came straight after the key next to them in value; a "
                   "shuffle leaves about 2. Keys in sequence let the caches and the branch "
                   "predictor guess what comes next.",
                   AS_COUNT(in_sequence), AS_COUNT(n));
    if (switches * 100 < n * 35 || switches * 100 > n * 65)
        judge_fail(
            judge, "shuffled", "kinds_not_mixed",
            "The order switched between small and large keys %s in %s keys; a shuffle does so "
            "about every second key. The kind of the next key should be a surprise.",
            AS_MANY(switches, "time"), AS_COUNT(n));
}

static void judge_same_order(struct judge *judge, const struct receipt *receipts, size_t count)
{
    for (size_t i = 0; i < CANDIDATE_LIMIT; i++)
        if (receipts[i].calls != (i < count ? 1 : 0))
            judge_fail(
                judge, "same_order", "not_called_once",
                "With a count of %zu, candidates[%zu] was called %s. Call each candidate once.",
                count, i, AS_MANY(receipts[i].calls, "time"));
    if (receipts[0].n == 0)
        judge_waits_on(judge, "same_order", "mix");
    for (size_t i = 1; i < count; i++) {
        if (receipts[i].n != receipts[0].n)
            judge_fail(judge, "same_order", "another_count",
                       "candidates[0] got %s, but candidates[%zu] got %s.",
                       AS_MANY(receipts[0].n, "key"), i, AS_COUNT(receipts[i].n));
        for (size_t at = 0; at < kept(receipts); at++)
            if (receipts[i].keys[at] != receipts[0].keys[at])
                judge_fail(
                    judge, "same_order", "another_order",
                    "keys[%zu] was %u for candidates[0] but %u for candidates[%zu]. When the input "
                    "changes with the candidate, a difference in time may come from either.",
                    at, receipts[0].keys[at], receipts[i].keys[at], i);
    }
}

static void judge_compare(struct judge *judge, const struct question *question,
                          bool shuffle_keeps_keys)
{
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "compare()",
                                         .checks = "mix shuffled same_order seeded",
                                         .entry = ENTRY_COMPARE,
                                         TRIAL_INPUT(*question),
                                         .name_step = name_step});
    if (!run)
        return;
    const struct receipt *first =
        RUN_OUTPUTS(run, struct receipt, COMPARISON_COUNT * CANDIDATE_LIMIT);
    const uint32_t *orders[COMPARISON_COUNT];
    for (size_t i = 0; i < COMPARISON_COUNT; i++) {
        const struct receipt *receipts = first + i * CANDIDATE_LIMIT;
        if (receipts[0].calls == 0) {
            judge_fail(judge, "same_order", "never_called",
                       "Given %s, compare() never called the first.",
                       AS_MANY(question->candidate_counts[i], "candidate"));
            judge_waits_on(judge, "mix shuffled seeded", "same_order");
            return;
        }
        uint32_t sorted[KEY_COUNT];
        sort_keys(receipts->keys, kept(receipts), sorted);
        struct finding mix = wrong_mix(receipts, sorted);
        if (mix.mistake && !shuffle_keeps_keys)
            judge_waits_on(judge, "mix shuffled", "fair");
        finding_judge(judge, "mix", mix);
        judge_shuffled(judge, receipts, sorted);
        judge_same_order(judge, receipts, question->candidate_counts[i]);
        orders[i] = receipts->keys;
    }
    /* Keys that were never shuffled ignore the seed too, and that is one mistake. */
    if (!judge_has_failed(judge, "shuffled"))
        judge_seeding(judge, "compare()", orders, kept(first));

    judge_pass(judge, "mix", "%s dense and %s clustered keys, once each", AS_COUNT(DENSE_KEYS),
               AS_COUNT(KEY_COUNT - DENSE_KEYS));
}

static void judge_inputs(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    struct question question = {.candidate_counts = {2, CANDIDATE_LIMIT, 1},
                                .sizes = {2, 3, 1, 0, 7, 101, KEY_COUNT}};
    question.seeds[0] = question.seeds[2] = bl_random_next(random);
    question.seeds[1] = bl_random_next(random);
    uint32_t first_key = (uint32_t)bl_random_next(random);
    for (uint32_t i = 0; i < KEY_COUNT; i++)
        question.keys[i] = first_key + i * 1000003U;

    random = judge_source_random(judge);
    question.seeds[COMPARISON_COUNT - 1] = bl_random_next(random);
    question.candidate_counts[COMPARISON_COUNT - 1] = drawing_whole(random, 3, CANDIDATE_LIMIT - 1);
    question.sizes[SIZE_COUNT - 1] = drawing_whole(random, 102, KEY_COUNT - 1);

    judge_compare(judge, &question, judge_shuffle(judge, &question));
}

const struct grading grading = {
    .functions = {"shuffle", "compare"},
    .checks = {{"fair", .points = 30},
               {"mix", .points = 25},
               {"shuffled", .points = 10, .pass = "the keys came in no sequence"},
               {"same_order", .points = 25,
                .pass = "every candidate got the same keys in the same order"},
               {"seeded", .points = 10,
                .pass = "the same seed repeated an order, and another changed it"}},
    .judge = judge_inputs,
};
