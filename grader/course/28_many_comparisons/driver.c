#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(SUITE_COUNT, struct suite, struct answer)

static void ask(void)
{
    uint32_t step = asked_index * FUNCTION_COUNT;
    double p[MAX_CASES];
    enum verdict verdicts[MAX_CASES];
    for (size_t i = 0; i < MAX_CASES; i++) {
        p[i] = asked->cases[i].p;
        verdicts[i] = (enum verdict)(SLOWER + 1); /* so that a verdict left unset shows */
        answer->adjusted[i] = UNSET_P;
    }
    struct input_copy copy = input_copy_of(p, sizeof p);
    runtime_progress(step + HOLM);
    holm(copy.data, asked->count, answer->adjusted);
    answer->changed_input[HOLM] = input_copy_changed(copy);

    copy = input_copy_of(asked->cases, sizeof asked->cases);
    runtime_progress(step + JUDGE_SUITE);
    judge_suite(copy.data, asked->count, asked->min_effect, verdicts);
    answer->changed_input[JUDGE_SUITE] = input_copy_changed(copy);

    copy = input_copy_of(asked->cases, sizeof asked->cases);
    runtime_progress(step + OVERALL_SPEEDUP);
    answer->overall = overall_speedup(copy.data, asked->count);
    answer->changed_input[OVERALL_SPEEDUP] = input_copy_changed(copy);
    memcpy(answer->verdicts, verdicts, sizeof answer->verdicts);
}
