/* Whether a group's look-ups are like the server's. Each limit lies many standard deviations from
 * what random look-ups give, so that none of these depends on the seed. */
#include "grader/course/67_study/checks.h"

enum {
    SHORTEST_PATTERN = 2000,
    SHORTEST_OUTCOME_PATTERN = 100,
    STRETCH = 32, /* look-ups in a row, which chance does not repeat even in the smallest set */
    ENOUGH_PRESENT_KEYS = 500,
    ENOUGH_ABSENT_KEYS = 100,
};

#define LEAST_HIT_SHARE 0.6
#define MOST_HIT_SHARE 0.9
#define MOST_FAILURES_IN_RUNS 0.7
#define MOST_STEPS_ONE_WAY 0.7
#define LEAST_QUARTER_SHARE 0.04

/* The look-ups that succeeded, or those that did not. */
struct kind {
    uint64_t keys[WATCHED_LOOKUPS];
    size_t count, quarters[4];
};

static const struct lookup *watched(const struct group *group)
{
    return group->cases[RIVAL_SORTED]->timed.watched;
}

/* Fewer than WATCHED_LOOKUPS only if the sets are built on the clock, which is slow to watch. */
static size_t watched_count(const struct group *group)
{
    uint64_t made = group->cases[RIVAL_SORTED]->timed.lookups[RIVAL_SORTED];
    return made < WATCHED_LOOKUPS ? made : WATCHED_LOOKUPS;
}

double group_hit_share(const struct group *group)
{
    size_t hits = 0;
    for (size_t i = 0; i < watched_count(group); i++)
        hits += watched(group)[i].found != 0;
    return (double)hits / (double)watched_count(group);
}

static int by_value(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Sorts the values. */
static size_t count_different(uint64_t *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    size_t different = 0;
    for (size_t i = 0; i < count; i++)
        different += i == 0 || values[i] != values[i - 1];
    return different;
}

static struct finding sameness_fault(const struct group *group)
{
    const struct case_record *sorted = group->cases[RIVAL_SORTED],
                             *hashed = group->cases[RIVAL_HASHED];
    if (sorted->timed.keys_digest != hashed->timed.keys_digest)
        return finding_of("different_keys",
                          "The sets of %s and %s hold different keys, so a difference in time "
                          "could come from the keys.",
                          case_name(sorted).text, case_name(hashed).text);
    for (size_t i = 0; i < watched_count(group); i++)
        if (sorted->timed.watched[i].key != hashed->timed.watched[i].key)
            return finding_of("different_lookups",
                              "Look-up %zu was of %" PRIu64 " in %s, but of %" PRIu64 " in %s. A "
                              "difference in time could come from that.",
                              i + 1, sorted->timed.watched[i].key, case_name(sorted).text,
                              hashed->timed.watched[i].key, case_name(hashed).text);
    /* A few repeats are the price of drawing keys with rand. */
    if (sorted->timed.repeated_keys > group->size / 100)
        return finding_of("repeated_keys",
                          "Of the %s keys that %s builds its set from, %s repeat an earlier one. "
                          "The set is not the size that it seems.",
                          AS_COUNT(group->size), case_name(sorted).text,
                          AS_COUNT(sorted->timed.repeated_keys));
    return NO_FINDING;
}

enum aspect {
    KEYS,
    OUTCOMES,
};

/* A pattern of length n has n different stretches, however often it goes round. */
static size_t count_stretches(const struct group *group, enum aspect aspect)
{
    uint64_t stretches[WATCHED_LOOKUPS];
    size_t count = 0;
    for (; count + STRETCH <= WATCHED_LOOKUPS; count++) {
        uint64_t digest = 0;
        for (size_t i = count; i < count + STRETCH; i++)
            digest = (digest ^ digest >> 29) * 0x9e3779b97f4a7c15U +
                     (aspect == KEYS ? watched(group)[i].key : watched(group)[i].found);
        stretches[count] = digest;
    }
    return count_different(stretches, count);
}

static struct finding pattern_fault(const struct group *group, const char *name)
{
    size_t different = count_stretches(group, KEYS);
    if (different >= SHORTEST_PATTERN)
        return NO_FINDING;
    return finding_of("short_pattern",
                      "The look-ups of %s repeat themselves: among %s there are only %s of %d in a "
                      "row. A processor learns such a pattern, and the server's has none.",
                      name, AS_COUNT(WATCHED_LOOKUPS), AS_MANY(different, "different run"),
                      STRETCH);
}

static struct finding mix_fault(const struct group *group, const char *name)
{
    double share = group_hit_share(group);
    if (share < LEAST_HIT_SHARE || share > MOST_HIT_SHARE)
        return finding_of("wrong_mix",
                          "In %s, %.1f%% of the look-ups found their key. For the server it is "
                          "75%%, and a search that fails takes a different path.",
                          name, 100 * share);
    double failures = 0, repeats = 0;
    for (size_t i = 1; i < WATCHED_LOOKUPS; i++) {
        failures += !watched(group)[i].found;
        repeats += !watched(group)[i].found && !watched(group)[i - 1].found;
    }
    if (repeats > MOST_FAILURES_IN_RUNS * failures)
        return finding_of("failures_in_runs",
                          "In %s, %.0f%% of the look-ups that failed came straight after another "
                          "that did. The processor can guess the outcome, as it could not for the "
                          "server.",
                          name, 100 * repeats / failures);
    if (count_stretches(group, OUTCOMES) < SHORTEST_OUTCOME_PATTERN)
        return finding_of(
            "failures_in_a_pattern",
            "In %s, the look-ups succeed and fail in a short pattern that repeats. "
            "The processor can learn which will fail, as it could not for the server.",
            name);
    return NO_FINDING;
}

static struct finding order_fault(const struct kind *hits, const char *name)
{
    double up = 0, down = 0;
    for (size_t i = 1; i < hits->count; i++) {
        up += hits->keys[i] > hits->keys[i - 1];
        down += hits->keys[i] < hits->keys[i - 1];
    }
    if (fmax(up, down) <= MOST_STEPS_ONE_WAY * (up + down))
        return NO_FINDING;
    return finding_of("in_order",
                      "In %s, %.0f%% of the keys that were found were %s than the one before. Each "
                      "search then follows much the same path as the last.",
                      name, 100 * fmax(up, down) / (up + down), up > down ? "larger" : "smaller");
}

static struct finding reach_fault(struct kind *kind, const char *adjective, size_t enough,
                                  const struct group *group, const char *name)
{
    size_t different = count_different(kind->keys, kind->count);
    if (different < enough)
        return finding_of("few_keys",
                          "The first %s look-ups of %s tried only %zu of the %s keys, and %zu are "
                          "needed. A few favourite keys are quicker to find than the server's.",
                          AS_COUNT(WATCHED_LOOKUPS), name, different, adjective, enough);
    for (size_t quarter = 0; group->size >= LARGE_SET_KEYS && quarter < 4; quarter++)
        if ((double)kind->quarters[quarter] < LEAST_QUARTER_SHARE * (double)kind->count)
            return finding_of("part_of_the_set",
                              "Of %s of %s keys in %s, %s fell in quarter %zu of the sorted array. "
                              "The server's searches go everywhere.",
                              AS_MANY(kind->count, "look-up"), adjective, name,
                              AS_COUNT(kind->quarters[quarter]), quarter + 1);
    return NO_FINDING;
}

static struct finding spread_fault(const struct group *group, const char *name)
{
    struct kind hits = {0}, misses = {0};
    for (const struct lookup *at = watched(group); at < watched(group) + WATCHED_LOOKUPS; at++) {
        struct kind *kind = at->found ? &hits : &misses;
        kind->keys[kind->count++] = at->key;
        kind->quarters[at->quarter % 4]++;
    }
    if (group->size < LARGE_SET_KEYS)
        return reach_fault(&hits, "present", (group->size + 1) / 2, group, name);
    struct finding finding = order_fault(&hits, name); /* before the keys are sorted */
    finding =
        finding_first(finding, reach_fault(&hits, "present", ENOUGH_PRESENT_KEYS, group, name));
    return finding_first(finding, reach_fault(&misses, "absent", ENOUGH_ABSENT_KEYS, group, name));
}

struct finding group_inputs_fault(const struct group *group)
{
    struct long_phrase name = case_name(group->cases[RIVAL_SORTED]);
    if (watched_count(group) < WATCHED_LOOKUPS ||
        group->cases[RIVAL_HASHED]->timed.lookups[RIVAL_HASHED] < WATCHED_LOOKUPS)
        return finding_of("not_yet", "This can be judged once the setup check passes.");
    struct finding finding = finding_first(sameness_fault(group), pattern_fault(group, name.text));
    finding = finding_first(finding, mix_fault(group, name.text));
    return finding_first(finding, spread_fault(group, name.text));
}
