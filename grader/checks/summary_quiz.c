#include "grader/checks/summary_quiz.h"

#include "grader/base/memory.h"
#include "grader/checks/drawing.h"
#include "harness/statistics/summary.h"

enum {
    EVERY_SIZE_UP_TO = 41,
    DRAWN_SETS = 5,
    DRAWN_SIZE_LIMIT = 600,
};

static void ask(struct summary_quiz *quiz, uint32_t count, unsigned percent)
{
    quiz->request.cases[quiz->request.case_count++] =
        (struct summary_case){quiz->pool_used - count, count, percent};
}

/* Returns where the caller puts the values, in rising order. */
static double *add_set(struct summary_quiz *quiz, uint32_t count)
{
    quiz->pool_used += count;
    ask(quiz, count, 95);
    return quiz->sorted + quiz->pool_used - count;
}

static double *copy_to_pool(struct summary_quiz *quiz, uint32_t count)
{
    uint32_t first = quiz->pool_used - count;
    return memcpy(quiz->request.pool + first, quiz->sorted + first, count * sizeof(double));
}

static void add_given(struct summary_quiz *quiz, uint32_t count, const double *values)
{
    double *sorted = memcpy(add_set(quiz, count), values, count * sizeof *values);
    copy_to_pool(quiz, count);
    bl_sort(sorted, count);
}

#define ADD_GIVEN(quiz, ...)                                                                       \
    add_given(quiz, COUNT_OF(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void add_counting(struct summary_quiz *quiz, uint32_t count)
{
    double *sorted = add_set(quiz, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = i + 1;
    copy_to_pool(quiz, count);
}

/* Distinct values, so that a wrong rank never gives the right answer by luck. */
static void add_shuffled(struct summary_quiz *quiz, struct bl_random *random, uint32_t count,
                         double unit)
{
    double *sorted = add_set(quiz, count), steps = 0;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = unit * (steps += (double)(1 + bl_random_below(random, 9)));
    bl_random_shuffle(random, copy_to_pool(quiz, count), count, sizeof(double));
}

/* Nanoseconds around five seconds, which a float cannot tell apart, in no order. */
static void add_close(struct summary_quiz *quiz)
{
    double values[60];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = 5e9 + (double)(i * 37 % COUNT_OF(values));
    add_given(quiz, COUNT_OF(values), values);
}

static void add_plain(struct summary_quiz *quiz, enum summary_kind kind, struct bl_random *random)
{
    ADD_GIVEN(quiz, 7);
    ADD_GIVEN(quiz, 2, 1);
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
    for (unsigned percent = 1; kind == SUMMARY_PERCENTILE && percent <= 100; percent++)
        ask(quiz, 100, percent);
    add_shuffled(quiz, random, 137, 1);
    for (unsigned percent = 1; kind == SUMMARY_PERCENTILE && percent <= 100; percent++)
        ask(quiz, 137, percent);
    add_shuffled(quiz, random, 1001, 1);
    add_shuffled(quiz, random, SUMMARY_SET_LIMIT, 1);
}

static void add_awkward(struct summary_quiz *quiz, struct bl_random *random)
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
    add_close(quiz);
}

static void add_drawn(struct summary_quiz *quiz, enum summary_kind kind, struct bl_random *random,
                      bool whole)
{
    for (unsigned i = 0; i < DRAWN_SETS; i++) {
        uint32_t count = whole && i == 0 ? 1 : (uint32_t)drawing_size(random, 2, DRAWN_SIZE_LIMIT);
        /* Whole numbers stay small enough for a float, so that only the awkward sets test that. */
        double unit = whole ? (double)drawing_whole(random, 1, 1000)
                            : drawing_unit(random) * bl_random_between(random, 1, 2);
        add_shuffled(quiz, random, count, unit);
        if (kind == SUMMARY_PERCENTILE)
            ask(quiz, count, (unsigned)drawing_whole(random, 1, 100));
    }
}

struct summary_quiz *summary_quiz_new(enum summary_kind kind, struct judge *judge)
{
    struct summary_quiz *quiz = memory_new(1, sizeof *quiz);
    add_plain(quiz, kind, judge_random(judge));
    quiz->fixed_plain_count = quiz->request.case_count;
    add_drawn(quiz, kind, judge_source_random(judge), true);
    quiz->plain_count = quiz->request.case_count;
    add_awkward(quiz, judge_random(judge));
    add_drawn(quiz, kind, judge_source_random(judge), false);
    ask(quiz, 0, 95);
    return quiz;
}

struct summary_set summary_quiz_set(const struct summary_quiz *quiz, uint32_t index)
{
    struct summary_case asked = quiz->request.cases[index];
    return (struct summary_set){quiz->request.pool + asked.first, quiz->sorted + asked.first,
                                asked.count, asked.percent};
}
