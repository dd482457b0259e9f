/* Three steps: the sets that a function is tried on, what each known mistake would answer, and the
 * marking. */
#include "grader/checks/summary.h"

#include "grader/checks/exercise.h"
#include "grader/checks/summary_protocol.h"

struct set {
    const double *values, *sorted;
    size_t count; /* at least 1 */
    unsigned percent;
};

/* The cases are the plain ones, then the awkward ones, and last the empty set, which may crash a
 * function that is otherwise right. The plain and the awkward each end with some that are drawn
 * for this source alone. */
struct quiz {
    enum summary_kind kind;
    const struct summary_answer *answers; /* once it has been run */
    struct summary_request request;
    double sorted[SUMMARY_POOL_LIMIT];
    uint32_t pool_used;
    uint32_t fixed_plain_count, plain_count; /* the first drawn case is a single value */
};

enum {
    EVERY_SIZE_UP_TO = 41,
    DRAWN_SETS = 5,
    DRAWN_SIZE_LIMIT = 600,
    SLIP_LIMIT = 18,
};

static void ask(struct quiz *quiz, uint32_t count, unsigned percent)
{
    quiz->request.cases[quiz->request.case_count++] =
        (struct summary_case){quiz->pool_used - count, count, percent};
}

/* Returns where the caller puts the values, in rising order. */
static double *add_set(struct quiz *quiz, uint32_t count)
{
    quiz->pool_used += count;
    ask(quiz, count, 95);
    return quiz->sorted + quiz->pool_used - count;
}

static double *copy_to_pool(struct quiz *quiz, uint32_t count)
{
    uint32_t first = quiz->pool_used - count;
    return memcpy(quiz->request.pool + first, quiz->sorted + first, count * sizeof(double));
}

static void add_given(struct quiz *quiz, uint32_t count, const double *values)
{
    double *sorted = memcpy(add_set(quiz, count), values, count * sizeof *values);
    copy_to_pool(quiz, count);
    bl_sort(sorted, count);
}

#define ADD_GIVEN(quiz, ...)                                                                       \
    add_given(quiz, COUNT_OF(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void add_counting(struct quiz *quiz, uint32_t count)
{
    double *sorted = add_set(quiz, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = i + 1;
    copy_to_pool(quiz, count);
}

/* Distinct values, so that a wrong rank never gives the right answer by luck. */
static void add_shuffled(struct quiz *quiz, struct bl_random *random, uint32_t count, double unit)
{
    double *sorted = add_set(quiz, count), steps = 0;
    for (uint32_t i = 0; i < count; i++) {
        steps += (double)drawing_whole(random, 1, 9);
        sorted[i] = unit * steps;
    }
    bl_random_shuffle(random, copy_to_pool(quiz, count), count, sizeof(double));
}

static void add_plain(struct quiz *quiz, struct bl_random *random)
{
    ADD_GIVEN(quiz, 7);
    ADD_GIVEN(quiz, 2, 1);
    if (quiz->kind == SUMMARY_PERCENTILE)
        ask(quiz, 2,
            1); /* a rank that is not rounded up is 0 here, and so lies outside the array */
    ADD_GIVEN(quiz, 90, 10, 20);
    ADD_GIVEN(quiz, 400, 100, 900, 200);
    ADD_GIVEN(quiz, 5, 9, 5, 1, 5);
    ADD_GIVEN(quiz, 4, 4, 4, 4, 4, 4);
    ADD_GIVEN(quiz, 8, 3, 3, 8, 3, 8);
    for (uint32_t count = 3; count <= EVERY_SIZE_UP_TO; count++) {
        add_counting(quiz, count);
        add_shuffled(quiz, random, count, 1);
    }
    add_counting(quiz, 100);
    for (unsigned percent = 1; quiz->kind == SUMMARY_PERCENTILE && percent <= 100; percent++)
        ask(quiz, 100, percent);
    add_shuffled(quiz, random, 137, 1);
    for (unsigned percent = 1; quiz->kind == SUMMARY_PERCENTILE && percent <= 100; percent++)
        ask(quiz, 137, percent);
    add_shuffled(quiz, random, 1001, 1);
    add_shuffled(quiz, random, SUMMARY_SET_LIMIT, 1);
}

static void add_awkward(struct quiz *quiz, struct bl_random *random)
{
    ADD_GIVEN(quiz, 0.9, 0.1);
    ADD_GIVEN(quiz, 0.9, 0.1, 0.5);
    ADD_GIVEN(quiz, 3e9, 1, 2);
    ADD_GIVEN(quiz, 0.9, 0.1, 0.8, 0.2, 0.5);
    ADD_GIVEN(quiz, 2.1, 2.0, 2.2, 2.0, 30, 2.1, 2.3);
    ADD_GIVEN(quiz, 5000000003, 5000000001, 5000000002);
    ADD_GIVEN(quiz, -2.5, 1, -7, -0.25);
    ADD_GIVEN(quiz, 3, -2.5, 1);
    add_shuffled(quiz, random, 30, 0.001);
    add_shuffled(quiz, random, 31, 1e-7);
    add_shuffled(quiz, random, 60, 1e9);
    /* Nanoseconds around five seconds, which a float cannot tell apart, in no order. */
    double values[60];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = 5e9 + (double)(i * 37 % COUNT_OF(values));
    add_given(quiz, COUNT_OF(values), values);
}

static void add_drawn(struct quiz *quiz, struct bl_random *random, bool whole)
{
    for (unsigned i = 0; i < DRAWN_SETS; i++) {
        uint32_t count = whole && i == 0 ? 1 : (uint32_t)drawing_size(random, 2, DRAWN_SIZE_LIMIT);
        /* Whole numbers stay small enough for a float, so that only the awkward sets test that. */
        double unit = whole ? (double)drawing_whole(random, 1, 1000)
                            : drawing_unit(random) * bl_random_between(random, 1, 2);
        add_shuffled(quiz, random, count, unit);
        if (quiz->kind == SUMMARY_PERCENTILE)
            ask(quiz, count, (unsigned)drawing_whole(random, 1, 100));
    }
}

/* The caller frees it. */
static struct quiz *new_quiz(enum summary_kind kind, struct judge *judge)
{
    struct quiz *quiz = memory_new(1, sizeof *quiz);
    quiz->kind = kind;
    add_plain(quiz, judge_random(judge));
    quiz->fixed_plain_count = quiz->request.case_count;
    add_drawn(quiz, judge_source_random(judge), true);
    quiz->plain_count = quiz->request.case_count;
    add_awkward(quiz, judge_random(judge));
    add_drawn(quiz, judge_source_random(judge), false);
    ask(quiz, 0, 95);
    return quiz;
}

static struct set set_of(const struct quiz *quiz, uint32_t index)
{
    struct summary_case asked = quiz->request.cases[index];
    return (struct set){quiz->request.pool + asked.first, quiz->sorted + asked.first, asked.count,
                        asked.percent};
}

/* The ways in which a median or a percentile commonly goes wrong, as formulas. */

static double right_answer(enum summary_kind kind, const struct set *set)
{
    return kind == SUMMARY_MEDIAN ? numbers_middle(set->sorted, set->count)
                                  : set->sorted[numbers_rank(set->count, set->percent) - 1];
}

struct slip {
    const char *name;
    double answer; /* NAN where the mistake reads outside the array, so that any answer fits */
    const char *explanation;
    enum {
        PLAIN,
        SUBTLE
    } kind; /* one figure alone may fit a subtle one by chance */
};

struct slips {
    struct slip mistakes[SLIP_LIMIT + 1]; /* up to one with no name */
};

static double at(const struct set *set, double index)
{
    return index >= 0 && index < (double)set->count ? set->sorted[(size_t)index] : NAN;
}

static double between(const struct set *set, double index)
{
    index = fmin(fmax(index, 0), (double)set->count - 1);
    double low = at(set, floor(index));
    return low + (at(set, ceil(index)) - low) * (index - floor(index));
}

static const char only_first[] = "This is the first value, and one value is no summary.";

static struct slips median_slips(const struct set *set)
{
    size_t n = set->count;
    return (struct slips){
        .mistakes = {
            {"zero", 0, "It is always 0.", PLAIN},
            {"mean", bl_mean(set->values, n),
             "This is the mean, not the median. One slow sample drags a mean with it.", PLAIN},
            {"minimum", set->sorted[0],
             "This is the minimum, not the median: the luckiest run, not a usual one.", PLAIN},
            {"maximum", set->sorted[n - 1], "This is the maximum, not the median.", PLAIN},
            {"upper_middle", set->sorted[n / 2],
             "This is the upper of the two middle values. For an even count, take the mean of "
             "both.",
             PLAIN},
            {"lower_middle", set->sorted[(n - 1) / 2],
             "This is the lower of the two middle values. For an even count, take the mean of "
             "both.",
             PLAIN},
            {"unsorted", numbers_middle(set->values, n),
             "This is the middle of the array as it came. Sort a copy first.", SUBTLE},
            {"first_value", set->values[0], only_first, PLAIN},
        }};
}

static struct slips percentile_slips(const struct set *set)
{
    static const char interpolated[] = "This is interpolated between two values, so it is a time "
                                       "that never happened. Nearest rank picks one of the values.";
    static const char as_index[] =
        "The share of n was rounded down and used as an index, which is one too far whenever it is "
        "a whole number. Round up to get the rank, then subtract 1.";
    static const char rounded_down[] =
        "The rank was rounded down, so too few values lie at or below this one. Round it up.";
    size_t rank = numbers_rank(set->count, set->percent);
    double n = (double)set->count, share = set->percent / 100.0, place = set->percent * n / 100;
    return (struct slips){
        .mistakes = {
            {"zero", 0, "It is always 0, which hides the slow tail altogether.", PLAIN},
            {"maximum", at(set, n - 1),
             "This is the maximum, not the p95. It rests on one sample, and grows as you take "
             "more.",
             PLAIN},
            {"minimum", set->sorted[0], "This is the minimum, not the slow tail.", PLAIN},
            {"fraction", at(set, ceil(set->percent / 1e4 * n) - 1),
             "This is from the fastest 1%: 0.95 was taken for 95, and then divided by 100 again.",
             SUBTLE},
            {"median", numbers_middle(set->sorted, set->count),
             "This is the median, which says nothing of the slow tail.", PLAIN},
            {"mean", bl_mean(set->values, set->count),
             "This is the mean, which says little of the slow tail.", PLAIN},
            {"unsorted", set->values[rank - 1],
             "The rank is right, but the values were not sorted first.", SUBTLE},
            {"rounding_error", at(set, ceil(share * n) - 1),
             "The rank was worked out in doubles, where a whole number can come out a hair too big "
             "and then round up. Use whole-number arithmetic.",
             SUBTLE},
            {"floor_index", at(set, floor(place)), as_index, SUBTLE},
            {"floor_index", at(set, floor(share * n)), as_index, SUBTLE},
            {"floor_rank", at(set, floor(place) - 1), rounded_down, SUBTLE},
            {"floor_rank", at(set, floor(set->percent * (n - 1) / 100)), rounded_down, SUBTLE},
            {"rounded_rank", at(set, round(place) - 1),
             "The rank was rounded to the nearest whole number, which sometimes leaves too few "
             "values at or below this one. Always round up.",
             SUBTLE},
            {"rank_as_index", at(set, (double)rank),
             "This is one place too far. Ranks count from 1, and indexes from 0.", SUBTLE},
            {"wrong_end", set->sorted[set->count - rank],
             "This counts from the wrong end. Sort the smallest first.", SUBTLE},
            {"interpolated", between(set, share * (n - 1)), interpolated, PLAIN},
            {"interpolated", between(set, share * (n + 1) - 1), interpolated, PLAIN},
            {"first_value", set->values[0], only_first, PLAIN},
        }};
}

static struct slips slips_for(enum summary_kind kind, const struct set *set)
{
    return kind == SUMMARY_MEDIAN ? median_slips(set) : percentile_slips(set);
}

/* Wide enough for a figure that passed through a float, and far too narrow for another rank. */
static const double figure_tolerance = 1e-6;

static const char *const function_names[] = {"median()", "p95()", "percentile()"};

static struct long_phrase describe(const struct quiz *quiz, uint32_t index)
{
    if (index >= quiz->request.case_count - 1)
        return finding_phrase("0 values");
    struct set set = set_of(quiz, index);
    struct long_phrase list = numbers_list(set.values, set.count);
    return quiz->kind == SUMMARY_PERCENTILE
               ? finding_phrase("%s with percent %u", list.text, set.percent)
               : list;
}

static bool is_right(const struct quiz *quiz, uint32_t index)
{
    struct set set = set_of(quiz, index);
    return numbers_agree(quiz->answers[index].value, right_answer(quiz->kind, &set));
}

static struct finding evidence_of(const struct quiz *quiz, uint32_t index)
{
    struct set set = set_of(quiz, index);
    return finding_of("wrong_value", "For %s, %s gave %s; the answer is %s.",
                      describe(quiz, index).text, function_names[quiz->kind],
                      AS_NUMBER(quiz->answers[index].value),
                      AS_NUMBER(right_answer(quiz->kind, &set)));
}

/* Returns end if there is none. */
static uint32_t first_wrong(const struct quiz *quiz, uint32_t index, uint32_t end)
{
    while (index < end && is_right(quiz, index))
        index++;
    return index;
}

static struct finding wrong_plain(const struct quiz *quiz)
{
    uint32_t wrong = first_wrong(quiz, 0, quiz->plain_count);
    if (wrong == quiz->plain_count)
        return NO_FINDING;
    struct slips slips = {0};
    bool ruled_out[SLIP_LIMIT] = {0};
    for (uint32_t i = 0; i < quiz->plain_count; i++) {
        struct set set = set_of(quiz, i);
        slips = slips_for(quiz->kind, &set);
        for (size_t k = 0; slips.mistakes[k].name; k++) {
            double predicted = slips.mistakes[k].answer;
            ruled_out[k] |= !isnan(predicted) && !numbers_agree(quiz->answers[i].value, predicted);
        }
    }
    for (size_t k = 0; slips.mistakes[k].name; k++)
        if (!ruled_out[k])
            return finding_because(evidence_of(quiz, wrong), slips.mistakes[k].name, "%s",
                                   slips.mistakes[k].explanation);
    return evidence_of(quiz, wrong);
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
static double answer_after(enum summary_kind kind, struct set set, void (*sort)(double *, size_t))
{
    SCOPED double *copy =
        memcpy(memory_new(set.count, sizeof *copy), set.values, set.count * sizeof *copy);
    sort(copy, set.count);
    set.sorted = copy;
    return right_answer(kind, &set);
}

static struct finding wrong_awkward(const struct quiz *quiz, uint32_t count)
{
    uint32_t wrong = first_wrong(quiz, quiz->plain_count, count);
    if (wrong == count)
        return NO_FINDING;
    struct set set = set_of(quiz, wrong);
    double given = quiz->answers[wrong].value,
           from_floats = answer_after(quiz->kind, set, sort_as_floats);
    struct diagnosis diagnosis = {.evidence = evidence_of(quiz, wrong)};
    DIAGNOSIS_WEIGH(&diagnosis,
                    CAUSE("comparator", COMPARATOR_EXPLANATION,
                          given == answer_after(quiz->kind, set, numbers_sort_by_difference)),
                    CAUSE("precision_lost",
                          "Digits were lost on the way. Keep the values in doubles.",
                          given == from_floats, given == (float)from_floats,
                          given == answer_after(quiz->kind, set, sort_as_whole_numbers)));
    return diagnosis_finding(&diagnosis);
}

/* A constant leaves its input alone too, and earns nothing for it. */
static bool reads_its_input(const struct quiz *quiz)
{
    return is_right(quiz, 0) && is_right(quiz, quiz->fixed_plain_count);
}

static bool mark(struct judge *judge, const struct quiz *quiz, const struct summary_checks *checks,
                 uint32_t count)
{
    bool right = finding_judge_before(judge, checks->value, wrong_plain(quiz), checks->any_size) &&
                 finding_judge(judge, checks->any_size, wrong_awkward(quiz, count));
    for (uint32_t i = 0; i < count; i++) {
        struct set set = set_of(quiz, i);
        if (quiz->answers[i].changed_input)
            finding_judge_input(
                judge, checks->untouched, true, function_names[quiz->kind],
                finding_phrase("the array %s", AS_LIST(set.values, set.count)).text);
    }
    if (!reads_its_input(quiz))
        judge_waits_on(judge, checks->untouched, checks->value);
    return right;
}

bool summary_judge(struct judge *judge, enum summary_kind kind, unsigned entry,
                   const struct summary_checks *checks)
{
    SCOPED struct quiz *quiz = new_quiz(kind, judge);
    SCOPED char *ids = text_format("%s %s %s %s", checks->value, checks->any_size,
                                   checks->untouched, checks->empty);
    struct trial trial = {.function = function_names[kind],
                          .checks = ids,
                          .entry = entry,
                          .input = &quiz->request,
                          .input_size = offsetof(struct summary_request, pool) +
                                        quiz->pool_used * sizeof(double)};
    const struct run *run = judge_try(judge, &trial);
    quiz->answers = RUN_OUTPUTS(run, struct summary_answer, SUMMARY_CASE_LIMIT);
    uint32_t empty = quiz->request.case_count - 1;

    bool right = false;
    if (run->delivered || (run->progress == empty && !run->corrupt)) {
        right = mark(judge, quiz, checks, empty);
        trial.checks = checks->empty;
    }
    if (!run->delivered)
        judge_lose(judge, &trial,
                   finding_phrase("for %s", describe(quiz, run->progress).text).text);
    else if (!isnan(quiz->answers[empty].value))
        judge_fail(
            judge, checks->empty, "empty_not_nan",
            "For 0 values, %s gave %s; the answer is NAN. Any number would pass for a measurement.",
            function_names[kind], AS_NUMBER(quiz->answers[empty].value));
    else if (!reads_its_input(quiz))
        judge_waits_on(judge, checks->empty, checks->value);
    return right;
}

/* One figure is little to go on, so only the mistakes that it would not fit by chance are tried. */
static struct finding explain_figure(struct finding seen, enum summary_kind kind,
                                     const struct set *set, double figure)
{
    struct slips slips = slips_for(kind, set);
    for (const struct slip *slip = slips.mistakes; slip->name; slip++)
        if (slip->kind == PLAIN && numbers_agree(figure, slip->answer))
            return finding_because(seen, slip->name, "%s", slip->explanation);
    double right = right_answer(kind, set);
    if (figure == answer_after(kind, *set, sort_as_whole_numbers) || figure == trunc(right) ||
        figure == round(right))
        return finding_because(
            seen, "fractions_lost",
            "That is the figure with the fractions of a nanosecond thrown away.");
    return finding_because(seen, NULL, "They run from %s to %s ns a call.",
                           AS_NUMBER(set->sorted[0]), AS_NUMBER(set->sorted[set->count - 1]));
}

struct finding summary_misreported(enum summary_kind kind, const char *name, double figure,
                                   const struct trace *trace)
{
    size_t count = trace->timed_count;
    if (count == 0)
        return finding_of("no_true_sample", "There are no samples that %s could summarise.", name);
    double sorted[TRACE_SAMPLE_LIMIT];
    bl_sort(memcpy(sorted, trace->per_call_ns, sizeof sorted), count);
    struct set set = {
        .values = trace->per_call_ns, .sorted = sorted, .count = count, .percent = 95};
    double right = right_answer(kind, &set);
    if (numbers_within(figure, right, figure_tolerance))
        return NO_FINDING;
    struct finding seen =
        finding_of("wrong_figure", "%s is %s, but your own samples give %s ns a call.", name,
                   AS_NUMBER(figure), AS_NUMBER(right));
    return explain_figure(seen, kind, &set, figure);
}
