#include "grader/checks/summary.h"

#include "grader/base/memory.h"
#include "grader/checks/comparator.h"
#include "grader/checks/diagnosis.h"
#include "grader/checks/numbers.h"
#include "grader/checks/summary_quiz.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    struct long_phrase list = numbers_list(set->values, set->count);
    return kind == SUMMARY_PERCENTILE
               ? finding_phrase("%s with percent %u", list.text, set->percent)
               : list;
}

static bool is_right(const struct marking *marking, uint32_t index)
{
    struct summary_set set = summary_quiz_set(marking->quiz, index);
    return numbers_agree(marking->answers[index].value, summary_right_answer(marking->kind, &set));
}

static struct finding evidence_of(const struct marking *marking, uint32_t index)
{
    struct summary_set set = summary_quiz_set(marking->quiz, index);
    return finding_of("wrong_value", "For %s, %s gave %s; the answer is %s.",
                      describe(marking->kind, &set).text, function_names[marking->kind],
                      numbers_show(marking->answers[index].value).text,
                      numbers_show(summary_right_answer(marking->kind, &set)).text);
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

static struct finding wrong_plain(const struct marking *marking)
{
    uint32_t wrong = 0;
    while (wrong < marking->quiz->plain_count && is_right(marking, wrong))
        wrong++;
    if (wrong == marking->quiz->plain_count)
        return NO_FINDING;
    struct finding evidence = evidence_of(marking, wrong);
    for (const struct summary_mistake *known = summary_mistakes(marking->kind); known->name;
         known++)
        if (explains_all(marking, known))
            return finding_of(known->name, "%s %s", evidence.message, known->explanation);
    return evidence;
}

static void sort_as_floats(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)values[i];
    bl_sort(values, count);
}

static void sort_as_whole_numbers(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = trunc(values[i]);
    bl_sort(values, count);
}

/* The answer by the right rule, from a copy that was sorted in that way. */
static double answer_after(enum summary_kind kind, struct summary_set set,
                           void (*sort)(double *, size_t))
{
    double *copy =
        memcpy(memory_new(set.count, sizeof *copy), set.values, set.count * sizeof *copy);
    sort(copy, set.count);
    set.sorted = copy;
    double answer = summary_right_answer(kind, &set);
    free(copy);
    return answer;
}

static struct finding wrong_awkward(const struct marking *marking, uint32_t count)
{
    static const char lost[] = "Digits were lost on the way. Keep the values in doubles.";
    struct diagnosis diagnosis = {0};
    for (uint32_t i = marking->quiz->plain_count; i < count; i++) {
        if (is_right(marking, i))
            continue;
        struct summary_set set = summary_quiz_set(marking->quiz, i);
        double given = marking->answers[i].value;
        double from_floats = answer_after(marking->kind, set, sort_as_floats);
        DIAGNOSIS_WEIGH(
            &diagnosis,
            {"comparator",
             .fits = given == answer_after(marking->kind, set, comparator_sort_by_difference),
             .explanation = COMPARATOR_EXPLANATION},
            {.mistake = "precision_lost",
             .fits = given == from_floats || given == (float)from_floats,
             .explanation = lost},
            {"precision_lost",
             .fits = given == answer_after(marking->kind, set, sort_as_whole_numbers),
             .explanation = lost});
        diagnosis_note(&diagnosis, evidence_of(marking, i));
        break;
    }
    return diagnosis_finding(&diagnosis);
}

static struct finding changed_input(const struct marking *marking, uint32_t count)
{
    uint32_t i = 0;
    while (i + 1 < count && !marking->answers[i].changed_input)
        i++;
    struct summary_set set = summary_quiz_set(marking->quiz, i);
    return finding_input_changed(
        marking->answers[i].changed_input, function_names[marking->kind],
        finding_phrase("the array %s", numbers_list(set.values, set.count).text).text);
}

/* A constant leaves its input alone too, and earns nothing for it. */
static bool reads_its_input(const struct marking *marking)
{
    return is_right(marking, 0) && is_right(marking, marking->quiz->fixed_plain_count);
}

static bool mark(struct judge *judge, const struct marking *marking,
                 const struct summary_checks *checks, uint32_t count)
{
    bool right = finding_judge(judge, checks->value, wrong_plain(marking));
    if (right)
        right = finding_judge(judge, checks->any_size, wrong_awkward(marking, count));
    else
        judge_waits_on(judge, checks->any_size, checks->value);
    finding_judge(judge, checks->untouched, changed_input(marking, count));
    if (!reads_its_input(marking))
        judge_waits_on(judge, checks->untouched, checks->value);
    return right;
}

static void lose(struct judge *judge, struct trial trial, const struct marking *marking,
                 uint32_t step)
{
    struct long_phrase input = {"0 values"};
    if (step < marking->quiz->request.case_count - 1) {
        struct summary_set set = summary_quiz_set(marking->quiz, step);
        input = describe(marking->kind, &set);
    }
    judge_lose(judge, &trial, finding_phrase("for %s", input.text).text);
}

bool summary_judge(struct judge *judge, enum summary_kind kind, unsigned entry,
                   const struct summary_checks *checks)
{
    struct summary_quiz *quiz = summary_quiz_new(kind, judge);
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
    else if (!reads_its_input(&marking))
        judge_waits_on(judge, checks->empty, checks->value);
    free(ids);
    free(quiz);
    return right;
}

/* One figure is little to go on, so only the mistakes that it would not fit by chance are tried. */
static struct summary_mistake misreported_by(enum summary_kind kind, const struct summary_set *set,
                                             double figure)
{
    for (const struct summary_mistake *known = summary_mistakes(kind); known->name; known++)
        if (!known->is_subtle && numbers_agree(figure, known->answer(set)))
            return *known;
    double right = summary_right_answer(kind, set);
    if (figure == answer_after(kind, *set, sort_as_whole_numbers) || figure == trunc(right) ||
        figure == round(right))
        return (struct summary_mistake){
            "fractions_lost",
            .explanation = "That is the figure with the fractions of a nanosecond thrown away."};
    return (struct summary_mistake){"wrong_figure", .explanation = NULL};
}

struct finding summary_misreported(enum summary_kind kind, const char *name, double figure,
                                   const double *times_ns, size_t count)
{
    if (count == 0)
        return finding_of("no_true_sample", "There are no samples that %s could summarise.", name);
    double *sorted = memcpy(memory_new(count, sizeof *sorted), times_ns, count * sizeof *sorted);
    bl_sort(sorted, count);
    struct summary_set set = {.values = times_ns, .sorted = sorted, .count = count, .percent = 95};
    double right = summary_right_answer(kind, &set);
    struct finding finding = NO_FINDING;
    if (!numbers_within(figure, right, figure_tolerance)) {
        struct summary_mistake mistake = misreported_by(kind, &set, figure);
        struct long_phrase range =
            finding_phrase("They run from %s to %s ns a call.", numbers_show(sorted[0]).text,
                           numbers_show(sorted[count - 1]).text);
        finding = finding_of(mistake.name, "%s is %s, but your own samples give %s ns a call. %s",
                             name, numbers_show(figure).text, numbers_show(right).text,
                             mistake.explanation ? mistake.explanation : range.text);
    }
    free(sorted);
    return finding;
}
