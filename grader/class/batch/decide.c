/* Applies decisions. Those about one exercise of one student, or about their whole hand-in, are
 * weighed together. One that was made about an earlier hand-in is stale: it is not followed, and
 * the matter is asked again. Where two that are current disagree, an answer to the question about
 * that very disagreement beats a row for one student, which beats a row for their group. */
#include "grader/class/batch/bearings.h"
#include "grader/class/batch/questions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a decision says on one matter, in a form to compare, or "" if it is silent. */
typedef struct long_phrase answer_fn(const struct decision *decision);

static struct long_phrase file_answer(const struct decision *decision)
{
    struct long_phrase answer;
    snprintf(answer.text, sizeof answer.text, "%s", decision->cells[DECISION_USE_FILE]);
    return answer;
}

static struct long_phrase mark_answer(const struct decision *decision)
{
    struct long_phrase answer;
    snprintf(answer.text, sizeof answer.text, "%s",
             decision->excused ? "excused" : score_text(decision->mark).text);
    return answer;
}

static struct long_phrase time_answer(const struct decision *decision)
{
    struct long_phrase answer;
    snprintf(answer.text, sizeof answer.text, "%s",
             timestamp_text(decision->submitted.latest_s).text);
    return answer;
}

/* The decision to follow on one matter. NULL if there is none, or if two disagree, which is asked.
 * The bearings are in order of weight, the greatest first. */
static const struct decision *prevailing(struct cohort *cohort, struct bearings all,
                                         answer_fn *answer)
{
    const struct bearing *best = NULL;
    for (const struct bearing *next = all.items; next < all.items + all.count; next++) {
        if (next->weight == WEIGHT_STALE || !*answer(next->decision).text)
            continue;
        best = best ? best : next;
        if (next->weight != best->weight ||
            strcmp(answer(next->decision).text, answer(best->decision).text) == 0)
            continue;
        questions_ask(cohort, next->student, next->column, TOPIC_CONFLICT,
                      "two decisions disagree: %s says %s, and %s says %s. To answer, delete one, "
                      "or fill in this row.",
                      arena_take(&cohort->arena, decision_place(best->decision)),
                      answer(best->decision).text,
                      arena_take(&cohort->arena, decision_place(next->decision)),
                      answer(next->decision).text);
        return NULL;
    }
    return best ? best->decision : NULL;
}

static bool is_only_comment(const struct decision *decision)
{
    return !*file_answer(decision).text && !*mark_answer(decision).text &&
           !*time_answer(decision).text && isnan(decision->adjust);
}

/* Asks again about a stale decision, unless a current one has taken its place. Returns whether the
 * course file's stale mark still stands. */
static bool reopen(struct cohort *cohort, struct bearings all)
{
    const struct bearing *stale = NULL;
    bool replaced = false, any_current = false;
    for (const struct bearing *next = all.items; next < all.items + all.count; next++) {
        bool current = next->weight >= WEIGHT_GROUP;
        any_current |= current;
        replaced |= current && !is_only_comment(next->decision);
        if (!current && (!stale || is_only_comment(stale->decision)))
            stale = next;
    }
    if (!stale || replaced || (any_current && is_only_comment(stale->decision)))
        return false;
    questions_ask(cohort, stale->student, stale->column, TOPIC_CHANGED,
                  "the hand-in has changed since %s %s%s%s. To answer, decide again in this row; 0 "
                  "under adjust takes the new work as it is graded.",
                  arena_take(&cohort->arena, decision_place(stale->decision)),
                  *mark_answer(stale->decision).text ? "set it to " : "decided on it",
                  mark_answer(stale->decision).text,
                  stale->weight == WEIGHT_STALE_OVERRIDE ? ", an override that still stands" : "");
    return true;
}

/* Assistants each get a copy of one file, so the same row may come twice. */
static bool repeats_earlier(struct bearings all, size_t index)
{
    const struct decision *own = all.items[index].decision;
    for (size_t i = 0; i < index; i++) {
        const struct decision *other = all.items[i].decision;
        if (strcmp(score_text(own->adjust).text, score_text(other->adjust).text) == 0 &&
            strcmp(own->cells[DECISION_COMMENT], other->cells[DECISION_COMMENT]) == 0)
            return true;
    }
    return false;
}

static bool apply(struct cohort *cohort, struct marking *marking, struct bearings all,
                  struct error *error)
{
    struct student *student = all.items->student;
    size_t column = all.items->column;
    struct decided *decided =
        column == SIZE_MAX ? &student->decided : &student->works[column].decided;
    if (!reopen(cohort, all))
        while (all.count > 0 && all.items[all.count - 1].weight < WEIGHT_GROUP)
            all.count--;
    const struct decision *file = prevailing(cohort, all, file_answer);
    const struct decision *mark = prevailing(cohort, all, mark_answer);
    const struct decision *time = prevailing(cohort, all, time_answer);
    if (mark) {
        decided->mark = mark->mark;
        decided->excused = mark->excused;
        decided->reason = mark->cells[DECISION_COMMENT];
    }
    if (time) {
        student->submitted = time->submitted;
        student->time_doubt = "";
    }
    for (size_t i = 0; i < all.count && all.items[i].weight >= WEIGHT_GROUP; i++) {
        const struct decision *decision = all.items[i].decision;
        student->answered[decision->topic] |= !isnan(decision->adjust);
        if (decision->row == 0 || repeats_earlier(all, i))
            continue;
        decided->adjustment += isnan(decision->adjust) ? 0 : decision->adjust;
        decided->comment =
            arena_join(&cohort->arena, decided->comment, " ", decision->cells[DECISION_COMMENT]);
    }
    return !file || marking_use_named_file(cohort, marking, file, student, error);
}

static int by_matter(const void *left, const void *right)
{
    const struct bearing *a = left, *b = right;
    if (a->student != b->student)
        return a->student < b->student ? -1 : 1;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    if (a->weight != b->weight)
        return (int)b->weight - (int)a->weight;
    return (a->decision > b->decision) - (a->decision < b->decision);
}

bool marking_decide(struct cohort *cohort, struct marking *marking, struct error *error)
{
    struct bearings all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < marking->decisions.count; i++)
        ok = bearings_collect(cohort, marking, &marking->decisions.items[i], &all, error);
    if (all.count > 0)
        qsort(all.items, all.count, sizeof *all.items, by_matter);
    for (size_t first = 0, end = 0; ok && first < all.count; first = end) {
        while (end < all.count && all.items[end].student == all.items[first].student &&
               all.items[end].column == all.items[first].column)
            end++;
        ok = apply(cohort, marking, (struct bearings){all.items + first, end - first}, error);
    }
    free(all.items);
    marking_ask_about_groups(cohort);
    for (size_t i = 0; i < cohort->count; i++)
        if (cohort->students[i].on_roster || !cohort->has_roster)
            questions_ask_about_files(cohort, &cohort->students[i]);
    return ok;
}
