#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(SUITE_COUNT, struct suite, struct answer)

static void ask(void)
{
    runtime_expect_quick(asked->count <= QUICK_COUNT);
    size_t n = asked->count;
    struct comparison cases[MAX_CASES];
    for (size_t i = 0; i < n; i++) {
        cases[i] = (struct comparison){.speedup = asked->speedups[i], .p = asked->p[i]};
        answer->verdicts[i] = SLOWER + 1; /* so that a verdict left unset shows */
        answer->adjusted[i] = UNSET_P;
    }
    struct loan input = LOAN(asked->p, n), output = LOAN(answer->adjusted, n);
    runtime_progress(asked_index * FUNCTION_COUNT + HOLM);
    holm(input.data, n, output.data);
    answer->changed_input[HOLM] = loan_was_changed(input);
    loan_take_back(output, answer->adjusted);

    input = LOAN(cases, n);
    output = LOAN(answer->verdicts, n);
    runtime_progress(asked_index * FUNCTION_COUNT + JUDGE_SUITE);
    judge_suite(input.data, n, asked->min_effect, output.data);
    answer->changed_input[JUDGE_SUITE] = loan_was_changed(input);
    loan_take_back(output, answer->verdicts);

    input = LOAN(cases, n);
    runtime_progress(asked_index * FUNCTION_COUNT + OVERALL_SPEEDUP);
    answer->overall = overall_speedup(input.data, n);
    answer->changed_input[OVERALL_SPEEDUP] = loan_was_changed(input);
}
