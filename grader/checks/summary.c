#include "grader/checks/summary.h"

#include "grader/base/memory.h"
#include "grader/checks/numbers.h"
#include "grader/checks/summary_quiz.h"
#include "harness/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Wide enough for a figure that passed through a float, and far too narrow for another rank. */
static const double figure_tolerance = 1e-6;

static const char *const function_names[] = {"median()", "p95()", "percentile()"};

struct marking {
    enum summary_kind kind;
    const struct summary_quiz *quiz;
    const struct summary_answer *answers;
};

static struct long_phrase describe(enum summary_kind kind, const struct summary_set *set)
{
    struct long_phrase list = numbers_list(set->values, set->count), phrase = list;
    if (kind == SUMMARY_PERCENTILE)
        snprintf(phrase.text, sizeof phrase.text, "%.200s with percent %u", list.text,
                 set->percent);
    return phrase;
}

static bool explains_all(const struct marking *marking, const struct summary_mistake *mistake)
{
    for (uint32_t i = 0; i < marking->quiz->plain_count; i++) {
        struct summary_set set = summary_quiz_set(marking->quiz, i);
        double predicted = mistake->answer(&set);
        if (!isnan(predicted) && !numbers_agree(marking->answers[i].value, predicted))
            return false;
    }
    return true;
}

static struct summary_mistake diagnose_plain(const struct marking *marking)
{
    const struct summary_mistake *mistake = summary_mistakes(marking->kind);
    while (mistake->name && !explains_all(marking, mistake))
        mistake++;
    if (mistake->name)
        return *mistake;
    return (struct summary_mistake){
        "wrong_value",
        .explanation =
            marking->kind == SUMMARY_MEDIAN
                ? "Sort a copy of all the values and take its middle."
                : "Sort a copy of all the values, and round the share of n up to get the rank."};
}

static struct summary_mistake diagnose_awkward(double answer, double right)
{
    if (answer == (double)(float)right || answer == trunc(right))
        return (struct summary_mistake){
            "precision_lost",
            .explanation = "Digits were lost on the way. Keep the values in doubles."};
    return (struct summary_mistake){
        "comparator",
        .explanation =
            "Small whole numbers work, so look at how two values are compared. A difference turned "
            "into an int is 0 for close values and overflows for distant ones, and a float cannot "
            "tell large ones apart. Compare the doubles with < and >."};
}

static struct finding wrong_answer(const struct marking *marking, uint32_t from, uint32_t to)
{
    for (uint32_t i = from; i < to; i++) {
        struct summary_set set = summary_quiz_set(marking->quiz, i);
        double right = summary_right_answer(marking->kind, &set);
        double answer = marking->answers[i].value;
        if (numbers_agree(answer, right))
            continue;
        struct summary_mistake mistake =
            from == 0 ? diagnose_plain(marking) : diagnose_awkward(answer, right);
        return finding_of(mistake.name, "For %s, %s gave %s; the answer is %s. %s",
                          describe(marking->kind, &set).text, function_names[marking->kind],
                          numbers_show(answer).text, numbers_show(right).text, mistake.explanation);
    }
    return NO_FINDING;
}

static struct finding changed_input(const struct marking *marking, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct summary_set set = summary_quiz_set(marking->quiz, i);
        if (marking->answers[i].changed_input)
            return finding_of("input_changed",
                              "%s changed the caller's array %s. The order of the samples is "
                              "evidence: it shows warm-up and drift. Sort a copy.",
                              function_names[marking->kind],
                              numbers_list(set.values, set.count).text);
    }
    return NO_FINDING;
}

static bool mark(struct judge *judge, const struct marking *marking,
                 const struct summary_checks *checks, uint32_t count)
{
    uint32_t plain_count = marking->quiz->plain_count;
    struct finding plain = wrong_answer(marking, 0, plain_count);
    if (!finding_judge(judge, checks->value, plain)) {
        finding_judge(judge, checks->any_size,
                      finding_of("not_yet", "This is tried once small whole numbers work."));
    }
    bool right = !plain.mistake &&
                 finding_judge(judge, checks->any_size, wrong_answer(marking, plain_count, count));
    finding_judge(judge, checks->untouched, changed_input(marking, count));
    if (!numbers_agree(marking->answers[0].value, marking->quiz->request.pool[0]))
        judge_fail(judge, checks->untouched, "not_yet",
                   "This counts once the function gives an answer for a single value.");
    return right;
}

static void lose(struct judge *judge, struct trial trial, const struct marking *marking,
                 uint32_t step)
{
    char when[400] = "for 0 values";
    if (step < marking->quiz->request.case_count - 1) {
        struct summary_set set = summary_quiz_set(marking->quiz, step);
        snprintf(when, sizeof when, "for %s", describe(marking->kind, &set).text);
    }
    judge_lose(judge, &trial, when);
}

bool summary_judge(struct judge *judge, enum summary_kind kind, unsigned entry,
                   const struct summary_checks *checks)
{
    struct summary_quiz *quiz = summary_quiz_new(kind, judge_random(judge));
    char *ids = text_format("%s %s %s %s", checks->value, checks->any_size, checks->untouched,
                            checks->empty);
    struct trial trial = {.function = function_names[kind],
                          .checks = ids,
                          .entry = entry,
                          .input = &quiz->request,
                          .input_size = offsetof(struct summary_request, pool) +
                                        quiz->pool_used * sizeof(double)};
    const struct run *run = judge_try(judge, &trial);
    struct marking marking = {kind, quiz,
                              RUN_OUTPUTS(run, struct summary_answer, SUMMARY_CASE_LIMIT)};
    uint32_t empty = quiz->request.case_count - 1;

    bool right = false;
    if (run->delivered || (run->progress == empty && !run->corrupt)) {
        right = mark(judge, &marking, checks, empty);
        trial.checks = checks->empty;
    }
    if (!run->delivered)
        lose(judge, trial, &marking, run->progress);
    else if (!isnan(marking.answers[empty].value))
        judge_fail(judge, checks->empty, "empty_not_nan",
                   "For 0 values, %s gave %s; the answer is NAN. Any number would pass for a "
                   "measurement.",
                   function_names[kind], numbers_show(marking.answers[empty].value).text);
    else if (isnan(marking.answers[0].value))
        judge_fail(judge, checks->empty, "not_yet", "%s gives NAN even when there is a value.",
                   function_names[kind]);
    free(ids);
    free(quiz);
    return right;
}

struct finding summary_misreported(enum summary_kind kind, const char *name, double figure,
                                   const double *times_ns, size_t count)
{
    if (count == 0)
        return finding_of("no_true_sample", "There are no samples that %s could summarise.", name);
    double *sorted = memcpy(memory_new(count, sizeof *sorted), times_ns, count * sizeof *sorted);
    bl_sort(sorted, count);
    struct summary_set set = {times_ns, sorted, count, 95};
    double right = summary_right_answer(kind, &set);
    struct summary_mistake mistake = {
        "wrong_figure", .explanation = "Divide each sample's length by its calls, as doubles, and "
                                       "summarise all of those times."};
    for (const struct summary_mistake *known = summary_mistakes(kind); known->name; known++)
        if (!mistake.answer && !known->is_subtle && numbers_agree(figure, known->answer(&set)))
            mistake = *known;
    free(sorted);
    if (numbers_within(figure, right, figure_tolerance))
        return NO_FINDING;
    if (!mistake.answer && figure * 2 == floor(figure * 2) && fabs(figure - right) < 1)
        mistake = (struct summary_mistake){
            "fractions_lost",
            .explanation = "A division of whole numbers threw the fractions away."};
    return finding_of(mistake.name, "%s is %s, but your own samples give %s ns a call. %s", name,
                      numbers_show(figure).text, numbers_show(right).text, mistake.explanation);
}
