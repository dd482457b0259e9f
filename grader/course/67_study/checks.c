/* The grade is exact because nothing is timed. One run watches what the cases do. A second asks for
 * claims, from results that were made up to suit those very cases. */
#include "grader/course/67_study/checks.h"

#include <sys/wait.h>

/* From a list of cases to a study: pairs of rivals, one pair for each size. */

struct long_phrase case_name(const struct case_record *record)
{
    if (!record->swept)
        return finding_phrase("%.60s/%.60s", record->group, record->candidate);
    return finding_phrase("%.60s/%" PRId64 "/%.60s", record->group, record->parameter,
                          record->candidate);
}

static struct finding pass_fault(const struct case_record *record, enum pass pass)
{
    const struct pass_record *ending = &record->passes[pass];
    int status = ending->wait_status;
    if (WIFSIGNALED(status))
        return finding_of("case_crashed",
                          "%s was ended by signal %d (%s). `make debug EX=67` may say where.",
                          case_name(record).text, WTERMSIG(status), strsignal(WTERMSIG(status)));
    if (!ending->returned)
        return finding_of("case_exited", "%s ended its process with status %d. A case must return.",
                          case_name(record).text, WEXITSTATUS(status));
    if (*ending->failure)
        return finding_of("case_failed", "The harness would fail %s: %.*s.", case_name(record).text,
                          NAME_BYTES - 1, ending->failure);
    return NO_FINDING;
}

static struct finding lookups_fault(const struct case_record *record)
{
    const struct timed_record *timed = &record->timed;
    struct long_phrase name = case_name(record);
    uint64_t total = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    uint64_t each = timed->first_iteration_lookups;
    if (total == 0)
        return finding_of("no_lookups",
                          "No look-up happened while the clock ran in %s. If you wrote some there, "
                          "-O2 has removed or moved them (chapters 6 and 8).",
                          name.text);
    if (timed->lookups[RIVAL_SORTED] > 0 && timed->lookups[RIVAL_HASHED] > 0)
        return finding_of("both_rivals",
                          "%s searches both kinds of set while its clock runs, so its time belongs "
                          "to neither.",
                          name.text);
    if (each == 0 || total % each != 0 || total / each != timed->iterations)
        return finding_of("uneven_iterations",
                          "The first iteration of %s made %s, but the next %s made %s in all. The "
                          "harness divides a batch's time by its iterations, so each must do the "
                          "same work. If you wrote them alike, -O2 has removed some (chapters 6 "
                          "and 8).",
                          name.text, AS_MANY(each, "look-up"), AS_COUNT(timed->iterations - 1),
                          AS_COUNT(total - each));
    if (timed->least_size != timed->most_size)
        return finding_of("mixed_sizes",
                          "%s searches sets of %s to %s keys, so its time belongs to no one size.",
                          name.text, AS_COUNT(timed->least_size), AS_COUNT(timed->most_size));
    if (timed->most_size == 0 || timed->most_size > KEY_LIMIT)
        return finding_of("size_out_of_range", "%s searches a set of %s keys. Keep from 1 to %s.",
                          name.text, AS_COUNT(timed->most_size), AS_COUNT(KEY_LIMIT));
    return NO_FINDING;
}

/* Ends the record's strings first. */
static struct finding case_fault(struct case_record *record)
{
    record->group[NAME_BYTES - 1] = record->candidate[NAME_BYTES - 1] = '\0';
    struct finding ending =
        finding_first(pass_fault(record, PASS_TIMED), pass_fault(record, PASS_ANSWER));
    return finding_first(ending, lookups_fault(record));
}

static bool are_rivals(const struct case_record *one, const struct case_record *other)
{
    return strcmp(one->group, other->group) == 0 && one->swept == other->swept &&
           one->parameter == other->parameter;
}

static struct finding pair_fault(const struct case_record *first, const struct case_record *second)
{
    struct long_phrase one = case_name(first), other = case_name(second);
    bool first_sorted = first->timed.lookups[RIVAL_SORTED] > 0;
    if (strcmp(first->candidate, second->candidate) == 0)
        return finding_of("same_name", "Two cases are named %s, which the harness refuses.",
                          one.text);
    if (first_sorted == (second->timed.lookups[RIVAL_SORTED] > 0))
        return finding_of("same_rival", "%s and %s both time the %s.", one.text, other.text,
                          first_sorted ? "sorted array" : "hash set");
    if (!first_sorted)
        return finding_of("wrong_baseline",
                          "%s comes first in its group, which makes the hash set the baseline. "
                          "Every verdict would then be about the array.",
                          one.text);
    if (first->timed.most_size != second->timed.most_size)
        return finding_of("unequal_sizes", "%s searches %s, but its rival %s searches %s.",
                          one.text, AS_MANY(first->timed.most_size, "key"), other.text,
                          AS_COUNT(second->timed.most_size));
    if (first->timed.first_iteration_lookups != second->timed.first_iteration_lookups)
        return finding_of("unequal_work",
                          "An iteration of %s makes %s, but one of %s makes %s. The harness "
                          "compares iterations.",
                          one.text, AS_MANY(first->timed.first_iteration_lookups, "look-up"),
                          other.text, AS_COUNT(second->timed.first_iteration_lookups));
    return NO_FINDING;
}

/* Does nothing unless the case is the first of its group. */
static struct finding add_group(struct study *study, const struct case_record *first)
{
    const struct case_record *second = NULL, *cases = study->record.cases;
    size_t members = 0;
    for (const struct case_record *other = cases; other < cases + study->record.count; other++) {
        if (!are_rivals(first, other))
            continue;
        if (other < first)
            return NO_FINDING;
        second = other;
        members++;
    }
    if (members != RIVAL_COUNT)
        return finding_of("not_a_pair",
                          "The group of %s has %s. It needs two, one for each rival, with the same "
                          "group and the same parameter. The harness compares nothing else.",
                          case_name(first).text, AS_MANY(members, "case"));
    study->groups[study->count] = (struct group){.cases = {first, second},
                                                 .place = study->count,
                                                 .size = first->timed.most_size,
                                                 .lookups = first->timed.first_iteration_lookups};
    study->count++;
    return pair_fault(first, second);
}

static int by_size(const void *left, const void *right)
{
    const struct group *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

/* Fills in the groups, which can be used only if this finds no fault. */
static struct finding study_read_cases(struct study *study)
{
    uint64_t count = study->record.count;
    if (count == 0)
        return finding_of("no_cases",
                          "There are no cases to grade yet. Write them with BL_SWEEP or "
                          "BL_CASE; book/manual_harness.md shows how.");
    if (count > CASE_LIMIT)
        return finding_of("too_many_cases",
                          "There are %s cases, and the limit is %d: two for each of %d sizes.",
                          AS_COUNT(count), CASE_LIMIT, SIZE_LIMIT);
    struct finding finding = NO_FINDING;
    for (size_t i = 0; i < count && !finding.mistake; i++)
        finding = case_fault(&study->record.cases[i]);
    for (size_t i = 0; i < count && !finding.mistake; i++)
        finding = add_group(study, &study->record.cases[i]);
    qsort(study->groups, study->count, sizeof *study->groups, by_size);
    for (size_t i = 1; i < study->count && !finding.mistake; i++)
        if (study->groups[i].size == study->groups[i - 1].size)
            finding = finding_of("size_twice",
                                 "%s and %s both search %s. Give each size one group, and start "
                                 "the names of any others with \"" UNGRADED_PREFIX "\".",
                                 case_name(study->groups[i - 1].cases[0]).text,
                                 case_name(study->groups[i].cases[0]).text,
                                 AS_MANY(study->groups[i].size, "key"));
    return finding;
}

/* Whether a study could answer its question: its sizes, what it times, and its check of answers. */

enum {
    SMALLEST_SET = 4,
    LARGEST_SET = 65536,
    WIDEST_STEP = 4,
    LOOKUPS_FOR_A_PAUSE = 100,
};

static struct finding study_sizes_fault(const struct study *study)
{
    uint64_t least = study->groups[0].size, most = study->groups[study->count - 1].size;
    if (least > SMALLEST_SET || most < LARGEST_SET)
        return finding_of("range_too_short",
                          "Your sizes run from %s to %s keys, and the server's from %d to %s. On a "
                          "machine where the rivals cross outside your range, you would not see "
                          "where.",
                          AS_COUNT(least), AS_COUNT(most), SMALLEST_SET, AS_COUNT(LARGEST_SET));
    for (size_t i = 1; i < study->count; i++) {
        uint64_t below = study->groups[i - 1].size, above = study->groups[i].size;
        if (above > SMALLEST_SET && below < LARGEST_SET && above > WIDEST_STEP * below)
            return finding_of("gap_too_wide",
                              "Nothing is measured between %s and %s keys. If the rivals cross "
                              "there, you cannot say where to within a factor of %d.",
                              AS_COUNT(below), AS_COUNT(above), WIDEST_STEP);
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
                          case_name(record).text, AS_MANY(timed->draws, "random number"),
                          AS_MANY(lookups, "look-up"));
    if (timed->pauses > lookups / LOOKUPS_FOR_A_PAUSE)
        return finding_of("pauses_too_often",
                          "%s paused %s for %s. Part of each pause is timed, and a reading of the "
                          "clock can cost more than a look-up.",
                          case_name(record).text, AS_MANY(timed->pauses, "time"),
                          AS_MANY(lookups, "look-up"));
    return NO_FINDING;
}

static bool would_be_accepted(const struct pass_record *given, const struct pass_record *expected)
{
    return given->returned && !*given->failure && given->answered == expected->answered &&
           given->answer == expected->answer;
}

static struct finding group_answers_fault(const struct group *group)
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

static bool watch_cases(struct judge *judge, struct study *study)
{
    uint64_t seed = bl_random_next(judge_random(judge));
    struct trial trial = {.function = "A case",
                          .checks = "cases sizes setup inputs answers parts",
                          .entry = ENTRY_CASES,
                          TRIAL_INPUT(seed)};
    const struct run *run = judge_try(judge, &trial);
    study->record = *RUN_OUTPUT(run, struct study_record);
    if (run->delivered)
        return finding_judge(judge, "cases", study_read_cases(study));
    trial.checks = "cases"; /* the rest wait for it */
    if (run->progress == 0 || run->progress > CASE_LIMIT)
        judge_lose(judge, &trial, NULL);
    else
        judge_lose(
            judge, &trial,
            finding_phrase("(%s)", case_name(&study->record.cases[run->progress - 1]).text).text);
    return false;
}

static void judge_design(struct judge *judge, const struct study *study)
{
    finding_judge(judge, "sizes", study_sizes_fault(study));
    for (const struct group *group = study->groups; group < study->groups + study->count; group++) {
        for (enum rival rival = 0; rival < RIVAL_COUNT; rival++)
            finding_judge(judge, "setup", case_setup_fault(group->cases[rival]));
        finding_judge(judge, "inputs", group_inputs_fault(group));
        finding_judge(judge, "answers", group_answers_fault(group));
    }
}

static void judge_study(struct judge *judge)
{
    SCOPED struct study *study = memory_new(1, sizeof *study);
    if (!watch_cases(judge, study)) {
        judge_waits_on(judge, "sizes setup inputs answers conclusion parts", "cases");
        return;
    }
    judge_design(judge, study);
    study_judge_claims(judge, study);
    judge_pass(judge, "cases", "%s compare the rivals, and their look-ups survive",
               AS_MANY(2 * study->count, "case"));
    judge_pass(judge, "conclusion", "on %d machines you claimed just what the results support",
               MACHINE_COUNT);
}

const struct grading grading = {
    .functions = {"draw_claim"},
    .checks = {{"cases", .points = 10},
               {"sizes", .points = 10,
                .pass = "wherever the rivals cross, there is a size on each side"},
               {"setup", .points = 10, .chapter = "book/09_setup_and_state.md",
                .pass = "no set is built and no input is drawn on the clock"},
               {"inputs", .points = 20, .chapter = "book/14_realistic_inputs.md",
                .pass = "both rivals get the same look-ups, like the server's"},
               {"answers", .points = 10, .chapter = "book/10_checking_the_answer.md",
                .pass = "a broken hash set would be refused at every size"},
               {"conclusion", .points = 30},
               {"parts", .points = 10, .chapter = "book/introduction.md",
                .pass = "the claim gives its work, unit, baseline and conditions"}},
    .judge = judge_study,
};
