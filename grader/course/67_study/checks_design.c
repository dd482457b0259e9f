/* Whether a study could answer its question: its sizes, what it times, and its check of answers. */
#include "grader/course/67_study/checks.h"

enum {
    SMALLEST_SET = 4,
    LARGEST_SET = 65536,
    WIDEST_STEP = 4,
    LOOKUPS_FOR_A_PAUSE = 100,
};

struct finding study_sizes_fault(const struct study *study)
{
    uint64_t least = study->groups[0].size, most = study->groups[study->count - 1].size;
    if (least > SMALLEST_SET || most < LARGEST_SET)
        return finding_of("range_too_short",
                          "Your sizes run from %s to %s keys, and the server's from %d to %s. On a "
                          "machine where the rivals cross outside your range, you would not see "
                          "where.",
                          units_count(least).text, units_count(most).text, SMALLEST_SET,
                          units_count(LARGEST_SET).text);
    for (size_t i = 1; i < study->count; i++) {
        uint64_t below = study->groups[i - 1].size, above = study->groups[i].size;
        if (above > SMALLEST_SET && below < LARGEST_SET && above > WIDEST_STEP * below)
            return finding_of("gap_too_wide",
                              "Nothing is measured between %s and %s keys. If the rivals cross "
                              "there, you cannot say where to within a factor of %d.",
                              units_count(below).text, units_count(above).text, WIDEST_STEP);
    }
    return NO_FINDING;
}

static struct finding case_setup_fault(const struct case_record *record)
{
    const struct timed_record *timed = &record->timed;
    uint64_t lookups = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    if (timed->sets_built_or_freed > 0)
        return finding_of("timed_building",
                          "%s builds or frees a set while its clock runs. The server does that "
                          "once, and it can cost more than all the look-ups that you time.",
                          case_name(record).text);
    if (timed->draws > 0)
        return finding_of("timed_drawing",
                          "%s drew %s while its clock ran, for %s. Their cost is counted as the "
                          "set's, and a look-up takes only nanoseconds.",
                          case_name(record).text, units_of(timed->draws, "random number").text,
                          units_of(lookups, "look-up").text);
    if (timed->pauses > lookups / LOOKUPS_FOR_A_PAUSE)
        return finding_of("pauses_too_often",
                          "%s paused %s for %s. Part of each pause is timed, and a reading of the "
                          "clock can cost more than a look-up.",
                          case_name(record).text, units_of(timed->pauses, "time").text,
                          units_of(lookups, "look-up").text);
    return NO_FINDING;
}

struct finding group_setup_fault(const struct group *group)
{
    struct finding finding = case_setup_fault(group->cases[RIVAL_SORTED]);
    return finding.mistake ? finding : case_setup_fault(group->cases[RIVAL_HASHED]);
}

static bool would_be_accepted(const struct pass_record *given, const struct pass_record *expected)
{
    return given->returned && !*given->failure && given->answered == expected->answered &&
           given->answer == expected->answer;
}

struct finding group_answers_fault(const struct group *group)
{
    const struct case_record *sorted = group->cases[RIVAL_SORTED],
                             *hashed = group->cases[RIVAL_HASHED];
    const struct pass_record *expected = &sorted->passes[PASS_ANSWER],
                             *given = &hashed->passes[PASS_ANSWER];
    if (given->answered != expected->answered)
        return finding_of("one_answer",
                          "%s calls bl_answer and its rival does not, so the harness would refuse "
                          "to compare them.",
                          case_name(given->answered ? hashed : sorted).text);
    if (!would_be_accepted(given, expected))
        return finding_of("answers_differ",
                          "After one iteration %s answered %" PRIu64 ", and %s answered %" PRIu64
                          ". Both sets were right, yet the harness would refuse to compare them.",
                          case_name(sorted).text, expected->answer, case_name(hashed).text,
                          given->answer);
    for (enum pass pass = PASS_FINDS_NONE; pass < PASS_COUNT; pass++) {
        if (!would_be_accepted(&hashed->passes[pass], expected))
            continue;
        const char *fault = pass == PASS_FINDS_NONE ? "no key at all" : "every key, present or not";
        if (!expected->answered)
            return finding_of("no_answer",
                              "%s was given a broken hash set that finds %s, and nothing noticed. "
                              "The case never calls bl_answer.",
                              case_name(hashed).text, fault);
        return finding_of("weak_answer",
                          "%s was given a broken hash set that, after two look-ups, finds %s. One "
                          "iteration still answered %" PRIu64 ", as with a sound one, so the "
                          "harness would have timed it.",
                          case_name(hashed).text, fault, expected->answer);
    }
    return NO_FINDING;
}
