/* Whether shuffle() keeps its keys and favours no order. */
#include "grader/base/units.h"
#include "grader/course/14_realistic_inputs/checks.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    ORDER_COUNT = 24,
    /* Chi-squared with 23 degrees of freedom. A fair shuffle passes it all but once in 10^12. */
    CHI_SQUARED_LIMIT = 110,
    /* A count of moves has a standard deviation of 0.6%. */
    MOVES_TOLERANCE_PERCENT = 6,
    /* A fair shuffle leaves one key in place on average, and more than this once in 10^20. */
    UNMOVED_LIMIT = 20,
};

static_assert(KEY_COUNT >= 4096 && KEY_COUNT % QUARTERS == 0,
              "the tolerance on moves is sized for equal quarters of this many keys");

static bool judge_keys_kept(struct judge *judge, const uint32_t *before, const uint32_t *after,
                            size_t n)
{
    if (before[n] != after[n])
        return judge_fail(judge, "fair", "past_the_end",
                          "Given %s, shuffle() changed keys[%zu], which is past the end.",
                          units_of(n, "key").text, n);
    uint32_t given[KEY_COUNT], left[KEY_COUNT];
    sort_keys(before, n, given);
    sort_keys(after, n, left);
    if (memcmp(given, left, n * sizeof *given) != 0)
        return judge_fail(judge, "fair", "keys_lost",
                          "After shuffling %s, the array no longer held each of them once. A "
                          "shuffle only exchanges keys.",
                          units_of(n, "key").text);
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
                   units_of(n, "key").text, units_count(unmoved).text);
}

static bool leaves_one_in_place(unsigned code)
{
    for (unsigned place = 0; place < FEW_KEYS; place++)
        if ((code >> 2 * place & 3) == FEW_KEYS - 1 - place)
            return true;
    return false;
}

static bool is_order(unsigned code)
{
    unsigned seen = 0;
    for (unsigned place = 0; place < FEW_KEYS; place++)
        seen |= 1U << (code >> 2 * place & 3);
    return seen == 15;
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
        if (!is_order(code))
            continue;
        seen += counts[code] > 0;
        ever_in_place |= counts[code] > 0 && leaves_one_in_place(code);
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
                   units_count(FEW_SHUFFLES).text, seen, ORDER_COUNT, order_name(rarest).text,
                   ever_in_place ? ""
                                 : " No key ever stayed where it was, and each must be able to.");
    else if (chi_squared > CHI_SQUARED_LIMIT)
        judge_fail(judge, "fair", "biased",
                   "Over %s seeds, each order of the keys ABCD should come up about %s times. %s "
                   "came up %s times and %s only %s. That is far beyond chance: the shuffle has "
                   "favourites, so some of the original order survives it.",
                   units_count(FEW_SHUFFLES).text, units_count(expected).text,
                   order_name(commonest).text, units_count(counts[commonest]).text,
                   order_name(rarest).text, units_count(counts[rarest]).text);
}

static void judge_moves(struct judge *judge, const uint32_t moves[QUARTERS][QUARTERS])
{
    static const char *const names[QUARTERS] = {"first", "second", "third", "last"};
    const double from_each = (double)FULL_SHUFFLES * KEY_COUNT / QUARTERS;
    for (size_t from = 0; from < QUARTERS; from++) {
        for (size_t to = 0; to < QUARTERS; to++) {
            double share = moves[from][to] / from_each;
            if (fabs(share * QUARTERS - 1) * 100 > MOVES_TOLERANCE_PERCENT)
                judge_fail(judge, "fair", "biased_when_long",
                           "Over %d shuffles of %s keys, %.0f%% of the %s quarter's keys ended in "
                           "the %s quarter. A fair shuffle sends 25%% there, however long the "
                           "array.",
                           FULL_SHUFFLES, units_count(KEY_COUNT).text, share * 100, names[from],
                           names[to]);
        }
    }
}

static struct long_phrase name_size(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    size_t n = step < SIZE_COUNT    ? question->sizes[step]
               : step == SIZE_COUNT ? KEY_COUNT
                                    : FEW_KEYS;
    return finding_phrase("on %s", units_of(n, "key").text);
}

bool judge_shuffle(struct judge *judge, const struct question *question)
{
    struct trial trial = {.function = "shuffle()",
                          .checks = "fair",
                          .entry = ENTRY_SHUFFLE,
                          .input = question,
                          .input_size = sizeof *question,
                          .name_step = name_size};
    const struct run *run = judge_run(judge, &trial);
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
               ORDER_COUNT, FEW_KEYS, units_count(FEW_SHUFFLES).text);
    return keeps_keys;
}
