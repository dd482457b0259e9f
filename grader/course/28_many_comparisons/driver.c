#include "grader/checks/input_copy.h"
#include "grader/runtime/runtime.h"
#include "protocol.h"

static void serve_suite(const struct suite *suite, uint32_t step, struct answer *answer)
{
    double p[MAX_CASES];
    enum verdict verdicts[MAX_CASES];
    for (size_t i = 0; i < MAX_CASES; i++) {
        p[i] = suite->cases[i].p;
        verdicts[i] = (enum verdict)(SLOWER + 1); /* so that a verdict left unset shows */
        answer->adjusted[i] = UNSET_P;
    }
    struct input_copy copy = input_copy_of(p, sizeof p);
    runtime_progress(step + HOLM);
    holm(copy.data, suite->count, answer->adjusted);
    answer->changed_input[HOLM] = input_copy_changed(copy);

    copy = input_copy_of(suite->cases, sizeof suite->cases);
    runtime_progress(step + JUDGE_SUITE);
    judge_suite(copy.data, suite->count, suite->min_effect, verdicts);
    answer->changed_input[JUDGE_SUITE] = input_copy_changed(copy);

    copy = input_copy_of(suite->cases, sizeof suite->cases);
    runtime_progress(step + OVERALL_SPEEDUP);
    answer->overall = overall_speedup(copy.data, suite->count);
    answer->changed_input[OVERALL_SPEEDUP] = input_copy_changed(copy);
    for (size_t i = 0; i < suite->count; i++)
        answer->verdicts[i] = (int)verdicts[i];
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (uint32_t s = 0; s < SUITE_COUNT; s++)
        serve_suite((const struct suite *)input + s, s * FUNCTION_COUNT,
                    (struct answer *)output + s);
}
